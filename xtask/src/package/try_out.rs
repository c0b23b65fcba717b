//! Installs what was packed as a user would: outside the checkout, with no Rust on the path.

use super::{Platform, program_name};
use anyhow::{Result, ensure};
use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use xtask::{npm, succeed};

pub fn archive(platform: &Platform, archive: &Path) -> Result<()> {
    let folder = tempfile::tempdir()?;
    if platform.os == "win32" {
        zip::ZipArchive::new(File::open(archive)?)?.extract(&folder)?;
    } else {
        succeed(
            Command::new("tar")
                .arg("-xzf")
                .arg(archive)
                .current_dir(&folder),
        )?;
    }
    let program = folder
        .path()
        .join(platform.archive_name())
        .join(program_name());
    use_it(folder.path(), || Ok(Command::new(&program)))
}

pub fn npm_packages(tarballs: &[PathBuf]) -> Result<()> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("package.json"), "{}")?;
    let install = [
        "install",
        "--offline",
        "--ignore-scripts",
        "--no-audit",
        "--no-fund",
        "--silent",
    ];
    succeed(npm()?.args(install).args(tarballs).current_dir(&folder))?;
    use_it(folder.path(), || {
        let mut npx = npm()?;
        npx.args(["exec", "--offline", "--", "looplings"]);
        Ok(npx)
    })
}

/// Grades a right answer and a wrong one, and writes the site.
fn use_it(folder: &Path, looplings: impl Fn() -> Result<Command>) -> Result<()> {
    let has_rust = |place: &PathBuf| which::which_in("cargo", Some(place), folder).is_ok();
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(env::split_paths(&path).filter(|place| !has_rust(place)))?;
    let uses: [(&[&str], i32); 3] = [
        (&["grade", "zero-delay", "--answer", "Me first, Hello"], 0),
        (&["grade", "zero-delay", "--answer", "Hello, Me first"], 1),
        (&["site", "--out", "site"], 0),
    ];
    for (arguments, exit) in uses {
        let mut command = looplings()?;
        command.args(arguments).current_dir(folder);
        let output = command
            .env("PATH", &path)
            .env("LOOPLINGS_HOME", folder.join("home"))
            .output()?;
        ensure!(
            output.status.code() == Some(exit),
            "{arguments:?} ended with {}:\n{}",
            output.status,
            String::from_utf8_lossy(&output.stderr)
        );
    }
    Ok(())
}
