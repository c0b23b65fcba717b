//! Three timers behind a busy script: `cargo run --example three_timers`.

use callback_queue::{CallbackQueue, WaitingTable};
use std::time::Duration;

fn main() {
    let mut table = WaitingTable::new();
    for delay in [300, 0, 100] {
        table.start(Duration::from_millis(delay), delay);
    }

    // The script blocks for a second, so all three fall due before any can run.
    let now = Duration::from_secs(1);
    let mut queue = CallbackQueue::new();
    while let Some(timer) = table.take_due(now) {
        queue.push(timer);
    }

    while let Some(delay) = queue.pop() {
        println!("the {delay} ms timer runs at {} ms", now.as_millis());
    }
}
