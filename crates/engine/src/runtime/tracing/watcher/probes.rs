//! The functions behind the probes that `source/full/` inserts.

use super::memory::Slot;
use super::promises::is_promise;
use super::{Place, Watcher};
use crate::natives::define;
use crate::runtime::Runtime;
use crate::runtime::tracing::calling_line;
use crate::trace::{CodeEvent, Ending, FrameId, FrameKind, TURNS_SHOWN, Write};
use boa_engine::{Context, JsArgs, JsResult, JsString, JsValue, NativeFunction};

/// What a probe does, given its value and the arguments after its frame and line.
type Probe = fn(&mut Watcher, &JsValue, &[JsValue]);

const PROBES: [(&str, Probe); 18] = [
    ("$$at", |_, _, _| {}),
    ("$$after", after),
    ("$$arg", |watcher, value, _| {
        watcher.top().arguments.push(value.clone())
    }),
    ("$$catch", caught),
    ("$$finally", end_finally),
    ("$$forAwait", |watcher, _, more| {
        let top = watcher.top();
        top.for_await = Some((number(more, 0), top.line));
    }),
    ("$$got", got),
    ("$$host", call_host),
    ("$$let", |watcher, _, more| {
        watcher.write(slots(more), Write::Declared)
    }),
    ("$$looped", looped),
    ("$$resume", |watcher, _, _| watcher.top().ending = None),
    ("$$return", |watcher, value, more| {
        leave(watcher, Ending::Returned(value.clone()), flag(more));
    }),
    ("$$set", |watcher, _, more| {
        watcher.write(slots(more), Write::Assigned)
    }),
    ("$$throw", throw),
    ("$$touch", |watcher, _, more| {
        watcher.touch(more.get_or_undefined(0))
    }),
    ("$$turn", |watcher, _, more| {
        watcher.turn(number(more, 0), slots(more.get(1..).unwrap_or_default()));
    }),
    ("$$wait", wait),
    ("$$yield", yielded),
];

pub(in crate::runtime) fn install(context: &mut Context) -> JsResult<()> {
    let add = |name, probe: NativeFunction| {
        let function = probe.to_js_function(context.realm());
        define(&context.global_object(), name, function);
    };
    add("$$enter", NativeFunction::from_fn_ptr(enter));
    for (name, probe) in PROBES {
        let is_result = name == "$$got";
        let run = move |_: &JsValue, arguments: &[JsValue], context: &mut Context| {
            run(probe, is_result, arguments, context)
        };
        add(name, NativeFunction::from_copy_closure(run));
    }
    super::generators::watch_methods(context)
}

fn run(
    probe: Probe,
    is_result: bool,
    arguments: &[JsValue],
    context: &Context,
) -> JsResult<JsValue> {
    let runtime = Runtime::of(context);
    runtime.check_trace_has_room()?;
    let (value, frame) = (arguments.get_or_undefined(0), FrameId(number(arguments, 1)));
    runtime.watch(|watcher| {
        if is_result
            && let [.., caller, host] = &mut watcher.stack[..]
            && (caller.id, host.kind) == (frame, FrameKind::Host)
        {
            let (name, line) = (host.name.to_std_string_lossy(), host.line);
            watcher.line = Some(line);
            watcher.promise(value, Some(name));
            watcher.pop(Ending::Returned(value.clone()));
        }
        watcher.arrive(frame, number(arguments, 2), context)?;
        probe(watcher, value, arguments.get(3..)?);
        Some(())
    });
    Ok(value.clone())
}

/// `(name, kind, line, parameter count, variables…)`: gives the new frame.
fn enter(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    use FrameKind::{Async, Function, Generator, Script};
    let runtime = Runtime::of(context);
    runtime.check_trace_has_room()?;
    let mut kinds = [Script, Async, Generator].into_iter();
    let kind = kinds.find(|&kind| kind as u32 == number(arguments, 1));
    let (kind, place) = (kind.unwrap_or(Function), Place::running(context));
    runtime.watch(|watcher| watcher.unwind(context, place.depth));
    if kind != Script {
        runtime.check_depth(context)?;
    }
    let id = runtime.watch(|watcher| {
        let called_from = if watcher.folding.is_on() {
            None
        } else {
            calling_line(context)
        };
        if let (Some(caller), Some(line)) = (watcher.stack.last_mut(), called_from) {
            caller.line = line;
        }
        watcher.count_call();
        watcher.line = Some(number(arguments, 2));
        let mut frame = watcher.new_frame(string(arguments, 0), kind, place);
        let mut variables = slots(arguments.get(4..).unwrap_or_default());
        variables.iter_mut().for_each(|slot| slot.frame = frame.id);
        let parameters = variables.iter().take(number(arguments, 3) as usize);
        frame.entry = Some((
            parameters.map(|slot| slot.value.clone()).collect(),
            variables,
        ));
        frame.called_from = called_from;
        if kind == Generator {
            watcher.generators.started(&mut frame);
        }
        let id = frame.id;
        watcher.push(frame, None);
        id.0
    });
    Ok(id.unwrap_or_default().into())
}

