//! The orders of a program that draws random delays, found by trying many draws.

use super::PasteError;
use crate::reading::{Prediction, Reader, Samples, Template};
use crate::visible;
use engine::{Detail, Options, Program, Run};
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// How many runs a search may take, if they are light.
const MAX_RUNS: u64 = 1_000;

/// How many runs show which numbers in the output are random.
const SURVEY_RUNS: usize = 40;

/// Fewer runs than this would miss an outcome that comes once in fifty.
const MIN_RUNS: usize = 250;

/// Once the rarest order has come up this often, there is hardly another.
const SIGHTINGS: usize = 3;

/// How many draws of one run are chosen here. Later ones follow from the first.
const MAX_DRAWS: usize = 64;

/// One run for each order that was found, the commonest first.
pub struct RandomOrders {
    pub runs: Vec<Run>,
    /// The [`Options::draws`] that replay each of them.
    pub draws: Vec<Vec<f64>>,
    /// Whether each came up so often that there is hardly another.
    pub seem_complete: bool,
}

impl RandomOrders {
    /// The sentences to show beside them.
    pub fn notes(&self, usual: &Run) -> Vec<String> {
        let own = match self.seem_complete {
            true => "Chance decides the order. These are the orders that many draws gave.",
            false => "Chance decides the order, and there are probably more than these.",
        };
        [usual.notes(), vec![own.into()]].concat()
    }
}

/// `None` if chance makes no difference to the order of `usual`.
pub fn random_orders(program: &Program, options: &Options, usual: &Run) -> Option<RandomOrders> {
    if !usual.used_random {
        return None;
    }
    engine::on_engine_thread(|| {
        let mut sampler = Sampler::new(program, options);
        while sampler.wants_more() {
            sampler.sample();
        }
        let seem_complete = sampler.has_seen_all();
        let mut orders = Vec::from_iter(sampler.orders.into_values());
        orders.sort_by_key(|order| std::cmp::Reverse(order.sightings));
        let has_several = orders.len() > 1;
        let (runs, draws) = orders.into_iter().map(|it| (it.run, it.draws)).unzip();
        has_several.then_some(RandomOrders {
            runs,
            draws,
            seem_complete,
        })
    })
}

/// A template for each line of `run` that holds a random number, by the line's index.
pub(crate) fn random_parts(
    program: &Program,
    options: &Options,
    run: &Run,
) -> HashMap<usize, Template> {
    let sampler = Sampler::new(program, options);
    let template = |(index, text)| Some((index, sampler.template(text)?));
    visible(run).filter_map(template).collect()
}

/// Draws under which the program prints `answer`, or else agrees with it for longest.
pub(super) fn nearest(
    program: &Program,
    options: &Options,
    answer: &str,
) -> Result<Vec<f64>, PasteError> {
    engine::on_engine_thread(|| {
        let mut sampler = Sampler::new(program, options);
        let mut prediction = sampler.read(answer)?;
        let is_found = |sampler: &Sampler, prediction: &Prediction| {
            let mut orders = sampler.orders.iter();
            let found = orders.find(|(lines, _)| {
                prediction.is_of(&Vec::from_iter(lines.iter().map(String::as_str)))
            });
            found.map(|(_, order)| order.draws.clone())
        };
        while is_found(&sampler, &prediction).is_none()
            && sampler.wants_more()
            && !sampler.never_prints(&prediction)
        {
            (0..SURVEY_RUNS).for_each(|_| sampler.sample());
            prediction = sampler.read(answer)?;
        }
        if let Some(draws) = is_found(&sampler, &prediction) {
            return Ok(draws);
        }
        let is_hopeless = sampler.has_seen_all()
            || sampler.never_prints(&prediction)
            || sampler.breaks_a_constant(&prediction);
        let tries = if is_hopeless { 0 } else { sampler.affordable };
        let (draws, lines) = sampler.climb(&prediction, tries);
        let agreed = agreement(&prediction, &lines);
        let is_reached = agreed == lines.len() && agreed == prediction.entries.len();
        if is_reached || is_hopeless || sampler.swaps_a_fixed_pair(&prediction, &lines) {
            return Ok(draws);
        }
        Err(PasteError::TooManyOrders)
    })
}

fn agreement(prediction: &Prediction, lines: &[String]) -> usize {
    let lines = lines.iter().enumerate();
    lines
        .take_while(|(index, text)| prediction.accepts(*index, text))
        .count()
}

struct Order {
    draws: Vec<f64>,
    run: Run,
    sightings: usize,
}

struct Sampler<'a> {
    program: &'a Program,
    options: &'a Options,
    generator: Rng,
    affordable: usize,
    taken: usize,
    /// For each shape of line, whether each of its numbers is random.
    random_numbers: HashMap<String, Vec<bool>>,
    /// The lines that were printed, by their text without its random numbers.
    alike: BTreeMap<String, Vec<String>>,
    orders: BTreeMap<Vec<String>, Order>,
}

