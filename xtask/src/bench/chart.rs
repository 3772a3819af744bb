//! An SVG chart of times over native .NET's, on a logarithmic axis.

use std::fmt::{self, Display};

const COLOURS: [&str; 6] = ["#0b6bcb", "#d9730d", "#1a8f5a", "#9b51c9", "#c2364d", "#6b7280"];
const TICKS: [f64; 8] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0];
const LEFT: f64 = 110.0;
const TOP: usize = 60;
const ROW_HEIGHT: usize = 22;
const DOUBLING_WIDTH: f64 = 80.0;

/// A row for each benchmark, and in it a dot for each series.
#[derive(Default)]
pub struct Chart {
    rows: Vec<String>,
    series: Vec<String>,
    dots: Vec<(usize, usize, f64)>,
}

fn index_in(names: &mut Vec<String>, name: &str) -> usize {
    names.iter().position(|own| own == name).unwrap_or_else(|| {
        names.push(name.to_owned());
        names.len() - 1
    })
}

fn x_of(ratio: f64) -> f64 {
    (LEFT + (ratio.clamp(TICKS[0], TICKS[TICKS.len() - 1]) / TICKS[0]).log2() * DOUBLING_WIDTH).round()
}

impl Chart {
    pub fn add(&mut self, row: &str, series: &str, ratio: f64) {
        self.dots.push((index_in(&mut self.rows, row), index_in(&mut self.series, series), ratio));
    }
}

impl Display for Chart {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let y_of = |row: usize| TOP + row * ROW_HEIGHT;
        let (width, bottom) = (x_of(f64::MAX) + 30.0, y_of(self.rows.len()));
        let dot = |x: f64, y: usize, series: usize| {
            format!(r#"<circle cx="{x}" cy="{y}" r="5" fill="{}" opacity=".8"/>"#, COLOURS[series % COLOURS.len()])
        };
        let text = |x: f64, y: usize, anchor: &str, text: &dyn Display| {
            format!(r#"<text x="{x}" y="{}" text-anchor="{anchor}">{text}</text>"#, y + 4)
        };
        let size = format!(r#"width="{width}" height="{}""#, bottom + 25);
        writeln!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">"#)?;
        writeln!(out, r#"<rect {size} fill="white"/>"#)?;
        writeln!(out, "{}", text(10.0, 14, "start", &"Time over native .NET's. Left is faster."))?;
        for (series, name) in self.series.iter().enumerate() {
            let x = 15.0 + series as f64 * 112.0;
            writeln!(out, "{}{}", dot(x, 35, series), text(x + 9.0, 35, "start", name))?;
        }
        for tick in TICKS {
            let (x, stroke) = (x_of(tick), if tick == 1.0 { "black" } else { "#ddd" });
            writeln!(out, r#"<path d="M{x} {}V{bottom}" stroke="{stroke}"/>"#, TOP - 10)?;
            writeln!(out, "{}", text(x, bottom + 10, "middle", &tick))?;
        }
        for (row, name) in self.rows.iter().enumerate() {
            writeln!(out, "{}", text(LEFT - 12.0, y_of(row), "end", name))?;
        }
        for &(row, series, ratio) in &self.dots {
            writeln!(out, "{}", dot(x_of(ratio), y_of(row), series))?;
        }
        writeln!(out, "</svg>")
    }
}
