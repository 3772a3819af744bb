//! Scans the whole program, and then optimises whatever optimised code still needs.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use cilica_import::{Code, Frontend, Helper, Item};
use cilica_ir::{Function, Op};
use cilica_opt::Optimizer;
use cilica_reach::{Graph, Keeping, WholeProgram};
use cilica_types::ErrorKind;
use rustc_hash::FxHashSet;

use crate::session::Session;
use crate::{Error, Level};

/// What lowering calls: each fault in the order of `Fault::ALL`, then the allocators.
pub(crate) const ROOTS: [Helper; 6] = [
    Helper::ThrowNullReference,
    Helper::ThrowIndexOutOfRange,
    Helper::ThrowOverflow,
    Helper::ThrowDivideByZero,
    Helper::Allocate,
    Helper::AllocateArray,
];

pub(crate) struct Analysis {
    pub kept: Graph,
    /// What was reachable before optimisation, if there was any.
    pub scan: Option<Graph>,
    pub problems: Vec<(Code, cilica_types::Error)>,
}

impl Session<'_> {
    pub fn analyse(&mut self) -> Result<Analysis, Error> {
        let (front, options) = (self.front, self.options);
        let problems = Mutex::new(Vec::new());
        let scan = self.mark("scan", Keeping::Decide(&options.keep), |code| {
            if !self.extra_roots.is_empty() && crate::replay::is_too_deep(code) {
                return code.lowered_signature().map(Function::new);
            }
            let imported = front.import(code)?;
            if !imported.problems.is_empty() {
                problems.lock().expect("no holder panics").extend(imported.problems.into_iter().map(|own| (code, own)));
            }
            self.inspect(code, &imported.function).map(|()| imported.function)
        })?;
        let problems = problems.into_inner().expect("no holder panics");
        self.end_phase("scan");
        if options.level == Level::O0 {
            return Ok(Analysis { kept: scan, scan: None, problems });
        }

        let reflection = scan.reflection.clone();
        let world = WholeProgram::new(front, scan);
        let settings = cilica_opt::Options {
            for_size: options.level == Level::Os,
            disabled: options.disabled.clone(),
            stress: options.stress_opt,
            verify: options.verify,
            dump: options.dump.clone(),
        };
        let optimizer = Optimizer::new(&world, settings);
        let kept = self.mark("optimise", Keeping::Repeat(&reflection), |code| {
            let optimized = optimizer.optimize(front.symbol(Item::Code(code)), world.function(code)?);
            optimized.map_err(|message| ErrorKind::Fatal.because(format!("internal error: {message}")))
        })?;
        drop(optimizer);
        self.end_phase("optimise");
        Ok(Analysis { kept, scan: Some(world.into_scan()), problems })
    }

    fn mark(
        &self,
        phase: &'static str,
        keeping: Keeping,
        compile: impl Fn(Code) -> cilica_types::Result<Function> + Sync,
    ) -> Result<Graph, Error> {
        let finished = AtomicUsize::new(0);
        let helpers = ROOTS.map(|root| Code::body(self.front.helper(root)));
        let helpers: Vec<Code> = self.exports.iter().map(|export| export.code).chain(helpers).collect();
        Ok(cilica_reach::mark(
            self.front,
            &[&helpers[..], &self.extra_roots].concat(),
            &self.constructed,
            keeping,
            |code| {
                (self.progress)(phase, finished.fetch_add(1, Ordering::Relaxed));
                let function = self.quarantine.attempt(&code, || compile(code))?;
                function.map_or_else(|| code.lowered_signature().map(Function::new), Ok)
            },
        )?)
    }

    /// Dumps and verifies imported IR, as the options ask.
    fn inspect(&self, code: Code, function: &Function) -> cilica_types::Result<()> {
        if self.options.dump.as_ref().is_some_and(|wanted| code.to_string().contains(wanted)) {
            eprintln!("== {code}: import\n{}", function.display(&|symbol| self.front.item(symbol).to_string()));
        }
        let verdict = if self.options.verify { cilica_ir::verify(function) } else { Ok(()) };
        verdict.map_err(|message| ErrorKind::Fatal.because(format!("internal error: {code}: import: {message}")))
    }
}

impl Analysis {
    /// The problems that kept code can still throw for, which are those whose messages it holds.
    pub fn warnings(&self, front: &Frontend) -> Vec<String> {
        let ops = self.kept.functions.iter().flat_map(|(_, function)| function.values.values().map(|value| &value.op));
        let held: FxHashSet<_> =
            ops.filter_map(|op| if let Op::Symbol(symbol, _) = op { Some(*symbol) } else { None }).collect();
        let is_held = |(_, problem): &&(Code, cilica_types::Error)| {
            let text = front.text(&problem.message.encode_utf16().collect::<Vec<_>>());
            held.contains(&front.symbol(Item::String(text)))
        };
        let describe = |(code, problem): &(Code, cilica_types::Error)| match problem.kind {
            ErrorKind::Unsupported => format!("not supported: {problem}"),
            _ => format!("{code} throws: {problem}"),
        };
        let mut warnings: Vec<String> = self.problems.iter().filter(is_held).map(describe).collect();
        warnings.sort_unstable();
        warnings.dedup();
        warnings
    }

    pub fn explain(&self, name: &str) -> Result<String, Error> {
        let inlined = || {
            let chains = self.scan.as_ref()?.explain(name)?;
            Some(format!("Optimisation inlines or removes this. Before it, the program needs:\n\n{chains}"))
        };
        let explanation = self.kept.explain(name).or_else(inlined);
        explanation.ok_or_else(|| Error(format!("the program keeps no method or type whose name contains `{name}`")))
    }
}
