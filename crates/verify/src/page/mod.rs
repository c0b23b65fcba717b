//! One run in a real browser. What differs between browsers is behind [`Tab`].

mod chromium;
mod firefox;

use crate::browser::{Connection, LIMIT};
use crate::process::{Deadline, GLANCE};
use crate::replay::{self, Call};
use crate::site::{CODE_PATH, PAGE_PATH, Site};
use crate::{Error, Result};
use engine::{Browser, Click, Line, Program};
use serde_json::{Value, json};
use std::collections::HashSet;
use std::time::{Duration, Instant};

const PROBE: &str = concat!(
    "(() => {",
    include_str!("../../js/describe.js"),
    include_str!("../../js/reroute.js"),
    include_str!("../../js/call-list.js"),
    include_str!("../../js/page-probe.js"),
    "})();"
);

/// Where the probe keeps what we call.
const HANDLE: &str = "this[Symbol.for('looplings')]";

/// Tells `js/call-list.js` not to look into promises.
const NO_LOOKING: &str = "#no-looking";

/// How long before a click we look where its element is.
const AIM_AHEAD: Duration = Duration::from_millis(15);

/// A body that the program never reads may never be reported as loaded.
const BODY_PATIENCE: Duration = Duration::from_millis(300);

/// The one tab of a browser that has the probe in every page.
pub(crate) trait Tab {
    fn version(&self) -> &str;

    fn connection(&mut self) -> &mut Connection;

    fn request_events(&self) -> &'static RequestEvents;

    /// Waits until the page has loaded.
    fn open(&mut self, url: &str) -> Result<()>;

    /// Starts evaluating an expression, for [`Self::answer`] to finish.
    fn ask(&mut self, expression: &str) -> Result<u64>;

    /// The value as JSON, awaited if it is a promise.
    fn answer(&mut self, id: u64) -> Result<Value>;

    /// Is told where each click is likely to land, before the program starts.
    fn prepare_clicks(&mut self, _points: &[Value]) -> Result<()> {
        Ok(())
    }

    /// Starts a click. The reply to the command that this gives comes once the page has
    /// dealt with it.
    fn click(&mut self, index: usize, point: &Value) -> Result<u64>;

    /// The program's console calls and uncaught errors, in order.
    fn calls(&mut self) -> Result<Vec<Call>>;
}

/// What a browser calls the events in the life of a request.
pub(crate) struct RequestEvents {
    /// Where each of them has the id of its request, as a JSON pointer.
    id: &'static str,
    sent: &'static str,
    answered: &'static str,
    finished: &'static str,
    failed: &'static str,
}

pub(crate) fn launch(family: Browser) -> Result<Box<dyn Tab>> {
    Ok(match family {
        Browser::Chromium => Box::new(chromium::launch()?),
        Browser::Firefox => Box::new(firefox::Firefox::launch()?),
    })
}

pub(crate) fn run(tab: &mut dyn Tab, program: &Program, limit: Duration) -> Result<Vec<Line>> {
    let mut calls = watch(tab, program, limit, "")?;
    // To see into a promise, the probe in Firefox has to handle it, which hides an unhandled
    // rejection. Then the order comes from a second run, in which it does not look.
    if calls.iter().any(|call| call.hid_rejection) {
        let first = std::mem::replace(&mut calls, watch(tab, program, limit, NO_LOOKING)?);
        replay::copy_promises(first, &mut calls)?;
    }
    replay::lines(program, &calls)
}

/// `fragment` ends the URL of the page.
fn watch(
    tab: &mut dyn Tab,
    program: &Program,
    limit: Duration,
    fragment: &str,
) -> Result<Vec<Call>> {
    // Each run has a port, and so an origin, of its own.
    let site = Site::serve(program)?;
    tab.connection().deadline = Deadline::after(LIMIT);
    tab.open(&format!("{}/{PAGE_PATH}{fragment}", site.origin()))?;
    let mut clicks: Vec<&Click> = program.front.user.iter().collect();
    clicks.sort_by_key(|click| click.at);
    let selectors: Vec<_> = clicks.iter().map(|click| &click.click).collect();
    // A program that waits for the page to load is part of the page, and has begun already.
    let has_begun = program.sees_page_load();
    if !has_begun {
        evaluate(
            tab,
            &format!("{HANDLE}.load('{CODE_PATH}', {})", program.module),
        )?;
        tab.connection().forget();
    }
    let points = evaluate(tab, &format!("{}.map({HANDLE}.locate)", json!(selectors)))?;
    tab.prepare_clicks(points.as_array().map_or(&[], Vec::as_slice))?;

    tab.connection().deadline = Deadline::after(limit);
    evaluate(tab, &format!("{HANDLE}.start()"))?;
    let started = Instant::now();
    let mut inputs = Vec::new();
    for (index, click) in clicks.into_iter().enumerate() {
        let point = await_click(tab, click, &points[index], started)?;
        inputs.push(tab.click(index, &point)?);
    }
    for input in inputs {
        tab.connection().await_reply(input)?;
    }
    await_end(tab)?;
    tab.calls()
}

fn evaluate(tab: &mut dyn Tab, expression: &str) -> Result<Value> {
    let id = tab.ask(expression)?;
    tab.answer(id)
}

/// Waits until it is time to click, and says where. If the page is too busy to ask, that is
/// where the element was at the start.
fn await_click(
    tab: &mut dyn Tab,
    click: &Click,
    first_point: &Value,
    started: Instant,
) -> Result<Value> {
    let at = Duration::from_millis(click.at.into());
    tab.connection()
        .sleep_until(started + at.saturating_sub(AIM_AHEAD))?;
    let aim = tab.ask(&format!("{HANDLE}.locate({})", json!(click.click)))?;
    tab.connection().sleep_until(started + at)?;
    tab.connection().catch_up()?;
    let point = if tab.connection().has_reply(aim) || first_point.is_null() {
        tab.answer(aim)?
    } else {
        first_point.clone()
    };
    if point.is_null() {
        return Err(Error::NothingToClick(click.click.clone()));
    }
    Ok(point)
}

/// Waits until the page has had a quiet moment with nothing left to wait for.
fn await_end(tab: &mut dyn Tab) -> Result<()> {
    let requests = tab.request_events();
    loop {
        let seen = requests.count(tab.connection());
        evaluate(tab, &format!("{HANDLE}.quiet()"))?;
        let connection = tab.connection();
        while requests.any_short_of(requests.answered, connection) {
            connection.receive(GLANCE)?;
        }
        let waiting = Instant::now();
        while requests.any_short_of(requests.finished, connection)
            && waiting.elapsed() < BODY_PATIENCE
        {
            connection.receive(GLANCE)?;
        }
        if requests.count(connection) == seen {
            return Ok(());
        }
    }
}

impl RequestEvents {
    fn count(&self, connection: &Connection) -> usize {
        let methods = [self.sent, self.answered, self.finished, self.failed];
        methods
            .iter()
            .flat_map(|method| connection.events_of(method))
            .count()
    }

    /// Whether some request has neither failed nor reached the event `stage`.
    fn any_short_of(&self, stage: &'static str, connection: &Connection) -> bool {
        let ids = |method| {
            connection
                .events_of(method)
                .map(|event| event.pointer(self.id))
        };
        let over: HashSet<_> = ids(stage).chain(ids(self.failed)).collect();
        ids(self.sent).any(|id| !over.contains(&id))
    }
}
