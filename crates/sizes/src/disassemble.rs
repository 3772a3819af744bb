use std::io;

use anyhow::{Context, Result};

use crate::module::{Function, Module};

/// The text form of some of a module's functions, in the order given.
pub fn disassemble(module: &Module, functions: &[&Function]) -> Result<Vec<String>> {
    let mut by_offset: Vec<usize> = (0..functions.len()).collect();
    by_offset.sort_by_key(|&index| functions[index].body.start);
    let mut splitter = Splitter { functions, by_offset, texts: vec![String::new(); functions.len()], current: None };
    wasmprinter::Config::new().print(module.bytes, &mut splitter).context("cannot disassemble the module")?;
    Ok(splitter.texts)
}

/// The printer handles only whole modules. This keeps the lines whose offsets lie in a wanted body.
struct Splitter<'a> {
    functions: &'a [&'a Function],
    by_offset: Vec<usize>,
    texts: Vec<String>,
    current: Option<usize>,
}

impl wasmprinter::Print for Splitter<'_> {
    fn start_line(&mut self, offset: Option<u64>) {
        self.current = offset.and_then(|offset| {
            let position = self.by_offset.partition_point(|&index| self.functions[index].body.end <= offset);
            self.by_offset.get(position).copied().filter(|&index| self.functions[index].body.contains(&offset))
        });
    }

    fn write_str(&mut self, text: &str) -> io::Result<()> {
        if let Some(index) = self.current {
            self.texts[index].push_str(text);
        }
        Ok(())
    }
}
