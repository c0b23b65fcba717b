//! Inserts probes and corrections into the code that Boa gets.
//!
//! A probe is a call such as `$$depth()`, which tells us what the program is doing. A correction
//! rewrites code that Boa would get wrong. Built code is text that is given to `eval` or the like.

mod basic_probes;
mod corrections;
mod counting_loops;
mod early_uses;
mod edits;
mod error_sites;
mod full;
pub(crate) mod sites;
pub(crate) mod solution;
mod spelling;
mod using;

pub use edits::Edits;
pub(crate) use edits::strip_probes;
pub(crate) use model::syntax::{Problem, analyse, tree};

use crate::Detail;
use model::syntax::{nesting, old_syntax, parse};
use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::{Class, ClassElement, Function, Program};
use oxc_semantic::SemanticBuilder;
use tree::Subtree;

/// What a program uses that Boa would get wrong, and that we cannot put right. It completes
/// the sentence "the program uses …".
pub(crate) type Refusal = &'static str;

/// The long s and the Kelvin sign. Under the `i` flag, Boa is wrong about when they count as
/// the `s` and `k` of ASCII.
pub(crate) const MISFOLDED: [char; 2] = ['\u{17f}', '\u{212a}'];

/// Turns byte offsets into line numbers.
struct LineIndex(Vec<u32>);

impl LineIndex {
    fn new(code: &str) -> Self {
        let ends = code.match_indices('\n');
        Self(ends.map(|(offset, _)| offset as u32).collect())
    }

    fn line(&self, offset: u32) -> usize {
        self.0.partition_point(|&end| end < offset) + 1
    }
}

/// Parses `code` and applies the insertions that `edit` makes. Code that does not parse
/// comes back unchanged.
pub fn rewrite(code: &str, module: bool, edit: impl FnOnce(&Program<'_>, &mut Edits)) -> String {
    let allocator = Allocator::default();
    let parsed = parse(&allocator, code, module);
    let mut edits = Edits::default();
    if !parsed.diagnostics.has_errors() {
        edit(&parsed.program, &mut edits);
    }
    edits.apply(code)
}

/// The code as Boa gets it, with the probes that a run of this detail needs.
pub(crate) fn instrument(
    code: &str,
    module: bool,
    detail: Detail,
    reword: bool,
) -> Result<String, Refusal> {
    let mut outcome = Ok(());
    let code = rewrite(&using::lower(code, module), module, |program, edits| {
        outcome = insert_probes(program, Origin::File, detail, reword, edits);
    });
    outcome.map(|()| code)
}

/// Like [`instrument`], for text that a running program gives to `eval` or the like.
/// A syntax error in it is left for Boa to throw.
pub(crate) fn instrument_built(code: &str, reword: bool) -> Result<String, Refusal> {
    const TOO_DEEP: Refusal = "deeply nested code that it builds while running";
    nesting::check_brackets(code).or(Err(TOO_DEEP))?;
    let allocator = Allocator::default();
    let parsed = parse(&allocator, code, false);
    nesting::check_tree(&parsed.program).or(Err(TOO_DEEP))?;
    if let Some(what) = old_syntax(&parsed) {
        return Err(what);
    }
    if parsed.diagnostics.has_errors() || breaks_a_rule(&parsed.program) {
        // The refusal runs only if Boa accepts what oxc does not.
        return Ok(format!(
            "{};$$refuse('doubtful syntax in code that it builds while running');{code}",
            if starts_strict(code) {
                "'use strict'"
            } else {
                ""
            }
        ));
    }
    let mut edits = Edits::default();
    insert_probes(
        &parsed.program,
        Origin::Built,
        Detail::Plain,
        reword,
        &mut edits,
    )?;
    Ok(edits.apply(code))
}

/// Whether built code has an error that only its scopes show, such as a name declared twice.
fn breaks_a_rule<'a>(program: &'a Program<'a>) -> bool {
    // Whether these are allowed depends on the code around a direct `eval`.
    let needs_context = program.has(|node| {
        matches!(
            node,
            AstKind::Super(_) | AstKind::NewTarget(_) | AstKind::PrivateIdentifier(_)
        )
    });
    let checker = SemanticBuilder::new().with_check_syntax_error(true);
    !needs_context && checker.build(program).diagnostics.has_errors()
}

/// Code that does not parse has no tree to ask.
fn starts_strict(code: &str) -> bool {
    let start = code.trim_start().strip_prefix(['"', '\'']);
    start.is_some_and(|start| start.starts_with("use strict"))
}

/// Where some code comes from.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    File,
    /// The program built it while running.
    Built,
}

fn insert_probes(
    program: &Program<'_>,
    origin: Origin,
    detail: Detail,
    reword: bool,
    edits: &mut Edits,
) -> Result<(), Refusal> {
    if detail == Detail::Full {
        full::insert(program, edits);
    }
    basic_probes::insert(program, detail, edits);
    corrections::insert(program, origin, edits)?;
    if reword {
        error_sites::insert(program, edits);
        early_uses::insert(program.source_text, program.source_type.is_module(), edits);
    }
    corrections::insert_last(program, reword, edits);
    Ok(())
}

fn constructor<'c, 'a>(class: &'c Class<'a>) -> Option<&'c Function<'a>> {
    class.body.body.iter().find_map(|element| match element {
        ClassElement::MethodDefinition(method) if method.kind.is_constructor() => {
            Some(&*method.value)
        }
        _ => None,
    })
}
