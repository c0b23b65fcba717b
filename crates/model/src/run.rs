//! What comes out of one run of a program.

use crate::trace::Trace;
use crate::{Browser, Choice, Note, Race, Stop};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::time::Duration;

/// How much of a run is recorded. It never changes what is printed, or when.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Detail {
    /// Only the output.
    Plain,
    /// Also a trace of every job: who asked for it, where it waited, when it ran.
    Jobs,
    /// Also the program's own frames, variables and promises.
    Full,
}

/// A printed line.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub text: String,
    pub time: Duration,
}

/// What a program did.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Run {
    pub lines: Vec<Line>,
    /// `None` if it ran to its end. Otherwise `lines` holds what it printed until then.
    pub stop: Option<Stop>,
    pub choices: Vec<Choice>,
    /// The URLs that were requested without a `network` to answer them.
    pub assumed_urls: Vec<String>,
    /// What the host has to say about the program, such as that nobody clicks.
    pub host_notes: Vec<Note>,
    /// The indexes of the lines that report an uncaught error.
    pub uncaught: Vec<usize>,
    /// The error messages in `lines` that a real runtime words differently.
    pub own_words: Vec<OwnWords>,
    pub read_clock: bool,
    pub used_random: bool,
    /// How many random numbers it drew.
    pub draws: usize,
    /// Whether it read what differs between machines: `navigator`, the frames of a stack, or how
    /// often a long sort compares.
    pub read_machine: bool,
    pub overflowed_stack: bool,
    /// How many of `lines` the script and its microtasks printed.
    pub lines_before_tasks: usize,
    pub steps: u64,
    pub playback: Playback,
    /// Present unless the detail was [`Detail::Plain`].
    #[serde(skip)]
    pub trace: Option<Trace>,
}

/// What a replay with probes needs in order to be the same run.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Playback {
    /// The time that computing took, each with the number of the call into the host that it
    /// came before. Probes add instructions, so a replay takes its times from here.
    pub work: VecDeque<(u64, Duration)>,
    /// Whether it takes further probes to word its errors as V8 does.
    pub rewords: bool,
}

impl Run {
    /// The printed lines without their times.
    pub fn texts(&self) -> Vec<&str> {
        self.lines.iter().map(|line| line.text.as_str()).collect()
    }

    /// The plan that replays this run.
    pub fn plan(&self) -> Vec<usize> {
        self.choices.iter().map(|choice| choice.taken).collect()
    }

    /// The races that went the unusual way.
    pub fn unusual_races(&self) -> impl Iterator<Item = Race> {
        self.choices
            .iter()
            .filter(|choice| choice.taken > 0)
            .map(|choice| choice.race)
    }

    /// The browser that this run chose. `None` means that it never had to.
    pub fn browser(&self) -> Option<Browser> {
        self.choices.iter().find_map(Choice::browser)
    }

    /// What could make another real run print something else: of several, the likeliest to.
    pub fn varies_with(&self) -> Option<Unsteady> {
        let used = [
            (self.used_random, Unsteady::Chance),
            (self.read_machine, Unsteady::Machine),
            (self.read_clock, Unsteady::Clock),
            (self.overflowed_stack, Unsteady::StackSize),
        ];
        used.into_iter()
            .find_map(|(is_used, it)| is_used.then_some(it))
    }
}

/// Something that a program can use, and that is not the same in two real runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unsteady {
    Chance,
    Machine,
    Clock,
    StackSize,
}

/// A printed error message that a real runtime would word differently.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnWords {
    /// The index of the line that holds it.
    pub line: usize,
    /// Such as `TypeError`. This much is right.
    pub name: String,
    pub message: String,
}
