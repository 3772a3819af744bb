//! Expands virtual calls, calls through function pointers, type tests and static constructor checks.

use cilica_import::{Code, Context, Item, Selector, TypeRole, Variable, type_data};
use cilica_ir::analysis::Cfg;
use cilica_ir::{Access, Builder, Call, Callee, Function, Memory, Op, Place, Prim, Signature, Ty, Value};
use cilica_types::{Method, Type};

use super::Plan;

pub(super) fn expand(plan: &Plan, function: &mut Function) {
    let blocks = Cfg::new(function).order;
    Builder::rewrite(function, &blocks, |builder, inst| Expander { plan, builder }.instruction(inst));
}

struct Expander<'a, 'f> {
    plan: &'a Plan<'a>,
    builder: &'a mut Builder<'f>,
}

/// Calls a function of the runtime that takes and gives words.
pub(super) fn call_runtime(plan: &Plan, builder: &mut Builder, name: &'static str, args: &[Value]) -> Value {
    let signature =
        Signature { params: args.iter().map(|_| Ty::I32).collect(), results: [Ty::I32].into_iter().collect() };
    builder.call_direct(plan.front.symbol(Item::Runtime(name, false)), signature, args)[0]
}

pub(super) fn variable(plan: &Plan, builder: &mut Builder, variable: Variable) -> Place {
    Place::Memory(builder.symbol(plan.front.symbol(Item::Variable(variable))), 0, Memory::Volatile)
}

/// A type's bit in a table by class number.
fn test_bit(builder: &mut Builder, table: Value, ty: Value) -> Value {
    let id = builder.load_immutable(ty, type_data::ID, Access::U16);
    let index = builder.with_constant(Prim::I32ShrU, id, 3);
    let address = builder.binary(Prim::I32Add, index, table);
    let (byte, shift) = (builder.load_immutable(address, 0, Access::U8), builder.with_constant(Prim::I32And, id, 7));
    let shifted = builder.binary(Prim::I32ShrU, byte, shift);
    builder.with_constant(Prim::I32And, shifted, 1)
}

impl Expander<'_, '_> {
    fn item(&mut self, item: Item) -> Value {
        self.builder.symbol(self.plan.front.symbol(item))
    }

    fn instruction(&mut self, inst: Value) {
        let front = self.plan.front;
        let replacement = match *self.builder.function.op(inst) {
            Op::IsInstance([object, ty]) => {
                let result = self.is_instance(object, ty);
                return self.builder.replace(inst, result);
            }
            Op::InitClass(class) => return self.initialize(front.ty(class).expect("only types are initialised")),
            Op::Symbol(symbol, offset) => match front.item(symbol) {
                Item::Slot(selector) => Some(Op::Const(self.plan.rows.offset(selector).wrapping_add(offset).into())),
                pointer @ Item::Pointer(_) => Some(Op::Symbol(front.symbol(pointer.bound()), offset)),
                _ => None,
            },
            Op::Call(ref call) if matches!(call.callee, Callee::Virtual(_) | Callee::Pointer(_)) => {
                let mut call = call.clone();
                call.callee = Callee::Indirect(self.target(&call));
                Some(Op::Call(call))
            }
            _ => None,
        };
        if let Some(op) = replacement {
            self.builder.function.values[inst].op = op;
        }
        self.builder.keep(inst);
    }

    fn target(&mut self, call: &Call) -> Value {
        match call.callee {
            Callee::Pointer(pointer) => self.unwrap_pointer(pointer),
            Callee::Virtual(symbol) => match self.plan.front.item(symbol) {
                Item::Virtual(method) => self.row_entry(method, call.args[0]),
                other => panic!("{other} is called as a virtual method"),
            },
            Callee::Direct(_) | Callee::Indirect(_) => unreachable!("these need no expansion"),
        }
    }

    fn pass(&mut self, name: Variable, value: Value) {
        let place = variable(self.plan, self.builder, name);
        self.builder.store(place, Access::I32, value);
    }

