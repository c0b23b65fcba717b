//! Array patterns such as `[a, b]`, over an iterator that the program has written.
//!
//! Boa has two faults here. It goes on calling `next` after the iterator is done. And when the
//! iterator throws, Boa takes it off its stack of open iterators twice, and so closes that of
//! the loop around the pattern. That does no harm if the error ends the loop anyway, so only a
//! pattern in a `try` in a loop needs correcting.

use super::loops::iterates;
use super::this::mention_this;
use crate::source::tree::{Subtree, links_files, name_of, next_token, suspends};
use crate::source::{Edits, Refusal};
use oxc_ast::AstKind;
use oxc_ast::ast::{
    AssignmentExpression, AssignmentTarget, Expression, ForOfStatement, Program, VariableDeclarator,
};
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

pub(super) fn insert(program: &Program<'_>, edits: &mut Edits) -> Result<(), Refusal> {
    // The iterators of arrays, maps, sets and strings do not throw.
    let has_own_iterator = program.has(|node| {
        node.as_function()
            .is_some_and(|function| function.generator)
            || matches!(name_of(node), Some("iterator" | "Iterator" | "values"))
            || links_files(node)
    });
    if !has_own_iterator {
        return Ok(());
    }
    let mut patterns = Patterns {
        program,
        edits,
        writes_next: program.has(|node| name_of(node) == Some("next")),
        defines_next: program.has(defines_next),
        watched_head: Span::default(),
        around: Vec::new(),
        outcome: Ok(()),
    };
    patterns.visit_program(program);
    patterns.outcome
}

struct Patterns<'a, 'e> {
    program: &'e Program<'a>,
    edits: &'e mut Edits,
    writes_next: bool,
    defines_next: bool,
    /// The head of the latest loop whose items are watched.
    watched_head: Span,
    /// The nodes that the walk is inside, the outermost first.
    around: Vec<AstKind<'a>>,
    outcome: Result<(), Refusal>,
}

impl<'a> Patterns<'a, '_> {
    fn is_in_try_in_loop(&self) -> bool {
        let outwards = self.around.iter().rev();
        outwards
            .take_while(|node| !node.is_function_like())
            .skip_while(|node| node.as_try_statement().is_none())
            .any(iterates)
    }

    /// Each function has its own stack of iterators, so the pattern moves into one.
    ///
    /// ```js
    /// const [a, b] = pair                                                // before
    /// const {a, b} = ($$v => { let [a, b] = $$v; return {a, b} })(pair)  // after
    /// ```
    fn declare_in_own_function(&mut self, declarator: &VariableDeclarator<'a>) {
        let (pattern, Some(source)) = (&declarator.id, &declarator.init) else {
            return;
        };
        let bound = pattern.get_binding_identifiers();
        let names: Vec<_> = bound.iter().map(|name| name.name.as_str()).collect();
        let names = names.join(",");
        let before = format!("{{{names}}}=($$v=>{{{}0;let ", mention_this(pattern));
        let between = format!("=$$v;return{{{names}}}}})(");
        self.edits.wrap(declarator.span, before, "");
        self.pass_source(pattern.span(), between, source.span());
        self.refuse_if(pattern.has(suspends));
    }

    /// ```js
    /// [a, b] = pair                             // before
    /// $$second(0, ($$v => [a, b] = $$v)(pair))  // after
    /// ```
    fn assign_in_own_function(&mut self, assignment: &AssignmentExpression<'a>) {
        let (pattern, source) = (&assignment.left, &assignment.right);
        let before = format!("$$second(0,($$v=>({}", mention_this(pattern));
        self.edits.wrap(assignment.span, before, ")");
        self.pass_source(pattern.span(), "=$$v))(".into(), source.span());
        self.refuse_if(pattern.has(suspends));
    }

    /// Puts `call` in the place of the `=`, and closes its bracket after the source.
    fn pass_source(&mut self, pattern: Span, call: String, source: Span) {
        let equals = next_token(self.program, pattern.end, "=");
        self.edits.replace(equals, call);
        self.edits.wrap(equals.merge(source), "", ")");
    }

    /// Only a hand-written `next` can tell that it is called once more.
    ///
    /// ```js
    /// const [a, b] = items              // before
    /// const [a, b] = $$stayDone(items)  // after
    /// ```
    fn stay_done(&mut self, source: &Expression<'a>) {
        if self.writes_next {
            self.edits.wrap(source.span(), "$$stayDone(", ")");
        }
    }

    /// Where the source cannot be wrapped, the pattern reads it through a getter that every
    /// object inherits.
    ///
    /// ```js
    /// function f([a, b])                                   // before
    /// function f({[$$stayDoneKey()]: [a, b] = $$refuse()}) // after
    /// ```
    fn stay_done_in_place(&mut self, pattern: Span) {
        let after = "=$$refuse('an array pattern over an object with no prototype')}";
        self.edits.wrap(pattern, "{[$$stayDoneKey()]:", after);
    }

    /// Whether the pattern that the walk is entering has a source that is wrapped already.
    fn has_wrapped_source(&self, pattern: Span) -> bool {
        match self.around[..] {
            _ if self.watched_head.contains_inclusive(pattern) => true,
            [.., AstKind::VariableDeclarator(it)] => it.init.is_some(),
            [
                ..,
                AstKind::ExpressionStatement(_),
                AstKind::AssignmentExpression(_),
            ] => true,
            _ => false,
        }
    }

    fn refuse_if(&mut self, is_beyond_us: bool) {
        if is_beyond_us {
            self.outcome = Err("an unusual array pattern inside a `try` inside a loop");
        }
    }

    /// A pattern in the head of a loop cannot be moved. So we watch the items that it takes
    /// apart, and refuse the program if the iterator of one of them does throw.
    ///
    /// ```js
    /// for (const [a, b] of pairs)                // before
    /// for (const [a, b] of $$watchItems(pairs))  // after
    /// ```
    fn watch_items(&mut self, it: &ForOfStatement<'a>) {
        let mut patterns = 0;
        it.left.each(|node| match node {
            AstKind::ObjectPattern(_) | AstKind::ObjectAssignmentTarget(_) if patterns == 0 => {
                patterns += 1;
            }
            _ => patterns += usize::from(is_array(node)),
        });
        // Only the items themselves can be watched, and not what is inside them.
        self.refuse_if(it.r#await || patterns > 1);
        self.edits.wrap(it.right.span(), " $$watchItems(", ")");
        self.watched_head = it.left.span();
    }
}

