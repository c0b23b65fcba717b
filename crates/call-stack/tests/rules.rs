//! Rules that hold for any sequence of calls and returns.

use call_stack::{CallStack, Overflow};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn functions_return_in_the_reverse_of_the_order_they_were_called(calls: Vec<u8>) {
        let mut stack = CallStack::new();
        for call in &calls {
            stack.push(call).unwrap();
        }
        for call in calls.iter().rev() {
            prop_assert!(!stack.is_empty());
            prop_assert_eq!(stack.running(), Some(&call));
            prop_assert_eq!(stack.pop(), Some(call));
        }
        prop_assert!(stack.is_empty());
    }

    #[test]
    fn an_overflow_leaves_the_stack_usable(limit in 1..50_usize) {
        let mut stack = CallStack::with_limit(limit);
        for depth in 0..limit {
            stack.push(depth).unwrap();
        }
        prop_assert_eq!(stack.push(limit), Err(Overflow));
        prop_assert_eq!(stack.pop(), Some(limit - 1));
        prop_assert_eq!(stack.push(0), Ok(()));
    }
}
