//! Types, and their bases and interfaces.

use std::sync::OnceLock;

use cilica_cil::Primitive;
use smallvec::SmallVec;

use crate::definition::Category;
use crate::handle::{cached, handle, leak};
use crate::{ErrorKind, Result, Scope, Shape, TypeDef, TypeLayout, Universe, limits};

handle!(Type(TypeData));

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum TypeKind {
    Named(TypeDef, Types),
    Vector(Type),
    /// An array that is not a vector, and its rank.
    Array(Type, u32),
    Pointer(Type),
    ByRef(Type),
    /// In shared code, the reference type that its context holds at this index.
    Leaf(u32),
    /// A definition's own type parameter. Compiled code never sees one.
    Variable(u32),
    MethodVariable(u32),
}

/// An interned list of types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Types(&'static [Type]);

impl Types {
    pub const EMPTY: Self = Self(&[]);

    pub fn new(universe: &Universe, types: &[Type]) -> Self {
        if types.is_empty() {
            return Self::EMPTY;
        }
        if let Some(known) = universe.lists.get(types) {
            return Self(known.key());
        }
        Self(universe.lists.entry(types.to_vec().leak()).or_default().key())
    }

    pub fn as_slice(self) -> &'static [Type] {
        self.0
    }

    pub fn map(self, each: impl FnMut(Type) -> Type) -> Self {
        let mapped: SmallVec<[Type; 8]> = self.0.iter().copied().map(each).collect();
        if mapped[..] == *self.0 { self } else { Self::new(mapped[0].universe, &mapped) }
    }
}

impl std::ops::Deref for Types {
    type Target = [Type];
    fn deref(&self) -> &[Type] {
        self.0
    }
}

pub struct TypeData {
    pub universe: &'static Universe,
    pub kind: TypeKind,
    /// It mentions a `Leaf`.
    pub has_leaves: bool,
    /// It mentions a `Variable` or a `MethodVariable`.
    pub has_variables: bool,
    /// It has a reference type as an argument or element, perhaps inside a struct, so it shares code and a template.
    pub is_shared: bool,
    /// How deep generic structs nest in its shared form.
    pub value_depth: u32,
    /// How many types its name mentions.
    weight: u32,
    hierarchy: OnceLock<Hierarchy>,
    pub(crate) layout: OnceLock<TypeLayout>,
    pub(crate) shape: OnceLock<Shape>,
}

struct Hierarchy {
    base: Option<Type>,
    /// The interfaces that it declares, with those that they extend, and then its base's.
    interfaces: Vec<Type>,
    declared: usize,
}

impl TypeKind {
    fn children(&self) -> &[Type] {
        match self {
            Self::Named(_, args) => args,
            Self::Vector(inner) | Self::Array(inner, _) | Self::Pointer(inner) | Self::ByRef(inner) => {
                std::slice::from_ref(inner)
            }
            Self::Leaf(_) | Self::Variable(_) | Self::MethodVariable(_) => &[],
        }
    }
}

impl Type {
    pub fn intern(universe: &'static Universe, kind: TypeKind) -> Self {
        if let Some(known) = universe.types.get(&kind) {
            return *known;
        }
        let children = kind.children();
        let data = || TypeData {
            universe,
            kind,
            has_leaves: matches!(kind, TypeKind::Leaf(_)) || children.iter().any(|child| child.has_leaves),
            has_variables: matches!(kind, TypeKind::Variable(_) | TypeKind::MethodVariable(_))
                || children.iter().any(|child| child.has_variables),
            is_shared: children.iter().any(|child| child.holds_leaf()),
            value_depth: children.iter().filter(|c| c.is_value_type()).map(|c| c.value_depth + 1).max().unwrap_or(0),
            weight: children.iter().fold(1, |sum, child| sum.saturating_add(child.weight)),
            hierarchy: OnceLock::new(),
            layout: OnceLock::new(),
            shape: OnceLock::new(),
        };
        *universe.types.entry(kind).or_insert_with(|| Self(leak(data())))
    }

    /// Parts are shared, so a type that takes little memory can still be too large to walk or to print.
    pub(crate) fn within_limit(self) -> Result<Self> {
        if self.weight <= limits::TYPE_WEIGHT {
            return Ok(self);
        }
        let name = self.def().map_or("an array or pointer".to_owned(), |def| format!("'{def}'"));
        let limit = limits::TYPE_WEIGHT;
        Err(ErrorKind::TypeLoad.because(format!("Could not load {name}: its arguments name more than {limit} types.")))
    }

    /// Whether using this as a type argument gives a leaf.
    pub fn holds_leaf(self) -> bool {
        self.is_reference() || self.is_shared
    }

    pub fn vector(self) -> Self {
        Self::intern(self.universe, TypeKind::Vector(self))
    }

