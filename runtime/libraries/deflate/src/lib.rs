//! The zlib half of `System.IO.Compression.Native`, on zlib-rs, a port of the zlib-ng that .NET ships.
#![no_std]

extern crate alloc;

use alloc::boxed::Box;
use core::ffi::c_char;

use cilica_support as _;
use libz_rs_sys::{self as zlib, z_stream};

const STREAM_SIZE: i32 = size_of::<z_stream>() as i32;

/// The framework's `ZStream`.
#[repr(C)]
struct Stream {
    next_in: *const u8,
    next_out: *mut u8,
    message: *mut c_char,
    state: Option<Box<z_stream>>,
    available_in: u32,
    available_out: u32,
}

impl Stream {
    fn run(&mut self, step: impl FnOnce(*mut z_stream) -> i32) -> i32 {
        let state = &mut **self.state.get_or_insert_default();
        (state.next_in, state.avail_in) = (self.next_in, self.available_in);
        (state.next_out, state.avail_out) = (self.next_out, self.available_out);
        let result = step(state);
        (self.next_in, self.available_in) = (state.next_in, state.avail_in);
        (self.next_out, self.available_out) = (state.next_out, state.avail_out);
        self.message = state.msg;
        result
    }

    fn end(&mut self, end: unsafe extern "C" fn(*mut z_stream) -> i32) -> i32 {
        self.state.take().map_or(zlib::Z_OK, |mut state| unsafe { end(&mut *state) })
    }
}

#[unsafe(no_mangle)]
extern "C" fn cilica_deflate_encoder_new(
    stream: &mut Stream,
    level: i32,
    method: i32,
    window_bits: i32,
    memory_level: i32,
    strategy: i32,
) -> i32 {
    stream.run(|state| unsafe {
        zlib::deflateInit2_(state, level, method, window_bits, memory_level, strategy, zlib::zlibVersion(), STREAM_SIZE)
    })
}

#[unsafe(no_mangle)]
extern "C" fn cilica_deflate_encode(stream: &mut Stream, flush: i32) -> i32 {
    stream.run(|state| unsafe { zlib::deflate(state, flush) })
}

#[unsafe(no_mangle)]
extern "C" fn cilica_deflate_encoder_free(stream: &mut Stream) -> i32 {
    stream.end(zlib::deflateEnd)
}

#[unsafe(no_mangle)]
extern "C" fn cilica_deflate_decoder_new(stream: &mut Stream, window_bits: i32) -> i32 {
    stream.run(|state| unsafe { zlib::inflateInit2_(state, window_bits, zlib::zlibVersion(), STREAM_SIZE) })
}

#[unsafe(no_mangle)]
extern "C" fn cilica_deflate_decoder_reset(stream: &mut Stream, window_bits: i32) -> i32 {
    stream.run(|state| unsafe { zlib::inflateReset2(state, window_bits) })
}

#[unsafe(no_mangle)]
extern "C" fn cilica_deflate_decode(stream: &mut Stream, flush: i32) -> i32 {
    stream.run(|state| unsafe { zlib::inflate(state, flush) })
}

#[unsafe(no_mangle)]
extern "C" fn cilica_deflate_decoder_free(stream: &mut Stream) -> i32 {
    stream.end(zlib::inflateEnd)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn cilica_deflate_crc32(crc: u32, bytes: *const u8, length: u32) -> u32 {
    unsafe { zlib::crc32(crc, bytes, length) }
}
