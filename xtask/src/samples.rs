//! `cargo xtask samples`: the worksheet and answer key in `docs/`.

use anyhow::{Result, ensure};
use std::path::PathBuf;
use std::process::Command;

const QUESTIONS: [&str; 3] = ["zero-delay", "timer-and-promise", "inside-new-promise"];

#[derive(clap::Args)]
pub struct Args {
    /// Use this `looplings`, and do not build one
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let mut looplings = args.binary.as_ref().map(Command::new).unwrap_or_else(|| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(xtask::root());
        cargo.args(["run", "--quiet", "--bin", "looplings", "--"]);
        cargo
    });
    let out = tempfile::tempdir()?;
    looplings.arg("handout").args(QUESTIONS);
    looplings.args(["--title", "Timers and promises", "--pdf", "--out"]);
    let made = looplings.arg(out.path()).output()?;
    ensure!(
        made.status.success(),
        "{}",
        String::from_utf8_lossy(&made.stderr)
    );
    for (folder, file) in [("learners", "worksheet.pdf"), ("teacher", "key.pdf")] {
        let sample = xtask::root().join("docs").join(format!("sample-{file}"));
        std::fs::copy(out.path().join(folder).join(file), sample)?;
        println!("updated docs/sample-{file}");
    }
    Ok(())
}
