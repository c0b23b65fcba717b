//! The npm packages: a launcher, and one package for each platform that holds the program.
//!
//! The launcher names every platform's package as an optional dependency, and npm installs
//! the one whose `os` and `cpu` fit. So there is no install script.

use super::{PLATFORMS, Platform, VERSION, copy, program_name};
use anyhow::Result;
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use xtask::{npm, succeed};

/// Gives the launcher's tarball and the platform's.
pub fn pack(platform: &Platform, program: &Path, out: &Path) -> Result<[PathBuf; 2]> {
    let platforms: Value = PLATFORMS
        .iter()
        .map(|platform| (name_of(platform), VERSION))
        .collect();
    let launcher = json!({
        "name": "looplings",
        "description": "Learn how JavaScript schedules work by predicting what real programs print",
        "bin": { "looplings": "launcher.cjs" },
        "engines": { "node": ">=18" },
        "optionalDependencies": platforms,
    });
    let launcher_files = [
        (
            xtask::root().join("npm/launcher.cjs"),
            "launcher.cjs".into(),
        ),
        (xtask::root().join("README.md"), "README.md".into()),
    ];
    let holder = json!({
        "name": name_of(platform),
        "description": format!("The looplings program for {} on {}", platform.os, platform.cpu),
        "os": [platform.os],
        "cpu": [platform.cpu],
        // Yarn would otherwise keep it in a zip file, from which it cannot be started.
        "preferUnplugged": true,
    });
    Ok([
        pack_one(launcher, &launcher_files, out)?,
        pack_one(holder, &[(program.into(), program_name())], out)?,
    ])
}

fn name_of(platform: &Platform) -> String {
    format!("@looplings/{}-{}", platform.os, platform.cpu)
}

fn pack_one(mut manifest: Value, files: &[(PathBuf, String)], out: &Path) -> Result<PathBuf> {
    let stage = tempfile::tempdir()?;
    manifest["version"] = VERSION.into();
    manifest["license"] = env!("CARGO_PKG_LICENSE").into();
    fs::write(stage.path().join("package.json"), format!("{manifest:#}\n"))?;
    copy(
        &xtask::root().join("LICENSE"),
        &stage.path().join("LICENSE"),
    )?;
    for (file, name) in files {
        copy(file, &stage.path().join(name))?;
    }
    succeed(
        npm()?
            .args(["pack", "--silent", "--pack-destination"])
            .arg(out)
            .current_dir(&stage),
    )?;
    let name = manifest["name"]
        .as_str()
        .unwrap_or_default()
        .replace('@', "")
        .replace('/', "-");
    Ok(out.join(format!("{name}-{VERSION}.tgz")))
}
