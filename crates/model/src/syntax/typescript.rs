//! Turns TypeScript into JavaScript by putting spaces in place of its types, so that every
//! line and column stays where it was. What needs more than that is refused, as in Node 24.
//!
//! <https://nodejs.org/docs/latest-v24.x/api/typescript.html#type-stripping>

use super::tree::Subtree;
use super::{Fault, Problem, first_problem, nesting, parse_as};
use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::{
    ArrowFunctionExpression, Class, ClassElement, Declaration, ExportDefaultDeclarationKind,
    Expression, Program, Statement, TSNamespaceDeclaration, TSNamespaceDeclarationBody, TSType,
};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, SourceType, Span};
use std::ops::Range;

const MODIFIERS: [&str; 5] = ["public", "protected", "private", "readonly", "override"];

/// The JavaScript in `code`, of the same length in bytes.
pub fn strip(code: &str) -> Result<String, Problem> {
    nesting::check_brackets(code)?;
    let allocator = Allocator::default();
    let parse = |source_type: SourceType| {
        let parsed = parse_as(&allocator, code, source_type.with_typescript(true));
        nesting::check_tree(&parsed.program)?;
        first_problem(&parsed).map_or(Ok(parsed.program), Err)
    };
    let program = parse(SourceType::script())
        .or_else(|as_script| parse(SourceType::mjs()).map_err(|it| as_script.or_further(it)))?;
    let mut eraser = Eraser::new(&program);
    eraser.visit_program(&program);
    let text = String::from_utf8_lossy(&eraser.text).into();
    eraser.refusal.map_or(Ok(text), Err)
}

/// Fails if a member of a class has a modifier such as `private`, which oxc lets JavaScript have.
pub fn refuse_modifiers(program: &Program<'_>) -> Result<(), Problem> {
    let mut offset = 0;
    let has_modifier = program.has(|node| {
        offset = node.span().start as usize;
        match node {
            AstKind::PropertyDefinition(it) => {
                it.accessibility.is_some() || it.readonly || it.r#override || it.declare
            }
            AstKind::MethodDefinition(it) => it.accessibility.is_some() || it.r#override,
            _ => false,
        }
    });
    match has_modifier {
        false => Ok(()),
        true => Err(Problem {
            message: "this modifier belongs to TypeScript".into(),
            offset,
            fault: Fault::Grammar,
        }),
    }
}

/// The refusal of `code`, if JSX is what keeps it from being JavaScript or TypeScript.
pub fn jsx(code: &str) -> Option<Problem> {
    nesting::check_brackets(code).ok()?;
    let allocator = Allocator::default();
    let parsed = parse_as(&allocator, code, SourceType::tsx());
    nesting::check_tree(&parsed.program).ok()?;
    let mut offset = 0;
    let has_element = parsed.program.has(|node| {
        offset = node.span().start as usize;
        matches!(node, AstKind::JSXElement(_) | AstKind::JSXFragment(_))
    });
    has_element.then(|| Problem {
        message: "this is JSX, which Looplings does not run".into(),
        offset,
        fault: Fault::Jsx,
    })
}

struct Eraser {
    text: Vec<u8>,
    /// The code with spaces for its comments. The tree has no nodes for keywords and
    /// punctuation, so they are looked for here.
    tokens: String,
    /// Where the innermost statement or class member ends.
    end_of_statement: u32,
    refusal: Option<Problem>,
}

fn bytes(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}

impl Eraser {
    fn new(program: &Program<'_>) -> Self {
        let mut tokens = program.source_text.as_bytes().to_vec();
        for comment in &program.comments {
            tokens[bytes(comment.span)].fill(b' ');
        }
        Self {
            text: program.source_text.into(),
            tokens: String::from_utf8_lossy(&tokens).into(),
            end_of_statement: 0,
            refusal: None,
        }
    }