impl<'a> Sampler<'a> {
    fn new(program: &'a Program, options: &'a Options) -> Self {
        let mut sampler = Self {
            program,
            options,
            generator: Rng::with_seed(0),
            affordable: 0,
            taken: 0,
            random_numbers: HashMap::new(),
            alike: BTreeMap::new(),
            orders: BTreeMap::new(),
        };
        let mut survey = vec![sampler.draw_and_run()];
        let affordable = options.max_steps / survey[0].1.steps.max(1);
        sampler.affordable = affordable.clamp(4, MAX_RUNS) as usize;
        survey.extend((1..SURVEY_RUNS.min(sampler.affordable)).map(|_| sampler.draw_and_run()));
        sampler.random_numbers = random_numbers(survey.iter().map(|(_, run)| run));
        for (draws, run) in survey {
            sampler.keep(draws, run);
        }
        sampler
    }

    fn has_seen_all(&self) -> bool {
        self.taken >= MIN_RUNS && self.orders.values().all(|it| it.sightings >= SIGHTINGS)
    }

    fn wants_more(&self) -> bool {
        self.taken < self.affordable && !self.has_seen_all()
    }

    /// One draw in five is at an end of the range, where the rare orders are.
    fn draw(&mut self) -> f64 {
        let number = self.generator.f64();
        match self.generator.u8(..10) {
            0 => number / 1_000.0,
            1 => 0.999 + number / 1_001.0,
            _ => number,
        }
    }

    fn draw_and_run(&mut self) -> (Vec<f64>, Run) {
        self.taken += 1;
        let draws: Vec<_> = (0..MAX_DRAWS).map(|_| self.draw()).collect();
        let run = self.run(&draws);
        (draws, run)
    }

    fn run(&self, draws: &[f64]) -> Run {
        let options = Options {
            draws: Some(draws.to_vec()),
            detail: Detail::Plain,
            plan: Vec::new(),
            ..self.options.clone()
        };
        engine::run(self.program, &options)
    }

    fn sample(&mut self) {
        let (draws, run) = self.draw_and_run();
        self.keep(draws, run);
    }

    fn keep(&mut self, draws: Vec<f64>, run: Run) {
        let lines = self.lines_of(&run);
        let order = Order {
            draws,
            run,
            sightings: 0,
        };
        self.orders.entry(lines).or_insert(order).sightings += 1;
    }

    /// What `run` prints. Of lines that differ only in random numbers, the first stands for all.
    fn lines_of(&mut self, run: &Run) -> Vec<String> {
        let line = |(_, text): (usize, &str)| {
            let alike = self.alike.entry(self.masked(text)).or_default();
            if alike.len() < SURVEY_RUNS {
                alike.push(text.into());
            }
            alike[0].clone()
        };
        visible(run).map(line).collect()
    }

    fn masked(&self, text: &str) -> String {
        let (shape, numbers) = shape_and_numbers(text);
        let random = self.random_numbers.get(&shape).into_iter().flatten();
        let flags = random.chain(std::iter::repeat(&false));
        let fixed = numbers
            .into_iter()
            .zip(flags)
            .filter(|(_, is_random)| !**is_random);
        fixed.fold(shape.clone(), |masked, (number, _)| masked + "\n" + number)
    }

    fn template(&self, text: &str) -> Option<Template> {
        let samples = Samples {
            varied: self
                .alike
                .get(&self.masked(text))?
                .iter()
                .cloned()
                .collect(),
            ..Samples::default()
        };
        Template::learn(text, &samples)
    }

    fn read(&self, answer: &str) -> Result<Prediction, PasteError> {
        let templates: BTreeMap<_, _> = (self.alike.values())
            .map(|alike| (alike[0].as_str(), self.template(&alike[0])))
            .collect();
        let first = self.orders.keys().next().into_iter().flatten();
        let usual = first.map(|text| (text.as_str(), templates[text.as_str()].as_ref()));
        let others = templates
            .iter()
            .map(|(text, template)| (*text, template.as_ref()));
        Ok(Reader::with_others(usual, others, &self.program.code).read(answer)?)
    }

