//! Loads and stores, and what LLVM may assume about which of them overlap.

use std::collections::BTreeSet;

use cilica_ir::{Access, Global, Local, Memory, Op, Place, Ty, Value};

use super::function::Writer;
use super::types::{Operand, Type};

/// The tree of alias classes. An access may overlap those of its own class, its ancestors and its descendants.
#[derive(Clone, Copy)]
enum Class {
    /// An object's type and length, which only its allocation writes.
    Header,
    Global,
    /// The parent of the rest.
    Mutable,
    Stack,
    Element,
    Field(u32),
}

const ROOT: u64 = 3;

impl Class {
    /// The number of its type's metadata. That of its tag is one more.
    fn number(self) -> u64 {
        match self {
            Self::Header => 4,
            Self::Global => 6,
            Self::Mutable => 8,
            Self::Stack => 10,
            Self::Element => 12,
            // Metadata numbers have 32 bits. Fields that come to share one are only taken to overlap.
            Self::Field(field) => 14 + 2 * u64::from(field % (1 << 30)),
        }
    }
}

pub fn write_classes(fields: &BTreeSet<u32>, text: &mut String) {
    let mutable = Class::Mutable.number();
    let fixed = [
        (Class::Header, "header", ROOT),
        (Class::Global, "global", ROOT),
        (Class::Mutable, "mutable", ROOT),
        (Class::Stack, "stack", mutable),
        (Class::Element, "element", mutable),
    ];
    let fields: BTreeSet<u64> = fields.iter().map(|&field| Class::Field(field).number()).collect();
    let fields = fields.into_iter().map(|own| (own, format!("field {own}"), mutable));
    *text += &format!("!2 = !{{}}\n!{ROOT} = !{{!\"memory\"}}\n");
    for (own, name, parent) in
        fixed.map(|(class, name, up)| (class.number(), name.into(), up)).into_iter().chain(fields)
    {
        *text += &format!("!{own} = !{{!\"{name}\", !{parent}, i64 0}}\n!{} = !{{!{own}, !{own}, i64 0}}\n", own + 1);
    }
}

fn stored_type(access: Access) -> Type {
    if access.size() < 4 { Type::int(8 * access.size() as u8) } else { Type::of(access.ty()) }
}

impl Writer<'_> {
    pub fn load(&mut self, place: Place, access: Access) -> Operand {
        let (volatile, ty, location) = self.locate(place, access);
        let value = self.code.value(ty, format_args!("load {volatile}{ty}, {location}"));
        match access {
            Access::I8 | Access::I16 => self.code.cast("sext", &value, Type::I32),
            Access::U8 | Access::U16 => self.code.cast("zext", &value, Type::I32),
            _ => value,
        }
    }

    pub fn store(&mut self, place: Place, access: Access, value: Value) {
        // Only a load can be invariant.
        let place = match place {
            Place::Memory(address, offset, Memory::Immutable) => Place::Memory(address, offset, Memory::Any),
            _ => place,
        };
        let (volatile, ty, location) = self.locate(place, access);
        let value = self.operand(value, if access.size() < 4 { Type::I32 } else { ty });
        let value = self.code.cast("trunc", &value, ty);
        self.code.line(format_args!("store {volatile}{value}, {location}"));
        if matches!(place, Place::Local(..)) {
            self.pads.start_era();
        }
    }

    /// It starts as zero, as a wasm local does: a struct's copy may read a part that was never written.
    pub fn declare_local(&mut self, local: Local) {
        let ty = self.local_type(local);
        self.code.line(format_args!("%{local} = alloca {ty}"));
        self.code.line(format_args!("store {}, ptr %{local}", Operand::zero(ty)));
    }

    fn local_type(&self, local: Local) -> Type {
        Type::of(self.function.locals[local].layout.parts[0].1.ty())
    }

    /// The pointer operand of an access to a global, with its metadata. The access must be volatile, or `llc` might narrow it.
    pub fn global(&mut self, global: Global) -> String {
        let name = format!("@{}", cilica_wasm::global_name(global));
        self.code.needs.declare(&name, || format!("{name} = external addrspace(1) global i32"));
        format!("ptr addrspace(1) {name}{}", self.tag(Some(Class::Global)))
    }

    /// The qualifier of an access, its type, and the text from its pointer on.
    fn locate(&mut self, place: Place, access: Access) -> (&'static str, Type, String) {
        let (address, offset, memory) = match place {
            Place::Local(local, _) => return ("", self.local_type(local), format!("ptr %{local}")),
            Place::Memory(address, offset, memory) => (address, offset, memory),
        };
        let mut pointer = self.operand(address, Type::POINTER);
        if offset != 0 {
            // `nuw` lets `llc` fold the offset, and unlike `inbounds` it holds above 2 GB.
            pointer = self.code.value(pointer.ty, format_args!("getelementptr nuw i8, {pointer}, i32 {offset}"));
        }
        let is_invariant = self.context.options.optimize && memory == Memory::Immutable && self.is_static(address);
        let tag = self.tag(self.class(address, memory, access));
        let location = format!("{pointer}, align 1{tag}{}", if is_invariant { ", !invariant.load !2" } else { "" });
        (if memory == Memory::Volatile { "volatile " } else { "" }, stored_type(access), location)
    }

    fn class(&self, address: Value, memory: Memory, access: Access) -> Option<Class> {
        let is_symbol = matches!(self.function.op(address), Op::Symbol(..));
        match memory {
            Memory::Volatile => None,
            // An allocation writes its header through a plain pointer.
            Memory::Any if matches!(access, Access::I32 | Access::I64 | Access::V128) && !is_symbol => None,
            Memory::Any => Some(Class::Mutable),
            Memory::Stack => Some(Class::Stack),
            Memory::Field(field) => Some(Class::Field(field)),
            Memory::Element => Some(Class::Element),
            Memory::Immutable => Some(Class::Header),
        }
    }

    fn tag(&mut self, class: Option<Class>) -> String {
        let Some(class) = class.filter(|_| self.context.options.optimize) else { return String::new() };
        if let Class::Field(field) = class {
            self.code.needs.fields.insert(field);
        }
        format!(", !tbaa !{}", class.number() + 1)
    }

    /// Whether immutable memory here is never freed. LLVM may move an invariant load past a call, which for a heap
    /// object's header could be the call that collects it.
    fn is_static(&self, mut address: Value) -> bool {
        while let Op::Retype(inner) = *self.function.op(address) {
            address = inner;
        }
        match self.function.op(address) {
            Op::Symbol(..) => true,
            Op::Load(Place::Memory(_, _, Memory::Immutable), access) => access.ty() == Ty::I32,
            _ => false,
        }
    }
}
