//! The members that real built-ins have and Boa's lack, and the reverse.
//! `tests/engine/real_members.rs` holds these tables to the lists in `api/real/`.

use crate::api::scripts;
use crate::env::Env;
use crate::natives::{named, own_property};
use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{Context, JsObject, JsResult, JsString, JsSymbol, NativeFunction};

/// The name of each getter that refuses its member.
pub(super) const REFUSING_GETTER: &str = "$$refuse";

/// Which hosts a row is for.
#[derive(Clone, Copy, PartialEq)]
enum In {
    Both,
    Node,
    Browser,
}

/// What takes a member's place.
#[derive(Clone, Copy)]
enum Remedy {
    /// A method with this `length`, which the script exports under its owner's name.
    Script(&'static str, usize),
    /// A method with this `length`, which ends the run when it is called.
    RefuseCall(usize),
    /// A property that ends the run when it is read.
    RefuseRead,
    /// The real host does not have it yet.
    Remove,
}

use In::{Both, Browser, Node};
use Remedy::{RefuseCall, RefuseRead, Remove, Script};

/// An owner, and those of its members that get the same remedy.
#[rustfmt::skip]
const MEMBERS: &[(In, &str, &str, Remedy)] = &[
    (Both, "Array", "fromAsync", Script("from-async.js", 1)),
    (Both, "Array.prototype", "toLocaleString", Script("locale.js", 0)),
    (Both, "AsyncIterator.prototype", "[Symbol.asyncDispose]", Script("built-ins.js", 0)),
    (Both, "Atomics", "wait", Script("built-ins.js", 4)),
    (Both, "BigInt.prototype", "toLocaleString", Script("locale.js", 0)),
    (Both, "Date.prototype", "toLocaleString toLocaleDateString toLocaleTimeString", Script("locale.js", 0)),
    (Both, "Iterator.prototype", "[Symbol.dispose]", Script("built-ins.js", 0)),
    (Both, "Number.prototype", "toLocaleString", Script("locale.js", 0)),
    (Both, "String.prototype", "localeCompare", Script("locale.js", 1)),
    (Both, "String.prototype", "toLocaleLowerCase toLocaleUpperCase", Script("locale.js", 0)),
    (Both, "TypedArray.prototype", "toLocaleString", Script("locale.js", 0)),
    (Browser, "Promise", "try", Script("built-ins.js", 1)),

    (Both, "ArrayBuffer.prototype", "transfer transferToFixedLength", RefuseCall(0)),
    (Both, "ArrayBuffer.prototype", "detached", RefuseRead),
    (Both, "Atomics", "pause", RefuseCall(0)),
    (Both, "Atomics", "waitAsync", RefuseCall(4)),
    (Both, "DataView.prototype", "getFloat16", RefuseCall(1)),
    (Both, "DataView.prototype", "setFloat16", RefuseCall(2)),
    (Both, "Function.prototype", "arguments caller", RefuseRead),
    (Both, "Math", "f16round", RefuseCall(1)),
    (Both, "RegExp", "$1 $2 $3 $4 $5 $6 $7 $8 $9 $& $' $+ $_ $`", RefuseRead),
    (Both, "RegExp", "input lastMatch lastParen leftContext rightContext", RefuseRead),
    (Both, "RegExp.prototype", "compile", RefuseCall(2)),
    (Both, "console", "context createTask", RefuseRead),
    (Browser, "Date.prototype", "toTemporalInstant", RefuseCall(0)),
    (Browser, "Iterator", "zip zipKeyed", RefuseCall(1)),
    (Browser, "Iterator.prototype", "includes join", RefuseCall(1)),
    (Browser, "Math", "sumPrecise", RefuseCall(1)),
    (Browser, "Uint8Array", "fromBase64 fromHex", RefuseCall(1)),
    (Browser, "Uint8Array.prototype", "setFromBase64 setFromHex", RefuseCall(1)),
    (Browser, "Uint8Array.prototype", "toBase64 toHex", RefuseCall(0)),
    (Browser, "console", "memory", RefuseRead),
    (Node, "Error", "prepareStackTrace", RefuseCall(2)),
    (Node, "console", "Console _ignoreErrors _stderr _stderrErrorHandler", RefuseRead),
    (Node, "console", "_stdout _stdoutErrorHandler _times", RefuseRead),

    (Node, "Iterator", "concat", Remove),
    (Node, "Map.prototype", "getOrInsert getOrInsertComputed", Remove),
    (Node, "WeakMap.prototype", "getOrInsert getOrInsertComputed", Remove),
];

pub(super) fn install(in_node: bool, context: &mut Context) -> JsResult<()> {
    let other_host = if in_node { Browser } else { Node };
    for &(_, path, names, remedy) in MEMBERS.iter().filter(|row| row.0 != other_host) {
        let owner = find(path, context)?;
        for name in names.split(' ') {
            let key = key_of(name);
            let property = PropertyDescriptor::builder()
                .enumerable(false)
                .configurable(true);
            let property = match remedy {
                Script(script, length) => property
                    .value(named(name, length, scripted(script, path, name), context))
                    .writable(true),
                RefuseCall(length) => property
                    .value(named(name, length, refusal(path, name), context))
                    .writable(true),
                RefuseRead => {
                    // A setter that it has still works.
                    let setter = own_property(&owner, key.clone()).and_then(|it| it.set().cloned());
                    property
                        .get(named(REFUSING_GETTER, 0, refusal(path, name), context))
                        .set(setter.unwrap_or_default())
                }
                Remove => {
                    owner.delete_property_or_throw(key, context)?;
                    continue;
                }
            };
            owner.insert_property(key, property);
        }
    }
    Ok(())
}

/// The object at a path such as `Date.prototype`.
pub(super) fn find(path: &str, context: &mut Context) -> JsResult<JsObject> {
    if path == "AsyncIterator.prototype" {
        let prototypes = context.intrinsics().objects().iterator_prototypes();
        return Ok(prototypes.async_iterator());
    }
    if path == "TypedArray.prototype" {
        return Ok(context
            .intrinsics()
            .constructors()
            .typed_array()
            .prototype());
    }
    path.split('.')
        .try_fold(context.global_object(), |object, key| {
            object.get(JsString::from(key), context)?.to_object(context)
        })
}

/// A function that loads its script when it is first called.
pub(super) fn scripted(
    script: &'static str,
    owner: &'static str,
    name: &'static str,
) -> NativeFunction {
    NativeFunction::from_copy_closure(move |this, arguments, context| {
        let mut found = scripts::load(script, context)?;
        for key in [owner, name] {
            found = found
                .to_object(context)?
                .get(JsString::from(key), context)?;
        }
        found.to_object(context)?.call(this, arguments, context)
    })
}

fn refusal(owner: &'static str, name: &'static str) -> NativeFunction {
    NativeFunction::from_copy_closure(move |_, _, context| {
        Err(Env::of(context).refuse(format!("`{owner}.{name}`")))
    })
}

fn key_of(name: &str) -> PropertyKey {
    match name {
        "[Symbol.dispose]" => JsSymbol::dispose().into(),
        "[Symbol.asyncDispose]" => JsSymbol::async_dispose().into(),
        _ => JsString::from(name).into(),
    }
}
