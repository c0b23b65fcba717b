//! Has Linux keep this program's code in huge pages.
//!
//! A verdict reaches code all over the file. Read from disk in the usual way, that is thousands of
//! small pages, each of which every later start must map and unmap. Huge pages make it about ten.
//! `build.rs` aligns the file to them. Where the file system has none, the advice does nothing.
#![expect(
    unsafe_code,
    reason = "runs before `main`, and calls into the C library"
)]

// The linker puts these at the start of the file and at the end of its code.
unsafe extern "C" {
    static __ehdr_start: u8;
    static etext: u8;
}

/// A part of the file that has been read in small pages stays so. Hence this runs before all else.
#[used]
#[unsafe(link_section = ".preinit_array")]
static BEFORE_MAIN: extern "C" fn() = ask_for_huge_pages;

/// Its own section keeps it apart from the rest, so that reading it reads none of a verdict's code.
#[unsafe(link_section = ".early")]
extern "C" fn ask_for_huge_pages() {
    let (start, end) = (&raw const __ehdr_start, &raw const etext);
    let length = end.addr() - start.addr();
    // SAFETY: this advice changes no byte of memory.
    unsafe { libc::madvise(start.cast_mut().cast(), length, libc::MADV_HUGEPAGE) };
}
