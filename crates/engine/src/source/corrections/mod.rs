//! Insertions that steer Boa's compiler around its faults, in every run.
//! `cargo xtask fuzz syntax` looks for more of them.

mod class_fields;
mod jumps;
mod loops;
mod members;
mod this;
mod variables;

use super::Edits;
use oxc_ast::ast::Program;
use oxc_span::GetSpan;

/// Something in the program that Boa would get wrong, and that we cannot put right.
type Refusal = Option<&'static str>;

pub(super) fn insert(program: &Program<'_>, edits: &mut Edits) {
    let refusals = [
        variables::insert(program, edits),
        jumps::insert(program, edits),
    ];
    members::insert(program, edits);
    this::insert(program, edits);
    class_fields::insert(program, edits);
    if let Some(refusal) = refusals.into_iter().flatten().next() {
        let start = program.body[0].span().start;
        edits.insert(start, format!("$$refuse('{refusal}');"));
    }
}
