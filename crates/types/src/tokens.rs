//! Resolves metadata tokens and signatures.

use cilica_cil::{MethodSig, Primitive, Table, Token, TypeSig, signature};

use crate::limits::VALUE_DEPTH;
use crate::{
    Assembly, Error, ErrorKind, Field, FieldDef, Method, MethodDef, Result, Signature, Type, TypeDef, TypeKind, Types,
};

const RANK_LIMIT: u32 = 32;

fn unexpected(token: Token, wanted: &str) -> Error {
    ErrorKind::InvalidProgram.because(format!("the token {:#010x} is not {wanted}", token.0))
}

impl Assembly {
    fn named_type(self, token: Token) -> Result<TypeDef> {
        match token.table() {
            Some(Table::TypeDef) => self.type_def(token.row()),
            Some(Table::TypeRef) => self.type_refs.get(token.row(), || {
                let reference = self.image.type_ref(token.row())?;
                let (assembly, enclosing) = match reference.scope.table() {
                    Some(Table::AssemblyRef) => (self.referenced(reference.scope.row())?, 0),
                    Some(Table::TypeRef) => self.named_type(reference.scope).map(|def| (def.assembly, def.row))?,
                    _ => (self, 0),
                };
                assembly.find_in(enclosing, reference.namespace, reference.name)
            }),
            _ => Err(unexpected(token, "a type")),
        }
    }

    /// A type in terms of type variables.
    pub fn formal_type(self, token: Token) -> Result<Type> {
        // A reference to a global member names its module, of which an assembly has one.
        if token.table() == Some(Table::ModuleRef) {
            return Ok(self.type_def(1)?.ty());
        }
        if token.table() != Some(Table::TypeSpec) {
            return Ok(self.named_type(token)?.ty());
        }
        self.type_specs
            .get(token.row(), || self.signature_type(&signature::type_spec(self.image.type_spec(token.row())?)?))
    }

    pub(crate) fn signature_type(self, signature: &TypeSig) -> Result<Type> {
        let kind = match signature {
            TypeSig::Primitive(primitive) => return Ok(self.universe.primitive(*primitive)),
            TypeSig::Named { token, .. } => return self.formal_type(*token),
            TypeSig::Pinned(inner) => return self.signature_type(inner),
            TypeSig::Generic(token, args) => {
                let def = self.named_type(*token)?;
                if def.arity() != args.len() {
                    return Err(ErrorKind::TypeLoad.because(format!("'{def}' has the wrong number of arguments.")));
                }
                TypeKind::Named(def, self.signature_types(args)?)
            }
            TypeSig::TypeVar(index) => TypeKind::Variable(*index),
            TypeSig::MethodVar(index) => TypeKind::MethodVariable(*index),
            TypeSig::Vector(element) => TypeKind::Vector(self.signature_type(element)?),
            TypeSig::Array(element, rank @ 1..=RANK_LIMIT) => TypeKind::Array(self.signature_type(element)?, *rank),
            TypeSig::Array(_, rank) => return Err(ErrorKind::TypeLoad.because(format!("An array has rank {rank}."))),
            TypeSig::Pointer(target) => TypeKind::Pointer(self.signature_type(target)?),
            TypeSig::ByRef(target) => TypeKind::ByRef(self.signature_type(target)?),
            // Overloads can differ by a function pointer's signature alone, so its types are folded into a pointer.
            TypeSig::FnPtr(target) => {
                let pair = self.universe.corelib().find_type("System", "ValueTuple`2")?;
                let mut folded = self.signature_type(&target.result)?.pointer();
                for param in &target.params {
                    folded = pair.instantiate(&[folded, self.signature_type(param)?.pointer()]).pointer();
                }
                TypeKind::Pointer(folded)
            }
        };
        Type::intern(self.universe, kind).within_limit()
    }

    fn signature_types(self, signatures: &[TypeSig]) -> Result<Types> {
        let types: Vec<Type> = signatures.iter().map(|ty| self.signature_type(ty)).collect::<Result<_>>()?;
        Ok(Types::new(self.universe, &types))
    }

    pub(crate) fn signature(self, signature: &MethodSig) -> Result<Signature> {
        Ok(Signature {
            has_this: signature.has_this && !signature.explicit_this,
            is_vararg: signature.convention & 0xf == 5,
            generic_count: signature.generic_count,
            modifiers: signature.modifiers,
            result: self.signature_type(&signature.result)?,
            params: signature.params.iter().map(|ty| self.signature_type(ty)).collect::<Result<_>>()?,
        })
    }

