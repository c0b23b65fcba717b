//! Writes the page that lists the beliefs.

use anyhow::Context;
use engine::{Host, Options};
use grader::Key;
use grader::beliefs::{BELIEFS, Belief};
use xtask::Generated;

const PAGE: &str = "docs/misconceptions.md";

/// The page is written by hand down to this line.
const MARKER: &str = "<!-- `cargo xtask misconceptions` writes the rest of this page. -->";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    generated: Generated,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let path = xtask::root().join(PAGE);
    let page = std::fs::read_to_string(&path).with_context(|| format!("cannot read {PAGE}"))?;
    let page = page.replace("\r\n", "\n");
    let (introduction, _) = page
        .split_once(MARKER)
        .with_context(|| format!("{PAGE} has lost the line {MARKER}"))?;
    let rows: String = BELIEFS.iter().map(row).collect();
    let sections = BELIEFS
        .iter()
        .map(section)
        .collect::<anyhow::Result<String>>()?;
    let text = format!(
        "{introduction}{MARKER}\n\n| Id | The belief | Lesson |\n| --- | --- | --- |\n{rows}{sections}"
    );
    args.generated.update(&path, &text, "misconceptions")
}

fn row(
    Belief {
        id, claim, lesson, ..
    }: &Belief,
) -> String {
    format!("| [{id}](#{id}) | \"{claim}\" | [{lesson}](../lessons/{lesson}.md) |\n")
}

fn section(belief: &Belief) -> anyhow::Result<String> {
    let Belief {
        id,
        supposition,
        truth,
        refutation,
        ..
    } = belief;
    let key = Key::new(&refutation.program(), &Options::default())?;
    let believer = key
        .believer(belief)
        .with_context(|| format!("nothing refutes {id}"))?;
    let subject = match refutation.host {
        Host::Node => "Under Node this",
        Host::Browser | Host::Whiteboard => "This",
    };
    Ok(format!(
        "\n### {id}\n\n{truth}\n\n```js\n{}\n```\n\n{subject} prints `{}`. It would print `{}` if {supposition}.\n",
        refutation.code,
        key.usual().texts().join("`, `"),
        believer.lines.join("`, `"),
    ))
}
