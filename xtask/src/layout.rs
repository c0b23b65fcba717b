//! `cargo xtask layout`: the linker script that puts the code of a verdict in one place.
//!
//! Linux maps a program's code 64 KB at a time, as it is reached. A verdict runs about a seventh
//! of the code, and if that lies scattered, nearly all of it gets mapped and unmapped again.

use crate::check::traps;
use anyhow::{Context, Result, ensure};
use course::Course;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;
use std::process::Command;
use std::{fmt::Write, fs};

const SCRIPT: &str = "crates/cli/layout.ld";

/// One exercise in so many is graded.
const EVERY: usize = 6;

const RIGHT: usize = 0;
const WRONG: usize = 1;

/// A function goes in the first group that fits: so many verdicts of that kind call it.
const TIERS: [(usize, usize); 5] = [(RIGHT, 20), (RIGHT, 6), (RIGHT, 2), (WRONG, 12), (WRONG, 3)];

const HEADING: &str =
    "/* The functions of a right answer, then those of a wrong one. Run `cargo xtask layout`. */";

pub fn run() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let map = scratch.path().join("map");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["rustc", "--release", "--bin", "looplings", "--"]);
    // Folding would leave copies of a function out of the map and out of the profiles.
    cargo.env("LOOPLINGS_UNFOLDED", "1").arg("-Cstrip=none");
    cargo.arg(format!("-Clink-arg=-Wl,-Map={}", map.display()));
    xtask::succeed(cargo.current_dir(xtask::root()))?;

    let (course, traps) = (Course::open(xtask::root())?, traps::read()?);
    let mut callers: [BTreeMap<String, usize>; 2] = Default::default();
    for exercise in course.exercises().step_by(EVERY) {
        let right = engine::run(exercise.program()?, &Default::default());
        let wrong = traps.get(&exercise.id).context("an exercise has no trap")?;
        let answers = [right.texts().join("\n"), wrong.1.join("\n")];
        for (answer, callers) in answers.iter().zip(&mut callers) {
            for function in functions_called(&exercise.id, answer, scratch.path())? {
                *callers.entry(function).or_default() += 1;
            }
        }
    }

    let script = script(&fs::read_to_string(map)?, &callers)?;
    xtask::Generated { check: false }.update(&xtask::root().join(SCRIPT), &script, "layout")
}

/// `callers` says how many right verdicts call each function, and then how many wrong ones.
fn script(map: &str, callers: &[BTreeMap<String, usize>; 2]) -> Result<String> {
    let sections: Vec<_> = map.lines().filter_map(Section::parse).collect();
    let mut namesakes = HashMap::<_, usize>::new();
    for section in &sections {
        *namesakes.entry(section.key()).or_default() += 1;
    }
    let mut groups = BTreeMap::<_, BTreeSet<String>>::new();
    for section in &sections {
        let is_in = |&(verdict, least): &(usize, usize)| {
            callers[verdict].get(section.function()) >= Some(&least)
        };
        let Some(tier) = TIERS.iter().position(is_in) else {
            continue;
        };
        let mut place = |tier, name| {
            groups
                .entry((tier, section.library))
                .or_default()
                .insert(name)
        };
        if namesakes[&section.key()] == 1 {
            place(tier, section.pattern());
        } else {
            // The pattern fits every copy of a generic function, and a verdict calls few of them.
            // So it comes last, where it finds the copies whose hashes have changed since.
            place(tier, section.name.into());
            place(TIERS.len(), section.pattern());
        }
    }
    let mut script = format!("{HEADING}\nSECTIONS {{ .text.verdict : {{\n");
    for ((_, library), names) in groups {
        let names = Vec::from_iter(names).join("\n");
        writeln!(script, "*{library}-*(\n{names}\n)")?;
    }
    Ok(script + "} } INSERT BEFORE .text;\n")
}

/// The symbols of all that runs when `answer` is graded.
fn functions_called(exercise: &str, answer: &str, folder: &Path) -> Result<HashSet<String>> {
    let graded = Command::new("valgrind")
        .args(["--tool=callgrind", "--demangle=no", "--compress-strings=no"])
        .arg("--callgrind-out-file=profile")
        .arg(xtask::root().join("target/release/looplings"))
        .args(["grade", exercise, "--answer", answer])
        .env("LOOPLINGS_HOME", folder)
        .current_dir(folder)
        .output()
        .context("cannot run valgrind: install it")?;
    ensure!(
        matches!(graded.status.code(), Some(0 | 1)),
        "{exercise} was not graded: {}",
        String::from_utf8_lossy(&graded.stderr)
    );
    let profile = fs::read_to_string(folder.join("profile"))?;
    // A call from within itself is written `name'2`.
    let function = |line: &str| Some(line.strip_prefix("fn=")?.split('\'').next()?.into());
    Ok(profile.lines().filter_map(function).collect())
}

/// The code of one function, as the linker moves it.
struct Section<'a> {
    library: &'a str,
    name: &'a str,
}

impl<'a> Section<'a> {
    /// Reads a line of LLD's map, such as `… /deps/libx-HASH.rlib(x.o):(.text.f)`.
    fn parse(line: &'a str) -> Option<Self> {
        let (path, name) = line.strip_suffix(')')?.rsplit_once(":(")?;
        let (library, _) = path.rsplit('/').next()?.split_once('-')?;
        let library = library.strip_prefix("lib").unwrap_or(library);
        name.starts_with(".text.").then_some(Self { library, name })
    }

    fn function(&self) -> &'a str {
        let rest = self.name.trim_start_matches(".text.");
        rest.trim_start_matches("unlikely.")
    }

    /// Sections with the same key are told apart only by their hashes.
    fn key(&self) -> (&'a str, String) {
        (self.library, self.pattern())
    }

    /// Leaves out the hash at the end of a name, which changes with any dependency.
    fn pattern(&self) -> String {
        let hashed = self.name.rsplit_once("17h");
        hashed.map_or(self.name.into(), |(path, _)| format!("{path}17h*"))
    }
}