    fn erase(&mut self, span: Span) {
        let text = self.text[bytes(span)].iter_mut();
        text.filter(|byte| **byte != b'\n')
            .for_each(|byte| *byte = b' ');
        // With its last words gone, a statement could run on into the next line.
        if span.end == self.end_of_statement {
            self.text[span.end as usize - 1] = b';';
        }
    }

    fn find(&self, token: &str, start: u32, end: u32) -> Option<Span> {
        let at = self.tokens[bytes(Span::new(start, end))].find(token)?;
        Some(Span::sized(start + at as u32, token.len() as u32))
    }

    fn erase_token(&mut self, token: &str, start: u32, end: u32) {
        if let Some(span) = self.find(token, start, end) {
            self.erase(span);
        }
    }

    /// Erases the first of `signs` that comes next after `offset`, if one does.
    fn erase_next(&mut self, signs: &[char], offset: u32) {
        let rest = self.tokens[offset as usize..].trim_start_matches(|sign: char| {
            // A computed name ends inside its brackets.
            sign.is_whitespace() || sign == ']'
        });
        if rest.starts_with(signs) {
            self.erase(Span::sized((self.tokens.len() - rest.len()) as u32, 1));
        }
    }

    fn erase_list_item(&mut self, item: Span) {
        self.erase(item);
        self.erase_next(&[','], item.end);
    }

    fn refuse(&mut self, what: &str, span: Span) {
        self.refusal.get_or_insert(Problem {
            message: format!("{what} is more than a type, so Node 24 does not run it either"),
            offset: span.start as usize,
            fault: Fault::NotErasable,
        });
    }

    fn class(&mut self, class: &Class<'_>) {
        let (start, body) = (class.span.start, class.body.span.start);
        if class.r#abstract {
            self.erase_token("abstract", start, body);
        }
        if let Some(first) = class.implements.first() {
            let heading = &self.tokens[..first.span.start as usize];
            let keyword = heading.rfind("implements").unwrap_or(heading.len());
            self.erase(Span::new(keyword as u32, body));
        }
    }

    fn member(&mut self, member: Span, key: Span) {
        for modifier in MODIFIERS {
            self.erase_token(modifier, member.start, key.start);
        }
        // The field above may have no semicolon, and `[name]` or `*name` would continue it.
        if self.text[member.start as usize] == b' ' {
            self.text[member.start as usize] = b';';
        }
        self.erase_next(&['?', '!'], key.end);
    }

    /// No line may end after `async` or `return`, or before `=>`. So where a type of several
    /// lines stood there, the nearest parenthesis takes its place.
    fn keep_arrow_together(&mut self, arrow: &ArrowFunctionExpression<'_>) {
        let parentheses = bytes(arrow.params.span);
        let has_line_end = |span: &Span| self.tokens[bytes(*span)].contains('\n');
        let before = arrow.type_parameters.as_ref();
        let before = before.map(|it| Span::new(it.span.start, arrow.params.span.start));
        let after = arrow.return_type.as_ref();
        let after = after.map(|it| Span::new(arrow.params.span.end, it.span.end));
        let (before, after) = (before.filter(has_line_end), after.filter(has_line_end));
        if let Some(before) = before {
            self.text.swap(before.start as usize, parentheses.start);
        }
        if let Some(after) = after {
            self.text.swap(after.end as usize - 1, parentheses.end - 1);
        }
    }
}

impl<'a> Visit<'a> for Eraser {
    fn visit_statement(&mut self, statement: &Statement<'a>) {
        let outer = std::mem::replace(&mut self.end_of_statement, statement.span().end);
        match is_only_types(statement) {
            true => self.erase(statement.span()),
            false => walk::walk_statement(self, statement),
        }
        self.end_of_statement = outer;
    }

    fn visit_class_element(&mut self, member: &ClassElement<'a>) {
        let outer = std::mem::replace(&mut self.end_of_statement, member.span().end);
        let is_only_a_type = match member {
            ClassElement::MethodDefinition(it) => it.value.body.is_none(),
            ClassElement::PropertyDefinition(it) => it.declare || it.r#type.is_abstract(),
            other => matches!(other, ClassElement::TSIndexSignature(_)),
        };
        match is_only_a_type {
            true => self.erase(member.span()),
            false => walk::walk_class_element(self, member),
        }
        self.end_of_statement = outer;
    }

