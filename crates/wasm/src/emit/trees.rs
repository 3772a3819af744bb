//! Builds the graph, keeping values on the operand stack where their order allows.
//!
//! A block is written backwards. Whatever has been written runs after whatever still waits, so an instruction can be
//! written at its first use if nothing that waits behind it must stay behind it.

use cilica_ir::analysis::Cfg;
use cilica_ir::{Block, Edge, EntityRef, Function, Local, Op, Place, Terminator, Ty, Value};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::Context;
use super::graph::{Exit, Graph, Inst, NONE, NodeId, Var};
use super::select::{Effect, Operand, condition, mirror, operand};
use super::uses::{Uses, frame_local, running};

/// Beyond this many variables, they share locals even at `-O0`.
const MOST_EXCLUSIVE_VARIABLES: usize = 20_000;

#[derive(Clone, Copy)]
struct State {
    var: Var,
    /// Its place in the current block while it waits to be written, else 0.
    rank: u32,
    /// How many uses in the current block wait. Those of a call's results count as the call's.
    waiting_uses: u32,
    /// For a load of a local, the next store to it.
    next_store: Option<Value>,
}

enum Task {
    Push(Operand),
    Write(Inst),
    /// Writes this here, if nothing is in its way.
    Sink(Value),
}

struct Trees<'a> {
    function: &'a Function,
    /// The current block's.
    insts: &'a [Value],
    uses: Uses,
    graph: Graph,
    states: Vec<State>,
    /// Each local's variable, and its earliest store that has been seen.
    locals: Vec<(Var, Option<Value>)>,
    exclusive_locals: bool,
    zeroes: SmallVec<[(Ty, Var); 3]>,
    nodes: Vec<NodeId>,
    /// The instructions that wait: all, those with any effect, those that write memory, and calls.
    waiting: [Vec<Value>; 4],
    tasks: Vec<Task>,
    backwards: Vec<Inst>,
}

const ALL: usize = 0;
const EFFECTS: usize = 1;
const WRITES: usize = 2;
const CALLS: usize = 3;

pub fn build(context: &Context, function: &Function, cfg: &Cfg, uses: Uses) -> Graph {
    let mut trees = Trees {
        function,
        insts: &[],
        uses,
        graph: Graph { params: function.params().len(), ..Graph::default() },
        states: vec![State { var: NONE, rank: 0, waiting_uses: 0, next_store: None }; function.values.len()],
        locals: vec![(NONE, None); function.locals.len()],
        exclusive_locals: !context.options.optimize && function.locals.len() <= MOST_EXCLUSIVE_VARIABLES,
        zeroes: SmallVec::new(),
        nodes: vec![NONE; function.blocks.len()],
        waiting: Default::default(),
        tasks: Vec::new(),
        backwards: Vec::new(),
    };
    for &param in function.params() {
        trees.var(param);
    }
    if let Some(frame) = frame_local(function) {
        let var = trees.graph.add_variable(Ty::I32, true);
        (trees.locals[frame.index()].0, trees.graph.frame) = (var, Some(var));
    }
    // A conditional edge with arguments gets a node of its own, right after its block's.
    let mut count = 0;
    for &block in &cfg.order {
        trees.nodes[block.index()] = count;
        count += 1 + conditional_edges(function, block).iter().filter(|edge| !edge.args.is_empty()).count() as u32;
    }
    trees.graph.nodes.reserve(count as usize);
    trees.graph.code.reserve(function.values.len() * 2);
    for &block in &cfg.order {
        trees.block(block);
    }
    trees.graph
}

fn conditional_edges(function: &Function, block: Block) -> &[Edge] {
    match &function.blocks[block].terminator {
        Terminator::Jump(_) => &[],
        terminator => terminator.edges(),
    }
}

