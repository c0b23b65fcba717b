//! The parts of a program's source that an explanation may point at.

use model::Program;
use model::syntax::tree::Subtree;
use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::{Argument, Expression};
use oxc_span::{GetSpan, Span};

pub(super) struct Outline<'a> {
    code: &'a str,
    line_ends: Vec<u32>,
    /// In the order of the source, each before those that are inside it.
    pub parts: Vec<Part>,
}

pub(super) struct Part {
    pub span: Span,
    pub kind: PartKind,
}

pub(super) enum PartKind {
    Function,
    /// A call or a `new`. `name` is the last word of what is called, such as `then`.
    Call {
        name: String,
        arguments: Vec<Span>,
    },
    /// A call of `console.log` or its kin.
    Print(Vec<Piece>),
    /// The block of a `try` that has a `catch`.
    Try,
    Catch {
        tried: Span,
    },
    Finally,
    /// Code that runs only if `test` comes out as `when`.
    Branch {
        test: Span,
        when: bool,
    },
    /// A loop, with the list that a `for…of` goes through.
    Loop {
        list: Option<Span>,
    },
    Return,
    Await,
    /// A declaration or an assignment. `+=` and its like read their target too.
    Assignment {
        target: Span,
        value: Span,
        reads_target: bool,
    },
    Name,
    Text(String),
}

/// A part of a printed line: written out in the source, or worked out by an expression.
pub(super) enum Piece {
    Fixed(String),
    Computed(Span),
}

impl<'a> Outline<'a> {
    pub fn new(program: &'a Program) -> Self {
        let code = &program.code;
        let mut parts = Vec::new();
        let allocator = Allocator::default();
        let tree = model::syntax::parse(&allocator, code, program.module).program;
        tree.each(|node| add_parts(node, code, &mut parts));
        parts.sort_by_key(|part: &Part| (part.span.start, std::cmp::Reverse(part.span.end)));
        let line_ends = code.match_indices('\n').map(|(offset, _)| offset as u32);
        Self {
            code,
            line_ends: line_ends.collect(),
            parts,
        }
    }

