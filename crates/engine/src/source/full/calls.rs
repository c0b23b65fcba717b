//! Probes for calls: what they give back, and frames for the host's own functions.

use super::{Probes, quote};
use oxc_ast::ast::{Argument, Expression, Program, PropertyKey};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use std::collections::HashSet;

/// Globals that get a frame when they, or their methods, are called.
const HOST_GLOBALS: [&str; 15] = [
    "Promise",
    "cancelAnimationFrame",
    "cancelIdleCallback",
    "clearImmediate",
    "clearInterval",
    "clearTimeout",
    "console",
    "fetch",
    "process",
    "queueMicrotask",
    "requestAnimationFrame",
    "requestIdleCallback",
    "setImmediate",
    "setInterval",
    "setTimeout",
];

/// Methods that get a frame, unless the program has one of the same name.
const HOST_METHODS: [&str; 9] = [
    "addEventListener",
    "click",
    "dispatchEvent",
    "emit",
    "postMessage",
    "readFile",
    "readFileSync",
    "stopImmediatePropagation",
    "stopPropagation",
];

/// Each probe in a chain of calls nests it deeper, and Boa's parser recurses.
const MAX_CHAIN: usize = 40;

impl Probes<'_> {
    pub(super) fn watch_call(
        &mut self,
        span: Span,
        callee: &Expression<'_>,
        arguments: &[Argument<'_>],
        optional: bool,
    ) {
        let method = method_name(callee);
        let links: Vec<_> = chain(callee).take(MAX_CHAIN).collect();
        // A probe inside `a?.b().c` would end the short circuit. `then` and its kin are
        // watched from the inside, by `runtime/tracing/promise_methods.rs`.
        if optional
            || links.len() == MAX_CHAIN
            || links.iter().any(|link| is_optional(link))
            || matches!(method, Some("then" | "catch" | "finally"))
        {
            return;
        }
        let is_plain = !links.iter().any(|link| link.is_call_expression());
        let name = match (is_plain, method) {
            (true, _) => self.code[span.start as usize..callee.span().end as usize].into(),
            (false, method) => method.unwrap_or("a call").to_string(),
        };
        let name = quote(&name.split_whitespace().collect::<Vec<_>>().join(" "));
        let at = callee.span().end;
        let receiver = match (links.last(), arguments.first()) {
            (Some(root), Some(target)) if root.is_specific_id("Object") => target.as_expression(),
            _ => callee.as_member_expression().map(|member| member.object()),
        };
        let changed = receiver.and_then(|it| self.root_of(it)).unwrap_or_default();
        self.wrap(span, "got", at, &format!(",{name}{changed}"));

        let is_host_global = is_plain
            && matches!(links.last(), Some(Expression::Identifier(root))
                if HOST_GLOBALS.contains(&root.name.as_str()) && self.symbol(root).is_none());
        let is_host_method = method
            .is_some_and(|name| HOST_METHODS.contains(&name) && !self.own_methods.contains(name));
        let resolver = callee
            .get_identifier_reference()
            .and_then(|name| self.resolvers.get(&self.symbol(name)?));
        if !is_host_global && !is_host_method && resolver.is_none() {
            return;
        }
        // The frame goes on the stack once the last argument has been worked out.
        let name = resolver.map_or(name, |usual| quote(usual));
        let host = format!(",{name},{}", arguments.len());
        match arguments.split_last() {
            Some((last, others)) => {
                for argument in others {
                    self.wrap(value_span(argument), "arg", at, "");
                }
                self.wrap(value_span(last), "host", at, &host);
            }
            None if is_plain => {
                let probe = self.probe("host", at, &host);
                self.edits.wrap(span, probe + ",", "");
            }
            None => {}
        }
    }

    pub(super) fn note_resolvers(&mut self, executor: Option<&Argument<'_>>) {
        let parameters = match executor {
            Some(Argument::FunctionExpression(function)) => &function.params,
            Some(Argument::ArrowFunctionExpression(arrow)) => &arrow.params,
            _ => return,
        };
        for (parameter, usual) in parameters.items.iter().zip(["resolve", "reject"]) {
            let name = parameter.pattern.get_binding_identifier();
            let symbol = name.and_then(|name| name.symbol_id.get());
            self.resolvers.extend(symbol.map(|symbol| (symbol, usual)));
        }
    }

    /// Names an anonymous callback after the call that it is given to.
    pub(super) fn name_callbacks(&mut self, callee: &Expression<'_>, arguments: &[Argument<'_>]) {
        let line = self.lines.line(callee.span().end);
        let taker = match callee {
            Expression::Identifier(name) => Some(name.name.as_str()),
            _ => method_name(callee),
        };
        let name = taker.map(|taker| match (taker, arguments.first()) {
            ("Promise", _) => format!("executor, line {line}"),
            ("addEventListener" | "on" | "once", Some(Argument::StringLiteral(event))) => {
                format!("{} listener, line {line}", event.value)
            }
            _ => format!("{taker} callback, line {line}"),
        });
        for argument in arguments {
            self.name(argument.as_expression(), name.as_deref());
        }
    }
}

/// The names of the properties and methods that the program defines.
pub(super) fn own_methods(program: &Program<'_>) -> HashSet<String> {
    struct Keys(HashSet<String>);
    impl<'a> Visit<'a> for Keys {
        fn visit_property_key(&mut self, key: &PropertyKey<'a>) {
            self.0.extend(key.static_name().map(String::from));
            walk::walk_property_key(self, key);
        }
    }
    let mut keys = Keys(HashSet::new());
    keys.visit_program(program);
    keys.0
}

fn method_name<'a>(callee: &Expression<'a>) -> Option<&'a str> {
    callee.as_member_expression()?.static_property_name()
}

/// `a.b().c`, `a.b()`, `a.b` and `a`.
fn chain<'s, 'a>(callee: &'s Expression<'a>) -> impl Iterator<Item = &'s Expression<'a>> {
    std::iter::successors(Some(callee), |link| match link {
        Expression::CallExpression(call) => Some(&call.callee),
        _ => Some(link.as_member_expression()?.object()),
    })
}

fn is_optional(link: &Expression<'_>) -> bool {
    match link {
        Expression::CallExpression(call) => call.optional,
        _ => link.as_member_expression().is_some_and(|it| it.optional()),
    }
}

fn value_span(argument: &Argument<'_>) -> Span {
    match argument {
        Argument::SpreadElement(spread) => spread.argument.span(),
        _ => argument.span(),
    }
}
