//! Says which files the binary is rebuilt for, and how a Linux release is laid out.

use std::env;
use std::path::Path;
use std::process::Command;

/// A linker script that puts the code of a verdict in one place. `cargo xtask layout` writes it.
const LAYOUT: &str = "crates/cli/layout.ld";

/// Lets the system map the code in huge pages, as `containment/huge_code.rs` asks it to.
const HUGE_PAGES: &str = "-Wl,-z,max-page-size=0x200000";

/// Keeps one copy of identical code and constants. Every start must relocate each table of
/// pointers, and Boa's table of strings alone is copied into three crates.
const FOLD_COPIES: &str = "-Wl,--icf=all,--ignore-data-address-equality";

/// `cargo xtask layout` sets this variable, since it needs every copy under its own name.
const UNFOLDED: &str = "LOOPLINGS_UNFOLDED";

/// This static library has the little that Rust needs of `libgcc_s`, which no start then has to load.
const UNWINDER: &str = "gcc_eh";

fn main() {
    // `cargo xtask web` writes the files that the binary embeds.
    println!("cargo::rerun-if-changed=crates/cli/site");
    println!("cargo::rerun-if-changed={LAYOUT}");
    println!("cargo::rerun-if-env-changed={UNFOLDED}");
    let script = Path::new(&setting("CARGO_MANIFEST_DIR")).join(LAYOUT);
    if setting("CARGO_CFG_TARGET_OS") != "linux" || setting("PROFILE") != "release" {
        return;
    }
    let layout = format!("-T{}", script.display());
    let mut arguments = vec![&*layout, HUGE_PAGES];
    arguments.extend(setting(UNFOLDED).is_empty().then_some(FOLD_COPIES));
    for argument in arguments.into_iter().filter(|it| linker_accepts(it)) {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
    if setting("CARGO_CFG_TARGET_ENV") == "gnu" && linker_accepts(&format!("-l{UNWINDER}")) {
        println!("cargo::rustc-link-lib=static:-bundle={UNWINDER}");
    }
}

/// Links an empty program to find out, since linkers differ: mold and gold cannot read our script.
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
