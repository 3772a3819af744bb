//! Finds whose slot keeps each reference alive.
//!
//! An offset from a base is owned by the base's owner, and each use of it counts as a use of that owner. The owner
//! dominates it, so the owner cannot be defined anew while the offset is live.

use cilica_ir::analysis::Cfg;
use cilica_ir::{Function, SecondaryMap, Ty, Value};

use crate::addresses;

/// Assuming the best of loops can take a pass for each level of nesting. After this many, assume the worst.
const MOST_PASSES: usize = 6;

/// None for a value that cannot point into the heap.
pub type Owners = SecondaryMap<Value, Option<Value>>;

#[derive(Clone, Copy, Default, PartialEq)]
enum Arrivals {
    #[default]
    None,
    /// Every edge so far brings a value with this owner.
    Agree(Option<Value>),
    Differ,
}

pub fn find(function: &Function, cfg: &Cfg, precise: bool) -> Owners {
    let mut owners = Owners::with_capacity(function.values.len());
    // The parameters that own themselves, since their arguments have different owners.
    let mut merges = SecondaryMap::<Value, bool>::with_default(!precise);
    for pass in 1.. {
        if pass == MOST_PASSES {
            merges = SecondaryMap::with_default(true);
        }
        if sweep(function, cfg, precise, &mut merges, &mut owners) {
            break;
        }
    }
    owners
}

/// Judges each parameter by its forward edges, and returns whether the backward ones agree.
fn sweep(
    function: &Function,
    cfg: &Cfg,
    precise: bool,
    merges: &mut SecondaryMap<Value, bool>,
    owners: &mut Owners,
) -> bool {
    let is_reference = |value: &&Value| function.ty(**value) == Ty::Ref;
    let mut arrivals = SecondaryMap::<Value, Arrivals>::new();
    let mut settled = true;
    for &block in &cfg.order {
        let data = &function.blocks[block];
        for &param in data.params.iter().filter(is_reference) {
            owners[param] = match arrivals[param] {
                Arrivals::Agree(owner) if !merges[param] => owner,
                _ => Some(param),
            };
        }
        for &inst in data.insts.iter().filter(is_reference) {
            owners[inst] = match addresses::parent(function, inst) {
                _ if addresses::is_off_heap(function, inst) => None,
                Some(base) if precise && function.ty(base) == Ty::Ref => owners[base],
                _ => Some(inst),
            };
        }
        for edge in data.terminator.edges() {
            let is_backward = cfg.position(edge.target) <= cfg.position(block);
            for (&param, &arg) in function.blocks[edge.target].params.iter().zip(&edge.args) {
                if function.ty(param) != Ty::Ref {
                    continue;
                }
                let is_known = function.ty(arg) == Ty::Ref || addresses::is_off_heap(function, arg);
                let arrival = if is_known { Arrivals::Agree(owners[arg]) } else { Arrivals::Differ };
                if !is_backward {
                    let agrees = [Arrivals::None, arrival].contains(&arrivals[param]);
                    arrivals[param] = if agrees { arrival } else { Arrivals::Differ };
                } else if owners[param] != Some(param) && arrival != Arrivals::Agree(owners[param]) {
                    merges[param] = true;
                    settled = false;
                }
            }
        }
    }
    settled
}
