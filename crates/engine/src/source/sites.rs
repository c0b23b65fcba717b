//! Applies the rewrite of a changed rule.

use super::{Edits, rewrite};
use crate::rules::{Rewrite, Site};
use oxc_ast::ast::{
    ArrowFunctionBody, ArrowFunctionExpression, AwaitExpression, CallExpression, Expression,
    ForStatementInit, ForStatementLeft, Function, FunctionBody, NewExpression, VariableDeclaration,
};
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;
use oxc_syntax::scope::ScopeFlags;

pub(crate) fn apply(Rewrite { site, template }: Rewrite, code: &str, module: bool) -> String {
    let (before, after) = template.split_once('…').unwrap_or((template, ""));
    if site == Site::LoopVar {
        return replace_loop_vars(template, code, module);
    }
    rewrite(code, module, |program, edits| {
        let mut sites = Sites {
            site,
            before,
            after,
            edits,
        };
        sites.visit_program(program);
    })
}

/// Edits only insert, so this one is made on the text itself.
fn replace_loop_vars(keyword: &str, code: &str, module: bool) -> String {
    let mut found = LoopVars(Vec::new());
    let mut code = rewrite(code, module, |program, _| found.visit_program(program));
    for &start in found.0.iter().rev() {
        code.replace_range(start..start + "var".len(), keyword);
    }
    code
}

/// Where each `var` in the head of a loop starts.
struct LoopVars(Vec<usize>);

impl LoopVars {
    fn note(&mut self, declaration: &VariableDeclaration<'_>) {
        if declaration.kind.is_var() {
            self.0.push(declaration.span.start as usize);
        }
    }
}

impl<'a> Visit<'a> for LoopVars {
    fn visit_for_statement_init(&mut self, init: &ForStatementInit<'a>) {
        if let ForStatementInit::VariableDeclaration(declaration) = init {
            self.note(declaration);
        }
        walk::walk_for_statement_init(self, init);
    }

    fn visit_for_statement_left(&mut self, left: &ForStatementLeft<'a>) {
        if let ForStatementLeft::VariableDeclaration(declaration) = left {
            self.note(declaration);
        }
        walk::walk_for_statement_left(self, left);
    }
}

struct Sites<'s> {
    site: Site,
    before: &'static str,
    after: &'static str,
    edits: &'s mut Edits,
}

impl Sites<'_> {
    fn begin(&mut self, body: &FunctionBody<'_>) {
        let directive = body.directives.last();
        let start = directive.map_or(body.span.start + 1, |last| last.span.end);
        self.edits.insert(start, format!(";{};", self.before));
    }
}

impl<'a> Visit<'a> for Sites<'_> {
    fn visit_await_expression(&mut self, expression: &AwaitExpression<'a>) {
        if self.site == Site::Await {
            // Edits only insert, so the keyword becomes a method that returns its argument.
            let before = format!("{}$$rule.", self.before);
            self.edits.wrap(expression.span, before, self.after);
            self.edits.wrap(expression.argument.span(), "(", ")");
        }
        walk::walk_await_expression(self, expression);
    }

    fn visit_function(&mut self, function: &Function<'a>, flags: ScopeFlags) {
        if let Some(body) = &function.body
            && function.r#async
            && self.site == Site::AsyncStart
        {
            self.begin(body);
        }
        walk::walk_function(self, function, flags);
    }

    fn visit_arrow_function_expression(&mut self, arrow: &ArrowFunctionExpression<'a>) {
        if arrow.r#async && self.site == Site::AsyncStart {
            match &arrow.body {
                ArrowFunctionBody::FunctionBody(body) => self.begin(body),
                value => (self.edits).wrap(value.span(), format!("({},", self.before), ")"),
            }
        }
        walk::walk_arrow_function_expression(self, arrow);
    }

    fn visit_new_expression(&mut self, new: &NewExpression<'a>) {
        if let Some(executor) = new.arguments.first()
            && self.site == Site::Executor
            && new.callee.is_specific_id("Promise")
        {
            self.edits.wrap(executor.span(), self.before, self.after);
        }
        walk::walk_new_expression(self, new);
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        if let Site::ReceiverOf(methods) = self.site
            && let Expression::StaticMemberExpression(callee) = &call.callee
            && methods.contains(&callee.property.name.as_str())
            && !callee.object.is_super()
        {
            (self.edits).wrap(callee.object.span(), self.before, self.after);
        }
        walk::walk_call_expression(self, call);
    }
}
