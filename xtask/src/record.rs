//! `cargo xtask record`: what real runtimes print, kept for tests that need no runtime.

use anyhow::{Context, Result, bail};
use engine::recording::Recording;
use engine::{Host, MAX_PROGRAM_BYTES, Program};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use verify::Runtimes;

#[derive(clap::Args)]
pub struct Args {
    /// Program files, or folders of them. Each recording is named after its file
    #[arg(required = true)]
    programs: Vec<PathBuf>,

    /// The `.jsonl` file to write or update. Without it, the outputs are only shown
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// How many times to run each program
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
}

pub fn run(args: &Args) -> Result<()> {
    let mut recordings = args
        .out
        .as_deref()
        .map_or_else(|| Ok(BTreeMap::new()), load)?;
    let mut runtimes = Runtimes::default();
    let mut failures = 0;
    for path in program_files(&args.programs)? {
        let (program, source) = read_program(&path)?;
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
                eprintln!("{}: {error}", path.display());
                failures += 1;
            }
            Err(error) => bail!("{error}: {}", error.hint()),
        }
        if let Some(out) = &args.out {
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

fn load(path: &Path) -> Result<BTreeMap<String, Recording>> {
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

fn save(path: &Path, recordings: &BTreeMap<String, Recording>) -> Result<()> {
    let mut text = String::new();
    for recording in recordings.values() {
        text += &(serde_json::to_string(recording)? + "\n");
    }
    fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}
