//! What the host gives a program, one file per API. An API reaches the run only through
//! [`Env`], and keeps what it must remember in a type of its own, with [`Env::state`].
//!
//! To add an API, write a script under `js/`, on the primitives of `js/host.d.ts`. List the
//! file in `scripts.rs`, and its globals in `globals.rs` or its Node module in
//! `node/builtins.rs`. It is then loaded on first use. The few APIs that nearly every
//! program uses are in Rust instead, and [`install`] lists them; `random.rs` is the shortest.

mod browser;
mod clock;
mod console;
mod dom;
mod gaps;
mod globals;
mod host;
pub(crate) mod inheritance;
mod network;
pub(crate) mod node;
mod outside;
mod random;
mod real;
mod scripts;
mod stack;
mod timers;
mod url;
mod web;

pub(crate) use browser::before_main;
pub(crate) use console::{describe_thrown, is_class, preview, preview_with_objects, string_of};
pub(crate) use host::{is_listening, next_lane, notify};
pub(crate) use random::restart as restart_random;
pub(crate) use scripts::{call_script, load as load_script};
pub(crate) use stack::{is_frame, keep_first_message};

use crate::env::Env;
use crate::natives::define;
use boa_engine::{Context, JsObject, JsResult, JsValue};
use event_loop::Host;

/// What keeps nothing of a run except through [`Env`], and so can serve many.
pub(crate) fn install(context: &mut Context) -> JsResult<()> {
    let host = Env::of(context).host();
    console::install(context)?;
    clock::install(context)?;
    random::install(context);
    let global = context.global_object();
    if host == Host::Node {
        define(&global, "global", global.clone());
    } else {
        browser::install(context);
    }
    if host == Host::Whiteboard {
        network::install_whiteboard_fetch(context);
    }
    gaps::install(context)?;
    stack::install(context);
    globals::install(context)
}

/// What each run needs its own of.
pub(crate) fn install_stateful(context: &mut Context) -> JsResult<()> {
    let host = Env::of(context).host();
    timers::install(host, context);
    match host {
        Host::Node => node::install_process(context)?,
        Host::Browser | Host::Whiteboard => browser::install_text_properties(context),
    }
    outside::install(context)
}

/// The callback in `value`, or the `TypeError` that this host throws for its absence.
fn require_callback(api: &str, value: &JsValue, context: &mut Context) -> JsResult<JsObject> {
    if let Some(callback) = value.as_callable() {
        return Ok(callback);
    }
    if Env::of(context).host() == Host::Node {
        return Err(node::invalid_argument(
            "callback",
            "of type function",
            value,
            context,
        ));
    }
    let message =
        format!("Failed to execute '{api}' on 'Window': parameter 1 is not of type 'Function'.");
    Err(boa_engine::JsNativeError::typ()
        .with_message(message)
        .into())
}
