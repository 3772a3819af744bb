//! What a reference's definition says about its object.

use cilica_ir::{Access, Function, Memory, Op, Place, Symbol, Value};

use crate::{Class, Kind, World};

pub fn symbol(function: &Function, value: Value) -> Option<Symbol> {
    if let Op::Symbol(symbol, 0) = *function.op(value) { Some(symbol) } else { None }
}

/// The type of a new or frozen object.
pub fn own_type(function: &Function, world: &dyn World, object: Value) -> Option<Symbol> {
    match *function.op(object) {
        Op::New(class, _) | Op::NewArray([class, _], ..) => symbol(function, class),
        Op::Symbol(symbol, 0) => match world.read(symbol, 0, Access::I32) {
            Some(Op::Symbol(class, 0)) => Some(class),
            _ => None,
        },
        _ => None,
    }
}

/// The best known type of which the object is an instance, unless it is null.
pub fn class(function: &Function, world: &dyn World, object: Value) -> Option<Class> {
    let own = own_type(function, world, object).map(|symbol| Class { symbol, exact: true });
    own.or_else(|| function.values[object].class.map(|symbol| Class { symbol, exact: false }))
}

/// Whether a reference has a declared type, which does not tell its class.
pub fn is_open(function: &Function, world: &dyn World, object: Value) -> bool {
    let is_open = |class| world.only_class(class).is_none() && world.kind(class) == Kind::Other;
    function.values[object].class.is_some_and(is_open)
}

/// The object or static from which a value is loaded.
pub fn holder(function: &Function, value: Value) -> Option<Value> {
    match *function.op(value) {
        Op::Load(Place::Memory(base, _, Memory::Field(_) | Memory::Immutable), _) => Some(base),
        _ => None,
    }
}
