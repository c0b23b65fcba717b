//! What recordings cannot show about the browser host: refusals, notes, the loading of the
//! page, and the web APIs under the other two hosts.

use crate::{check, run_source};
use looplings_engine::Stop;
use proptest::prelude::*;

const BUTTON: &str = "page: <button id=go>Go</button>";
const CLICKED: &str = "page: <button id=go>Go</button>\nuser: [{at: 50, click: '#go'}]";
const NODE: &str = "host: node\nnetwork: {/a: {after: 20, body: hello}}";

fn given(front_matter: &str, code: &str) -> String {
    format!("/*---\n{front_matter}\n---*/\n{code}")
}

#[track_caller]
fn check_missing(source: &str, expected: &str) {
    match run_source(source).stop {
        Some(Stop::Missing(missing)) => assert_eq!(missing.front_matter(), expected),
        other => panic!("{other:?}"),
    }
}

#[test]
fn what_is_real_but_not_modelled_is_refused_by_name() {
    for (code, name) in [
        ("go.offsetWidth", "HTMLElement.offsetWidth"),
        ("try { go.animate() } catch {}", "Element.animate"),
        ("go.scrollTop = 5", "Element.scrollTop"),
        ("document.cookie", "Document.cookie"),
        (
            "go.onclick = (event) => event.clientX",
            "MouseEvent.clientX",
        ),
        ("new Response('').blob()", "Response.blob"),
        (
            "fetch('/a').then((response) => response.headers)",
            "headers",
        ),
        ("new XMLHttpRequest().upload", "XMLHttpRequest.upload"),
        ("go.style.color = '#f00'; go.style.color", "color"),
        ("document.querySelector(':hover')", ":hover"),
        ("document.createElement('script')", "<script>"),
        ("go.innerHTML = '<img src=x onerror=f()>'", "onerror"),
        (
            "go.addEventListener('transitionend', () => {})",
            "transitionend",
        ),
        ("go.onmouseover = () => {}", "mouseover"),
        (
            "go.outerHTML = '<form><button id=go></button></form>'",
            "leaves the page",
        ),
        ("onerror = (text, file, line) => `${line}`; throw 1", "line"),
        ("addEventListener('lo' + 'ad', () => {})", "load"),
        ("fetch('data:,a')", "data:"),
        ("new URL('file:///a')", "file:"),
    ] {
        let stop = run_source(&given(CLICKED, code)).stop;
        assert!(
            matches!(&stop, Some(Stop::Unmodelled(what)) if what.contains(name)),
            "{code}: {stop:?}"
        );
    }
}

#[test]
fn an_element_that_is_not_given_is_asked_for() {
    check_missing(
        "document.getElementById('go').click()",
        r#"page: <div id="go"></div>"#,
    );
    check_missing(
        "document.querySelectorAll('ul li.done')",
        r#"page: <ul><li class="done"></li></ul>"#,
    );
    check_missing(
        &given("user: [{at: 5, click: button}]", "let unused"),
        "page: <button></button>",
    );
}

#[test]
fn an_element_that_is_known_to_be_absent_is_null() {
    check(
        &given(BUTTON, "console.log(document.querySelector('#other'))"),
        &["null"],
    );
    check(
        "document.body.innerHTML = '<p id=a></p>'; a.remove();
         console.log(document.getElementById('a'), typeof a)",
        &["null undefined"],
    );
    check(
        &given(
            CLICKED,
            "document.onclick = () => console.log('click'); go.remove()",
        ),
        &[],
    );
}

#[test]
fn a_listener_that_nothing_calls_gets_a_note() {
    let notes = |front_matter, code| run_source(&given(front_matter, code)).notes().join("");
    assert!(notes(BUTTON, "go.onclick = () => {}").contains("user: [{at"));
    assert!(notes(CLICKED, "go.onkeydown = () => {}").contains("`keydown`"));
    assert_eq!(notes(BUTTON, "go.onclick = () => {}; go.click()"), "");
    assert_eq!(notes(CLICKED, "go.onclick = () => {}"), "");
}

/// Both orders are Chromium 156's, with the program as the last script in the body.
#[test]
fn the_page_finishes_loading_after_the_script() {
    let code = "setTimeout(() => console.log('timer'));
        document.addEventListener('DOMContentLoaded', () => {
          console.log('parsed');
          setTimeout(() => console.log('its timer'));
        });
        window.onload = () => console.log('load', document.readyState);
        console.log(document.readyState);";
    check(
        code,
        &["loading", "timer", "parsed", "load complete", "its timer"],
    );
    check(
        &given("module: true", code),
        &[
            "interactive",
            "parsed",
            "load complete",
            "timer",
            "its timer",
        ],
    );
}

#[test]
fn var_does_not_hide_the_windows_own_properties() {
    check(
        "console.log([this.name, this.length, status, event]);
         var name = 42, top = 1;
         alert(typeof name + (top === window));",
        &["[ '', 0, '', undefined ]", "stringtrue"],
    );
}

#[test]
fn a_programs_own_classes_do_not_disturb_ours() {
    check(
        "class Promise {} class Event {} class Node {}
         fetch('/a').then((response) => console.log(response.ok));
         document.body.onclick = (event) => console.log(event.type);
         document.body.click();",
        &["click", "true"],
    );
}

#[test]
fn on_the_whiteboard_a_request_waits_in_the_queue() {
    let code = "const request = new XMLHttpRequest();
        request.onload = () => console.log('load');
        request.open('GET', '/a');
        request.send();
        const end = Date.now() + 300;
        while (Date.now() < end);
        console.log('end');";
    check(&given("host: whiteboard", code), &["end", "load"]);
}

#[test]
fn node_reads_a_body_without_a_task() {
    let code = "fetch('/a').then((response) => {
          setImmediate(() => console.log('immediate'));
          response.text().then(console.log);
          process.nextTick(() => console.log('tick'));
        });";
    check(&given(NODE, code), &["tick", "hello", "immediate"]);
}

#[test]
fn node_drains_a_port_and_stays_alive_for_it() {
    let code = "const { port1, port2 } = new MessageChannel();
        port1.on('message', (n) => {
          console.log('message', n);
          setImmediate(() => console.log('immediate', n));
          queueMicrotask(() => n < 2 && port2.postMessage(n + 1));
        });
        port2.postMessage(1);
        setTimeout(() => console.log('unref'), 50).unref();";
    let open = run_source(&given(NODE, code));
    assert_eq!(
        open.texts(),
        [
            "message 1",
            "message 2",
            "immediate 1",
            "immediate 2",
            "unref"
        ]
    );
    assert!(open.notes()[0].contains("never exits"));
    let closed = run_source(&given(
        NODE,
        &format!("{code} setTimeout(() => port2.close(), 20)"),
    ));
    assert_eq!((closed.lines.len(), closed.notes().len()), (4, 0));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 16,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn text_survives_html_queries_and_base64(text in "[ -~¡-ÿ]{0,24}") {
        let code = format!(
            "const text = {}, [a, b] = ['p', 'p'].map((tag) => document.createElement(tag));
             a.textContent = text;
             b.innerHTML = a.innerHTML;
             const query = new URLSearchParams(`${{new URLSearchParams({{ text }})}}`);
             console.log([b.textContent, query.get('text'), atob(btoa(text))].every((back) => back === text));",
            serde_json::Value::from(text)
        );
        check(&code, &["true"]);
    }
}
