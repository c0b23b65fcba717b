//! `looplings class`: grades everything that a class handed in.

use crate::args::Global;
use crate::failure::{Exit, failure};
use crate::sign_of_life;
use crate::writing::Folder;
use crate::{courses, output, paint};
use anyhow::Result;
use classroom::output::{Destination, FILES, gradescope, summary};
use classroom::{Batch, Error, Marking, Overrides, Problem, Roster, Setting};
use course::Course;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

const GRADESCOPE: &str = "results.json";

#[derive(clap::Args)]
#[command(
    after_long_help = "It exits 0 if every file was read and marked, whatever the marks, and 2 otherwise.

Examples:
  looplings class sheets
  looplings class responses.csv --roster class.csv --out marks
  looplings class moodle.zip --course workshop/teacher
  looplings class canvas.zip paper.csv --overrides by-hand.csv --drop q3 --out marks --force"
)]
pub struct Args {
    /// Answer sheets, folders, zip downloads from Moodle or Canvas, or the CSV or xlsx export of a form or quiz
    #[arg(required = true, value_name = "SUBMISSIONS")]
    submissions: Vec<PathBuf>,

    /// Write a gradebook, a report, feedback, and a file for Canvas or Moodle to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    #[command(flatten)]
    output: Output,

    /// A table of marks given by hand, excused work and penalties
    #[arg(long, value_name = "FILE")]
    overrides: Option<PathBuf>,

    /// The heading of the column of names, if it is not obvious
    #[arg(long, value_name = "HEADING")]
    name_column: Option<String>,

    /// The exercises or lessons that count [default: the handout's, or those that most learners name]
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    exercises: Vec<String>,

    /// Leave these questions out for everyone, by id or number
    #[arg(long, value_name = "Q", value_delimiter = ',')]
    drop: Vec<String>,

    /// Give partial credit for a wrong answer
    #[arg(long)]
    partial: bool,

    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Table,
    /// The same as --json
    Json,
    /// One learner's results.json, for a Gradescope autograder
    Gradescope,
}

// The options that `class` shares with `totals`. As a doc comment, this would head their help.
#[derive(clap::Args)]
pub struct Output {
    /// Replace the results of an earlier run in that folder, unless they have been edited
    #[arg(long, requires = "out")]
    force: bool,

    /// Who is in the class: a list, Canvas's gradebook export or Moodle's grading worksheet
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,

    /// The assignment in Canvas that the marks are for
    #[arg(long, value_name = "TITLE", requires = "out")]
    assignment: Option<String>,
}

impl Output {
    /// Checks, before any work is done, that writing `files` in `path` loses nothing.
    pub fn claim<'a>(
        &self,
        path: &'a Path,
        receipt: &'a str,
        files: &[&str],
        mut inputs: Vec<PathBuf>,
    ) -> Result<Folder<'a>> {
        inputs.extend(self.roster.clone());
        let folder = Folder {
            path,
            receipt: Some(receipt),
            inputs,
            hint: "move it elsewhere, or give `--out` another folder; marks and comments that must outlast a regrade go in `class --overrides`",
        };
        folder.earlier_files()?;
        let mut existing = files
            .iter()
            .map(|it| path.join(it))
            .filter(|it| it.exists());
        match existing.next().filter(|_| !self.force) {
            Some(file) => Err(failure(
                format!("{} already exists", file.display()),
                "add `--force` to replace it, or give `--out` another folder",
            )),
            None => Ok(folder),
        }
    }

    pub fn destination<'a>(
        &'a self,
        roster: Option<&'a Roster>,
        title: Option<&'a str>,
    ) -> Destination<'a> {
        Destination {
            roster,
            assignment: self.assignment.as_deref(),
            title,
        }
    }
}

pub fn run(args: &Args, global: &Global) -> Result<Exit> {
    let is_gradescope = args.format == Format::Gradescope;
    let setting = setting(global)?;
    let mut syllabus = setting.syllabus(setting.choose(&args.exercises, is_gradescope)?);
    syllabus.leave_out(&args.drop)?;
    let roster = roster(&args.output)?;
    let overrides = args.overrides.as_deref().map(Overrides::read).transpose();
    let overrides = overrides.map_err(Error::from)?;
    let (receipt, files) = match is_gradescope {
        true => (".results.json", &[GRADESCOPE][..]),
        false => (".written.json", &FILES[..]),
    };
    let inputs = args
        .submissions
        .iter()
        .chain(&args.overrides)
        .cloned()
        .collect();
    let claim = |path| args.output.claim(path, receipt, files, inputs);
    let folder = args.out.as_deref().map(claim).transpose()?;

    let mut batch = match is_gradescope {
        true => Batch::of_one_learner(&syllabus),
        false => Batch::new(&syllabus, args.name_column.as_deref()),
    };
    let ours = args
        .out
        .iter()
        .flat_map(|out| files.iter().map(|file| out.join(file)));
    let lists = args.output.roster.iter().chain(&args.overrides).cloned();
    let others = ours.chain(lists).chain(setting.own_files());
    // What the teacher names is read, whatever else it is.
    others
        .filter(|it| !args.submissions.contains(it))
        .for_each(|path| batch.ignore(&path));
    for path in &args.submissions {
        batch.read(path, &|done, total| {
            sign_of_life::progress("Reading", done, total)
        });
    }
    let mut results = batch.mark(&Marking {
        options: global.options(),
        roster: roster.as_ref(),
        overrides: overrides.as_ref(),
        partial: args.partial,
        explain: is_gradescope || folder.is_some(),
        on_progress: &|done, total| sign_of_life::progress("Marking", done, total),
    });

    let has_marks = !results.learners.is_empty() && !results.questions.is_empty();
    // With nothing to mark, an empty gradebook would only stand in the way of the next try.
    let folder = folder.filter(|_| is_gradescope || has_marks);
    let mut imports = Vec::new();
    if let Some(folder) = &folder {
        let draft = folder.draft()?;
        if is_gradescope {
            draft.write(GRADESCOPE, format!("{}\n", gradescope(&results)))?;
        } else {
            imports = results.imports(&args.output.destination(roster.as_ref(), setting.title()));
            let mut done = 0;
            results.write(&setting, &imports, |name, contents| {
                sign_of_life::progress("Writing", done, results.learners.len());
                done += 1;
                draft.write(name, contents)
            })?;
        }
        draft.finish()?;
    }
    match args.format {
        Format::Gradescope => output::json(&gradescope(&results))?,
        Format::Table if !global.json => {
            let written = folder.map(|it| (it.path, &imports[..]));
            paint::print(&summary(&results, &setting, written, paint::width()))?;
        }
        _ => output::json(&results)?,
    }
    Ok(exit(&results.problems))
}

/// `--course` may name a handout's folder as well as the teacher's folder inside it.
pub fn setting(global: &Global) -> Result<Setting<'static>> {
    static TEACHERS: OnceLock<Course> = OnceLock::new();
    let course = match global.course.as_deref().and_then(Setting::teachers_folder) {
        Some(folder) => {
            let course = Course::open(&folder)?;
            TEACHERS.get_or_init(|| course)
        }
        None => courses::open(global)?,
    };
    Ok(Setting::new(course, courses::built_in())?)
}

pub fn roster(output: &Output) -> Result<Option<Roster>, Error> {
    Ok(output.roster.as_deref().map(Roster::read).transpose()?)
}

pub fn exit(problems: &[Problem]) -> Exit {
    match problems.iter().any(|problem| problem.unread) {
        true => Exit::Failed,
        false => Exit::Success,
    }
}