    pub fn pointer(self) -> Self {
        Self::intern(self.universe, TypeKind::Pointer(self))
    }

    pub fn by_ref(self) -> Self {
        Self::intern(self.universe, TypeKind::ByRef(self))
    }

    /// Its type arguments or its element.
    pub fn children(self) -> &'static [Type] {
        self.0.kind.children()
    }

    pub fn map_children(self, mut each: impl FnMut(Type) -> Type) -> Self {
        let kind = match self.kind {
            TypeKind::Named(def, args) => TypeKind::Named(def, args.map(each)),
            TypeKind::Vector(element) => TypeKind::Vector(each(element)),
            TypeKind::Array(element, rank) => TypeKind::Array(each(element), rank),
            TypeKind::Pointer(target) => TypeKind::Pointer(each(target)),
            TypeKind::ByRef(target) => TypeKind::ByRef(each(target)),
            TypeKind::Leaf(_) | TypeKind::Variable(_) | TypeKind::MethodVariable(_) => return self,
        };
        if kind == self.kind { self } else { Self::intern(self.universe, kind) }
    }

    /// Replaces type variables. One with no argument stays.
    pub fn substitute(self, type_args: &[Type], method_args: &[Type]) -> Self {
        match self.kind {
            _ if !self.has_variables => self,
            TypeKind::Variable(index) => type_args.get(index as usize).copied().unwrap_or(self),
            TypeKind::MethodVariable(index) => method_args.get(index as usize).copied().unwrap_or(self),
            _ => self.map_children(|child| child.substitute(type_args, method_args)),
        }
    }

    pub fn def(self) -> Option<TypeDef> {
        match self.kind {
            TypeKind::Named(def, _) => Some(def),
            _ => None,
        }
    }

    pub fn args(self) -> &'static [Type] {
        match self.kind {
            TypeKind::Named(_, args) => args.0,
            _ => &[],
        }
    }

    /// An array's element.
    pub fn element(self) -> Option<Type> {
        match self.kind {
            TypeKind::Vector(element) | TypeKind::Array(element, _) => Some(element),
            _ => None,
        }
    }

    pub fn is(self, namespace: &str, name: &str) -> bool {
        self.def().is_some_and(|def| def.is(namespace, name))
    }

    pub fn primitive(self) -> Option<Primitive> {
        self.def()?.primitive
    }

    fn category(self) -> Option<Category> {
        self.def().map(|def| def.category)
    }

    pub fn is_value_type(self) -> bool {
        matches!(self.category(), Some(Category::Struct | Category::Enum))
    }

    pub fn is_reference(self) -> bool {
        match self.kind {
            TypeKind::Named(..) => !self.is_value_type(),
            TypeKind::Vector(_) | TypeKind::Array(..) | TypeKind::Leaf(_) => true,
            TypeKind::Pointer(_) | TypeKind::ByRef(_) | TypeKind::Variable(_) | TypeKind::MethodVariable(_) => false,
        }
    }

    pub fn is_leaf(self) -> bool {
        matches!(self.kind, TypeKind::Leaf(_))
    }

    pub fn is_interface(self) -> bool {
        self.category() == Some(Category::Interface)
    }

    pub fn is_enum(self) -> bool {
        self.category() == Some(Category::Enum)
    }

    pub fn is_delegate(self) -> bool {
        self.category() == Some(Category::Delegate)
    }

    pub fn is_object(self) -> bool {
        self.primitive() == Some(Primitive::Object)
    }

    /// A number, `bool` or `char`, as `Type.IsPrimitive` has it.
    pub fn is_primitive(self) -> bool {
        use Primitive::{Object, String, TypedByRef, Void};
        self.primitive().is_some_and(|primitive| !matches!(primitive, Void | String | Object | TypedByRef))
    }

    pub fn is_generic_definition(self) -> bool {
        self.args().is_empty() && self.def().is_some_and(|def| def.arity() > 0)
    }

    pub fn is_by_ref_like(self) -> Result<bool> {
        let Some(def) = self.def().filter(|_| self.is_value_type()) else { return Ok(false) };
        Ok(def.attribute("IsByRefLikeAttribute")?.is_some())
    }

    /// Whether a type argument can vary, so that an instance of it need not have this very type among its ancestors.
    pub fn has_variance(self) -> bool {
        let variance = self.def().map_or(&[][..], |def| &def.0.variance);
        self.args().iter().zip(variance).any(|(arg, variance)| *variance != 0 && arg.is_reference())
    }

    /// `T`, for `Nullable<T>`.
    pub fn nullable_argument(self) -> Option<Type> {
        self.args().first().copied().filter(|_| self.is("System", "Nullable`1"))
    }

    /// An enum's underlying type; any other type itself.
    pub fn underlying(self) -> Type {
        let fields = self.def().filter(|_| self.is_enum()).and_then(|def| def.fields().ok()).unwrap_or_default();
        let value = fields.iter().find(|field| !field.is_static()).and_then(|field| field.ty().ok());
        value.filter(|value| value.is_primitive()).unwrap_or(self)
    }

    /// Checks that its base and interfaces load. [`Self::base`] and [`Self::interfaces`] mean nothing otherwise.
    pub fn load(self) -> Result<Self> {
        self.hierarchy().map(|_| self)
    }

    pub fn base(self) -> Option<Type> {
        self.hierarchy().ok()?.base
    }

    /// This type, its base, and so on.
    pub fn ancestry(self) -> impl Iterator<Item = Type> {
        std::iter::successors(Some(self), |ty| ty.base())
    }

    /// The ancestor that instantiates `def`.
    pub fn ancestor(self, def: TypeDef) -> Option<Type> {
        self.ancestry().find(|ty| ty.def() == Some(def))
    }

    /// Every interface that it implements or extends.
    pub fn interfaces(self) -> &'static [Type] {
        self.hierarchy().map_or(&[], |hierarchy| &hierarchy.interfaces)
    }

    /// The same in .NET's order, in which a base's come first.
    pub fn interface_map(self) -> Vec<Type> {
        let levels: Vec<Type> = self.ancestry().collect();
        let mut all: Vec<Type> = Vec::new();
        for interface in levels.into_iter().rev().flat_map(Type::declared_interfaces) {
            all.extend((!all.contains(interface)).then_some(*interface));
        }
        all
    }

    /// The interfaces that it has even without its base.
    pub(crate) fn declared_interfaces(self) -> &'static [Type] {
        self.hierarchy().map_or(&[], |hierarchy| &hierarchy.interfaces[..hierarchy.declared])
    }

    /// For a vector, the class that implements its generic interfaces.
    pub fn vector_methods(self) -> Option<Type> {
        let TypeKind::Vector(element) = self.kind else { return None };
        let class = self.universe.vector_methods().filter(|_| !matches!(element.kind, TypeKind::Pointer(_)))?;
        Some(class.instantiate(&[element]))
    }

    fn hierarchy(self) -> Result<&'static Hierarchy> {
        cached(&self.0.hierarchy, || {
            let (base, direct) = self.within_limit()?.read_hierarchy().map_err(|error| match error.kind {
                ErrorKind::InvalidProgram => self.unloadable(&error.message),
                _ => error,
            })?;
            let mut interfaces = Vec::new();
            let add = |interfaces: &mut Vec<Type>, more: &[Type]| {
                for interface in more {
                    if !interfaces.contains(interface) {
                        interfaces.push(*interface);
                    }
                }
            };
            for interface in direct {
                add(&mut interfaces, &[interface]);
                add(&mut interfaces, &interface.hierarchy()?.interfaces);
                if interfaces.len() > limits::INTERFACES {
                    let why = format!("Could not load type '{self}': it has over {} interfaces.", limits::INTERFACES);
                    return Err(ErrorKind::TypeLoad.because(why));
                }
            }
            let declared = interfaces.len();
            if let Some(base) = base {
                add(&mut interfaces, &base.hierarchy()?.interfaces);
            }
            Ok(Hierarchy { base, interfaces, declared })
        })
    }

    fn read_hierarchy(self) -> Result<(Option<Type>, Vec<Type>)> {
        let TypeKind::Named(def, args) = self.kind else {
            let base = self.element().map(|_| self.universe.system("System.Array")).transpose()?;
            let interfaces = self.vector_methods().map_or(&[][..], Type::interfaces);
            return Ok((base, interfaces.iter().copied().filter(|ty| !ty.args().is_empty()).collect()));
        };
        let scope = Scope { assembly: def.assembly, type_args: args.0, method_args: &[] };
        // A definition's open bases are not modelled: it stands directly under its nearest closed ancestor.
        let is_usable = |ty: &Type| !(self.is_generic_definition() && ty.has_variables);
        let base = if def.extends.is_null() { None } else { Some(scope.open_type(def.extends)?) };
        if base.is_some_and(|base| base.def().is_none() || base.is_interface() || base.is_value_type()) {
            return Err(ErrorKind::TypeLoad.because(format!("Could not load type '{def}': its base is not a class.")));
        }
        let base = base.map(Type::load).transpose()?.and_then(|base| base.ancestry().find(is_usable));
        let tokens = def.assembly.image.interface_impls(def.row)?;
        let interfaces: Vec<Type> = tokens.into_iter().map(|token| scope.open_type(token)).collect::<Result<_>>()?;
        Ok((base, interfaces.into_iter().filter(is_usable).collect()))
    }
}
