use crate::error::{Error, Result, damaged};

/// A bounds-checked little-endian cursor. `what` names the structure in errors.
#[derive(Clone, Debug)]
pub(crate) struct Reader<'a> {
    rest: &'a [u8],
    length: usize,
    what: &'static str,
}

impl<'a> Reader<'a> {
    pub fn new(data: &'a [u8], what: &'static str) -> Self {
        Reader { rest: data, length: data.len(), what }
    }

    pub fn at(data: &'a [u8], offset: usize, what: &'static str) -> Result<Self> {
        let mut reader = Reader::new(data, what);
        reader.take(offset)?;
        Ok(reader)
    }

    pub fn position(&self) -> usize {
        self.length - self.rest.len()
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    #[cold]
    pub fn error(&self, problem: impl std::fmt::Display) -> Error {
        damaged(format_args!("{} {problem}", self.what))
    }

    #[inline]
    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let (head, rest) = self.rest.split_at_checked(count).ok_or_else(|| self.error("is cut short"))?;
        self.rest = rest;
        Ok(head)
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (head, rest) = self.rest.split_first_chunk().ok_or_else(|| self.error("is cut short"))?;
        self.rest = rest;
        Ok(*head)
    }

    pub fn align(&mut self, alignment: usize) -> Result<()> {
        self.take(self.position().next_multiple_of(alignment) - self.position()).map(drop)
    }

    #[inline]
    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    #[inline]
    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    #[inline]
    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn u64(&mut self) -> Result<u64> {
        self.array().map(u64::from_le_bytes)
    }

    /// Consumes the next byte if it is `byte`.
    pub fn eat(&mut self, byte: u8) -> bool {
        self.rest.first() == Some(&byte) && self.take(1).is_ok()
    }

    /// A compressed unsigned integer (II.23.2).
    #[inline]
    pub fn compressed(&mut self) -> Result<u32> {
        let first = self.u8()?;
        match first {
            0x00..=0x7f => Ok(first.into()),
            0x80..=0xbf => Ok(u32::from_be_bytes([0, 0, first & 0x3f, self.u8()?])),
            0xc0..=0xdf => {
                let [second, third, fourth] = self.array()?;
                Ok(u32::from_be_bytes([first & 0x1f, second, third, fourth]))
            }
            _ => Err(self.error("holds an invalid compressed integer")),
        }
    }

    /// A compressed signed integer, whose sign is its lowest bit.
    pub fn compressed_signed(&mut self) -> Result<i32> {
        let start = self.position();
        let rotated = self.compressed()? as i32;
        let bits = match self.position() - start {
            1 => 6,
            2 => 13,
            _ => 28,
        };
        Ok((rotated >> 1) - ((rotated & 1) << bits))
    }

    /// Bytes that follow their compressed length.
    pub fn blob(&mut self) -> Result<&'a [u8]> {
        let length = self.compressed()?;
        self.take(length as usize)
    }

    pub fn utf8(&mut self, length: usize) -> Result<&'a str> {
        str::from_utf8(self.take(length)?).map_err(|_| self.error("holds text that is not UTF-8"))
    }

    pub fn zero_terminated(&mut self) -> Result<&'a str> {
        let length = self.rest.iter().position(|&byte| byte == 0).unwrap_or(self.rest.len());
        let text = self.utf8(length)?;
        self.take(1)?;
        Ok(text)
    }
}

/// Little-endian UTF-16 code units. An odd last byte is dropped.
pub(crate) fn utf16_units(bytes: &[u8]) -> impl Iterator<Item = u16> {
    bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair))
}
