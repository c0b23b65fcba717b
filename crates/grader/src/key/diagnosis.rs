//! The false beliefs that lead to a wrong answer.

use super::Key;
use crate::beliefs::{Belief, Believer};
use crate::reading::{Reader, is_blank};
use crate::{Mark, Prediction};

impl Key {
    /// The wrong answer of each belief that leads to one, commonest belief first. Several
    /// may give the same answer.
    pub fn believers(&self) -> Vec<&Believer> {
        let believers = self.believers.all(self);
        believers.filter(|believer| self.errs(believer)).collect()
    }

    /// The wrong answer that `belief` leads to, if it does. This takes one replay.
    pub fn believer(&self, belief: &Belief) -> Option<&Believer> {
        let believer = self.believers.one(self, belief);
        believer.filter(|believer| self.errs(believer))
    }

    /// Names the beliefs under which the program prints exactly what was typed.
    pub(super) fn diagnosed(&self, mut mark: Mark, text: &str, prediction: &Prediction) -> Mark {
        if !mark.verdict.is_right() {
            let believers = self.believers.all(self);
            let alike = believers.filter(|believer| self.expects(believer, text, prediction));
            mark.misconceptions = alike.map(|believer| believer.belief.id).collect();
        }
        mark
    }

    /// An output that is not the usual one may still be a possible one.
    fn errs(&self, believer: &Believer) -> bool {
        let prediction = self.read(&believer.lines.join("\n"));
        let judged = prediction.and_then(|prediction| self.judge(&prediction));
        judged.is_ok_and(|(mark, _)| !mark.verdict.is_right())
    }

    fn expects(&self, believer: &Believer, text: &str, prediction: &Prediction) -> bool {
        let lines: Vec<_> = believer.lines.iter().map(String::as_str).collect();
        let known = &prediction.reader.known;
        let is_new = |line: &&str| !is_blank(line) && known.printed(line).is_none();
        if !lines.iter().any(is_new) {
            return self.agrees(prediction, &lines);
        }
        // The believer expects lines that the program never prints, so read the answer
        // again as if they were the right ones.
        let templates = self.templates.iter();
        let template = |line: &str| {
            let line = known.printed(line)?;
            let mut templates = templates.clone();
            let found = templates
                .find(|&(&index, _)| known.printed(&self.usual.lines[index].text) == Some(line));
            found.map(|(_, template)| template)
        };
        let mut unexpected = self.usual.texts();
        unexpected.retain(|text| !is_blank(text) && template(text).is_none());
        let unexpected: Vec<_> = unexpected.into_iter().map(String::from).collect();
        let expected = lines.iter().map(|&line| (line, template(line)));
        let reading = Reader::new(expected, &unexpected, &self.program.code).read(text);
        reading.is_ok_and(|prediction| prediction.is_usual())
    }
}
