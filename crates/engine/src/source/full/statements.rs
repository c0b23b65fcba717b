//! Probes for declarations, loops, and the ways out of a function.

use super::{Probes, flag};
use oxc_ast::AstKind;
use oxc_ast::ast::{
    BindingIdentifier, Declaration, ForStatementInit, ForStatementLeft, Statement,
    VariableDeclaration,
};
use oxc_span::{GetSpan, Span};

impl Probes<'_> {
    /// Follows each statement of a list with a probe for what it declared or has finished.
    pub(super) fn watch_statements(&mut self, statements: &[Statement<'_>]) {
        for statement in statements {
            let span = statement.span();
            let declaration = match statement {
                Statement::ExportDeclaration(export) => Some(&export.declaration),
                _ => statement.as_declaration(),
            };
            let names = match declaration {
                Some(Declaration::VariableDeclaration(it)) => bindings(it),
                Some(Declaration::ClassDeclaration(class)) => class.id.iter().collect(),
                _ => Vec::new(),
            };
            let probe = if !names.is_empty() {
                let variables = self.declared(names);
                self.probe("let", span.start, &variables)
            } else if holds_statements(statement) {
                let keys = self.block_keys(statement);
                let range = format!(",{},{}{keys}", span.start, span.end);
                self.probe("after", span.start, &range)
            } else {
                continue;
            };
            self.edits.wrap(span, "", format!(";{probe};"));
        }
    }

    pub(super) fn watch_statement(&mut self, node: AstKind<'_>) {
        match node {
            AstKind::BlockStatement(it) => self.watch_statements(&it.body),
            AstKind::SwitchCase(it) => self.watch_statements(&it.consequent),
            AstKind::ReturnStatement(it) => {
                let not_yet = flag(self.function().finalizers > 0);
                if let Some(value) = &it.argument {
                    return self.wrap(value.span(), "return", it.span.start, &not_yet);
                }
                // In an async generator, `return undefined` would take a tick more.
                let probe = self.probe("return", it.span.start, &not_yet);
                self.edits.wrap(it.span, format!("{{{probe};"), "}");
            }
            AstKind::ThrowStatement(it) => {
                let guarded = flag(self.function().tries > 0);
                self.wrap(it.argument.span(), "throw", it.span.start, &guarded);
            }
            AstKind::CatchClause(it) => {
                let parameter = it.param.iter();
                let names = parameter.flat_map(|error| error.pattern.get_binding_identifiers());
                let variables = self.declared(names);
                let probe = self.probe("catch", it.span.start, &variables);
                self.edits.insert(it.body.span.start + 1, probe + ";");
            }
            AstKind::TryStatement(it) => {
                if let Some(block) = &it.finalizer {
                    let probe = self.probe("at", block.span.start, "");
                    self.edits.insert(block.span.start + 1, probe + ";");
                    if self.function().finalizers == 1 {
                        let probe = self.probe("finally", block.span.end - 1, "");
                        self.edits.insert(block.span.end - 1, format!(";{probe};"));
                    }
                }
            }
            AstKind::ForStatement(it) => {
                let declaration = match &it.init {
                    Some(ForStatementInit::VariableDeclaration(it)) => Some(&**it),
                    _ => None,
                };
                self.watch_loop(it.span, declaration, &it.body);
            }
            AstKind::ForOfStatement(it) => {
                if it.r#await {
                    let key = format!(",{}", it.span.start);
                    self.wrap(it.right.span(), "forAwait", it.span.start, &key);
                }
                self.watch_loop(it.span, declaration_in(&it.left), &it.body);
            }
            AstKind::ForInStatement(it) => {
                self.watch_loop(it.span, declaration_in(&it.left), &it.body);
            }
            AstKind::WhileStatement(it) => self.watch_loop(it.span, None, &it.body),
            AstKind::DoWhileStatement(it) => self.watch_loop(it.span, None, &it.body),
            _ => {}
        }
    }

    /// The probe goes outside the body's own block, where nothing hides the loop's variables.
    fn watch_loop(
        &mut self,
        span: Span,
        declaration: Option<&VariableDeclaration<'_>>,
        body: &Statement<'_>,
    ) {
        let variables = self.declared(declaration.into_iter().flat_map(bindings));
        let probe = self.probe("turn", span.start, &format!(",{}{variables}", span.start));
        self.edits.wrap(body.span(), format!("{{{probe};"), "}");
    }
}

fn bindings<'s, 'a>(declaration: &'s VariableDeclaration<'a>) -> Vec<&'s BindingIdentifier<'a>> {
    let declarators = declaration.declarations.iter();
    declarators
        .flat_map(|declarator| declarator.id.get_binding_identifiers())
        .collect()
}

fn declaration_in<'s, 'a>(left: &'s ForStatementLeft<'a>) -> Option<&'s VariableDeclaration<'a>> {
    match left {
        ForStatementLeft::VariableDeclaration(declaration) => Some(declaration),
        _ => None,
    }
}

fn holds_statements(statement: &Statement<'_>) -> bool {
    statement.is_iteration_statement()
        || matches!(
            statement,
            Statement::BlockStatement(_)
                | Statement::IfStatement(_)
                | Statement::LabeledStatement(_)
                | Statement::SwitchStatement(_)
                | Statement::TryStatement(_)
        )
}
