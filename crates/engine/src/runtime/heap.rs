//! How often Boa collects garbage.

use boa_gc::{Finalize, Gc, Trace, empty_trace};
use std::cell::Cell;
use std::mem::MaybeUninit;

/// A command that makes fewer contexts than this would lose more by taking fresh memory.
const CONTEXTS_BEFORE_BALLAST: u64 = 16;

/// Together they make the collector wait for about the garbage of ten runs.
const BALLASTS: usize = 64;
const BALLAST_BYTES: usize = 60 << 10;

struct Ballast {
    _room: MaybeUninit<[u8; BALLAST_BYTES]>,
}

impl Finalize for Ballast {}

#[expect(unsafe_code, reason = "Boa's trait for what its heap can hold")]
// SAFETY: it holds no pointer into the heap.
unsafe impl Trace for Ballast {
    empty_trace!();
}

/// Call it before making a context. On a thread that makes many, it has collections come more seldom.
///
/// By itself Boa collects in nearly every run, and goes through all of our compiled scripts each
/// time. It has no setting for that, but waits longer for good once a collection has found much
/// in use. So it is shown some large objects.
pub(super) fn prepare() {
    thread_local!(static CONTEXTS: Cell<u64> = const { Cell::new(0) });
    if CONTEXTS.replace(CONTEXTS.get() + 1) == CONTEXTS_BEFORE_BALLAST {
        let _room = MaybeUninit::uninit();
        let ballasts = Vec::from_iter((0..BALLASTS).map(|_| Gc::new(Ballast { _room })));
        drop(ballasts);
        boa_gc::force_collect();
    }
}
