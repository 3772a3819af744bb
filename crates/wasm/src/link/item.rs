//! What the linker works on, whether it comes from a back end or from an object.

use cilica_debug::{Row, Source};
use cilica_ir::{Global, Section, Signature, Ty};
use wasm_encoder::{FuncType, ValType};

use crate::Error;

pub type ItemId = u32;

/// A number that only the linker knows. An item's *value* is its address or its table index; a `u32` is added to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Need {
    /// A function's index.
    Call(ItemId),
    /// A value, as the immediate of `i32.const`.
    Signed(ItemId, u32),
    /// A value, as the offset of a load or a store.
    Unsigned(ItemId, u32),
    /// A value that is added to a word of data.
    Word(ItemId, u32),
    /// The index of one of [`Body::types`].
    Type(u32),
    Global(Global),
    Tag,
    /// The tag as LLVM uses it, with a word of payload. A module has only one of the two.
    PayloadTag,
    /// No bytes: says whether the branch that starts here is likely.
    Hint(bool),
    /// No bytes: the next row of [`Body::source`] starts here.
    Row,
}

impl Need {
    pub fn target_mut(&mut self) -> Option<&mut ItemId> {
        match self {
            Self::Call(item) | Self::Signed(item, _) | Self::Unsigned(item, _) | Self::Word(item, _) => Some(item),
            _ => None,
        }
    }

    pub fn target(mut self) -> Option<ItemId> {
        self.target_mut().copied()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fixup {
    pub offset: u32,
    pub need: Need,
}

/// A function's locals and code. Fixups are in order, and each is inserted at its offset, in the fewest bytes.
#[derive(Clone, Debug)]
pub struct Body {
    pub ty: FuncType,
    pub bytes: Vec<u8>,
    pub fixups: Vec<Fixup>,
    pub types: Vec<FuncType>,
    pub source: Option<Box<Source>>,
}

impl Body {
    pub fn new(ty: FuncType, bytes: Vec<u8>) -> Self {
        Self { ty, bytes, fixups: Vec::new(), types: Vec::new(), source: None }
    }

    pub fn add_row(&mut self, offset: usize, row: Row) {
        self.fixups.push(Fixup { offset: offset as u32, need: Need::Row });
        self.source.get_or_insert_default().rows.push(row);
    }

    pub fn add_type(&mut self, ty: FuncType) -> u32 {
        self.types.push(ty);
        self.types.len() as u32 - 1
    }
}

#[derive(Clone, Debug)]
pub struct Datum {
    pub section: Section,
    pub align: u32,
    pub bytes: Vec<u8>,
    pub fixups: Vec<Fixup>,
}

/// An address that the layout of memory defines.
#[derive(Clone, Copy, Debug)]
pub enum Landmark {
    StackHigh,
    DataStart,
    RootsStart,
    RootsEnd,
    Cards,
    HeapBase,
    /// The address of a weak symbol that nothing defines.
    Null,
}

impl Landmark {
    pub const ALL: [(&str, Self); 7] = [
        ("__stack_high", Self::StackHigh),
        ("__data_start", Self::DataStart),
        ("__roots_start", Self::RootsStart),
        ("__roots_end", Self::RootsEnd),
        ("__cards", Self::Cards),
        ("__heap_base", Self::HeapBase),
        ("__null", Self::Null),
    ];
}

#[derive(Clone, Debug)]
pub enum Item {
    Function(Body),
    Import {
        module: String,
        name: String,
        ty: FuncType,
    },
    Data(Datum),
    Landmark(Landmark),
    /// Another item, plus an offset.
    Alias(ItemId, u32),
    /// An error, if anything reaches it.
    Undefined,
}

impl Item {
    pub fn function_type(&self) -> Option<&FuncType> {
        match self {
            Self::Function(Body { ty, .. }) | Self::Import { ty, .. } => Some(ty),
            _ => None,
        }
    }

    pub fn fixups(&self) -> &[Fixup] {
        match self {
            Self::Function(Body { fixups, .. }) | Self::Data(Datum { fixups, .. }) => fixups,
            _ => &[],
        }
    }

    pub fn fixups_mut(&mut self) -> &mut [Fixup] {
        match self {
            Self::Function(Body { fixups, .. }) | Self::Data(Datum { fixups, .. }) => fixups,
            _ => &mut [],
        }
    }
}

pub struct Items<'a> {
    pub list: Vec<Item>,
    pub names: Vec<&'a str>,
}

impl std::ops::Index<ItemId> for Items<'_> {
    type Output = Item;

    fn index(&self, id: ItemId) -> &Item {
        &self.list[id as usize]
    }
}

/// The item that an alias finally stands for, and the offset into it.
pub fn resolve(items: &[Item], mut id: ItemId) -> (ItemId, u32) {
    let mut offset = 0u32;
    while let Item::Alias(target, more) = items[id as usize] {
        (id, offset) = (target, offset.wrapping_add(more));
    }
    (id, offset)
}

/// What a global is called in objects and in the name section.
pub fn global_name(global: Global) -> &'static str {
    match global {
        Global::StackPointer => "__stack_pointer",
        Global::Unwinding => "__unwinding",
    }
}

pub fn value_type(ty: Ty) -> ValType {
    match ty {
        Ty::Void | Ty::I32 | Ty::Ref => ValType::I32,
        Ty::I64 => ValType::I64,
        Ty::F32 => ValType::F32,
        Ty::F64 => ValType::F64,
        Ty::V128 => ValType::V128,
    }
}

pub fn function_type(signature: &Signature) -> FuncType {
    FuncType::new(signature.params.iter().copied().map(value_type), signature.results.iter().copied().map(value_type))
}

/// The error for a use that disagrees with a definition. `None` stands for data.
pub fn mismatch(name: &str, user: &str, used: Option<&FuncType>, defined: Option<&FuncType>) -> Error {
    let describe = |ty: Option<&FuncType>| match ty {
        Some(ty) => format!("a function {:?} -> {:?}", ty.params(), ty.results()).to_lowercase(),
        None => "data".into(),
    };
    Error::Mismatch { name: name.into(), user: user.into(), used: describe(used), defined: describe(defined) }
}
