//! Two promise chains take turns: `cargo run --example two_chains`.

use microtask_queue::MicrotaskQueue;

fn main() {
    let microtasks = MicrotaskQueue::new();
    microtasks.push(("left", 1));
    microtasks.push(("right", 1));

    microtasks.checkpoint(|(chain, link)| {
        println!("{chain} chain, link {link}");
        // The next `then` of a chain is queued only when this one has returned.
        if link < 3 {
            microtasks.push((chain, link + 1));
        }
    });
}