impl<'a> Trees<'a> {
    fn block(&mut self, block: Block) {
        let function = self.function;
        let data = &function.blocks[block];
        let (insts, ends_in_tail_call) = running(function, block);
        self.enqueue(insts);
        let handler = data.handler.map(|handler| self.nodes[handler.index()]);
        let edges = conditional_edges(function, block);
        let mut targets: SmallVec<[NodeId; 2]> = SmallVec::new();
        let mut next_node = self.nodes[block.index()];
        for edge in edges {
            next_node += u32::from(!edge.args.is_empty());
            targets.push(if edge.args.is_empty() { self.nodes[edge.target.index()] } else { next_node });
        }
        let exit = match &data.terminator {
            _ if ends_in_tail_call => Exit::Gone,
            Terminator::Jump(edge) => {
                self.pass_arguments(edge);
                targets.push(self.nodes[edge.target.index()]);
                Exit::Jump
            }
            Terminator::Branch(test, _) => {
                let (test, negated) = condition(function, *test);
                if negated {
                    targets.reverse();
                }
                self.sink_steps(edges);
                self.push(test);
                Exit::Branch
            }
            Terminator::Switch(index, _) => {
                self.push(operand(function, *index));
                Exit::Switch
            }
            Terminator::Return(values) => {
                values.iter().for_each(|&value| self.push(operand(function, value)));
                Exit::Return
            }
            Terminator::Unwind => {
                targets.extend(handler);
                if handler.is_some() { Exit::Jump } else { Exit::Throw }
            }
            Terminator::Unreachable => Exit::Trap,
        };
        let id = self.finish(exit, &targets, data.cold);
        if self.graph.code_of(id).iter().any(|inst| matches!(inst, Inst::Call(_))) {
            self.graph.nodes[id as usize].handler = handler;
        }

        let mut twins = FxHashMap::default();
        for edge in edges.iter().filter(|edge| !edge.args.is_empty()) {
            let id = self.graph.nodes.len() as NodeId;
            let mut target = if edges.len() > 2 { *twins.entry((edge.target, &edge.args)).or_insert(id) } else { id };
            if target == id {
                self.pass_arguments(edge);
                target = self.nodes[edge.target.index()];
            }
            self.finish(Exit::Jump, &[target], data.cold || function.blocks[edge.target].cold);
        }
    }

    fn enqueue(&mut self, insts: &'a [Value]) {
        self.insts = insts;
        self.waiting.iter_mut().for_each(Vec::clear);
        for (rank, &inst) in (1..).zip(insts) {
            if self.uses.values[inst.index()].inst.is_none() {
                continue;
            }
            self.states[inst.index()].rank = rank;
            for index in 0..self.uses.operands(inst).len() {
                self.expect(self.uses.operands(inst)[index]);
            }
            let last = match Effect::of(self.function.op(inst)) {
                Effect::Pure | Effect::ReadsLocal => ALL,
                Effect::ReadsImmutable | Effect::Reads | Effect::WritesLocal => EFFECTS,
                Effect::Writes => WRITES,
                Effect::Calls => CALLS,
            };
            self.waiting[..=last].iter_mut().for_each(|list| list.push(inst));
        }
        if !self.locals.is_empty() {
            for &inst in self.waiting[ALL].iter().rev() {
                match self.function.op(inst) {
                    Op::Store(Place::Local(local, _), ..) => self.locals[local.index()].1 = Some(inst),
                    Op::Load(Place::Local(local, _), _) => {
                        self.states[inst.index()].next_store = self.locals[local.index()].1
                    }
                    _ => {}
                }
            }
        }
    }

    /// The instruction that makes a value.
    fn maker(&self, value: Value) -> Value {
        if let Op::Result(call, _) = self.function.op(value) { *call } else { value }
    }

    fn rank(&self, operand: Operand) -> u32 {
        if let Operand::Value(value) = operand { self.states[self.maker(value).index()].rank } else { 0 }
    }

    fn expect(&mut self, operand: Operand) {
        if let Operand::Value(value) = operand {
            let maker = self.maker(value);
            let state = &mut self.states[maker.index()];
            state.waiting_uses += u32::from(state.rank != 0);
        }
    }

