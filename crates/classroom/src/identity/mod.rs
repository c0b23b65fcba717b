//! Which submission is whose.
//!
//! There is one rule. The strongest evidence that points at somebody decides: the account
//! that handed the work in, then an address, then an id, then a name. Weaker evidence that
//! points elsewhere is reported, and where it leaves real doubt nobody is credited.
//!
//! | Module | Job |
//! | --- | --- |
//! | `name` | how alike two names are |
//! | `register` | what an address, id or name says |
//! | `lookalikes`, `accounts` | what the accounts of Moodle and Canvas say |
//! | `signatures`, `strangers` | weighing the rest, and who is left over |
//! | `attempts` | which of one person's submissions is the latest |

mod accounts;
mod attempts;
mod groups;
mod lookalikes;
mod name;
mod register;
mod signatures;
mod strangers;
#[cfg(test)]
mod tests;

pub(crate) use name::Name;
pub(crate) use register::{Finding, Known, Register};

use crate::person::System;
use crate::submission::Submission;
use crate::{Assignment, Missing, Person, Problem};
use std::collections::{BTreeMap, HashSet};

const HOW_TO_SETTLE: &str =
    "correct its name or id, or say whose it is in `--overrides`, with its place under `Source`";

/// One learner, and everything that they handed in, from first to last.
pub(crate) struct Entrant {
    pub person: Person,
    /// The variant that the handout gave them.
    pub variant: Option<String>,
    pub submissions: Vec<Submission>,
}

impl Entrant {
    /// The submission that counts.
    pub fn last(&self) -> Option<&Submission> {
        self.submissions.last()
    }
}

/// A class, while its submissions are being placed.
pub(crate) struct Seating<'a> {
    register: Register,
    /// The first so many people of the register are expected to hand in.
    expected: usize,
    placed: BTreeMap<usize, Vec<Submission>>,
    /// Those who may be behind a submission that was not placed.
    in_doubt: HashSet<usize>,
    problems: &'a mut Vec<Problem>,
}

impl<'a> Seating<'a> {
    /// Without a roster, those who were given a variant are the roster.
    pub fn new(roster: &[Person], given: &[Assignment], problems: &'a mut Vec<Problem>) -> Self {
        let mut register = Register::of(roster);
        let people: Vec<_> = given.iter().map(Assignment::person).collect();
        let seats = pair(&people, &register);
        for ((person, seat), assignment) in people.into_iter().zip(seats).zip(given) {
            let seat = match seat {
                Some(seat) => seat,
                None => register.add(person.clone(), true),
            };
            register.learn(seat, &person);
            register.people[seat].variant = Some(assignment.variant.clone());
        }
        Self {
            expected: if roster.is_empty() {
                given.len()
            } else {
                roster.len()
            },
            register,
            placed: BTreeMap::new(),
            in_doubt: HashSet::new(),
            problems,
        }
    }

    /// Takes every submission to be one learner's, whatever it says.
    pub fn all_of_one(self, mut submissions: Vec<Submission>) -> Vec<Entrant> {
        let named = submissions.iter().find(|it| !it.typed.name.is_empty());
        let Some(first) = named.or(submissions.first()) else {
            return Vec::new();
        };
        let seat = self
            .register
            .find(&first.typed, first.variant.as_deref())
            .seat();
        let known = seat.map(|seat| &self.register.people[seat]);
        let person = known.map_or(&first.typed, |it| &it.person).clone();
        self.problems
            .extend(attempts::sort(&person, &mut submissions));
        vec![Entrant {
            person,
            variant: known.and_then(|it| it.variant.clone()),
            submissions,
        }]
    }

    /// Gives those who handed something in, and those who were expected to and did not.
    pub fn place(mut self, mut submissions: Vec<Submission>) -> (Vec<Entrant>, Vec<Missing>) {
        lookalikes::disown(&mut submissions, &self.register);
        let (uploaded, signed) = submissions.into_iter().partition(|it| it.account.is_some());
        self.place_by_account(uploaded);
        self.place_by_signature(signed);
        self.remark_on_strangers();

        let (mut entrants, mut missing) = (Vec::new(), Vec::new());
        for (seat, known) in self.register.people.into_iter().enumerate() {
            let (person, variant) = (known.person, known.variant);
            if let Some(mut submissions) = self.placed.remove(&seat) {
                self.problems
                    .extend(attempts::sort(&person, &mut submissions));
                entrants.push(Entrant {
                    person,
                    variant,
                    submissions,
                });
            } else if seat < self.expected {
                let in_doubt = self.in_doubt.contains(&seat);
                missing.push(Missing { person, in_doubt });
            }
        }
        (entrants, missing)
    }
}

/// For each of `people`, their seat in the register of another list of the same class.
/// No seat is given twice. Namesakes whom nothing tells apart are paired in order.
pub(crate) fn pair(people: &[Person], register: &Register) -> Vec<Option<usize>> {
    let findings = people.iter().map(|it| register.find(it, None));
    let mut findings: Vec<_> = findings.enumerate().collect();
    findings.sort_by_key(|it| !matches!(it.1, Finding::Proven(_)));
    let (mut seats, mut taken) = (vec![None; people.len()], HashSet::new());
    for (index, finding) in findings {
        let person = &people[index];
        let mut options = match &finding {
            Finding::Conflict(seats, _) => seats.clone(),
            finding => Vec::from_iter(finding.seat()),
        };
        options.retain(|&seat| {
            let known = &register.people[seat].person;
            match finding {
                Finding::Conflict(..) => known.name == person.name && known.proof().is_none(),
                // Two lists with different ids for one name speak of two people, unless the
                // id is one of Moodle's, which change with each assignment.
                Finding::Likely(..) => {
                    (person.email.is_some() && person.email == known.email)
                        || [person, known]
                            .iter()
                            .any(|it| it.account(System::Moodle).is_some())
                }
                _ => true,
            }
        });
        seats[index] = options.into_iter().find(|&seat| taken.insert(seat));
    }
    seats
}
