//! At each `a.b`, Boa remembers where it found `b`. It goes on looking there after a `delete`
//! or `defineProperty` has moved it in a prototype, and the second time that `a.length = 0`
//! runs, it sets the number and keeps the items. It remembers nothing at `a["b"]`.

use crate::source::Edits;
use oxc_ast::ast::{Program, SimpleAssignmentTarget, StaticMemberExpression};
use oxc_ast_visit::{Visit, walk};
use oxc_span::Span;

const RESHAPING: [&str; 4] = ["delete ", "delete[", "deleteProperty", "definePropert"];
const INHERITING: [&str; 5] = ["prototype", "Prototype", "__proto__", ".create", "class "];

pub(super) fn insert(program: &Program<'_>, edits: &mut Edits) {
    let code = program.source_text;
    let mentions = |words: &[&str]| words.iter().any(|word| code.contains(word));
    let mut members = Members {
        code,
        edits,
        prototypes_may_change: mentions(&RESHAPING) && mentions(&INHERITING),
    };
    members.visit_program(program);
}

struct Members<'s> {
    code: &'s str,
    edits: &'s mut Edits,
    prototypes_may_change: bool,
}

impl Members<'_> {
    /// Nothing can be taken out, so `.b` stays, as a string that is not used.
    fn use_brackets(&mut self, member: &StaticMemberExpression<'_>) {
        let Span { start, end, .. } = member.property.span;
        if self.code[..start as usize].ends_with('.') {
            let unused = Span::new(start - u32::from(!member.optional), end);
            let key = format!("','{}')]", member.property.name);
            self.edits.wrap(unused, "[('", key);
        }
    }
}

impl<'a> Visit<'a> for Members<'_> {
    fn visit_static_member_expression(&mut self, member: &StaticMemberExpression<'a>) {
        if self.prototypes_may_change {
            self.use_brackets(member);
        }
        walk::walk_static_member_expression(self, member);
    }

    fn visit_simple_assignment_target(&mut self, target: &SimpleAssignmentTarget<'a>) {
        if let SimpleAssignmentTarget::StaticMemberExpression(member) = target
            && member.property.name == "length"
            && !self.prototypes_may_change
        {
            self.use_brackets(member);
        }
        walk::walk_simple_assignment_target(self, target);
    }
}
