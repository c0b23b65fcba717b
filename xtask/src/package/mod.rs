//! `cargo xtask package`: the release archive and the npm packages for one platform.

mod npm;
mod try_out;

use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};
use walkdir::WalkDir;
use xtask::succeed;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A Rust target, and what Node calls its system and processor.
struct Platform {
    target: &'static str,
    os: &'static str,
    cpu: &'static str,
}

#[rustfmt::skip]
const PLATFORMS: [Platform; 6] = [
    Platform { target: "x86_64-unknown-linux-gnu", os: "linux", cpu: "x64" },
    Platform { target: "aarch64-unknown-linux-gnu", os: "linux", cpu: "arm64" },
    Platform { target: "x86_64-apple-darwin", os: "darwin", cpu: "x64" },
    Platform { target: "aarch64-apple-darwin", os: "darwin", cpu: "arm64" },
    Platform { target: "x86_64-pc-windows-msvc", os: "win32", cpu: "x64" },
    Platform { target: "aarch64-pc-windows-msvc", os: "win32", cpu: "arm64" },
];

#[derive(clap::Args)]
pub struct Args {
    /// Pack this program in place of building one
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
}

/// Each platform is built on its own kind of machine, so that what is built can be run.
pub fn run(args: &Args) -> Result<()> {
    let platform = Platform::of_this_machine()?;
    let program = args.program.clone().map_or_else(|| build(platform), Ok)?;
    let out = xtask::root().join("target/packages");
    if out.exists() {
        fs::remove_dir_all(&out)?;
    }
    fs::create_dir_all(&out)?;
    let archive = archive(platform, &program, &out)?;
    let tarballs = npm::pack(platform, &program, &out)?;
    try_out::archive(platform, &archive)?;
    try_out::npm_packages(&tarballs)?;
    println!(
        "The packages in {} install and grade an answer.",
        out.display()
    );
    Ok(())
}

impl Platform {
    fn of_this_machine() -> Result<&'static Self> {
        let os = match env::consts::OS {
            "macos" => "darwin",
            "windows" => "win32",
            other => other,
        };
        let is_this =
            |platform: &&Self| platform.os == os && platform.target.starts_with(env::consts::ARCH);
        PLATFORMS
            .iter()
            .find(is_this)
            .context("Looplings is not released for this kind of machine")
    }

    fn archive_name(&self) -> String {
        format!("looplings-{}", self.target)
    }
}

fn build(platform: &Platform) -> Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["rustc", "--release", "--locked", "--bin", "looplings"]);
    // With the C library linked in, the program needs no Visual C++ runtime on Windows, and
    // on Linux it does not depend on the glibc of the machine that built it.
    if platform.os != "darwin" {
        cargo.args(["--", "-Ctarget-feature=+crt-static"]);
    }
    succeed(cargo.current_dir(xtask::root()))?;
    Ok(xtask::root().join("target/release").join(program_name()))
}

fn program_name() -> String {
    format!("looplings{}", env::consts::EXE_SUFFIX)
}

/// The program and its manual, as a `.zip` for Windows and a `.tar.gz` elsewhere.
fn archive(platform: &Platform, program: &Path, out: &Path) -> Result<PathBuf> {
    let (stage, name) = (tempfile::tempdir()?, platform.archive_name());
    let folder = stage.path().join(&name);
    for part in ["README.md", "CHANGELOG.md", "LICENSE", "docs"] {
        for file in files_in(&xtask::root().join(part))? {
            copy(&file, &folder.join(file.strip_prefix(xtask::root())?))?;
        }
    }
    copy(program, &folder.join(program_name()))?;
    if platform.os != "win32" {
        let archive = out.join(format!("{name}.tar.gz"));
        succeed(
            Command::new("tar")
                .arg("-czf")
                .arg(&archive)
                .arg(&name)
                .current_dir(&stage),
        )?;
        return Ok(archive);
    }
    let archive = out.join(format!("{name}.zip"));
    let mut zip = zip::ZipWriter::new(File::create(&archive)?);
    for file in files_in(&folder)? {
        zip.start_file_from_path(
            file.strip_prefix(&stage)?,
            zip::write::SimpleFileOptions::default(),
        )?;
        io::copy(&mut File::open(file)?, &mut zip)?;
    }
    zip.finish()?.flush()?;
    Ok(archive)
}

fn files_in(place: &Path) -> Result<Vec<PathBuf>> {
    let entries: Result<Vec<_>, _> = WalkDir::new(place)
        .sort_by_file_name()
        .into_iter()
        .collect();
    let files = entries?
        .into_iter()
        .filter(|entry| entry.file_type().is_file());
    Ok(files.map(walkdir::DirEntry::into_path).collect())
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to.parent().context("a file needs a folder")?)?;
    fs::copy(from, to).with_context(|| format!("cannot copy {}", from.display()))?;
    Ok(())
}
