//! At each `a.b`, Boa remembers where in the prototype it found `b`, and goes on looking
//! there after a `delete` or `defineProperty` has moved it. It remembers nothing at
//! `a["b"]`, so a program that could do that is made to say so.

use crate::source::Edits;
use oxc_ast::ast::{Program, StaticMemberExpression};
use oxc_ast_visit::{Visit, walk};
use oxc_span::Span;

const RESHAPING: [&str; 3] = ["delete ", "deleteProperty", "definePropert"];
const INHERITING: [&str; 5] = ["prototype", "Prototype", "__proto__", ".create", "class "];

pub(super) fn insert(program: &Program<'_>, edits: &mut Edits) {
    let code = program.source_text;
    let mentions = |words: &[&str]| words.iter().any(|word| code.contains(word));
    if mentions(&RESHAPING) && mentions(&INHERITING) {
        Members { code, edits }.visit_program(program);
    }
}

struct Members<'s> {
    code: &'s str,
    edits: &'s mut Edits,
}

impl<'a> Visit<'a> for Members<'_> {
    /// Nothing can be taken out, so `.b` stays, as a string that is not used.
    fn visit_static_member_expression(&mut self, member: &StaticMemberExpression<'a>) {
        let Span { start, end, .. } = member.property.span;
        if self.code[..start as usize].ends_with('.') {
            let unused = Span::new(start - u32::from(!member.optional), end);
            let key = format!("','{}')]", member.property.name);
            self.edits.wrap(unused, "[('", key);
        }
        walk::walk_static_member_expression(self, member);
    }
}
