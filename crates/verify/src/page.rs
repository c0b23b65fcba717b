//! One run in a real browser.

use crate::browser::{DevTools, answer, ask};
use crate::process::{Deadline, GLANCE};
use crate::replay::{self, Call};
use crate::site::{CODE_PATH, PAGE_PATH, Site};
use crate::{Browser, Error, Result};
use engine::{Click, Line, Program};
use serde_json::{Value, json};
use std::collections::HashSet;
use std::time::{Duration, Instant};

const PROBE: &str = concat!(
    "(() => {",
    include_str!("../js/describe.js"),
    include_str!("../js/reroute.js"),
    include_str!("../js/page-probe.js"),
    "})();"
);

/// Where the probe keeps what we call.
const HANDLE: &str = "this[Symbol.for('looplings')]";

/// How long before a click we look where its element is.
const AIM_AHEAD: Duration = Duration::from_millis(15);

/// A body that the program never reads may never be reported as loaded.
const BODY_PATIENCE: Duration = Duration::from_millis(300);

/// How many promises deep the value of a printed promise is followed.
const PROMISE_DEPTH: u32 = 4;

/// A browser that has the probe in every page.
pub(crate) fn launch() -> Result<Browser> {
    let mut browser = Browser::launch()?;
    browser.call(
        "Page.addScriptToEvaluateOnNewDocument",
        json!({ "source": PROBE }),
    )?;
    browser.call(
        "Emulation.setTimezoneOverride",
        json!({ "timezoneId": "UTC" }),
    )?;
    browser.call("Network.enable", json!({}))?;
    // The cache would hold a request back until an earlier one for its URL was answered.
    browser.call("Network.setCacheDisabled", json!({ "cacheDisabled": true }))?;
    Ok(browser)
}

pub(crate) fn run(browser: &mut Browser, program: &Program, limit: Duration) -> Result<Vec<Line>> {
    // Each run has a port, and so an origin, of its own.
    let site = Site::serve(program)?;
    browser.open(&format!("{}/{PAGE_PATH}", site.origin()))?;
    let mut clicks: Vec<&Click> = program.front.user.iter().collect();
    clicks.sort_by_key(|click| click.at);
    let selectors: Vec<_> = clicks.iter().map(|click| &click.click).collect();
    // A program that waits for the page to load is part of the page, and has begun already.
    let has_begun = engine::mentions_loading(&program.code);
    if !has_begun {
        browser.evaluate(&format!("{HANDLE}.load('{CODE_PATH}', {})", program.module))?;
        browser.tab.forget();
    }

    let tab = &mut browser.tab;
    tab.deadline = Deadline::after(limit);
    let start = ask(tab, &format!("{HANDLE}.start({})", json!(selectors)))?;
    let points = answer(tab, start)?;
    let started = Instant::now();
    let mut inputs = Vec::new();
    for (index, click) in clicks.into_iter().enumerate() {
        inputs.push(press(tab, click, &points[index], started)?);
    }
    for input in inputs {
        tab.await_reply(input)?;
    }
    await_end(tab)?;

    let mut calls: Vec<Call> = Vec::new();
    for event in std::mem::take(&mut tab.events) {
        let time = calls.last().map_or(0.0, |call| call.time);
        calls.extend(call_in(tab, &event, time)?);
    }
    replay::lines(program, &calls)
}

/// Clicks on time even while the page is busy, and then where the element was at the start.
/// The reply to the command that this gives comes once the page has dealt with the click.
fn press(tab: &mut DevTools, click: &Click, first_point: &Value, started: Instant) -> Result<u64> {
    let at = Duration::from_millis(click.at.into());
    tab.sleep_until(started + at.saturating_sub(AIM_AHEAD))?;
    let aim = ask(tab, &format!("{HANDLE}.locate({})", json!(click.click)))?;
    tab.sleep_until(started + at)?;
    tab.catch_up()?;
    let point = if tab.has_reply(aim) || first_point.is_null() {
        answer(tab, aim)?
    } else {
        first_point.clone()
    };
    if point.is_null() {
        return Err(Error::NothingToClick(click.click.clone()));
    }
    let mut mouse = |kind| {
        let event = json!({ "type": kind, "x": point["x"], "y": point["y"], "button": "left", "clickCount": 1 });
        tab.send("Input.dispatchMouseEvent", event)
    };
    mouse("mousePressed")?;
    mouse("mouseReleased")
}

