//! Tells the download of a group assignment from that of an ordinary one.
//!
//! A group's files are named as a person's are, and in Moodle a mark under its number would go
//! to whoever has that number. An assignment is for groups or for people, never both.

use super::Seating;
use super::accounts::Uploads;
use super::name::{Likeness, Name};
use crate::download::Sender;
use crate::names;
use crate::person::System;
use std::collections::HashMap;

/// How the names of groups tend to start.
const GROUP_WORDS: &str = "group team pair gruppe grupo groupe gruppo groep equipe equipo группа";

/// What the accounts of one download show of the kind of assignment.
#[derive(Default)]
struct Signs {
    has_group: bool,
    has_known_person: bool,
    accounts: usize,
    /// Of the accounts, those with a name such as `The Loopers`.
    unlike_people: usize,
    signed: usize,
    /// Of those signed, the sheets that bear their account's name.
    signed_alike: usize,
    /// Of those, the ones with a name such as `Team Red`.
    signed_as_group: usize,
}

impl Signs {
    fn show_groups(&self) -> bool {
        self.has_group || (self.signed > 1 && self.signed_alike == 0)
    }

    fn show_people(&self) -> bool {
        // A large class may have someone with only one name, but not one learner in ten.
        let names_are_peoples = 10 * self.unlike_people < self.accounts;
        let signed_as_person = self.signed_alike - self.signed_as_group;
        self.has_known_person || (names_are_peoples && 2 * signed_as_person >= self.signed.max(1))
    }
}

impl Seating<'_> {
    /// The roster's groups, by their names as Canvas would squash them.
    pub(super) fn members(&self) -> HashMap<String, Vec<usize>> {
        let mut members = HashMap::<_, Vec<_>>::new();
        for (seat, known) in self.register.people.iter().enumerate() {
            if let Some(group) = &known.person.group {
                members
                    .entry(names::words(group).concat())
                    .or_default()
                    .push(seat);
            }
        }
        members
    }

    /// Marks the accounts that are groups', and those that may be.
    pub(super) fn find_groups(
        &self,
        accounts: &mut [Uploads],
        members: &HashMap<String, Vec<usize>>,
    ) {
        let download = |uploads: &Uploads| (uploads.account.system, uploads.signed().argument);
        let mut signs = HashMap::<_, Signs>::new();
        for uploads in accounts.iter() {
            let (name, typed) = (uploads.name(), Name::new(&uploads.signed().typed.name));
            let is_alike = !typed.is_empty() && typed.likeness(&name) > Likeness::Clash;
            let sounds_like_group = sounds_like_group(&name, uploads.account.system);
            let signs = signs.entry(download(uploads)).or_default();
            signs.has_group |= uploads.account.sender == Sender::Group
                || members.contains_key(&name.squashed())
                || (sounds_like_group && !is_alike);
            signs.has_known_person |= self.is_known_person(uploads);
            signs.signed += usize::from(!typed.is_empty());
            signs.signed_alike += usize::from(is_alike);
            signs.signed_as_group += usize::from(is_alike && sounds_like_group);
            signs.accounts += 1;
            signs.unlike_people += usize::from(is_unlike_a_persons(&name));
        }
        for uploads in accounts {
            // Older Moodles give each member a folder, as in `Team Red-Ada Lovelace_501`.
            if uploads.account.sender != Sender::Person || self.is_known_person(uploads) {
                continue;
            }
            let signs = &signs[&download(uploads)];
            match signs.show_groups() {
                true => uploads.account.sender = Sender::Group,
                false => uploads.may_be_group = !signs.show_people(),
            }
        }
    }

    fn is_known_person(&self, uploads: &Uploads) -> bool {
        let name = uploads.name();
        !self.register.namesakes(&name).is_empty()
            || self.listed(&uploads.account).is_some_and(|seat| {
                let listed = &self.register.people[seat].name;
                !listed.is_empty() && listed.fits(&name)
            })
    }
}

fn sounds_like_group(name: &Name, system: System) -> bool {
    GROUP_WORDS.split(' ').any(|word| match system {
        System::Moodle => name.words.first().is_some_and(|it| it == word),
        System::Canvas => !name.is_full() && name.squashed().starts_with(word),
    })
}

/// Groups that name themselves choose `Red Team`, `The Loopers`, `Callbacks` or `Ada & Alan`.
fn is_unlike_a_persons(name: &Name) -> bool {
    let is_telling =
        |word: &String| names::is_among(word, GROUP_WORDS) || names::is_among(word, "and und");
    let spelling = &name.spelling;
    // Scripts without capitals, such as Chinese, may write a whole name as one word.
    (!name.is_full() && spelling.contains(char::is_lowercase))
        || name.words.iter().any(is_telling)
        || spelling.starts_with("the ")
        || spelling.contains(|it: char| it.is_numeric() || "&+".contains(it))
}
