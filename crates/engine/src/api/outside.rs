//! Functions that a snippet calls and does not bring, such as `db.query`.

use crate::env::Env;
use crate::source::tree::{self, name_of};
use crate::{Missing, Program, Stop};
use boa_engine::{Context, JsResult, Source};
use oxc_ast::AstKind;
use oxc_ast::ast::{Argument, CallExpression, Expression};
use std::cell::OnceCell;
use std::collections::BTreeSet;

/// A name with one of these in it is meant to be a `ReferenceError`.
const TELLING_NAMES: [&str; 6] = [
    "undefined",
    "undeclared",
    "notdefined",
    "exist",
    "missing",
    "unknown",
];

#[derive(Default)]
struct Awaited(OnceCell<BTreeSet<String>>);

/// Defines those that the front matter gives.
pub(super) fn install(context: &mut Context) -> JsResult<()> {
    let env = Env::of(context);
    let code = env.program().outside_functions();
    // An object with only some of its methods would give a `TypeError` that no real run does.
    for given in env.program().front.functions.keys() {
        ask_for(root_of(given), &env)?;
    }
    if !code.is_empty() {
        context.eval(Source::from_bytes(&code))?;
    }
    Ok(())
}

/// Stops the run if the program waits for a function under the global `name` that is not given.
/// A program that names its host is taken to be whole, and gets its `ReferenceError`.
pub(super) fn ask_for(name: &str, env: &Env) -> JsResult<()> {
    let front = &env.program().front;
    if front.host.is_some() || env.program().filled_in.lacks_no_function {
        return Ok(());
    }
    let state = env.state::<Awaited>();
    let mut paths = state.0.get_or_init(|| awaited(env.program())).iter();
    match paths.find(|path| root_of(path) == name && !front.functions.contains_key(*path)) {
        Some(path) => Err(env.stop(Stop::Missing(Missing::Function { name: path.clone() }))),
        None => Ok(()),
    }
}

fn root_of(path: &str) -> &str {
    path.split('.').next().unwrap_or(path)
}

/// The functions whose result the program waits for, under a name that it never defines.
fn awaited(program: &Program) -> BTreeSet<String> {
    let (mut paths, mut own, mut used) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    tree::has_node(&program.code, |node| {
        let mut called = |expression: &Expression<'_>| {
            if let Expression::CallExpression(call) = expression.without_parentheses() {
                paths.extend(path_of(&call.callee));
            }
        };
        match node {
            AstKind::AwaitExpression(it) => called(&it.argument),
            AstKind::StaticMemberExpression(it) if it.property.name == "then" => called(&it.object),
            AstKind::CallExpression(it) if has_error_first_callback(it) => {
                paths.extend(path_of(&it.callee));
            }
            AstKind::CallExpression(it) if is_combinator(it) => {
                if let Some(Argument::ArrayExpression(list)) = it.arguments.first() {
                    let items = list.elements.iter().filter_map(|it| it.as_expression());
                    items.for_each(called);
                }
            }
            AstKind::BindingIdentifier(it) => drop(own.insert(it.name.to_string())),
            AstKind::IdentifierReference(it) if it.name != "ReferenceError" => {
                used.insert(it.name.to_string());
            }
            AstKind::AssignmentExpression(it) => {
                own.extend(it.left.get_identifier_name().map(String::from));
            }
            AstKind::UnaryExpression(it) if it.operator.is_typeof() => {
                own.extend(path_of(&it.argument));
            }
            // The program itself expects the error.
            _ if name_of(node) == Some("ReferenceError") => return true,
            _ => {}
        }
        false
    })
    .then(|| paths.clear());
    paths.retain(|path| {
        let (root, letters) = (root_of(path), path.to_lowercase());
        let is_of_a_host = ["require", "module", "exports"].contains(&root)
            || [crate::Host::Node, crate::Host::Browser]
                .iter()
                .any(|&host| super::real::is_global(host, root));
        let is_telling = TELLING_NAMES.iter().any(|word| letters.contains(word));
        let is_misspelt = own
            .difference(&used)
            .any(|unused| is_slip_for(path, unused));
        !own.contains(root) && !is_of_a_host && !is_telling && !is_misspelt
    });
    paths
}

/// Whether `called` looks like a mistyped `defined`. Short names are alike by chance.
fn is_slip_for(called: &str, defined: &str) -> bool {
    defined.len() > 4
        && called.len().abs_diff(defined.len()) <= 1
        && strsim::osa_distance(&called.to_lowercase(), &defined.to_lowercase()) <= 1
}

/// `a.b.c`, if that is all that `expression` is.
fn path_of(expression: &Expression<'_>) -> Option<String> {
    match expression {
        Expression::Identifier(it) => Some(it.name.to_string()),
        Expression::StaticMemberExpression(it) => {
            Some(format!("{}.{}", path_of(&it.object)?, it.property.name))
        }
        _ => None,
    }
}

fn is_combinator(call: &CallExpression<'_>) -> bool {
    path_of(&call.callee).is_some_and(|path| root_of(&path) == "Promise")
}

fn has_error_first_callback(call: &CallExpression<'_>) -> bool {
    let parameters = match call.arguments.last() {
        Some(Argument::ArrowFunctionExpression(it)) => &it.params,
        Some(Argument::FunctionExpression(it)) => &it.params,
        _ => return false,
    };
    let first = parameters.items.first();
    let name = first.and_then(|it| it.pattern.get_identifier_name());
    name.is_some_and(|name| name == "err" || name == "error")
}
