//! `cargo xtask bench`: every command as a whole process, beside its alternative.

mod class_data;
mod programs;
mod timing;

use anyhow::{Context, Result, ensure};
use course::Course;
use course::generator::practice::{Generator, Request, Topic};
use engine::{Options, Program};
use grader::Key;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};
use tempfile::TempDir;
use timing::{Job, Timing, compare};

const TABLE_START: &str = "<!-- cargo xtask bench --write -->\n";
const TABLE_END: &str = "<!-- end -->";

#[derive(clap::Args)]
pub struct Args {
    /// Put the results in docs/performance.md
    #[arg(long)]
    write: bool,

    /// Time only the rows that hold this text
    #[arg(long, conflicts_with = "write")]
    only: Option<String>,
}

struct Bench<'a> {
    only: &'a str,
    scratch: TempDir,
    release: PathBuf,
    node: PathBuf,
    table: String,
}

pub fn run(args: &Args) -> Result<()> {
    let build = [
        "build",
        "--release",
        "--bin",
        "looplings",
        "--example",
        "bare_boa",
    ];
    let built = Command::new(env!("CARGO"))
        .args(build)
        .current_dir(xtask::root())
        .status()?;
    ensure!(built.success(), "the release build failed");
    ensure!(
        xtask::root().join("node_modules/@sinonjs").exists(),
        "run `npm ci` first, for the fake timers"
    );
    let this = env::current_exe()?;
    let mut bench = Bench {
        only: args.only.as_deref().unwrap_or_default(),
        scratch: TempDir::new()?,
        release: this
            .ancestors()
            .nth(2)
            .context("xtask is not in a target folder")?
            .join("release"),
        node: verify::find_node()?,
        table: String::new(),
    };
    bench.row([
        "Work",
        "Looplings",
        "Compared with",
        "That takes",
        "Ratio",
        "Target",
    ]);
    bench.row(["---"; 6]);
    bench.grading()?;
    bench.running()?;
    bench.scaling()?;
    if args.write {
        let path = xtask::root().join("docs/performance.md");
        let page = fs::read_to_string(&path)?;
        let (before, rest) = page
            .split_once(TABLE_START)
            .context("the page has no table")?;
        let (_, after) = rest.split_once(TABLE_END).context("the table has no end")?;
        fs::write(
            path,
            [before, TABLE_START, &bench.table, TABLE_END, after].concat(),
        )?;
    }
    Ok(())
}

