//! How often Boa collects garbage.

use boa_gc::{Finalize, Gc, Trace, empty_trace};
use std::cell::Cell;
use std::mem::MaybeUninit;

/// This makes the collector wait for about the garbage of ten runs.
const BALLAST_BYTES: usize = 4 << 20;

/// An unoptimised build copies each piece over the stack, which in WebAssembly is small.
const PIECES: usize = if cfg!(target_family = "wasm") { 16 } else { 1 };

/// It is never written to, so it takes no real memory.
struct Ballast {
    _room: MaybeUninit<[u8; BALLAST_BYTES / PIECES]>,
}

impl Finalize for Ballast {}

#[expect(unsafe_code, reason = "Boa's trait for what its heap can hold")]
// SAFETY: it holds no pointer into the heap.
unsafe impl Trace for Ballast {
    empty_trace!();
}

/// Call it before making a context. It has collections on this thread come more seldom.
///
/// By itself Boa collects in nearly every run, and goes through all of our compiled scripts each
/// time. It has no setting for that, but waits longer for good once a collection has found much
/// in use. So it is shown a large object, while the heap is still empty and quick to go through.
pub(crate) fn prepare() {
    thread_local!(static IS_PREPARED: Cell<bool> = const { Cell::new(false) });
    if !IS_PREPARED.replace(true) {
        show_ballast();
        boa_gc::force_collect();
    }
}

/// Kept apart, so that no caller's frame has to make room for the ballast.
#[inline(never)]
fn show_ballast() {
    let _ballast = [(); PIECES].map(|()| {
        Gc::new(Ballast {
            _room: MaybeUninit::uninit(),
        })
    });
    // Boa looks at its threshold just before it allocates.
    drop(Gc::new(()));
}
