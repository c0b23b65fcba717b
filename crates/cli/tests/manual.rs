//! What the README and `--help` tell people to type.

use crate::Sandbox;
use predicates::str::contains;

/// Splits at spaces, except between double quotes, as every shell does.
fn words(command: &str) -> Vec<&str> {
    let parts = command.split('"').enumerate();
    let split = |(index, part)| match index % 2 {
        0 => str::split_whitespace(part).collect(),
        _ => vec![part],
    };
    parts.flat_map(split).collect()
}

#[test]
fn every_command_in_the_readme_works() {
    let readme = include_str!("../../../README.md");
    let commands: Vec<_> = readme
        .lines()
        .filter_map(|line| line.strip_prefix("looplings "))
        .collect();
    assert!(commands.len() > 5);
    let sandbox = Sandbox::new();
    for command in commands {
        sandbox.looplings(&words(command)).assert().success();
    }
}

#[test]
fn every_help_has_its_summary_and_an_example() {
    let sandbox = Sandbox::new();
    let help = sandbox
        .looplings(&["--help"])
        .assert()
        .stdout(contains("Examples:"));
    let help = String::from_utf8_lossy(&help.get_output().stdout).into_owned();
    let rows = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = rows.map_while(|row| row.split_whitespace().next());
    let names: Vec<_> = names.filter(|name| *name != "help").collect();
    assert!(names.contains(&"grade"));
    for name in names {
        let row = help
            .lines()
            .find_map(|row| row.strip_prefix(&format!("  {name} ")));
        sandbox
            .looplings(&[name, "--help"])
            .assert()
            .stdout(predicates::str::starts_with(row.unwrap().trim()))
            .stdout(contains(format!("  looplings {name}")));
    }
}

#[test]
fn completions_name_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        Sandbox::new()
            .looplings(&["completions", shell])
            .assert()
            .stdout(contains("handout"));
    }
}
