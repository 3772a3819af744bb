//! Types, methods and fields as an assembly defines them, before instantiation.

use std::ops::Range;
use std::sync::OnceLock;

use cilica_cil::{Attribute, Primitive, Table, Token, signature};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::dispatch::Override;
use crate::handle::{cached, handle, leak};
use crate::{Assembly, ErrorKind, Result, Signature, Type, TypeKind, Types};

handle!(TypeDef(TypeDefData));
handle!(MethodDef(MethodDefData));
handle!(FieldDef(FieldDefData));

const LAYOUT: u32 = 0x18;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Category {
    Class,
    Interface,
    Delegate,
    Struct,
    Enum,
}

pub struct TypeDefData {
    pub assembly: Assembly,
    pub row: u32,
    pub flags: u32,
    pub name: &'static str,
    pub namespace: &'static str,
    pub enclosing: Option<TypeDef>,
    /// For each type parameter: 0, 1 if `out` or 2 if `in`.
    pub variance: Box<[u8]>,
    pub primitive: Option<Primitive>,
    pub(crate) category: Category,
    pub(crate) extends: Token,
    field_rows: Range<u32>,
    method_rows: Range<u32>,
    ty: OnceLock<Type>,
    fields: OnceLock<Vec<FieldDef>>,
    method_names: OnceLock<FxHashMap<&'static str, SmallVec<[u32; 2]>>>,
    pub(crate) overrides: OnceLock<Vec<Override>>,
    /// Why .NET would refuse to load it.
    pub(crate) fault: OnceLock<Option<crate::Error>>,
}

impl TypeDef {
    pub(crate) fn read(assembly: Assembly, row: u32) -> Result<Self> {
        let image = assembly.image;
        let def = image.type_def(row)?;
        let base = match def.extends.table() {
            _ if def.extends.is_null() => ("", ""),
            Some(Table::TypeDef) => image.type_def(def.extends.row()).map(|base| (base.namespace, base.name))?,
            Some(Table::TypeRef) => image.type_ref(def.extends.row()).map(|base| (base.namespace, base.name))?,
            _ => ("", ""),
        };
        let is_system = def.namespace == "System" && assembly.is_corelib();
        let category = match base {
            _ if def.flags & 0x20 != 0 => Category::Interface,
            ("System", "ValueType") if !(is_system && def.name == "Enum") => Category::Struct,
            ("System", "Enum") => Category::Enum,
            ("System", "MulticastDelegate") => Category::Delegate,
            _ => Category::Class,
        };
        let parameters = image.generic_params(Token::new(Table::TypeDef, row))?;
        Ok(Self(leak(TypeDefData {
            assembly,
            row,
            flags: def.flags,
            name: def.name,
            namespace: def.namespace,
            enclosing: image.enclosing_type(row)?.map(|outer| assembly.type_def(outer)).transpose()?,
            variance: parameters.iter().map(|parameter| (parameter.flags & 3) as u8).collect(),
            primitive: Primitive::ALL.into_iter().find(|primitive| is_system && primitive.type_name() == def.name),
            category,
            extends: def.extends,
            field_rows: def.fields,
            method_rows: def.methods,
            ty: OnceLock::new(),
            fields: OnceLock::new(),
            method_names: OnceLock::new(),
            overrides: OnceLock::new(),
            fault: OnceLock::new(),
        })))
    }

    pub fn token(self) -> Token {
        Token::new(Table::TypeDef, self.row)
    }

    pub fn arity(self) -> usize {
        self.variance.len()
    }

    /// The type itself or, if it is generic, the definition that `typeof(List<>)` names.
    pub fn ty(self) -> Type {
        *self.ty.get_or_init(|| Type::intern(self.assembly.universe, TypeKind::Named(self, Types::EMPTY)))
    }

    pub fn instantiate(self, args: &[Type]) -> Type {
        if args.is_empty() {
            return self.ty();
        }
        let universe = self.assembly.universe;
        Type::intern(universe, TypeKind::Named(self, Types::new(universe, args)))
    }

    /// The type over its own variables.
    pub fn formal(self) -> Type {
        let variable = |index| Type::intern(self.assembly.universe, TypeKind::Variable(index));
        self.instantiate(&(0..self.arity() as u32).map(variable).collect::<Vec<_>>())
    }

