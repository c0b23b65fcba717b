//! Keeps Linux from preparing memory that a short command will never use.
#![expect(unsafe_code, reason = "calls into the C library")]

const HUGE_PAGE: usize = 2 << 20;

/// More than a verdict needs, and little beside the heap of a long run.
const SPARSE_BYTES: usize = 24 << 20;

/// The rest of the gigabyte that mimalloc reserves.
const DENSE_BYTES: usize = (1 << 30) - SPARSE_BYTES;

/// Call it before any other thread starts.
pub fn spare_memory() {
    // Huge pages pay in a full heap. But mimalloc spreads its first blocks thinly, and Linux clears
    // the whole of a page when a byte of it is first used, which can take 6 ms in a virtual machine.
    // So mimalloc is built to turn them off, and we turn them on again for the rest of its heap.
    let block = Box::new(0u8);
    let start = (&raw const *block).addr() / HUGE_PAGE * HUGE_PAGE;
    let at = |offset| std::ptr::without_provenance_mut(start + offset);
    // SAFETY: this advice changes no byte of memory, and only fails where there is none.
    unsafe {
        libc::madvise(at(0), SPARSE_BYTES, libc::MADV_NOHUGEPAGE);
        libc::madvise(at(SPARSE_BYTES), DENSE_BYTES, libc::MADV_HUGEPAGE);
        libc::prctl(libc::PR_SET_THP_DISABLE, 0usize, 0usize, 0usize, 0usize);
    }

    // The C library would set up a heap for each thread, and it is hardly used.
    #[cfg(target_env = "gnu")]
    // SAFETY: no other thread is allocating.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1)
    };
}