impl Bench<'_> {
    fn grading(&mut self) -> Result<()> {
        let course = Course::open(xtask::root())?;
        let generated = |topic, lines| {
            let request = Request {
                topic: Some(topic),
                level: Some(3),
                host: None,
            };
            let wanted = |program: &Program| {
                program.code.lines().count() == lines && program.code.contains("setTimeout")
            };
            Generator::new(2027)
                .next(request, wanted)
                .context("no such exercise")
        };
        let typical = generated(Topic::Async, 20)?;
        let right = self.grade(
            &self.file("typical.js", &typical.source)?,
            &answer(&typical.program)?,
        )?;
        let node = self.node_faking_timers("typical.js");
        self.versus(
            "`grade`, right, 20 lines",
            &right,
            ("Node, timers faked", &node),
            "10×",
        )?;
        let empty = self.job(&self.node, &[&self.file("empty.js", "")?]);
        self.versus("The same", &right, ("Node, an empty file", &empty), "")?;
        for id in [
            "two-chains",
            "meeting-next-tick",
            "request-between-timers",
            "button-in-a-card-in-a-list",
        ] {
            let job = self.grade(id, &answer(course.exercise(id)?.program()?)?)?;
            self.versus(
                &format!("`grade {id}`, saving progress"),
                &job,
                ("Node, an empty file", &empty),
                "10×",
            )?;
        }

        let long = generated(Topic::Ticks, 25)?;
        let key = Key::new(&long.program, &Options::default())?;
        let mistake = key
            .believers()
            .first()
            .context("no belief applies")?
            .lines
            .join("\n");
        let wrong = self
            .grade(&self.file("long.js", &long.source)?, &mistake)?
            .exiting(1);
        let node = self.node_faking_timers("long.js");
        self.versus(
            "`grade`, wrong, with diagnosis, 25 lines",
            &wrong,
            ("Node, timers faked", &node),
            "2×",
        )?;

        let unusual = (0..12)
            .map(|n| format!("timeout {n}\nimmediate {n}\n"))
            .collect::<String>();
        let races = self.grade(&self.file("races.js", &programs::races(12))?, &unusual)?;
        self.against_limit(
            "`grade`, 12 races, all unusual",
            &races,
            ("the limit", 1000),
            "1×",
        )
    }

    fn running(&mut self) -> Result<()> {
        for (id, real_ms) in [("blocked-for-a-second", 1002), ("puppy-and-timer", 304)] {
            let job = self.looplings(&["run", id]);
            self.against_limit(&format!("`run {id}`"), &job, ("real time", real_ms), "50×")?;
        }
        let ours = self.looplings(&["run", &self.file("timers.js", &programs::timers(100_000))?]);
        let mut node = self.node_faking_timers("timers.js");
        node.variables.push(("TIMERS_ONLY", "1".into()));
        self.versus("100,000 timers", &ours, ("Node, timers faked", &node), "1×")?;

        let chain = self.file("chain.js", &programs::microtasks(1_000_000))?;
        let ours = self.looplings(&["run", &chain]);
        let boa = self.job(&self.release.join("examples/bare_boa"), &[&chain]);
        self.versus(
            "10^6 chained microtasks",
            &ours,
            ("Boa alone", &boa),
            "0.91×",
        )?;
        for (work, source) in [
            (
                "10^6 chained microtasks",
                programs::microtasks(1_000_000).as_str(),
            ),
            ("A sum to 10^7", programs::SUM),
            ("`fib(32)`", programs::FIB),
        ] {
            let file = self.file("heavy.js", source)?;
            self.versus(
                work,
                &self.looplings(&["run", &file]),
                ("Node", &self.job(&self.node, &[&file])),
                "",
            )?;
        }
        let long = self.file(
            "long-trace.js",
            "for (let i = 0; i < 50000; i++) console.log(i);",
        )?;
        let job = self.looplings(&["trace", &long, "--step", "80000"]);
        self.against_limit(
            "`trace`, opened at step 80,000",
            &job,
            ("the limit", 1000),
            "1×",
        )?;
        let everyday: [&[&str]; 6] = [
            &[],
            &["list"],
            &["lesson", "4"],
            &["show", "zero-delay"],
            &["trace", "puppy-and-timer"],
            &["practice"],
        ];
        for arguments in everyday {
            let work = format!("`{}`", [&["looplings"], arguments].concat().join(" "));
            self.against_limit(&work, &self.looplings(arguments), ("the limit", 50), "1×")?;
        }
        Ok(())
    }

    fn scaling(&mut self) -> Result<()> {
        self.tenfold("`run`, timers", 10_000, |bench, size| {
            Ok(bench.looplings(&[
                "run",
                &bench.file(&format!("t{size}.js"), &programs::timers(size))?,
            ]))
        })?;
        self.tenfold("`run`, microtasks", 50_000, |bench, size| {
            Ok(bench.looplings(&[
                "run",
                &bench.file(&format!("m{size}.js"), &programs::microtasks(size))?,
            ]))
        })?;
        self.tenfold("`grade`, right, lines", 10_000, |bench, size| {
            let file = bench.file(&format!("l{size}.js"), &programs::lines(size))?;
            bench.grade(&file, &bench.looplings(&["run", &file]).stdout()?)
        })?;
        self.tenfold("`grade`, reversed, lines", 1_000, |bench, size| {
            let file = bench.file(&format!("r{size}.js"), &programs::lines(size))?;
            let printed = bench.looplings(&["run", &file]).stdout()?;
            Ok(bench
                .grade(&file, &printed.lines().rev().collect::<Vec<_>>().join("\n"))?
                .exiting(1))
        })?;
        self.tenfold("`trace --html`, microtasks", 1_000, |bench, size| {
            let file = bench.file(&format!("h{size}.js"), &programs::microtasks(size))?;
            Ok(bench.looplings(&["trace", &file, "--html", "trace.html"]))
        })?;
        self.tenfold("`practice`, exercises", 100, |bench, size| {
            Ok(bench.practice(size))
        })?;
        self.tenfold("`check`, exercises", 100, |bench, size| {
            bench.practice(size).stdout()?;
            Ok(bench.looplings(&["check", &format!("practice{size}")]))
        })?;
        self.tenfold("`handout`, variants", 10, |bench, size| {
            let (count, folder) = (size.to_string(), format!("handout{size}"));
            Ok(bench.looplings(&[
                "handout",
                "03-microtask-queue",
                "--variants",
                &count,
                "--out",
                &folder,
                "--force",
            ]))
        })?;
        self.tenfold("`class`, 50 exercises, learners", 1_000, |bench, size| {
            let folder = format!("class{size}");
            class_data::write(&bench.scratch.path().join(&folder), size, 50)?;
            Ok(bench.looplings(&["class", &folder]))
        })
    }

    fn versus(
        &mut self,
        work: &str,
        ours: &Job,
        (rival, theirs): (&str, &Job),
        target: &str,
    ) -> Result<()> {
        if work.contains(self.only) {
            let [ours, theirs] = compare([ours, theirs])?;
            self.ratio_row(work, &ours, (rival, &theirs), target);
        }
        Ok(())
    }

    fn against_limit(
        &mut self,
        work: &str,
        ours: &Job,
        (limit, ms): (&str, u64),
        target: &str,
    ) -> Result<()> {
        if work.contains(self.only) {
            let [ours] = compare([ours])?;
            let median = std::time::Duration::from_millis(ms);
            self.ratio_row(
                work,
                &ours,
                (
                    limit,
                    &Timing {
                        median,
                        peak_mb: None,
                    },
                ),
                target,
            );
        }
        Ok(())
    }

    fn tenfold(
        &mut self,
        work: &str,
        size: usize,
        job: impl Fn(&Self, usize) -> Result<Job>,
    ) -> Result<()> {
        if work.contains(self.only) {
            let [small, large] = compare([&job(self, size)?, &job(self, 10 * size)?])?;
            let rival = format!("itself, with {}", 10 * size);
            self.ratio_row(
                &format!("{work}: {size}"),
                &small,
                (&rival, &large),
                "at most 12×",
            );
        }
        Ok(())
    }

    fn ratio_row(
        &mut self,
        work: &str,
        ours: &Timing,
        (rival, theirs): (&str, &Timing),
        target: &str,
    ) {
        let ratio = match theirs.median.div_duration_f64(ours.median) {
            ratio @ ..2.0 => format!("{ratio:.2}×"),
            ratio => format!("{ratio:.1}×"),
        };
        self.row([
            work,
            &ours.to_string(),
            rival,
            &theirs.to_string(),
            &ratio,
            target,
        ]);
    }

    fn row(&mut self, cells: [&str; 6]) {
        let row = format!("| {} |", cells.join(" | "));
        println!("{row}");
        let _ = writeln!(self.table, "{row}");
    }

    /// Writes a file in the scratch folder, and gives its name back.
    fn file(&self, name: &str, text: &str) -> Result<String> {
        fs::write(self.scratch.path().join(name), text)?;
        Ok(name.to_string())
    }

    fn job(&self, program: &Path, arguments: &[&str]) -> Job {
        Job::new(program, arguments, self.scratch.path())
    }

    fn looplings(&self, arguments: &[&str]) -> Job {
        self.job(&self.release.join("looplings"), arguments)
    }

    fn grade(&self, program: &str, answer: &str) -> Result<Job> {
        Ok(self.looplings(&[
            "grade",
            program,
            &self.file(&format!("{program}.txt"), answer)?,
        ]))
    }

    fn practice(&self, count: usize) -> Job {
        self.looplings(&[
            "practice",
            "--seed",
            "1",
            "--count",
            &count.to_string(),
            "--out",
            &format!("practice{count}"),
        ])
    }

    fn node_faking_timers(&self, file: &str) -> Job {
        let preload = xtask::root().join("xtask/bench/fake-timers.cjs");
        self.job(&self.node, &["--require", &preload.to_string_lossy(), file])
    }
}

fn answer(program: &Program) -> Result<String> {
    Ok(Key::new(program, &Options::default())?
        .usual()
        .texts()
        .join("\n"))
}
