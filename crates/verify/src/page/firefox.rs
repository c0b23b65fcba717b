//! A page in Firefox, driven over [WebDriver BiDi](https://w3c.github.io/webdriver-bidi/).

use super::{HANDLE, PROBE, RequestEvents, Tab};
use crate::browser::{Connection, Instance};
use crate::replay::Call;
use crate::{Error, Result};
use engine::Browser;
use serde_json::{Value, json};

const REQUESTS: RequestEvents = RequestEvents {
    id: "/request/request",
    sent: "network.beforeRequestSent",
    answered: "network.responseStarted",
    finished: "network.responseCompleted",
    failed: "network.fetchError",
};

pub(super) struct Firefox {
    instance: Instance,
    version: String,
    /// The id of the one tab.
    context: Value,
    /// Where the mice of each click wait.
    aims: Vec<Value>,
}

impl Firefox {
    pub fn launch() -> Result<Self> {
        let mut instance = Instance::launch(Browser::Firefox)?;
        let control = &mut instance.control;
        let session = control.call("session.new", json!({ "capabilities": {} }))?;
        let version = session["capabilities"]["browserVersion"].as_str();
        let mut tree = control.call("browsingContext.getTree", json!({}))?;
        let context = tree["contexts"][0]["context"].take();
        let probe = json!({ "functionDeclaration": format!("() => {{ {PROBE} }}") });
        control.call("script.addPreloadScript", probe)?;
        let events = [
            REQUESTS.sent,
            REQUESTS.answered,
            REQUESTS.finished,
            REQUESTS.failed,
        ];
        let subscription = json!({ "events": events, "contexts": [context] });
        control.call("session.subscribe", subscription)?;
        if cfg!(windows) {
            // Windows ignores `TZ`. An older Firefox lacks this command, and keeps local time.
            let zone = json!({ "timezone": "UTC", "contexts": [context] });
            let _ = control.call("emulation.setTimezoneOverride", zone);
        }
        Ok(Self {
            version: version.unwrap_or_default().to_string(),
            instance,
            context,
            aims: Vec::new(),
        })
    }

    /// Starts the actions of each named mouse, all side by side.
    fn act<const N: usize>(&mut self, mice: [(&str, Vec<Value>); N]) -> Result<u64> {
        let mice =
            mice.map(|(id, actions)| json!({ "type": "pointer", "id": id, "actions": actions }));
        let params = json!({ "context": self.context, "actions": mice[..] });
        self.connection().send("input.performActions", params)
    }

    fn act_and_wait(&mut self, mouse: &str, actions: Vec<Value>) -> Result<()> {
        let id = self.act([(mouse, actions)])?;
        self.connection().await_reply(id).map(drop)
    }
}

fn button(action: &str) -> Value {
    json!({ "type": action, "button": 0 })
}

fn move_to(point: &Value) -> Value {
    let pixel = |axis: &str| point[axis].as_f64().unwrap_or_default() as u32;
    json!({ "type": "pointerMove", "x": pixel("x"), "y": pixel("y") })
}

fn mice_of(click: usize) -> [String; 2] {
    [format!("presses {click}"), format!("releases {click}")]
}

impl Tab for Firefox {
    fn version(&self) -> &str {
        &self.version
    }

    fn connection(&mut self) -> &mut Connection {
        &mut self.instance.control
    }

    fn request_events(&self) -> &'static RequestEvents {
        &REQUESTS
    }

    fn open(&mut self, url: &str) -> Result<()> {
        if !self.aims.is_empty() {
            // The last program's mice are let go on its own page.
            let params = json!({ "context": self.context });
            self.connection().call("input.releaseActions", params)?;
        }
        self.connection().forget();
        let params = json!({ "context": self.context, "url": url, "wait": "complete" });
        self.connection().call("browsingContext.navigate", params)?;
        Ok(())
    }

    /// BiDi has a form of its own for objects, so the value travels as text.
    fn ask(&mut self, expression: &str) -> Result<u64> {
        let params = json!({
            "expression": format!("{HANDLE}.asJson({expression})"),
            "target": { "context": self.context },
            "awaitPromise": true,
        });
        self.connection().send("script.evaluate", params)
    }

    fn answer(&mut self, id: u64) -> Result<Value> {
        let reply = self.connection().await_reply(id)?;
        if let Some(problem) = reply["exceptionDetails"]["text"].as_str() {
            return Err(Error::failed(problem));
        }
        let text = reply["result"]["value"].as_str().unwrap_or_default();
        serde_json::from_str(text).map_err(Error::failed)
    }

    /// Firefox waits for the page after each action of one mouse, so other tasks would get
    /// between the press and the release. Two mice can act at once, so each click has one that
    /// presses and one that releases. To be able to release, that one must press beforehand,
    /// which it does in the corner, where the probe hides it from the program.
    fn prepare_clicks(&mut self, points: &[Value]) -> Result<()> {
        self.aims = points.to_vec();
        for (click, point) in points.iter().enumerate() {
            let [presses, releases] = mice_of(click);
            let corner = move_to(&json!({ "x": 0, "y": 0 }));
            let (down, up) = (button("pointerDown"), button("pointerUp"));
            self.act_and_wait(&releases, vec![corner.clone(), down.clone()])?;
            self.act_and_wait(&presses, vec![corner, down, up, move_to(point)])?;
            self.act_and_wait(&releases, vec![move_to(point)])?;
        }
        Ok(())
    }

    fn click(&mut self, click: usize, point: &Value) -> Result<u64> {
        let has_moved = self.aims[click] != *point;
        let actions = |action| {
            let follow = has_moved.then(|| move_to(point));
            follow.into_iter().chain([button(action)]).collect()
        };
        let [presses, releases] = mice_of(click);
        self.act([
            (&presses, actions("pointerDown")),
            (&releases, actions("pointerUp")),
        ])
    }

    fn calls(&mut self) -> Result<Vec<Call>> {
        let id = self.ask(&format!("{HANDLE}.keptCalls()"))?;
        serde_json::from_value(self.answer(id)?).map_err(Error::failed)
    }
}
