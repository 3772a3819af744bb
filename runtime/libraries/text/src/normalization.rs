//! Unicode normalisation.

use cilica_support::{slice, slice_mut};
use unicode_normalization::UnicodeNormalization;

/// Normalises well-formed UTF-16 to a `NormalizationForm`. Gives the result's length, and writes what fits.
#[unsafe(no_mangle)]
unsafe extern "C" fn cilica_text_normalize(
    form: u32,
    source: *const u16,
    length: usize,
    output: *mut u16,
    room: usize,
) -> usize {
    let (source, output) = unsafe { (slice(source, length), slice_mut(output, room)) };
    let source = char::decode_utf16(source.iter().copied()).flatten();
    let mut count = 0;
    let put = |scalar: char| {
        for &mut unit in scalar.encode_utf16(&mut [0; 2]) {
            if let Some(place) = output.get_mut(count) {
                *place = unit;
            }
            count += 1;
        }
    };
    match form {
        1 => source.nfc().for_each(put),
        2 => source.nfd().for_each(put),
        5 => source.nfkc().for_each(put),
        _ => source.nfkd().for_each(put),
    }
    count
}
