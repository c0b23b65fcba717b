//! The moments at which a variable gets a value.

use super::outline::{Part, PartKind};
use super::sentences;
use super::timeline::Timeline;
use model::trace::{CodeEvent, FrameKind, Variable};
use model::words::{code, milliseconds, on_line};
use oxc_span::Span;

/// A variable getting a value.
#[derive(Clone, Copy)]
pub(super) struct Write<'a> {
    pub moment: usize,
    pub variable: &'a Variable,
    pub how: How,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum How {
    Parameter,
    /// A loop declared it for one pass.
    Loop,
    Caught,
    Statement,
}

/// Every write to a variable called `name`, in order.
pub(super) fn writes<'a>(timeline: &Timeline<'a>, name: &str) -> Vec<Write<'a>> {
    let writes = timeline.code().flat_map(|(moment, event)| {
        let (variables, how) = match event {
            CodeEvent::Written { variable, .. } => (std::slice::from_ref(variable), How::Statement),
            CodeEvent::Entered { variables, .. } => (&variables[..], How::Parameter),
            CodeEvent::Turn { variables, .. } => (&variables[..], How::Loop),
            CodeEvent::Folded { variables, .. } => (&variables[..], How::Statement),
            CodeEvent::Caught { variables } => (&variables[..], How::Caught),
            _ => (&[][..], How::Statement),
        };
        variables.iter().map(move |variable| Write {
            moment,
            variable,
            how,
        })
    });
    writes.filter(|write| write.variable.name == name).collect()
}

pub(super) fn holds(write: &Write, printed: &str) -> bool {
    write.variable.value.unquoted() == printed
}

/// The expression whose value a write stores, and whether the old value is used too.
pub(super) fn assignment(timeline: &Timeline, write: Write) -> Option<(Span, bool)> {
    let outline = timeline.outline;
    outline
        .on_line(timeline.line(write.moment))
        .find_map(|part: &Part| match part.kind {
            PartKind::Assignment {
                target,
                value,
                reads_target,
            } if binds(outline.text(target), &write.variable.name) => Some((value, reads_target)),
            _ => None,
        })
}

/// Whether the target of an assignment is `name`, or a list such as `[a, b]` that has it.
fn binds(target: &str, name: &str) -> bool {
    (target.trim_matches(['[', ']']).split(',')).any(|item| item.trim() == name)
}

/// " on line 3, in `save()`".
pub(super) fn place(timeline: &Timeline, moment: usize) -> String {
    let call = timeline
        .running(moment)
        .filter(|call| call.kind != FrameKind::Script);
    let call = call.map(|call| format!(", in {}", call.phrase()));
    let (line, call) = (on_line(timeline.line(moment)), call.unwrap_or_default());
    line.clone() + call.strip_suffix(&line).unwrap_or(&call)
}

/// ", at 80 ms", once the program has waited for something.
pub(super) fn time(timeline: &Timeline, moment: usize) -> String {
    let time = timeline.event(moment).time;
    match time.as_millis() {
        0 | 1 => String::new(),
        _ => format!(", at {}", milliseconds(time)),
    }
}

/// The statement that last set a variable called `name`, before `moment`.
fn last_set<'a>(timeline: &Timeline<'a>, name: &str, moment: usize) -> Option<Write<'a>> {
    let mut writes = writes(timeline, name).into_iter();
    writes.rfind(|write| write.moment < moment && write.how == How::Statement)
}

/// When `name` was given the promise that it holds at `moment`, if it holds one.
pub(super) fn promise_stored(timeline: &Timeline, name: &str, moment: usize) -> Option<usize> {
    let write = last_set(timeline, name, moment)?;
    write.variable.value.promise.and(Some(write.moment))
}

/// Where `name` got the value that it has at `moment`, and where it next changes.
pub(super) fn around(timeline: &Timeline, name: &str, moment: usize) -> Option<String> {
    let set = last_set(timeline, name, moment)?;
    let set = format!(
        "{} was last set{}{}.",
        code(name),
        place(timeline, set.moment),
        time(timeline, set.moment)
    );
    Some(sentences([
        Some(set),
        changed_later(timeline, name, moment),
    ]))
}

/// Says that `name` changes after `moment`, if it does.
pub(super) fn changed_later(timeline: &Timeline, name: &str, moment: usize) -> Option<String> {
    let write = writes(timeline, name)
        .into_iter()
        .find(|write| write.moment > moment && write.how == How::Statement)?;
    Some(format!(
        "{} changes only afterwards,{}{}.",
        code(name),
        place(timeline, write.moment),
        time(timeline, write.moment)
    ))
}
