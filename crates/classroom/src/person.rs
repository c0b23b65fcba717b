//! What is known of one person.

use crate::names;
use std::collections::HashMap;

/// A system that keeps the class's accounts and marks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum System {
    Canvas,
    Moodle,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize)]
pub struct Person {
    pub name: String,
    pub id: Option<String>,
    pub email: Option<String>,
    /// A login or a second number, which finds them as well as `id` does.
    #[serde(skip)]
    pub(crate) other_ids: Vec<String>,
    /// Their number in Canvas, and their participant number in one Moodle assignment.
    #[serde(skip)]
    pub(crate) accounts: [Option<String>; 2],
    #[serde(skip)]
    pub(crate) group: Option<String>,
    /// Whether `name` is only a code, as in blind marking.
    #[serde(skip)]
    pub(crate) is_anonymous: bool,
    /// Whether they are known only from a download that could as well be of groups.
    #[serde(skip)]
    pub(crate) may_be_group: bool,
    /// Whether the roster says that they handed in late.
    #[serde(skip)]
    pub(crate) is_late: bool,
}

impl Person {
    pub(crate) fn new(name: &str, id: Option<&str>, email: Option<&str>) -> Self {
        Self {
            name: names::tidy(name),
            id: id.map(names::tidy_id),
            email: email.map(names::tidy),
            ..Self::default()
        }
    }

    pub(crate) fn account(&self, system: System) -> Option<&str> {
        self.accounts[system as usize].as_deref()
    }

    pub(crate) fn set_account(&mut self, system: System, number: &str) {
        self.accounts[system as usize] = Some(number.into());
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = &str> {
        self.id.iter().chain(&self.other_ids).map(String::as_str)
    }

    /// What tells them from a namesake.
    pub(crate) fn proof(&self) -> Option<&str> {
        self.id.as_deref().or(self.email.as_deref())
    }

    /// `Wei Li (8)`, between backticks.
    pub(crate) fn quoted(&self) -> String {
        crate::problem::quoted(&self.label(self.proof()))
    }

    pub(crate) fn label(&self, proof: Option<&str>) -> String {
        match proof.filter(|proof| !self.name.contains(proof)) {
            Some(proof) => format!("{} ({proof})", self.name).trim().into(),
            None => self.name.clone(),
        }
    }
}

/// Each one's name. Namesakes get their id or address too, or failing that the text beside them.
pub(crate) fn labels<'a>(
    people: impl Iterator<Item = (&'a Person, &'a str)> + Clone,
) -> Vec<String> {
    let mut counts = HashMap::<_, usize>::new();
    for (person, _) in people.clone() {
        *counts.entry(&person.name).or_default() += 1;
    }
    let label = |(person, source): (&Person, &str)| {
        let file = source.rsplit(['/', '\\']).next();
        person.label(person.proof().or(file).filter(|_| counts[&person.name] > 1))
    };
    people.map(label).collect()
}
