//! `CILICA_BISECT=BITS[:LIMIT]` narrows a miscompile to one method and pass.
//!
//! Only methods whose name hash ends in the binary digits `BITS` are optimised, and each is named on stderr. With a
//! `LIMIT`, each gets only that many runs of passes, and the last of them is named.

use crate::unit::mix;

pub const VARIABLE: &str = "CILICA_BISECT";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bisect {
    mask: u64,
    bits: u64,
    limit: u32,
}

impl Bisect {
    pub fn parse(text: &str) -> Result<Self, String> {
        let malformed = || format!("{VARIABLE} is `{text}`; write binary digits and an optional limit, as in 0110:25");
        let (digits, limit) = match text.split_once(':') {
            Some((digits, limit)) => (digits, limit.parse().map_err(|_| malformed())?),
            None => (text, u32::MAX),
        };
        if digits.len() > 63 {
            return Err(malformed());
        }
        let bits = u64::from_str_radix(&format!("0{digits}"), 2).map_err(|_| malformed())?;
        Ok(Self { mask: (1 << digits.len()) - 1, bits, limit })
    }

    /// How many runs of passes the method gets, if it is selected.
    pub fn allowance(self, name: &str) -> Option<u32> {
        (hash_name(name) & self.mask == self.bits).then_some(self.limit)
    }
}

/// FNV-1a, so that a seed or a pattern means the same on every platform and in every release.
pub fn hash_name(name: &str) -> u64 {
    mix(name.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn longer_patterns_split_the_methods() {
        let allowance = |pattern, name| Bisect::parse(pattern).unwrap().allowance(name);
        for name in ["A.F", "A.G", "B.F"] {
            assert_eq!(allowance(":7", name), Some(7));
            assert_ne!(allowance("0", name), allowance("1", name));
        }
        assert!(Bisect::parse("012").is_err());
        assert!(Bisect::parse("01:x").is_err());
    }
}
