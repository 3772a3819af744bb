//! Turns the way a module stopped into a message and an exit code.

use wasmtime::{Error, FrameInfo, Trap, WasmBacktrace};
use wasmtime_wasi::I32Exit;

/// What a shell reports for SIGABRT, which is how `dotnet` ends a crashed program.
const ABORTED: u8 = 134;

const ABORT: &str = "Cilica.Startup::Abort(";
const OVERLAY: &str = "[Cilica.Overlay.";

/// The shadow stack starts memory and grows down, so a frame that does not fit wraps to just under 4 GiB.
const WRAPPED_STACK: u64 = (1 << 32) - (16 << 20);

pub fn report(result: wasmtime::Result<()>) -> u8 {
    let Err(error) = result else { return 0 };
    let frames = error.downcast_ref::<WasmBacktrace>().map_or(&[][..], WasmBacktrace::frames);
    if let Some(&I32Exit(code)) = error.downcast_ref() {
        // An unhandled exception or a deadlock exits before anything has unwound.
        let names = frames.iter().filter_map(FrameInfo::func_name);
        if names.clone().any(|name| name.contains(ABORT)) {
            names.skip_while(|name| name.starts_with(OVERLAY)).for_each(|name| eprintln!("   at {name}"));
        }
        return code as u8;
    }
    if is_stack_overflow(&error) {
        eprintln!("Stack overflow.");
    } else {
        let address = fault_address(&error).map(|address| format!(" at {address:#x}")).unwrap_or_default();
        eprintln!("error: {}{address}", error.root_cause());
    }
    for frame in frames {
        let name = frame.func_name().map_or_else(|| format!("function {}", frame.func_index()), str::to_owned);
        let offset = frame.module_offset().map(|offset| format!(" ({offset:#x})")).unwrap_or_default();
        eprintln!("   at {name}{offset}");
    }
    ABORTED
}

fn is_stack_overflow(error: &Error) -> bool {
    error.downcast_ref() == Some(&Trap::StackOverflow) || fault_address(error).is_some_and(|at| at >= WRAPPED_STACK)
}

/// wasmtime gives the address only as text.
fn fault_address(error: &Error) -> Option<u64> {
    error.chain().find_map(|cause| {
        let text = cause.to_string();
        let digits = text.strip_prefix("memory fault at wasm address 0x")?.split(' ').next()?;
        u64::from_str_radix(digits, 16).ok()
    })
}
