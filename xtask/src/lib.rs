//! What the chores share.

use anyhow::{Context, bail, ensure};
use similar::TextDiff;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

/// The root folder of the repository, wherever the chore was started.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("xtask is a folder of the repository")
}

/// The binary, built if need be, waiting for its arguments.
pub fn looplings() -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .current_dir(root())
        .args(["run", "--quiet", "--bin", "looplings", "--"]);
    cargo
}

/// npm, which on Windows is not a program of that name.
pub fn npm() -> anyhow::Result<Command> {
    let path = which::which("npm").context("npm is not on the path: install Node 24")?;
    Ok(Command::new(path))
}

/// Runs `command`, and fails unless it succeeds.
pub fn succeed(command: &mut Command) -> anyhow::Result<()> {
    let status = command.status();
    let status = status.with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} ended with {status}");
    Ok(())
}

/// Has the real runtimes clean up after themselves on Ctrl-C. Call it once.
pub fn clean_up_on_interrupt() -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(verify::interrupt)?)
}

/// The `--check` flag of a chore that generates files. Flatten it into the chore's `Args`.
#[derive(clap::Args, Clone, Copy)]
pub struct Generated {
    /// Change nothing, and fail if a file is out of date
    #[arg(long)]
    pub check: bool,
}

impl Generated {
    /// Makes `path` hold `text` or, when checking, fails with the difference and names `chore`.
    pub fn update(self, path: &Path, text: &str, chore: &str) -> anyhow::Result<()> {
        let name = path.strip_prefix(root()).unwrap_or(path).display();
        let old = match fs::read_to_string(path) {
            Ok(old) => old.replace("\r\n", "\n"),
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            Err(error) => return Err(error).with_context(|| format!("cannot read {name}")),
        };
        if old == text {
            return Ok(());
        }
        if self.check {
            let diff = TextDiff::from_lines(old.as_str(), text);
            bail!(
                "{name} is out of date: run `cargo xtask {chore}`\n{}",
                diff.unified_diff()
            );
        }
        fs::write(path, text).with_context(|| format!("cannot write {name}"))?;
        println!("updated {name}");
        Ok(())
    }
}
