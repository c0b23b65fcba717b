//! What to call a job, so that the learner can find it in the source.

use super::outline::{Part, PartKind};
use super::timeline::Timeline;
use model::JobId;
use model::trace::{Job, JobKind};
use model::words::on_line;

const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];

impl Timeline<'_> {
    pub fn label(&self, id: JobId) -> String {
        self.names.label(id)
    }

    /// A name that fits in a sentence, and that the learner can find in the source.
    pub fn name(&self, id: JobId) -> String {
        // What a required file asks for is put down to the line of the `require`.
        let line = self.job(id).and_then(|job| job.line);
        let has_call = |name| self.outline.calls(name, line).next().is_some();
        match self.job(id).and_then(Job::taken_by).zip(line) {
            Some((api, line)) if has_call("require") && !has_call(api) => {
                format!("the `{api}` callback in the file that line {line} loads")
            }
            _ => match (self.names.phrase(id), self.resumed_by(id)) {
                // Its arguments are too long to show, so only its place tells it from other calls.
                (phrase, Some(call)) if phrase.ends_with("(…)`") => {
                    phrase + &on_line(call.called_from)
                }
                (phrase, _) if self.is_host_task(id, "posted") && line.is_some() => {
                    format!("{phrase} from line {}", line.unwrap_or_default())
                }
                (phrase, _)
                    if phrase.ends_with(&on_line(line))
                        && let Some(ordinal) = self.ordinal(id) =>
                {
                    phrase.replacen("the", &format!("the {ordinal}"), 1)
                }
                (phrase, _) => phrase,
            },
        }
    }

    /// The name of `id`, in a sentence that has already named `other`.
    pub fn name_beside(&self, id: JobId, other: JobId) -> String {
        let name = self.name(id);
        let call_line = |id| self.resumed_by(id)?.called_from;
        match (name == self.name(other), self.job(id)) {
            (true, Some(job))
                if job.kind == JobKind::Await && self.label(id) != self.label(other) =>
            {
                format!("the part after the `await`{}", on_line(job.line))
            }
            (true, _)
                if let Some(line) = call_line(id)
                    && Some(line) != call_line(other) =>
            {
                format!("the rest of the call on line {line}")
            }
            (true, _) if self.is_frame(id) => "the frame before it".into(),
            (true, Some(job)) if job.taken_by().is_some() => name.replacen("the", "another", 1),
            (true, _) => "another run of the same code".into(),
            _ => name,
        }
    }

    /// Which of its line's calls of `then` or the like took the callback, if there are several.
    fn ordinal(&self, id: JobId) -> Option<&'static str> {
        let job = self.job(id).filter(|_| self.is_link(id))?;
        let (api, line) = job.taken_by().zip(job.line)?;
        let attached = self.attachments(api, Some(line)).count();
        let is_written_there = |part: &&Part| {
            matches!(&part.kind, PartKind::Call { name, arguments }
            if name == api && arguments.first().is_some_and(|&it| self.outline.line(it) == line))
        };
        // In a loop, one call attaches many.
        let written = self.outline.parts.iter().filter(is_written_there).count();
        let (index, _) = self.attachment_of(id)?;
        ORDINALS
            .get(index)
            .copied()
            .filter(|_| written > 1 && written == attached)
    }
}
