//! Rare code that Boa gets wrong or cannot read, and that is not worth correcting.

use super::Origin;
use super::eval::direct_eval;
use crate::source::Refusal;
use crate::source::tree::{Subtree, name_of};
use oxc_ast::AstKind;
use oxc_ast::ast::{
    AssignmentTarget, BlockStatement, Class, ClassElement, ExportDefaultDeclarationKind,
    Expression, Function, Program, RegExp, RegExpFlags, Statement,
};
use oxc_span::{GetSpan, Span};

pub(super) fn check(program: &Program<'_>, origin: Origin) -> Result<(), Refusal> {
    if origin == Origin::Built && deletes_own_variable(program) {
        return Err("`delete` of a variable that `eval` has declared");
    }
    let mut refusal = None;
    // Parents come first, so this is known before any function that it covers.
    let mut strict = Span::default();
    program.has(|node| {
        if !strict.contains_inclusive(node.span()) && makes_strict(node) {
            strict = node.span();
        }
        refusal = refusal_of(node, strict, program);
        refusal.is_some()
    });
    refusal.map_or(Ok(()), Err)
}

fn makes_strict(node: AstKind<'_>) -> bool {
    match node {
        AstKind::Program(it) => it.source_type.is_module() || it.has_use_strict_directive(),
        AstKind::FunctionBody(it) => it.has_use_strict_directive(),
        _ => node.as_class().is_some(),
    }
}

/// `strict` is the latest stretch of strict code.
fn refusal_of(node: AstKind<'_>, strict: Span, program: &Program<'_>) -> Option<Refusal> {
    Some(match node {
        // Boa never disposes of anything, and `source/using.rs` has dealt with the usual places.
        AstKind::VariableDeclaration(it) if it.kind.is_using() => {
            "a `using` declaration in this place"
        }
        AstKind::ImportExpression(it) if it.phase.is_some() => "`import.source` or `import.defer`",
        AstKind::ImportDeclaration(it) if it.phase.is_some() => "`import source` or `import defer`",
        AstKind::ExportDefaultDeclaration(it) if overwrites_name(&it.declaration) => {
            "a default export of an unnamed class with a static member called `name`"
        }
        AstKind::Class(it) if may_lose_private_name(it) => {
            "a `try` around a class that repeats a private name of the class that it is in"
        }
        AstKind::Function(it) if strict.contains_inclusive(it.span) && assigns_own_name(it) => {
            "a function expression that assigns to its own name, in strict code"
        }
        AstKind::LabeledStatement(it) if it.label.name == "let" => "a label called `let`",
        // Boa mixes up a function's own `arguments` with a variable of that name.
        AstKind::Function(it) if it.id.as_ref().is_some_and(|id| id.name == "arguments") => {
            "a function called `arguments`"
        }
        // Boa wrongly forbids the evaluated text to declare a `var` named like the error.
        AstKind::CatchClause(it)
            if it.param.is_some() && it.body.has(|node| direct_eval(node).is_some()) =>
        {
            "`eval` inside a `catch`"
        }
        // Boa takes `"constructor"() {}` for an ordinary method.
        AstKind::MethodDefinition(it) if it.kind.is_constructor() && !it.key.is_identifier() => {
            "a `constructor` whose name is in quotes"
        }
        // `delete super[key]` always throws, but Boa does so before it has worked out the key.
        AstKind::UnaryExpression(it) if it.operator.is_delete() && is_of_super(&it.argument) => {
            "`delete super`"
        }
        // Under `new` on a bound function, Boa gives the bound one and not the original.
        AstKind::Program(it) if uses(it, "callee") && uses(it, "bind") => {
            "`arguments.callee` together with `bind`"
        }
        AstKind::RegExpLiteral(it) if refers_to_shared_name(&it.regex.pattern.text) => {
            "`\\k` in a regular expression whose groups share a name"
        }
        AstKind::RegExpLiteral(it) if has_lone_surrogate(&it.regex) => {
            "half of a surrogate pair in a regular expression with the `u` or `v` flag"
        }
        AstKind::RegExpLiteral(it) if has_exotic_group_name(&it.regex) => {
            "a group name with an escape or a rare letter, in a regular expression without `u`"
        }
        AstKind::RegExpLiteral(it) if folds_case_wrongly(&it.regex) => {
            "a letter such as `ſ` in a regular expression with the `i` flag"
        }
        // Boa turns the object into a string, where it should read its `source` and `flags`.
        AstKind::Program(it) if it.has(defines_symbol_match) && uses(it, "RegExp") => {
            "`RegExp` together with an object that has a `Symbol.match`"
        }
        // Boa does not hoist it.
        AstKind::LabeledStatement(it) if matches!(it.body, Statement::FunctionDeclaration(_)) => {
            "a function declaration with a label"
        }
        AstKind::BlockStatement(it)
            if !strict.contains_inclusive(it.span) && hides_function(it, program) =>
        {
            "two functions in blocks, named like a `let` or `const` that is around one of them"
        }
        // Boa gives the `with` object a function that the text declares.
        AstKind::WithStatement(it) if it.body.has(|node| direct_eval(node).is_some()) => {
            "`eval` inside `with`"
        }
        AstKind::Class(it) if strict == it.span && assigns_in_head(it) => {
            "an assignment after `extends`, or in the computed name of a class's member"
        }
        _ => return None,
    })
}

