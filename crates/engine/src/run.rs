//! One run of a program, and the options that decide it.

use crate::containment::{self, Containment};
use crate::rules::{Rules, Series, Survey};
use crate::{Browser, Detail, Program, Run, Stop, assume, on_engine_thread, runtime};
use model::{Missing, Note, OwnWords};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Enough for a sum to 10^7 or `fib(32)`, and used up within a few seconds.
pub const DEFAULT_MAX_STEPS: u64 = 250_000_000;

/// Says whether the line at an index, counted from 0, is the one that was expected.
pub type Expectation = Arc<dyn Fn(usize, &str) -> bool + Send + Sync>;

/// Everything besides the program that decides a run. It is serialised for worker processes.
#[derive(Clone, Serialize, Deserialize)]
pub struct Options {
    /// Interpreter instructions, plus a fixed charge for each job and printed line.
    pub max_steps: u64,
    /// The option to take at each race in turn. Later races take the usual one.
    pub plan: Vec<usize>,
    /// The browser whose rules to follow. With `None`, that is one of the plan's choices.
    #[serde(with = "is_firefox")]
    pub browser: Option<Browser>,
    /// 0 is the usual run. Any other number gives other random numbers, a slightly
    /// different clock and a slightly different stack size, as another real run would.
    pub variation: u32,
    /// What `Math.random` gives first. With these, chance is held still and is no variation.
    pub draws: Option<Vec<f64>>,
    /// Ends the run once it has printed this many lines, as if the program had ended there.
    pub first_lines: Option<usize>,
    /// The body of every response, when the program has no `network`.
    pub assumed_body: String,
    pub detail: Detail,
    /// Ends the run with [`Stop::Departed`] at the first line that was not expected.
    #[serde(skip)]
    pub expect: Option<Expectation>,
    /// False rules to follow, all at once, in place of the true ones. They cannot be traced.
    #[serde(skip)]
    pub rules: Vec<Rules>,
    /// Where a run with `rules` notes what it sees, for [`crate::rules::touched`].
    #[serde(skip)]
    pub survey: Option<Arc<Survey>>,
    /// Lets the run take over the context of an earlier one.
    pub series: Option<Series>,
    /// The delay of each request that has a range. After its end, the shortest is taken.
    pub delays: Vec<u32>,
    /// Where a run notes its tasks, for [`crate::timings`].
    #[serde(skip)]
    pub logbook: Option<Arc<crate::timings::Logbook>>,
    pub containment: Containment,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            max_steps: DEFAULT_MAX_STEPS,
            plan: Vec::new(),
            browser: None,
            variation: 0,
            draws: None,
            first_lines: None,
            assumed_body: "{}".into(),
            detail: Detail::Plain,
            expect: None,
            rules: Vec::new(),
            survey: None,
            series: None,
            delays: Vec::new(),
            logbook: None,
            containment: Containment::InPlace,
        }
    }
}

mod is_firefox {
    use crate::Browser;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(browser: &Option<Browser>, to: S) -> Result<S::Ok, S::Error> {
        browser.map(|it| it == Browser::Firefox).serialize(to)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Option<Browser>, D::Error> {
        Ok(
            Option::deserialize(from)?.map(|is_firefox| match is_firefox {
                true => Browser::Firefox,
                false => Browser::Chromium,
            }),
        )
    }
}

/// Runs a program once.
pub fn run(program: &Program, options: &Options) -> Run {
    let plain = containment::run_in_worker(program, options)
        .unwrap_or_else(|| on_engine_thread(|| runtime::run(program, options)));
    retrace(program, options, plain)
}

/// Adds a trace, in the detail of `options`, to a run that was made with those options.
///
/// A trace is too large to send, so no worker makes it. A run is pure, so what has come to an
/// end there is safe here.
pub fn retrace(program: &Program, options: &Options, plain: Run) -> Run {
    match (options.detail, &plain.stop) {
        (Detail::Plain, _) => plain,
        (_, Some(Stop::Overrun(_))) => Run {
            trace: Some(Default::default()),
            ..plain
        },
        _ => on_engine_thread(|| runtime::retrace(program, options, &plain)),
    }
}

/// Runs `program` in the detail that a board needs.
pub fn traced_run(program: &Program, options: &Options) -> Run {
    let options = Options {
        detail: Detail::Full,
        expect: None,
        ..options.clone()
    };
    run(program, &options)
}

/// Runs a program for use as an answer key: like [`run`], but it stops with
/// [`Stop::Missing`] if the output rests on a response body that we had to guess.
pub fn usual_run(program: &Program, options: &Options) -> Run {
    let mut usual = run(program, options);
    add_what_is_known(program, options, &mut usual);
    if usual.stop.is_some() || usual.assumed_urls.is_empty() {
        return usual;
    }
    let changes_output = |assumed_body: String| {
        let other = Options {
            assumed_body,
            detail: Detail::Plain,
            ..options.clone()
        };
        run(program, &other).texts() != usual.texts()
    };
    if assume::rich_values(&program.code)
        .into_iter()
        .any(changes_output)
    {
        usual.lines.clear();
        usual.uncaught.clear();
        usual.own_words.clear();
        let urls = usual.assumed_urls.clone();
        usual.stop = Some(Stop::Missing(Missing::Responses { urls }));
    }
    usual
}

/// Notes what the run itself could not see.
fn add_what_is_known(program: &Program, options: &Options, usual: &mut Run) {
    let assumed = program.filled_in.assumed.iter().cloned();
    usual.host_notes.extend(assumed.map(Note::Assumed));
    usual
        .host_notes
        .extend(options.draws.as_ref().map(|_| Note::OneDraw));
    if let Some(error) = program.rejected.as_ref().map(|it| &it.error) {
        let line = error.line + 1 - program.first_line;
        usual.host_notes.push(Note::NeverStarts { line });
        usual.own_words = Vec::from_iter(usual.uncaught.first().map(|&line| OwnWords {
            line,
            name: "SyntaxError".into(),
            message: error.cause().into(),
        }));
    }
}