    pub fn text(&self, span: Span) -> &'a str {
        span.source_text(self.code)
    }

    /// The line on which `span` starts.
    pub fn line(&self, span: Span) -> u32 {
        self.line_ends.partition_point(|&end| end < span.start) as u32 + 1
    }

    pub fn covers(&self, span: Span, line: Option<u32>) -> bool {
        let lines = self.line(span)..=self.line(Span::empty(span.end));
        line.is_some_and(|line| lines.contains(&line))
    }

    /// The parts that hold `span`, the innermost first.
    pub fn around(&self, span: Span) -> impl Iterator<Item = &Part> {
        let holds = move |part: &&Part| part.span != span && part.span.contains_inclusive(span);
        self.parts.iter().rev().filter(holds)
    }

    pub fn inside(&self, span: Span) -> impl Iterator<Item = &Part> {
        (self.parts.iter()).filter(move |part| span.contains_inclusive(part.span))
    }

    /// The parts that include some of `line`, the innermost first.
    pub fn on_line(&self, line: Option<u32>) -> impl Iterator<Item = &Part> {
        (self.parts.iter().rev()).filter(move |part| self.covers(part.span, line))
    }

    /// The variables that are named in `span`.
    pub fn names(&self, span: Span) -> impl Iterator<Item = &'a str> {
        let names = self
            .inside(span)
            .filter(|part| matches!(part.kind, PartKind::Name));
        names.map(|part| self.text(part.span))
    }

    /// The call that has `span` as an argument: its name, and the argument's index.
    pub fn receiver(&self, span: Span) -> Option<(&str, usize)> {
        self.around(span).find_map(|part| match &part.kind {
            PartKind::Call { name, arguments } => {
                Some((name.as_str(), arguments.iter().position(|&it| it == span)?))
            }
            _ => None,
        })
    }

    /// The arguments of the call that has `span` as one.
    pub fn siblings(&self, span: Span) -> Option<&[Span]> {
        self.around(span).find_map(|part| match &part.kind {
            PartKind::Call { arguments, .. } if arguments.contains(&span) => Some(&arguments[..]),
            _ => None,
        })
    }

    /// The name that a function is declared with, or is first stored under.
    pub fn name_of(&self, function: Span) -> Option<&'a str> {
        let stored = self.around(function).find_map(|part| match part.kind {
            PartKind::Assignment { target, value, .. } if value == function => Some(target),
            _ => None,
        });
        let header = self.text(function).split('(').next()?;
        let declared = header
            .split_once("function")
            .map(|(_, name)| name.trim_matches([' ', '*']));
        stored.map(|target| self.text(target)).or(declared)
    }

    /// Whether `span` is a call of `console.log`, or is in one.
    pub fn is_printed(&self, span: Span) -> bool {
        let is_print = |part: &&Part| matches!(part.kind, PartKind::Print(_));
        (self.parts.iter().filter(is_print)).any(|part| part.span.contains_inclusive(span))
    }

    /// The calls of anything named `wanted` on `line`, each with its arguments.
    pub fn calls(&self, wanted: &str, line: Option<u32>) -> impl Iterator<Item = (Span, &[Span])> {
        self.on_line(line).filter_map(move |part| match &part.kind {
            PartKind::Call { name, arguments } if name == wanted => {
                Some((part.span, &arguments[..]))
            }
            _ => None,
        })
    }

    /// The innermost function that holds `span`.
    pub fn function_around(&self, span: Span) -> Option<Span> {
        let mut around = self.around(span);
        Some(
            around
                .find(|part| matches!(part.kind, PartKind::Function))?
                .span,
        )
    }

    /// How many `await`s start on `line`.
    pub fn awaits_on(&self, line: u32) -> usize {
        let is_it =
            |part: &&Part| matches!(part.kind, PartKind::Await) && self.line(part.span) == line;
        self.parts.iter().filter(is_it).count()
    }

    /// The innermost `await` on `line`.
    pub fn await_on(&self, line: u32) -> Option<Span> {
        Some(
            self.on_line(Some(line))
                .find(|part| matches!(part.kind, PartKind::Await))?
                .span,
        )
    }

    /// The test of the innermost `if` that decides whether `line` runs.
    pub fn condition_on(&self, line: Option<u32>) -> Option<Span> {
        self.on_line(line).find_map(|part| match part.kind {
            PartKind::Branch { test, .. } => Some(test),
            _ => None,
        })
    }

    /// The innermost `finally` block that includes some of `line`.
    pub fn finally_on(&self, line: Option<u32>) -> Option<Span> {
        Some(
            self.on_line(line)
                .find(|part| matches!(part.kind, PartKind::Finally))?
                .span,
        )
    }

    pub fn is_function(&self, span: Span) -> bool {
        (self.parts.iter()).any(|part| part.span == span && matches!(part.kind, PartKind::Function))
    }

    /// The `for await` that starts on `line`, and what it loops over.
    pub fn for_await(&self, line: Option<u32>) -> Option<(Span, Span)> {
        self.on_line(line).find_map(|part| match part.kind {
            PartKind::Loop { list: Some(list) }
                if Some(self.line(part.span)) == line
                    && self.text(part.span).starts_with("for await") =>
            {
                Some((part.span, list))
            }
            _ => None,
        })
    }

    pub fn has_return(&self, line: Option<u32>) -> bool {
        self.on_line(line)
            .any(|part| matches!(part.kind, PartKind::Return))
    }
}

/// What each computed piece would have to be for `pieces` to print `text`, if they can.
pub(super) fn fill<'t>(pieces: &[Piece], text: &'t str) -> Option<Vec<(Span, &'t str)>> {
    let (mut rest, mut open, mut filled) = (text, None, Vec::new());
    for (index, piece) in pieces.iter().enumerate() {
        match (piece, open.take()) {
            (Piece::Computed(span), before) => open = Some(span.merge(before.unwrap_or(*span))),
            (Piece::Fixed(fixed), None) => rest = rest.strip_prefix(fixed)?,
            (Piece::Fixed(fixed), Some(span)) => {
                let (value, after) = match index + 1 == pieces.len() {
                    true => (rest.strip_suffix(fixed)?, ""),
                    false => rest.split_once(fixed)?,
                };
                filled.push((span, value));
                rest = after;
            }
        }
    }
    filled.extend(open.map(|span| (span, rest)));
    (open.is_some() || rest.is_empty()).then_some(filled)
}

/// How many characters of a printed line are written out in the source, spaces aside.
pub(super) fn fixed_length(pieces: &[Piece]) -> usize {
    let length = |piece: &Piece| match piece {
        Piece::Fixed(text) => text.trim().len(),
        Piece::Computed(_) => 0,
    };
    pieces.iter().map(length).sum()
}

