//! Sets up the heap for a large input.
//!
//! There a third of the time goes to page faults, one for each 4 KiB, and to giving memory back only to ask for it
//! again. So the heap gets its address space at once, keeps it, and takes huge pages.

use std::sync::Once;

/// An input of fewer bytes needs less memory than it takes to clear a huge page.
const LARGE: u64 = 32 << 10;

pub fn prepare_for(input_bytes: u64) {
    static PREPARED: Once = Once::new();
    if input_bytes >= LARGE {
        PREPARED.call_once(take_huge_pages);
    }
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the allocator is tuned only through the C library")]
fn take_huge_pages() {
    /// Address space, not memory. A heap that outgrows it goes on with ordinary pages.
    const RESERVED: usize = 256 << 20;
    const HUGE_PAGE: usize = 2 << 20;

    // SAFETY: the block is never read or written, and the advice changes no contents.
    unsafe {
        libc::mallopt(libc::M_MMAP_MAX, 0);
        libc::mallopt(libc::M_TRIM_THRESHOLD, i32::MAX);
        let block = std::hint::black_box(libc::malloc(RESERVED));
        if !block.is_null() {
            let gap = block.addr().next_multiple_of(HUGE_PAGE) - block.addr();
            libc::madvise(block.byte_add(gap), RESERVED - HUGE_PAGE, libc::MADV_HUGEPAGE);
            // What comes before the first huge page stays taken, so that nothing is put there.
            std::hint::black_box(libc::realloc(block, gap));
        }
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn take_huge_pages() {}
