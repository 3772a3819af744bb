//! Reads a relocatable object, in the format of WebAssembly's tool conventions.

use std::ops::Range;

use cilica_debug::Lines;
use cilica_ir::{Global, Section};
use wasm_encoder::{FuncType, ValType};
use wasmparser::{
    KnownCustom, Linking, Parser, Payload, RelocationEntry, RelocationType, Segment, SegmentFlags, SymbolFlags,
    SymbolInfo, TypeRef,
};

use super::item::{Body, Datum, Fixup, Item, ItemId, Need, global_name};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Its items are its functions, then its data segments, then one for each symbol.
#[derive(Default)]
pub struct Object<'a> {
    pub items: Vec<Item>,
    pub names: Vec<String>,
    /// The names that other objects see, and whether each is weak.
    pub definitions: Vec<(&'a str, ItemId, bool)>,
    /// The symbols that stand for whatever defines their name, and their types if they are functions.
    pub references: Vec<(&'a str, ItemId, Option<FuncType>)>,
    /// The undefined symbols that may stay so.
    pub optional: Vec<ItemId>,
    /// The static constructors, each with its priority.
    pub constructors: Vec<(u32, ItemId)>,
}

/// The global names that an object defines, and those that it cannot do without.
#[derive(Default)]
pub struct Symbols<'a> {
    pub defined: Vec<&'a str>,
    pub needed: Vec<&'a str>,
}

const NOT_RELOCATABLE: &str = "it has no linking section; compile it with -c";

pub fn symbols(bytes: &[u8]) -> Result<Symbols<'_>> {
    let (sections, mut symbols) = (Sections::read(bytes)?, Symbols::default());
    for symbol in sections.symbols.as_ref().ok_or(NOT_RELOCATABLE)? {
        let (flags, name) = match *symbol {
            SymbolInfo::Func { flags, name: Some(name), .. } | SymbolInfo::Data { flags, name, .. } => (flags, name),
            SymbolInfo::Func { flags, index, name: None } => (flags, at(&sections.imported_functions, index)?.1),
            _ => continue,
        };
        if !flags.intersects(SymbolFlags::UNDEFINED | SymbolFlags::BINDING_LOCAL) {
            symbols.defined.push(name);
        } else if !flags.intersects(SymbolFlags::BINDING_WEAK | SymbolFlags::BINDING_LOCAL) {
            symbols.needed.push(name);
        }
    }
    Ok(symbols)
}

/// The functions or the data segments.
#[derive(Default)]
struct Contents {
    index: Option<u32>,
    start: usize,
    pieces: Vec<Range<usize>>,
    relocations: Vec<RelocationEntry>,
}

#[derive(Default)]
struct Sections<'a> {
    types: Vec<FuncType>,
    imported_functions: Vec<(&'a str, &'a str, u32)>,
    imported_globals: Vec<&'a str>,
    imported_tags: Vec<&'a str>,
    function_types: Vec<u32>,
    code: Contents,
    data: Contents,
    segments: Vec<Segment<'a>>,
    symbols: Option<Vec<SymbolInfo<'a>>>,
    constructors: Vec<wasmparser::InitFunc>,
}

fn at<T>(list: &[T], index: u32) -> Result<&T> {
    Ok(list.get(index as usize).ok_or("an index is out of range")?)
}

fn value_types(types: &[wasmparser::ValType]) -> Result<Vec<ValType>> {
    let convert = |ty: &wasmparser::ValType| match ty {
        wasmparser::ValType::I32 => Ok(ValType::I32),
        wasmparser::ValType::I64 => Ok(ValType::I64),
        wasmparser::ValType::F32 => Ok(ValType::F32),
        wasmparser::ValType::F64 => Ok(ValType::F64),
        wasmparser::ValType::V128 => Ok(ValType::V128),
        wasmparser::ValType::Ref(wasmparser::RefType::EXNREF) => Ok(ValType::EXNREF),
        wasmparser::ValType::Ref(_) => Err("reference types are not supported".into()),
    };
    types.iter().map(convert).collect()
}

