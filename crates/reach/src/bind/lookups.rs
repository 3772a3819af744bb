//! Gives shared code its dictionary, and reads from it each symbol that depends on a leaf.

use std::sync::Arc;

use cilica_import::{Code, Context, ContextSource, Item, Selector, Variable};
use cilica_ir::analysis::Cfg;
use cilica_ir::{Access, Builder, Call, Callee, Function, Layout, Memory, Op, Place, Terminator, Ty, Value};
use cilica_types::{Result, Type, TypeKind};

use super::dispatch::{call_runtime, variable};
use super::{Plan, leaf_offset};

struct Binder<'a> {
    plan: &'a Plan<'a>,
    code: Code,
    /// The first argument, after any return buffer.
    first: Option<Value>,
    /// The dictionary, if it is at hand everywhere.
    dictionary: Option<Value>,
}

pub(super) fn expand(plan: &Plan, code: Code, function: &mut Function) {
    let has_buffer = code.signature().is_ok_and(|(_, result)| result.shape().is_ok_and(|shape| !shape.in_registers));
    let mut binder =
        Binder { plan, code, first: function.params().get(usize::from(has_buffer)).copied(), dictionary: None };
    let blocks = Cfg::new(function).order;
    let entry = function.entry();
    match code.context().filter(|_| plan.dictionaries.is_read_by(code)) {
        Some((_, ContextSource::Hidden)) => {
            function.signature.params.push(Ty::I32);
            binder.dictionary = Some(function.add_param(entry, Ty::I32));
        }
        // What the caller passed must be read before any other call can replace it.
        Some((Context::Code(_), _)) => {
            let body = std::mem::take(&mut function.blocks[entry].insts);
            binder.dictionary = Some(binder.combine(&mut Builder::new(function, entry)));
            function.blocks[entry].insts.extend(body);
        }
        _ => {}
    }
    Builder::rewrite(function, &blocks, |builder, inst| binder.instruction(builder, inst));
}

impl Binder<'_> {
    fn instruction(&self, builder: &mut Builder, inst: Value) {
        let front = self.plan.front;
        match *builder.function.op(inst) {
            Op::Symbol(symbol, offset) if self.code.context().is_some() && front.item(symbol).has_leaves() => {
                let mut value = self.item(builder, front.item(symbol));
                if offset != 0 {
                    let offset = builder.i32(offset);
                    value = builder.offset(value, offset);
                }
                return builder.replace(inst, value);
            }
            Op::Call(ref call) => {
                if let Callee::Direct(symbol) = call.callee
                    && let Item::Code(callee) = front.item(symbol)
                    && let Some((context, source)) = callee.context()
                {
                    let (mut call, open) = (call.clone(), callee.open_form());
                    call.callee = Callee::Direct(front.symbol(Item::Code(open)));
                    if source == ContextSource::Hidden && self.plan.dictionaries.is_read_by(open) {
                        call.args.push(self.item(builder, Item::Dictionary(context)));
                        call.signature.params.push(Ty::I32);
                    }
                    builder.function.values[inst].op = Op::Call(call);
                }
            }
            _ => {}
        }
        builder.keep(inst);
    }

    fn item(&self, builder: &mut Builder, item: Item) -> Value {
        if !item.has_leaves() {
            return builder.symbol(self.plan.front.symbol(item));
        }
        let (context, _) =
            self.code.context().unwrap_or_else(|| panic!("{} is not shared, but names {item}", self.code));
        let dictionary = self.dictionary.unwrap_or_else(|| self.owner_dictionary(builder));
        if let Item::Type(ty) = item
            && let TypeKind::Leaf(index) = ty.kind
        {
            return builder.load_immutable(dictionary, leaf_offset(index as usize), Access::I32);
        }
        if item == Item::Dictionary(context) {
            return dictionary;
        }
        let offset = self.plan.dictionaries.offset(context, item);
        let filled = builder.load(Place::Memory(dictionary, offset, Memory::Any), Access::I32);
        builder.unless(filled, filled, true, |builder| {
            let offset = builder.i32(offset);
            call_runtime(self.plan, builder, "cilica_fill_slot", &[dictionary, offset])
        })
    }

    /// The dictionary of the code's owner, from the row of its first argument.
    fn owner_dictionary(&self, builder: &mut Builder) -> Value {
        let first = self.first.expect("it is `this` or a type");
        let is_object = matches!(self.code.context(), Some((_, ContextSource::This)));
        let ty = if is_object { builder.load_immutable(first, 0, Access::I32) } else { first };
        builder.load_immutable(ty, self.plan.rows.offset(Selector::Dictionary(self.code.owner())), Access::I32)
    }

    /// A generic virtual method's dictionary: the leaves of the receiver's type, then those that the caller gave.
    fn combine(&self, builder: &mut Builder) -> Value {
        let Code::Dispatch(ty, declaration, _) = self.code else { unreachable!("no other code builds its dictionary") };
        let leaf_count = |ty: Type| ty.open().1.len();
        let passed = variable(self.plan, builder, Variable::Dictionary);
        let passed = builder.load(passed, Access::I32);
        let mut sources: Vec<(Value, usize)> = Vec::new();
        if ty.is_shared {
            let own = self.owner_dictionary(builder);
            sources.extend((0..leaf_count(ty)).map(|index| (own, index)));
        }
        sources.extend(
            (leaf_count(declaration.owner)..Item::Virtual(declaration).open().1.len()).map(|index| (passed, index)),
        );
        let layout = Layout { size: 4 * sources.len() as u32, parts: Vec::new(), complete: false };
        let leaves = Place::Local(builder.function.add_local(Arc::new(layout)), 0);
        for (offset, (dictionary, index)) in (0..).step_by(4).zip(sources) {
            let leaf = builder.load_immutable(dictionary, leaf_offset(index), Access::I32);
            builder.store(leaves.offset_by(offset), Access::I32, leaf);
        }
        let template = self.plan.front.symbol(Item::Template(Context::Code(self.code)));
        let args = [builder.symbol(template), builder.address(leaves)];
        call_runtime(self.plan, builder, "cilica_instantiate", &args)
    }
}

/// What a descriptor points at: it takes the dictionary that its caller left, and calls the open code.
pub(crate) fn entry_function(plan: &Plan, code: Code) -> Result<Function> {
    let mut signature = code.lowered_signature()?;
    let mut function = Function::new(signature.clone());
    let (entry, mut args) = (function.entry(), cilica_ir::Values::from(function.params()));
    let mut builder = Builder::new(&mut function, entry);
    if plan.dictionaries.is_read_by(code) {
        let passed = variable(plan, &mut builder, Variable::Dictionary);
        args.push(builder.load(passed, Access::I32));
        signature.params.push(Ty::I32);
    }
    let callee = Callee::Direct(plan.front.symbol(Item::Code(code)));
    let results = builder.call(Call { callee, signature, args, buffer: None, tail: false });
    builder.end(Terminator::Return(results));
    Ok(function)
}