    fn push(&mut self, operand: Operand) {
        self.expect(operand);
        self.tasks.push(Task::Push(operand));
    }

    /// Pushes every argument and then pops them into the parameters, so that the moves happen in parallel.
    fn pass_arguments(&mut self, edge: &Edge) {
        let mut moves: SmallVec<[(Value, Operand); 8]> = SmallVec::new();
        for (&param, &arg) in self.function.blocks[edge.target].params.iter().zip(&edge.args) {
            moves.extend(self.uses.is_used(param).then(|| (param, operand(self.function, arg))));
        }
        // What is computed here goes first, in its order, so nothing is computed while a plain copy is under way.
        moves.sort_by_key(|&(_, arg)| self.rank(arg).wrapping_sub(1));
        for &(param, arg) in &moves {
            let var = self.var(param);
            self.backwards.push(Inst::Set(var));
            self.push(arg);
            self.tasks.push(Task::Write(Inst::Bound(var)));
        }
    }

    /// Delays a step such as `i + 1` until the old value is dead, so that the two can share a local.
    fn sink_steps(&mut self, edges: &[Edge]) {
        for &arg in edges.iter().flat_map(|edge| &edge.args) {
            if matches!(self.uses.operands(arg), [Operand::Value(_), Operand::Constant(_)]) {
                self.tasks.push(Task::Sink(arg));
            }
        }
    }

    /// Writes all that waits, as a node.
    fn finish(&mut self, exit: Exit, targets: &[NodeId], cold: bool) -> NodeId {
        loop {
            match self.tasks.pop() {
                Some(Task::Write(inst)) => self.backwards.push(inst),
                Some(Task::Push(Operand::Constant(inst))) => self.backwards.push(inst),
                Some(Task::Push(Operand::Zero(ty))) => self.write_zero(ty),
                Some(Task::Push(Operand::Value(value))) => self.write_use(value),
                Some(Task::Sink(value)) => {
                    let state = self.states[value.index()];
                    if state.rank != 0 && state.waiting_uses == 0 && !self.is_blocked(value) {
                        self.write_statement(value);
                    }
                }
                None => match self.last_waiting(ALL) {
                    Some(value) => self.write_statement(value),
                    None => break,
                },
            }
        }
        let id = self.graph.add_node(&[], exit, targets, cold);
        self.graph.code.extend(self.backwards.drain(..).rev());
        self.graph.nodes[id as usize].code.end = self.graph.code.len();
        id
    }

    fn last_waiting(&mut self, list: usize) -> Option<Value> {
        while self.waiting[list].pop_if(|value| self.states[value.index()].rank == 0).is_some() {}
        self.waiting[list].last().copied()
    }

    fn is_blocked(&mut self, value: Value) -> bool {
        let obstacle = match Effect::of(self.function.op(value)) {
            Effect::Pure => None,
            Effect::ReadsLocal => self.states[value.index()].next_store,
            Effect::ReadsImmutable => self.last_waiting(CALLS),
            Effect::Reads => self.last_waiting(WRITES),
            Effect::WritesLocal | Effect::Writes | Effect::Calls => self.last_waiting(EFFECTS),
        };
        obstacle.is_some_and(|obstacle| self.states[obstacle.index()].rank > self.states[value.index()].rank)
    }

    fn write_use(&mut self, value: Value) {
        let maker = self.maker(value);
        let State { rank, waiting_uses, .. } = self.states[maker.index()];
        if rank == 0 {
            return self.write_get(value);
        }
        let blocked = self.is_blocked(maker);
        if blocked && waiting_uses == 1 {
            // The value can lie on the stack while the statements that are in its way run.
            let last = self.last_waiting(ALL).unwrap_or(maker);
            if self.states[last.index()].waiting_uses == 0 {
                self.tasks.push(Task::Push(Operand::Value(value)));
                return self.write_statement(last);
            }
        }
        self.states[maker.index()].waiting_uses -= 1;
        if let (Op::Load(Place::Local(local, _), _), false) = (self.function.op(value), blocked) {
            self.uses.values[value.index()].uses -= 1;
            let var = self.local(*local);
            self.backwards.push(Inst::Get(var));
        } else if blocked || waiting_uses > 1 {
            self.write_get(value);
        } else if maker != value {
            self.write_get(value);
            self.write_statement(maker);
        } else {
            if self.uses.values[value.index()].uses > 1 {
                let var = self.var(value);
                self.backwards.push(Inst::Tee(var));
            }
            self.write_instruction(value);
        }
    }

