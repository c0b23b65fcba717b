//! Work that came through Moodle or Canvas counts for the account that handed it in.

use super::name::{Likeness, Name};
use super::register::{Finding, Key};
use super::{HOW_TO_SETTLE, Seating};
use crate::download::{Account, Sender};
use crate::person::System;
use crate::problem::quoted;
use crate::submission::Submission;
use crate::{Person, names};
use std::collections::{BTreeMap, HashMap};

/// All that one account handed in.
pub(super) struct Uploads {
    pub account: Account,
    submissions: Vec<Submission>,
    /// Whether nothing shows that the account is a person's.
    pub may_be_group: bool,
}

/// Whom an account belongs to.
enum Owner {
    /// The roster is the system's own, and lists the account.
    Listed(usize),
    Matched(usize),
    Members(Vec<usize>),
    /// One of these, but nothing says which.
    Unclear(Vec<usize>),
    Stranger,
}

impl Uploads {
    /// The submission whose word on its writer is the best.
    pub fn signed(&self) -> &Submission {
        let fullness = |it: &&Submission| {
            (
                it.is_settled,
                it.typed.proof().is_some(),
                it.typed.name.len(),
            )
        };
        let best = self.submissions.iter().max_by_key(fullness);
        best.expect("an account is known by its uploads")
    }

    pub fn name(&self) -> Name {
        match self.account.sender {
            Sender::Person => Name::new(&self.account.name),
            Sender::Anonymous | Sender::Group => Name::default(),
        }
    }

    /// Two accounts in one scope are two people. Moodle numbers people anew in each assignment.
    fn scope(&self) -> (System, usize) {
        let is_lasting = self.account.system == System::Canvas && self.account.takes_marks();
        let argument = if is_lasting {
            usize::MAX
        } else {
            self.signed().argument
        };
        (self.account.system, argument)
    }
}