/// Waits until the page has had a quiet moment with nothing left to wait for.
fn await_end(tab: &mut DevTools) -> Result<()> {
    loop {
        let seen = tab.events.len();
        let quiet = ask(tab, &format!("{HANDLE}.quiet()"))?;
        answer(tab, quiet)?;
        while is_loading(tab, "Network.responseReceived") {
            tab.receive(GLANCE)?;
        }
        let waiting = Instant::now();
        while is_loading(tab, "Network.loadingFinished") && waiting.elapsed() < BODY_PATIENCE {
            tab.receive(GLANCE)?;
        }
        let is_traffic = |event: &Value| {
            event["method"]
                .as_str()
                .is_some_and(|method| method.starts_with("Network."))
        };
        if !tab.events[seen..].iter().any(is_traffic) {
            return Ok(());
        }
    }
}

/// Whether some request has neither failed nor reached the event `stage`.
fn is_loading(tab: &DevTools, stage: &str) -> bool {
    let ids = |method| tab.events_of(method).map(|event| &event["requestId"]);
    let over: HashSet<_> = ids(stage).chain(ids("Network.loadingFailed")).collect();
    ids("Network.requestWillBeSent").any(|id| !over.contains(id))
}

/// The console call or uncaught error that `event` reports. `time` is that of the one before.
fn call_in(tab: &mut DevTools, event: &Value, time: f64) -> Result<Option<Call>> {
    let params = &event["params"];
    match event["method"].as_str() {
        Some("Runtime.consoleAPICalled") => read_call(tab, params, PROMISE_DEPTH).map(Some),
        Some("Runtime.exceptionThrown") => {
            let details = &params["exceptionDetails"];
            let mut call = describe(tab, &details["exception"], PROMISE_DEPTH)?;
            let text = details["text"].as_str().unwrap_or_default();
            call.in_promise = text.starts_with("Uncaught (in promise)");
            call.time = time;
            Ok(Some(call))
        }
        _ => Ok(None),
    }
}

/// A script cannot see into a promise. So the probe passes each one to the real console,
/// whose preview has its state at that moment.
fn read_call(tab: &mut DevTools, params: &Value, depth: u32) -> Result<Call> {
    let arguments = params["args"].as_array().map_or(&[][..], Vec::as_slice);
    let text = params["args"][0]["value"].as_str().unwrap_or_default();
    let mut call: Call = serde_json::from_str(text)
        .map_err(|_| Error::failed("something other than the program wrote to the console"))?;
    for promise in arguments.iter().skip(1) {
        let state = &named(&promise["preview"]["properties"], "[[PromiseState]]")["value"];
        if state == "pending" || depth == 0 {
            call.promises.push(None);
            continue;
        }
        let inside = tab.call(
            "Runtime.getProperties",
            json!({ "objectId": promise["objectId"], "ownProperties": true }),
        )?;
        let result = &named(&inside["internalProperties"], "[[PromiseResult]]")["value"];
        let mut outcome = describe(tab, result, depth - 1)?;
        outcome.method = if state == "rejected" {
            "reject"
        } else {
            "resolve"
        }
        .into();
        call.promises.push(Some(outcome));
    }
    Ok(call)
}

/// Has the probe describe a value that the browser has told us of, as the call `throw`.
fn describe(tab: &mut DevTools, remote: &Value, depth: u32) -> Result<Call> {
    let window = tab.call("Runtime.evaluate", json!({ "expression": "this" }))?;
    let fields = ["objectId", "value", "unserializableValue"].into_iter();
    let argument: Value = fields
        .filter_map(|field| Some((field, remote.get(field)?.clone())))
        .collect();
    tab.call(
        "Runtime.callFunctionOn",
        json!({
            "objectId": window["result"]["objectId"],
            "functionDeclaration": format!("function (value) {{ {HANDLE}.report('throw', [value]); }}"),
            "arguments": [argument],
        }),
    )?;
    let report = tab.events_of("Runtime.consoleAPICalled").last().cloned();
    tab.forget();
    read_call(tab, &report.unwrap_or_default(), depth)
}

fn named<'a>(properties: &'a Value, name: &str) -> &'a Value {
    let mut properties = properties.as_array().into_iter().flatten();
    properties
        .find(|property| property["name"] == name)
        .unwrap_or(&Value::Null)
}
