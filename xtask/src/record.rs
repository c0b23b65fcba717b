//! `cargo xtask record`: what real runtimes print, kept for tests that need no runtime.

use anyhow::{Context, Result, bail};
use course::Course;
use engine::recording::Recording;
use engine::{Browser, Host, MAX_PROGRAM_BYTES, Program};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use verify::Runtimes;

const COURSE_RECORDINGS: &str = "crates/course/tests/recordings.txt";

#[derive(clap::Args)]
pub struct Args {
    /// Program files, or folders of them. Each recording is named after its file
    #[arg(required_unless_present = "course")]
    programs: Vec<PathBuf>,

    /// The file of recordings to write or update. Without it, the outputs are only shown
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Record the exercises that are new or have changed, and forget those that are gone
    #[arg(long, conflicts_with = "programs")]
    course: bool,

    /// The browser to record on: chromium or firefox
    #[arg(long, default_value = "chromium", value_parser = verify::parse_browser)]
    browser: Browser,

    /// How many times to run each program
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
}

type Recordings = BTreeMap<String, Recording>;

pub fn run(args: &Args) -> Result<()> {
    if args.course {
        return record_course(args);
    }
    let recordings = args.out.as_deref().map(load).transpose()?;
    let files = program_files(&args.programs)?;
    let programs = files
        .iter()
        .map(|path| read_program(path))
        .collect::<Result<_>>()?;
    record(
        programs,
        recordings.unwrap_or_default(),
        args.out.as_deref(),
        args,
    )
}

fn record_course(args: &Args) -> Result<()> {
    let out = match (&args.out, args.browser) {
        (Some(out), _) => out.clone(),
        (None, Browser::Chromium) => xtask::root().join(COURSE_RECORDINGS),
        (None, Browser::Firefox) => bail!("the course keeps Chromium's recordings: give `--out`"),
    };
    let mut old = load(&out)?;
    let (mut kept, mut stale) = (Recordings::new(), Vec::new());
    for exercise in Course::open(xtask::root())?.exercises() {
        let program = exercise.program()?;
        let checksum = Recording::checksum(program);
        match old
            .remove(&exercise.id)
            .filter(|recording| recording.source == checksum)
        {
            Some(recording) => drop(kept.insert(exercise.id.clone(), recording)),
            None => stale.push((program.clone(), checksum)),
        }
    }
    save(&out, &kept)?;
    record(stale, kept, Some(&out), args)
}

fn record(
    programs: Vec<(Program, String)>,
    mut recordings: Recordings,
    out: Option<&Path>,
    args: &Args,
) -> Result<()> {
    xtask::clean_up_on_interrupt()?;
    let mut runtimes = Runtimes::with_browser(Some(args.browser));
    let mut failures = 0;
    for (program, source) in programs {
        if program.host == Host::Whiteboard {
            continue;
        }
        match runtimes.record(&program, &source, args.runs) {
            Ok(recording) => {
                for output in &recording.outputs {
                    println!(
                        "{} x{}: {}",
                        program.name,
                        output.times,
                        output.lines.join(" | ")
                    );
                }
                recordings.insert(program.name, recording);
            }
            Err(error) if error.is_about_the_program() => {
                eprintln!("{}: {error}", program.name);
                failures += 1;
            }
            Err(error) => return Err(error.into()),
        }
        if let Some(out) = out {
            save(out, &recordings)?;
        }
    }
    if failures > 0 {
        bail!("{failures} of the programs could not be recorded");
    }
    Ok(())
}

fn program_files(places: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in places
        .iter()
        .flat_map(|place| walkdir::WalkDir::new(place).sort_by_file_name())
    {
        let path = entry?.into_path();
        if path
            .extension()
            .is_some_and(|ending| ending == "js" || ending == "mjs")
        {
            files.push(path);
        }
    }
    Ok(files)
}

fn read_program(path: &Path) -> Result<(Program, String)> {
    let read = || {
        let source = engine::text::read(File::open(path)?, MAX_PROGRAM_BYTES)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // The `.mjs` of a name stays, since it is what makes the program a module.
        let program = Program::parse(name.trim_end_matches(".js"), &source)?;
        anyhow::Ok((program, source))
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn load(path: &Path) -> Result<Recordings> {
    if !path.exists() {
        return Ok(BTreeMap::new());
    }
    let recordings = Recording::parse_all(&fs::read_to_string(path)?)
        .with_context(|| format!("{} is not a file of recordings", path.display()))?;
    Ok(recordings
        .into_iter()
        .map(|recording| (recording.name.clone(), recording))
        .collect())
}

fn save(path: &Path, recordings: &Recordings) -> Result<()> {
    let text = Recording::write_all(recordings.values());
    fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}
