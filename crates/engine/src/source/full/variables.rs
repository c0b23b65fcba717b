//! Probes for variables. Each is passed as four arguments: frame, key, name and value.

use super::Probes;
use oxc_ast::ast::{
    ArrowFunctionExpression, AssignmentExpression, BindingIdentifier, Expression, Function,
    IdentifierReference, SimpleAssignmentTarget, Statement, UpdateExpression,
};
use oxc_ast_visit::Visit;
use oxc_span::Span;
use oxc_syntax::scope::ScopeFlags;
use oxc_syntax::symbol::SymbolId;

impl Probes<'_> {
    pub(super) fn declared<'s, 'a: 's>(
        &self,
        names: impl IntoIterator<Item = &'s BindingIdentifier<'a>>,
    ) -> String {
        let symbols = names.into_iter().filter_map(|name| name.symbol_id.get());
        symbols.filter_map(|symbol| self.variable(symbol)).collect()
    }

    /// The keys of the variables that end with `statement`.
    pub(super) fn block_keys(&self, statement: &Statement<'_>) -> String {
        let mut names = Names::default();
        names.visit_statement(statement);
        let symbols = names
            .declared
            .iter()
            .filter(|&&symbol| self.is_in_block(symbol));
        symbols
            .map(|symbol| format!(",{}", symbol.index()))
            .collect()
    }

    pub(super) fn is_in_block(&self, symbol: SymbolId) -> bool {
        let scope = self.scoping.symbol_scope_id(symbol);
        !self.scoping.scope_flags(scope).is_var()
    }

    pub(super) fn watch_assignment(&mut self, it: &AssignmentExpression<'_>) {
        if let Some(target) = it.left.as_simple_assignment_target() {
            return self.watch_target(it.span, target);
        }
        let mut names = Names::default();
        names.visit_assignment_target(&it.left);
        let written = names.used.iter().map(|&id| self.scoping.get_reference(id));
        let variables: String = written
            .filter(|reference| reference.is_write())
            .filter_map(|reference| self.variable(reference.symbol_id()?))
            .collect();
        self.wrap(it.span, "set", it.span.start, &variables);
    }

    pub(super) fn watch_update(&mut self, it: &UpdateExpression<'_>) {
        self.watch_target(it.span, &it.argument);
    }

    /// The variable or `this` at the start of `a.b[c]`, as an argument.
    pub(super) fn root_of(&self, expression: &Expression<'_>) -> Option<String> {
        match root(expression) {
            Expression::ThisExpression(_) => Some(",this".into()),
            Expression::Identifier(name) => self.symbol(name).map(|_| format!(",{}", name.name)),
            _ => None,
        }
    }

    pub(super) fn symbol(&self, name: &IdentifierReference<'_>) -> Option<SymbolId> {
        self.scoping
            .get_reference(name.reference_id.get()?)
            .symbol_id()
    }

    fn watch_target(&mut self, span: Span, target: &SimpleAssignmentTarget<'_>) {
        let (probe, more) = match target {
            SimpleAssignmentTarget::AssignmentTargetIdentifier(name) => match self.symbol(name) {
                Some(symbol) => ("set", self.variable(symbol)),
                None => ("set", Some(self.implicit_global(&name.name))),
            },
            _ => {
                let member = target.as_member_expression();
                ("touch", member.and_then(|it| self.root_of(it.object())))
            }
        };
        if let Some(more) = more {
            self.wrap(span, probe, span.start, &more);
        }
    }

    /// `None` where the frame that owns the variable is out of reach.
    pub(super) fn variable(&self, symbol: SymbolId) -> Option<String> {
        let declaration = self.scoping.symbol_span(symbol);
        let mut functions = self.functions.iter();
        let level = functions.rposition(|function| function.span.contains_inclusive(declaration));
        let level = level.unwrap_or(0);
        let (frame, name) = (Self::frame(level), self.scoping.symbol_name(symbol));
        (level == 0 || self.functions[level].muted == 0)
            .then(|| format!(",{frame},{},\"{name}\",{name}", symbol.index()))
    }

    fn implicit_global(&mut self, name: &str) -> String {
        let next = self.scoping.symbols_len() + self.implicit_globals.len();
        let key = self.implicit_globals.entry(name.into()).or_insert(next);
        format!(",0,{key},\"{name}\",{name}")
    }
}

/// The `a` of `a.b[c]`.
pub(super) fn root<'s, 'a>(mut expression: &'s Expression<'a>) -> &'s Expression<'a> {
    while let Some(member) = expression.as_member_expression() {
        expression = member.object();
    }
    expression
}

/// The names in a piece of code, leaving out the functions in it.
#[derive(Default)]
struct Names {
    declared: Vec<SymbolId>,
    used: Vec<oxc_syntax::reference::ReferenceId>,
}

impl<'a> Visit<'a> for Names {
    fn visit_binding_identifier(&mut self, name: &BindingIdentifier<'a>) {
        self.declared.extend(name.symbol_id.get());
    }

    fn visit_identifier_reference(&mut self, name: &IdentifierReference<'a>) {
        self.used.extend(name.reference_id.get());
    }

    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}

    fn visit_arrow_function_expression(&mut self, _: &ArrowFunctionExpression<'a>) {}
}