impl<'a> Sections<'a> {
    fn read(bytes: &'a [u8]) -> Result<Self> {
        let mut this = Self::default();
        let mut index = 0;
        for payload in Parser::new(0).parse_all(bytes) {
            let payload = payload?;
            let is_section = payload.as_section().is_some();
            match payload {
                Payload::TypeSection(types) => {
                    for ty in types.into_iter_err_on_gc_types() {
                        let ty = ty?;
                        this.types.push(FuncType::new(value_types(ty.params())?, value_types(ty.results())?));
                    }
                }
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        let import = import?;
                        match import.ty {
                            TypeRef::Func(ty) => this.imported_functions.push((import.module, import.name, ty)),
                            TypeRef::Global(_) => this.imported_globals.push(import.name),
                            TypeRef::Tag(_) => this.imported_tags.push(import.name),
                            _ => {}
                        }
                    }
                }
                Payload::FunctionSection(types) => {
                    this.function_types = types.into_iter().collect::<wasmparser::Result<_>>()?
                }
                Payload::CodeSectionStart { range, .. } => {
                    (this.code.index, this.code.start) = (Some(index), range.start)
                }
                Payload::CodeSectionEntry(body) => this.code.pieces.push(body.range()),
                Payload::DataSection(segments) => {
                    (this.data.index, this.data.start) = (Some(index), segments.range().start);
                    for segment in segments {
                        let segment = segment?;
                        this.data.pieces.push(segment.range.end - segment.data.len()..segment.range.end);
                    }
                }
                Payload::CustomSection(custom) => this.read_custom(custom.as_known())?,
                _ => {}
            }
            index += u32::from(is_section);
        }
        Ok(this)
    }

    fn read_custom(&mut self, section: KnownCustom<'a>) -> Result<()> {
        match section {
            KnownCustom::Linking(linking) => {
                let symbols = self.symbols.get_or_insert_default();
                for subsection in linking {
                    match subsection? {
                        Linking::SymbolTable(table) => {
                            *symbols = table.into_iter().collect::<wasmparser::Result<_>>()?
                        }
                        Linking::SegmentInfo(map) => {
                            self.segments = map.into_iter().collect::<wasmparser::Result<_>>()?
                        }
                        Linking::InitFuncs(list) => {
                            self.constructors = list.into_iter().collect::<wasmparser::Result<_>>()?
                        }
                        _ => {}
                    }
                }
            }
            KnownCustom::Reloc(relocations) => {
                for contents in [&mut self.code, &mut self.data] {
                    if contents.index == Some(relocations.section_index()) {
                        contents.relocations = relocations.entries().into_iter().collect::<wasmparser::Result<_>>()?;
                        contents.relocations.sort_by_key(|entry| entry.offset);
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// What a relocation asks for, given the item of symbol 0. The one table's number needs no fixup.
    fn need(&self, entry: &RelocationEntry, first_symbol: ItemId) -> Result<Option<Need>> {
        use RelocationType::*;
        if entry.ty == TypeIndexLeb {
            return Ok(Some(Need::Type(entry.index)));
        }
        let symbol = at(self.symbols.as_deref().unwrap_or_default(), entry.index)?;
        let (item, addend) = (first_symbol + entry.index, entry.addend as u32);
        Ok(Some(match (entry.ty, symbol) {
            (FunctionIndexLeb, _) => Need::Call(item),
            (TableIndexSleb | MemoryAddrSleb, _) => Need::Signed(item, addend),
            (MemoryAddrLeb, _) => Need::Unsigned(item, addend),
            (TableIndexI32 | MemoryAddrI32, _) => Need::Word(item, addend),
            (GlobalIndexLeb, SymbolInfo::Global { index, name, .. }) => {
                match self.imported_globals.get(*index as usize).copied().or(*name).unwrap_or_default() {
                    name if name == global_name(Global::StackPointer) => Need::Global(Global::StackPointer),
                    name if name == global_name(Global::Unwinding) => Need::Global(Global::Unwinding),
                    name => Err(format!("the global `{name}` is not supported; build without -fPIC and threads"))?,
                }
            }
            (EventIndexLeb, SymbolInfo::Event { index, name, .. }) => {
                match self.imported_tags.get(*index as usize).copied().or(*name).unwrap_or_default() {
                    "__cpp_exception" => Need::PayloadTag,
                    name => Err(format!("the tag `{name}` is not supported; build without setjmp"))?,
                }
            }
            (TableNumberLeb, SymbolInfo::Table { index: 0, .. }) => return Ok(None),
            (other, _) => Err(format!("the relocation {other:?} is not supported"))?,
        }))
    }
}

impl Contents {
    /// The relocations in a piece, with the bytes of each counted from the piece's start.
    fn relocations_in(&self, piece: &Range<usize>) -> Result<Vec<(Range<usize>, &RelocationEntry)>> {
        let before = |end: usize| self.relocations.partition_point(|entry| self.start + (entry.offset as usize) < end);
        let mut found: Vec<(Range<usize>, _)> = Vec::new();
        for entry in &self.relocations[before(piece.start)..before(piece.end)] {
            let start = self.start + entry.offset as usize - piece.start;
            if start + entry.ty.extent() > piece.len() || found.last().is_some_and(|last| last.0.end > start) {
                Err("a relocation is out of place")?;
            }
            found.push((start..start + entry.ty.extent(), entry));
        }
        Ok(found)
    }
}

impl<'a> Object<'a> {
    /// Numbers the items from `first`.
    pub fn read(bytes: &'a [u8], first: ItemId, keeps_lines: bool) -> Result<Self> {
        let sections = Sections::read(bytes)?;
        let lines = if keeps_lines { Lines::read(bytes)? } else { Lines::default() };
        let symbols = sections.symbols.as_ref().ok_or(NOT_RELOCATABLE)?;
        let first_symbol = first + (sections.code.pieces.len() + sections.data.pieces.len()) as ItemId;
        let mut object = Self::default();
        for (index, piece) in (0..).zip(&sections.code.pieces) {
            let ty = at(&sections.types, *at(&sections.function_types, index)?)?.clone();
            let mut body = Body::new(ty, Vec::with_capacity(piece.len()));
            let (code, mut copied) = (&bytes[piece.clone()], 0);
            let mut rows = lines.within(piece.clone()).iter().map(|&(at, row)| (at - piece.start, row)).peekable();
            let mut copy = |body: &mut Body, part: Range<usize>| {
                while let Some((at, row)) = rows.next_if(|row| row.0 < part.end) {
                    body.add_row(body.bytes.len() + at.saturating_sub(part.start), row);
                }
                body.bytes.extend(&code[part]);
            };
            for (place, entry) in sections.code.relocations_in(piece)? {
                copy(&mut body, copied..place.start);
                copied = place.end;
                let need = match sections.need(entry, first_symbol)? {
                    Some(Need::Type(ty)) => Some(Need::Type(body.add_type(at(&sections.types, ty)?.clone()))),
                    need => need,
                };
                match need {
                    Some(need) => body.fixups.push(Fixup { offset: body.bytes.len() as u32, need }),
                    None => body.bytes.push(0),
                }
            }
            copy(&mut body, copied..code.len());
            object.add(Item::Function(body), "");
        }
        for (index, piece) in (0..).zip(&sections.data.pieces) {
            let segment = at(&sections.segments, index)?;
            // Only literals are sure never to be compared by address.
            let is_literal = segment.flags.contains(SegmentFlags::STRINGS) || segment.name.starts_with(".rodata..L");
            let section = if is_literal { Section::Constant } else { Section::Plain };
            let align = 1u32.checked_shl(segment.alignment).ok_or("an alignment is too large")?;
            let mut datum = Datum { section, align, bytes: bytes[piece.clone()].to_vec(), fixups: Vec::new() };
            for (place, entry) in sections.data.relocations_in(piece)? {
                let Some(need @ Need::Word(..)) = sections.need(entry, first_symbol)? else {
                    return Err(format!("the relocation {:?} is not supported in data", entry.ty).into());
                };
                datum.fixups.push(Fixup { offset: place.start as u32, need });
                datum.bytes[place].fill(0);
            }
            object.add(Item::Data(datum), segment.name);
        }
        for symbol in symbols {
            object.add_symbol(&sections, symbol, first)?;
        }
        for constructor in &sections.constructors {
            at(symbols, constructor.symbol_index)?;
            object.constructors.push((constructor.priority, first_symbol + constructor.symbol_index));
        }
        Ok(object)
    }

    fn add(&mut self, item: Item, name: &str) {
        self.items.push(item);
        self.names.push(format!("{:#}", rustc_demangle::demangle(name)));
    }

    fn add_symbol(&mut self, sections: &Sections<'a>, symbol: &SymbolInfo<'a>, first: ItemId) -> Result<()> {
        let (flags, name, item, ty) = match *symbol {
            SymbolInfo::Func { flags, index, name } if flags.contains(SymbolFlags::UNDEFINED) => {
                let &(module, field, ty) = at(&sections.imported_functions, index)?;
                let ty = at(&sections.types, ty)?;
                let import = || Item::Import { module: module.into(), name: field.into(), ty: ty.clone() };
                (flags, name.unwrap_or(field), if module == "env" { Item::Undefined } else { import() }, Some(ty))
            }
            SymbolInfo::Func { flags, index, name } => {
                let (index, name) = (index.wrapping_sub(sections.imported_functions.len() as u32), name.unwrap_or(""));
                at(&sections.code.pieces, index)?;
                self.names[index as usize] = format!("{:#}", rustc_demangle::demangle(name));
                let ty = at(&sections.types, sections.function_types[index as usize])?;
                (flags, name, Item::Alias(first + index, 0), Some(ty))
            }
            SymbolInfo::Data { flags, name, symbol: Some(place) } => {
                at(&sections.data.pieces, place.index)?;
                let segment = first + sections.code.pieces.len() as ItemId + place.index;
                (flags, name, Item::Alias(segment, place.offset), None)
            }
            SymbolInfo::Data { flags, name, symbol: None } => (flags, name, Item::Undefined, None),
            _ => (SymbolFlags::BINDING_LOCAL, "", Item::Undefined, None),
        };
        let id = first + self.items.len() as ItemId;
        if !flags.contains(SymbolFlags::BINDING_LOCAL) {
            if !flags.contains(SymbolFlags::UNDEFINED) {
                self.definitions.push((name, id, flags.contains(SymbolFlags::BINDING_WEAK)));
            } else if flags.contains(SymbolFlags::BINDING_WEAK) {
                self.optional.push(id);
            }
            self.references.push((name, id, ty.cloned()));
        }
        self.add(item, name);
        Ok(())
    }
}
