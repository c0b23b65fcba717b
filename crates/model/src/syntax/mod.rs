//! What can be learnt about JavaScript by parsing it, with oxc.

mod error;
pub mod nesting;
pub mod tree;
mod typescript;

pub use error::{Fault, Problem, SyntaxError};

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::{Expression, Program};
use oxc_diagnostics::OxcDiagnostic;
use oxc_parser::{ParseOptions, Parser, ParserReturn};
use oxc_semantic::SemanticBuilder;
use oxc_span::{GetSpan, SourceType};
use std::ops::Range;
use tree::Subtree;

/// Globals that no browser has.
const NODE_ONLY: [&str; 10] = [
    "process",
    "require",
    "module",
    "exports",
    "__dirname",
    "__filename",
    "setImmediate",
    "clearImmediate",
    "Buffer",
    "global",
];

/// oxc's words for such as `1 = 2` and `f() = 2`.
const BAD_TARGET: &str = "Cannot assign to this expression";

/// What can be told about a program without running it.
#[derive(Default)]
pub struct Facts {
    pub module: bool,
    pub needs_node: bool,
}

/// Checks the syntax. With `module` unknown, code that is valid as a script is one.
pub fn analyse(code: &str, module: Option<bool>) -> Result<Facts, Problem> {
    nesting::check_brackets(code)?;
    if let Some(module) = module {
        return analyse_as(code, module);
    }
    analyse_as(code, false)
        .or_else(|as_script| analyse_as(code, true).map_err(|it| as_script.or_further(it)))
}

/// Like [`analyse`], for code that may be TypeScript. Gives the JavaScript too, if it differs.
///
/// Some code is valid in both, as `new Promise<string>(f)` is: in JavaScript it compares.
/// `types_first` says which reading wins.
pub fn analyse_with_types(
    code: &str,
    module: Option<bool>,
    types_first: bool,
) -> Result<(Facts, Option<String>), Problem> {
    let plain = analyse(code, module);
    if plain.is_ok() && !(types_first && code.contains(">(")) {
        return plain.map(|facts| (facts, None));
    }
    match (typescript::strip(code), plain) {
        (Ok(stripped), _) if stripped != code => Ok((analyse(&stripped, module)?, Some(stripped))),
        (_, Ok(facts)) => Ok((facts, None)),
        (Ok(_), Err(problem)) => Err(problem),
        (Err(typed), _) if typed.fault == Fault::NotErasable => Err(typed),
        (Err(typed), Err(plain)) => {
            Err(typescript::jsx(code).unwrap_or_else(|| plain.or_further(typed)))
        }
    }
}

/// Where the comments are, in bytes.
pub(crate) fn comments(code: &str, module: bool) -> Vec<Range<usize>> {
    let allocator = Allocator::default();
    let mut parsed = parse(&allocator, code, module);
    if parsed.diagnostics.has_errors() {
        let source_type = parsed.program.source_type.with_typescript(true);
        parsed = parse_as(&allocator, code, source_type);
    }
    let spans = parsed.program.comments.iter().map(|comment| comment.span);
    spans
        .map(|span| span.start as usize..span.end as usize)
        .collect()
}

/// Needs a big stack. Check the [`nesting`] of code that has not been through [`analyse`].
pub fn parse<'a>(allocator: &'a Allocator, code: &'a str, module: bool) -> ParserReturn<'a> {
    let source_type = if module {
        SourceType::mjs()
    } else {
        SourceType::script()
    };
    parse_as(allocator, code, source_type)
}

fn parse_as<'a>(
    allocator: &'a Allocator,
    code: &'a str,
    source_type: SourceType,
) -> ParserReturn<'a> {
    let options = ParseOptions {
        // CommonJS allows it. In a browser script, Boa reports it.
        allow_return_outside_function: !source_type.is_module(),
        ..ParseOptions::default()
    };
    Parser::new(allocator, code, source_type)
        .with_options(options)
        .parse()
}

