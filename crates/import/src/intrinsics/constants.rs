//! Finds methods whose result is a constant, such as `Vector128<int>.Count`, so that branches on them fold.

use std::cell::RefCell;

use cilica_ir::{Function, Op, Terminator};
use cilica_types::Method;

use crate::{Binding, Code, Frontend};

/// Long enough for a chain of tests on every primitive type.
const SIZE_LIMIT: u32 = 1024;
const DEPTH_LIMIT: usize = 32;

thread_local! {
    /// A method that reaches itself is not a constant.
    static IN_PROGRESS: RefCell<Vec<Method>> = const { RefCell::new(Vec::new()) };
}

impl Frontend {
    /// The bits that a static method without arguments always returns, with no other effect.
    pub(crate) fn constant(&'static self, method: Method, binding: Binding) -> Option<u64> {
        let Binding::Il { body, size: ..=SIZE_LIMIT, returns: true } = binding else { return None };
        let signature = method.signature().ok()?;
        if signature.has_this || !signature.params.is_empty() || body.forbids_inlining() {
            return None;
        }
        if !signature.result.underlying().is_primitive() {
            return None;
        }
        if let Some(known) = self.constants.get(&method) {
            return *known;
        }
        if IN_PROGRESS.with_borrow(|methods| methods.len() >= DEPTH_LIMIT || methods.contains(&method)) {
            return None;
        }
        IN_PROGRESS.with_borrow_mut(|methods| methods.push(method));
        let value =
            self.import_as_written(Code::body(method)).ok().and_then(|imported| only_result(&imported.function));
        IN_PROGRESS.with_borrow_mut(Vec::pop);
        self.constants.insert(method, value);
        value
    }
}

/// Follows a function that has no branches and no effects.
fn only_result(function: &Function) -> Option<u64> {
    let mut block = &function.blocks[function.entry()];
    let mut args = smallvec::SmallVec::<[Option<u64>; 2]>::new();
    for _ in function.blocks.keys() {
        if !block.insts.iter().all(|&inst| matches!(function.op(inst), Op::Const(_))) {
            return None;
        }
        let value = |value| match block.params.iter().position(|&param| param == value) {
            Some(index) => args[index],
            None => function.constant(value),
        };
        match &block.terminator {
            Terminator::Return(results) => return value(results[0]),
            Terminator::Jump(edge) => {
                args = edge.args.iter().map(|&arg| value(arg)).collect();
                block = &function.blocks[edge.target];
            }
            _ => return None,
        }
    }
    None
}
