//! Stands in for a compiled program: defines the linker's symbols, and allocates as compiled code does.
#![no_std]

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}

#[unsafe(no_mangle)]
static mut __cards: [u8; 8 << 20] = [0; _];
#[unsafe(no_mangle)]
static mut __roots_start: [u32; 64] = [0; _];
/// Room for the tests' types and templates.
#[unsafe(no_mangle)]
static mut __frozen: [u64; 1 << 18] = [0; _];

unsafe extern "C" {
    static mut cilica_cursor: u32;
    static mut cilica_limit: u32;
    fn cilica_allocate(ty: u32, size: u32) -> *mut u32;
}

#[unsafe(export_name = "allocate")]
unsafe extern "C" fn exported_allocate(ty: u32, size: u32) -> *mut u32 {
    unsafe { allocate(ty, size) }
}

#[inline(always)]
unsafe fn allocate(ty: u32, size: u32) -> *mut u32 {
    unsafe {
        if size > 2048 || cilica_cursor + size > cilica_limit {
            return cilica_allocate(ty, size);
        }
        let object = cilica_cursor as *mut u32;
        cilica_cursor += size;
        *object = ty;
        object
    }
}

/// Builds a full tree of nodes `type, left, right, value`, rooting subtrees in the words from `slots`.
#[unsafe(no_mangle)]
unsafe extern "C" fn grow_tree(slots: *mut u32, ty: u32, depth: u32) -> u32 {
    unsafe {
        if depth == 0 {
            return allocate(ty, 16) as u32;
        }
        let left = grow_tree(slots, ty, depth - 1);
        *slots = left;
        let right = grow_tree(slots.add(1), ty, depth - 1);
        *slots.add(1) = right;
        let node = allocate(ty, 16);
        (*node.add(1), *node.add(2), *slots, *slots.add(1)) = (left, right, 0, 0);
        node as u32
    }
}

/// Makes `count` objects, touches their pages, and stores every `period`th at a random index of the array `table`.
#[unsafe(no_mangle)]
unsafe extern "C" fn churn(table: *mut u32, ty: u32, size: u32, count: u32, period: u32) {
    let (mut random, mut wait) = (count, period);
    for _ in 0..count {
        unsafe {
            let object = allocate(ty, size);
            for page in (4096..size as usize).step_by(4096) {
                *object.add(page / 4) = 1;
            }
            wait -= 1;
            if wait == 0 {
                wait = period;
                random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                let slot = table.add(2 + ((u64::from(random) * u64::from(*table.add(1))) >> 32) as usize);
                *slot = object as u32;
                *(&raw mut __cards).cast::<u8>().add(slot as usize >> 9) = 1;
            }
        }
    }
}
