//! The allocator, with a count of what it has handed out.
#![expect(unsafe_code, reason = "an allocator")]

use engine::overrun::{Cause, Limits};
use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::sync::atomic::{AtomicIsize, Ordering};

// Boa makes a great many small blocks, and mimalloc takes a fifth off its time. It is built
// by the C compiler that Rust links with, which on Windows need not be there.
#[cfg(unix)]
use mimalloc::MiMalloc as Heap;
#[cfg(not(unix))]
use std::alloc::System as Heap;

/// Each thread reports in steps of this much, to keep the shared count off the hot path.
const STEP: usize = 1 << 20;

static IN_USE: AtomicIsize = AtomicIsize::new(0);

thread_local! {
    static UNREPORTED: Cell<isize> = const { Cell::new(0) };
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// In bytes, give or take a megabyte for each thread.
pub fn in_use() -> usize {
    IN_USE.load(Ordering::Relaxed).max(0).unsigned_abs()
}

struct Counting;

// SAFETY: every call goes to `Heap` unchanged, and the counting allocates nothing.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        resize(0, layout.size(), || unsafe { Heap.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        resize(0, layout.size(), || unsafe { Heap.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        resize(layout.size(), size, || unsafe {
            Heap.realloc(block, layout, size)
        })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-layout.size().cast_signed());
        unsafe { Heap.dealloc(block, layout) }
    }
}

fn resize(old: usize, new: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    let block = if new >> 20 >= Limits::USUAL.megabytes {
        std::ptr::null_mut()
    } else {
        allocate()
    };
    if block.is_null() {
        // Given null, Boa would abort, or throw an error that another machine would not.
        super::end("the program", Cause::Memory, Limits::USUAL);
    }
    count(new.cast_signed() - old.cast_signed());
    block
}

fn count(bytes: isize) {
    UNREPORTED.set(UNREPORTED.get() + bytes);
    if UNREPORTED.get().unsigned_abs() >= STEP {
        IN_USE.fetch_add(UNREPORTED.take(), Ordering::Relaxed);
    }
}
