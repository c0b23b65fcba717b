//! One request in, one reply out.

use crate::session::{Opening, Session};
use crate::source::Source;
use crate::storage::Slot;
use crate::{Bundle, challenge, markup, playground};
use course::Course;
use engine::Options;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::hash_map::{Entry, HashMap};
use tutor::{Day, Intent, Problem, Progress};

/// An endless program must use these up well before the page gives up on its worker, so that
/// it ends with its cause and with what it has printed.
const MAX_STEPS: u64 = 20_000_000;

/// All that a page's worker remembers between requests.
#[derive(Default)]
pub struct Server {
    course: Option<&'static Course>,
    slot: Slot,
    sessions: HashMap<u32, Session>,
}

#[derive(Deserialize)]
struct Request {
    today: Day,
    /// The text of the progress file.
    progress: Option<String>,
    ask: Ask,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Ask {
    Load(Bundle),
    /// Opens the session if need be, so that a page carries on with a fresh worker.
    Act {
        session: u32,
        opening: Opening,
        seed: u64,
        intents: Vec<Intent>,
    },
    Close(u32),
    Run(Source),
    Orders(Source),
    Board(playground::Replay),
    Schedule(challenge::Replay),
    /// Fails unless this text is a progress file that can be used.
    CheckProgress(String),
}

impl Server {
    /// The reply has `ok` or `problem`, and under `save` any change to the progress.
    pub fn call(&mut self, request: &str) -> String {
        let request = serde_json::from_str(request).map_err(|error| {
            let message = format!("this link or page is damaged: {error}");
            problem(message, "reload the page, or ask for the link again")
        });
        let mut reply = match request.and_then(|request| self.answer(request)) {
            Ok(answer) => json!({ "ok": answer }),
            Err(problem) => json!({ "problem": problem }),
        };
        markup::add(&mut reply, self.course);
        reply["save"] = json!(self.slot.take_changes());
        reply.to_string()
    }

    fn answer(&mut self, request: Request) -> Result<Value, Problem> {
        self.slot.fill(request.progress);
        let (loaded, today) = (self.course, request.today);
        let course = || loaded.ok_or_else(|| problem("no course is loaded", "reload the page"));
        let progress = || course().map(|it| Progress::open(it, today, self.slot.clone()));
        match request.ask {
            Ask::Load(bundle) => self.course = Some(bundle.open()),
            Ask::Act {
                session,
                opening,
                seed,
                intents,
            } => {
                let mut notices = Vec::new();
                let session = match self.sessions.entry(session) {
                    Entry::Occupied(open) => open.into_mut(),
                    Entry::Vacant(free) => {
                        // The tutor would clear these at its first intent, before anyone saw them.
                        let mut progress = progress()?;
                        notices = progress.take_notices();
                        free.insert(Session::open(opening, progress, seed)?)
                    }
                };
                return session.act(intents, notices);
            }
            Ask::Close(session) => drop(self.sessions.remove(&session)),
            Ask::Schedule(replay) => return challenge::board(&replay, course()?),
            Ask::Run(source) => return playground::run(&source),
            Ask::Orders(source) => return playground::orders(&source),
            Ask::Board(replay) => return playground::board(replay),
            Ask::CheckProgress(text) => return check_progress(course()?, today, text),
        }
        Ok(Value::Null)
    }
}

fn check_progress(course: &Course, today: Day, text: String) -> Result<Value, Problem> {
    let scratch = Slot::default();
    scratch.fill(Some(text));
    let mut progress = Progress::open(course, today, scratch);
    if !progress.take_notices().is_empty() {
        return Err(problem(
            "this is not a progress file, or it is from a newer Looplings; nothing was changed",
            "choose a `progress.json` that Looplings wrote",
        ));
    }
    Ok(json!(progress.course_tally()))
}

pub fn options() -> Options {
    Options {
        max_steps: MAX_STEPS,
        ..Options::default()
    }
}

pub fn problem(message: impl ToString, hint: impl ToString) -> Problem {
    let (message, hint) = (message.to_string(), hint.to_string());
    Problem { message, hint }
}