/// `(name, argument count)`, around the last argument.
fn call_host(watcher: &mut Watcher, last: &JsValue, more: &[JsValue]) {
    watcher.note_effect();
    let caller = watcher.top();
    let mut arguments = Vec::new();
    if let Some(others) = (number(more, 1) as usize).checked_sub(1) {
        arguments = caller
            .arguments
            .split_off(caller.arguments.len().saturating_sub(others));
        arguments.push(last.clone());
    }
    let place = caller.place;
    let mut frame = watcher.new_frame(string(more, 0), FrameKind::Host, place);
    frame.entry = Some((arguments, Vec::new()));
    watcher.push(frame, None);
}

/// `(callee, receiver)`, around a call.
fn got(watcher: &mut Watcher, result: &JsValue, more: &[JsValue]) {
    watcher.end_calls();
    if !watcher.folding.is_on() {
        if result.as_object().is_some_and(|object| is_promise(&object)) {
            watcher.promise(result, Some(string(more, 0).to_std_string_lossy()));
        }
        watcher.poll_promises();
    }
    watcher.touch(more.get_or_undefined(1));
}

/// `(start, end, keys…)`, after a statement that holds others.
fn after(watcher: &mut Watcher, _: &JsValue, more: &[JsValue]) {
    let keys = (2..more.len()).map(|index| number(more, index)).collect();
    watcher.end_statement(number(more, 0)..number(more, 1), keys);
}

/// `(turns, variables…)`, after a loop with no probes inside.
fn looped(watcher: &mut Watcher, _: &JsValue, more: &[JsValue]) {
    let turns = number(more, 0);
    if turns > TURNS_SHOWN {
        watcher.skip_turns((turns - TURNS_SHOWN).into());
    }
    if turns > 0 {
        watcher.write(slots(&more[1..]), Write::Assigned);
    }
}

fn leave(watcher: &mut Watcher, ending: Ending<JsValue>, not_yet: bool) {
    if not_yet {
        watcher.top().ending = Some(ending);
    } else {
        watcher.pop(ending);
    }
}

/// `(inside a try)`.
fn throw(watcher: &mut Watcher, value: &JsValue, more: &[JsValue]) {
    if !watcher.folding.is_on() {
        let value = watcher.value(value);
        watcher.emit(CodeEvent::Thrown { value });
    }
    leave(watcher, Ending::Threw, flag(more));
}

/// At the end of a function's outermost `finally`, a `return` can take effect.
fn end_finally(watcher: &mut Watcher, _: &JsValue, _: &[JsValue]) {
    let is_return = |ending: &mut Ending<JsValue>| matches!(ending, Ending::Returned(_));
    if let Some(ending) = watcher.top().ending.take_if(is_return) {
        watcher.pop(ending);
    }
}

fn caught(watcher: &mut Watcher, _: &JsValue, more: &[JsValue]) {
    watcher.top().ending = None;
    watcher.end_calls();
    if !watcher.folding.is_on() {
        let variables = watcher.variables(slots(more));
        watcher.emit(CodeEvent::Caught { variables });
    }
}

/// `(inside a try)`.
fn wait(watcher: &mut Watcher, operand: &JsValue, more: &[JsValue]) {
    watcher.poll_promises();
    watcher.top().awaits_in_try = flag(more);
    watcher.suspending = Some((watcher.top().id, 0));
    watcher.pop(Ending::Awaits(Some(operand.clone())));
}

/// `(delegates)`. A `yield*` stays on the stack while the inner generator runs.
fn yielded(watcher: &mut Watcher, value: &JsValue, more: &[JsValue]) {
    let value = (!flag(more)).then(|| value.clone());
    leave(watcher, Ending::Yielded(value), flag(more));
}

fn number(arguments: &[JsValue], index: usize) -> u32 {
    let number = arguments.get(index).and_then(JsValue::as_number);
    number.unwrap_or(0.0) as u32
}

fn flag(arguments: &[JsValue]) -> bool {
    number(arguments, 0) != 0
}

fn string(arguments: &[JsValue], index: usize) -> JsString {
    let string = arguments.get(index).and_then(JsValue::as_string);
    string.unwrap_or_default()
}

fn slots(arguments: &[JsValue]) -> Vec<Slot> {
    let slot = |parts: &[JsValue]| Slot {
        frame: FrameId(number(parts, 0)),
        key: number(parts, 1),
        name: string(parts, 2),
        value: parts[3].clone(),
    };
    arguments.chunks_exact(4).map(slot).collect()
}
