//! Where the real runtimes are installed.

use crate::{Error, Result};
use engine::Browser;
use std::env;
use std::path::{Path, PathBuf};

const CHROMIUM_COMMANDS: [&str; 8] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "microsoft-edge-stable",
    "msedge",
];

/// The kind of browser that `LOOPLINGS_BROWSER` names, or else one that is installed.
/// Chromium goes first, since its order is the usual one.
pub(crate) fn installed_browser() -> Result<Browser> {
    if let Some(path) = chosen("LOOPLINGS_BROWSER")? {
        return Ok(kind_of(&path));
    }
    let mut browsers = [Browser::Chromium, Browser::Firefox].into_iter();
    browsers
        .find(|&browser| find_browser(browser).is_ok())
        .ok_or(Error::NoBrowser)
}

/// The path of such a browser. `LOOPLINGS_BROWSER` overrides the search, if it names one.
pub(crate) fn find_browser(browser: Browser) -> Result<PathBuf> {
    if let Some(path) = chosen("LOOPLINGS_BROWSER")?.filter(|path| kind_of(path) == browser) {
        return Ok(path);
    }
    let (found, missing) = match browser {
        Browser::Chromium => (
            search(&CHROMIUM_COMMANDS, chromium_places()),
            Error::NoChromium,
        ),
        Browser::Firefox => (
            search(&["firefox", "firefox-esr"], firefox_places()),
            Error::NoFirefox,
        ),
    };
    found.into_iter().next().ok_or(missing)
}

/// Reads the name of a browser, as in `--browser`.
pub fn parse_browser(name: &str) -> std::result::Result<Browser, &'static str> {
    match name.to_lowercase().as_str() {
        "chromium" | "chrome" | "edge" => Ok(Browser::Chromium),
        "firefox" => Ok(Browser::Firefox),
        _ => Err("use `chromium` or `firefox`"),
    }
}

fn kind_of(path: &Path) -> Browser {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match name.to_lowercase().contains("firefox") {
        true => Browser::Firefox,
        false => Browser::Chromium,
    }
}

fn chromium_places() -> Vec<PathBuf> {
    if cfg!(windows) {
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
        under(&macos_folders(), &programs)
    } else {
        let programs = [
            "usr/bin/chromium",
            "snap/bin/chromium",
            "opt/google/chrome/chrome",
            "opt/microsoft/msedge/msedge",
        ];
        under(&["/".into()], &programs)
    }
}

fn firefox_places() -> Vec<PathBuf> {
    if cfg!(windows) {
        under(&windows_folders(), &[r"Mozilla Firefox\firefox.exe"])
    } else if cfg!(target_os = "macos") {
        under(
            &macos_folders(),
            &["Applications/Firefox.app/Contents/MacOS/firefox"],
        )
    } else {
        let programs = [
            "usr/bin/firefox",
            "usr/bin/firefox-esr",
            "snap/bin/firefox",
            "opt/firefox/firefox",
        ];
        under(&["/".into()], &programs)
    }
}

/// Every Node that is installed, the one that the shell would run first.
pub(crate) fn find_nodes() -> Result<Vec<PathBuf>> {
    if let Some(path) = chosen("LOOPLINGS_NODE")? {
        return Ok(vec![path]);
    }
    let places = if cfg!(windows) {
        under(&windows_folders(), &[r"nodejs\node.exe"])
    } else {
        let folders = ["/opt/homebrew", "/usr/local", "/usr"].map(PathBuf::from);
        under(&folders, &["bin/node"])
    };
    Ok(search(&["node", "nodejs"], places))
}

/// The program that an environment variable names, if it is set.
fn chosen(variable: &'static str) -> Result<Option<PathBuf>> {
    let value = env::var_os(variable).filter(|value| !value.is_empty());
    let program = value.map(|value| {
        which::which(&value).map_err(|_| Error::BadOverride {
            variable,
            value: value.to_string_lossy().into_owned(),
        })
    });
    program.transpose()
}

fn search(commands: &[&str], places: Vec<PathBuf>) -> Vec<PathBuf> {
    let names = commands.iter().map(PathBuf::from).chain(places);
    names.flat_map(which::which_all).flatten().collect()
}

fn macos_folders() -> Vec<PathBuf> {
    env::home_dir().into_iter().chain(["/".into()]).collect()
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