/// Boa goes on finding such a variable after it has been deleted.
fn deletes_own_variable(program: &Program<'_>) -> bool {
    program.has(|node| {
        let deletion = node
            .as_unary_expression()
            .filter(|it| it.operator.is_delete());
        let deleted = deletion.and_then(|it| it.argument.get_identifier_reference());
        deleted.is_some_and(|deleted| {
            program.has(|node| {
                node.as_binding_identifier()
                    .is_some_and(|it| it.name == deleted.name)
            })
        })
    })
}

/// Whether a variable of `block` keeps a function in an inner block from being hoisted. Boa then
/// fails to hoist the other functions of that name too.
fn hides_function(block: &BlockStatement<'_>, program: &Program<'_>) -> bool {
    let is_function = |name: &str| {
        let inner = block.body.iter().filter_map(|statement| match statement {
            Statement::BlockStatement(inner) => Some(&inner.body),
            _ => None,
        });
        inner.flatten().any(|statement| {
            matches!(statement, Statement::FunctionDeclaration(it) if it.name().is_some_and(|it| it.as_str() == name))
        })
    };
    block.body.iter().any(|statement| match statement {
        Statement::VariableDeclaration(it) if it.kind.is_lexical() => {
            let mut names = it
                .declarations
                .iter()
                .filter_map(|it| it.id.get_identifier_name());
            names.any(|name| {
                is_function(name.as_str()) && functions_called(name.as_str(), program) > 1
            })
        }
        _ => false,
    })
}

fn functions_called(name: &str, program: &Program<'_>) -> usize {
    let mut count = 0;
    program.each(|node| {
        let own = node.as_function().and_then(Function::name);
        count += usize::from(own.is_some_and(|own| own.as_str() == name));
    });
    count
}

/// All of a class is strict code, but Boa lets a failed assignment pass outside its methods.
fn assigns_in_head(class: &Class<'_>) -> bool {
    let is_assignment = |node: AstKind<'_>| node.as_assignment_expression().is_some();
    let mut keys = class
        .body
        .body
        .iter()
        .filter_map(ClassElement::property_key);
    let head = Span::new(class.span.start, class.body.span.start);
    keys.any(|key| key.has(is_assignment))
        || class.has(|node| head.contains_inclusive(node.span()) && is_assignment(node))
}

fn defines_symbol_match(node: AstKind<'_>) -> bool {
    let key = node
        .as_object_property()
        .and_then(|it| it.key.as_expression());
    key.is_some_and(|key| key.is_specific_member_access("Symbol", "match"))
}

/// Without the `u` flag, Boa cannot read a name that has a letter beyond U+FFFF.
fn has_exotic_group_name(regex: &RegExp<'_>) -> bool {
    let groups = regex.pattern.text.split("(?<").skip(1);
    let mut names = groups
        .filter(|rest| !rest.starts_with(['=', '!']))
        .filter_map(|rest| rest.split_once('>'));
    !regex.flags.intersects(RegExpFlags::U | RegExpFlags::V)
        && names.any(|(name, _)| name.contains(|letter| letter == '\\' || letter > '\u{ffff}'))
}

