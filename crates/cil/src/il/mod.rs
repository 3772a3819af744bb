//! IL instructions (ECMA-335 partition III), with short and macro forms normalised.

mod decode;

pub use decode::decode;

use crate::signature::Primitive;
use crate::token::Token;

/// `Un` means unsigned for integers, and "or unordered" for floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Eq,
    NeUn,
    Ge,
    Gt,
    Le,
    Lt,
    GeUn,
    GtUn,
    LeUn,
    LtUn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    DivUn,
    Rem,
    RemUn,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    ShrUn,
    AddOvf,
    AddOvfUn,
    SubOvf,
    SubOvfUn,
    MulOvf,
    MulOvfUn,
}

/// Branch targets are offsets from the start of the code. The `.ref` forms carry [`Primitive::Object`].
/// A prefix is an instruction of its own, before the one it modifies.
#[derive(Clone, Debug, PartialEq)]
pub enum Instr {
    Nop,
    Break,
    LdArg(u16),
    LdArgA(u16),
    StArg(u16),
    LdLoc(u16),
    LdLocA(u16),
    StLoc(u16),
    LdNull,
    LdcI4(i32),
    /// The five-byte encoding, kept apart because the class library's folded pointer sizes use it.
    LdcI4Long(i32),
    LdcI8(i64),
    LdcR4(f32),
    LdcR8(f64),
    Dup,
    Pop,
    Jmp(Token),
    Call(Token),
    CallI(Token),
    CallVirt(Token),
    Ret,
    Br(u32),
    BrFalse(u32),
    BrTrue(u32),
    BrCompare(Comparison, u32),
    Switch(Box<[u32]>),
    LdInd(Primitive),
    StInd(Primitive),
    Binary(BinaryOp),
    Neg,
    Not,
    Compare(Comparison),
    Conv(Primitive),
    ConvRUn,
    ConvOvf {
        to: Primitive,
        unsigned_source: bool,
    },
    CpObj(Token),
    LdObj(Token),
    StObj(Token),
    /// Holds the offset for [`Image::user_string`](crate::Image::user_string).
    LdStr(u32),
    NewObj(Token),
    CastClass(Token),
    IsInst(Token),
    Unbox(Token),
    UnboxAny(Token),
    Box(Token),
    Throw,
    Rethrow,
    LdFld(Token),
    LdFldA(Token),
    StFld(Token),
    LdSFld(Token),
    LdSFldA(Token),
    StSFld(Token),
    NewArr(Token),
    LdLen,
    LdElemA(Token),
    LdElem(Token),
    StElem(Token),
    LdElemPrimitive(Primitive),
    StElemPrimitive(Primitive),
    RefAnyVal(Token),
    RefAnyType,
    MkRefAny(Token),
    CkFinite,
    LdToken(Token),
    EndFinally,
    EndFilter,
    Leave(u32),
    ArgList,
    LdFtn(Token),
    LdVirtFtn(Token),
    LocAlloc,
    InitObj(Token),
    CpBlk,
    InitBlk,
    SizeOf(Token),
    Unaligned(u8),
    Volatile,
    Tail,
    Constrained(Token),
    ReadOnly,
    No(u8),
}

impl Instr {
    /// The offsets that the instruction can branch to.
    pub fn targets(&self) -> &[u32] {
        match self {
            Instr::Br(target)
            | Instr::BrFalse(target)
            | Instr::BrTrue(target)
            | Instr::BrCompare(_, target)
            | Instr::Leave(target) => std::slice::from_ref(target),
            Instr::Switch(targets) => targets,
            _ => &[],
        }
    }

    /// The type, field, method or signature that the instruction names.
    pub fn token(&self) -> Option<Token> {
        use Instr::*;
        match *self {
            Jmp(token) | Call(token) | CallI(token) | CallVirt(token) | CpObj(token) | LdObj(token) | StObj(token)
            | NewObj(token) | CastClass(token) | IsInst(token) | Unbox(token) | UnboxAny(token) | Box(token)
            | LdFld(token) | LdFldA(token) | StFld(token) | LdSFld(token) | LdSFldA(token) | StSFld(token)
            | NewArr(token) | LdElemA(token) | LdElem(token) | StElem(token) | RefAnyVal(token) | MkRefAny(token)
            | LdToken(token) | LdFtn(token) | LdVirtFtn(token) | InitObj(token) | SizeOf(token)
            | Constrained(token) => Some(token),
            _ => None,
        }
    }
}
