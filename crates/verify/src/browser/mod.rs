//! Starting a headless browser and talking to it, and a driver for Chromium, Chrome or Edge.

mod chromium;
mod connection;
mod firefox;
mod keys;
mod launch;

pub(crate) use connection::Connection;
pub(crate) use launch::Instance;

use crate::process::{Deadline, GLANCE};
use crate::{Error, Result};
use data_encoding::BASE64;
use engine::Browser;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::{Value, json};
use std::path::Path;
use std::time::Duration;

/// How long the browser may take over any one step.
pub(crate) const LIMIT: Duration = Duration::from_secs(60);

const NOT_IN_A_URL_PATH: &AsciiSet = &CONTROLS.add(b' ').add(b'#').add(b'?').add(b'%');

/// A browser with a throwaway profile and no way out to the network.
/// Dropping it ends its processes and removes the profile.
pub struct Chromium {
    pub(crate) tab: Connection,
    version: String,
    _instance: Instance,
}

impl Chromium {
    pub fn launch() -> Result<Self> {
        let mut instance = Instance::launch(Browser::Chromium)?;
        let control = &mut instance.control;
        let about = control.call("Browser.getVersion", json!({}))?;
        let product = about["product"].as_str().unwrap_or_default();
        let version = product.rsplit('/').next().unwrap_or_default().to_string();
        let target = control.call("Target.createTarget", json!({ "url": "about:blank" }))?;
        let path = format!(
            "/devtools/page/{}",
            target["targetId"].as_str().unwrap_or_default()
        );
        let mut tab = Connection::connect(instance.port, &path, Deadline::after(LIMIT))?;
        tab.call("Page.enable", json!({}))?;
        tab.call("Runtime.enable", json!({}))?;
        tab.call(
            "Emulation.setFocusEmulationEnabled",
            json!({ "enabled": true }),
        )?;
        Ok(Self {
            tab,
            version,
            _instance: instance,
        })
    }

    /// Such as `140.0.7339.80`.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// Sends any command of the [DevTools protocol](https://chromedevtools.github.io/devtools-protocol/).
    pub fn call(&mut self, method: &str, params: Value) -> Result<Value> {
        self.tab.deadline = Deadline::after(LIMIT);
        self.tab.call(method, params)
    }

    /// Opens a local file, and waits until it has loaded.
    pub fn open_file(&mut self, path: &Path) -> Result<()> {
        let path = std::path::absolute(path)?
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/");
        let path = utf8_percent_encode(path.trim_start_matches('/'), NOT_IN_A_URL_PATH);
        self.open(&format!("file:///{path}"))
    }

    pub(crate) fn open(&mut self, url: &str) -> Result<()> {
        self.tab.forget();
        let navigation = self.call("Page.navigate", json!({ "url": url }))?;
        if let Some(problem) = navigation["errorText"].as_str() {
            return Err(Error::Failed(format!("cannot open {url}: {problem}")));
        }
        // The page that is being left may still report a load of its own.
        let is_arrival =
            |event: &Value| event["params"]["frame"]["loaderId"] == navigation["loaderId"];
        let is_load = |event: &Value| event["method"] == "Page.loadEventFired";
        while !self
            .tab
            .events
            .iter()
            .skip_while(|event| !is_arrival(event))
            .any(is_load)
        {
            self.tab.receive(GLANCE)?;
        }
        Ok(())
    }

    /// The value of a JavaScript expression as JSON, awaited if it is a promise.
    pub fn evaluate(&mut self, expression: &str) -> Result<Value> {
        self.tab.deadline = Deadline::after(LIMIT);
        let id = ask(&mut self.tab, expression)?;
        answer(&mut self.tab, id)
    }

    /// Presses a key, named as `KeyboardEvent.key` names it: `a`, ` `, `ArrowRight`, `Shift+Tab`.
    pub fn press(&mut self, key: &str) -> Result<()> {
        let mut events = keys::press(key).into_iter();
        events.try_for_each(|event| self.call("Input.dispatchKeyEvent", event).map(drop))
    }

    /// Sets the size of the window, in CSS pixels.
    pub fn set_size(&mut self, width: u32, height: u32) -> Result<()> {
        let metrics =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", metrics)
            .map(drop)
    }

    /// Sets `prefers-color-scheme`.
    pub fn set_dark(&mut self, dark: bool) -> Result<()> {
        let scheme =
            json!({ "name": "prefers-color-scheme", "value": if dark { "dark" } else { "light" } });
        self.call(
            "Emulation.setEmulatedMedia",
            json!({ "features": [scheme] }),
        )
        .map(drop)
    }

    /// What the window shows, as a PNG.
    pub fn screenshot(&mut self) -> Result<Vec<u8>> {
        self.bytes("Page.captureScreenshot", json!({}))
    }

    /// The page printed as a PDF, on the paper that its own `@page` rule asks for.
    pub fn pdf(&mut self) -> Result<Vec<u8>> {
        let options = json!({ "preferCSSPageSize": true, "printBackground": true, "generateTaggedPDF": true });
        self.bytes("Page.printToPDF", options)
    }

    /// The errors that nothing has caught since the page was opened.
    pub fn uncaught_errors(&mut self) -> Result<Vec<String>> {
        self.evaluate("0")?;
        let thrown = self.tab.events_of("Runtime.exceptionThrown");
        Ok(thrown
            .map(|event| describe(&event["exceptionDetails"]))
            .collect())
    }

    fn bytes(&mut self, method: &str, params: Value) -> Result<Vec<u8>> {
        let reply = self.call(method, params)?;
        let text = reply["data"].as_str().unwrap_or_default();
        BASE64.decode(text.as_bytes()).map_err(Error::failed)
    }
}

/// Starts evaluating an expression, for [`answer`] to finish.
pub(crate) fn ask(tab: &mut Connection, expression: &str) -> Result<u64> {
    let params = json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
    tab.send("Runtime.evaluate", params)
}

pub(crate) fn answer(tab: &mut Connection, id: u64) -> Result<Value> {
    let mut reply = tab.await_reply(id)?;
    match reply.get("exceptionDetails") {
        Some(details) => Err(Error::Failed(describe(details))),
        None => Ok(reply["result"]["value"].take()),
    }
}

fn describe(details: &Value) -> String {
    let description = details["exception"]["description"].as_str();
    description
        .or(details["text"].as_str())
        .unwrap_or_default()
        .to_string()
}
