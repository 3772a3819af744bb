//! Gives data addresses and functions table indices, as `docs/runtime.md` lays them out, and builds the data's image.

use std::cmp::Reverse;
use std::ops::Range;

use cilica_ir::Section;

use super::item::{Datum, Item, ItemId, Items, Landmark, Need};
use super::merge::UNREACHED;
use crate::Error;

pub const PAGE: u64 = 1 << 16;
/// An overflowing stack wraps into the last 64 MB, which must trap.
pub const MOST_PAGES: u64 = ((1 << 32) - (64 << 20)) / PAGE;
const CARDS: u64 = 8 << 20;
/// One card. The heap follows the card table.
const HEAP_ALIGNMENT: u64 = 512;
/// A run of zeroes this long costs more than a segment's header.
const LONG_GAP: usize = 16;
const MOST_SEGMENTS: usize = 10_000;

pub struct Memory {
    /// Each item's address or table index.
    pub values: Vec<u32>,
    /// The functions in the table, from index 1.
    pub table: Vec<ItemId>,
    landmarks: [u32; Landmark::ALL.len()],
    /// The bytes from `__data_start` to the last datum that is not all zero.
    image: Vec<u8>,
}

/// In order of address. The roots lie together, and so do the zeroes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Zone {
    Filled,
    FilledRoots,
    ZeroRoots,
    Zero,
}

impl Zone {
    fn of(datum: &Datum) -> Self {
        match (datum.section == Section::Roots, datum.fixups.is_empty() && datum.bytes.iter().all(|&byte| byte == 0)) {
            (false, false) => Self::Filled,
            (true, false) => Self::FilledRoots,
            (true, true) => Self::ZeroRoots,
            (false, true) => Self::Zero,
        }
    }
}

impl Memory {
    pub fn new(items: &Items, kept: &[ItemId], stand_ins: &[ItemId], stack_size: u32) -> Result<Self, Error> {
        let mut values = vec![0; items.list.len()];
        let mut table = Vec::new();
        let mut counts = vec![0u32; items.list.len()];
        for fixup in kept.iter().flat_map(|&id| items[id].fixups()) {
            if let Need::Signed(target, _) | Need::Unsigned(target, _) | Need::Word(target, _) = fixup.need
                && items[target].function_type().is_some()
            {
                table.extend((counts[target as usize] == 0).then_some(target));
                counts[target as usize] =
                    counts[target as usize].max(1) + u32::from(!matches!(fixup.need, Need::Word(..)));
            }
        }
        // Only in code does a small index save bytes.
        table.sort_by_key(|&id| Reverse(counts[id as usize]));
        (1..).zip(&table).for_each(|(index, &id)| values[id as usize] = index);

        let mut data = Vec::new();
        for &id in kept {
            if let Item::Data(datum) = &items[id] {
                data.push((Zone::of(datum), id, datum));
            }
        }
        data.sort_by_key(|&(zone, _, datum)| (zone, Reverse(datum.align)));
        let stack_high = u64::from(stack_size).next_multiple_of(16);
        let data_start = stack_high.max(table.len() as u64 + 1).next_multiple_of(16);
        let (mut end, mut image_end) = (data_start, data_start);
        let mut place = |zones: &[Zone]| {
            for &(zone, id, datum) in data.iter().filter(|entry| zones.contains(&entry.0)) {
                let least = if datum.section == Section::Roots { 4 } else { 1 };
                let address = end.next_multiple_of(datum.align.max(least).into());
                values[id as usize] = address as u32;
                end = address + datum.bytes.len().max(1) as u64;
                if zone < Zone::ZeroRoots {
                    image_end = end;
                }
            }
            end = end.next_multiple_of(16);
            end
        };
        let roots_start = place(&[Zone::Filled]);
        let roots_end = place(&[Zone::FilledRoots, Zone::ZeroRoots]);
        let cards = place(&[Zone::Zero]).next_multiple_of(HEAP_ALIGNMENT);
        if cards + CARDS > MOST_PAGES * PAGE {
            return Err(Error::MemoryTooLarge(cards + CARDS));
        }
        let landmarks = [stack_high, data_start, roots_start, roots_end, cards, cards + CARDS, 0].map(|end| end as u32);
        for (id, &stand_in) in stand_ins.iter().enumerate().filter(|&(_, &stand_in)| stand_in != UNREACHED) {
            match items.list[id] {
                Item::Landmark(landmark) => values[id] = landmarks[landmark as usize],
                Item::Data(_) => values[id] = values[stand_in as usize],
                _ => {}
            }
        }

        let mut image = vec![0; (image_end - data_start) as usize];
        for &(_, id, datum) in data.iter().filter(|entry| entry.0 < Zone::ZeroRoots) {
            let bytes = &mut image[(values[id as usize] - data_start as u32) as usize..][..datum.bytes.len()];
            bytes.copy_from_slice(&datum.bytes);
            for fixup in &datum.fixups {
                let word = bytes.get_mut(fixup.offset as usize..).and_then(<[u8]>::first_chunk_mut);
                let (Need::Word(target, addend), Some(word)) = (fixup.need, word) else {
                    let name = items.names[id as usize].into();
                    return Err(Error::Object { name, problem: "a relocation lies outside its data".into() });
                };
                *word =
                    u32::from_le_bytes(*word).wrapping_add(values[target as usize]).wrapping_add(addend).to_le_bytes();
            }
        }
        Ok(Self { values, table, landmarks, image })
    }

    pub fn address(&self, landmark: Landmark) -> u32 {
        self.landmarks[landmark as usize]
    }

    /// The data segments, each with its address.
    pub fn contents(&self, is_packed: bool) -> Vec<(u32, Vec<u8>)> {
        let start = self.address(Landmark::DataStart);
        match is_packed.then(|| super::pack::pack(&self.image, start)) {
            Some(stream) if (stream.len() as u64) < CARDS => vec![(self.address(Landmark::Cards), stream)],
            _ => self.segments().into_iter().map(|part| (start + part.start as u32, self.image[part].into())).collect(),
        }
    }

    /// The parts of the image that are worth writing.
    fn segments(&self) -> Vec<Range<usize>> {
        let mut gap = LONG_GAP;
        let mut segments: Vec<Range<usize>> = Vec::new();
        for (index, _) in self.image.iter().enumerate().filter(|&(_, &byte)| byte != 0) {
            match segments.last_mut().filter(|last| index - last.end < gap) {
                Some(last) => last.end = index + 1,
                None => segments.push(index..index + 1),
            }
        }
        while segments.len() > MOST_SEGMENTS {
            gap *= 2;
            segments.dedup_by(|next, last| {
                let is_near = next.start - last.end < gap;
                if is_near {
                    last.end = next.end;
                }
                is_near
            });
        }
        segments
    }
}
