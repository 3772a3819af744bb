use super::{BinaryOp, Comparison, Instr};
use crate::error::Result;
use crate::reader::Reader;
use crate::signature::Primitive::{self, I, I1, I2, I4, I8, Object, R4, R8, U, U1, U2, U4, U8};
use crate::token::Token;

const STRING_TOKEN: u32 = 0x70;

// Each table lists the operands of a run of opcodes, in opcode order.
const LOADED: [Primitive; 11] = [I1, U1, I2, U2, I4, U4, I8, I, R4, R8, Object];
const STORED_INDIRECT: [Primitive; 7] = [Object, I1, I2, I4, I8, R4, R8];
const STORED_ELEMENT: [Primitive; 8] = [I, I1, I2, I4, I8, R4, R8, Object];
const CONVERTED: [Primitive; 8] = [I1, I2, I4, I8, R4, R8, U4, U8];
const CHECKED: [Primitive; 8] = [I1, U1, I2, U2, I4, U4, I8, U8];
const CHECKED_FROM_UNSIGNED: [Primitive; 10] = [I1, I2, I4, I8, U1, U2, U4, U8, I, U];
const BRANCH_COMPARISONS: [Comparison; 10] = {
    use Comparison::*;
    [Eq, Ge, Gt, Le, Lt, NeUn, GeUn, GtUn, LeUn, LtUn]
};
const VALUE_COMPARISONS: [Comparison; 5] = {
    use Comparison::*;
    [Eq, Gt, GtUn, Lt, LtUn]
};
const ARITHMETIC: [BinaryOp; 13] = {
    use BinaryOp::*;
    [Add, Sub, Mul, Div, DivUn, Rem, RemUn, And, Or, Xor, Shl, Shr, ShrUn]
};
const CHECKED_ARITHMETIC: [BinaryOp; 6] = {
    use BinaryOp::*;
    [AddOvf, AddOvfUn, MulOvf, MulOvfUn, SubOvf, SubOvfUn]
};

/// Decodes a method's code into instructions and their offsets. Every branch target is the offset of one of them.
pub fn decode(code: &[u8]) -> Result<Vec<(u32, Instr)>> {
    let mut decoder = Decoder { reader: Reader::new(code, "a method's IL"), has_branches: false };
    let mut instrs = Vec::with_capacity(code.len() / 2 + 1);
    while !decoder.reader.rest().is_empty() {
        instrs.push((decoder.reader.position() as u32, decoder.instr()?));
    }
    if decoder.has_branches {
        for (offset, instr) in &instrs {
            if instr.targets().iter().any(|target| instrs.binary_search_by_key(target, |entry| entry.0).is_err()) {
                return Err(decoder.reader.error(format_args!("branches from IL_{offset:04x} to no instruction")));
            }
        }
    }
    Ok(instrs)
}

struct Decoder<'a> {
    reader: Reader<'a>,
    has_branches: bool,
}

