//! Lets one rule serve both widths of integer, by naming each operation after its 32-bit form.

use crate::Prim::{self, *};
use crate::Ty;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Width {
    Narrow,
    Wide,
}

/// The first and last 32-bit operation of each run that has a 64-bit twin in the same order, and the twin's first.
const RUNS: [(Prim, Prim, Prim); 3] =
    [(I32Eqz, I32GeU, I64Eqz), (I32Clz, I32Rotr, I64Clz), (I32Extend8S, I32Extend16S, I64Extend8S)];

impl Width {
    /// The 32-bit form of an integer operation, and the width of its operands.
    pub fn split(prim: Prim) -> Option<(Prim, Self)> {
        RUNS.iter().find_map(|&(first, last, wide)| {
            let index = |start: Prim| {
                (prim as usize).checked_sub(start as usize).filter(|&n| n <= last as usize - first as usize)
            };
            match index(first) {
                Some(_) => Some((prim, Self::Narrow)),
                None => index(wide).map(|n| (Prim::ALL[first as usize + n], Self::Wide)),
            }
        })
    }

    /// The operation of this width that a 32-bit one stands for.
    pub fn prim(self, narrow: Prim) -> Prim {
        let run = RUNS.iter().find(|(first, last, _)| (*first as usize..=*last as usize).contains(&(narrow as usize)));
        match run {
            Some(&(first, _, wide)) if self == Self::Wide => {
                Prim::ALL[wide as usize + narrow as usize - first as usize]
            }
            _ => narrow,
        }
    }

    pub fn ty(self) -> Ty {
        if self == Self::Wide { Ty::I64 } else { Ty::I32 }
    }

    pub fn bits(self) -> u64 {
        if self == Self::Wide { 64 } else { 32 }
    }

    pub fn mask(self) -> u64 {
        u64::MAX >> (64 - self.bits())
    }

    pub fn signed(self, bits: u64) -> i64 {
        if self == Self::Wide { bits as i64 } else { i64::from(bits as i32) }
    }
}

/// Whether a 32-bit operation compares two integers.
pub fn is_comparison(prim: Prim) -> bool {
    (I32Eq as usize..=I32GeU as usize).contains(&(prim as usize))
}

pub fn is_unsigned(comparison: Prim) -> bool {
    matches!(comparison, I32LtU | I32GtU | I32LeU | I32GeU)
}

/// Whether an operation gives only 0 or 1.
pub fn is_test(prim: Prim) -> bool {
    (I32Eqz as usize..=F64Ge as usize).contains(&(prim as usize))
        || matches!(prim, V128AnyTrue | I8x16AllTrue | I16x8AllTrue | I32x4AllTrue | I64x2AllTrue)
}

fn partner(pairs: &[(Prim, Prim)], prim: Prim) -> Prim {
    let other = |&(left, right)| (prim == left).then_some(right).or((prim == right).then_some(left));
    pairs.iter().find_map(other).unwrap_or(prim)
}

/// The comparison that holds when this one does not.
pub fn negated(comparison: Prim) -> Prim {
    partner(&[(I32Eq, I32Ne), (I32LtS, I32GeS), (I32LtU, I32GeU), (I32GtS, I32LeS), (I32GtU, I32LeU)], comparison)
}

/// The operation that gives the same result with its operands exchanged.
pub fn swapped(prim: Prim) -> Option<Prim> {
    let commutes = is_comparison(prim) || matches!(prim, I32Add | I32Mul | I32And | I32Or | I32Xor);
    commutes.then(|| partner(&[(I32LtS, I32GtS), (I32LtU, I32GtU), (I32LeS, I32GeS), (I32LeU, I32GeU)], prim))
}

pub fn unsigned(comparison: Prim) -> Prim {
    match comparison {
        I32LtS => I32LtU,
        I32GtS => I32GtU,
        I32LeS => I32LeU,
        I32GeS => I32GeU,
        other => other,
    }
}
