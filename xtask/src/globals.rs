//! `cargo xtask globals`: what real Node and Chromium have, so that we can refuse by name
//! whatever we lack.

use anyhow::{Context, Result};
use serde_json::Value;
use std::fs;
use std::process::Command;
use xtask::Generated;

const SURVEY: &str = concat!(
    include_str!("../../crates/engine/src/api/real/objects.js"),
    include_str!("../js/survey.js")
);

pub fn run(generated: Generated) -> Result<()> {
    let folder = tempfile::tempdir()?;
    // A file, since `node --eval` adds globals of its own.
    let script = folder.path().join("survey.cjs");
    fs::write(
        &script,
        format!("{SURVEY}console.log(JSON.stringify(survey()));"),
    )?;
    let output = Command::new(verify::find_node()?).arg(&script).output()?;
    let node: Value = serde_json::from_slice(&output.stdout)
        .with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())?;

    // A file, since a blank page lacks the APIs that need a secure context.
    let page = folder.path().join("page.html");
    fs::write(&page, "<!doctype html>")?;
    let mut chromium = verify::Chromium::launch()?;
    chromium.open_file(&page)?;
    let port = &node["port"];
    let browser = chromium.evaluate(&format!("(() => {{{SURVEY}return survey({port});}})()"))?;

    for (name, list) in [
        ("node-globals", &node["globals"]),
        ("node-members", &node["members"]),
        ("browser-globals", &browser["globals"]),
        ("browser-members", &browser["members"]),
        ("browser-interfaces", &browser["interfaces"]),
    ] {
        let path = xtask::root().join(format!("crates/engine/src/api/real/{name}.txt"));
        let text = list.as_str().context("the survey left a list out")?;
        generated.update(&path, text, "globals")?;
    }
    Ok(())
}
