//! The Brotli half of `System.IO.Compression.Native`.
#![no_std]

extern crate alloc;

mod decoder;
mod encoder;
mod heap;

/// The four arguments by which C's streaming functions take their buffers and give back what is left of them.
struct Buffers<'a> {
    available_in: &'a mut usize,
    next_in: &'a mut *const u8,
    available_out: &'a mut usize,
    next_out: &'a mut *mut u8,
}

impl Buffers<'_> {
    /// `step` gets the input and the output, and for each the bytes that are available and the offset of the next.
    unsafe fn advance<T>(self, step: impl FnOnce(&[u8], &mut [u8], &mut [usize; 4]) -> T) -> T {
        let input = unsafe { cilica_support::slice(*self.next_in, *self.available_in) };
        let output = unsafe { cilica_support::slice_mut(*self.next_out, *self.available_out) };
        let mut counts = [input.len(), 0, output.len(), 0];
        let result = step(input, output, &mut counts);
        let [left_in, read, left_out, written] = counts;
        (*self.available_in, *self.next_in) = (left_in, self.next_in.wrapping_add(read));
        (*self.available_out, *self.next_out) = (left_out, self.next_out.wrapping_add(written));
        result
    }
}
