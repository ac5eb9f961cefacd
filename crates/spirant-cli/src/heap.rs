//! The heap on GNU/Linux: the C library's, tuned as soon as a job turns out to be large.
//!
//! A third of such a job's time would go to page faults, one for each 4 KiB, and to giving memory back only to ask for
//! it again. So the heap gets its address space at once, keeps it, and takes huge pages.

#![expect(unsafe_code, reason = "an allocator is unsafe by its interface, and is tuned only through the C library")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::Once;

/// A job whose blocks are all smaller needs less memory than it takes to clear a huge page.
const LARGE: usize = 256 << 10;
/// Address space, not memory. A heap that outgrows it goes on with ordinary pages.
const RESERVED: usize = 256 << 20;
/// Clearing a larger one takes longer than the faults that it saves. Arm with pages of 16 KiB has those of 32 MiB.
const LARGEST_USEFUL_PAGE: usize = 4 << 20;

struct Heap;

#[global_allocator]
static HEAP: Heap = Heap;

// SAFETY: every call goes on to the system's allocator as it is.
unsafe impl GlobalAlloc for Heap {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        prepare_for(layout.size());
        unsafe { System.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        prepare_for(layout.size());
        unsafe { System.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        prepare_for(size);
        unsafe { System.realloc(block, layout, size) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn prepare_for(bytes: usize) {
    if bytes >= LARGE {
        take_huge_pages();
    }
}

#[cold]
fn take_huge_pages() {
    static TAKEN: Once = Once::new();
    // SAFETY: the block is never read or written, and the advice changes no contents.
    TAKEN.call_once(|| unsafe {
        libc::mallopt(libc::M_MMAP_MAX, 0);
        libc::mallopt(libc::M_TRIM_THRESHOLD, i32::MAX);
        // A huge page stands for one page of the page table, which is full of pointers to ordinary pages.
        let page = libc::sysconf(libc::_SC_PAGESIZE) as usize;
        let huge_page = page / size_of::<usize>() * page;
        if huge_page > LARGEST_USEFUL_PAGE {
            return;
        }
        let block = black_box(libc::malloc(RESERVED));
        if !block.is_null() {
            let gap = block.addr().next_multiple_of(huge_page) - block.addr();
            libc::madvise(block.byte_add(gap), RESERVED - huge_page, libc::MADV_HUGEPAGE);
            // What comes before the first huge page stays taken, so that nothing is put there.
            black_box(libc::realloc(block, gap));
        }
    });
}
