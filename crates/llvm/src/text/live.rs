//! Finds the values that an effect needs, and the locals that one of those reads.

use cilica_ir::analysis::{Cfg, Groups};
use cilica_ir::{EntityRef, EntitySet, Function, Local, Memory, Op, Place, Terminator, Value};

pub struct Live {
    pub values: EntitySet<Value>,
    /// A read counts only if its own value is needed, so a chain of copies that leads nowhere has no local.
    pub locals: EntitySet<Local>,
}

impl Live {
    pub fn new(function: &Function, cfg: &Cfg) -> Self {
        // What a parameter receives and, after the values, what stores to a local.
        let (mut inputs, mut work) = (Vec::new(), Vec::new());
        let slot = |local: Local| function.values.len() + local.index();
        for data in cfg.order.iter().map(|&block| &function.blocks[block]) {
            for &inst in &data.insts {
                match function.op(inst) {
                    Op::Store(Place::Local(local, _), ..) => inputs.push((slot(*local) as u32, inst)),
                    Op::Load(Place::Memory(_, _, Memory::Volatile), _) => work.push(inst),
                    Op::Store(..) | Op::Call(_) | Op::MemoryCopy(_) | Op::MemoryFill(_) | Op::GlobalSet(..) => {
                        work.push(inst)
                    }
                    Op::Const(_) | Op::Vector(_) | Op::Symbol(..) | Op::Prim(..) | Op::Lanes(..) | Op::Select(_) => {}
                    Op::Retype(_) | Op::Load(..) | Op::Result(..) | Op::GlobalGet(_) => {}
                    // What lowering should have removed is reported, not dropped.
                    _ => work.push(inst),
                }
            }
            match &data.terminator {
                Terminator::Branch(value, _) | Terminator::Switch(value, _) => work.push(*value),
                Terminator::Return(values) => work.extend(values),
                _ => {}
            }
            for edge in data.terminator.edges() {
                let params = function.blocks[edge.target].params.iter();
                inputs.extend(params.map(|param| param.as_u32()).zip(edge.args.iter().copied()));
            }
        }

        let inputs = Groups::new(function.values.len() + function.locals.len(), &inputs);
        let mut this = Self { values: EntitySet::with_capacity(function.values.len()), locals: EntitySet::new() };
        while let Some(value) = work.pop() {
            match function.op(value) {
                _ if !this.values.insert(value) => {}
                Op::Param => work.extend(inputs.get(value.index())),
                Op::Load(Place::Local(local, _), _) if this.locals.insert(*local) => {
                    work.extend(inputs.get(slot(*local)))
                }
                op => op.for_each_operand(|operand| work.push(operand)),
            }
        }
        this
    }
}
