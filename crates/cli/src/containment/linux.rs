//! Keeps Linux from preparing memory that a short command will never use.
#![expect(unsafe_code, reason = "calls into the C library")]

const HUGE_PAGE: usize = 2 << 20;

/// More than a verdict needs, and little beside the heap of a long run.
const SPARSE_BYTES: usize = 16 << 20;

/// Call it before any other thread starts.
pub fn spare_memory() {
    // mimalloc asks for huge pages, which pay in a full heap. But it spreads its first blocks
    // thinly, and Linux clears the whole of a page when a byte of it is first used.
    let block = Box::new(0u8);
    let next_page = (&raw const *block).addr().next_multiple_of(HUGE_PAGE);
    let start = std::ptr::without_provenance_mut(next_page);
    // SAFETY: this advice changes no byte of memory, and only fails where there is none.
    unsafe { libc::madvise(start, SPARSE_BYTES, libc::MADV_NOHUGEPAGE) };

    // The C library would set up a heap for each thread, and it is hardly used.
    #[cfg(target_env = "gnu")]
    // SAFETY: no other thread is allocating.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1)
    };
}