    /// A `MethodDef` or `MemberRef`, and its owner in terms of type variables.
    pub(crate) fn formal_method(self, token: Token) -> Result<(Type, MethodDef)> {
        match token.table() {
            Some(Table::MethodDef) => self.method_def(token.row()).map(|def| (def.owner.formal(), def)),
            Some(Table::MemberRef) => self.method_refs.get(token.row(), || self.find_method(token.row())),
            _ => Err(unexpected(token, "a method")),
        }
    }

    /// The definition behind any method token, whatever its type arguments.
    pub fn method_definition(self, token: Token) -> Result<MethodDef> {
        let is_instance = token.table() == Some(Table::MethodSpec);
        Ok(self.formal_method(if is_instance { self.image.method_spec(token.row())?.method } else { token })?.1)
    }

    fn find_method(self, member_ref: u32) -> Result<(Type, MethodDef)> {
        let reference = self.image.member_ref(member_ref)?;
        if reference.parent.table() == Some(Table::MethodDef) {
            return self.formal_method(reference.parent);
        }
        let parent = self.formal_type(reference.parent)?.load()?;
        let wanted = self.signature(&signature::method(reference.signature)?)?;
        let formal = parent.def().map_or(parent, TypeDef::formal);
        for (owner, formal) in parent.ancestry().zip(formal.ancestry()) {
            let Some(def) = owner.def() else { continue };
            let matches = |_, candidate: &Signature| candidate.matches(formal.args(), &wanted, &[]);
            let exact = def.find_method(reference.name, |def, s| s.modifiers == wanted.modifiers && matches(def, s))?;
            if let Some(found) = exact.map_or_else(|| def.find_method(reference.name, matches), |def| Ok(Some(def)))? {
                return Ok((owner, found));
            }
            if reference.name == ".ctor" {
                break;
            }
        }
        let params: Vec<String> = wanted.params.iter().map(Type::to_string).collect();
        let (result, name, params) = (wanted.result, reference.name, params.join(", "));
        Err(ErrorKind::MissingMethod.because(format!("Method not found: '{result} {parent}.{name}({params})'.")))
    }

    fn find_field(self, member_ref: u32) -> Result<(Type, FieldDef)> {
        let reference = self.image.member_ref(member_ref)?;
        let parent = self.formal_type(reference.parent)?.load()?;
        let wanted = self.signature_type(&signature::field(reference.signature)?)?;
        for owner in parent.ancestry() {
            let fields = owner.def().map_or(Ok(&[][..]), TypeDef::fields)?;
            let matches = |field: &&FieldDef| field.name == reference.name && field.ty().is_ok_and(|ty| ty == wanted);
            if let Some(found) = fields.iter().find(matches) {
                return Ok((owner, *found));
            }
        }
        Err(ErrorKind::MissingField.because(format!("Field not found: '{parent}.{}'.", reference.name)))
    }
}

/// What a call's token names.
#[derive(Clone, Copy)]
pub enum Callable {
    Method(Method),
    /// A method that an array has without metadata, by name, and its number of parameters.
    Array(Type, &'static str, usize),
}

/// The tokens of one assembly, seen from one instantiation.
#[derive(Clone, Copy)]
pub struct Scope {
    pub assembly: Assembly,
    pub type_args: &'static [Type],
    pub method_args: &'static [Type],
}

impl Scope {
    pub(crate) fn open_type(&self, token: Token) -> Result<Type> {
        Ok(self.assembly.formal_type(token)?.substitute(self.type_args, self.method_args))
    }

    fn close(&self, formal: Type) -> Result<Type> {
        let ty = formal.substitute(self.type_args, self.method_args);
        if ty.has_variables {
            return Err(ErrorKind::InvalidProgram.because(format!("{ty} names a type parameter that is not in scope")));
        }
        if ty.value_depth > VALUE_DEPTH {
            return Err(ErrorKind::Unsupported.because(format!(
                "generic recursion over value types stops at depth {VALUE_DEPTH}, which {formal} exceeds"
            )));
        }
        ty.load()?.validate()?.load_fields()
    }

    pub fn ty(&self, token: Token) -> Result<Type> {
        self.close(self.assembly.formal_type(token)?)
    }

