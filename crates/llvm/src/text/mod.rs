//! Writes a module as LLVM's text.

mod calls;
mod code;
mod function;
mod live;
mod locations;
mod memory;
mod pads;
mod prims;
mod types;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, anyhow};
use cilica_ir::{Definition, Program};
use cilica_wasm::Options;

pub use calls::{is_fragile_tail_call, is_opaque_call};

use crate::names::Names;
use crate::partition::Module;

pub const TARGET: &str = r#"target datalayout = "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"
target triple = "wasm32-unknown-unknown"
"#;

/// The stack ends at address 0, and the only C library is the runtime's.
const ATTRIBUTES: &str = r#"null_pointer_is_valid "no-builtins" "warn-stack-size"="0""#;

pub struct Context<'a> {
    pub program: &'a Program,
    pub names: &'a Names,
    pub options: &'a Options,
}

/// What a module's functions refer to.
#[derive(Default)]
struct Needs {
    /// The declaration of each global name.
    declarations: BTreeMap<String, String>,
    fields: BTreeSet<u32>,
    locations: locations::Locations,
}

impl Needs {
    fn declare(&mut self, name: &str, declaration: impl FnOnce() -> String) -> &String {
        self.declarations.entry(name.into()).or_insert_with(declaration)
    }
}

pub fn module(context: &Context, module: &Module) -> Result<String> {
    let (mut text, mut needs) = (String::from(TARGET), Needs::default());
    needs.locations = locations::Locations::new(context.program, module);
    for &(symbol, linkage) in &module.functions {
        let Definition::Function(body) = &context.program.definitions[symbol] else { continue };
        let writer = function::Writer::new(context, symbol, body, &mut needs);
        writer
            .write(linkage, &mut text)
            .map_err(|problem| anyhow!("cannot emit `{}`: {problem}", context.program.names[symbol]))?;
    }
    for &(symbol, _) in &module.functions {
        needs.declarations.remove(&context.names.global(symbol, crate::names::Form::Itself).to_string());
    }
    text.push('\n');
    for declaration in needs.declarations.values() {
        text.extend([declaration, "\n"]);
    }
    text.extend(["\nattributes #0 = { ", ATTRIBUTES, " }\n\n", function::WEIGHTS]);
    if context.options.optimize {
        memory::write_classes(&needs.fields, &mut text);
    }
    needs.locations.write(&mut text);
    Ok(text)
}
