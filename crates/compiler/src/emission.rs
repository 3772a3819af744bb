//! Binds, lowers and links what the analysis kept.

use cilica_import::{Code, Item};
use cilica_ir::Program;
use cilica_lower::Helpers;
use cilica_reach::Bound;

use crate::analysis::{Analysis, ROOTS};
use crate::session::{PRECISE_LSSA, Session};
use crate::{BackEnd, Error, ExceptionModel, Level, Target};

/// What lowering takes from the runtime, in the order of [`Helpers`].
const RUNTIME_ROOTS: [&str; 4] = ["cilica_cursor", "cilica_limit", "__cards", "cilica_mark_cards"];

impl Session<'_> {
    pub fn emit(&mut self, analysis: Analysis) -> Result<Vec<u8>, Error> {
        let program = self.lower(analysis)?;
        (self.progress)("emit", 0);
        let settings = self.emission_settings();
        let module = match &self.options.back_end {
            BackEnd::Direct => cilica_wasm::build(&program, &settings).map_err(Into::into),
            BackEnd::Llvm(llvm) => llvm.build(&program, &settings),
            BackEnd::LlvmText => cilica_llvm::to_text(&program, &settings).map(String::into_bytes),
        };
        let module = module.map_err(|error| Error(format!("{error:#}")))?;
        // Freeing the IR piece by piece would take longer than linking it, and the process is about to end.
        std::mem::forget(program);
        self.end_phase("emit");
        Ok(module)
    }

    /// A browser never sees a component's modules as they lie in it, so a component has only DWARF.
    pub fn map_sources(&self, module: &mut Vec<u8>) -> Result<Option<Vec<u8>>, cilica_debug::Error> {
        let options = self.options;
        if !options.debug || matches!(options.back_end, BackEnd::LlvmText) || options.target == Target::Component {
            return Ok(None);
        }
        let lines = cilica_debug::Lines::read(module)?;
        if options.strip {
            cilica_debug::strip_dwarf(module)?;
        }
        cilica_debug::source_map(&lines, &self.front.source_texts(&lines.paths())).map(Some)
    }

    pub fn emission_settings(&self) -> cilica_wasm::Options {
        let options = self.options;
        cilica_wasm::Options {
            optimize: options.level != Level::O0,
            for_size: options.level == Level::Os,
            strip: options.strip,
            stack_size: options.stack_size,
        }
    }

    pub fn lower(&mut self, mut analysis: Analysis) -> Result<Program, Error> {
        let (front, options) = (self.front, self.options);
        let exports = self.exports.iter().map(|export| Item::Code(export.code));
        let managed = exports.chain(ROOTS.map(|root| Item::Code(Code::body(front.helper(root)))));
        let extra = self.extra_roots.iter().map(|&code| Item::Code(code));
        let items: Vec<Item> =
            managed.chain(RUNTIME_ROOTS.map(|name| Item::Runtime(name, false))).chain(extra).collect();
        let Bound { mut program, roots } =
            cilica_reach::bind(front, &mut analysis.kept, analysis.scan.as_ref(), &items, &self.quarantine)?;
        // A build is about to end, but a replay goes on to the next assembly.
        if self.extra_roots.is_empty() {
            std::mem::forget(analysis);
        }
        let (exports, roots) = roots.split_at(self.exports.len());
        let [null, range, overflow, zero, allocate, allocate_array, cursor, limit, cards, mark_cards, ..] = roots[..]
        else {
            unreachable!("each root has a symbol")
        };
        program.exports.extend(self.exports.iter().map(|export| export.name.clone()).zip(exports.iter().copied()));
        crate::plug_ins::resolve_optional_imports(&mut program);
        program.objects = self.foreign.select(&program);
        program.debug = front.debug_info(&program);
        self.end_phase("bind");

        (self.progress)("lower", 0);
        let faults = [null, range, overflow, zero];
        let helpers = Helpers { faults, allocate, allocate_array, cursor, limit, cards, mark_cards };
        let settings = cilica_lower::Options {
            optimize: options.level != Level::O0,
            for_size: options.level == Level::Os,
            precise_lssa: options.level != Level::O0 && !options.disabled.iter().any(|name| name == PRECISE_LSSA),
            portable_exceptions: options.exceptions == ExceptionModel::Portable,
            write_barriers: front.options.write_barriers,
            stress: options.stress_opt,
            verify: options.verify,
            dump: options.dump.as_deref(),
            quarantine: Some(&self.quarantine),
            uses_stack: &cilica_wasm::runtime::uses_stack,
        };
        cilica_lower::lower(&mut program, &helpers, &settings)
            .map_err(|message| Error(format!("internal error: {message}")))?;
        self.end_phase("lower");
        Ok(program)
    }
}
