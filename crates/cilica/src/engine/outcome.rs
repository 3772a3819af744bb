//! Turns the way a module stopped into a message and an exit code.

use std::sync::LazyLock;

use cilica_debug::Lines;
use wasmtime::{Error, FrameInfo, Trap, WasmBacktrace};
use wasmtime_wasi::I32Exit;

/// What a shell reports for SIGABRT, which is how `dotnet` ends a crashed program.
const ABORTED: u8 = 134;

const ABORT: &str = "Cilica.Startup::Abort(";
const REPORT: &str = "Cilica.Crashes::Report(";
const OVERLAY: &str = "[Cilica.Overlay.";

/// The shadow stack starts memory and grows down, so a frame that does not fit wraps to just under 4 GiB.
const WRAPPED_STACK: u64 = (1 << 32) - (16 << 20);

pub fn report(result: wasmtime::Result<()>, wasm: &[u8]) -> u8 {
    let Err(error) = result else { return 0 };
    let frames = error.downcast_ref::<WasmBacktrace>().map_or(&[][..], WasmBacktrace::frames);
    // Damaged DWARF must not hide why the program stopped.
    let lines = LazyLock::new(|| Lines::read(wasm).unwrap_or_default());
    let source =
        |frame: &FrameInfo| lines.at(frame.module_offset()?).map(|at| format!(" in {}:line {}", at.file, at.line));
    if let Some(&I32Exit(code)) = error.downcast_ref() {
        print_stack_if_in(ABORT, frames, source);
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
        let offset = || frame.module_offset().map(|offset| format!(" ({offset:#x})"));
        eprintln!("   at {name}{}", source(frame).or_else(offset).unwrap_or_default());
    }
    ABORTED
}

/// The overlay yields when it has reported an unhandled exception, before it unwinds.
pub fn on_yield(stack: &WasmBacktrace) {
    print_stack_if_in(REPORT, stack.frames(), |_| None);
}

fn print_stack_if_in(method: &str, frames: &[FrameInfo], source: impl Fn(&FrameInfo) -> Option<String>) {
    let named = frames.iter().filter_map(|frame| Some((frame.func_name()?, frame)));
    if named.clone().any(|(name, _)| name.contains(method)) {
        for (name, frame) in named.skip_while(|(name, _)| name.starts_with(OVERLAY)) {
            eprintln!("   at {name}{}", source(frame).unwrap_or_default());
        }
    }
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
