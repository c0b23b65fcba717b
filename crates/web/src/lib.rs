//! Looplings in a browser.
//!
//! `site` writes a course as static pages. Their scripts, under `page/`, load this same crate
//! as WebAssembly and talk to a [`Server`] in JSON. It runs natively too, which is how it is tested.
//!
//! ```
//! let request = r#"{"today": 0, "ask": {"run": {"source": "console.log(1 + 1)"}}}"#;
//! let reply = looplings_web::Server::default().call(request);
//! assert!(reply.contains(r#""text":"2""#));
//! ```
//!
//! | Module | Job |
//! | --- | --- |
//! | `server` | the requests and replies, which `page/protocol.ts` mirrors |
//! | `session`, `challenge`, `playground` | the tutor, the checker and the engine behind them |
//! | `bundle`, `storage` | the course and the progress, as a page holds them |
//! | `markup` | HTML for the code and Markdown in a reply |
//! | `wasm` | the functions that the worker calls |

mod bundle;
mod challenge;
mod markup;
mod playground;
mod server;
mod session;
#[cfg(not(target_family = "wasm"))]
pub mod site;
mod source;
mod storage;
#[cfg(target_family = "wasm")]
mod wasm;

pub use bundle::Bundle;
pub use server::Server;
