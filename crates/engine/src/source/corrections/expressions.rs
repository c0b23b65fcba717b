//! Single expressions that Boa reads or works out wrongly.

use crate::source::tree::{Subtree, next_token};
use crate::source::{Edits, Origin};
use oxc_ast::AstKind;
use oxc_ast::ast::{
    AssignmentExpression, AssignmentOperator, AssignmentTarget, BinaryExpression, BinaryOperator,
    CallExpression, ExportDefaultDeclarationKind, Expression, FormalParameter, Program,
    WithStatement,
};
use oxc_ast_visit::Visit;
use oxc_span::GetSpan;

pub(super) fn insert(program: &Program<'_>, origin: Origin, edits: &mut Edits) {
    Expressions {
        program,
        origin,
        edits,
    }
    .visit_program(program);
}

struct Expressions<'a, 'e> {
    program: &'e Program<'a>,
    origin: Origin,
    edits: &'e mut Edits,
}

impl Expressions<'_, '_> {
    /// Boa says that `1 ** NaN` is 1. It also raises one whole number to another by repeated
    /// multiplying, whose errors add up: `10 ** 308` comes out as `1.0000000000000006e+308`.
    ///
    /// ```js
    /// a ** b         // before
    /// $$power(a, b)  // after
    /// ```
    fn power(&mut self, power: &BinaryExpression<'_>) {
        let operator = next_token(self.program, power.left.span().end, "**");
        self.edits.wrap(power.span, "$$power(", ")");
        self.edits.replace(operator, ",");
    }

    /// `**=` has the same faults. A variable can be repeated in the call. Any other left side
    /// may be worked out only once, so there the exponent goes inside an object, for which Boa
    /// takes its exact route.
    ///
    /// ```js
    /// a **= b;           list[i++] **= b               // before
    /// a = $$power(a, b); list[i++] **= $$exponent(b)   // after
    /// ```
    fn assign_power(&mut self, assignment: &AssignmentExpression<'_>) {
        let (left, right) = (&assignment.left, assignment.right.span());
        match left {
            AssignmentTarget::AssignmentTargetIdentifier(variable)
                if variable.span.start == assignment.span.start =>
            {
                let operator = next_token(self.program, variable.span.end, "**=");
                let call = format!("=$$power({},", variable.name);
                self.edits.replace(operator, call);
                self.edits.wrap(operator.merge(right), "", ")");
            }
            _ => self.edits.wrap(right, "$$exponent(", ")"),
        }
    }

    /// A function takes its name from the variable that it is assigned to, but not from one in
    /// brackets. With `??=`, `||=` and `&&=`, Boa overlooks the brackets.
    ///
    /// ```js
    /// (a) ??= () => {}       // before
    /// (a) ??= (0, () => {})  // after
    /// ```
    fn leave_unnamed(&mut self, assignment: &AssignmentExpression<'_>) {
        let is_bracketed = assignment.span.start < assignment.left.span().start;
        if is_bracketed
            && assignment.operator.is_logical()
            && assignment.right.is_anonymous_function_definition()
        {
            self.edits.wrap(assignment.right.span(), "(0,", ")");
        }
    }

    /// Boa takes any call of a function named `async` for the start of an arrow function.
    ///
    /// ```js
    /// async(1, function () {})                // before
    /// $$second(0, async)(1, function () {})   // after
    /// ```
    fn call_async(&mut self, call: &CallExpression<'_>) {
        if matches!(&call.callee, Expression::Identifier(it) if it.name == "async") {
            self.edits.wrap(call.callee.span(), "$$second(0,", ")");
        }
    }

    /// A function that is a parameter's default value takes that parameter's name. Boa leaves
    /// it unnamed, but does name a function after a property.
    ///
    /// ```js
    /// function f(done = () => {}) {}                     // before
    /// function f(done = { done: () => {} }["done"]) {}   // after
    /// ```
    fn name_default(&mut self, parameter: &FormalParameter<'_>) {
        if let (Some(name), Some(value)) = (
            parameter.pattern.get_identifier_name(),
            &parameter.initializer,
        ) && value.is_anonymous_function_definition()
        {
            self.edits.wrap(
                value.span(),
                format!("{{['{name}']:"),
                format!("}}['{name}']"),
            );
        }
    }

    /// Inside `with`, Boa looks a name up more often than the language says. A proxy would see
    /// that, so the program is refused if the object is one.
    ///
    /// ```js
    /// with (object) …           // before
    /// with ($$scope(object)) …  // after
    /// ```
    fn with(&mut self, statement: &WithStatement<'_>) {
        self.edits.wrap(statement.object.span(), "$$scope((", "))");
    }

    /// After `export default async`, Boa insists on the word `function`.
    ///
    /// ```js
    /// export default async () => {}    // before
    /// export default (async () => {})  // after
    /// ```
    fn export_default(&mut self, exported: &ExportDefaultDeclarationKind<'_>) {
        let Some(value) = exported.as_expression() else {
            return;
        };
        let starts_with_async = |node: AstKind<'_>| {
            let is_async = node
                .as_arrow_function_expression()
                .is_some_and(|arrow| arrow.r#async);
            node.span().start == value.span().start
                && (is_async || node.is_specific_id_reference("async"))
        };
        if value.has(starts_with_async) {
            self.edits.wrap(value.span(), "(", ")");
        }
    }
}

impl<'a> Visit<'a> for Expressions<'a, '_> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::BinaryExpression(it) if it.operator == BinaryOperator::Exponential => {
                self.power(it);
            }
            AstKind::AssignmentExpression(it) if it.operator == AssignmentOperator::Exponential => {
                self.assign_power(it);
            }
            AstKind::CallExpression(it) => self.call_async(it),
            AstKind::FormalParameter(it) => self.name_default(it),
            AstKind::ExportDefaultDeclaration(it) => self.export_default(&it.declaration),
            AstKind::AssignmentExpression(it) => self.leave_unnamed(it),
            // The code that we build around an `onclick` attribute uses proxies of our own.
            AstKind::WithStatement(it) if self.origin == Origin::File => self.with(it),
            _ => {}
        }
    }
}
