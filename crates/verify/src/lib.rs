//! Runs a program on the real Node or browser installed on this machine.
//!
//! [`Runtimes`] runs programs and gives back lines that can be compared with the
//! engine's. [`Chromium`] is the small driver for Chromium underneath, which also serves to
//! test pages and to print them.
//!
//! | Module | Job |
//! | --- | --- |
//! | `find` | where the runtimes are installed |
//! | `node`, `page` | one real run on each host, watched by a probe from `js/` |
//! | `site` | the program's `network`, `page` and `files`, served on loopback |
//! | `replay` | a browser's console calls, formatted by the engine |
//! | `compare` | whether a real output is one of ours, and whether a stall is to blame |
//! | `browser` | a headless browser, driven over the DevTools protocol or WebDriver BiDi |

mod browser;
mod compare;
mod error;
mod find;
mod node;
mod page;
mod process;
mod replay;
mod runtimes;
mod site;

pub use browser::Chromium;
pub use compare::{Comparison, Nearest, Seen, Verdict};
pub use error::{Error, Result};
pub use find::parse_browser;
pub use node::find_node;
pub use process::interrupt;
pub use runtimes::{Runtimes, time_needed};
