//! Fatal errors. Each traps in a function of its own, whose name the engine's stack trace shows.

use core::arch::wasm32::unreachable;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unreachable()
}

static mut LAST_FAILURE: u8 = 0;

macro_rules! failures {
    ($($code:literal $name:ident)*) => {$(
        #[cold]
        #[inline(never)]
        #[unsafe(export_name = concat!("cilica_fatal_", stringify!($name)))]
        pub extern "C" fn $name() -> ! {
            // Distinct bodies keep optimisers from merging the names.
            unsafe { (&raw mut LAST_FAILURE).write_volatile($code) };
            unreachable()
        }
    )*};
}

failures! {
    1 out_of_memory_for_runtime_data
    2 memory_was_grown_outside_the_runtime
    3 reference_to_freed_object
    4 reference_to_no_object
    5 missing_write_barrier
    6 object_header_was_overwritten
}
