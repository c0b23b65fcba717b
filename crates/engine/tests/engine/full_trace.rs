//! The probes of a full trace see everything, and change nothing.

use crate::parse;
use looplings_engine::trace::{CodeEvent, Ending, FrameKind};
use looplings_engine::{Detail, Options, run};

/// The program's own events. There are none if the probes changed what it prints.
#[track_caller]
fn events(source: &str) -> Vec<CodeEvent> {
    let options = Options {
        detail: Detail::Full,
        ..Options::default()
    };
    let run = run(&parse(source), &options);
    assert_eq!(run.stop, None, "{source}");
    let events: Vec<_> = run.trace.unwrap().code_events().cloned().collect();
    assert!(!events.is_empty(), "probes change the output of {source}");
    events
}

/// Checks the pushes and pops of the program's own functions.
#[track_caller]
fn check_frames(source: &str, expected: &str) {
    let mut names = std::collections::HashMap::new();
    let describe = |event| match event {
        CodeEvent::Entered {
            kind: FrameKind::Host | FrameKind::Script,
            ..
        } => None,
        CodeEvent::Entered { frame, name, .. } => {
            Some(format!("+{}", names.entry(frame).or_insert(name)))
        }
        CodeEvent::Resumed { frame, .. } => Some(format!("+{}", names.get(&frame)?)),
        CodeEvent::Closed { frame } => Some(format!("{}:closed", names.get(&frame)?)),
        CodeEvent::Left { frame, ending } => {
            let how = match ending {
                Ending::Returned(value) => value.text,
                Ending::Threw => "threw".into(),
                Ending::Stopped => "stopped".into(),
                Ending::Awaits(_) => "await".into(),
                Ending::Yielded(_) => "yield".into(),
            };
            Some(format!("-{}:{how}", names.get(&frame)?))
        }
        _ => None,
    };
    let moves: Vec<_> = events(source).into_iter().filter_map(describe).collect();
    assert_eq!(moves.join(" "), expected);
}

#[test]
fn an_error_pops_every_frame_up_to_its_catch() {
    check_frames(
        "const c = () => null.x, b = () => c(); function a() { try { b() } catch { return 1 } } a()",
        "+a +b +c -c:threw -b:threw -a:1",
    );
}

#[test]
fn a_frame_stays_until_its_finally_is_done() {
    check_frames(
        "function b() {} function a() { try { return 1 } finally { b() } } a()",
        "+a +b -b:undefined -a:1",
    );
}

#[test]
fn a_suspended_function_leaves_the_stack_and_comes_back() {
    check_frames(
        "async function a() { await 0; return 1 } a()",
        "+a -a:await +a -a:1",
    );
    check_frames(
        "async function a() { await Promise.reject(1) } a()",
        "+a -a:await +a -a:threw",
    );
    check_frames(
        "function* g() { yield } [...g()]",
        "+g -g:yield +g -g:undefined",
    );
    check_frames(
        "async function a() { for await (const x of [1]); } a()",
        "+a -a:await +a -a:await +a -a:undefined",
    );
}

#[test]
fn closing_a_generator_is_not_taken_for_an_error() {
    check_frames(
        "function* g() { try { yield } finally {} } for (const x of g()) break",
        "+g -g:yield +g -g:undefined",
    );
}

#[test]
fn a_generator_that_is_closed_early_does_not_stay_paused() {
    for (code, ending) in [
        (
            "function* g() { yield } for (const x of g()) break",
            " g:closed",
        ),
        ("function* g() { yield } const [x] = g()", " g:closed"),
        (
            "function* g() { yield } const it = g(); it.next(); try { it.throw(1) } catch {}",
            " g:closed",
        ),
        (
            "async function* g() { yield } const it = g(); it.next(); it.return()",
            " g:closed",
        ),
        (
            "function* g() { yield } const it = g(); it.next(); g().return()",
            "",
        ),
        (
            "function* g() { try { yield } finally { yield } } const it = g(); it.next(); it.return()",
            " +g -g:yield",
        ),
    ] {
        check_frames(code, &format!("+g -g:yield{ending}"));
    }
    check_frames(
        "function* g() { yield } function* f() { yield* g() } for (const x of f()) break",
        "+f +g -g:yield -f:yield g:closed f:closed",
    );
}

