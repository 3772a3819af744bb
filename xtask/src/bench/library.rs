//! The tables of the class library's areas, which a program times case by case.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::measure::measure;
use super::table::Table;
use super::{Report, cell, heading};

/// Microseconds for one call of each case.
pub(super) type Times = BTreeMap<String, f64>;

impl Report<'_> {
    pub(super) fn library(&mut self, source: &Path) -> Result<()> {
        let assembly = self.harness.assembly(source)?;
        let folder = tempfile::tempdir()?;
        let scale = self.arguments.scale.to_string();
        let time = |mut command: Command, checksums: Option<&str>| {
            let run = measure(command.arg(&scale).current_dir(folder.path()))?;
            // A peer leaves out the cases that it does not support.
            let is_wrong = |line: &&str| checksums.is_some_and(|right| !right.lines().any(|own| own == *line));
            let wrong: Vec<_> = run.stdout.lines().filter(is_wrong).collect();
            ensure!(wrong.is_empty(), "wrong checksums: {}", wrong.join("; "));
            Ok((times_in(&run.stderr), run.stdout))
        };

        eprintln!("Measuring {}", source.display());
        let (mut native, checksums) = time(self.harness.native(&assembly, "1"), None)?;
        for (case, untiered) in time(self.harness.native(&assembly, "0"), None)?.0 {
            native.entry(case).and_modify(|tiered| *tiered = tiered.min(untiered));
        }
        let mut columns = Vec::new();
        for back_end in &self.arguments.back_ends {
            let Some(build) = self.attempt(|harness| harness.build(&assembly, back_end, "", &[])) else { continue };
            for &engine in &self.arguments.engines {
                let run = self.attempt(|harness| time(harness.module(engine, &build.module), Some(&checksums)));
                self.failures += usize::from(run.as_ref().is_some_and(|run| run.0.len() < native.len()));
                columns.push((heading(back_end, engine.name()), run.unwrap_or_default().0));
            }
        }
        if let Some(launcher) = &self.arguments.mono {
            let run = self.attempt(|harness| time(harness.optimising_node(launcher, &assembly), Some(&checksums)));
            columns.push(("Mono".into(), run.unwrap_or_default().0));
        }

        let mut table = Table::default();
        for (case, native) in &native {
            table.start_row();
            table.set("case", case);
            table.set("native us", cell(Some(*native), 2));
            for (name, times) in &columns {
                table.set(&format!("{name} x"), cell(times.get(case).map(|time| time / native), 2));
            }
        }
        println!("The class library: microseconds for one call, and x is time over native time.\n\n{table}");
        Ok(())
    }
}

pub(super) fn times_in(stderr: &str) -> Times {
    let parse = |line: &str| {
        let (time, case) = line.strip_prefix("microseconds ")?.split_once(' ')?;
        Some((case.to_owned(), time.parse().ok()?))
    };
    stderr.lines().filter_map(parse).collect()
}