impl Seating<'_> {
    pub(super) fn place_by_account(&mut self, submissions: Vec<Submission>) {
        let mut accounts = BTreeMap::new();
        for submission in submissions {
            let Some(account) = submission.account.clone() else {
                continue;
            };
            // In Moodle, a group and a person may have one number.
            let name = (account.system == System::Moodle).then(|| account.name.clone());
            let key = (account.system, account.sender, account.number.clone(), name);
            let uploads = accounts.entry(key).or_insert(Uploads {
                account,
                submissions: Vec::new(),
                may_be_group: false,
            });
            uploads.submissions.push(submission);
        }
        let mut accounts: Vec<_> = accounts.into_values().collect();
        let members = self.members();
        self.find_groups(&mut accounts, &members);

        let owners: Vec<_> = accounts.iter().map(|it| self.owner(it, &members)).collect();
        let mut claimants = HashMap::<_, usize>::new();
        for (uploads, owner) in accounts.iter().zip(&owners) {
            if let Owner::Listed(seat) | Owner::Matched(seat) = owner {
                *claimants.entry((*seat, uploads.scope())).or_default() += 1;
            }
        }
        for (uploads, owner) in accounts.into_iter().zip(owners) {
            let owner = match owner {
                Owner::Matched(seat) if claimants[&(seat, uploads.scope())] > 1 => {
                    Owner::Unclear(vec![seat])
                }
                owner => owner,
            };
            self.seat(uploads, owner);
        }
    }

    pub(super) fn listed(&self, account: &Account) -> Option<usize> {
        let key = Key::Account(account.system, account.number.clone());
        let holder = self.register.holders(&key).first();
        holder.copied().filter(|_| account.takes_marks())
    }

    fn owner(&self, uploads: &Uploads, members: &HashMap<String, Vec<usize>>) -> Owner {
        let (register, account) = (&self.register, &uploads.account);
        let (name, signed) = (uploads.name(), uploads.signed());
        let group = members.get(&names::words(&account.name).concat());
        if let Some(group) = group.filter(|_| account.sender == Sender::Group) {
            return Owner::Members(group.clone());
        }
        let likeness = |seat: usize| name.likeness(&register.people[seat].name);
        // A Moodle folder with somebody else's name on it is not theirs, whatever its number.
        let is_theirs =
            |&seat: &usize| account.system == System::Canvas || likeness(seat) > Likeness::Clash;
        if let Some(seat) = self.listed(account).filter(is_theirs) {
            return Owner::Listed(seat);
        } else if account.sender == Sender::Group && !signed.is_settled {
            return Owner::Stranger;
        }
        // Nobody has two numbers in Canvas.
        let is_free = |&seat: &usize| {
            let has_number = register.people[seat]
                .person
                .account(System::Canvas)
                .is_some();
            !(has_number && account.system == System::Canvas && account.takes_marks())
        };
        let namesakes = Vec::from_iter(register.namesakes(&name).iter().copied().filter(is_free));
        let may_be = |seat: &usize| match namesakes.is_empty() {
            true => likeness(*seat) >= Likeness::Fits && is_free(seat),
            false => namesakes.contains(seat),
        };
        // A plain roster may hold the system's numbers, or the school's, which can be the same
        // by chance. So there a number counts only where the name agrees.
        let numbered = register.holders(&Key::id(&account.number)).iter().copied();
        let numbered = Vec::from_iter(numbered.filter(|seat| !name.is_empty() && may_be(seat)));
        match (
            register.find(&signed.typed, signed.variant.as_deref()),
            &numbered[..],
            &namesakes[..],
        ) {
            (Finding::Proven(seat) | Finding::Named(seat), ..) if signed.is_settled => {
                Owner::Matched(seat)
            }
            (_, &[seat], _) | (_, _, &[seat]) => Owner::Matched(seat),
            (Finding::Proven(seat) | Finding::Named(seat), ..) if may_be(&seat) => {
                Owner::Matched(seat)
            }
            (Finding::Conflict(seats, _), _, []) if name.is_empty() => Owner::Unclear(seats),
            (Finding::Likely(seat, _), _, []) if name.is_empty() => Owner::Unclear(vec![seat]),
            (.., []) => Owner::Stranger,
            _ => Owner::Unclear(namesakes),
        }
    }

    fn seat(&mut self, mut uploads: Uploads, owner: Owner) {
        let account = uploads.account.clone();
        for submission in &mut uploads.submissions {
            submission
                .account
                .iter_mut()
                .for_each(|it| it.sender = account.sender);
        }
        let (name, signed) = (uploads.name(), uploads.signed());
        let typed = Name::new(&signed.typed.name);
        let seat = match &owner {
            Owner::Members(seats) => {
                for &seat in seats {
                    self.placed
                        .entry(seat)
                        .or_default()
                        .extend(uploads.submissions.clone());
                }
                return;
            }
            Owner::Listed(seat) | Owner::Matched(seat) => *seat,
            Owner::Unclear(_) | Owner::Stranger => {
                // `Ada Lovelace` reads better than `lovelaceada`.
                let is_better =
                    account.system == System::Canvas && typed.likeness(&name) == Likeness::Same;
                let shown = if is_better {
                    &signed.typed.name
                } else {
                    &account.name
                };
                let number = Some(account.number.as_str()).filter(|it| !it.is_empty());
                // Only a name can show that an id on somebody's paper is this very number.
                let id = number.filter(|_| account.sender == Sender::Person);
                let person = Person {
                    is_anonymous: account.sender == Sender::Anonymous,
                    may_be_group: uploads.may_be_group,
                    ..Person::new(shown, id, None)
                };
                let seat = self.register.add(person, false);
                self.register.people[seat].person.id = number.map(String::from);
                seat
            }
        };
        if let Owner::Unclear(seats) = &owner {
            self.in_doubt.extend(seats);
        }
        let known = &self.register.people[seat];
        let (holder, is_listed) = (known.person.quoted(), known.is_listed);
        let is_copy = |it: &Submission| {
            let typed = Name::new(&it.typed.name);
            let is_unlike = |name: &Name| typed.likeness(name) == Likeness::Clash;
            let other = self
                .register
                .find(&it.typed, None)
                .seat()
                .filter(|&it| it != seat);
            let is_others = other.is_some_and(|it| self.register.people[it].is_listed);
            account.sender != Sender::Group
                && !known.name.is_empty()
                && ((is_listed && is_others) || (is_unlike(&name) && is_unlike(&known.name)))
        };
        let copies: Vec<_> = uploads
            .submissions
            .iter()
            .filter(|it| is_copy(it))
            .collect();
        for copy in &copies {
            let writer = copy.typed.quoted();
            let message =
                format!("the sheet says {writer}, and counts for {holder}, who handed it in");
            self.problems
                .push(copy.remark(message, "check that it is their own sheet"));
        }
        if account.sender == Sender::Group && !is_listed && self.expected > 0 {
            let message = format!(
                "the roster does not say who is in {}",
                quoted(&account.name)
            );
            let hint =
                "give a roster with a column headed `Group`, such as Moodle's grading worksheet";
            self.problems.push(signed.remark(message, hint));
        } else if !account.takes_marks() && !is_listed && self.expected > 0 {
            let message = format!("{holder} cannot be matched to one person on the roster");
            self.problems.push(signed.remark(message, HOW_TO_SETTLE));
        }
        let is_own_word = copies.is_empty() && account.sender != Sender::Group;
        if is_own_word && !matches!(owner, Owner::Unclear(_)) && (is_listed || typed.fits(&name)) {
            self.register.learn(seat, &signed.typed);
        }
        if account.takes_marks() {
            self.register.give(seat, account.system, &account.number);
        }
        self.placed
            .entry(seat)
            .or_default()
            .extend(uploads.submissions);
    }
}
