//! A page in Chromium, whose console reports each call and each uncaught error as it happens.

use super::{HANDLE, PROBE, RequestEvents, Tab};
use crate::browser::{Connection, answer, ask};
use crate::replay::Call;
use crate::{Chromium, Error, Result};
use serde_json::{Value, json};

/// How many promises deep the value of a printed promise is followed.
const PROMISE_DEPTH: u32 = 4;

const REQUESTS: RequestEvents = RequestEvents {
    id: "/requestId",
    sent: "Network.requestWillBeSent",
    answered: "Network.responseReceived",
    finished: "Network.loadingFinished",
    failed: "Network.loadingFailed",
};

/// A browser that has the probe in every page.
pub(super) fn launch() -> Result<Chromium> {
    let mut browser = Chromium::launch()?;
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

impl Tab for Chromium {
    fn version(&self) -> &str {
        Chromium::version(self)
    }

    fn connection(&mut self) -> &mut Connection {
        &mut self.tab
    }

    fn request_events(&self) -> &'static RequestEvents {
        &REQUESTS
    }

    fn open(&mut self, url: &str) -> Result<()> {
        Chromium::open(self, url)
    }

    fn ask(&mut self, expression: &str) -> Result<u64> {
        ask(&mut self.tab, expression)
    }

    fn answer(&mut self, id: u64) -> Result<Value> {
        answer(&mut self.tab, id)
    }

    fn click(&mut self, _: usize, point: &Value) -> Result<u64> {
        let mut mouse = |kind| {
            let event = json!({ "type": kind, "x": point["x"], "y": point["y"], "button": "left", "clickCount": 1 });
            self.tab.send("Input.dispatchMouseEvent", event)
        };
        mouse("mousePressed")?;
        mouse("mouseReleased")
    }

    fn calls(&mut self) -> Result<Vec<Call>> {
        let mut calls: Vec<Call> = Vec::new();
        for event in std::mem::take(&mut self.tab.events) {
            let time = calls.last().map_or(0.0, |call| call.time);
            calls.extend(call_in(&mut self.tab, &event, time)?);
        }
        Ok(calls)
    }
}

/// The console call or uncaught error that `event` reports. `time` is that of the one before.
fn call_in(tab: &mut Connection, event: &Value, time: f64) -> Result<Option<Call>> {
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
fn read_call(tab: &mut Connection, params: &Value, depth: u32) -> Result<Call> {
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
fn describe(tab: &mut Connection, remote: &Value, depth: u32) -> Result<Call> {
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
