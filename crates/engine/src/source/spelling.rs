//! How V8 spells an expression in an error message, as in `user.load(...).then`.

use oxc_ast::ast::Expression;

const UNNAMED: &str = "(intermediate value)";

/// `None` where we have not seen what V8 does.
pub(super) fn spell(expression: &Expression<'_>) -> Option<String> {
    // V8 folds constants, and spells a row of three or more in another way.
    let pair = |left: &Expression<'_>, operator: &str, right| {
        let left = spell(left).filter(|text| !left.is_literal() && !text.starts_with('('))?;
        Some(format!("({left} {operator} {})", spell(right)?))
    };
    Some(match expression.without_parentheses() {
        Expression::Identifier(name) => name.name.to_string(),
        Expression::ThisExpression(_) => "this".into(),
        Expression::NullLiteral(_) => "null".into(),
        Expression::BooleanLiteral(truth) => truth.value.to_string(),
        Expression::NumericLiteral(number) => number.value.to_string(),
        Expression::StringLiteral(text) => format!("\"{}\"", text.value),
        Expression::StaticMemberExpression(member) => {
            format!("{}.{}", spell(&member.object)?, member.property.name)
        }
        Expression::ComputedMemberExpression(member) => match &member.expression {
            Expression::StringLiteral(key) => format!("{}.{}", spell(&member.object)?, key.value),
            key => format!("{}[{}]", spell(&member.object)?, spell(key)?),
        },
        Expression::CallExpression(call) => format!("{}(...)", spell(&call.callee)?),
        Expression::ArrayExpression(array) => {
            let elements = array
                .elements
                .iter()
                .map(|element| spell(element.as_expression()?));
            format!("[{}]", elements.collect::<Option<Vec<_>>>()?.join(","))
        }
        Expression::ObjectExpression(object) => {
            format!("{{{}}}", UNNAMED.repeat(object.properties.len()))
        }
        Expression::BinaryExpression(sum) => pair(&sum.left, sum.operator.as_str(), &sum.right)?,
        Expression::LogicalExpression(choice) => {
            pair(&choice.left, choice.operator.as_str(), &choice.right)?
        }
        Expression::NewExpression(_) | Expression::AwaitExpression(_) | Expression::Super(_) => {
            UNNAMED.into()
        }
        _ => return None,
    })
}

/// The message for an operand of `for…of` or `...` that cannot be iterated.
pub(super) fn not_iterable(operand: &Expression<'_>, is_async: bool) -> Option<String> {
    let kind = if is_async {
        "async iterable"
    } else {
        "iterable"
    };
    let is_call = operand.without_parentheses().is_call_expression();
    let fault = if is_call {
        "a function or its return value is not "
    } else {
        ""
    };
    let subject = spell(operand)?;
    let subject = if is_async {
        subject
    } else {
        subject.replace("(...)", "")
    };
    Some(format!("{subject} is not {fault}{kind}"))
}

/// `text` as a JavaScript string literal.
pub(super) fn literal(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
