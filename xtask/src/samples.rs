//! `cargo xtask samples`: the worksheet and answer key in `docs/`.

use anyhow::{Result, ensure};

const QUESTIONS: [&str; 3] = ["zero-delay", "timer-and-promise", "inside-new-promise"];

pub fn run() -> Result<()> {
    let mut looplings = xtask::looplings();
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
