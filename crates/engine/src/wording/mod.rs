//! V8's words for the errors that Boa raises.
//!
//! Each error is checked just before the program can first see it. Where Boa's
//! message holds all the facts, it is translated. Where it does not (which property?
//! which callee?), the run is replayed with the probes of `source/error_sites.rs`, which
//! raise V8's error themselves. Any other message is reported as ours, in [`OwnWords`].

mod checks;
mod json;
mod translations;

use crate::natives::{define, own_property, own_string, replace_constructor};
use crate::{Line, Options, Run, Stop};
use boa_engine::builtins::error::Error;
use boa_engine::context::intrinsics::StandardConstructor;
use boa_engine::{
    Context, JsError, JsNativeError, JsObject, JsResult, JsString, JsValue, NativeFunction,
    js_string,
};
use model::OwnWords;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

#[derive(Default)]
pub(crate) struct Wording {
    /// Whether this run is the replay, with probes.
    pub is_replay: bool,
    wants_replay: Cell<bool>,
    /// Errors to leave as they are: the program made them, or we have seen them.
    checked: RefCell<HashSet<JsObject>>,
    /// The names and messages that are still Boa's.
    untranslated: RefCell<BTreeSet<(&'static str, String)>>,
}

impl Wording {
    pub fn new(is_replay: bool) -> Self {
        Self {
            is_replay,
            ..Self::default()
        }
    }

    fn of(context: &Context) -> &Self {
        context.get_data::<Rc<Self>>().expect("a run has begun")
    }

    /// Whether this run will be thrown away in favour of a replay.
    pub fn wants_replay(&self) -> bool {
        self.wants_replay.get()
    }

    pub fn own_words(&self, lines: &[Line]) -> Vec<OwnWords> {
        let untranslated = self.untranslated.borrow();
        let find = |(line, printed): (usize, &Line)| {
            let (name, message) = untranslated
                .iter()
                .find(|(_, message)| printed.text.contains(message))?;
            Some(OwnWords {
                line,
                name: name.to_string(),
                message: message.clone(),
            })
        };
        lines.iter().enumerate().filter_map(find).collect()
    }
}

/// The budget for a replay of `run`. A run that ended must end again, probes and all.
pub(crate) fn steps_for_replay(run: &Run, options: &Options) -> u64 {
    const PROBE_OVERHEAD: u64 = 8;
    match run.stop {
        Some(Stop::OutOfSteps { .. }) => options.max_steps,
        _ => options
            .max_steps
            .max(run.steps.saturating_mul(PROBE_OVERHEAD)),
    }
}

pub(crate) fn install(context: &mut Context) -> JsResult<()> {
    for (name, class) in raised_by_boa(context) {
        watch_constructor(name, &class, context);
    }
    json::install(context)
}

pub(crate) fn begin_run(wording: &Rc<Wording>, context: &mut Context) {
    context.insert_data(Rc::clone(wording));
    if wording.is_replay {
        checks::install(context);
    }
}

/// Call this with anything thrown or rejected with, before the program can see it.
pub(crate) fn notice(value: &JsValue, context: &Context) {
    let Some(error) = value.as_object().filter(JsObject::is::<Error>) else {
        return;
    };
    let classes = raised_by_boa(context);
    let Some(&(name, _)) = classes
        .iter()
        .find(|(_, class)| Some(class.prototype()) == error.prototype())
    else {
        return;
    };
    let wording = Wording::of(context);
    // Node's own errors have a code.
    if !wording.checked.borrow_mut().insert(error.clone())
        || own_property(&error, js_string!("code")).is_some()
    {
        return;
    }
    crate::runtime::stage::note_error(&error, context);
    let message = own_string(&error, "message").unwrap_or_default();
    if !wording.is_replay && translations::needs_probes(&message) {
        wording.wants_replay.set(true);
    }
    match translations::translate(&message) {
        Some(words) => define(&error, "message", JsString::from(words)),
        None => drop(wording.untranslated.borrow_mut().insert((name, message))),
    }
}

/// An error whose message is V8's already.
fn worded(error: JsNativeError, context: &mut Context) -> JsError {
    let error = error.into_opaque(context);
    Wording::of(context)
        .checked
        .borrow_mut()
        .insert(error.clone());
    JsError::from_opaque(error.into())
}

fn raised_by_boa(context: &Context) -> [(&'static str, StandardConstructor); 6] {
    let classes = context.intrinsics().constructors();
    [
        ("TypeError", classes.type_error()),
        ("ReferenceError", classes.reference_error()),
        ("RangeError", classes.range_error()),
        ("SyntaxError", classes.syntax_error()),
        ("URIError", classes.uri_error()),
        ("AggregateError", classes.aggregate_error()),
    ]
    .map(|(name, class)| (name, class.clone()))
}

/// Boa makes its errors without calling a constructor, which is how we tell them apart.
fn watch_constructor(name: &str, class: &StandardConstructor, context: &Context) {
    let construct = |new_target: &JsValue,
                     arguments: &[JsValue],
                     original: &JsObject,
                     context: &mut Context| {
        let error = original.construct(arguments, new_target.as_constructor().as_ref(), context)?;
        Wording::of(context)
            .checked
            .borrow_mut()
            .insert(error.clone());
        Ok(error.into())
    };
    let body = NativeFunction::from_copy_closure_with_captures(construct, class.constructor());
    let watched = replace_constructor(class, body, context);
    define(&context.global_object(), name, watched);
}
