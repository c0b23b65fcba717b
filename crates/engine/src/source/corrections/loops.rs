//! Boa keeps the iterators of running loops on a stack, and three ways out of a loop leave
//! one there: it is never closed, and the loop around it takes it for its own.

use super::Refusal;
use crate::source::Edits;
use oxc_ast::AstKind;
use oxc_ast::ast::{ForInStatement, ForOfStatement, LabeledStatement};
use oxc_span::{GetSpan, Span};

/// The keys, in a generator. Its first parameter takes the word `in`, as a string.
const KEYS: &str = " of(function*(_,o){for(const k in o)yield k})('";

pub(super) fn iterates(node: &AstKind<'_>) -> bool {
    matches!(
        node,
        AstKind::ForOfStatement(_) | AstKind::ForInStatement(_)
    )
}

/// An error does it to a `for…in`, so one that is inside another loop becomes a `for…of`.
pub(super) fn turn_into_for_of(code: &str, it: &ForInStatement<'_>, edits: &mut Edits) -> Refusal {
    let between = Span::new(it.left.span().end, it.right.span().start);
    let text = between.source_text(code);
    if text.trim() != "in" {
        return Some("a comment beside the `in` of a nested `for…in`");
    }
    let start = between.start + text.find("in")? as u32;
    edits.wrap(Span::sized(start, 2), KEYS, "',");
    edits.wrap(it.right.span(), "(", "))");
    None
}

/// A generator's `return()` does it to a loop that yields. `whole` includes the loop's labels.
pub(super) fn close_on_return(it: &ForOfStatement<'_>, whole: Span, edits: &mut Edits) {
    let (awaits, wait) = (it.r#await, if it.r#await { "await " } else { "" });
    let name = format!("$$loop{}", it.span.start);
    edits.wrap(
        whole,
        format!("{{const {name}=$$openLoop({awaits});try{{try{{"),
        format!(
            ";{name}.end()}}catch(e){{{name}.end();throw e}}}}\
             finally{{if({name}.mustClose()){wait}{name}.close()}}}}"
        ),
    );
    edits.wrap(it.right.span(), format!(" {name}.over("), ")");
}

/// A `break` to an outer loop does it, and a `continue` does not. So the outer loop goes
/// inside one that runs once, and the `break` continues that.
pub(super) fn break_by_continuing(
    jump: Span,
    target: &LabeledStatement<'_>,
    is_first: bool,
    edits: &mut Edits,
) -> Refusal {
    let label = format!("$${}", target.label.name);
    if is_first {
        edits.wrap(target.span, format!("{label}:do{{"), "}while(0);");
    }
    edits.wrap(jump, format!("{{continue {label};"), "}");
    (!target.body.is_iteration_statement())
        .then_some("a `break` out of a `for…of` or `for…in` to a labelled block")
}
