//! Removes the copies and the jumps that colouring has made idle.

use cilica_ir::{Function, Op};

use super::colour::Colours;
use super::graph::{Exit, Graph, Inst, NONE, NodeId};

/// Replaces variables by locals, and drops each copy of a local to itself and each store of a zero that is still there.
pub fn apply_colours(graph: &mut Graph, function: &Function, colours: Colours) {
    // Positions are indices plus 1, so that 0 means never.
    let mut last_writes = vec![0; colours.locals.len()];
    // For a variable, the position of the push that its next `Set` may cancel, and the last write that allows it.
    let mut pushes = vec![(0, 0); colours.of.len()];
    // Whether a node can run after one that comes later, so that the writes seen so far are not all.
    let mut repeats = vec![false; graph.nodes.len()];
    for (id, node) in (0..).zip(&graph.nodes) {
        node.successors().filter(|&to| to <= id).for_each(|to| repeats[to as usize] = true);
    }
    for (id, node) in graph.nodes.iter().enumerate() {
        if repeats[id] {
            node.successors().for_each(|to| repeats[to as usize] = true);
        }
        for index in node.code.clone() {
            let local = |var: u32| colours.of[var as usize];
            graph.code[index] = match graph.code[index] {
                Inst::Get(var) => Inst::Get(local(var)),
                Inst::Tee(var) => {
                    last_writes[local(var) as usize] = index + 1;
                    Inst::Tee(local(var))
                }
                Inst::Bound(var) => {
                    let is_fresh = !repeats[id] && local(var) as usize >= graph.params;
                    pushes[var as usize] = match graph.code[index - 1] {
                        Inst::Get(from) | Inst::Tee(from) if from == local(var) => (index, index),
                        Inst::I32(0) if is_fresh => (index, 0),
                        Inst::Op(value) if is_fresh && *function.op(value) == Op::Const(0) => (index, 0),
                        _ => (0, 0),
                    };
                    Inst::Nop
                }
                Inst::Set(var) => match std::mem::take(&mut pushes[var as usize]) {
                    (push @ 1.., allowed) if last_writes[local(var) as usize] <= allowed => {
                        let push = &mut graph.code[push - 1];
                        *push = if let Inst::Tee(local) = *push { Inst::Set(local) } else { Inst::Nop };
                        Inst::Nop
                    }
                    _ => {
                        last_writes[local(var) as usize] = index + 1;
                        Inst::Set(local(var))
                    }
                },
                inst => inst,
            };
        }
    }
    graph.frame = graph.frame.map(|var| colours.of[var as usize]);
    graph.variables = colours.locals;
    compact(graph);
}

fn compact(graph: &mut Graph) {
    let mut length = 0;
    for node in &mut graph.nodes {
        let start = length;
        for index in node.code.clone() {
            match (graph.code[start..length].last().copied(), graph.code[index]) {
                (_, Inst::Nop) => {}
                (Some(Inst::Get(_) | Inst::I32(_)), Inst::Drop) => length -= 1,
                (Some(Inst::Tee(local)), Inst::Drop) => graph.code[length - 1] = Inst::Set(local),
                (_, inst) => {
                    graph.code[length] = inst;
                    length += 1;
                }
            }
            node.starts_with_last_read &= length > start;
        }
        node.code = start..length;
    }
    graph.code.truncate(length);
}

/// Leads edges past empty nodes, returns in place what is stored only to be returned, and trims switches.
pub fn shorten_paths(graph: &mut Graph, function: &Function) {
    let is_empty = |id: NodeId, exit: Exit| graph.node(id).exit == exit && graph.node(id).code.is_empty();
    let bare_return = (1..graph.nodes.len() as NodeId).find(|&id| is_empty(id, Exit::Return));
    let mut ends = vec![NONE; graph.nodes.len()];
    let mut path = Vec::new();
    for mut id in 0..graph.nodes.len() as NodeId {
        while ends[id as usize] == NONE {
            // Standing for itself until the path ends, a node closes any empty cycle.
            ends[id as usize] = bare_return.filter(|_| is_empty(id, Exit::Return)).unwrap_or(id);
            if is_empty(id, Exit::Jump) {
                path.push(id);
                id = graph.node(id).targets[0];
            }
        }
        path.drain(..).for_each(|step| ends[step as usize] = ends[id as usize]);
    }

    for id in 0..graph.nodes.len() {
        let node = &mut graph.nodes[id];
        node.successors_mut().for_each(|target| *target = ends[*target as usize]);
        if node.exit == Exit::Switch {
            while matches!(node.targets[..], [.., last, default] if last == default) {
                node.targets.pop();
            }
            if node.targets.len() == 2 {
                node.targets.reverse();
                node.exit = Exit::Branch;
            }
        }
        if node.exit == Exit::Jump && function.signature.results.len() == 1 {
            let target = node.targets[0];
            if let ([.., Inst::Set(stored)], [Inst::Get(returned)]) =
                (graph.code_of(id as NodeId), graph.code_of(target))
                && stored == returned
                && graph.node(target).exit == Exit::Return
            {
                let node = &mut graph.nodes[id];
                node.code.end -= 1;
                node.exit = Exit::Return;
                node.targets.clear();
            }
        }
    }
}