    /// Writes an instruction so that it leaves nothing on the stack.
    fn write_statement(&mut self, value: Value) {
        match self.function.op(value) {
            Op::Call(call) if call.tail => {}
            Op::Call(call) if call.signature.results.len() > 1 => {
                let mut results: SmallVec<[Option<Value>; 8]> = smallvec![None; call.signature.results.len()];
                for &result in &self.insts[self.states[value.index()].rank as usize..] {
                    let Op::Result(_, index) = self.function.op(result) else { break };
                    results[*index as usize] = Some(result);
                }
                results.into_iter().for_each(|result| self.write_pop(result));
            }
            Op::Load(Place::Local(..), _) if !self.uses.is_used(value) => {
                self.states[value.index()].rank = 0;
                return;
            }
            _ if self.function.ty(value) != Ty::Void => self.write_pop(Some(value)),
            _ => {}
        }
        self.write_instruction(value);
    }

    fn write_pop(&mut self, value: Option<Value>) {
        let Some(value) = value.filter(|&value| self.uses.is_used(value)) else {
            return self.backwards.push(Inst::Drop);
        };
        let var = self.var(value);
        // A value whose one use comes next just stays on the stack.
        if self.uses.values[value.index()].uses == 1 && self.backwards.last() == Some(&Inst::Get(var)) {
            self.backwards.pop();
        } else {
            self.backwards.push(Inst::Set(var));
        }
    }

    fn write_instruction(&mut self, value: Value) {
        self.states[value.index()].rank = 0;
        let inst = self.uses.values[value.index()].inst.unwrap_or(Inst::Nop);
        match (self.function.op(value), inst, self.uses.operands(value)) {
            (Op::Load(Place::Local(local, _), _), ..) => {
                let var = self.local(*local);
                self.backwards.push(Inst::Get(var));
            }
            (Op::Store(Place::Local(local, _), ..), ..) => {
                let var = self.local(*local);
                self.backwards.extend([Inst::Set(var), Inst::Bound(var)]);
            }
            (_, Inst::Prim(prim, site), &[left, right])
                if (1..self.rank(left)).contains(&self.rank(right))
                    && let Some(mirrored) = mirror(prim) =>
            {
                self.backwards.push(Inst::Prim(mirrored, site));
                return self.tasks.extend([Task::Push(right), Task::Push(left)]);
            }
            _ => self.backwards.push(inst),
        }
        self.tasks.extend(self.uses.operands(value).iter().map(|&operand| Task::Push(operand)));
    }

    fn write_get(&mut self, value: Value) {
        let var = self.var(value);
        self.backwards.push(Inst::Get(var));
    }

    fn write_zero(&mut self, ty: Ty) {
        let known = self.zeroes.iter().find(|zero| zero.0 == ty).map(|zero| zero.1);
        let var = known.unwrap_or_else(|| self.graph.add_variable(ty, true));
        self.zeroes.extend(known.is_none().then_some((ty, var)));
        self.backwards.push(Inst::Get(var));
    }

    fn var(&mut self, value: Value) -> Var {
        if self.states[value.index()].var == NONE {
            self.states[value.index()].var = self.graph.add_variable(self.function.ty(value), false);
        }
        self.states[value.index()].var
    }

    fn local(&mut self, local: Local) -> Var {
        if self.locals[local.index()].0 == NONE {
            let ty = self.function.locals[local].layout.parts[0].1.ty();
            self.locals[local.index()].0 = self.graph.add_variable(ty, self.exclusive_locals);
        }
        self.locals[local.index()].0
    }
}