    /// Whether this is CoreLib's top-level type of that name.
    pub fn is(self, namespace: &str, name: &str) -> bool {
        self.name == name && self.namespace == namespace && self.assembly.is_corelib()
    }

    /// Whatever the types around it are.
    pub fn is_public(self) -> bool {
        matches!(self.flags & 7, 1 | 2)
    }

    pub fn has_auto_layout(self) -> bool {
        self.flags & LAYOUT == 0
    }

    pub fn has_explicit_layout(self) -> bool {
        self.flags & LAYOUT == 0x10
    }

    pub fn is_abstract(self) -> bool {
        self.flags & 0x80 != 0
    }

    pub fn is_sealed(self) -> bool {
        self.flags & 0x100 != 0
    }

    /// Its static constructor need not run before a static field is used.
    pub fn is_before_field_init(self) -> bool {
        self.flags & 0x10_0000 != 0
    }

    pub fn attribute(self, name: &str) -> Result<Option<Attribute<'static>>> {
        Ok(self.assembly.image.find_attribute(self.token(), name)?)
    }

    pub fn fields(self) -> Result<&'static [FieldDef]> {
        let field = |row| self.assembly.field_def(row).and_then(|field| self.owns(field.owner).map(|()| field));
        let read = || self.field_rows.clone().map(field).collect();
        cached(&self.0.fields, read).map(Vec::as_slice)
    }

    pub fn field(self, name: &str) -> Result<FieldDef> {
        let found = self.fields()?.iter().find(|field| field.name == name);
        found.copied().ok_or_else(|| ErrorKind::MissingField.because(format!("Field not found: '{self}.{name}'.")))
    }

    pub fn methods(self) -> impl Iterator<Item = Result<MethodDef>> {
        self.method_rows.clone().map(move |row| self.own_method(row))
    }

    fn own_method(self, row: u32) -> Result<MethodDef> {
        self.assembly.method_def(row).and_then(|method| self.owns(method.owner).map(|()| method))
    }

    /// In a damaged file, two types' lists of members can overlap.
    fn owns(self, owner: TypeDef) -> Result<()> {
        let shared =
            || ErrorKind::TypeLoad.because(format!("Could not load type '{self}': '{owner}' has its members."));
        if owner == self { Ok(()) } else { Err(shared()) }
    }

    pub fn methods_named(self, name: &str) -> Result<SmallVec<[MethodDef; 4]>> {
        let index = cached(&self.0.method_names, || {
            let mut index = FxHashMap::<_, SmallVec<_>>::default();
            for row in self.method_rows.clone() {
                index.entry(self.assembly.image.method_def(row)?.name).or_default().push(row);
            }
            Ok(index)
        })?;
        index.get(name).into_iter().flatten().map(|&row| self.own_method(row)).collect()
    }

    /// The first method with this name that `accept` takes.
    pub fn find_method(self, name: &str, accept: impl Fn(MethodDef, &Signature) -> bool) -> Result<Option<MethodDef>> {
        for method in self.methods_named(name)? {
            // An overload that names a missing type must not hide the others.
            if method.signature().is_ok_and(|signature| accept(method, signature)) {
                return Ok(Some(method));
            }
        }
        Ok(None)
    }

    /// The first method with this name.
    pub fn method(self, name: &str) -> Result<MethodDef> {
        let found = self.methods_named(name)?.first().copied();
        found.ok_or_else(|| ErrorKind::MissingMethod.because(format!("Method not found: '{self}.{name}'.")))
    }

    pub fn static_constructor(self) -> Result<Option<MethodDef>> {
        Ok(self.methods_named(".cctor")?.first().copied())
    }
}

pub struct MethodDefData {
    pub owner: TypeDef,
    pub row: u32,
    pub name: &'static str,
    pub flags: u16,
    pub impl_flags: u16,
    /// 0 if it has no IL.
    pub rva: u32,
    blob: &'static [u8],
    signature: OnceLock<Signature>,
    pub(crate) slot: OnceLock<MethodDef>,
}

impl MethodDef {
    pub(crate) fn read(assembly: Assembly, row: u32) -> Result<Self> {
        let def = assembly.image.method_def(row)?;
        Ok(Self(leak(MethodDefData {
            owner: assembly.type_def(assembly.image.method_owner(row)?)?,
            row,
            name: def.name,
            flags: def.flags,
            impl_flags: def.impl_flags,
            rva: def.rva,
            blob: def.signature,
            signature: OnceLock::new(),
            slot: OnceLock::new(),
        })))
    }

