//! The global allocator, in the form that the `brotli` crate takes without `std`.

use alloc::boxed::Box;
use alloc::vec;

use brotli::enc::BrotliAlloc;
use brotli::{Allocator, SliceWrapper, SliceWrapperMut};

pub struct Heap;

#[derive(Default)]
pub struct Block<T>(Box<[T]>);

impl<T> SliceWrapper<T> for Block<T> {
    fn slice(&self) -> &[T] {
        &self.0
    }
}

impl<T> SliceWrapperMut<T> for Block<T> {
    fn slice_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T: Clone + Default> Allocator<T> for Heap {
    type AllocatedMemory = Block<T>;

    fn alloc_cell(&mut self, length: usize) -> Block<T> {
        Block(vec![T::default(); length].into_boxed_slice())
    }

    fn free_cell(&mut self, _: Block<T>) {}
}

impl BrotliAlloc for Heap {}
