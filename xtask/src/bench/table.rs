//! A Markdown table that also lines up on a terminal.

use std::fmt;

/// Columns appear in the order in which cells first name them.
#[derive(Default)]
pub struct Table {
    headings: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn start_row(&mut self) {
        self.rows.push(Vec::new());
    }

    /// Sets a cell of the last row.
    pub fn set(&mut self, heading: &str, text: impl ToString) {
        let column = self.headings.iter().position(|own| own == heading).unwrap_or_else(|| {
            self.headings.push(heading.to_owned());
            self.headings.len() - 1
        });
        let row = self.rows.last_mut().expect("a row is started before its cells are set");
        row.resize(row.len().max(column + 1), String::new());
        row[column] = text.to_string();
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let cells = |column: usize| self.rows.iter().chain([&self.headings]).filter_map(move |row| row.get(column));
        let widths: Vec<_> =
            (0..self.headings.len()).map(|column| cells(column).fold(2, |w, c| c.len().max(w))).collect();
        let mut rule: Vec<_> = widths.iter().map(|width| "-".repeat(width - 1) + ":").collect();
        if let Some(names) = rule.first_mut() {
            *names = "-".repeat(names.len());
        }
        for row in [&self.headings, &rule].into_iter().chain(&self.rows) {
            for (column, &width) in widths.iter().enumerate() {
                let text = row.get(column).map_or("", String::as_str);
                if column == 0 { write!(out, "| {text:width$} |") } else { write!(out, " {text:>width$} |") }?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
