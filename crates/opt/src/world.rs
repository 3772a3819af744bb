//! What the optimiser may ask about the program. Every answer is the same each time it is asked.

use std::sync::Arc;

use cilica_ir::{Access, Function, Layout, Op, Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inlining {
    Never,
    Default,
    /// `AggressiveInlining`, or a stub that the compiler made.
    Aggressive,
}

#[derive(Clone, Copy, Debug)]
pub struct MethodFacts {
    pub inlining: Inlining,
    /// Bytes of IL, dead branches included.
    pub il_size: u32,
    /// A callee has a lower rank than its caller, except along an edge that closes a cycle or that devirtualisation
    /// reveals. Instances of one generic method may share a rank.
    pub rank: u32,
    /// How many call sites in the whole program name it, or `u32::MAX` if it is also called in other ways.
    pub call_sites: u32,
    /// The index of a parameter that is never null: `this`, which comes after a return buffer.
    pub this: Option<u32>,
    /// It is the program's own, and not a library's.
    pub is_own: bool,
}

/// A type of which an object is an instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Class {
    pub symbol: Symbol,
    /// It is the object's own type.
    pub exact: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Array,
    /// Its fields are stored once, right after it is allocated.
    Delegate,
    Other,
}

pub trait World: Sync {
    fn name(&self, symbol: Symbol) -> String;

    fn method(&self, method: Symbol) -> MethodFacts;

    /// Freshly imported IR for the target of a direct call, with the call's signature. Its symbols are valid in any
    /// function that names the method, so generics need no care.
    fn body(&self, method: Symbol) -> Function;

    /// The only method that a virtual call can reach. It has the call's signature.
    fn devirtualize(&self, method: Symbol, receiver: Option<Class>) -> Option<Symbol>;

    /// Every exact type that the receiver can have, each with its target, if there are at most `limit`.
    fn receivers(&self, method: Symbol, receiver: Option<Class>, limit: usize) -> Option<Vec<(Symbol, Symbol)>>;

    /// The method that `Callee::Pointer` or `Callee::Indirect` reaches when its value is this symbol.
    fn function_target(&self, pointer: Symbol) -> Option<Symbol>;

    /// Whether a non-null object is an instance of `target`.
    fn is_instance(&self, object: Class, target: Symbol) -> Option<bool>;

    /// The exact type of every instance of `class`, if there is only one.
    fn only_class(&self, class: Symbol) -> Option<Symbol>;

    fn kind(&self, class: Symbol) -> Kind;

    /// A hint that this frozen object or static stands for every empty collection or enumerator of its type.
    fn is_empty_collection(&self, symbol: Symbol) -> bool;

    /// Whether two different symbols are sure to have different values.
    fn are_distinct(&self, left: Symbol, right: Symbol) -> bool;

    /// The `Const`, `Vector` or `Symbol` that a load from a symbol always gives. Offset 0 of a frozen object is its
    /// type.
    fn read(&self, symbol: Symbol, offset: u32, access: Access) -> Option<Op>;

    /// The whole of an object of this class or boxed type, its type pointer included, if it may live on the stack.
    fn object_layout(&self, class: Symbol) -> Option<Arc<Layout>>;
}