/// `api/gaps/patterns.rs` watches for the same letters in the text that is searched.
fn folds_case_wrongly(regex: &RegExp<'_>) -> bool {
    let has = |letter: char| {
        let (pattern, escape) = (&regex.pattern.text, format!("\\u{:04x}", u32::from(letter)));
        pattern.contains(letter) || pattern.to_ascii_lowercase().contains(&escape)
    };
    regex.flags.contains(RegExpFlags::I) && crate::source::MISFOLDED.into_iter().any(has)
}

fn is_of_super(expression: &Expression<'_>) -> bool {
    let member = expression.without_parentheses().as_member_expression();
    member.is_some_and(|member| member.object().is_super())
}

fn uses(program: &Program<'_>, name: &str) -> bool {
    program.has(|node| name_of(node) == Some(name))
}

/// In strict code, a function expression that assigns to its own name should throw. Boa lets it
/// pass, unless the function has a `"use strict"` of its own.
fn assigns_own_name(function: &Function<'_>) -> bool {
    let (Some(id), true) = (&function.id, function.is_expression()) else {
        return false;
    };
    let assigns = |node: AstKind<'_>| {
        let target = node.as_assignment_expression().map(|it| &it.left);
        direct_eval(node).is_some()
            || matches!(target, Some(AssignmentTarget::AssignmentTargetIdentifier(it)) if it.name == id.name)
    };
    let hides = |node: AstKind<'_>| {
        let declared = node.as_binding_identifier();
        declared.is_some_and(|it| it.name == id.name && it.span != id.span)
    };
    !function.has_use_strict_directive() && function.has(assigns) && !function.has(hides)
}

/// Boa's `\k<a>` follows only one of the groups called `a`.
fn refers_to_shared_name(pattern: &str) -> bool {
    let mut names = pattern
        .split("\\k<")
        .skip(1)
        .filter_map(|rest| rest.split_once('>'));
    names.any(|(name, _)| pattern.matches(&format!("(?<{name}>")).count() > 1)
}

/// After the first half of a pair, as in `\uD83D`, Boa swallows any `\u` that follows.
fn has_lone_surrogate(regex: &RegExp<'_>) -> bool {
    let unit = |text: &str| u16::from_str_radix(text.get(..4)?, 16).ok();
    let escapes: Vec<_> = regex.pattern.text.split("\\u").skip(1).collect();
    let is_lone = |pair: &[&str]| {
        pair[0].len() == 4
            && matches!(unit(pair[0]), Some(0xd800..0xdc00))
            && !matches!(unit(pair[1]), Some(0xdc00..0xe000))
    };
    regex.flags.intersects(RegExpFlags::U | RegExpFlags::V) && escapes.windows(2).any(is_lone)
}

/// Boa sets the `name` of such a class to "default" even if the class has defined its own.
fn overwrites_name(exported: &ExportDefaultDeclarationKind<'_>) -> bool {
    let class = match (exported, exported.as_expression()) {
        (ExportDefaultDeclarationKind::ClassDeclaration(class), _) => class,
        (_, Some(expression)) => match expression.without_parentheses() {
            Expression::ClassExpression(class) => class,
            _ => return false,
        },
        _ => return false,
    };
    let is_name = |member: &ClassElement<'_>| {
        member.r#static() && member.static_name().is_some_and(|name| name == "name")
    };
    class.id.is_none() && class.body.body.iter().any(is_name)
}

/// When the definition of a class throws, Boa keeps its private names in force, and they hide
/// those of the class around it.
///
/// ```js
/// class Outer {
///   #x = 1;
///   read() {
///     try { class Inner { #x; static { throw 0; } } } catch {}
///     return this.#x; // Boa looks for the `#x` of `Inner`.
///   }
/// }
/// ```
fn may_lose_private_name(outer: &Class<'_>) -> bool {
    let names: Vec<_> = private_names(outer).collect();
    let repeats_one = |node: AstKind<'_>| {
        node.as_class()
            .is_some_and(|inner| private_names(inner).any(|name| names.contains(&name)))
    };
    !names.is_empty()
        && outer.has(|node| {
            let attempt = node.as_try_statement();
            attempt.is_some_and(|attempt| attempt.block.has(repeats_one))
        })
}

fn private_names(class: &Class<'_>) -> impl Iterator<Item = String> {
    let keys = class
        .body
        .body
        .iter()
        .filter_map(ClassElement::property_key);
    keys.filter_map(|key| Some(key.private_name()?.to_string()))
}
