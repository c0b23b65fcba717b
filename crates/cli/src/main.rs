//! The `looplings` binary.

mod args;
mod commands;
mod containment;
mod course_text;
mod courses;
mod diagnosis;
mod failure;
mod feedback;
mod full_screen;
mod input;
mod missing;
mod output;
mod paint;
mod progress_file;
mod prompt;
mod round_text;
mod sign_of_life;
mod tui;
mod writing;

use args::{Args, Command};
use clap::Parser;
use failure::Exit;

fn main() {
    // Most commands need the engine and the course, so two threads get those ready side by side.
    let (sender, receiver) = std::sync::mpsc::sync_channel(1);
    containment::start(move || {
        engine::prepare_first_run();
        dispatch(receiver.recv()?)
    });
    let _ = sender.send(arguments());
    courses::built_in();
    engine::pool::hand_over_core();
    containment::watchdog::run()
}

fn arguments() -> Args {
    let mut args = Args::parse();
    // Old Windows consoles show escape codes as text until they are asked not to.
    #[cfg(windows)]
    let _ = colored::control::set_virtual_terminal(true);
    args.global.containment = args.containment();
    if !matches!(args.command, Some(Command::Worker)) {
        engine::containment::use_workers(containment::worker::WORKERS);
    }
    args
}

fn dispatch(Args { global, command }: Args) -> anyhow::Result<Exit> {
    let Some(command) = command else {
        return commands::resume::run(&global);
    };
    match command {
        Command::List(args) => commands::list::run(&args, &global),
        Command::Lesson(args) => commands::lesson::run(&args, &global),
        Command::Show(args) => commands::show::run(&args, &global),
        Command::Hint(args) => commands::hint::run(&args, &global),
        Command::Reset(args) => commands::reset::run(&args, &global),
        Command::Class(args) => commands::class::run(&args, &global),
        Command::Totals(args) => commands::totals::run(&args, &global),
        Command::Site(args) => commands::site::run(&args, &global),
        Command::Check(args) => commands::check::run(&args, &global),
        Command::Start(args) => commands::challenge::start::run(&args, &global),
        Command::Grade(args) => commands::grade::run(&args, &global),
        Command::Run(args) => commands::run::run(&args, &global),
        Command::Trace(args) => commands::trace::run(&args, &global),
        Command::Practice(args) => commands::practice::run(&args, &global),
        Command::Placement => commands::round::placement(&global),
        Command::Review => commands::round::review(&global),
        Command::Interview(args) => commands::round::interview(&args, &global),
        Command::Progress => commands::progress::run(&global),
        Command::Completions(args) => commands::completions::run(&args),
        Command::Worker => containment::worker::serve(),
        Command::Handout(args) => commands::handout::run(&args, &global),
        Command::Verify(args) => commands::verify::run(&args, &global),
    }
}
