//! A headless browser process with a throwaway profile.

use super::LIMIT;
use super::devtools::DevTools;
use crate::process::{Deadline, GLANCE, Process, scratch_folder};
use crate::{Error, Result, find_browser};
use serde_json::json;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};
use tempfile::TempDir;

const FLAGS: [&str; 17] = [
    "--headless",
    "--disable-gpu",
    "--no-first-run",
    "--remote-debugging-port=0",
    // Nothing leaves this machine.
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    // Nothing of the user's is touched.
    "--disable-extensions",
    "--use-mock-keychain",
    "--password-store=basic",
    // The page is treated as one that somebody is looking at, and is gone once it is left.
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-back-forward-cache",
];

const CLOSE_LIMIT: Duration = Duration::from_secs(5);

/// A running browser. Dropping it ends its processes and removes its profile.
pub(super) struct Instance {
    pub port: u16,
    /// The connection to the browser as a whole.
    pub control: DevTools,
    // The fields are dropped in this order.
    process: Process,
    _stderr: Stderr,
    _profile: TempDir,
}

/// The lines of the browser's stderr, which closes when the last of its processes ends.
struct Stderr(Receiver<String>);

impl Instance {
    pub fn launch() -> Result<Self> {
        let path = find_browser()?;
        let profile = scratch_folder()?;
        let mut command = Command::new(&path);
        command
            .args(FLAGS)
            .arg(format!("--user-data-dir={}", profile.path().display()));
        // Chromium refuses to start as root with its sandbox on.
        if is_owned_by_root(profile.path())? {
            command.arg("--no-sandbox");
        }
        // On Linux, crash reports would go to the user's own settings, whatever the profile.
        command
            .env("CHROME_CONFIG_HOME", profile.path())
            .arg("about:blank");
        command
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
        let (port, endpoint) = stderr.await_endpoint(&path, deadline)?;
        Ok(Self {
            port,
            control: DevTools::connect(port, &endpoint, deadline)?,
            process,
            _stderr: stderr,
            _profile: profile,
        })
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // Asked politely, it removes its own temporary files. Failing that, it is killed.
        if self.control.send("Browser.close", json!({})).is_ok() {
            let _ = self.process.ends_within(CLOSE_LIMIT);
        }
    }
}

impl Stderr {
    /// The port and path at which the browser says that it listens.
    fn await_endpoint(&self, browser: &Path, deadline: Deadline) -> Result<(u16, String)> {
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
                        expected: "a Chromium-family browser",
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

fn endpoint(line: &str) -> Option<(u16, String)> {
    let address = line
        .trim()
        .strip_prefix("DevTools listening on ws://127.0.0.1:")?;
    let (port, path) = address.split_at(address.find('/')?);
    Some((port.parse().ok()?, path.to_string()))
}

/// The owner of a folder that we have only now made is the user that we run as.
#[cfg(unix)]
fn is_owned_by_root(folder: &Path) -> io::Result<bool> {
    Ok(std::os::unix::fs::MetadataExt::uid(&folder.metadata()?) == 0)
}

#[cfg(not(unix))]
fn is_owned_by_root(_: &Path) -> io::Result<bool> {
    Ok(false)
}
