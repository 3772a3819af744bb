//! The passes, and the order in which they run.

use crate::unit::Unit;
use crate::{dead_code, flow, inline, locals, loops, merge_classes, simplify};

/// Returns whether it changed the function in a way that may give other passes more to do.
pub type Run = fn(&mut Unit) -> bool;

macro_rules! passes {
    ($($variant:ident $name:literal $run:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Pass { $($variant),* }

        impl Pass {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            /// `None` for a part of `simplify` or `inline`, which shares its walk but has a switch of its own.
            pub fn run(self) -> Option<Run> {
                match self { $(Self::$variant => $run),* }
            }
        }
    };
}

passes! {
    FoldLocalAddresses "fold-local-addresses" Some(locals::fold_addresses::run);
    ForwardSubstitute "forward-substitute" Some(locals::forward_substitute::run);
    PromoteStructs "promote-structs" Some(locals::promote_structs::run);
    Ssa "ssa" Some(locals::ssa::run);
    DeadStores "dead-stores" Some(locals::dead_stores::run);
    StackAllocate "stack-allocate" Some(locals::stack_allocate::run);
    MergeClasses "merge-classes" Some(merge_classes::run);
    Simplify "simplify" Some(simplify::run);
    NumberValues "number-values" None;
    ForwardLoads "forward-loads" None;
    NullChecks "null-checks" None;
    RangeChecks "range-checks" None;
    TypeTests "type-tests" None;
    Devirtualize "devirtualize" None;
    DeadCode "dead-code" Some(dead_code::run);
    CleanFlow "clean-flow" Some(flow::clean::run);
    ThreadJumps "thread-jumps" Some(flow::thread_jumps::run);
    IfConvert "if-convert" Some(flow::if_convert::run);
    SplitMerges "split-merges" Some(flow::split_merges::run);
    MarkCold "mark-cold" Some(flow::mark_cold::run);
    GuardCalls "guard-calls" Some(inline::guard_calls::run);
    Inline "inline" Some(inline::run);
    Fuse "fuse" None;
    InvertLoops "invert-loops" Some(loops::invert::run);
    Hoist "hoist" Some(loops::hoist::run);
    PeelLoops "peel-loops" Some(loops::peel::run);
}

/// The names that `Options::disabled` takes.
pub fn optional_passes() -> impl Iterator<Item = &'static str> {
    Pass::ALL.iter().map(|pass| pass.name())
}

#[derive(Clone, Copy)]
pub struct PassSet(u32);

impl PassSet {
    pub fn matching(mut keep: impl FnMut(Pass) -> bool) -> Self {
        Self(Pass::ALL.iter().filter(|&&pass| keep(pass)).map(|&pass| 1 << pass as u32).sum())
    }

    pub fn contains(self, pass: Pass) -> bool {
        self.0 >> pass as u32 & 1 != 0
    }
}

pub enum Step {
    Run(Pass),
    /// The steps in order.
    All(&'static [Step]),
    /// `SIMPLIFY`, if anything has changed since it last began.
    Tidy,
    /// The steps, again and again while one of them changes something, at most this many times.
    Repeat(u32, &'static [Step]),
    /// The second step, if the first changes something.
    Then(&'static Step, &'static Step),
}

use Pass::*;
use Step::{All, Repeat, Run as Do, Then, Tidy};

pub const SIMPLIFY: Step = All(&[Do(Simplify), Do(DeadCode), Do(CleanFlow)]);

/// Each round can reveal more: an address that was held in a local, or an object that was held in another.
const SETTLE: Step = Repeat(
    6,
    &[
        Do(FoldLocalAddresses),
        Do(ForwardSubstitute),
        Do(PromoteStructs),
        Do(Ssa),
        Do(SplitMerges),
        Do(MergeClasses),
        Tidy,
        Do(StackAllocate),
        Do(IfConvert),
        Do(ThreadJumps),
    ],
);

/// What both inlinees and emitted methods go through.
pub const GROW: Step =
    All(&[SETTLE, Repeat(12, &[Do(MarkCold), Then(&All(&[Do(Inline), Do(GuardCalls)]), &SETTLE)]), Do(DeadStores)]);

/// What only emitted methods go through.
pub const FINISH: Step = All(&[
    Do(ForwardSubstitute),
    Do(DeadStores),
    Repeat(3, &[Then(&Do(IfConvert), &Tidy)]),
    Do(InvertLoops),
    Tidy,
    Do(Hoist),
    Do(PeelLoops),
    Repeat(2, &[Tidy]),
    Do(MarkCold),
]);

#[cfg(test)]
mod tests {
    use super::*;

    /// The first pass first runs before the second does, for the reason given.
    const ORDER: &[(Pass, Pass, &str)] = &[
        (FoldLocalAddresses, ForwardSubstitute, "an address that does not escape must not block substitution"),
        (FoldLocalAddresses, PromoteStructs, "only unexposed locals are split"),
        (PromoteStructs, Ssa, "only scalar locals become values"),
        (Ssa, Simplify, "facts are about values"),
        (SplitMerges, CleanFlow, "a merge must not yet have become a loop's header"),
        (MergeClasses, Simplify, "type tests and virtual calls fold by a parameter's class"),
        (Simplify, StackAllocate, "field addresses must have been folded into places"),
        (Simplify, Inline, "dead calls are not prepared, and constant arguments are known"),
        (MarkCold, Inline, "cold calls stay calls"),
        (Ssa, DeadStores, "stores are kept for handlers until liveness says otherwise"),
        (Inline, InvertLoops, "induction variables are recognised by a test at the loop's top"),
        (InvertLoops, Hoist, "only what is sure to run may be hoisted if it can throw"),
        (Hoist, PeelLoops, "a loop is copied only for what could not be hoisted"),
    ];

    fn flatten(step: &Step, passes: &mut Vec<Pass>) {
        match step {
            Do(pass) => passes.push(*pass),
            Tidy => flatten(&SIMPLIFY, passes),
            All(steps) | Repeat(_, steps) => steps.iter().for_each(|step| flatten(step, passes)),
            Then(first, second) => [first, second].into_iter().for_each(|step| flatten(step, passes)),
        }
    }

    #[test]
    fn every_pass_runs_and_in_order() {
        let mut passes = Vec::new();
        flatten(&All(&[GROW, FINISH]), &mut passes);
        let first = |pass: Pass| passes.iter().position(|&other| other == pass);
        for &pass in Pass::ALL {
            assert_eq!(first(pass).is_some(), pass.run().is_some(), "{pass:?}");
        }
        for &(before, after, reason) in ORDER {
            assert!(first(before) < first(after), "{before:?} must precede {after:?}: {reason}");
        }
    }
}
