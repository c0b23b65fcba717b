//! `using` and `await using`, which Boa reads but does not act on. A block that has them becomes
//!
//! ```js
//! { const $$held = new $$Resources(); try { const file = $$held.add(open()); … }
//!   catch ($$error) { $$held.fail($$error); } finally { /* dispose of each, newest first */ } }
//! ```
//!
//! Boa also takes `using` for a keyword everywhere, so a variable of that name gets another.

use super::tree::Subtree;
use super::{Edits, rewrite};
use oxc_ast::AstKind;
use oxc_ast::ast::{Statement, VariableDeclaration, VariableDeclarationKind};
use oxc_span::{GetSpan, Span};
use std::borrow::Cow;

const KEYWORD: &str = "using";
const RENAMED: &str = "$$using";

/// What this leaves as it is, such as `for (using …)`, is refused later.
pub(super) fn lower(code: &str, module: bool) -> Cow<'_, str> {
    if !code.contains(KEYWORD) {
        return code.into();
    }
    let lowered = rewrite(code, module, |program, edits| {
        let is_it = |span: Span| span.source_text(code) == KEYWORD;
        program.each(|node| match node {
            AstKind::Program(it) => lower_block(&it.body, code, edits),
            AstKind::BlockStatement(it) => lower_block(&it.body, code, edits),
            AstKind::FunctionBody(it) => lower_block(&it.statements, code, edits),
            AstKind::ObjectProperty(it) if it.shorthand && is_it(it.key.span()) => {
                edits.insert(it.span.start, "using:");
            }
            AstKind::BindingProperty(it) if it.shorthand && is_it(it.key.span()) => {
                edits.insert(it.span.start, "using:");
            }
            AstKind::ImportSpecifier(it) if is_it(it.span) => {
                edits.insert(it.span.start, "using as ");
            }
            AstKind::ExportSpecifier(it) if is_it(it.span) => {
                edits.insert(it.span.end, " as using")
            }
            AstKind::BindingIdentifier(_) | AstKind::IdentifierReference(_)
                if is_it(node.span()) =>
            {
                edits.replace(node.span(), RENAMED);
            }
            _ => {}
        });
    });
    lowered.into()
}

fn lower_block(statements: &[Statement<'_>], code: &str, edits: &mut Edits) {
    // An import cannot stand inside a `try`.
    let imports = statements
        .iter()
        .rposition(Statement::is_module_declaration);
    let statements = &statements[imports.map_or(0, |last| last + 1)..];
    let declarations: Vec<_> = statements.iter().filter_map(as_using).collect();
    let (Some(first), Some(last), false) = (
        statements.first(),
        statements.last(),
        declarations.is_empty(),
    ) else {
        return;
    };
    let is_async = |it: &VariableDeclaration<'_>| it.kind == VariableDeclarationKind::AwaitUsing;
    let dispose = match declarations.iter().any(|it| is_async(it)) {
        true => "if ($$held.awaitsNext()) await $$held.dispose(); else $$held.dispose();",
        false => "$$held.dispose();",
    };
    let caught = "catch ($$error) { $$held.fail($$error); }";
    edits.wrap(
        first.span().merge(last.span()),
        ";const $$held = new $$Resources(); try {",
        format!("}} {caught} finally {{ while ($$held.remain()) try {{ {dispose} }} {caught} $$held.end(); }}"),
    );
    for declaration in declarations {
        let start = declaration.span.start;
        let keyword = declaration.span.source_text(code).find(KEYWORD);
        let keyword = Span::sized(start + keyword.unwrap_or(0) as u32, KEYWORD.len() as u32);
        if is_async(declaration) {
            edits.replace(Span::sized(start, "await".len() as u32), "");
        }
        edits.replace(keyword, "const");
        for declarator in &declaration.declarations {
            let (Some(name), Some(value)) = (declarator.id.get_identifier_name(), &declarator.init)
            else {
                continue;
            };
            let after = format!(", {})", is_async(declaration));
            edits.wrap(value.span(), "$$held.add(", after);
            edits.keep_function_name(value, &name);
        }
    }
}

fn as_using<'s, 'a>(statement: &'s Statement<'a>) -> Option<&'s VariableDeclaration<'a>> {
    match statement {
        Statement::VariableDeclaration(it) if it.kind.is_using() => Some(it),
        _ => None,
    }
}
