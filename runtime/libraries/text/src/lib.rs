//! Unicode normalisation, and IANA's time zones.
#![no_std]

extern crate alloc;

mod normalization;
mod zones;
