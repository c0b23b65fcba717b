//! What recordings of Node cannot show: refusals, missing files, and the size of a search.

use crate::{check, parse, run_source};
use looplings_engine::recording::Output;
use looplings_engine::search::{self, Found};
use looplings_engine::{Options, Stop, run};
use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

#[track_caller]
fn check_refused(source: &str, name: &str) {
    match run_source(source).stop {
        Some(Stop::Unmodelled(what)) => assert!(what.contains(name), "{what}"),
        other => panic!("{source} ended with {other:?}"),
    }
}

#[test]
fn many_ticks_that_throw_are_refused_only_beside_a_task_that_prints() {
    let source = |ticks, task| {
        format!(
            "process.on('uncaughtException', (error) => console.log(error));
        for (let i = 0; i < {ticks}; i++) process.nextTick(() => {{ throw i; }}); {task}"
        )
    };
    let immediate = "setImmediate(() => console.log('task'))";
    check_refused(&source(6, immediate), "that throw in a row");
    for (ticks, task) in [
        (4, immediate),
        (6, ""),
        (6, "setTimeout(() => console.log('late'), 50)"),
    ] {
        assert_eq!(
            run_source(&source(ticks, task)).stop,
            None,
            "{ticks} {task}"
        );
    }
}

/// Every order of `source`, with spaces between its lines.
#[track_caller]
fn orders(source: &str) -> BTreeSet<String> {
    let (program, options) = (parse(source), Options::default());
    let orders = search::all_orders(&program, &options, &run(&program, &options), 1000);
    assert!(orders.complete);
    orders
        .runs
        .iter()
        .map(|run| run.texts().join(" "))
        .collect()
}

#[track_caller]
fn check_orders(source: &str, expected: &[&str]) {
    assert_eq!(
        orders(source),
        expected.iter().map(ToString::to_string).collect()
    );
}

#[test]
fn what_is_not_modelled_is_refused_by_name() {
    for (source, name) in [
        ("require('http')", "`node:http`"),
        ("import 'node:test'", "`node:test`"),
        ("require('express')", "package `express`"),
        ("try { require('fs').watch('.') } catch {}", "`fs.watch`"),
        ("import { watch } from 'fs'; watch('.')", "`fs.watch`"),
        (
            "import * as fs from 'fs'; new fs.ReadStream()",
            "`fs.ReadStream`",
        ),
        (
            "require('fs').readdirSync('.', { withFileTypes: true })",
            "`withFileTypes`",
        ),
        ("require('fs').statSync(__filename).mtime", "`stats.mtime`"),
        ("require('util').types.isProxy(1)", "`util.types.isProxy`"),
        (
            "const { watch } = require('fs'); watch.length",
            "`fs.watch`",
        ),
        ("require('fs').watch = () => {}", "`fs.watch`"),
        ("Buffer.from('a').readUInt8(0)", "readUInt8"),
        ("process.stdin.on('data', () => {})", "`process.stdin`"),
        ("process.env.HOME", "`process.env.HOME`"),
        ("process.stdout.write = () => {}", "`process.stdout.write`"),
        (
            "require('fs').writeFileSync('a.js', ''); require('./a')",
            "loads as a module",
        ),
    ] {
        check_refused(source, name);
    }
}

#[test]
fn an_import_that_is_never_used_is_not_refused() {
    check("import { watch } from 'fs'; console.log('ran')", &["ran"]);
}

#[test]
fn a_snippet_stops_at_a_file_that_it_does_not_bring() {
    for (source, file) in [
        (
            "require('fs').readFile('in/a.txt', (error) => console.log(error))",
            "in/a.txt:",
        ),
        (
            "require('fs/promises').stat('./a.txt').catch(() => {})",
            "a.txt:",
        ),
        ("require('./config.json')", "config.json:"),
        ("process.title; await import('./a.mjs')", "a.mjs:"),
    ] {
        match run_source(source).stop {
            Some(Stop::Missing(missing)) => assert!(missing.front_matter().contains(file)),
            other => panic!("{source} ended with {other:?}"),
        }
    }
}

#[test]
fn a_file_that_is_meant_to_be_absent_gives_the_real_error() {
    for (before, file) in [
        ("/*---\nhost: node\n---*/", "a.txt"),
        ("/*---\nfiles: {b.txt: b}\n---*/", "a.txt"),
        ("const expected = 'ENOENT';", "a.txt"),
        ("", "does-not-exist.txt"),
        ("require('fs').existsSync('a.txt');", "a.txt"),
        ("require('fs').rmSync('a.txt', { force: true });", "a.txt"),
    ] {
        let read = format!("require('fs').readFile('{file}', (error) => console.log(error.code))");
        check(&format!("{before}\n{read}"), &["ENOENT"]);
    }
}

#[test]
fn a_read_during_a_write_sees_the_old_text_none_or_the_new() {
    let write = "/*---\nfiles: {a: old}\n---*/\nconst fs = require('fs'); fs.writeFile('a', 'new', () => {});";
    check_orders(
        &format!("{write} fs.readFile('a', 'utf8', (_, text) => console.log(`<${{text}}>`))"),
        &["<old>", "<>", "<new>"],
    );
    // The write itself needs a round of the loop.
    check_orders(
        &format!("{write} console.log(`<${{fs.readFileSync('a')}}>`)"),
        &["<old>", "<>"],
    );
}

#[test]
fn reads_race_with_each_other_but_not_with_the_first_immediate() {
    check_orders(
        "const fs = require('fs');
        for (const name of 'ab') fs.readFile(__filename, () => console.log(name));
        setImmediate(() => console.log('immediate'));
        setTimeout(() => console.log('late'), 100);",
        &["immediate a b late", "immediate b a late"],
    );
}

#[test]
fn a_read_may_finish_in_the_same_round_as_a_stat() {
    check_orders(
        "const fs = require('fs');
        fs.stat(__filename, () => { console.log('stat'); setImmediate(() => console.log('immediate')); });
        fs.readFile(__filename, () => console.log('read'));",
        &["stat immediate read", "stat read immediate", "read stat immediate"],
    );
}

#[test]
fn twelve_races_in_a_row_need_few_replays() {
    let program = parse(
        "for (let n = 0; n < 12; n++) setTimeout(() => {
          setImmediate(() => {
            setTimeout(() => console.log('timeout'));
            setImmediate(() => console.log('immediate'));
          });
        }, 100 * n);",
    );
    let options = Options::default();
    let usual = run(&program, &options);
    let mut lines: Vec<String> = usual.texts().into_iter().map(String::from).collect();
    lines.chunks_mut(2).for_each(<[String]>::reverse);
    let all_upset = Output { times: 1, lines };
    assert!(matches!(
        all_upset.find_in(&program, &options, &usual),
        Found::Yes(_)
    ));

    // Proving an order impossible means trying every branch that agrees with it.
    let mut lines = all_upset.lines;
    lines[23] = "never".into();
    let first_lines = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&first_lines);
    let expect = Arc::new(move |index: usize, text: &str| {
        counter.fetch_add(usize::from(index == 0), Ordering::Relaxed);
        lines[index] == text
    });
    assert!(matches!(
        search::find(&program, &options, &usual, 24, expect),
        Found::No { .. }
    ));
    // Each replay has its first line looked at twice.
    let replays = first_lines.load(Ordering::Relaxed) / 2;
    assert!(replays <= 2 * 12, "{replays} replays");
}

#[test]
fn lodash_finds_the_type_checks_where_old_versions_of_node_had_them() {
    check(
        "console.log(process.binding('util').isMap(new Map()))",
        &["true"],
    );
}
