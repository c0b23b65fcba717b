//! The `looplings` binary.

mod args;
mod commands;
mod courses;
mod failure;
mod input;
mod output;
mod paint;
mod screen;

use args::{Args, Command};
use clap::Parser;
use failure::Exit;

fn main() {
    let args = Args::parse();
    // Exiting from the engine's thread spares us freeing the JavaScript heap.
    engine::on_engine_thread(|| {
        let exit = dispatch(args).unwrap_or_else(|error| failure::report(&error));
        std::process::exit(exit as i32)
    })
}

fn dispatch(Args { global, command }: Args) -> anyhow::Result<Exit> {
    match command {
        Command::Run(args) => commands::run::run(&args, &global),
    }
}
