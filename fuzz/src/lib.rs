//! What the fuzz targets share. docs/limits.md says how to run them.

/// Changes a few runs of bytes and moves none, since an insertion would break every offset in the file at once.
pub fn mutate_in_place(data: &mut [u8], seed: u32) -> usize {
    let mut random = fastrand::Rng::with_seed(seed.into());
    // One input holds many methods, so several changes can be tried for the price of one run.
    for _ in 0..1 << random.u32(..6) {
        let length = (1 << random.u32(..4)).min(data.len());
        let start = random.usize(..=data.len() - length);
        if length > 0 {
            libfuzzer_sys::fuzzer_mutate(&mut data[start..start + length], length, length);
        }
    }
    data.len()
}
