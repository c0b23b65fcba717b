//! Boa's messages, and V8's for the same faults. `*` stands for the same text in both.

const TRANSLATIONS: &[(&str, &str)] = &[
    (
        "cannot assign to uninitialized global property `*`",
        "* is not defined",
    ),
    (
        "cannot mutate an immutable binding '*'",
        "Assignment to constant variable.",
    ),
    (
        "cannot reinitialize `this` binding",
        "Super constructor may only be called once",
    ),
    (
        "SameValue(resolution, promise) is true",
        "Chaining cycle detected for promise #<Promise>",
    ),
    (
        "no promise in Promise.any was fulfilled.",
        "All promises were rejected",
    ),
    (
        "Promise NewTarget cannot be undefined",
        "Promise constructor cannot be invoked without 'new'",
    ),
    (
        "Promise.resolve() called on a non-object",
        "PromiseResolve called on non-object",
    ),
    (
        "cannot call `*` constructor without new",
        "Constructor * requires 'new'",
    ),
    (
        "Generator should not be executing",
        "Generator is already running",
    ),
    (
        "right-hand side of 'instanceof' should be an object, got *",
        "Right-hand side of 'instanceof' is not an object",
    ),
    (
        "right-hand side of 'instanceof' is not callable",
        "Right-hand side of 'instanceof' is not callable",
    ),
    (
        "cannot serialize bigint to JSON",
        "Do not know how to serialize a BigInt",
    ),
    ("invalid array length", "Invalid array length"),
    (
        "Array.prototype.reduce: called on an empty array *",
        "Reduce of empty array with no initial value",
    ),
    (
        "cannot mix BigInt and other types*",
        "Cannot mix BigInt and other types*",
    ),
    ("BigInt division by zero", "Division by zero"),
    (
        "can't convert symbol to string",
        "Cannot convert a Symbol value to a string",
    ),
    (
        "argument must not be a symbol",
        "Cannot convert a Symbol value to a number",
    ),
    (
        "cannot convert object to primitive value",
        "Cannot convert object to primitive value",
    ),
    ("invalid escape character found", "URI malformed"),
    (
        "WeakMap.set: expected target *",
        "Invalid value used as weak map key",
    ),
];

/// Messages in which Boa agrees with V8, and those of our own host functions.
const RIGHT_ALREADY: &[&str] = &[
    "* is not defined",
    "Must call super constructor *",
    "Maximum call stack size exceeded",
    "Invalid time value",
    "toFixed() digits *",
    "Illegal invocation",
    "Failed to *",
    "fetch failed",
];

const SHORT_OF_FACTS: &[&str] = &[
    "cannot convert 'null' or 'undefined' to object",
    "not a callable function",
    "not a constructor",
    "class constructor cannot be invoked without 'new'",
    "value with type *",
    "Cannot destructure *",
    "Promise executor is not callable",
    "access of uninitialized binding",
    "cannot assign to uninitialized binding *",
    // Boa also says this of a `let` or `const` that a closure reads too early.
    "* is not defined",
];

pub(super) fn translate(message: &str) -> Option<String> {
    if is_among(RIGHT_ALREADY, message) {
        return Some(message.into());
    }
    TRANSLATIONS
        .iter()
        .find_map(|(boa, v8)| Some(v8.replace('*', wildcard(boa, message)?)))
}

pub(super) fn needs_probes(message: &str) -> bool {
    is_among(SHORT_OF_FACTS, message)
}

fn is_among(patterns: &[&str], message: &str) -> bool {
    patterns
        .iter()
        .any(|pattern| wildcard(pattern, message).is_some())
}

/// If `message` fits `pattern`, the text that its `*` stands for.
fn wildcard<'m>(pattern: &str, message: &'m str) -> Option<&'m str> {
    match pattern.split_once('*') {
        Some((start, end)) => message.strip_prefix(start)?.strip_suffix(end),
        None => (pattern == message).then_some(""),
    }
}
