//! Landing pads. `llc` moves a pad's phis to a stack frame, so calls share a pad only if they see the same locals.

use cilica_ir::analysis::Cfg;
use cilica_ir::{Block, Function, SecondaryMap};
use rustc_hash::FxHashMap;

use super::code::Code;
use super::types::Type;

pub const PERSONALITY: &str = "@__gxx_wasm_personality_v0";

/// Points of one era have seen the same stores to locals.
type Era = u32;

#[derive(Default)]
pub struct Pads {
    era: Era,
    last_era: Era,
    eras_at_end: SecondaryMap<Block, Option<Era>>,
    numbers: FxHashMap<(Block, Era), usize>,
    handlers: Vec<Block>,
}

impl Pads {
    /// Blocks come in reverse postorder, so a loop's header has a predecessor whose era is not known yet.
    pub fn enter(&mut self, function: &Function, cfg: &Cfg, block: Block) {
        let arriving = |&from: &Block| self.eras_at_end[from].filter(|_| function.blocks[from].handler != Some(block));
        match cfg.predecessors(block).iter().map(arriving).reduce(|a, b| a.filter(|_| a == b)).flatten() {
            Some(era) => self.era = era,
            None if function.locals.is_empty() => {}
            None => self.start_era(),
        }
    }

    pub fn leave(&mut self, block: Block) {
        self.eras_at_end[block] = Some(self.era);
    }

    pub fn start_era(&mut self) {
        self.last_era += 1;
        self.era = self.last_era;
    }

    /// The label that a call made now unwinds to.
    pub fn label(&mut self, handler: Block) -> String {
        let number = self.numbers.entry((handler, self.era)).or_insert_with(|| {
            self.handlers.push(handler);
            self.handlers.len() - 1
        });
        format!("pad{number}")
    }

    pub fn is_empty(&self) -> bool {
        self.handlers.is_empty()
    }

    /// Without the two intrinsics `llc` would catch the host's exceptions too, and a host may exit by throwing.
    pub fn write(&self, code: &mut Code) {
        for (number, handler) in self.handlers.iter().enumerate() {
            code.needs.declare(PERSONALITY, || format!("declare i32 {PERSONALITY}(...)"));
            code.start_block(format!("pad{number}"));
            code.line(format_args!(
                "%switch{number} = catchswitch within none [label %catch{number}] unwind to caller"
            ));
            code.start_block(format!("catch{number}"));
            code.line(format_args!("%token{number} = catchpad within %switch{number} [ptr null]"));
            for (ty, name) in [(Type::POINTER, "@llvm.wasm.get.exception"), (Type::I32, "@llvm.wasm.get.ehselector")] {
                code.needs.declare(name, || format!("declare {ty} {name}(token)"));
                code.value(ty, format_args!("call {ty} {name}(token %token{number})"));
            }
            code.line(format_args!("catchret from %token{number} to label %{handler}"));
        }
    }
}
