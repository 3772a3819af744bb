//! Finds the values that are needed, selects their instructions and counts their uses.

use cilica_ir::analysis::{Cfg, Groups};
use cilica_ir::{Block, EntityRef, Function, Local, Op, Place, Terminator, Value};

use super::Context;
use super::graph::Inst;
use super::select::{Effect, Operand, condition, operand, select};

#[derive(Clone, Copy, Default)]
pub struct Selected {
    /// Present for an instruction that is needed.
    pub inst: Option<Inst>,
    pub uses: u32,
    operands: (u32, u32),
}

pub struct Uses {
    pub values: Vec<Selected>,
    operands: Vec<Operand>,
}

/// The instructions of a block that run, and whether the last is a tail call, which replaces the terminator.
pub fn running(function: &Function, block: Block) -> (&[Value], bool) {
    let insts = &function.blocks[block].insts;
    match insts.iter().position(|&inst| matches!(function.op(inst), Op::Call(call) if call.tail)) {
        Some(call) => (&insts[..=call], true),
        None => (insts, false),
    }
}

/// The local that only a debugger reads.
pub fn frame_local(function: &Function) -> Option<Local> {
    function.description.as_ref()?.frame
}

impl Uses {
    pub fn new(context: &Context, function: &Function, cfg: &Cfg) -> Result<Self, String> {
        let count = function.values.len();
        let mut this = Self { values: vec![Selected::default(); count], operands: Vec::with_capacity(count * 2) };
        let mut work = Vec::with_capacity(count);
        // What a parameter receives and, after the values, what stores to a local: needed only if that is read.
        let mut inputs = Vec::new();
        for &block in &cfg.order {
            let data = &function.blocks[block];
            let (insts, ends_in_tail_call) = running(function, block);
            for &inst in insts {
                match function.op(inst) {
                    Op::Store(Place::Local(local, _), ..) => inputs.push(((count + local.index()) as u32, inst)),
                    op if matches!(Effect::of(op), Effect::Writes | Effect::Calls) => work.push(inst),
                    _ => {}
                }
            }
            if ends_in_tail_call {
                if data.handler.is_some() {
                    return Err(format!("{block} has both a tail call and a handler"));
                }
                continue;
            }
            match &data.terminator {
                Terminator::Branch(test, _) => this.count(condition(function, *test).0, &mut work),
                Terminator::Switch(index, _) => this.count(operand(function, *index), &mut work),
                Terminator::Return(values) => {
                    values.iter().for_each(|&value| this.count(operand(function, value), &mut work))
                }
                _ => {}
            }
            for edge in data.terminator.edges() {
                let params = function.blocks[edge.target].params.iter();
                inputs.extend(params.map(|param| param.as_u32()).zip(edge.args.iter().copied()));
            }
        }

        let inputs = Groups::new(if inputs.is_empty() { 0 } else { count + function.locals.len() }, &inputs);
        let mut is_read = vec![false; function.locals.len()];
        work.extend(frame_local(function).map_or(&[][..], |frame| inputs.get(count + frame.index())));
        while let Some(value) = work.pop() {
            match function.op(value) {
                _ if this.values[value.index()].inst.is_some() => continue,
                Op::Param => {
                    inputs.get(value.index()).iter().for_each(|&arg| this.count(operand(function, arg), &mut work));
                    continue;
                }
                Op::Result(..) => continue,
                Op::Load(Place::Local(local, _), _) if !std::mem::replace(&mut is_read[local.index()], true) => {
                    work.extend(inputs.get(count + local.index()));
                }
                _ => {}
            }
            let start = this.operands.len();
            let inst = select(context, function, value, &mut this.operands)?;
            let selected = &mut this.values[value.index()];
            (selected.inst, selected.operands) = (Some(inst), (start as u32, this.operands.len() as u32));
            for index in start..this.operands.len() {
                this.count(this.operands[index], &mut work);
            }
        }
        Ok(this)
    }

    fn count(&mut self, operand: Operand, work: &mut Vec<Value>) {
        if let Operand::Value(value) = operand {
            self.values[value.index()].uses += 1;
            work.extend((self.values[value.index()].uses == 1).then_some(value));
        }
    }

    pub fn operands(&self, value: Value) -> &[Operand] {
        let (start, end) = self.values[value.index()].operands;
        &self.operands[start as usize..end as usize]
    }

    pub fn is_used(&self, value: Value) -> bool {
        self.values[value.index()].uses > 0
    }
}