    fn row_entry(&mut self, method: Method, receiver: Value) -> Value {
        let selector = Selector::Method(method.open_form());
        if method.has_shared_arguments() {
            let dictionary = self.item(Item::Dictionary(Context::Code(Code::body(method))));
            self.pass(Variable::Dictionary, dictionary);
        }
        if self.plan.graph.ambiguous.contains(&selector) {
            let interface = self.item(Item::Type(method.owner));
            self.pass(Variable::Interface, interface);
        }
        let ty = if method.def.is_static() { receiver } else { self.builder.load_immutable(receiver, 0, Access::I32) };
        self.builder.load_immutable(ty, self.plan.rows.offset(selector), Access::I32)
    }

    fn unwrap_pointer(&mut self, pointer: Value) -> Value {
        let data_start = self.item(Item::Runtime("__data_start", false));
        let is_index = self.builder.binary(Prim::I32LtU, pointer, data_start);
        let plan = self.plan;
        self.builder.unless(is_index, pointer, false, |builder| {
            let dictionary = builder.load_immutable(pointer, 4, Access::I32);
            Expander { plan, builder }.pass(Variable::Dictionary, dictionary);
            builder.load_immutable(pointer, 0, Access::I32)
        })
    }

    fn initialize(&mut self, ty: Type) {
        let state = self.item(Item::InitState(ty));
        let has_started = self.builder.load(Place::Memory(state, 0, Memory::Any), Access::I32);
        let (run, done) = (self.builder.add_cold_block(), self.builder.add_block());
        self.builder.branch(has_started, done, run);
        self.builder.block = run;
        let initializer = self.plan.front.symbol(Item::Code(Code::Type(ty, TypeRole::Initializer)));
        self.builder.call_direct(initializer, Signature::default(), &[]);
        self.builder.jump(done, &[]);
        self.builder.block = done;
    }

    fn is_instance(&mut self, object: Value, wanted: Value) -> Value {
        let (plan, builder) = (self.plan, &mut *self.builder);
        let known = match *builder.function.op(wanted) {
            Op::Symbol(symbol, 0) => plan.front.ty(symbol),
            _ => None,
        };
        let own = builder.load_immutable(object, 0, Access::I32);
        let ask_runtime = |builder: &mut Builder| call_runtime(plan, builder, "cilica_is_assignable", &[own, wanted]);
        let ask_unless_same = |builder: &mut Builder| {
            let is_same = builder.binary(Prim::I32Eq, own, wanted);
            builder.unless(is_same, is_same, false, ask_runtime)
        };
        let ty = match known {
            Some(ty) if ty.is_exact() => return builder.binary(Prim::I32Eq, own, wanted),
            Some(ty) if ty.is_interface() && plan.front.options.for_size => return ask_runtime(builder),
            Some(ty) if ty.is_interface() => {
                let table = builder.symbol(plan.front.symbol(Item::Implementors(ty)));
                let may_implement = test_bit(builder, table, own);
                if plan.hierarchy.decides(ty) {
                    return may_implement;
                }
                let cannot = builder.unary(Prim::I32Eqz, may_implement);
                return builder.unless(cannot, may_implement, false, ask_runtime);
            }
            Some(ty) if ty.def().is_some() => ty,
            _ => return ask_unless_same(builder),
        };
        let range = plan.hierarchy.range(ty);
        if range.len() <= 1 && !ty.has_variance() {
            return builder.binary(Prim::I32Eq, own, wanted);
        }
        let id = builder.load_immutable(own, type_data::ID, Access::U16);
        let position = builder.with_constant(Prim::I32Sub, id, range.start);
        let is_inside = builder.with_constant(Prim::I32LtU, position, range.len() as u32);
        if !ty.is_shared {
            return is_inside;
        }
        // The range holds every instantiation, so it can only rule an object out.
        let is_outside = builder.unary(Prim::I32Eqz, is_inside);
        let no = builder.i32(0);
        builder.unless(is_outside, no, false, ask_unless_same)
    }
}
