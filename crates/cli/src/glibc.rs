//! Two habits of glibc that each cost Boa a tenth of its time or more.
#![expect(unsafe_code, reason = "calls into the C library")]

use libc::{c_int, c_void};

/// A thread's heap otherwise grows by a system call for every page or two.
pub fn grow_heaps_in_strides() {
    // SAFETY: it takes no pointer, and no other thread has started.
    unsafe { libc::mallopt(libc::M_TOP_PAD, 4 << 20) };
}

/// What Rust calls to compare strings. With AVX-512, glibc's own stalls on the dangling
/// pointer of an empty one, and Boa compares several of those for each promise.
#[unsafe(no_mangle)]
unsafe extern "C" fn bcmp(left: *const c_void, right: *const c_void, length: usize) -> c_int {
    match length {
        0 => 0,
        // SAFETY: `memcmp` asks of its caller exactly what `bcmp` does.
        _ => unsafe { libc::memcmp(left, right, length) },
    }
}
