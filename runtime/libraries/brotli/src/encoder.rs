use alloc::boxed::Box;

use brotli::enc::encode::BrotliEncoderOperation::{self, BROTLI_OPERATION_FINISH};
use brotli::enc::encode::BrotliEncoderParameter::{
    BROTLI_PARAM_LGWIN, BROTLI_PARAM_MODE, BROTLI_PARAM_QUALITY, BROTLI_PARAM_SIZE_HINT,
};
use brotli::enc::encode::BrotliEncoderStateStruct;

use crate::Buffers;
use crate::heap::Heap;

type Encoder = BrotliEncoderStateStruct<Heap>;

/// From this quality up, output never exceeds [`cilica_brotli_bound`].
const BOUNDED_QUALITY: u32 = 2;

#[unsafe(no_mangle)]
extern "C" fn cilica_brotli_encoder_new() -> Box<Encoder> {
    Box::new(Encoder::new(Heap))
}

#[unsafe(no_mangle)]
extern "C" fn cilica_brotli_encoder_set(encoder: &mut Encoder, parameter: usize, value: u32) -> bool {
    let known = [BROTLI_PARAM_MODE, BROTLI_PARAM_QUALITY, BROTLI_PARAM_LGWIN];
    known.get(parameter).is_some_and(|&parameter| encoder.set_parameter(parameter, value))
}

#[unsafe(no_mangle)]
#[inline(never)]
unsafe extern "C" fn cilica_brotli_encode(
    encoder: &mut Encoder,
    operation: u32,
    available_in: &mut usize,
    next_in: &mut *const u8,
    available_out: &mut usize,
    next_out: &mut *mut u8,
    total_out: &mut usize,
) -> bool {
    let operation = match operation {
        0 => BrotliEncoderOperation::BROTLI_OPERATION_PROCESS,
        1 => BrotliEncoderOperation::BROTLI_OPERATION_FLUSH,
        _ => BROTLI_OPERATION_FINISH,
    };
    let mut total = Some(0);
    let step = |input: &[u8], output: &mut [u8], [left_in, read, left_out, written]: &mut [usize; 4]| {
        encoder.compress_stream(
            operation,
            left_in,
            input,
            read,
            left_out,
            output,
            written,
            &mut total,
            &mut |_, _, _, _| {},
        )
    };
    let succeeded = unsafe { Buffers { available_in, next_in, available_out, next_out }.advance(step) };
    *total_out = total.unwrap_or_default();
    succeeded
}

#[unsafe(no_mangle)]
extern "C" fn cilica_brotli_encoder_has_output(encoder: &Encoder) -> bool {
    encoder.has_more_output()
}

#[unsafe(no_mangle)]
extern "C" fn cilica_brotli_encoder_free(_: Option<Box<Encoder>>) {}

/// The size of `length` bytes in uncompressed blocks, with the stream's header and end.
#[unsafe(no_mangle)]
extern "C" fn cilica_brotli_bound(length: usize) -> usize {
    if length == 0 { 2 } else { length + 4 * (length >> 14) + 6 }
}

/// `length` holds the room in `output`, and then the bytes written.
#[unsafe(no_mangle)]
unsafe extern "C" fn cilica_brotli_encode_all(
    quality: u32,
    window: u32,
    mode: u32,
    available: usize,
    input: *const u8,
    length: &mut usize,
    output: *mut u8,
) -> bool {
    let attempt = |quality| {
        let encoder = &mut *cilica_brotli_encoder_new();
        encoder.set_parameter(BROTLI_PARAM_QUALITY, quality);
        encoder.set_parameter(BROTLI_PARAM_LGWIN, window);
        encoder.set_parameter(BROTLI_PARAM_MODE, mode);
        encoder.set_parameter(BROTLI_PARAM_SIZE_HINT, available as u32);
        let (mut available, mut input, mut room, mut output) = (available, input, *length, output);
        let finish = BROTLI_OPERATION_FINISH as u32;
        let succeeded = unsafe {
            cilica_brotli_encode(encoder, finish, &mut available, &mut input, &mut room, &mut output, &mut 0)
        };
        (succeeded && encoder.is_finished()).then_some(*length - room)
    };
    let written = attempt(quality).or_else(|| (quality < BOUNDED_QUALITY).then(|| attempt(BOUNDED_QUALITY))?);
    *length = written.unwrap_or(0);
    written.is_some()
}
