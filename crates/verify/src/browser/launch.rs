//! A headless browser process with a throwaway profile.

use super::connection::Connection;
use super::{LIMIT, chromium, firefox};
use crate::process::{Deadline, GLANCE, Process, scratch_folder, scratch_folder_in};
use crate::site::Site;
use crate::{Error, Result};
use engine::Browser;
use serde_json::json;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};
use tempfile::TempDir;

const CLOSE_LIMIT: Duration = Duration::from_secs(5);

/// A running browser. Dropping it ends its processes and removes its profile.
pub(crate) struct Instance {
    family: Browser,
    pub port: u16,
    /// The connection to the browser as a whole.
    pub control: Connection,
    // The fields are dropped in this order.
    process: Process,
    _stderr: Stderr,
    _profile: TempDir,
    _proxy: Option<Site>,
}

/// The lines of the browser's stderr, which closes when the last of its processes ends.
struct Stderr(Receiver<String>);

impl Instance {
    pub fn launch(family: Browser) -> Result<Self> {
        let path = crate::find::find_browser(family)?;
        let profile = profile_folder(family)?;
        let mut command = Command::new(&path);
        let proxy = match family {
            Browser::Chromium => chromium::prepare(&mut command, profile.path()).map(|()| None)?,
            Browser::Firefox => Some(firefox::prepare(&mut command, profile.path())?),
        };
        command
            .arg("about:blank")
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::piped());

        let (sender, lines) = mpsc::channel();
        let stderr = Stderr(lines);
        let mut process = Process(command.spawn()?);
        let pipe = BufReader::new(process.0.stderr.take().expect("stderr is piped"));
        thread::spawn(move || {
            let mut lines = pipe.split(b'\n').map_while(io::Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned()))
        });
        let deadline = Deadline::after(LIMIT);
        let (port, endpoint) = stderr.await_endpoint(family, &path, deadline)?;
        Ok(Self {
            family,
            port,
            control: Connection::connect(port, &endpoint, deadline)?,
            process,
            _stderr: stderr,
            _profile: profile,
            _proxy: proxy,
        })
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // Asked politely, it removes its own temporary files. Failing that, it is killed.
        let close = match self.family {
            Browser::Chromium => "Browser.close",
            Browser::Firefox => "browser.close",
        };
        if self.control.send(close, json!({})).is_ok() {
            let _ = self.process.ends_within(CLOSE_LIMIT);
        }
    }
}

impl Stderr {
    /// The port and path at which the browser says that it listens.
    fn await_endpoint(
        &self,
        family: Browser,
        browser: &Path,
        deadline: Deadline,
    ) -> Result<(u16, String)> {
        let mut said = String::from("it ended without a word");
        loop {
            deadline.check()?;
            match self.0.recv_timeout(GLANCE) {
                Ok(line) => match endpoint(&line) {
                    Some(endpoint) => return Ok(endpoint),
                    None if line.trim().is_empty() => {}
                    None => said = line,
                },
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Error::NoStart {
                        path: browser.display().to_string(),
                        expected: match family {
                            Browser::Chromium => "a Chromium-family browser",
                            Browser::Firefox => "Firefox",
                        },
                        said,
                    });
                }
            }
        }
    }
}

impl Drop for Stderr {
    /// Waits for the browser's helper processes, which write to the profile as they end.
    fn drop(&mut self) {
        let end = Instant::now() + CLOSE_LIMIT;
        while self
            .0
            .recv_timeout(end.saturating_duration_since(Instant::now()))
            .is_ok()
        {}
    }
}

/// Ubuntu's Firefox is a snap, which sees its own folder but not the temporary one.
fn profile_folder(family: Browser) -> io::Result<TempDir> {
    let snap = std::env::home_dir().map(|home| home.join("snap/firefox/common"));
    match snap.filter(|snap| family == Browser::Firefox && snap.is_dir()) {
        Some(snap) => scratch_folder_in(&snap),
        None => scratch_folder(),
    }
}

fn endpoint(line: &str) -> Option<(u16, String)> {
    let line = line.trim();
    if let Some(address) = line.strip_prefix("WebDriver BiDi listening on ws://") {
        // Firefox calls loopback `localhost` when it may not look that name up.
        let (_, port) = address.rsplit_once(':')?;
        return Some((port.parse().ok()?, "/session".into()));
    }
    let address = line.strip_prefix("DevTools listening on ws://127.0.0.1:")?;
    let (port, path) = address.split_at(address.find('/')?);
    Some((port.parse().ok()?, path.to_string()))
}
