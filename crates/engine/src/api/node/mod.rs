//! The parts of Node that are written in Rust: what nearly every Node program touches,
//! and what the scripts in `js/node/` are built on.

mod binding;
pub(crate) mod builtins;
mod errors;
pub(crate) mod members;
mod pbkdf2;
mod process;
pub(crate) mod resolve;

pub(super) use binding::binding;
pub(crate) use errors::{coded, invalid_argument, shown_code};
pub(crate) use members::{refuse_members, refuse_missing};
pub(super) use process::{install as install_process, warn};

use boa_engine::JsObject;
use std::cell::{OnceCell, RefCell};
use std::collections::HashSet;

/// What the Node host remembers during one run.
#[derive(Default)]
struct State {
    process: OnceCell<JsObject>,
    /// The paths that the program has written to or found to be absent.
    touched: RefCell<HashSet<String>>,
}
