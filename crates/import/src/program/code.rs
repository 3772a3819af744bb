//! Everything that has a body, and how shared code finds its type arguments.

use std::fmt::{Display, Formatter};

use cilica_cil::Primitive;
use cilica_types::{FieldDef, Method, MethodDef, Opener, Result, Type, Types};

use crate::Selector;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Code {
    Method(Method, Role),
    Type(Type, TypeRole),
    /// A row's entry that must do more than name a method: the type, the open declaration and its type arguments.
    Dispatch(Type, Method, Types),
    /// Calls a static virtual method on a type argument.
    Constrained(Type, Method),
    /// Calls each member of a multicast delegate. The open `Invoke` gives only the signature.
    Multicast(Method),
    /// Calls the function pointer in a delegate, with its bound first argument if the flag is set.
    Forward(Method, bool),
    /// Calls a function pointer with arguments from memory. The types are its arguments' and then its result's.
    Invoker(Types),
    /// A delegate's method that hands its arguments to the overlay, with types as for `Invoker`.
    Gather(Types),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Body,
    /// The body for these values of its [`message_keys`], which it no longer takes. `UNFIXED` stays an argument.
    Fixed([u16; MOST_KEYS]),
    /// The IL that a patch replaces.
    Original,
    /// The filter of one clause of a body: `(captures, exception) -> bool`.
    Filter(MethodDef, u32),
    /// A struct's method, with `this` boxed.
    Unbox,
    /// A static method that a delegate calls, with the delegate's bound argument if the flag is set.
    Delegate(bool),
    /// An `[UnmanagedCallersOnly]` method as C calls it, through a pointer.
    Callback,
    /// Part of the way between a delegate and a function pointer of C.
    Bridge(crate::Bridge),
    /// Makes the virtual call.
    Virtual,
    /// What the host calls.
    Export,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeRole {
    /// Runs the static constructor, once its state has been seen to be 0.
    Initializer,
    /// `new T()`, given the type.
    Create,
    /// `Equals` and `GetHashCode` of a boxed struct that has none.
    Equals,
    Hash,
    /// Runs the static constructor if it has not started.
    Prepare,
    /// The address of a static field, for reflection.
    Static(FieldDef),
}

/// The owner of a dictionary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Context {
    Type(Type),
    Code(Code),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContextSource {
    /// An extra last argument.
    Hidden,
    /// The row of the first argument's type.
    This,
    /// The row of the type that the first argument is.
    TypeArgument,
}

pub(crate) const MOST_KEYS: usize = 4;
pub(crate) const UNFIXED: u16 = u16::MAX;

impl Role {
    /// Whether C calls it, through a pointer.
    pub fn is_callback(self) -> bool {
        matches!(self, Self::Callback | Self::Bridge(crate::Bridge::Thunk(_)))
    }

    /// Whether it is the method itself, rather than a stub or a part.
    pub fn is_body(self) -> bool {
        matches!(self, Self::Body | Self::Fixed(_) | Self::Original)
    }
}

/// The positions of the arguments by which CoreLib's throw helpers choose a name or a message. Each is a switch over
/// all of them, so a call is compiled for its constants, and a program holds only the texts that it can throw.
pub(crate) fn message_keys(method: Method) -> Result<impl Iterator<Item = usize>> {
    let signature = method.signature()?;
    let is_key =
        |ty: &Type| ty.is_enum() && (ty.is("System", "ExceptionArgument") || ty.is("System", "ExceptionResource"));
    let params = (usize::from(signature.has_this)..).zip(&signature.params);
    Ok(params.filter(move |(_, ty)| is_key(ty)).map(|(index, _)| index).take(MOST_KEYS))
}

/// The position and value of each argument that `Role::Fixed` leaves out.
pub(crate) fn fixed_arguments(method: Method, keys: [u16; MOST_KEYS]) -> Result<Vec<(usize, u16)>> {
    Ok(message_keys(method)?.zip(keys).filter(|&(_, key)| key != UNFIXED).collect())
}

impl Code {
    pub fn body(method: Method) -> Self {
        Self::Method(method, Role::Body)
    }

    pub fn map_arguments(self, mut each: impl FnMut(Type) -> Type) -> Self {
        match self {
            Self::Method(method, role) => Self::Method(method.map_arguments(each), role),
            Self::Type(ty, role) => Self::Type(ty.map_children(each), role),
            Self::Dispatch(ty, method, args) => Self::Dispatch(ty.map_children(&mut each), method, args.map(each)),
            Self::Constrained(ty, method) => Self::Constrained(each(ty), method.map_arguments(each)),
            Self::Multicast(_) | Self::Forward(..) | Self::Invoker(_) | Self::Gather(_) => self,
        }
    }

    pub fn open_form(self) -> Self {
        let mut opener = Opener::default();
        self.map_arguments(|argument| opener.argument(argument))
    }

    /// The dictionary that shared code reads, and where it finds it. A `Dispatch` whose context is its own builds it
    /// from the type's leaves, which it finds that way, and from those of [`crate::Variable::Dictionary`].
    pub fn context(self) -> Option<(Context, ContextSource)> {
        use ContextSource::{Hidden, This, TypeArgument};
        match self {
            Self::Method(method, _) if method.has_shared_arguments() => {
                Some((Context::Code(Self::body(method)), Hidden))
            }
            Self::Method(method, role) if method.owner.is_shared => {
                let has_object = !method.def.is_static() && method.owner.is_reference() && !method.owner.is_interface();
                let is_own = role.is_body();
                Some((
                    Context::Type(method.owner),
                    if role == Role::Unbox || is_own && has_object { This } else { Hidden },
                ))
            }
            Self::Type(ty, role) if ty.is_shared => Some((
                Context::Type(ty),
                match role {
                    TypeRole::Initializer | TypeRole::Prepare | TypeRole::Static(_) => Hidden,
                    TypeRole::Create => TypeArgument,
                    TypeRole::Equals | TypeRole::Hash => This,
                },
            )),
            Self::Dispatch(ty, method, args) => {
                let source = if method.def.is_static() { TypeArgument } else { This };
                let is_generic = args.iter().any(|arg| arg.holds_leaf());
                if is_generic {
                    Some((Context::Code(self), source))
                } else {
                    ty.is_shared.then_some((Context::Type(ty), source))
                }
            }
            Self::Constrained(..) => Some((Context::Code(self), Hidden)),
            Self::Method(..) | Self::Type(..) | Self::Multicast(_) | Self::Forward(..) => None,
            Self::Invoker(_) | Self::Gather(_) => None,
        }
    }

    /// Whether a pointer to it must carry a dictionary.
    pub fn has_hidden_context(self) -> bool {
        matches!(self.context(), Some((_, ContextSource::Hidden)))
    }

    /// The type that it belongs to.
    pub fn owner(self) -> Type {
        match self {
            Self::Method(method, _) | Self::Constrained(_, method) => method.owner,
            Self::Multicast(invoke) | Self::Forward(invoke, _) => invoke.owner,
            Self::Type(ty, _) | Self::Dispatch(ty, ..) => ty,
            Self::Invoker(types) | Self::Gather(types) => types[0].universe.primitive(Primitive::Object),
        }
    }

    /// The types of its arguments and of its result. A stub's may be of another instantiation of the same shape.
    pub fn signature(self) -> Result<(Vec<Type>, Type)> {
        let primitive = |primitive| self.owner().universe.primitive(primitive);
        let (object, pointer) = (primitive(Primitive::Object), primitive(Primitive::I));
        let of = |method: Method, first: Option<Type>, skipped: usize| {
            let rest = method.argument_types()?.into_iter().skip(skipped);
            Ok((first.into_iter().chain(rest).collect(), method.signature()?.result))
        };
        match self {
            Self::Method(method, Role::Body | Role::Original | Role::Virtual) => of(method, None, 0),
            Self::Method(method, Role::Fixed(keys)) => {
                let (mut params, result) = of(method, None, 0)?;
                fixed_arguments(method, keys)?.iter().rev().for_each(|&(index, _)| _ = params.remove(index));
                Ok((params, result))
            }
            Self::Method(_, Role::Filter(..)) => Ok((vec![pointer, object], primitive(Primitive::Boolean))),
            Self::Method(method, Role::Export) => Ok(crate::interop::Signature::of(method)?.direct()),
            Self::Method(method, Role::Callback) => {
                crate::native::abi::signature(&method.argument_types()?, method.signature()?.result)
            }
            Self::Method(invoke, Role::Bridge(bridge)) => bridge.signature(invoke),
            Self::Method(method, Role::Unbox) => of(method, Some(object), 1),
            Self::Method(method, Role::Delegate(is_bound)) => of(method, Some(object), is_bound.into()),
            Self::Type(_, TypeRole::Initializer | TypeRole::Prepare) => Ok((Vec::new(), primitive(Primitive::Void))),
            Self::Type(_, TypeRole::Static(_)) => Ok((Vec::new(), primitive(Primitive::U1).by_ref())),
            Self::Invoker(_) => {
                Ok((vec![pointer, pointer, primitive(Primitive::U1).by_ref()], primitive(Primitive::Void)))
            }
            Self::Gather(types) => {
                let (params, result) = crate::stubs::split_signature(types);
                Ok((params.to_vec(), result))
            }
            Self::Type(_, TypeRole::Create) => Ok((vec![pointer], object)),
            Self::Type(_, TypeRole::Equals) => Ok((vec![object, object], primitive(Primitive::Boolean))),
            Self::Type(_, TypeRole::Hash) => Ok((vec![object], primitive(Primitive::I4))),
            Self::Dispatch(_, method, _) => of(method, method.def.is_static().then_some(pointer), 0),
            Self::Constrained(ty, method) if !method.def.is_static() => of(method, Some(ty.by_ref()), 1),
            Self::Constrained(_, method) | Self::Multicast(method) | Self::Forward(method, _) => of(method, None, 0),
        }
    }
}

impl Display for Code {
    fn fmt(&self, f: &mut Formatter) -> std::fmt::Result {
        let owner = self.owner();
        write!(f, "[{}]", owner.def().map_or(owner.universe.corelib(), |def| def.assembly))?;
        match self {
            Self::Method(method, Role::Body) => method.fmt(f),
            Self::Method(method, Role::Filter(_, clause)) => write!(f, "{method}$F{}_Filter", clause + 1),
            Self::Method(method, Role::Delegate(is_bound)) => {
                write!(f, "{method}${}Delegate", if *is_bound { "Bound" } else { "" })
            }
            Self::Method(method, role) => write!(f, "{method}${role:?}"),
            Self::Type(ty, role) => write!(f, "{ty}::${role:?}"),
            Self::Dispatch(ty, method, _) => write!(f, "{ty}::$Dispatch({})", Selector::Method(*method)),
            Self::Constrained(ty, method) => write!(f, "{method}$On({ty})"),
            Self::Invoker(types) => write!(f, "{owner}::$Invoker{:?}", &types[..]),
            Self::Gather(types) => write!(f, "{owner}::$Gather{:?}", &types[..]),
            Self::Multicast(invoke) => write!(f, "{invoke}$Multicast"),
            Self::Forward(invoke, is_bound) => write!(f, "{invoke}$Forward{}", if *is_bound { "Bound" } else { "" }),
        }
    }
}
