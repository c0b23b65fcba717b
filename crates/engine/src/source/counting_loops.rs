//! Finds loops that do nothing but count, such as `for (let i = 0; i < 1e9; i++) {}`.
//! People write them to block for a while; we jump to the end and charge the time.

use super::Edits;
use oxc_ast::ast::{
    AssignmentOperator, BinaryOperator, Expression, SimpleAssignmentTarget, Statement,
    UpdateOperator,
};
use oxc_span::GetSpan;

/// If the loop only counts, makes its first step go all the way.
pub(super) fn skip(
    code: &str,
    test: &Expression<'_>,
    update: Option<&Expression<'_>>,
    body: &Statement<'_>,
    edits: &mut Edits,
) -> Option<()> {
    let step = match (update, statements(body)) {
        (Some(update), []) => update,
        (None, [Statement::ExpressionStatement(only)]) => &only.expression,
        _ => return None,
    };
    let (counter, direction) = stepped_variable(step)?;
    let Expression::BinaryExpression(comparison) = test else {
        return None;
    };
    let inclusive = match (comparison.operator, direction) {
        (BinaryOperator::LessThan, 1) | (BinaryOperator::GreaterThan, -1) => false,
        (BinaryOperator::LessEqualThan, 1) | (BinaryOperator::GreaterEqualThan, -1) => true,
        _ => return None,
    };
    let limit = comparison.right.span().source_text(code);
    if comparison.left.is_specific_id(counter)
        && is_fixed(&comparison.right, counter)
        && !limit.contains('\n')
    {
        let jump = format!(",{counter}=$$count({counter},{limit},{direction},{inclusive}))");
        edits.wrap(step.span(), "(", jump);
    }
    Some(())
}

fn statements<'s, 'a>(body: &'s Statement<'a>) -> &'s [Statement<'a>] {
    match body {
        Statement::EmptyStatement(_) => &[],
        Statement::BlockStatement(block) => &block.body,
        single => std::slice::from_ref(single),
    }
}

/// The variable in `i++`, `--i` or `i += 1`, and which way it goes.
fn stepped_variable<'a>(step: &Expression<'a>) -> Option<(&'a str, i8)> {
    let (target, goes_up) = match step {
        Expression::UpdateExpression(update) => (
            &update.argument,
            update.operator == UpdateOperator::Increment,
        ),
        Expression::AssignmentExpression(assignment) if assignment.right.is_number_value(1.0) => {
            let goes_up = match assignment.operator {
                AssignmentOperator::Addition => true,
                AssignmentOperator::Subtraction => false,
                _ => return None,
            };
            (assignment.left.as_simple_assignment_target()?, goes_up)
        }
        _ => return None,
    };
    let SimpleAssignmentTarget::AssignmentTargetIdentifier(variable) = target else {
        return None;
    };
    Some((variable.name.as_str(), if goes_up { 1 } else { -1 }))
}

/// Whether `limit` is arithmetic that the loop cannot change.
fn is_fixed(limit: &Expression<'_>, counter: &str) -> bool {
    match limit.without_parentheses() {
        Expression::NumericLiteral(_) => true,
        Expression::Identifier(variable) => variable.name != counter,
        Expression::BinaryExpression(sum) => {
            is_fixed(&sum.left, counter) && is_fixed(&sum.right, counter)
        }
        _ => false,
    }
}