fn add_parts(node: AstKind<'_>, code: &str, parts: &mut Vec<Part>) {
    let mut add = |span, kind| parts.push(Part { span, kind });
    let call = |callee: &Expression<'_>, arguments: &[Argument<'_>]| PartKind::Call {
        name: callee
            .span()
            .source_text(code)
            .rsplit('.')
            .next()
            .unwrap_or_default()
            .into(),
        arguments: arguments.iter().map(GetSpan::span).collect(),
    };
    let span = node.span();
    match node {
        AstKind::Function(_) | AstKind::ArrowFunctionExpression(_) => add(span, PartKind::Function),
        AstKind::CallExpression(it) => {
            if it.callee.span().source_text(code).starts_with("console.") {
                add(span, PartKind::Print(pieces(&it.arguments)));
            }
            add(span, call(&it.callee, &it.arguments));
        }
        AstKind::NewExpression(it) => add(span, call(&it.callee, &it.arguments)),
        AstKind::TryStatement(it) => {
            if let Some(block) = &it.finalizer {
                add(block.span, PartKind::Finally);
            }
            if let Some(handler) = &it.handler {
                add(it.block.span, PartKind::Try);
                add(
                    handler.span,
                    PartKind::Catch {
                        tried: it.block.span,
                    },
                );
            }
        }
        AstKind::IfStatement(it) => {
            let branch = |when| PartKind::Branch {
                test: it.test.span(),
                when,
            };
            add(it.consequent.span(), branch(true));
            if let Some(alternate) = &it.alternate {
                add(alternate.span(), branch(false));
            }
        }
        AstKind::ForOfStatement(it) => add(
            span,
            PartKind::Loop {
                list: Some(it.right.span()),
            },
        ),
        AstKind::ForStatement(_) | AstKind::WhileStatement(_) => {
            add(span, PartKind::Loop { list: None })
        }
        AstKind::ReturnStatement(_) => add(span, PartKind::Return),
        AstKind::AwaitExpression(_) => add(span, PartKind::Await),
        AstKind::AssignmentExpression(it) => {
            let (target, value) = (it.left.span(), it.right.span());
            let reads_target = !it.operator.is_assign();
            add(
                span,
                PartKind::Assignment {
                    target,
                    value,
                    reads_target,
                },
            );
        }
        AstKind::VariableDeclarator(it) => {
            if let Some(value) = &it.init {
                let (target, value) = (it.id.span(), value.span());
                add(
                    span,
                    PartKind::Assignment {
                        target,
                        value,
                        reads_target: false,
                    },
                );
            }
        }
        AstKind::IdentifierReference(_) => add(span, PartKind::Name),
        AstKind::StringLiteral(it) => add(span, PartKind::Text(it.value.to_string())),
        _ => {}
    }
}

fn pieces(arguments: &[Argument<'_>]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for (index, argument) in arguments.iter().enumerate() {
        if index > 0 {
            add_fixed(" ", &mut pieces);
        }
        match argument.as_expression() {
            Some(expression) => add_pieces(expression, &mut pieces),
            None => pieces.push(Piece::Computed(argument.span())),
        }
    }
    pieces
}

fn add_pieces(expression: &Expression<'_>, pieces: &mut Vec<Piece>) {
    match expression {
        Expression::StringLiteral(text) => add_fixed(&text.value, pieces),
        Expression::NumericLiteral(number) => add_fixed(&number.value.to_string(), pieces),
        Expression::TemplateLiteral(template) => {
            for (index, text) in template.quasis.iter().enumerate() {
                add_fixed(&text.value.raw, pieces);
                let computed = template.expressions.get(index);
                pieces.extend(computed.map(|it| Piece::Computed(it.span())));
            }
        }
        Expression::BinaryExpression(sum) if joins_text(expression) => {
            add_pieces(&sum.left, pieces);
            add_pieces(&sum.right, pieces);
        }
        _ => pieces.push(Piece::Computed(expression.span())),
    }
}

/// Whether it is text, or a `+` that joins something to text.
fn joins_text(expression: &Expression<'_>) -> bool {
    match expression {
        Expression::BinaryExpression(sum) => {
            sum.operator.as_str() == "+" && (sum.right.is_string_literal() || joins_text(&sum.left))
        }
        _ => expression.is_string_literal(),
    }
}

fn add_fixed(text: &str, pieces: &mut Vec<Piece>) {
    match pieces.last_mut() {
        Some(Piece::Fixed(before)) => before.push_str(text),
        _ if text.is_empty() => {}
        _ => pieces.push(Piece::Fixed(text.into())),
    }
}