    pub fn token(self) -> Token {
        Token::new(Table::MethodDef, self.row)
    }

    pub fn assembly(self) -> Assembly {
        self.owner.assembly
    }

    /// In terms of type variables.
    pub fn signature(self) -> Result<&'static Signature> {
        cached(&self.0.signature, || {
            let formal = signature::method(self.blob)?;
            if formal.has_this == self.is_static() || formal.explicit_this {
                let (owner, name) = (self.owner, self.name);
                let why = format!("Could not load type '{owner}': the flags of '{name}' contradict its signature.");
                return Err(ErrorKind::TypeLoad.because(why));
            }
            self.assembly().signature(&formal)
        })
    }

    pub fn attribute(self, name: &str) -> Result<Option<Attribute<'static>>> {
        Ok(self.assembly().image.find_attribute(self.token(), name)?)
    }

    pub fn is_public(self) -> bool {
        self.flags & 7 == 6
    }

    pub fn is_protected(self) -> bool {
        matches!(self.flags & 7, 4 | 5)
    }

    pub fn is_static(self) -> bool {
        self.flags & 0x10 != 0
    }

    pub fn is_final(self) -> bool {
        self.flags & 0x20 != 0
    }

    pub fn is_virtual(self) -> bool {
        self.flags & 0x40 != 0
    }

    pub(crate) fn is_new_slot(self) -> bool {
        self.flags & 0x100 != 0
    }

    pub fn is_abstract(self) -> bool {
        self.flags & 0x400 != 0
    }

    pub fn is_synchronized(self) -> bool {
        self.impl_flags & 0x20 != 0
    }

    /// `NoInlining` or `NoOptimization`.
    pub fn forbids_inlining(self) -> bool {
        self.impl_flags & 0x48 != 0
    }

    pub fn wants_inlining(self) -> bool {
        self.impl_flags & 0x100 != 0
    }
}

pub struct FieldDefData {
    pub owner: TypeDef,
    pub row: u32,
    pub name: &'static str,
    pub flags: u16,
    blob: &'static [u8],
    ty: OnceLock<Type>,
}

impl FieldDef {
    pub(crate) fn read(assembly: Assembly, row: u32) -> Result<Self> {
        let def = assembly.image.field(row)?;
        let owner = assembly.type_def(assembly.image.field_owner(row)?)?;
        let (name, flags, blob) = (def.name, def.flags, def.signature);
        Ok(Self(leak(FieldDefData { owner, row, name, flags, blob, ty: OnceLock::new() })))
    }

    pub fn token(self) -> Token {
        Token::new(Table::Field, self.row)
    }

    /// In terms of type variables.
    pub fn ty(self) -> Result<Type> {
        cached(&self.0.ty, || self.owner.assembly.signature_type(&signature::field(self.blob)?)).copied()
    }

    /// Whether its signature alone says that it is a reference.
    pub(crate) fn is_declared_reference(self) -> bool {
        signature::is_reference_field(self.blob)
    }

    /// The field's position among its owner's.
    pub(crate) fn index(self) -> usize {
        self.row.wrapping_sub(self.owner.field_rows.start) as usize
    }

    pub fn is_public(self) -> bool {
        self.flags & 7 == 6
    }

    pub fn is_static(self) -> bool {
        self.flags & 0x10 != 0
    }

    pub fn is_read_only(self) -> bool {
        self.flags & 0x20 != 0
    }

    pub fn is_thread_static(self) -> Result<bool> {
        Ok(self.owner.assembly.image.find_attribute(self.token(), "ThreadStaticAttribute")?.is_some())
    }

    pub fn is_literal(self) -> bool {
        self.flags & 0x40 != 0
    }

    /// The bytes that the assembly holds for a static, if any.
    pub fn initial_data(self) -> Result<Option<&'static [u8]>> {
        let image = self.owner.assembly.image;
        if self.flags & 0x100 == 0 {
            return Ok(None);
        }
        let Some(rva) = image.field_rva(self.row)? else { return Ok(None) };
        Ok(Some(image.data_at(rva, self.ty()?.size()?)?))
    }
}
