//! Spots a program that waits in a loop for the clock, so that the wait can take few steps.

use boa_engine::Context;
use std::cell::{Cell, RefCell};

/// A program that reads the clock this many times in a row is waiting in a loop.
const POLLING_READS: u32 = 32;

/// The clock is often read through a helper or two, so a place includes some of its callers.
const FRAMES_OF_A_PLACE: usize = 6;

/// Recursion can read the clock from any number of places, and the clock must move all the same.
const MAX_PLACES: usize = 16;

/// The line and column that each of the innermost calls has reached.
type Place = [(u32, u32); FRAMES_OF_A_PLACE];

#[derive(Default)]
pub(super) struct Polling {
    reads_in_a_row: Cell<u32>,
    /// Where a waiting program has read the clock since it last jumped.
    places: RefCell<Vec<Place>>,
}

impl Polling {
    pub fn reads_in_a_row(&self) -> u32 {
        self.reads_in_a_row.get()
    }

    /// Notes that the program has done something besides read the clock.
    pub fn stop(&self) {
        if self.reads_in_a_row.take() > POLLING_READS {
            self.places.borrow_mut().clear();
        }
    }

    /// Counts a reading, and says whether the clock should first jump to its next millisecond.
    ///
    /// It jumps when a loop comes round to a place that has seen this millisecond. So the code
    /// after the loop still reads the time at which the loop ended.
    pub fn jumps(&self, variation: u32, context: &Context) -> bool {
        self.reads_in_a_row.update(|reads| reads.saturating_add(1));
        if self.reads_in_a_row() <= POLLING_READS {
            return false;
        }
        let (place, mut places) = (current_place(context), self.places.borrow_mut());
        let visits = places.iter().filter(|&&it| it == place).count();
        let jumps = visits >= turns_per_millisecond(variation) || places.len() >= MAX_PLACES;
        if jumps {
            places.clear();
        }
        places.push(place);
        jumps
    }
}

/// Other [variations](crate::Options::variation) have faster and slower loops. That exposes an
/// output which depends on how often a loop turns, or on its ending on the dot.
fn turns_per_millisecond(variation: u32) -> usize {
    match variation {
        0 => 1,
        1 => 4,
        // Every reading takes a millisecond.
        _ => 0,
    }
}

fn current_place(context: &Context) -> Place {
    let mut place = Place::default();
    for (part, frame) in place.iter_mut().zip(context.stack_trace()) {
        let position = frame.position().position;
        *part = position.map_or((0, 0), |it| (it.line_number(), it.column_number()));
    }
    place
}