    pub fn method(&self, token: Token) -> Result<Method> {
        let assembly = self.assembly;
        let (token, args) = if token.table() == Some(Table::MethodSpec) {
            let spec = assembly.image.method_spec(token.row())?;
            let read = || assembly.signature_types(&signature::instantiation(spec.instantiation)?);
            let formal = assembly.method_specs.get(token.row(), read)?;
            let args: Vec<Type> = formal.iter().map(|&arg| self.close(arg)).collect::<Result<_>>()?;
            (spec.method, Types::new(assembly.universe, &args))
        } else {
            (token, Types::EMPTY)
        };
        let (owner, def) = self.declared_method(token)?;
        if def.signature()?.generic_count as usize != args.len() || owner.is_generic_definition() {
            return Err(ErrorKind::InvalidProgram.because(format!("{def} has the wrong number of type arguments")));
        }
        Ok(Method::new(def, self.close(owner)?, args))
    }

    /// A type that does not load is the deeper cause of a missing method.
    fn declared_method(&self, token: Token) -> Result<(Type, MethodDef)> {
        self.assembly.formal_method(token).or_else(|error| {
            if error.kind == ErrorKind::MissingMethod {
                self.open_type(self.assembly.image.member_ref(token.row())?.parent)?.validate()?;
            }
            Err(error)
        })
    }

    /// What `ldtoken` names, which may be a generic definition or belong to one.
    pub fn method_or_definition(&self, token: Token) -> Result<Method> {
        if token.table() == Some(Table::MethodSpec) {
            return self.method(token);
        }
        let (owner, def) = self.declared_method(token)?;
        Ok(Method::new(def, self.owner_or_definition(token, owner)?, Types::EMPTY))
    }

    pub fn field_or_definition(&self, token: Token) -> Result<Field> {
        let (owner, def) = self.declared_field(token)?;
        Ok(Field { def, owner: self.owner_or_definition(token, owner)? })
    }

    /// Only a reference can give its owner's arguments.
    fn owner_or_definition(&self, token: Token, owner: Type) -> Result<Type> {
        self.close(owner.def().filter(|_| token.table() != Some(Table::MemberRef)).map_or(owner, TypeDef::ty))
    }

    pub fn callable(&self, token: Token) -> Result<Callable> {
        if token.table() == Some(Table::MemberRef) {
            let reference = self.assembly.image.member_ref(token.row())?;
            if reference.parent.table() == Some(Table::TypeSpec)
                && matches!(reference.name, ".ctor" | "Get" | "Set" | "Address")
                && self.assembly.formal_type(reference.parent)?.element().is_some()
            {
                let count = signature::method(reference.signature)?.params.len();
                return Ok(Callable::Array(self.ty(reference.parent)?, reference.name, count));
            }
        }
        self.method(token).map(Callable::Method)
    }

    fn declared_field(&self, token: Token) -> Result<(Type, FieldDef)> {
        let assembly = self.assembly;
        match token.table() {
            Some(Table::Field) => assembly.field_def(token.row()).map(|def| (def.owner.formal(), def)),
            Some(Table::MemberRef) => assembly.field_refs.get(token.row(), || assembly.find_field(token.row())),
            _ => Err(unexpected(token, "a field")),
        }
    }

    pub fn field(&self, token: Token) -> Result<Field> {
        let (owner, def) = self.declared_field(token)?;
        Ok(Field { def, owner: self.close(owner)? })
    }

    /// Whether an `ldtoken` names a field.
    pub fn is_field(&self, token: Token) -> Result<bool> {
        Ok(match token.table() {
            Some(Table::MemberRef) => signature::is_field(self.assembly.image.member_ref(token.row())?.signature),
            table => table == Some(Table::Field),
        })
    }

    /// A body's variables, each with whether it is pinned.
    pub fn locals(&self, token: Token) -> Result<Vec<(Type, bool)>> {
        if token.is_null() {
            return Ok(Vec::new());
        }
        let locals = signature::locals(self.assembly.image.stand_alone_sig(token.row())?)?;
        let resolve =
            |local| Ok((self.close(self.assembly.signature_type(local)?)?, matches!(local, TypeSig::Pinned(_))));
        locals.iter().map(resolve).collect()
    }

    /// Whether a `calli` has one of C's calling conventions.
    pub fn is_unmanaged_call_site(&self, token: Token) -> Result<bool> {
        Ok(matches!(signature::method(self.assembly.image.stand_alone_sig(token.row())?)?.convention, 1..=4 | 9))
    }

    /// The arguments, `this` included, and the result of a `calli`.
    pub fn call_site(&self, token: Token) -> Result<(Vec<Type>, Type)> {
        let formal = self.assembly.signature(&signature::method(self.assembly.image.stand_alone_sig(token.row())?)?)?;
        let this = formal.has_this.then(|| self.assembly.universe.primitive(Primitive::Object));
        let params = this.into_iter().chain(formal.params).map(|ty| self.close(ty)).collect::<Result<_>>()?;
        Ok((params, self.close(formal.result)?))
    }
}
