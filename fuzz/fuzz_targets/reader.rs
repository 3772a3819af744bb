//! Decodes every table, signature and body of a damaged file.
#![no_main]

#[path = "../../crates/cil/tests/reader/decode.rs"]
mod decode;

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

fuzz_target!(|bytes: &[u8]| {
    if let Ok(image) = cilica_cil::Image::from_bytes(bytes.to_vec()) {
        decode::decode_everything(&image);
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    match seed % 17 {
        0 => fuzzer_mutate(data, size, max_size),
        _ => cilica_fuzz::mutate_in_place(&mut data[..size.min(max_size)], seed),
    }
});
