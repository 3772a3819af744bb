use alloc::boxed::Box;

use brotli::{BrotliDecompressStream, BrotliResult, BrotliState};

use crate::Buffers;
use crate::heap::Heap;

/// C's `BrotliDecoderResult`.
#[repr(i32)]
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Failed,
    Finished,
    NeedsInput,
    NeedsOutput,
}

struct Decoder {
    state: BrotliState<Heap, Heap, Heap>,
    last: Outcome,
}

#[unsafe(no_mangle)]
extern "C" fn cilica_brotli_decoder_new() -> Box<Decoder> {
    Box::new(Decoder { state: BrotliState::new_strict(Heap, Heap, Heap), last: Outcome::NeedsInput })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn cilica_brotli_decode(
    decoder: &mut Decoder,
    available_in: &mut usize,
    next_in: &mut *const u8,
    available_out: &mut usize,
    next_out: &mut *mut u8,
    total_out: &mut usize,
) -> Outcome {
    let step = |input: &[u8], output: &mut [u8], [left_in, read, left_out, written]: &mut [usize; 4]| {
        BrotliDecompressStream(left_in, read, input, left_out, written, output, total_out, &mut decoder.state)
    };
    decoder.last = match unsafe { Buffers { available_in, next_in, available_out, next_out }.advance(step) } {
        BrotliResult::ResultFailure => Outcome::Failed,
        BrotliResult::ResultSuccess => Outcome::Finished,
        BrotliResult::NeedsMoreInput => Outcome::NeedsInput,
        BrotliResult::NeedsMoreOutput => Outcome::NeedsOutput,
    };
    decoder.last
}

#[unsafe(no_mangle)]
extern "C" fn cilica_brotli_decoder_is_finished(decoder: &Decoder) -> bool {
    decoder.last == Outcome::Finished
}

#[unsafe(no_mangle)]
extern "C" fn cilica_brotli_decoder_free(_: Option<Box<Decoder>>) {}

/// `length` holds the room in `output`, and then the bytes written.
#[unsafe(no_mangle)]
unsafe extern "C" fn cilica_brotli_decode_all(
    mut available: usize,
    mut input: *const u8,
    length: &mut usize,
    mut output: *mut u8,
) -> bool {
    let (decoder, mut room) = (&mut *cilica_brotli_decoder_new(), *length);
    let outcome = unsafe { cilica_brotli_decode(decoder, &mut available, &mut input, &mut room, &mut output, &mut 0) };
    *length -= room;
    outcome == Outcome::Finished
}
