//! Fields that write to their own class.
//!
//! Boa locks a class while it sets up the fields of a new instance, and crashes if one of them
//! writes to that class. Where that could happen, each field becomes a private method, and the
//! constructor calls these before anything else.
//!
//! ```js
//! class Task { id = Task.count++ }   // before
//!
//! class Task {                       // after, in outline
//!   #$$field0() { this.id = Task.count++ }
//!   constructor() { this.#$$field0() }
//! }
//! ```

use super::this::KEEP;
use crate::source::tree::{Subtree, name_of};
use crate::source::{Edits, constructor, full};
use oxc_ast::AstKind;
use oxc_ast::ast::{CallExpression, Class, ClassElement, Program, PropertyDefinition, PropertyKey};
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;

/// A field is defined and not assigned, so an inherited setter never hears of it.
const DEFINE: &str = ";Object.defineProperties(this,Object.getOwnPropertyDescriptors($$made))}";

pub(super) fn insert(program: &Program<'_>, edits: &mut Edits) {
    let mut classes = Classes {
        code: program.source_text,
        edits,
        set_up: None,
    };
    classes.visit_program(program);
}

struct Classes<'s> {
    code: &'s str,
    edits: &'s mut Edits,
    /// The calls that set up the fields of the class that the walk is in, if they have moved.
    set_up: Option<String>,
}

impl Classes<'_> {
    fn may_write_to_itself(&self, class: &Class<'_>) -> bool {
        let has_statics = fields(class).any(|field| field.r#static);
        let own_name = class.id.as_ref().map(|id| id.name.as_str());
        let may_reach_class = |node: AstKind<'_>| match node {
            // Any function or getter could write to a static field.
            AstKind::CallExpression(_) | AstKind::NewExpression(_) => has_statics,
            _ if has_statics && node.is_member_expression_kind() => true,
            _ => name_of(node).is_some_and(|name| Some(name) == own_name || name == "constructor"),
        };
        let may_write = |field: &PropertyDefinition<'_>| {
            let value = field.value.as_ref().filter(|value| !value.is_function());
            value.is_some_and(|value| value.has(may_reach_class))
        };
        fields(class).any(|field| !field.r#static && may_write(field))
    }

    /// Gives the calls that set the fields up, or `None` if they have to stay as they are.
    fn move_fields(&mut self, class: &Class<'_>) -> Option<String> {
        let fields: Vec<_> = fields(class).filter(|field| !field.r#static).collect();
        // A parameter's default runs before the constructor's body.
        let is_used_early = constructor(class).is_some_and(|function| {
            let parameters = &function.params;
            parameters.has(|node| matches!(node, AstKind::ThisExpression(_)))
        });
        if is_used_early || !fields.iter().all(|field| field.key.is_identifier()) {
            return None;
        }
        let moved = fields.iter().enumerate();
        let calls = moved.map(|(index, field)| self.move_field(field, index));
        Some(calls.collect::<Vec<_>>().join(","))
    }

    fn move_field(&mut self, field: &PropertyDefinition<'_>, index: usize) -> String {
        let key = field.key.span();
        let name = key.source_text(self.code);
        let method = format!(";#$$field{index}(){{{KEEP}");
        let (before, after) = match field.key {
            PropertyKey::PrivateIdentifier(_) => (format!(";{name}{method}this."), "}"),
            _ => (
                format!("{method}const $$made={{__proto__:null}};$$made."),
                DEFINE,
            ),
        };
        match &field.value {
            None => self.edits.wrap(key, before, format!("=void 0{after}")),
            Some(value) => {
                self.edits.wrap(key.merge(value.span()), before, after);
                // An assignment to a property would not give the function its name.
                self.edits.keep_function_name(value, name);
            }
        }
        format!("this.#$$field{index}()")
    }

    /// A subclass's constructor makes the calls after `super()`, which the walk finds.
    fn call_from_constructor(&mut self, class: &Class<'_>, calls: &str) {
        let body = constructor(class).and_then(|function| function.body.as_ref());
        let start = class.body.span.start + 1;
        match (body, class.heritage.is_some()) {
            (Some(_), true) => {}
            (Some(body), false) => self
                .edits
                .insert(full::body_start(body), format!(";{calls};")),
            (None, false) => self
                .edits
                .insert(start, format!("constructor(){{{calls}}}")),
            (None, true) => self
                .edits
                .insert(start, format!("constructor(...a){{super(...a);{calls}}}")),
        }
    }
}

impl<'a> Visit<'a> for Classes<'_> {
    fn visit_class(&mut self, class: &Class<'a>) {
        let moves = self.may_write_to_itself(class);
        let set_up = moves.then(|| self.move_fields(class)).flatten();
        if let Some(calls) = &set_up {
            self.call_from_constructor(class, calls);
        }
        let outer = std::mem::replace(&mut self.set_up, set_up);
        walk::walk_class(self, class);
        self.set_up = outer;
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        if let Some(calls) = self.set_up.as_ref().filter(|_| call.callee.is_super()) {
            self.edits
                .wrap(call.span, "$$second(", format!(",({calls},this))"));
        }
        walk::walk_call_expression(self, call);
    }
}

fn fields<'c, 'a>(class: &'c Class<'a>) -> impl Iterator<Item = &'c PropertyDefinition<'a>> {
    class.body.body.iter().filter_map(|element| match element {
        ClassElement::PropertyDefinition(field) => Some(&**field),
        _ => None,
    })
}
