//! C's allocator: dlmalloc over permanent blocks of the heap.

use crate::heap::permanent;
use crate::memory::{Global, KB, MB};
use core::ptr::null_mut;
use dlmalloc::{Allocator, Dlmalloc};

struct Blocks;

unsafe impl Allocator for Blocks {
    fn alloc(&self, size: usize) -> (*mut u8, usize, u32) {
        // Blocks never merge, so they grow geometrically, or a buffer that keeps growing would strand them all.
        let ample = (permanent::bytes() / 2).min(256 * MB).max(size as u32);
        for size in [ample, size as u32] {
            let block = permanent::block(size);
            if block != 0 {
                return (block as *mut u8, size as usize, 0);
            }
        }
        (null_mut(), 0, 0)
    }

    fn remap(&self, _: *mut u8, _: usize, _: usize, _: bool) -> *mut u8 {
        null_mut()
    }

    fn free_part(&self, _: *mut u8, _: usize, _: usize) -> bool {
        false
    }

    fn free(&self, _: *mut u8, _: usize) -> bool {
        false
    }

    fn can_release_part(&self, _: u32) -> bool {
        false
    }

    fn allocates_zeros(&self) -> bool {
        true
    }

    fn page_size(&self) -> usize {
        64 * KB as usize
    }
}

static ALLOCATOR: Global<Dlmalloc<Blocks>> = Global::new(Dlmalloc::new_with_allocator(Blocks));

#[unsafe(no_mangle)]
extern "C" fn malloc(size: usize) -> *mut u8 {
    unsafe { (*ALLOCATOR.as_ptr()).c_malloc(size) }
}

#[unsafe(no_mangle)]
extern "C" fn calloc(count: usize, size: usize) -> *mut u8 {
    count.checked_mul(size).map_or(null_mut(), |size| unsafe { (*ALLOCATOR.as_ptr()).calloc(size, 8) })
}

#[unsafe(no_mangle)]
extern "C" fn aligned_alloc(alignment: usize, size: usize) -> *mut u8 {
    if !alignment.is_power_of_two() {
        return null_mut();
    }
    unsafe { (*ALLOCATOR.as_ptr()).c_memalign(alignment, size) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn realloc(block: *mut u8, size: usize) -> *mut u8 {
    unsafe { (*ALLOCATOR.as_ptr()).c_realloc(block, size) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn free(block: *mut u8) {
    unsafe { (*ALLOCATOR.as_ptr()).c_free(block) }
}
