//! A [`Program`], its [`Run`] and its [`trace`] as plain data. Nothing here runs JavaScript.
//!
//! ```
//! use looplings_model::{Host, Program};
//!
//! let program = Program::parse("demo.js", "process.nextTick(() => console.log('a'));")?;
//! assert_eq!(program.host, Host::Node);
//! # Ok::<(), looplings_model::ProgramError>(())
//! ```

mod note;
pub mod overrun;
pub mod pool;
mod program;
pub mod program_file;
mod run;
mod stop;
pub mod syntax;
pub mod text;
pub mod trace;
pub mod words;
pub mod yaml;

pub use event_loop::{Browser, Difference, Host, JobId, Phase, Queue};
pub use note::Note;
pub use pool::on_engine_thread;
pub use program::{
    Click, FilledIn, FrontMatter, MAX_PROGRAM_BYTES, NotADelay, Outside, Program, ProgramError,
    Question, Route, USUAL_DELAY_MS, host_name, parse_host,
};
pub use races::{Choice, FILE_SLACK, Race, SLIP};
pub use run::{Detail, Line, OwnWords, Playback, Run, Unsteady};
pub use stop::{Endless, Missing, Stop};
pub use syntax::SyntaxError;
