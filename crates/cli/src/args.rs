//! The command line. Each command keeps its own options beside its code.

use crate::commands;
use clap::{Parser, Subcommand};
use engine::{Containment, Host, Options};
use std::path::PathBuf;

/// Learn how JavaScript schedules work, by predicting what real programs print.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "Run `looplings` by itself to take the course.",
    after_long_help = "Run `looplings` by itself to take the course.

Examples:
  looplings
  looplings grade my-snippet.js --answer \"a, c, b\"
  looplings trace zero-delay"
)]
pub struct Args {
    #[command(flatten)]
    pub global: Global,
    #[command(subcommand)]
    pub command: Option<Command>,
}

// With `defer`, only the options of the command that is called are put together.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// List the lessons and exercises, and which you have solved
    List(commands::list::Args),
    /// Read a lesson
    Lesson(commands::lesson::Args),
    /// Show an exercise, without its answer
    Show(commands::show::Args),
    /// Get the next hint for an exercise
    Hint(commands::hint::Args),
    /// Forget your progress in an exercise, a lesson or the course
    Reset(commands::reset::Args),
    /// Grade a whole class: answer sheets, a Moodle or Canvas download, or a form's export
    Class(commands::class::Args),
    /// Add up several weeks' marks from `class`
    Totals(commands::totals::Args),
    /// Write the course and playground as a website
    Site(commands::site::Args),
    /// Find faults in a course or an answer sheet, without giving away answers
    Check(commands::check::Args),
    /// Show what a program prints
    Run(commands::run::Args),
    /// Write the starter file of a challenge
    Start(commands::challenge::start::Args),
    /// Grade a prediction of what a program prints, or a solution to a challenge
    Grade(commands::grade::Args),
    /// Step through a run on a whiteboard, forwards and back
    Trace(commands::trace::Args),
    /// Practise on fresh exercises, aimed at your mistakes
    Practice(commands::practice::Args),
    /// Find where to start, in ten questions or fewer
    #[command(after_long_help = "Examples:
  looplings placement")]
    Placement,
    /// Answer again what you missed, when it is due
    #[command(after_long_help = "Examples:
  looplings review
  looplings review --json")]
    Review,
    /// Take a timed set of unseen questions, then read a debrief
    Interview(commands::round::InterviewArgs),
    /// Show what is solved, which beliefs are likely and what is due
    #[command(after_long_help = "Examples:
  looplings progress
  looplings progress --json")]
    Progress,
    /// Make worksheets, answer sheets and an answer key for a class
    Handout(commands::handout::Args),
    /// Run programs on the real Node or browser installed here, and compare
    Verify(commands::verify::Args),
    /// Print a script that gives your shell tab completion
    Completions(commands::completions::Args),
    #[command(name = crate::containment::worker::COMMAND, hide = true)]
    Worker,
}

impl Args {
    /// A command that works through the user's programs has to carry on after one overruns.
    pub fn containment(&self) -> Containment {
        match self.command {
            Some(Command::Check(_) | Command::Verify(_) | Command::Class(_)) => Containment::Worker,
            None | Some(Command::Placement | Command::Review | Command::Interview(_))
                if self.global.course.is_some() =>
            {
                Containment::Worker
            }
            _ => Containment::InPlace,
        }
    }
}

/// Options that every command takes.
#[derive(clap::Args)]
#[command(next_help_heading = "Common options")]
pub struct Global {
    /// Report as JSON
    #[arg(long, global = true)]
    pub json: bool,

    /// Use your own lessons and exercises, not the built-in course
    #[arg(long, global = true, value_name = "DIR")]
    pub course: Option<PathBuf>,

    /// How much work a program may do before it is stopped
    #[arg(long, global = true, value_name = "N", default_value_t = engine::DEFAULT_MAX_STEPS, value_parser = parse_steps)]
    pub max_steps: u64,

    #[arg(skip)]
    pub containment: Containment,
}

impl Global {
    /// The options of a usual run.
    pub fn options(&self) -> Options {
        Options {
            max_steps: self.max_steps,
            containment: self.containment,
            ..Options::default()
        }
    }
}

// The option of the commands that take a program. As a doc comment, this would head their help.
#[derive(clap::Args)]
pub struct HostOption {
    /// Run under this host, whatever the program says: browser, node or whiteboard
    #[arg(long, value_parser = engine::parse_host)]
    pub host: Option<Host>,
}

impl HostOption {
    /// The program under the host that was asked for, if one was.
    pub fn apply(&self, program: engine::Program) -> engine::Program {
        match self.host {
            Some(host) => program.with_host(host),
            None => program,
        }
    }
}

/// Takes `2e9` and `2_000_000_000` as well as plain digits.
fn parse_steps(text: &str) -> Result<u64, &'static str> {
    match text.replace(['_', ','], "").parse::<f64>() {
        Ok(steps) if steps >= 1.0 && steps.is_finite() => Ok(steps as u64),
        _ => Err("give a number of at least 1, such as 2e9"),
    }
}
