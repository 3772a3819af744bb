//! The collector's throughput, peak memory and longest pause at several sizes of live heap.

use anyhow::{Result, ensure};

use super::measure::measure;
use super::table::Table;
use super::{BACK_ENDS, Report, cell, megabytes};
use crate::process::checkout;

const LIVE_MEGABYTES: [u32; 3] = [1, 100, 1000];

impl Report<'_> {
    pub(super) fn collector(&mut self) -> Result<()> {
        let assembly = self.harness.assembly(&checkout().join("benches/collector/live.cs"))?;
        let module = self.harness.build(&assembly, BACK_ENDS[0], "", &[])?.module;
        let mut table = Table::default();
        for live in LIVE_MEGABYTES {
            let engines = self.arguments.engines.iter().map(|&own| (own.name(), self.harness.module(own, &module)));
            let mut checksums = None;
            for (name, mut command) in std::iter::once(("native", self.harness.native(&assembly, "0"))).chain(engines) {
                let run = measure(command.args([live, self.arguments.scale].map(|number| number.to_string())))?;
                ensure!(*checksums.get_or_insert(run.stdout.clone()) == run.stdout, "{name}: wrong checksum");
                table.start_row();
                table.set("live MB", live);
                table.set("engine", name);
                table.set("ms", run.reported_milliseconds()?);
                table.set("longest pause ms", run.reported("pause_ms")?);
                table.set("peak MB", cell(Some(megabytes(run.peak_bytes)), 0));
            }
        }
        println!("Small trees, beside a live heap as we lay it out. The peak includes the engine.\n\n{table}");
        Ok(())
    }
}
