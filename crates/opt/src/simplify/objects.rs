//! What is known of an object's type and identity: folds type tests and turns calls into direct ones.

use cilica_ir::{Access, Callee, Memory, Op, Place, Symbol, Ty, Value};
use smallvec::SmallVec;

use super::facts::Fact;
use super::{Outcome, Simplifier};
use crate::pipeline::Pass;
use crate::{Class, Kind, objects};

impl Simplifier<'_> {
    fn symbol(&self, value: Value) -> Option<Symbol> {
        objects::symbol(self.function, value)
    }

    pub(super) fn object_whose_type_is(&self, value: Value) -> Option<Value> {
        match *self.function.op(value) {
            Op::Load(Place::Memory(object, 0, Memory::Immutable), Access::I32)
                if self.function.ty(object) == Ty::Ref =>
            {
                Some(object)
            }
            Op::Retype(inner) if !matches!(self.function.op(inner), Op::Retype(_)) => self.object_whose_type_is(inner),
            _ => None,
        }
    }

    pub(super) fn assume_instance(&mut self, object: Value, class: Value, exact: bool) {
        if let Some(symbol) = self.symbol(class) {
            self.facts.add(object, Fact::Instance(Class { symbol, exact }));
        }
    }

    /// The types of which a non-null object is known to be an instance: only its own, if that is known.
    fn classes(&self, object: Value) -> SmallVec<[Class; 4]> {
        let own = objects::own_type(self.function, self.world, object);
        let tested = self
            .facts
            .about(object)
            .filter_map(|fact| if let Fact::Instance(class) = fact { Some(class) } else { None });
        let declared = self.function.values[object].class.map(|symbol| Class { symbol, exact: false });
        let mut classes = SmallVec::new();
        for class in own.map(|symbol| Class { symbol, exact: true }).into_iter().chain(tested).chain(declared) {
            if let Some(symbol) = if class.exact { Some(class.symbol) } else { self.world.only_class(class.symbol) } {
                return smallvec::smallvec![Class { symbol, exact: true }];
            }
            classes.push(class);
        }
        classes
    }

    /// Notes a store that fills a new delegate. No later store or call changes that field.
    pub(super) fn record_delegate_field(&mut self, inst: Value) {
        if let Op::Store(place @ Place::Memory(object, _, Memory::Field(_)), access, value) = *self.function.op(inst)
            && let Op::New(class, _) = *self.function.op(object)
            && self.symbol(class).is_some_and(|class| self.world.kind(class) == Kind::Delegate)
        {
            self.delegate_fields.insert((place, access), (value, self.block));
        }
    }

    pub(super) fn delegate_field(&self, place: Place, access: Access) -> Option<Value> {
        let &(value, block) = self.delegate_fields.get(&(place, access))?;
        self.dominators.dominates(block, self.block).then_some(value)
    }

    /// What loading an object's type gives.
    pub(super) fn type_of(&self, object: Value) -> Option<Outcome> {
        if let Op::New(class, _) | Op::NewArray([class, _], ..) = *self.function.op(object) {
            return Some(Outcome::Value(class));
        }
        if !self.enabled.contains(Pass::TypeTests) || self.function.ty(object) != Ty::Ref {
            return None;
        }
        self.classes(object).first().filter(|class| class.exact).map(|class| Outcome::Op(Op::Symbol(class.symbol, 0)))
    }

    pub(super) fn reduce_is_instance(&self, object: Value, target: Value) -> Outcome {
        let Some(target) = self.symbol(target).filter(|_| self.enabled.contains(Pass::TypeTests)) else {
            return Outcome::Keep;
        };
        let answer =
            |class: Class| if class.symbol == target { Some(true) } else { self.world.is_instance(class, target) };
        self.classes(object).into_iter().find_map(answer).map_or(Outcome::Keep, |is| Outcome::Constant(is.into()))
    }

    /// Whether two pointers are equal, judged by where they come from.
    pub(super) fn are_same_object(&self, left: Value, right: Value) -> Option<bool> {
        match (self.function.op(left), self.function.op(right)) {
            (&Op::Symbol(left, first), &Op::Symbol(right, second)) if left == right => Some(first == second),
            (&Op::Symbol(left, 0), &Op::Symbol(right, 0)) => self.world.are_distinct(left, right).then_some(false),
            (Op::New(..), Op::New(..) | Op::Symbol(..)) | (Op::Symbol(..), Op::New(..)) => Some(false),
            (_, &Op::Symbol(class, 0)) => {
                let is_other = |known: &Class| self.world.is_instance(*known, class) == Some(false);
                let object = self.object_whose_type_is(left).filter(|_| self.enabled.contains(Pass::TypeTests))?;
                self.classes(object).iter().any(is_other).then_some(false)
            }
            _ => None,
        }
    }

    pub(super) fn devirtualize(&mut self, inst: Value) {
        let Op::Call(call) = self.function.op(inst) else { return };
        let target = match call.callee {
            _ if !self.enabled.contains(Pass::Devirtualize) => None,
            Callee::Direct(_) => None,
            Callee::Pointer(pointer) | Callee::Indirect(pointer) => {
                self.symbol(pointer).and_then(|pointer| self.world.function_target(pointer))
            }
            Callee::Virtual(method) => {
                let classes = self.classes(call.args[0]);
                let mut receivers = classes.iter().copied().map(Some).chain(classes.is_empty().then_some(None));
                receivers.find_map(|receiver| self.world.devirtualize(method, receiver))
            }
        };
        if let (Some(target), Op::Call(call)) = (target, &mut self.function.values[inst].op) {
            call.callee = Callee::Direct(target);
        }
    }
}
