//! Numbers functions, types and globals, and writes the module.

use std::cmp::Reverse;

use cilica_debug::Routine;
use cilica_ir::Global;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use wasm_encoder::{
    BranchHint, BranchHints, CodeSection, ConstExpr, DataSection, ElementSection, Elements, Encode, EntityType,
    ExportKind, ExportSection, FuncType, FunctionSection, GlobalSection, GlobalType, ImportSection, MemorySection,
    MemoryType, Module, NameMap, NameSection, RefType, StartSection, TableSection, TableType, TagKind, TagSection,
    TagType, TypeSection, ValType,
};

use super::item::{Body, Item, ItemId, Items, Landmark, Need, global_name};
use super::memory::{MOST_PAGES, Memory, PAGE};
use crate::Options;

/// How many indices fit in one byte, and in two.
const BANDS: [usize; 2] = [1 << 7, 1 << 14];

/// `call_indirect` and `return_call_indirect`.
const INDIRECT_CALLS: [u8; 2] = [0x11, 0x13];

/// A module, a name and a type.
type Import<'a> = (&'a str, &'a str, &'a FuncType);

/// The types, globals and tag that some functions need.
#[derive(Default)]
struct Declarations {
    types: FxHashMap<FuncType, u32>,
    type_list: Vec<FuncType>,
    globals: Vec<Global>,
    tag: Option<FuncType>,
    calls_indirectly: bool,
}

impl Declarations {
    fn new(imports: &[Import], bodies: &[&Body]) -> Self {
        let mut this = Self::default();
        for fixup in bodies.iter().flat_map(|body| &body.fixups) {
            match fixup.need {
                Need::Global(global) if !this.globals.contains(&global) => this.globals.push(global),
                Need::Tag if this.tag.is_none() => this.tag = Some(FuncType::new([], [])),
                Need::PayloadTag => this.tag = Some(FuncType::new([ValType::I32], [])),
                Need::Type(_) => this.calls_indirectly = true,
                _ => {}
            }
        }
        let mut counts: FxHashMap<&FuncType, (Reverse<usize>, usize)> = FxHashMap::default();
        let own = bodies.iter().flat_map(|body| body.types.iter().chain([&body.ty]));
        for ty in imports.iter().map(|import| import.2).chain(own).chain(&this.tag) {
            let next = counts.len();
            counts.entry(ty).or_insert((Reverse(0), next)).0.0 += 1;
        }
        let mut ranked: Vec<_> = counts.into_iter().collect();
        ranked.sort_unstable_by_key(|entry| entry.1);
        this.type_list = ranked.into_iter().map(|entry| entry.0.clone()).collect();
        this.types = this.type_list.iter().cloned().zip(0..).collect();
        this
    }

    /// Writes every section from the types to the globals.
    fn write(&self, imports: &[Import], bodies: &[&Body], limits: &Limits) -> Module {
        let mut module = Module::new();
        let mut types = TypeSection::new();
        self.type_list.iter().for_each(|ty| types.ty().func_type(ty));
        module.section(&types);
        if !imports.is_empty() {
            let mut section = ImportSection::new();
            for &(module, name, ty) in imports {
                section.import(module, name, EntityType::Function(self.types[ty]));
            }
            module.section(&section);
        }
        let mut functions = FunctionSection::new();
        for body in bodies {
            functions.function(self.types[&body.ty]);
        }
        module.section(&functions);
        if self.calls_indirectly || limits.table > 1 {
            let (minimum, maximum) = (limits.table, Some(limits.table));
            let table = TableType { element_type: RefType::FUNCREF, table64: false, minimum, maximum, shared: false };
            module.section(TableSection::new().table(table));
        }
        let (minimum, maximum) = (limits.pages, Some(MOST_PAGES));
        let memory = MemoryType { minimum, maximum, memory64: false, shared: false, page_size_log2: None };
        module.section(MemorySection::new().memory(memory));
        if let Some(tag) = &self.tag {
            let func_type_idx = self.types[tag];
            module.section(TagSection::new().tag(TagType { kind: TagKind::Exception, func_type_idx }));
        }
        if !self.globals.is_empty() {
            let mut section = GlobalSection::new();
            for &global in &self.globals {
                let value = if global == Global::StackPointer { limits.stack_high } else { 0 };
                let ty = GlobalType { val_type: ValType::I32, mutable: true, shared: false };
                section.global(ty, &ConstExpr::i32_const(value as i32));
            }
            module.section(&section);
        }
        module
    }

