//! Says which files the binary is rebuilt for, and how a Linux release is laid out.

use std::env;
use std::path::Path;
use std::process::Command;

/// A linker script that puts the code of a verdict in one place. `cargo xtask layout` writes it.
const LAYOUT: &str = "crates/cli/layout.ld";

fn main() {
    // `cargo xtask web` writes the files that the binary embeds.
    println!("cargo::rerun-if-changed=crates/cli/site");
    println!("cargo::rerun-if-changed={LAYOUT}");
    let script = Path::new(&setting("CARGO_MANIFEST_DIR")).join(LAYOUT);
    let argument = format!("-T{}", script.display());
    let is_wanted = setting("CARGO_CFG_TARGET_OS") == "linux" && setting("PROFILE") == "release";
    if is_wanted && linker_accepts(&argument) {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
}

/// Links an empty program to find out, since mold and gold cannot read such a script.
fn linker_accepts(argument: &str) -> bool {
    let folder = setting("OUT_DIR");
    let source = Path::new(&folder).join("empty.rs");
    std::fs::write(&source, "fn main() {}").expect("cargo has made the folder");
    let flags = setting("CARGO_ENCODED_RUSTFLAGS");
    let linked = Command::new(setting("RUSTC"))
        .arg(source)
        .args(["--target", &setting("TARGET"), "--out-dir", &folder])
        .args(flags.split('\x1f').filter(|flag| !flag.is_empty()))
        .args(env::var("RUSTC_LINKER").map(|it| format!("-Clinker={it}")))
        .arg(format!("-Clink-arg={argument}"))
        .output();
    linked.is_ok_and(|linked| linked.status.success())
}

fn setting(name: &str) -> String {
    env::var(name).unwrap_or_default()
}