/// Names the old syntax that stopped the parser, if V8 accepts it and neither oxc nor Boa does.
pub fn old_syntax(parsed: &ParserReturn<'_>) -> Option<&'static str> {
    let (error, code) = (
        parsed.diagnostics.errors().next()?,
        parsed.program.source_text,
    );
    let label = error.labels.first()?;
    let (before, rest) = code.split_at_checked(label.offset() as usize)?;
    let marked = rest.get(..label.len() as usize)?;
    if error.message.contains(BAD_TARGET) && marked.ends_with(')') {
        return Some("an assignment to a call");
    }
    let last_word = before
        .trim_end()
        .rsplit(|it: char| !it.is_alphanumeric())
        .next();
    (marked == ":" && last_word == Some("let")).then_some("a label called `let`")
}

fn first_problem(parsed: &ParserReturn<'_>) -> Option<Problem> {
    let error = parsed.diagnostics.errors().next()?;
    // Assigning to a call fails only when it is reached, and CommonJS has a `new.target`.
    let may_run = [BAD_TARGET, "new.target"];
    let fault =
        if may_run.iter().any(|it| error.message.contains(it)) || old_syntax(parsed).is_some() {
            Fault::Unsupported
        } else if parsed.panicked {
            Fault::Grammar
        } else {
            Fault::EarlyError
        };
    Some(problem(error, fault))
}

fn problem(error: &OxcDiagnostic, fault: Fault) -> Problem {
    // Of "declared here" and "declared again here", the later is at fault.
    let offsets = error.labels.iter().map(|label| label.offset() as usize);
    Problem {
        message: error.message.to_string(),
        offset: offsets.max().unwrap_or(0),
        fault,
    }
}

fn analyse_as(code: &str, module: bool) -> Result<Facts, Problem> {
    let allocator = Allocator::default();
    let parsed = parse(&allocator, code, module);
    nesting::check_tree(&parsed.program)?;
    typescript::refuse_modifiers(&parsed.program)?;
    let checked = SemanticBuilder::new()
        .with_check_syntax_error(true)
        .build(&parsed.program);
    let early = checked.diagnostics.errors().next();
    let early = early.map(|error| problem(error, Fault::EarlyError));
    if let Some(problem) = first_problem(&parsed).or(early) {
        return Err(problem);
    }

    let globals = checked.semantic.scoping().root_unresolved_references();
    let uses = |name: &str| globals.keys().any(|global| global.as_str() == name);
    if uses("await") {
        // In a script, `await (x)` would call a function of that name.
        return Err(Problem {
            message: "`await` is only allowed in async functions and at the top of a module".into(),
            offset: first_use("await", &parsed.program),
            fault: Fault::Unsupported,
        });
    }
    Ok(Facts {
        module,
        needs_node: NODE_ONLY.into_iter().any(uses)
            || imports_builtin(&parsed.program)
            || counts_on_unref(&parsed.program),
    })
}

fn first_use(name: &str, program: &Program<'_>) -> usize {
    let mut offset = 0;
    program.has(|node| {
        offset = node.span().start;
        node.is_specific_id_reference(name)
    });
    offset as usize
}

/// Only Node's timers have `unref`. Code that is meant for any host looks for it first.
fn counts_on_unref(program: &Program<'_>) -> bool {
    if !program.source_text.contains("unref") {
        return false;
    }
    let (mut mentions, mut calls) = (0, 0);
    program.each(|node| match node {
        AstKind::CallExpression(call) => {
            calls += usize::from(!call.optional && call.callee_name() == Some("unref"))
        }
        _ => mentions += usize::from(tree::name_of(node) == Some("unref")),
    });
    calls > 0 && calls == mentions && !program.has(|node| node.is_specific_id_reference("unref"))
}

/// A browser can import only by path or URL, so any bare name means Node.
fn imports_builtin(program: &Program<'_>) -> bool {
    let is_bare = |name: &str| !name.starts_with(['.', '/']) && !name.contains("://");
    program.has(|node| match node {
        AstKind::ImportDeclaration(import) => is_bare(&import.source.value),
        AstKind::ImportExpression(import) => {
            matches!(&import.source, Expression::StringLiteral(name) if name.value.starts_with("node:"))
        }
        _ => false,
    })
}