    /// Takes each function's index and each item's value.
    fn finish(&self, body: &Body, index: impl Fn(ItemId) -> u32, value: impl Fn(ItemId) -> u32) -> Finished {
        let mut bytes = Vec::with_capacity(body.bytes.len() + body.fixups.len() * 4);
        let (mut hints, mut rows) = (Vec::new(), Vec::new());
        let mut copied = 0;
        for fixup in &body.fixups {
            bytes.extend_from_slice(&body.bytes[copied..fixup.offset as usize]);
            copied = fixup.offset as usize;
            match fixup.need {
                Need::Call(item) => index(item).encode(&mut bytes),
                Need::Signed(item, addend) => (value(item).wrapping_add(addend) as i32).encode(&mut bytes),
                Need::Unsigned(item, addend) => value(item).wrapping_add(addend).encode(&mut bytes),
                Need::Word(item, addend) => bytes.extend(value(item).wrapping_add(addend).to_le_bytes()),
                Need::Type(ty) => {
                    let index = self.types[&body.types[ty as usize]];
                    match bytes.last() {
                        Some(opcode) if INDIRECT_CALLS.contains(opcode) => index.encode(&mut bytes),
                        // A block's type is signed, so that 64 to 127 take two bytes.
                        _ => i64::from(index).encode(&mut bytes),
                    }
                }
                Need::Global(global) => self.globals.iter().take_while(|&&g| g != global).count().encode(&mut bytes),
                Need::Tag | Need::PayloadTag => bytes.push(0),
                Need::Row => rows.push(bytes.len() as u32),
                Need::Hint(likely) => {
                    hints.push(BranchHint { branch_func_offset: bytes.len() as u32, branch_hint_value: likely.into() })
                }
            }
        }
        bytes.extend_from_slice(&body.bytes[copied..]);
        Finished { bytes, hints, rows }
    }
}

/// A body's final bytes, and the places in them of its branch hints and its rows.
struct Finished {
    bytes: Vec<u8>,
    hints: Vec<BranchHint>,
    rows: Vec<u32>,
}

struct Limits {
    table: u64,
    pages: u64,
    stack_high: u32,
}

/// The imports and then the defined functions. Those that are named most often get the shortest indices, and within a
/// band the program's order stays, which compresses well.
fn order_functions(items: &Items, kept: &[ItemId], stand_ins: &[ItemId], table: &[ItemId]) -> Vec<ItemId> {
    let mut counts = vec![0u32; items.list.len()];
    let fixups = kept.iter().flat_map(|&id| items[id].fixups());
    let callees = fixups.filter_map(|fixup| if let Need::Call(callee) = fixup.need { Some(callee) } else { None });
    callees.chain(table.iter().copied()).for_each(|id| counts[stand_ins[id as usize] as usize] += 1);
    let is_defined = |id: ItemId| matches!(items[id], Item::Function(_));
    let mut order: Vec<ItemId> = kept.iter().copied().filter(|&id| items[id].function_type().is_some()).collect();
    order.sort_by_key(|&id| (is_defined(id), Reverse(counts[id as usize])));
    let mut start = 0;
    for end in BANDS.into_iter().chain([usize::MAX]) {
        let end = end.min(order.len());
        order[start..end].sort_by_key(|&id| (is_defined(id), id));
        start = end;
    }
    order
}

