//! Reads the sizes of sections and functions. Code is neither decoded nor validated.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use wasmparser::{Encoding, ExternalKind, KnownCustom, Name, NameSectionReader, Parser, Payload, TypeRef};

pub(crate) const CODE_SECTION: &str = "code";

const SECTION_NAMES: [&str; 14] = [
    "custom",
    "type",
    "import",
    "function",
    "table",
    "memory",
    "global",
    "export",
    "start",
    "element",
    CODE_SECTION,
    "data",
    "data count",
    "tag",
];

/// A core module, or a component with all the core modules inside it.
#[derive(Debug)]
pub struct Module<'a> {
    pub bytes: &'a [u8],
    /// One entry a name, in order of first appearance. Their sizes add up to the file's.
    pub sections: Vec<Section>,
    /// The functions that have a body, in file order.
    pub functions: Vec<Function>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Section {
    pub name: String,
    /// With the section's id and length.
    pub bytes: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    /// From the name section, or else an export, or else `func[INDEX]`. Not always unique.
    pub name: String,
    pub is_named: bool,
    /// Where the locals and instructions lie in the file, without the length before them.
    pub body: Range<u64>,
}

impl Function {
    pub fn size(&self) -> u64 {
        self.body.end - self.body.start
    }
}

impl<'a> Module<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        ensure!(bytes.starts_with(b"\0asm"), "not a WebAssembly binary: give a .wasm file");
        Self::read(bytes).context("damaged WebAssembly binary; build it again")
    }

    fn read(bytes: &'a [u8]) -> Result<Self> {
        let mut sections = Sections::default();
        let mut functions = Vec::new();
        // Core modules do not nest, so at most one is open.
        let mut open: Option<CoreModule> = None;
        for payload in Parser::new(0).parse_all(bytes) {
            let payload = payload?;
            sections.count(&payload, open.is_some());
            match (payload, &mut open) {
                (Payload::Version { encoding: Encoding::Module, .. }, _) => open = Some(CoreModule::default()),
                (Payload::End(_), _) => functions.extend(open.take().into_iter().flat_map(CoreModule::functions)),
                (payload, Some(core)) => core.read(payload)?,
                (_, None) => {}
            }
        }
        Ok(Module { bytes, sections: sections.list, functions })
    }

    /// The sum of the functions' sizes.
    pub fn code_size(&self) -> u64 {
        self.functions.iter().map(Function::size).sum()
    }
}

#[derive(Default)]
struct Sections {
    list: Vec<Section>,
    position_by_name: HashMap<String, usize>,
    counted: u64,
}

impl Sections {
    /// Gives the payload's section every byte since the end of the last one.
    fn count(&mut self, payload: &Payload, in_core_module: bool) {
        let (name, end) = match (payload, payload.as_section()) {
            (Payload::Version { range, .. }, _) => ("header".to_owned(), range.end),
            // Their contents follow as payloads of their own.
            (Payload::ModuleSection { .. } | Payload::ComponentSection { .. }, _) | (_, None) => return,
            (Payload::CustomSection(section), Some((_, range))) => {
                (format!("custom \"{}\"", section.name()), range.end)
            }
            (_, Some((_, range))) if !in_core_module => ("component".to_owned(), range.end),
            (_, Some((id, range))) => (
                SECTION_NAMES.get(usize::from(id)).map_or_else(|| format!("section {id}"), |&name| name.into()),
                range.end,
            ),
        };
        let position = *self.position_by_name.entry(name).or_insert_with_key(|name| {
            self.list.push(Section { name: name.clone(), bytes: 0 });
            self.list.len() - 1
        });
        self.list[position].bytes += end.saturating_sub(self.counted);
        self.counted = end;
    }
}

#[derive(Default)]
struct CoreModule<'a> {
    imported_functions: u32,
    bodies: Vec<Range<u64>>,
    names: HashMap<u32, &'a str>,
}

impl<'a> CoreModule<'a> {
    fn read(&mut self, payload: Payload<'a>) -> Result<()> {
        match payload {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    self.imported_functions +=
                        u32::from(matches!(import?.ty, TypeRef::Func(_) | TypeRef::FuncExact(_)));
                }
            }
            Payload::ExportSection(exports) => {
                for export in exports {
                    let export = export?;
                    if export.kind == ExternalKind::Func {
                        self.names.entry(export.index).or_insert(export.name);
                    }
                }
            }
            Payload::CodeSectionEntry(body) => self.bodies.push(body.range()),
            Payload::CustomSection(section) => {
                if let KnownCustom::Name(names) = section.as_known() {
                    self.read_names(names);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// A fault in a custom section leaves a module valid, so the names before the fault are kept.
    fn read_names(&mut self, section: NameSectionReader<'a>) {
        for subsection in section.map_while(Result::ok) {
            if let Name::Function(names) = subsection {
                let names = names.into_iter().map_while(Result::ok).filter(|naming| !naming.name.is_empty());
                self.names.extend(names.map(|naming| (naming.index, naming.name)));
            }
        }
    }

    fn functions(self) -> impl Iterator<Item = Function> {
        self.bodies.into_iter().zip(self.imported_functions..).map(move |(body, index)| {
            let name = self.names.get(&index);
            Function {
                name: name.map_or_else(|| format!("func[{index}]"), |&name| name.into()),
                is_named: name.is_some(),
                body,
            }
        })
    }
}
