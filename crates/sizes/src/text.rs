//! What the reports' formats share.

use std::fmt::{self, Display, Write};

use serde::Serialize;

/// A name from a module, with control characters escaped so that it stays on its line.
pub(crate) struct OneLine<'a>(pub &'a str);

impl Display for OneLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .chars()
            .try_for_each(|c| if c.is_control() { write!(f, "{}", c.escape_default()) } else { f.write_char(c) })
    }
}

/// `part ÷ whole`, where nothing of nothing is 0.
pub(crate) fn ratio(part: i64, whole: u64) -> f64 {
    if part == 0 { 0.0 } else { part as f64 / whole as f64 }
}

pub(crate) fn percent(ratio: f64) -> String {
    if ratio.is_infinite() { "∞".to_owned() } else { format!("{:.2}%", ratio * 100.0) }
}

pub(crate) fn json(report: &impl Serialize) -> String {
    serde_json::to_string_pretty(report).expect("reports hold only numbers, text and lists") + "\n"
}
