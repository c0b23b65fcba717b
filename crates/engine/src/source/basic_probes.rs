//! The probes that every run needs, for what Boa does not tell us: how deep the stack is, what is
//! caught, which errors get a new message and, in a trace, where each `await` is.
//! `runtime/probes.rs` is their other half.

use super::{Edits, LineIndex, counting_loops, full};
use crate::Detail;
use oxc_ast::ast::{
    ArrowFunctionBody, ArrowFunctionExpression, AssignmentExpression, AwaitExpression,
    BindingPattern, CatchClause, ForOfStatement, ForStatement, Function, FunctionBody, Program,
    WhileStatement, YieldExpression,
};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use oxc_syntax::scope::ScopeFlags;

pub(super) fn insert(program: &Program<'_>, detail: Detail, edits: &mut Edits) {
    let mut inserter = Inserter {
        lines: LineIndex::new(program.source_text),
        detail,
        edits,
        in_async_function: false,
    };
    inserter.visit_program(program);
}

struct Inserter<'s> {
    lines: LineIndex,
    detail: Detail,
    edits: &'s mut Edits,
    in_async_function: bool,
}

impl Inserter<'_> {
    /// Boa's own recursion limit cannot be caught, so each function asks `call-stack`.
    /// In a full trace, the probe that pushes its frame does that.
    fn check_depth(&mut self, body: &FunctionBody<'_>) {
        if self.detail != Detail::Full {
            self.edits.insert(full::body_start(body), ";$$depth();");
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

impl<'a> Visit<'a> for Inserter<'_> {
    fn visit_assignment_expression(&mut self, assignment: &AssignmentExpression<'a>) {
        if let Some(target) = assignment.left.as_member_expression()
            && target.static_property_name() == Some("message")
            && !target.object().is_super()
        {
            self.edits.wrap(target.object().span(), "$$rewording(", ")");
        }
        walk::walk_assignment_expression(self, assignment);
    }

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

    /// A caught error gets V8's words before the program sees it.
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
            counting_loops::skip(test, update, &statement.body, self.edits);
        }
        walk::walk_for_statement(self, statement);
    }

    fn visit_while_statement(&mut self, statement: &WhileStatement<'a>) {
        counting_loops::skip(&statement.test, None, &statement.body, self.edits);
        walk::walk_while_statement(self, statement);
    }
}
