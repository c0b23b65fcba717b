//! Rules that hold however microtasks queue each other.

use microtask_queue::MicrotaskQueue;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn one_checkpoint_runs_everything_in_the_order_it_was_queued(
        offspring in prop::collection::vec(0..4_usize, 0..50),
    ) {
        let microtasks = MicrotaskQueue::new();
        microtasks.push(0);
        let (mut queued, mut ran) = (1, Vec::new());
        microtasks.checkpoint(|number: usize| {
            ran.push(number);
            for _ in 0..offspring.get(number).copied().unwrap_or(0) {
                microtasks.push(queued);
                queued += 1;
            }
        });
        prop_assert!(microtasks.is_empty());
        prop_assert_eq!(ran, (0..queued).collect::<Vec<_>>());
    }

    #[test]
    fn a_checkpoint_never_starts_inside_another(jobs: Vec<u8>) {
        let microtasks = MicrotaskQueue::new();
        jobs.iter().for_each(|&job| microtasks.push(job));
        let mut ran = Vec::new();
        microtasks.checkpoint(|job| {
            microtasks.checkpoint(|_| panic!("a microtask interrupted another"));
            ran.push(job);
        });
        prop_assert_eq!(ran, jobs);
    }
}