    /// Changes one draw at a time, and keeps each change that leaves the output no further from
    /// the prediction. Ten random delays have millions of orders, which sampling cannot cover.
    fn climb(&mut self, prediction: &Prediction, tries: usize) -> (Vec<f64>, Vec<String>) {
        let orders = self.orders.iter();
        let best = orders.max_by_key(|(lines, _)| agreement(prediction, lines));
        let (lines, order) = best.expect("a sampler starts with a run");
        let (mut draws, mut lines) = (order.draws.clone(), lines.clone());
        let used = order.run.draws.clamp(1, MAX_DRAWS);
        for _ in 0..tries {
            if agreement(prediction, &lines) == prediction.entries.len() {
                break;
            }
            let mut changed = draws.clone();
            changed[self.generator.usize(..used)] = self.generator.f64();
            let printed = self.lines_of(&self.run(&changed));
            if pairs_in_order(prediction, &printed) >= pairs_in_order(prediction, &lines) {
                (draws, lines) = (changed, printed);
            }
        }
        (draws, lines)
    }

    /// Whether the prediction has a line that many runs have never printed.
    fn never_prints(&self, prediction: &Prediction) -> bool {
        self.taken >= MIN_RUNS && !prediction.entries.iter().all(|entry| entry.is_known())
    }

    /// Whether, where it parts from `lines`, it has two lines in an order that no run had.
    fn swaps_a_fixed_pair(&self, prediction: &Prediction, lines: &[String]) -> bool {
        let place = agreement(prediction, lines);
        let is_swapped = |order: &Vec<String>| {
            let predicted = order
                .iter()
                .position(|text| prediction.accepts(place, text))?;
            Some(
                predicted
                    < order
                        .iter()
                        .position(|text| Some(text) == lines.get(place))?,
            )
        };
        let swapped = Vec::from_iter(self.orders.keys().filter_map(is_swapped));
        swapped.len() >= SURVEY_RUNS && !swapped.contains(&true)
    }

    /// Whether the prediction goes against something that every run had in common: the line at
    /// some place, or the lines apart from their order.
    fn breaks_a_constant(&self, prediction: &Prediction) -> bool {
        let mut orders = self.orders.keys();
        let first = orders.next().expect("a sampler starts with a run");
        let is_constant = |place: usize| orders.clone().all(|it| it.get(place) == first.get(place));
        let all_lines = |lines: &Vec<String>| {
            let mut lines = lines.clone();
            lines.sort_unstable();
            lines
        };
        let is_predicted = |text: &String| place_of(prediction, text).is_some();
        let is_shuffle = prediction.entries.len() == first.len() && first.iter().all(is_predicted);
        (0..first.len())
            .any(|place| is_constant(place) && !prediction.accepts(place, &first[place]))
            || !is_shuffle && orders.clone().all(|it| all_lines(it) == all_lines(first))
    }
}

fn place_of(prediction: &Prediction, text: &str) -> Option<usize> {
    (0..prediction.entries.len()).find(|&place| prediction.accepts(place, text))
}

/// How many pairs of `lines` are in the order that was predicted.
fn pairs_in_order(prediction: &Prediction, lines: &[String]) -> usize {
    let places = Vec::from_iter(lines.iter().filter_map(|text| place_of(prediction, text)));
    let later =
        |(index, place): (usize, &usize)| places[index..].iter().filter(|&it| it > place).count();
    places.iter().enumerate().map(later).sum()
}

/// `done 2 in 0.5 s` is `done # in # s`, with `2` and `0.5`.
fn shape_and_numbers(text: &str) -> (String, Vec<&str>) {
    let (mut shape, mut numbers, mut rest) = (String::new(), Vec::new(), text);
    while let Some(start) = rest.find(|sign: char| sign.is_ascii_digit()) {
        shape.extend([&rest[..start], "#"]);
        let after =
            rest[start..].trim_start_matches(|sign: char| sign.is_ascii_digit() || sign == '.');
        numbers.push(&rest[start..rest.len() - after.len()]);
        rest = after;
    }
    (shape + rest, numbers)
}

/// A number is random if it takes far more values over all runs than any one run has room for.
fn random_numbers<'r>(runs: impl Iterator<Item = &'r Run>) -> HashMap<String, Vec<bool>> {
    let mut seen: HashMap<String, (usize, Vec<BTreeSet<&str>>)> = HashMap::new();
    for run in runs {
        let mut counts: HashMap<String, usize> = HashMap::new();
        for (_, text) in visible(run) {
            let (shape, numbers) = shape_and_numbers(text);
            let count = counts.entry(shape.clone()).or_default();
            *count += 1;
            let (most, values) = seen.entry(shape).or_default();
            *most = (*most).max(*count);
            values.resize_with(numbers.len().max(values.len()), BTreeSet::new);
            for (values, number) in values.iter_mut().zip(numbers) {
                values.insert(number);
            }
        }
    }
    let flags = |(most, values): (usize, Vec<BTreeSet<&str>>)| {
        Vec::from_iter(values.iter().map(|values| values.len() > 2 * most + 6))
    };
    seen.into_iter()
        .map(|(shape, seen)| (shape, flags(seen)))
        .collect()
}
