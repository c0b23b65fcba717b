//! Rules that hold for any set of timers.

use callback_queue::{CallbackQueue, WaitingTable};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::iter::from_fn;
use std::time::Duration;

fn ms(count: u8) -> Duration {
    Duration::from_millis(count.into())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn timers_fire_by_deadline_then_by_creation_and_never_early(delays: Vec<u8>, now: u8) {
        let mut table = WaitingTable::new();
        let mut timers: Vec<(u8, usize)> = delays.into_iter().zip(0..).collect();
        for &timer in &timers {
            table.start(ms(timer.0), timer);
        }
        timers.retain(|&(delay, _)| delay <= now);
        timers.sort_unstable();
        prop_assert_eq!(from_fn(|| table.take_due(ms(now))).collect::<Vec<_>>(), timers);
    }

    #[test]
    fn only_cancelled_timers_fail_to_fire(timers: Vec<(u8, bool)>) {
        let mut table = WaitingTable::new();
        for &(delay, cancelled) in &timers {
            let ticket = table.start(ms(delay), cancelled);
            if cancelled {
                prop_assert_eq!(table.cancel(ticket), Some(true));
            }
        }
        let fired: Vec<bool> = from_fn(|| table.take_due(Duration::MAX)).collect();
        prop_assert_eq!(fired, vec![false; timers.iter().filter(|timer| !timer.1).count()]);
    }

    #[test]
    fn tasks_leave_in_the_order_they_came(tasks: Vec<u8>) {
        let mut queue = CallbackQueue::new();
        tasks.iter().for_each(|&task| queue.push(task));
        prop_assert_eq!(from_fn(|| queue.pop()).collect::<Vec<_>>(), tasks);
    }
}
