//! What a user should know about a run besides its output, and the words for it.

use crate::{Missing, Run};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Note {
    #[error(
        "Assumed that {0} answers after 100 ms with the body {{}}, since the program has no `network`."
    )]
    AssumedResponse(String),
    #[error("Assumed that {}. The output does not depend on its details.", .0.assumption())]
    Assumed(Missing),
    #[error("The program keeps going, so only how it starts is graded.")]
    OnlyTheStart,
    #[error(
        "Chance decides part of this, so every outcome that it allows is right. Delays and numbers shown here are one draw."
    )]
    OneDraw,
    #[error("No line runs: the whole program is checked first, and line {line} is a syntax error.")]
    NeverStarts { line: usize },
    #[error(
        "The program listens for `{0}`, which never happens: for a click, add `user: [{{at: 50, click: \"button\"}}]` to the front matter."
    )]
    NobodyClicks(String),
    #[error(
        "The program listens for `{0}`, which never happens: the only thing that a `user` does is click."
    )]
    NeverHappens(String),
    #[error("Node never exits here: a message port with a listener is still open.")]
    PortLeftOpen,
    #[error(
        "The program throws a ReferenceError: {0}. Check that it is complete, and that the host is the one you meant."
    )]
    UnknownName(String),
    #[error("Browsers and Node word this {name} differently: \"{message}\". Only its name counts.")]
    OwnWords { name: String, message: String },
}

impl Run {
    /// Sentences to show beside any result of this run.
    pub fn notes(&self) -> Vec<String> {
        let assumed = self.assumed_urls.iter().cloned().map(Note::AssumedResponse);
        let unknown_name = self.uncaught.iter().find_map(|&index| {
            let (_, cause) = self.lines[index].text.split_once("ReferenceError: ")?;
            let is_unknown = cause.ends_with("is not defined");
            is_unknown.then(|| Note::UnknownName(cause.into()))
        });
        let own_words = self.own_words.first().map(|words| Note::OwnWords {
            name: words.name.clone(),
            message: words.message.clone(),
        });
        let notes = assumed.chain(self.host_notes.clone());
        let notes = notes.chain(unknown_name).chain(own_words);
        notes.map(|note| note.to_string()).collect()
    }
}
