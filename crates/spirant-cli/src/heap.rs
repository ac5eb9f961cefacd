//! Sets up the heap for a process that runs briefly and may grow fast.
//!
//! On a large input a third of the time goes to page faults, one for each 4 KiB, and to giving memory back only to
//! ask for it again. So the heap gets its address space at once, keeps it, and takes huge pages past its first part.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the allocator is tuned only through the C library")]
pub fn prepare() {
    /// Address space, not memory. A heap that outgrows it goes on with ordinary pages.
    const RESERVED: usize = 256 << 20;
    /// Small inputs stay within this, and do not pay for clearing a huge page.
    const ORDINARY: usize = 384 << 10;
    const PAGE: usize = 4096;

    // SAFETY: the block is freed once and never read or written, and the advice changes no contents.
    unsafe {
        libc::mallopt(libc::M_MMAP_MAX, 0);
        libc::mallopt(libc::M_TRIM_THRESHOLD, i32::MAX);
        let block = std::hint::black_box(libc::malloc(RESERVED));
        if !block.is_null() {
            let start = block.map_addr(|address| (address + ORDINARY).next_multiple_of(PAGE));
            libc::madvise(start, RESERVED - ORDINARY - 2 * PAGE, libc::MADV_HUGEPAGE);
            libc::free(block);
        }
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn prepare() {}
