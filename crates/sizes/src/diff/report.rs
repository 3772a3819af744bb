//! A diff as text and as JSON.

use std::cmp::Reverse;
use std::fmt::{self, Display, Formatter};

use serde_json::json;

use super::{Change, Diff};
use crate::module::Function;
use crate::text::{self, OneLine, percent};

const MAX_ROWS: usize = 20;

impl Display for Diff<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let average = self.average_relative_delta();
        writeln!(f, "Summary of Code Size diffs:\n(Lower is better)\n")?;
        writeln!(f, "Total bytes of base: {}", self.base_bytes)?;
        writeln!(f, "Total bytes of diff: {}", self.diff_bytes)?;
        // The second percent sign is part of the format, which NativeAOT-LLVM's report sets.
        writeln!(f, "Total bytes of delta: {} ({} % of base)", self.delta(), percent(self.relative_delta()))?;
        writeln!(f, "Average relative delta: {}", percent(average))?;
        for (subject, delta) in [("diff", self.relative_delta()), ("average relative diff", average)] {
            if delta != 0.0 {
                writeln!(f, "    {subject} is {}", if delta < 0.0 { "an improvement" } else { "a regression" })?;
            }
        }

        self.list(f, "Top method regressions (percentages):", |c| c.is_on_both_sides() && !c.is_improvement())?;
        self.list(f, "Top methods only present in diff:", |c| c.base.is_none())?;
        self.list(f, "Top method improvements (percentages):", |c| c.is_on_both_sides() && c.is_improvement())?;
        self.list(f, "Top methods only present in base:", |c| c.diff.is_none())?;

        let (total, improved, regressed) = (self.changes.len(), self.improved(), self.regressed());
        writeln!(f, "\n{total} total methods with Code Size differences ({improved} improved, {regressed} regressed)")
    }
}

impl Diff<'_> {
    fn list(&self, f: &mut Formatter<'_>, title: &str, belongs: fn(&Change) -> bool) -> fmt::Result {
        let mut rows: Vec<&Change> = self.changes.iter().filter(|change| belongs(change)).collect();
        if rows.is_empty() {
            return Ok(());
        }
        // The bits of floats that are not negative sort as the floats do.
        rows.sort_by_key(|change| Reverse((change.relative_delta().abs().to_bits(), change.delta().abs())));
        writeln!(f, "\n{title}")?;
        rows.iter().take(MAX_ROWS).try_for_each(|change| {
            let share = percent(change.relative_delta());
            writeln!(f, "{:>12} ({share} of base) : {} - {}", change.delta(), change.dasm, OneLine(change.name))
        })
    }

    /// The totals and every change. An infinite ratio is `null`.
    pub fn to_json(&self) -> String {
        let method = |change: &Change| {
            json!({
                "name": change.name,
                "dasm": change.dasm,
                "base_bytes": change.base.map(Function::size),
                "diff_bytes": change.diff.map(Function::size),
                "delta_bytes": change.delta(),
                "relative_delta": change.relative_delta(),
            })
        };
        text::json(&json!({
            "base_bytes": self.base_bytes,
            "diff_bytes": self.diff_bytes,
            "delta_bytes": self.delta(),
            "relative_delta": self.relative_delta(),
            "average_relative_delta": self.average_relative_delta(),
            "improved": self.improved(),
            "regressed": self.regressed(),
            "methods": self.changes.iter().map(method).collect::<Vec<_>>(),
        }))
    }
}
