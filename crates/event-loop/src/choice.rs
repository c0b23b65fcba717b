//! The seam through which races are replayed.
//!
//! Wherever a real host could go more than one way, the loop numbers the options, with
//! the usual one as 0, and follows a plan. So the same plan always gives the same run,
//! and trying every plan finds every possible order.

use crate::state::State;
use crate::{Event, EventLoop, JobId};

/// One moment at which the run could have gone another way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Choice {
    /// How many ways it could have gone.
    pub options: usize,
    /// The way that it went.
    pub taken: usize,
    /// What raced.
    pub race: Race,
}

/// What raced. `usual` goes first under option 0, and `rival` under the option taken
/// (or under option 1, if the usual one was taken).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Race {
    /// Two tasks could each have been next.
    Tasks { usual: JobId, rival: JobId },
    /// Heavy work could have taken longer.
    Pace,
}

impl<Job> EventLoop<Job> {
    /// Sets the option to take at each choice. When the plan runs out, the loop takes 0.
    pub fn follow(&self, plan: &[usize]) {
        self.state().plan = plan.to_vec();
    }

    /// The choices made so far.
    pub fn choices(&self) -> Vec<Choice> {
        self.state().choices.clone()
    }
}

impl<Job> State<Job> {
    /// Picks one of `options`. `race` describes the contest with a given other option.
    pub(crate) fn choose(&mut self, options: usize, race: impl FnOnce(usize) -> Race) -> usize {
        if options < 2 {
            return 0;
        }
        let planned = self.plan.get(self.choices.len());
        let taken = planned.map_or(0, |&option| option.min(options - 1));
        let choice = Choice {
            options,
            taken,
            race: race(taken.max(1)),
        };
        self.choices.push(choice);
        self.record(Event::Chose(choice));
        taken
    }
}
