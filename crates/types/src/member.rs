//! Methods and fields of instantiated types.

use std::sync::OnceLock;

use crate::handle::{cached, handle, leak};
use crate::{FieldDef, MethodDef, Result, Scope, Type, Types};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    pub has_this: bool,
    pub is_vararg: bool,
    pub generic_count: u32,
    /// Where custom modifiers stand; they can be all that tells two overloads apart.
    pub(crate) modifiers: u32,
    pub result: Type,
    /// Without `this`.
    pub params: Vec<Type>,
}

impl Signature {
    pub fn substitute(&self, type_args: &[Type], method_args: &[Type]) -> Self {
        let apply = |ty: &Type| ty.substitute(type_args, method_args);
        Self { result: apply(&self.result), params: self.params.iter().map(apply).collect(), ..*self }
    }

    /// Whether `other`, whose owner has the arguments `other_args`, is the same apart from modifiers.
    pub(crate) fn matches(&self, own_args: &[Type], other: &Self, other_args: &[Type]) -> bool {
        let same = |own: &Type, theirs: &Type| own.substitute(own_args, &[]) == theirs.substitute(other_args, &[]);
        (self.has_this, self.generic_count, self.params.len())
            == (other.has_this, other.generic_count, other.params.len())
            && same(&self.result, &other.result)
            && self.params.iter().zip(&other.params).all(|(own, theirs)| same(own, theirs))
    }
}

handle!(Method(MethodData));

pub struct MethodData {
    pub def: MethodDef,
    pub owner: Type,
    pub args: Types,
    signature: OnceLock<Signature>,
}

impl Method {
    pub fn new(def: MethodDef, owner: Type, args: Types) -> Self {
        let methods = &owner.universe.methods;
        if let Some(known) = methods.get(&(def, owner, args)) {
            return *known;
        }
        let data = || Self(leak(MethodData { def, owner, args, signature: OnceLock::new() }));
        *methods.entry((def, owner, args)).or_insert_with(data)
    }

    pub fn signature(self) -> Result<&'static Signature> {
        cached(&self.0.signature, || Ok(self.def.signature()?.substitute(self.owner.args(), &self.args)))
    }

    /// The type of `this`, which is a pointer for a value type.
    pub fn this(self) -> Type {
        if self.owner.is_value_type() { self.owner.by_ref() } else { self.owner }
    }

    /// `this`, if it has one, and then the parameters.
    pub fn argument_types(self) -> Result<Vec<Type>> {
        let signature = self.signature()?;
        Ok(signature.has_this.then(|| self.this()).into_iter().chain(signature.params.iter().copied()).collect())
    }

    /// How tokens resolve in `body`, which is this method's definition or stands in for it.
    pub fn scope(self, body: MethodDef) -> Scope {
        Scope { assembly: body.assembly(), type_args: self.owner.args(), method_args: self.args.as_slice() }
    }

    /// Maps the owner's type arguments and then the method's.
    pub fn map_arguments(self, mut each: impl FnMut(Type) -> Type) -> Self {
        let owner = self.owner.map_children(&mut each);
        let args = self.args.map(each);
        if (owner, args) == (self.owner, self.args) { self } else { Self::new(self.def, owner, args) }
    }

    /// Whether the method's own type arguments give leaves.
    pub fn has_shared_arguments(self) -> bool {
        self.args.iter().any(|arg| arg.holds_leaf())
    }

    pub fn is_shared(self) -> bool {
        self.owner.is_shared || self.has_shared_arguments()
    }
}

impl Type {
    /// One of this type's own methods that is not generic.
    pub fn member(self, def: MethodDef) -> Method {
        Method::new(def, self, Types::EMPTY)
    }

    /// The fields that each instance has, without the base's.
    pub fn instance_fields(self) -> Result<impl Iterator<Item = Field>> {
        let fields = self.def().map_or(Ok(&[][..]), |def| def.fields())?;
        Ok(fields.iter().filter(|def| !def.is_static()).map(move |&def| Field { def, owner: self }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    pub def: FieldDef,
    pub owner: Type,
}

impl Field {
    /// Whether it is bytes that a language compiler laid down for an array or a span, which nothing writes.
    pub fn is_constant_data(self) -> bool {
        self.def.is_read_only()
            && self.def.owner.name.starts_with('<')
            && matches!(self.def.initial_data(), Ok(Some(_)))
    }

    pub fn ty(self) -> Result<Type> {
        Ok(self.def.ty()?.substitute(self.owner.args(), &[]))
    }
}
