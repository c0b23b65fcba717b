//! The probes that make up for what Boa does not tell us or gets wrong.
//! `runtime/probes.rs` is their other half.

use super::{Edits, LineIndex, counting_loops, full};
use crate::Detail;
use oxc_allocator::Vec as ArenaVec;
use oxc_ast::ast::{
    Argument, ArrowFunctionBody, ArrowFunctionExpression, AwaitExpression, BindingPattern,
    CallExpression, CatchClause, Expression, ForOfStatement, ForStatement, Function, FunctionBody,
    NewExpression, Program, WhileStatement, YieldExpression,
};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use oxc_syntax::scope::ScopeFlags;

pub(super) fn insert(program: &Program<'_>, detail: Detail, edits: &mut Edits) {
    let code = program.source_text;
    let mut guards = Guards {
        code,
        lines: LineIndex::new(code),
        detail,
        edits,
        in_async_function: false,
        in_arguments: false,
    };
    guards.visit_program(program);
}

struct Guards<'s> {
    code: &'s str,
    lines: LineIndex,
    detail: Detail,
    edits: &'s mut Edits,
    in_async_function: bool,
    /// Whether some call may be part-way through evaluating its arguments.
    in_arguments: bool,
}

impl Guards<'_> {
    /// Boa's own recursion limit cannot be caught, so each function asks `call-stack`.
    /// In a full trace, the probe that pushes its frame does that.
    fn check_depth(&mut self, body: &FunctionBody<'_>) {
        if self.detail != Detail::Full {
            self.edits.insert(full::body_start(body), ";$$depth();");
        }
    }

    /// When an error passes through two frames on its way to a built-in that swallows it,
    /// Boa leaves their values on its stack, and the caller's next call goes astray. It
    /// cleans up if the outer frame is the one that throws, so we add such a frame.
    fn rethrow_from(&mut self, callback: Option<&Argument<'_>>) {
        if let Some(callback) = callback.and_then(Argument::as_expression) {
            let wrapper =
                "(f=>typeof f=='function'?(...a)=>{try{return f(...a)}catch(e){throw e}}:f)(";
            self.edits.wrap(callback.span(), wrapper, ")");
        }
    }

    /// The same fault, where we cannot tell which function will throw: an alias of
    /// `Promise`, or the iterator given to `Promise.all`. Returning from a frame cleans
    /// up too, and only a call whose arguments are half done can go astray.
    fn own_frame(&mut self, span: Span, first: Option<&Argument<'_>>) {
        let is_harmless = |argument: &Expression<'_>| {
            argument.is_literal() || matches!(argument, Expression::ArrayExpression(_))
        };
        let may_throw = first
            .and_then(Argument::as_expression)
            .is_some_and(|argument| !is_harmless(argument));
        let text = span.source_text(self.code);
        if self.in_arguments && may_throw && !text.contains("await") && !text.contains("yield") {
            self.edits.wrap(span, "(()=>", ")()");
        }
    }

    /// An `await` has no position of its own in Boa. Passing its operand through a call
    /// gives it one, and costs no tick.
    fn mark_await(&mut self, keyword: u32, operand: Span) {
        if self.detail != Detail::Plain {
            let line = self.lines.line(keyword);
            self.edits.wrap(operand, format!("$$await({line},"), ")");
        }
    }
}

impl<'a> Visit<'a> for Guards<'_> {
    fn visit_function(&mut self, function: &Function<'a>, flags: ScopeFlags) {
        if let Some(body) = &function.body {
            self.check_depth(body);
        }
        let outer = std::mem::replace(&mut self.in_async_function, function.r#async);
        walk::walk_function(self, function, flags);
        self.in_async_function = outer;
    }

    fn visit_arrow_function_expression(&mut self, arrow: &ArrowFunctionExpression<'a>) {
        match &arrow.body {
            ArrowFunctionBody::FunctionBody(body) => self.check_depth(body),
            _ if self.detail == Detail::Full => {}
            expression => self.edits.wrap(expression.span(), "($$depth(),", ")"),
        }
        walk::walk_arrow_function_expression(self, arrow);
    }

    fn visit_new_expression(&mut self, expression: &NewExpression<'a>) {
        if expression.callee.is_specific_id("Promise") {
            self.rethrow_from(expression.arguments.first());
        } else {
            self.own_frame(expression.span, expression.arguments.first());
        }
        walk::walk_new_expression(self, expression);
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        if call.callee.is_specific_member_access("Promise", "try") {
            self.rethrow_from(call.arguments.first());
        } else if call
            .callee
            .as_member_expression()
            .is_some_and(|member| member.object().is_specific_id("Promise"))
        {
            self.own_frame(call.span, call.arguments.first());
        }
        walk::walk_call_expression(self, call);
    }

    fn visit_arguments(&mut self, arguments: &ArenaVec<'a, Argument<'a>>) {
        let outer = std::mem::replace(&mut self.in_arguments, true);
        walk::walk_arguments(self, arguments);
        self.in_arguments = outer;
    }

    fn visit_function_body(&mut self, body: &FunctionBody<'a>) {
        let outer = std::mem::take(&mut self.in_arguments);
        walk::walk_function_body(self, body);
        self.in_arguments = outer;
    }

    /// What is caught gets V8's words before the program sees it.
    fn visit_catch_clause(&mut self, clause: &CatchClause<'a>) {
        match clause.param.as_ref().map(|parameter| &parameter.pattern) {
            Some(BindingPattern::BindingIdentifier(name)) => {
                self.edits.insert(
                    clause.body.span.start + 1,
                    format!("$$caught({});", name.name),
                );
            }
            Some(pattern) => {
                let rest = Span::new(pattern.span().start, clause.span.end);
                self.edits.wrap(
                    rest,
                    "$$error){$$caught($$error);try{throw $$error}catch(",
                    "}",
                );
            }
            None => {}
        }
        walk::walk_catch_clause(self, clause);
    }

    fn visit_await_expression(&mut self, expression: &AwaitExpression<'a>) {
        self.mark_await(expression.span.start, expression.argument.span());
        walk::walk_await_expression(self, expression);
    }

    fn visit_for_of_statement(&mut self, statement: &ForOfStatement<'a>) {
        if statement.r#await {
            self.mark_await(statement.span.start, statement.right.span());
        }
        walk::walk_for_of_statement(self, statement);
    }

    fn visit_yield_expression(&mut self, expression: &YieldExpression<'a>) {
        if let Some(operand) = &expression.argument
            && expression.delegate
            && self.in_async_function
        {
            self.edits.wrap(operand.span(), "$$delegate(", ")");
        }
        walk::walk_yield_expression(self, expression);
    }

    fn visit_for_statement(&mut self, statement: &ForStatement<'a>) {
        if let Some(test) = &statement.test {
            let update = statement.update.as_ref();
            counting_loops::skip(self.code, test, update, &statement.body, self.edits);
        }
        walk::walk_for_statement(self, statement);
    }

    fn visit_while_statement(&mut self, statement: &WhileStatement<'a>) {
        counting_loops::skip(
            self.code,
            &statement.test,
            None,
            &statement.body,
            self.edits,
        );
        walk::walk_while_statement(self, statement);
    }
}
