//! `cargo xtask web`: the site's engine and scripts, and the checks on the site.

use anyhow::Result;
use std::path::PathBuf;
use std::process::Command;
use xtask::{looplings, npm, root, succeed};

const TARGET: &str = "wasm32-unknown-unknown";

/// Parsers recurse, so the stack is big. A program that takes all of the memory ends its worker.
const LINKING: [&str; 3] = [
    "-Clink-arg=--compress-relocations",
    "-Clink-arg=-zstack-size=16777216",
    "-Clink-arg=--max-memory=536870912",
];

#[derive(clap::Args)]
pub struct Args {
    /// Link sooner, for an engine that is larger and slower
    #[arg(long)]
    quick: bool,

    /// Then show the site on this computer
    #[arg(long)]
    serve: bool,
}

pub fn run(args: &Args) -> Result<()> {
    if !root().join("node_modules/esbuild").exists() {
        let install = ["ci", "--no-audit", "--no-fund"];
        succeed(npm()?.args(install).current_dir(root()))?;
    }
    let engine = build_engine(args.quick)?;
    succeed(node("build.ts").arg("crates/cli/site").arg(engine))?;
    println!("The next build of `looplings` carries the site's engine and scripts.");
    match args.serve {
        true => succeed(looplings().args(["site", "--serve"])),
        false => Ok(()),
    }
}

/// Uses the site in Chromium and Firefox, and compares it with the binary.
pub fn test() -> Result<()> {
    let build = ["build", "--quiet", "--bin", "looplings"];
    succeed(Command::new(env!("CARGO")).args(build).current_dir(root()))?;
    let binary = std::env::current_exe()?.with_file_name("looplings");
    succeed(node("check/main.ts").arg(binary))
}

/// Runs one of the scripts in `crates/web/tools`.
pub fn node(script: &str) -> Command {
    let mut node = Command::new("node");
    node.current_dir(root());
    node.arg(root().join("crates/web/tools").join(script));
    node
}

fn build_engine(is_quick: bool) -> Result<PathBuf> {
    let folder = std::env::var_os("WASM_TARGET_DIR").map_or(root().join("target"), PathBuf::from);
    // On Windows, `bash` may well start another system, so the target must be there already.
    let mut cargo = Command::new(if cfg!(windows) { "cargo" } else { "bash" });
    cargo.args((!cfg!(windows)).then_some(".ci/wasm-cargo"));
    cargo.args(["rustc", "--locked", "-p", "looplings-web", "--lib"]);
    cargo.args(["--crate-type", "cdylib", "--profile", "web"]);
    cargo
        .args(["--target", TARGET, "--target-dir"])
        .arg(&folder);
    cargo.arg("--").args(LINKING);
    cargo.args((!is_quick).then_some("-Clto=fat"));
    succeed(cargo.current_dir(root()))?;
    Ok(folder.join(TARGET).join("web/looplings_web.wasm"))
}
