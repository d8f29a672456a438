//! An allocator that throws when memory runs out. Rust would trap, just as it does for a panic.

use std::alloc::{GlobalAlloc, Layout, System};

/// `js/base/errors.ts` knows this text. Throwing anything richer would take memory.
const EXHAUSTED: &str = "out of wasm memory";

struct Reporting;

#[global_allocator]
static ALLOCATOR: Reporting = Reporting;

// SAFETY: `System` does all the work. A JavaScript exception runs no destructor, so like the trap
// that it replaces, it abandons the call and leaves the heap sound.
unsafe impl GlobalAlloc for Reporting {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) })
    }

    #[inline(never)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { System.realloc(block, layout, size) })
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() { wasm_bindgen::throw_str(EXHAUSTED) } else { block }
}