    /// Whatever holds a type erases all of it.
    fn visit_ts_type(&mut self, _: &TSType<'a>) {}

    fn leave_node(&mut self, node: AstKind<'a>) {
        let span = node.span();
        let after = |inner: &Expression<'_>| Span::new(inner.span().end, span.end);
        match node {
            AstKind::TSTypeAnnotation(_)
            | AstKind::TSTypeParameterDeclaration(_)
            | AstKind::TSTypeParameterInstantiation(_) => self.erase(span),
            AstKind::TSAsExpression(it) => self.erase(after(&it.expression)),
            AstKind::TSSatisfiesExpression(it) => self.erase(after(&it.expression)),
            AstKind::TSNonNullExpression(it) => self.erase(after(&it.expression)),
            AstKind::TSThisParameter(_) => self.erase_list_item(span),
            AstKind::ImportSpecifier(it) if it.import_kind.is_type() => self.erase_list_item(span),
            AstKind::ExportSpecifier(it) if it.export_kind.is_type() => self.erase_list_item(span),
            AstKind::VariableDeclarator(it) if it.definite => {
                self.erase_next(&['!'], it.id.span().end);
            }
            AstKind::FormalParameter(it) if it.has_modifier() => {
                self.refuse("a parameter property", span);
            }
            AstKind::FormalParameter(it) if it.optional => {
                self.erase_next(&['?'], it.pattern.span().end);
            }
            AstKind::ArrowFunctionExpression(it) => self.keep_arrow_together(it),
            AstKind::Class(it) => self.class(it),
            AstKind::MethodDefinition(it) => self.member(span, it.key.span()),
            AstKind::PropertyDefinition(it) => self.member(span, it.key.span()),
            AstKind::TSEnumDeclaration(_) => self.refuse("an `enum`", span),
            AstKind::TSNamespaceDeclaration(_) => self.refuse("a `namespace` with values", span),
            AstKind::TSImportEqualsDeclaration(_) => self.refuse("`import … =`", span),
            AstKind::TSExportAssignment(_) => self.refuse("`export =`", span),
            AstKind::TSTypeAssertion(_) => self.refuse("a cast in angle brackets", span),
            AstKind::Decorator(_) => self.refuse("a decorator", span),
            _ => {}
        }
    }
}

fn is_only_types(statement: &Statement<'_>) -> bool {
    match statement {
        Statement::ImportDeclaration(it) => it.import_kind.is_type(),
        Statement::ExportAllDeclaration(it) => it.export_kind.is_type(),
        Statement::ExportNamedDeclaration(it) => it.export_kind.is_type(),
        Statement::ExportFromDeclaration(it) => it.export_kind.is_type(),
        Statement::ExportDeclaration(it) => declares_only_types(&it.declaration),
        Statement::ExportDefaultDeclaration(it) => match &it.declaration {
            ExportDefaultDeclarationKind::FunctionDeclaration(it) => it.body.is_none(),
            other => matches!(
                other,
                ExportDefaultDeclarationKind::TSInterfaceDeclaration(_)
            ),
        },
        other => other.as_declaration().is_some_and(declares_only_types),
    }
}

fn declares_only_types(declaration: &Declaration<'_>) -> bool {
    declaration.declare()
        || match declaration {
            Declaration::FunctionDeclaration(it) => it.body.is_none(),
            Declaration::TSImportEqualsDeclaration(it) => it.import_kind.is_type(),
            Declaration::TSNamespaceDeclaration(it) => holds_only_types(it),
            other => other.is_type(),
        }
}

fn holds_only_types(namespace: &TSNamespaceDeclaration<'_>) -> bool {
    match &namespace.body {
        TSNamespaceDeclarationBody::TSModuleBlock(block) => block.body.iter().all(is_only_types),
        TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => holds_only_types(inner),
    }
}