/// Gives the module, and where each function that has a source lies in it.
pub fn write<'a>(
    items: &'a Items,
    kept: &[ItemId],
    stand_ins: &[ItemId],
    memory: &Memory,
    exports: &[(&str, ItemId)],
    unpack: Option<ItemId>,
    options: &Options,
) -> (Module, Vec<Routine<'a>>) {
    let order = order_functions(items, kept, stand_ins, &memory.table);
    let mut indices = vec![0; items.list.len()];
    let (mut imports, mut bodies) = (Vec::new(), Vec::new());
    for (index, &id) in (0..).zip(&order) {
        indices[id as usize] = index;
        match &items[id] {
            Item::Import { module, name, ty } => imports.push((module.as_str(), name.as_str(), ty)),
            Item::Function(body) => bodies.push(body),
            _ => {}
        }
    }
    let index = |id: ItemId| indices[stand_ins[id as usize] as usize];
    let declarations = Declarations::new(&imports, &bodies);
    let limits = Limits {
        table: memory.table.len() as u64 + 1,
        pages: u64::from(memory.address(Landmark::HeapBase)).div_ceil(PAGE),
        stack_high: memory.address(Landmark::StackHigh),
    };
    let mut module = declarations.write(&imports, &bodies, &limits);

    let mut section = ExportSection::new();
    section.export("memory", ExportKind::Memory, 0);
    for &(name, id) in exports {
        section.export(name, ExportKind::Func, index(id));
    }
    module.section(&section);
    if let Some(unpack) = unpack {
        module.section(&StartSection { function_index: index(unpack) });
    }
    if !memory.table.is_empty() {
        let elements = Elements::Functions(memory.table.iter().map(|&id| index(id)).collect());
        module.section(ElementSection::new().active(None, &ConstExpr::i32_const(1), elements));
    }

    let finish = |body: &&Body| declarations.finish(body, index, |id| memory.values[id as usize]);
    let (mut code, mut hints) = (CodeSection::new(), BranchHints::new());
    let (mut routines, mut count) = (Vec::new(), Vec::new());
    bodies.len().encode(&mut count);
    for (index, finished) in (imports.len()..).zip(bodies.par_iter().map(finish).collect::<Vec<_>>()) {
        code.raw(&finished.bytes);
        if !finished.hints.is_empty() {
            hints.function_hints(index as u32, finished.hints);
        }
        if let Some(source) = &bodies[index - imports.len()].source {
            let end = (count.len() + code.byte_len()) as u32;
            let start = end - finished.bytes.len() as u32;
            let addresses = finished.rows.iter().map(|offset| start + offset).collect();
            routines.push(Routine { name: items.names[order[index] as usize], code: start..end, source, addresses });
        }
    }
    if !hints.is_empty() {
        module.section(&hints);
    }
    module.section(&code);

    let mut data = DataSection::new();
    for (address, bytes) in memory.contents(unpack.is_some()) {
        data.active(0, &ConstExpr::i32_const(address as i32), bytes);
    }
    if !data.is_empty() {
        module.section(&data);
    }
    if !options.strip {
        module.section(&name_section(order.iter().map(|&id| items.names[id as usize]), &declarations.globals));
    }
    (module, routines)
}

fn name_section<'a>(functions: impl Iterator<Item = &'a str>, globals: &[Global]) -> NameSection {
    /// Parsers refuse longer names.
    const LONGEST_NAME: usize = 100_000;
    let mut section = NameSection::new();
    let mut names = NameMap::new();
    (0..).zip(functions).for_each(|(index, name)| names.append(index, &name[..name.floor_char_boundary(LONGEST_NAME)]));
    section.functions(&names);
    let mut names = NameMap::new();
    for (index, global) in (0..).zip(globals) {
        names.append(index, global_name(*global));
    }
    section.globals(&names);
    section
}

/// A module for validating one body, which imports what that calls, and the body's size there. Every value is zero.
pub fn link_alone(body: &Body, type_of: impl Fn(ItemId) -> Option<FuncType>) -> (Vec<u8>, usize) {
    let (mut indices, mut types) = (FxHashMap::default(), Vec::new());
    for fixup in &body.fixups {
        if let Need::Call(callee) = fixup.need {
            indices.entry(callee).or_insert_with(|| {
                types.push(type_of(callee).unwrap_or_else(|| FuncType::new([], [])));
                types.len() as u32 - 1
            });
        }
    }
    let imports: Vec<_> = types.iter().map(|ty| ("", "", ty)).collect();
    let declarations = Declarations::new(&imports, &[body]);
    let mut module = declarations.write(&imports, &[body], &Limits { table: 1, pages: 0, stack_high: 0 });
    let bytes = declarations.finish(body, |callee| indices[&callee], |_| 0).bytes;
    module.section(CodeSection::new().raw(&bytes));
    (module.finish(), bytes.len())
}

#[cfg(test)]
mod tests {
    use super::super::item::Fixup;
    use super::*;

    #[test]
    fn a_type_index_is_signed_only_as_the_type_of_a_block() {
        let ty = FuncType::new([], [ValType::I32; 2]);
        let declarations = Declarations { types: [(ty.clone(), 99)].into_iter().collect(), ..Declarations::default() };
        let fixups = [1, 2].map(|offset| Fixup { offset, need: Need::Type(0) }).into();
        let body = Body { fixups, types: vec![ty.clone()], ..Body::new(ty, vec![0x03, 0x11]) };
        assert_eq!(declarations.finish(&body, |_| 0, |_| 0).bytes, [0x03, 0xe3, 0x00, 0x11, 0x63]);
    }
}
