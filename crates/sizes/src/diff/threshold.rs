use std::fmt;
use std::str::FromStr;

use super::Diff;

/// How much the code may grow: `512` bytes, or `0.5%` of the base.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Threshold {
    Bytes(i64),
    Percent(f64),
}

impl Threshold {
    pub fn is_exceeded_by(self, diff: &Diff) -> bool {
        match self {
            Threshold::Bytes(limit) => diff.delta() > limit,
            // One division, so that growth of exactly the limit rounds to the same float as the limit did.
            Threshold::Percent(limit) => crate::text::ratio(diff.delta() * 100, diff.base_bytes) > limit,
        }
    }
}

impl FromStr for Threshold {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let threshold = match text.strip_suffix('%') {
            Some(number) => number.parse().ok().filter(|limit: &f64| limit.is_finite()).map(Threshold::Percent),
            None => text.parse().ok().map(Threshold::Bytes),
        };
        threshold.ok_or("give a number of bytes, such as 512, or a percentage, such as 0.5%")
    }
}

impl fmt::Display for Threshold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Threshold::Bytes(limit) => write!(f, "{limit} bytes"),
            Threshold::Percent(limit) => write!(f, "{limit}%"),
        }
    }
}