impl Decoder<'_> {
    fn token(&mut self) -> Result<Token> {
        self.reader.u32().map(Token)
    }

    /// A target before the start wraps to an offset that no instruction has.
    fn target(&mut self, is_short: bool) -> Result<u32> {
        self.has_branches = true;
        let distance = if is_short { self.reader.u8()?.cast_signed().into() } else { self.reader.u32()?.cast_signed() };
        Ok((self.reader.position() as u32).wrapping_add_signed(distance))
    }

    fn switch(&mut self) -> Result<Instr> {
        self.has_branches = true;
        let count = self.reader.u32()? as usize;
        let (distances, _) = self.reader.take(count.saturating_mul(4))?.as_chunks();
        let next = self.reader.position() as u32;
        Ok(Instr::Switch(distances.iter().map(|&distance| next.wrapping_add(u32::from_le_bytes(distance))).collect()))
    }

    #[inline]
    fn instr(&mut self) -> Result<Instr> {
        use Instr::*;
        let opcode = self.reader.u8()?;
        let from = |first: u8| usize::from(opcode - first);
        Ok(match opcode {
            0x00 => Nop,
            0x01 => Break,
            0x02..=0x05 => LdArg((opcode - 0x02).into()),
            0x06..=0x09 => LdLoc((opcode - 0x06).into()),
            0x0a..=0x0d => StLoc((opcode - 0x0a).into()),
            0x0e => LdArg(self.reader.u8()?.into()),
            0x0f => LdArgA(self.reader.u8()?.into()),
            0x10 => StArg(self.reader.u8()?.into()),
            0x11 => LdLoc(self.reader.u8()?.into()),
            0x12 => LdLocA(self.reader.u8()?.into()),
            0x13 => StLoc(self.reader.u8()?.into()),
            0x14 => LdNull,
            0x15..=0x1e => LdcI4(i32::from(opcode) - 0x16),
            0x1f => LdcI4(self.reader.u8()?.cast_signed().into()),
            0x20 => LdcI4Long(self.reader.u32()?.cast_signed()),
            0x21 => LdcI8(self.reader.u64()?.cast_signed()),
            0x22 => LdcR4(f32::from_bits(self.reader.u32()?)),
            0x23 => LdcR8(f64::from_bits(self.reader.u64()?)),
            0x25 => Dup,
            0x26 => Pop,
            0x27 => Jmp(self.token()?),
            0x28 => Call(self.token()?),
            0x29 => CallI(self.token()?),
            0x2a => Ret,
            0x2b | 0x38 => Br(self.target(opcode == 0x2b)?),
            0x2c | 0x39 => BrFalse(self.target(opcode == 0x2c)?),
            0x2d | 0x3a => BrTrue(self.target(opcode == 0x2d)?),
            0x2e..=0x37 => BrCompare(BRANCH_COMPARISONS[from(0x2e)], self.target(true)?),
            0x3b..=0x44 => BrCompare(BRANCH_COMPARISONS[from(0x3b)], self.target(false)?),
            0x45 => self.switch()?,
            0x46..=0x50 => LdInd(LOADED[from(0x46)]),
            0x51..=0x57 => StInd(STORED_INDIRECT[from(0x51)]),
            0x58..=0x64 => Binary(ARITHMETIC[from(0x58)]),
            0x65 => Neg,
            0x66 => Not,
            0x67..=0x6e => Conv(CONVERTED[from(0x67)]),
            0x6f => CallVirt(self.token()?),
            0x70 => CpObj(self.token()?),
            0x71 => LdObj(self.token()?),
            0x72 => match self.token()? {
                token if token.0 >> 24 == STRING_TOKEN => LdStr(token.row()),
                token => return Err(self.reader.error(format_args!("loads {token} as a string"))),
            },
            0x73 => NewObj(self.token()?),
            0x74 => CastClass(self.token()?),
            0x75 => IsInst(self.token()?),
            0x76 => ConvRUn,
            0x79 => Unbox(self.token()?),
            0x7a => Throw,
            0x7b => LdFld(self.token()?),
            0x7c => LdFldA(self.token()?),
            0x7d => StFld(self.token()?),
            0x7e => LdSFld(self.token()?),
            0x7f => LdSFldA(self.token()?),
            0x80 => StSFld(self.token()?),
            0x81 => StObj(self.token()?),
            0x82..=0x8b => ConvOvf { to: CHECKED_FROM_UNSIGNED[from(0x82)], unsigned_source: true },
            0x8c => Box(self.token()?),
            0x8d => NewArr(self.token()?),
            0x8e => LdLen,
            0x8f => LdElemA(self.token()?),
            0x90..=0x9a => LdElemPrimitive(LOADED[from(0x90)]),
            0x9b..=0xa2 => StElemPrimitive(STORED_ELEMENT[from(0x9b)]),
            0xa3 => LdElem(self.token()?),
            0xa4 => StElem(self.token()?),
            0xa5 => UnboxAny(self.token()?),
            0xb3..=0xba => ConvOvf { to: CHECKED[from(0xb3)], unsigned_source: false },
            0xc2 => RefAnyVal(self.token()?),
            0xc3 => CkFinite,
            0xc6 => MkRefAny(self.token()?),
            0xd0 => LdToken(self.token()?),
            0xd1 => Conv(U2),
            0xd2 => Conv(U1),
            0xd3 => Conv(I),
            0xd4 => ConvOvf { to: I, unsigned_source: false },
            0xd5 => ConvOvf { to: U, unsigned_source: false },
            0xd6..=0xdb => Binary(CHECKED_ARITHMETIC[from(0xd6)]),
            0xdc => EndFinally,
            0xdd | 0xde => Leave(self.target(opcode == 0xde)?),
            0xdf => StInd(I),
            0xe0 => Conv(U),
            0xfe => self.two_byte_instr()?,
            _ => return Err(self.reader.error(format_args!("has the invalid opcode {opcode:#04x}"))),
        })
    }

    fn two_byte_instr(&mut self) -> Result<Instr> {
        use Instr::*;
        let opcode = self.reader.u8()?;
        Ok(match opcode {
            0x00 => ArgList,
            0x01..=0x05 => Compare(VALUE_COMPARISONS[usize::from(opcode - 0x01)]),
            0x06 => LdFtn(self.token()?),
            0x07 => LdVirtFtn(self.token()?),
            0x09 => LdArg(self.reader.u16()?),
            0x0a => LdArgA(self.reader.u16()?),
            0x0b => StArg(self.reader.u16()?),
            0x0c => LdLoc(self.reader.u16()?),
            0x0d => LdLocA(self.reader.u16()?),
            0x0e => StLoc(self.reader.u16()?),
            0x0f => LocAlloc,
            0x11 => EndFilter,
            0x12 => Unaligned(self.reader.u8()?),
            0x13 => Volatile,
            0x14 => Tail,
            0x15 => InitObj(self.token()?),
            0x16 => Constrained(self.token()?),
            0x17 => CpBlk,
            0x18 => InitBlk,
            0x19 => No(self.reader.u8()?),
            0x1a => Rethrow,
            0x1c => SizeOf(self.token()?),
            0x1d => RefAnyType,
            0x1e => ReadOnly,
            _ => return Err(self.reader.error(format_args!("has the invalid opcode 0xfe {opcode:#04x}"))),
        })
    }
}
