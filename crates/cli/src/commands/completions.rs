//! `looplings completions`: tab completion for a shell.

use crate::failure::Exit;
use crate::output;
use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

#[derive(clap::Args)]
#[command(after_long_help = "Examples:
  looplings completions bash > ~/.local/share/bash-completion/completions/looplings
  looplings completions powershell >> $PROFILE")]
pub struct Args {
    shell: Shell,
}

pub fn run(args: &Args) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(
        args.shell,
        &mut crate::args::Args::command(),
        "looplings",
        &mut script,
    );
    output::print(&String::from_utf8(script)?)?;
    Ok(Exit::Success)
}
