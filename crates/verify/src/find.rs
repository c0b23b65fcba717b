//! Where the real runtimes are installed.

use crate::{Error, Result};
use std::env;
use std::path::{Path, PathBuf};

const BROWSER_COMMANDS: [&str; 8] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "microsoft-edge-stable",
    "msedge",
];

/// The path of Chromium, Chrome or Edge. `LOOPLINGS_BROWSER` overrides the search.
pub fn find_browser() -> Result<PathBuf> {
    let places = if cfg!(windows) {
        let programs = [
            r"Chromium\Application\chrome.exe",
            r"Google\Chrome\Application\chrome.exe",
            r"Microsoft\Edge\Application\msedge.exe",
        ];
        under(&windows_folders(), &programs)
    } else if cfg!(target_os = "macos") {
        let programs = [
            "Applications/Chromium.app/Contents/MacOS/Chromium",
            "Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
            "Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
        ];
        let folders: Vec<_> = env::home_dir().into_iter().chain(["/".into()]).collect();
        under(&folders, &programs)
    } else {
        let programs = [
            "usr/bin/chromium",
            "snap/bin/chromium",
            "opt/google/chrome/chrome",
            "opt/microsoft/msedge/msedge",
        ];
        under(&["/".into()], &programs)
    };
    let mut found = candidates("LOOPLINGS_BROWSER", &BROWSER_COMMANDS, places)?;
    found.next().ok_or(Error::NoBrowser)
}

/// Every Node that is installed, the one that the shell would run first.
pub(crate) fn find_nodes() -> Result<impl Iterator<Item = PathBuf>> {
    let places = if cfg!(windows) {
        under(&windows_folders(), &[r"nodejs\node.exe"])
    } else {
        let folders = ["/opt/homebrew", "/usr/local", "/usr"].map(PathBuf::from);
        under(&folders, &["bin/node"])
    };
    candidates("LOOPLINGS_NODE", &["node", "nodejs"], places)
}

fn candidates(
    variable: &'static str,
    commands: &[&str],
    places: Vec<PathBuf>,
) -> Result<std::vec::IntoIter<PathBuf>> {
    if let Some(value) = env::var_os(variable).filter(|value| !value.is_empty()) {
        let chosen = which::which(&value).map_err(|_| Error::BadOverride {
            variable,
            value: value.to_string_lossy().into_owned(),
        })?;
        return Ok(vec![chosen].into_iter());
    }
    let names = commands.iter().map(PathBuf::from).chain(places);
    let found: Vec<_> = names.flat_map(which::which_all).flatten().collect();
    Ok(found.into_iter())
}

fn windows_folders() -> Vec<PathBuf> {
    let variables = ["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"];
    let folders = variables.into_iter().filter_map(env::var_os);
    folders.map(PathBuf::from).collect()
}

fn under(folders: &[PathBuf], programs: &[&str]) -> Vec<PathBuf> {
    let in_each = |program| {
        folders
            .iter()
            .map(move |folder| Path::join(folder, program))
    };
    programs.iter().flat_map(in_each).collect()
}