#[test]
fn process_exit_is_not_taken_for_an_error() {
    check_frames("function a() { process.exit() } a()", "+a -a:stopped");
}

#[test]
fn an_executor_may_call_a_function_that_throws() {
    let source =
        "const boom = () => { throw 1 }, show = (label, p) => p.catch(() => console.log(label));
        show('a', new Promise(() => { boom() })); show('b', Promise.try(() => { boom() }))";
    crate::check(source, &["a", "b"]);
    events(source);
}

#[test]
fn the_stack_overflows_at_the_same_depth() {
    events("let n = 0; function f() { n++; f() } try { f() } catch {} console.log(n)");
    events(
        "let n = 0; const f = () => [n++].map(f); setTimeout(() => { try { f() } catch { console.log(n) } })",
    );
}

#[test]
fn probes_leave_the_language_alone() {
    for source in [
        "const f = (a) => a + 1, g = function () { return }; console.log(f + '', g + '', f.name, g.name)",
        "let h; h = () => {}; const o = { m() {}, ['k']: () => ({}) }; console.log(h.name, o.k.name, o.k())",
        "function f() { 'use strict'\n return this } console.log(f())",
        "function f() { return\n(1) } console.log(f())",
        "let a = 1, b = 2\na\n++b\nconsole.log(a, b)",
        "const o = null; console.log(o?.a().b(), o?.[0]())",
        "function f(a, b = () => a++, c = b()) { return [a, c] } console.log(f(1))",
        "class A { x = this.f(); static y = [].concat(1); static { A.z = 1 } f() { return 2 } }
         class B extends A { constructor() { super(); this.w = 1 } } console.log(new B(), A.y)",
        "a: for (let i = 0; i < 3; i++) for (const j of [1, 2]) { let i = j; if (i) continue a } console.log(1)",
        "let i = 0; while (i < 1e9) i++\nconsole.log(i); do i--; while (i > 1e9 - 3); console.log(i)",
        "if (1) for (var k in { a: 1 }); else ; console.log(k); switch (1) { case 1: let z = 1; default: console.log(z) }",
        "let a, b; [a, b = 3] = [1]; ({ a } = { a: 2 }); x = 5; console.log(a, b, x, eval('a'))",
        "const o = { get x() { console.log('get'); return {} }, toString() { console.log('!') } }; o.x.y = 1; const p = o",
        "const p = new Proxy({}, { get() { console.log('trap') }, ownKeys() { console.log('keys'); return [] } }); let q = p",
        "async function* g() { return } g().next().then(() => console.log(1)); Promise.resolve().then(() => console.log(2))",
        "function f() { var g = 1; function g() {} return g } console.log(f(), ...[1, 2])",
        "export const a = 1; export default function () {} console.log(await a)",
        "const o = { f() { return {} } }; try { o.f().g() } catch (error) { console.log(error.message) }",
        "with ({ a: 1 }) { a++; console.log(a) }",
    ] {
        events(source);
    }
}

#[test]
fn a_program_that_notices_the_probes_keeps_its_true_output() {
    let program = parse("console.log(Object.getOwnPropertyNames(globalThis).length)");
    let options = Options {
        detail: Detail::Full,
        ..Options::default()
    };
    assert_eq!(
        run(&program, &options).lines,
        run(&program, &Options::default()).lines
    );
}

#[test]
fn an_object_is_redrawn_when_one_inside_it_or_around_it_changes() {
    let source = "const list = []; const cart = { list }; list.push(1); cart.list.push(2);";
    let written = events(source).into_iter().filter_map(|event| match event {
        CodeEvent::Written { variable, .. } => Some((variable.name, variable.value.text)),
        _ => None,
    });
    let mut written = Vec::from_iter(written.map(|(name, text)| format!("{name} {text}")));
    written.sort();
    let carts = ["cart {list: [1, 2]}", "cart {list: [1]}", "cart {list: []}"];
    assert_eq!(
        written,
        [carts, ["list [1, 2]", "list [1]", "list []"]].concat()
    );
}