impl<'a> Visit<'a> for Patterns<'a, '_> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::VariableDeclarator(it) if it.id.has(is_array) && self.is_in_try_in_loop() => {
                self.declare_in_own_function(it);
            }
            AstKind::AssignmentExpression(it)
                if it.left.is_assignment_target_pattern()
                    && it.left.has(is_array)
                    && self.is_in_try_in_loop() =>
            {
                self.assign_in_own_function(it);
            }
            AstKind::ForOfStatement(it) if it.left.has(is_array) && self.is_in_try_in_loop() => {
                self.watch_items(it);
            }
            AstKind::CatchParameter(it) if self.is_in_try_in_loop() => {
                self.refuse_if(it.pattern.has(is_array));
            }
            _ => {}
        }
        match node {
            AstKind::VariableDeclarator(it) if it.id.is_array_pattern() => {
                it.init.iter().for_each(|source| self.stay_done(source));
            }
            // Elsewhere the value of the assignment is used, and must be the source itself.
            AstKind::AssignmentExpression(it)
                if matches!(it.left, AssignmentTarget::ArrayAssignmentTarget(_))
                    && matches!(self.around.last(), Some(AstKind::ExpressionStatement(_))) =>
            {
                self.stay_done(&it.right);
            }
            // In a corrected pattern, Boa loses the value of a `return()` that ends the generator.
            AstKind::YieldExpression(_)
                if self.defines_next && self.around.iter().any(|&it| takes_several(it)) =>
            {
                self.outcome = Err("`yield` inside an array pattern");
            }
            _ if self.defines_next
                && takes_several(node)
                && !self.has_wrapped_source(node.span()) =>
            {
                self.stay_done_in_place(node.span());
            }
            _ => {}
        }
        self.around.push(node);
    }

    fn leave_node(&mut self, _: AstKind<'a>) {
        self.around.pop();
    }
}

fn is_array(node: AstKind<'_>) -> bool {
    matches!(
        node,
        AstKind::ArrayPattern(_) | AstKind::ArrayAssignmentTarget(_)
    )
}

/// Whether it is an array pattern that asks for more than one item.
fn takes_several(node: AstKind<'_>) -> bool {
    match node {
        AstKind::ArrayPattern(it) => it.elements.len() + usize::from(it.rest.is_some()) > 1,
        AstKind::ArrayAssignmentTarget(it) => {
            it.elements.len() + usize::from(it.rest.is_some()) > 1
        }
        _ => false,
    }
}

/// Whether it gives an object a `next`, as against calling one.
fn defines_next(node: AstKind<'_>) -> bool {
    match node {
        AstKind::ObjectProperty(it) => it.key.is_specific_static_name("next"),
        AstKind::MethodDefinition(it) => it.key.is_specific_static_name("next"),
        AstKind::PropertyDefinition(it) => it.key.is_specific_static_name("next"),
        AstKind::AssignmentExpression(it) => it.left.get_identifier_name() == Some("next"),
        _ => false,
    }
}
