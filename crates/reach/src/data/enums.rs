//! An enum's members, in the order that .NET gives them.

use cilica_ir::Section;
use cilica_types::{Result, TypeDef};

use super::{Blob, Datum};

/// CoreLib sorts a longer list by partitioning it.
const LONGEST_INSERTION_SORT: usize = 16;

type Member = (u64, &'static str);

pub(super) fn members(def: TypeDef) -> Result<Blob> {
    let mut members = Vec::new();
    for field in def.fields()?.iter().filter(|field| field.is_literal()) {
        let constant = def.assembly.image.constant(field.token())?.map_or(&[][..], |constant| constant.value);
        members.push((constant.iter().take(8).rfold(0u64, |value, &byte| value << 8 | u64::from(byte)), field.name));
    }
    if !members.is_sorted_by_key(|member| member.0) {
        let depth = 2 * (members.len().ilog2() + 1);
        sort_as_corelib(&mut members, depth);
    }
    let mut blob = Blob::new(Section::Constant);
    blob.push_word(def.attribute("FlagsAttribute")?.is_some().into());
    blob.push_word(members.len() as u32);
    for (value, name) in members {
        blob.bytes.extend(value.to_le_bytes());
        blob.push_link(Datum::Name(name), 0);
    }
    Ok(blob)
}

/// `Array.Sort` is not stable, and the order in which it leaves members of equal value decides which is printed.
fn sort_as_corelib(members: &mut [Member], depth: u32) {
    let order = |members: &mut [Member], low: usize, high: usize| {
        if members[low].0 > members[high].0 {
            members.swap(low, high);
        }
    };
    let last = members.len().saturating_sub(1);
    if members.len() == 3 {
        return [(0, 1), (0, 2), (1, 2)].into_iter().for_each(|(low, high)| order(members, low, high));
    }
    if members.len() <= LONGEST_INSERTION_SORT || depth == 0 {
        return members.sort_by_key(|member| member.0);
    }
    let middle = last / 2;
    [(0, middle), (0, last), (middle, last)].into_iter().for_each(|(low, high)| order(members, low, high));
    let (pivot, mut left, mut right) = (members[middle].0, 0, last - 1);
    members.swap(middle, right);
    loop {
        left += 1 + members[left + 1..].iter().take_while(|member| member.0 < pivot).count();
        right -= 1 + members[..right].iter().rev().take_while(|member| member.0 > pivot).count();
        if left >= right {
            break;
        }
        members.swap(left, right);
    }
    members.swap(left, last - 1);
    sort_as_corelib(&mut members[..left], depth - 1);
    sort_as_corelib(&mut members[left + 1..], depth - 1);
}
