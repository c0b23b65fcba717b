//! Times whole processes.

use anyhow::{Context, Result, ensure};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Each group of commands is repeated for about this long, within these counts.
const BUDGET: Duration = Duration::from_millis(2500);
const ROUNDS: (usize, usize) = (3, 40);

/// With fewer, the worst of hundreds of medians would show only when the machine stalled.
const BRIEF_ROUNDS: usize = 7;

/// A command line, and the exit code that shows that it did its job.
#[derive(Clone)]
pub struct Job {
    pub words: Vec<OsString>,
    pub folder: PathBuf,
    pub variables: Vec<(&'static str, OsString)>,
    pub exit: i32,
    /// What it writes, if that must be gone before each run.
    output: Option<PathBuf>,
    /// A file that is copied into `output` before each run.
    seed: Option<PathBuf>,
}

#[derive(Clone, Copy)]
pub struct Timing {
    pub median: Duration,
    /// Known where GNU `time` is installed.
    pub peak_mb: Option<f64>,
}

impl Job {
    pub fn new(program: &Path, arguments: &[&str], folder: &Path) -> Self {
        let words = [program.into()]
            .into_iter()
            .chain(arguments.iter().map(OsString::from));
        let variables = vec![("LOOPLINGS_HOME", folder.join("home").into())];
        Self {
            words: words.collect(),
            folder: folder.into(),
            variables,
            exit: 0,
            output: None,
            seed: None,
        }
    }

    pub fn exiting(self, exit: i32) -> Self {
        Self { exit, ..self }
    }

    /// Removes this folder before each run, so that no run profits from the one before.
    pub fn afresh(self, folder: &str) -> Self {
        let output = Some(self.folder.join(folder));
        Self { output, ..self }
    }

    /// Has each run find a copy of `file` in the folder that [`Self::afresh`] names.
    pub fn seeded(self, file: &Path) -> Self {
        let seed = Some(file.into());
        Self { seed, ..self }
    }

    /// Runs it once, and gives what it printed.
    pub fn stdout(&self) -> Result<String> {
        Ok(String::from_utf8(self.command(&[])?.output()?.stdout)?)
    }

    fn command(&self, wrapper: &[&str]) -> Result<Command> {
        if let Some(output) = &self.output {
            // Before the first run there is nothing to remove.
            let _ = std::fs::remove_dir_all(output);
            if let Some(seed) = &self.seed {
                std::fs::create_dir(output)?;
                let copy = output.join(seed.file_name().unwrap_or_default());
                std::fs::copy(seed, &copy)?;
                // Otherwise the run's own flush could have this one to wait for.
                std::fs::File::options()
                    .write(true)
                    .open(copy)?
                    .sync_all()?;
            }
        }
        let words: Vec<OsString> = wrapper
            .iter()
            .map(OsString::from)
            .chain(self.words.clone())
            .collect();
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .current_dir(&self.folder)
            .envs(self.variables.clone())
            // Cargo sets this for us. It would send each start looking through Cargo's folders.
            .env_remove("LD_LIBRARY_PATH")
            .stdin(Stdio::null());
        Ok(command)
    }

    fn time(&self) -> Result<Duration> {
        let mut command = self.command(&[])?;
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let start = Instant::now();
        let status = command
            .status()
            .with_context(|| format!("cannot run {:?}", self.words))?;
        let time = start.elapsed();
        ensure!(
            status.code() == Some(self.exit),
            "{:?} ended with {status}",
            self.words
        );
        Ok(time)
    }

    fn peak_mb(&self) -> Option<f64> {
        let report = self
            .command(&["time", "-f", "%M"])
            .ok()?
            .stdout(Stdio::null())
            .output()
            .ok()?
            .stderr;
        let kilobytes: f64 = String::from_utf8_lossy(&report)
            .lines()
            .last()?
            .parse()
            .ok()?;
        Some(kilobytes / 1024.0)
    }
}

/// The jobs take turns, so that whatever else the machine is doing falls on all alike.
pub fn compare<const N: usize>(jobs: [&Job; N]) -> Result<[Timing; N]> {
    // This run also warms the file cache.
    let peaks = jobs.map(Job::peak_mb);
    take_turns(jobs, ROUNDS.1, peaks)
}

/// Like [`compare`], for one group among hundreds: few rounds, and no memory.
pub fn compare_briefly<const N: usize>(jobs: [&Job; N]) -> Result<[Timing; N]> {
    take_turns(jobs, BRIEF_ROUNDS, [None; N])
}

fn take_turns<const N: usize>(
    jobs: [&Job; N],
    max_rounds: usize,
    peaks: [Option<f64>; N],
) -> Result<[Timing; N]> {
    let mut times = jobs.map(|_| Vec::new());
    let start = Instant::now();
    for round in 0..max_rounds {
        if round >= ROUNDS.0 && start.elapsed() > BUDGET {
            break;
        }
        for (job, times) in jobs.iter().zip(&mut times) {
            times.push(job.time()?);
        }
    }
    Ok(std::array::from_fn(|index| {
        times[index].sort();
        Timing {
            median: times[index][times[index].len() / 2],
            peak_mb: peaks[index],
        }
    }))
}

impl std::fmt::Display for Timing {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.median.as_secs_f64() * 1000.0 {
            ms @ ..20.0 => write!(formatter, "{ms:.1} ms"),
            ms => write!(formatter, "{ms:.0} ms"),
        }?;
        self.peak_mb
            .map_or(Ok(()), |peak| write!(formatter, ", {peak:.0} MB"))
    }
}
