//! The heap's memory: where objects are, and where there is room. `collector` decides what is live.

pub mod arena;
pub mod bitmaps;
pub mod holes;
pub mod object;
pub mod permanent;
pub mod space;
