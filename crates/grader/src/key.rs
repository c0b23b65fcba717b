//! One program's answer key, and the verdict on a prediction.

mod cache;
mod dead_ends;
mod diagnosis;
mod printed;

use crate::beliefs::Believers;
use crate::evidence::{Diagnosis, Evidence, Profile};
use crate::explain::Explanation;
use crate::reading::{Entry, LineId, Reader, Template, is_blank};
use crate::{Grade, GradeError, KeyError, Mark, Prediction, Verdict, explain, score, variation};
use cache::Cache;
use dead_ends::{DeadEnds, Reach};
use diagnosis::Answer;
use engine::search::{self, Found};
use engine::{Detail, Expectation, Options, Program, Run};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

/// How many other orders are run just to learn which lines they print.
const MAX_SAMPLES: u64 = 64;

/// Grades any number of predictions for one program, from any number of threads.
/// Whatever takes a run of the program is done when first needed, and then kept.
pub struct Key {
    program: Program,
    options: Options,
    usual: Arc<Run>,
    templates: HashMap<usize, Template>,
    varies: bool,
    reader: Arc<Reader>,
    other_orders: OnceLock<OtherOrders>,
    searches: Cache<Meanings, Result<Arc<Run>, GradeError>>,
    dead_ends: DeadEnds,
    /// Runs with their traces, by plan and by whether the trace is full.
    traced: Cache<(Vec<usize>, bool), Arc<Run>>,
    pub(crate) believers: Believers,
    /// What the holder of two beliefs expects, by their ids.
    pairs: Cache<[&'static str; 2], Option<Arc<[String]>>>,
    /// The id of the lesson in which the program is asked.
    lesson: Option<String>,
}

/// A prediction as the line that each entry means, or as its text where that is open.
type Meanings = Vec<Result<LineId, String>>;

/// What the orders that are one upset away from the usual one have shown.
struct OtherOrders {
    /// It knows their lines too.
    reader: Arc<Reader>,
    /// How many blank lines they print.
    blanks: BTreeSet<usize>,
}

impl Key {
    /// Runs the program: once, unless it reads the clock or chance, or assumes a response.
    pub fn new(program: &Program, options: &Options) -> Result<Self, KeyError> {
        if program.front.has_ranges() {
            let cause = "a range in its `network`";
            return Err(KeyError::NoFixedOrder { cause });
        }
        engine::on_engine_thread(|| {
            let usual = engine::usual_run(program, options);
            if usual.stop.is_some() {
                return Err(KeyError::Stopped(Box::new(usual)));
            }
            let mut templates = variation::templates(program, options, &usual)?;
            let varies = templates.values().any(|template| !template.is_fixed());
            // Real runtimes word these errors in another way, so any words will do.
            for words in &usual.own_words {
                let line = &usual.lines[words.line].text;
                if let Some((before, after)) = line.split_once(&words.message) {
                    templates.insert(words.line, Template::around(before, after));
                }
            }
            Ok(Self {
                reader: reader(program, &usual, &templates, &BTreeMap::new()),
                program: program.clone(),
                options: options.clone(),
                usual: Arc::new(usual),
                templates,
                varies,
                other_orders: OnceLock::new(),
                searches: Cache::default(),
                dead_ends: DeadEnds::default(),
                traced: Cache::default(),
                believers: Believers::default(),
                pairs: Cache::default(),
                lesson: None,
            })
        })
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The options that replay `run`.
    pub fn options_of(&self, run: &Run) -> Options {
        Options {
            plan: run.plan(),
            ..self.options.clone()
        }
    }

    /// The run that prints the usual order.
    pub fn usual(&self) -> &Run {
        &self.usual
    }

    /// Whether part of some line differs between real runs.
    pub fn varies(&self) -> bool {
        self.varies
    }

    /// Sentences to show beside any verdict on this program.
    pub fn notes(&self) -> Vec<String> {
        let varies = match self.templates.values().any(Template::is_timed) {
            true => "Times differ from run to run, so any that a real run could print is right.",
            false => "Part of the output differs from run to run, so anything may stand there.",
        };
        let mut notes = self.usual.notes();
        notes.extend(self.varies().then(|| varies.into()));
        notes
    }

    /// Works out which lines `text` stands for.
    pub fn read(&self, text: &str) -> Result<Prediction, GradeError> {
        let prediction = self.reader.read(text)?;
        if self.usual.choices.is_empty() || prediction.is_usual() {
            return Ok(prediction);
        }
        let wider = &self.other_orders().reader;
        if Arc::ptr_eq(wider, &self.reader) {
            return Ok(prediction);
        }
        wider.read(text)
    }

    /// Whether `prediction` says that the program prints `output`, true or not.
    pub fn agrees(&self, prediction: &Prediction, output: &[&str]) -> bool {
        prediction.is_of(output)
    }

    /// The verdict alone, which takes no replay under a belief.
    pub fn verdict(&self, text: &str) -> Result<Verdict, GradeError> {
        Ok(self.judge(&self.read(text)?)?.0.verdict)
    }

    /// The verdict, score and misconceptions, without the cost of explaining them.
    pub fn mark(&self, text: &str) -> Result<Mark, GradeError> {
        let prediction = self.read(text)?;
        let (mark, nearest) = self.judge(&prediction)?;
        Ok(self.diagnosed(mark, text, &prediction, &nearest))
    }

    /// The verdict with its explanation.
    pub fn grade(&self, text: &str) -> Result<Grade, GradeError> {
        let prediction = self.read(text)?;
        let (mark, compared) = self.judge(&prediction)?;
        let (verdict, place) = (mark.verdict, mark.first_difference);
        let explain = || self.explain(&prediction, &compared, place);
        let (mark, explanation) = match verdict {
            Verdict::Correct => (mark, Explanation::default()),
            Verdict::Possible => (mark, model::on_engine_thread(explain)),
            Verdict::Wrong => {
                let diagnose = || self.diagnosed(mark, text, &prediction, &compared);
                // The other thread is the one that has got ready for a diagnosis.
                let (explanation, mark) = engine::pool::side_by_side(explain, diagnose);
                (mark, explanation)
            }
        };
        let differing_line = place.map(|place| {
            let line = visible(&compared).nth(place);
            line.map_or(compared.lines.len(), |(index, _)| index)
        });
        Ok(Grade {
            mark,
            prediction,
            compared,
            differing_line,
            cited: explanation.cited(&self.program),
            explanation: explanation.text,
            picture: explanation.picture,
            notes: self.notes(),
        })
    }

    /// Why `prediction` departs from `run` at `place` or, with no place, how `run` can come about.
    fn explain(
        &self,
        prediction: &Prediction,
        run: &Arc<Run>,
        place: Option<usize>,
    ) -> Explanation {
        let traced = |detail| self.traced(run, detail);
        let Some(place) = place else {
            return explain::race(&traced(Detail::Jobs), &self.program).into();
        };
        let mistake = explain::Mistake {
            program: &self.program,
            prediction,
            place,
            run,
            printed: &self.ids(prediction, run),
            traced: &traced,
        };
        mistake.explain()
    }

    /// `mark` with the evidence in its answer, if that is wrong.
    fn diagnosed(
        &self,
        mut mark: Mark,
        text: &str,
        prediction: &Prediction,
        nearest: &Run,
    ) -> Mark {
        if !mark.verdict.is_right() {
            mark.evidence = self.evidence(&Answer {
                text,
                prediction,
                nearest,
            });
            mark.diagnose_for(&Profile::default());
        }
        mark
    }

    /// The mark, and the nearest right order.
    fn judge(&self, prediction: &Prediction) -> Result<(Mark, Arc<Run>), GradeError> {
        let usual = self.compare(prediction, &self.usual);
        if usual.verdict.is_right() || self.usual.choices.is_empty() {
            return Ok((usual, Arc::clone(&self.usual)));
        }
        let meaning = |entry: &Entry| {
            let line = prediction.sole_meaning(entry);
            line.ok_or_else(|| entry.typed.clone())
        };
        let meanings = prediction.entries.iter().map(meaning).collect();
        let nearest = self.searches.get(meanings, || self.search(prediction))?;
        let mut other = self.compare(prediction, &nearest);
        if other.verdict.is_right() {
            other.verdict = Verdict::Possible;
            return Ok((other, nearest));
        }
        // The score is against the better of the two. The explanation is about the one that
        // agrees for longer, since up to there the prediction could still come true.
        other.score = other.score.max(usual.score);
        Ok((other, nearest))
    }

    fn compare(&self, prediction: &Prediction, run: &Arc<Run>) -> Mark {
        let printed = self.ids(prediction, run);
        let never_printed = prediction.reader.known.texts().len();
        let meanings = prediction.entries.iter().map(|entry| entry.meaning);
        let mut predicted: Vec<_> = meanings
            .map(|meaning| meaning.line().unwrap_or(never_printed))
            .collect();
        // An order that the search has found may print lines that the reader never met,
        // and one typed time may do for several lines.
        for (place, (_, text)) in visible(run).enumerate() {
            let is_open =
                printed[place] > never_printed || prediction.reader.known.is_timed(printed[place]);
            if is_open && prediction.accepts(place, text) {
                predicted[place] = printed[place];
            }
        }
        let same = predicted.iter().zip(&printed).take_while(|(a, b)| a == b);
        let is_wrong = predicted != printed;
        Mark {
            verdict: if is_wrong {
                Verdict::Wrong
            } else {
                Verdict::Correct
            },
            score: score::score(&predicted, &printed),
            first_difference: is_wrong.then(|| same.count()),
            diagnosis: Diagnosis::Nothing,
            misconceptions: Vec::new(),
            evidence: Evidence::against([]),
        }
    }

    /// The ids of the lines that `run` prints, blank ones aside.
    fn ids(&self, prediction: &Prediction, run: &Arc<Run>) -> Vec<LineId> {
        let Reader { known, usual, .. } = &*prediction.reader;
        if Arc::ptr_eq(run, &self.usual) {
            return usual.clone();
        }
        let id = |(_, text)| known.printed(text).unwrap_or(known.texts().len() + 1);
        visible(run).map(id).collect()
    }

    /// The run that prints the prediction, or else the one that agrees with it for longest.
    fn search(&self, prediction: &Prediction) -> Result<Arc<Run>, GradeError> {
        if let Some(nearest) = self.dead_ends.nearest(prediction) {
            return Ok(nearest);
        }
        let reach = Arc::<Reach>::default();
        let mut nearest = Arc::clone(&self.usual);
        let mut undecided = false;
        for blanks in &self.other_orders().blanks {
            let length = prediction.entries.len() + blanks;
            let expect = expectation(prediction.clone(), Arc::clone(&reach));
            match search::find(&self.program, &self.options, &self.usual, length, expect) {
                Found::Yes(run) if visible(&run).count() == prediction.entries.len() => {
                    return Ok(Arc::new(run));
                }
                Found::Yes(run) | Found::No { nearest: run } => {
                    if run.unusual_races().next().is_some() {
                        nearest = Arc::new(run);
                    }
                }
                Found::Unknown => undecided = true,
            }
        }
        if undecided {
            return Err(GradeError::Undecided);
        }
        // With blank lines, where a branch is cut off depends on the prediction's length too.
        if self.other_orders().blanks.iter().all(|&blanks| blanks == 0) {
            self.dead_ends.keep(prediction, &reach, &nearest);
        }
        Ok(nearest)
    }

    fn other_orders(&self) -> &OtherOrders {
        self.other_orders.get_or_init(|| {
            let blanks_in = |run: &Run| run.lines.len() - visible(run).count();
            let mut blanks = BTreeSet::from([blanks_in(&self.usual)]);
            let mut lines = BTreeMap::new();
            let choices = self.usual.choices.iter().enumerate();
            let plans = choices.flat_map(|(place, choice)| {
                (1..choice.options).map(move |option| [vec![0; place], vec![option]].concat())
            });
            let affordable = self.options.max_steps / 4 / self.usual.steps.max(1);
            let plans = Vec::from_iter(plans.take(affordable.clamp(1, MAX_SAMPLES) as usize));
            for run in engine::pool::share_out(&plans, |plan| self.replay(plan.clone())) {
                if run.stop.is_none() {
                    blanks.insert(blanks_in(&run));
                    let mut new = Vec::from_iter(visible(&run));
                    new.retain(|&(_, text)| {
                        self.reader.known.printed(text).is_none() && !lines.contains_key(text)
                    });
                    if !new.is_empty() {
                        let mut templates = self.templates_of(&run);
                        let line = |(index, text): (usize, &str)| {
                            (text.to_string(), templates.remove(&index))
                        };
                        lines.extend(new.into_iter().map(line));
                    }
                }
            }
            let reader = match lines.is_empty() {
                true => Arc::clone(&self.reader),
                false => reader(&self.program, &self.usual, &self.templates, &lines),
            };
            OtherOrders { reader, blanks }
        })
    }

    /// The templates of an unusual order. If it has no fixed ones, its lines count as they are.
    fn templates_of(&self, run: &Run) -> HashMap<usize, Template> {
        variation::templates(&self.program, &self.options_of(run), run).unwrap_or_default()
    }

    fn traced(&self, run: &Run, detail: Detail) -> Arc<Run> {
        let options = Options {
            detail,
            ..self.options_of(run)
        };
        let replay = || Arc::new(engine::retrace(&self.program, &options, run.clone()));
        self.traced
            .get((run.plan(), detail == Detail::Full), replay)
    }

    fn replay(&self, plan: Vec<usize>) -> Run {
        let options = Options {
            plan,
            detail: Detail::Plain,
            ..self.options.clone()
        };
        engine::run(&self.program, &options)
    }
}

fn reader(
    program: &Program,
    usual: &Run,
    templates: &HashMap<usize, Template>,
    others: &BTreeMap<String, Option<Template>>,
) -> Arc<Reader> {
    let lines = visible(usual).map(|(index, text)| (text, templates.get(&index)));
    let others = others
        .iter()
        .map(|(text, template)| (text.as_str(), template.as_ref()));
    Reader::with_others(lines, others, &program.question_text())
}

/// The lines that are not blank, each with its index among all the lines.
pub fn visible(run: &Run) -> impl Iterator<Item = (usize, &str)> {
    let lines = run.lines.iter().map(|line| line.text.as_str()).enumerate();
    lines.filter(|(_, text)| !is_blank(text))
}

/// Steps over blank lines. The search shows it each run's lines in order, from the first.
fn expectation(prediction: Prediction, reach: Arc<Reach>) -> Expectation {
    let next = AtomicUsize::new(0);
    Arc::new(move |index, text| {
        if index == 0 {
            next.store(0, Ordering::Relaxed);
        }
        is_blank(text) || {
            let place = next.fetch_add(1, Ordering::Relaxed);
            let is_accepted = prediction.accepts(place, text);
            reach.saw(place, text, is_accepted);
            is_accepted
        }
    })
}
