//! Defines every symbol that the roots reach, numbering them in the order in which they are met.

mod blob;
mod enums;
mod info;
mod metadata;
mod templates;
pub(crate) mod types;

use cilica_import::{Code, Context, Item};
use cilica_ir::analysis::Cfg;
use cilica_ir::{Callee, Definition, EntityRef, Function, Op, Program, SecondaryMap, Section, Symbol};
use cilica_types::{ARRAY_ELEMENTS, ARRAY_LENGTH, Assembly, Result, Type, TypeDef};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::bind::{Bound, Plan, leaf_offset};
use crate::uses::instructions;
use blob::Blob;
use metadata::Metadata;

/// Anything that gets an address or a table index.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Datum {
    /// In a template or a recipe, it may depend on leaves.
    Item(Item),
    /// The template of an open item, and the list of its emitted instances.
    Template(Item),
    Known(Item),
    /// How to build an item from a context's leaves.
    Recipe(Item),
    /// A recipe for each slot of an open dictionary.
    Recipes(Context),
    Info(TypeDef),
    EnumMembers(TypeDef),
    AssemblyName(Assembly),
    Name(&'static str),
    /// Which words of a large object hold references.
    References(Type),
    Metadata(Metadata),
}

pub(crate) struct Linker<'a> {
    plan: &'a Plan<'a>,
    functions: FxHashMap<Code, Function>,
    /// What each symbol of the program is.
    data: Vec<Datum>,
    numbers: FxHashMap<Datum, Symbol>,
    /// The program's symbol for each of the front end's that has been met.
    renumbered: SecondaryMap<Symbol, Option<Symbol>>,
    /// The emitted instances of each open item.
    instances: FxHashMap<Item, Vec<Item>>,
    /// The words of a type's `info` that some code reads.
    info_fields: FxHashSet<u32>,
    named_families: FxHashSet<Type>,
}

impl<'a> Linker<'a> {
    pub fn run(plan: &'a Plan<'a>, functions: Vec<(Code, Function)>, roots: &[Item]) -> Result<Bound> {
        let info_field = |op: &Op| match op {
            Op::Symbol(symbol, _) => match plan.front.item(*symbol) {
                Item::InfoField(offset) => Some(offset),
                _ => None,
            },
            _ => None,
        };
        let mut linker = Self {
            plan,
            info_fields: functions
                .par_iter()
                .flat_map_iter(|own| instructions(&own.1).filter_map(info_field))
                .collect(),
            functions: functions.into_iter().collect(),
            named_families: types::named_families(plan.graph),
            data: Vec::new(),
            numbers: FxHashMap::default(),
            renumbered: SecondaryMap::new(),
            instances: FxHashMap::default(),
        };
        let roots = roots.iter().map(|&root| linker.number(Datum::Item(root))).collect();
        let mut program = Program::default();
        while program.definitions.len() < linker.data.len() {
            while let Some(&datum) = linker.data.get(program.definitions.len()) {
                program.definitions.push(linker.define(datum)?);
            }
            // The root of the metadata lists what has been emitted, and may ask for more.
            if let Some(&root) = linker.numbers.get(&Metadata::Root.into()) {
                program.definitions[root] = linker.place(linker.metadata(Metadata::Root)?);
            }
        }
        // Only now are all instances and literals known.
        for (index, datum) in linker.data.clone().into_iter().enumerate() {
            let blob = match datum {
                Datum::Known(open) => linker.known(open),
                Datum::Item(Item::Literals) => linker.literals(),
                _ => continue,
            };
            program.definitions[Symbol::new(index)] = linker.place(blob);
        }
        let is_named =
            |(index, _): &(usize, &Datum)| !matches!(program.definitions[Symbol::new(*index)], Definition::Data(_));
        let names: Vec<_> =
            linker.data.par_iter().enumerate().filter(is_named).map(|(index, datum)| (index, name(*datum))).collect();
        for (index, name) in names {
            program.names[Symbol::new(index)] = name;
        }
        let forces_collections = linker.numbers.contains_key(&Datum::Item(Item::Runtime(cilica_ir::COLLECT, true)));
        for (symbol, datum) in program.definitions.keys().zip(&linker.data) {
            if let Datum::Item(Item::Code(code)) = *datum {
                let facts = &mut program.facts[symbol];
                facts.never_inlined = crate::world::forbids_inlining(plan.front, code);
                if forces_collections && let Ok((params, result)) = code.signature() {
                    facts.takes_only_objects = params.into_iter().all(holds_no_byref);
                    facts.gives_only_objects = holds_no_byref(result);
                }
            }
        }
        let is_callback =
            |datum: &Datum| matches!(datum, Datum::Item(Item::Code(Code::Method(_, role))) if role.is_callback());
        let callbacks = linker.data.iter().enumerate().filter(|(_, datum)| is_callback(datum));
        program.callbacks = callbacks.map(|(index, _)| Symbol::new(index)).collect();
        Ok(Bound { program, roots })
    }

    fn number(&mut self, datum: Datum) -> Symbol {
        let datum = match datum {
            Datum::Item(Item::Metadata) => Metadata::Root.into(),
            Datum::Item(Item::Index(code)) => Datum::Item(Item::Code(code)),
            Datum::Item(Item::Template(context)) => Datum::Template(Item::Dictionary(context)),
            _ => datum,
        };
        *self.numbers.entry(datum).or_insert_with(|| {
            self.data.push(datum);
            Symbol::new(self.data.len() - 1)
        })
    }

    fn renumber(&mut self, symbol: &mut Symbol) {
        let new = self.renumbered[*symbol].unwrap_or_else(|| self.number(Datum::Item(self.plan.front.item(*symbol))));
        self.renumbered[*symbol] = Some(new);
        *symbol = new;
    }

    fn place(&mut self, blob: Blob) -> Definition {
        Definition::Data(blob.finish(|datum| self.number(datum)))
    }

    fn define(&mut self, datum: Datum) -> Result<Definition> {
        let blob = match datum {
            Datum::Item(Item::Code(code)) => {
                let function = self.functions.remove(&code).unwrap_or_else(|| panic!("{code} was not marked"));
                return Ok(self.adopt(function));
            }
            Datum::Item(Item::Entry(code)) => return Ok(self.adopt(crate::bind::entry_function(self.plan, code)?)),
            Datum::Item(Item::Literals) => Blob::new(Section::Constant),
            Datum::Item(Item::Runtime(_, collects)) => return Ok(Definition::Runtime { collects }),
            Datum::Item(Item::Import(module, _, method)) => {
                return Ok(Definition::Import {
                    module: module.into(),
                    signature: cilica_import::interop::import_signature(module, method)?,
                    // A component's adapter calls `cabi_realloc`.
                    calls_back: module != cilica_import::interop::WASI || self.plan.front.options.is_component,
                });
            }
            Datum::Item(item) => {
                let (open, leaves) = item.open();
                if !leaves.is_empty() {
                    self.instances.entry(open).or_default().push(item);
                    // Its template's list of instances names them, if that is ever reached.
                    leaves.iter().for_each(|&leaf| _ = self.number(Datum::Item(Item::Type(leaf))));
                }
                self.describe(item)?
            }
            Datum::Template(open) => self.template(open)?,
            Datum::Known(_) | Datum::Metadata(Metadata::Root) => Blob::new(Section::Constant),
            Datum::Metadata(metadata) => self.metadata(metadata)?,
            Datum::Recipe(item) => templates::recipe_node(item),
            Datum::Recipes(context) => self.recipes(context),
            Datum::Info(def) => self.info(def),
            Datum::EnumMembers(def) => enums::members(def)?,
            Datum::AssemblyName(assembly) => Blob::text(&info::full_name(assembly)?),
            Datum::Name(name) => Blob::text(name),
            Datum::References(ty) => types::reference_bitmap(ty),
        };
        Ok(self.place(blob))
    }

    fn literals(&self) -> Blob {
        let text = |datum: &Datum| if let Datum::Item(Item::String(text)) = datum { Some(*text) } else { None };
        let mut texts: Vec<_> = self.data.iter().filter_map(text).collect();
        texts.sort_unstable_by_key(|text| text.0);
        let mut blob = Blob::new(Section::Constant);
        blob.push_word(texts.len() as u32);
        texts.into_iter().for_each(|text| blob.push_link(Datum::Item(Item::String(text)), 0));
        blob
    }

    /// Moves a function into the program's numbering.
    fn adopt(&mut self, mut function: Function) -> Definition {
        for block in Cfg::new(&function).order {
            for &inst in &function.blocks[block].insts {
                let data = &mut function.values[inst];
                data.class = None;
                match &mut data.op {
                    Op::Symbol(symbol, offset) => match self.plan.front.item(*symbol) {
                        Item::InfoField(field) => data.op = Op::Const(field.wrapping_add(*offset).into()),
                        Item::MethodToken(method) => data.op = Op::Const(method.def.token().0.into()),
                        Item::FieldToken(field) => data.op = Op::Const(field.def.token().0.into()),
                        _ => self.renumber(symbol),
                    },
                    Op::Call(call) => {
                        if let Callee::Direct(symbol) = &mut call.callee {
                            self.renumber(symbol);
                        }
                    }
                    _ => {}
                }
            }
        }
        Definition::Function(function)
    }

    /// The contents of an item of data. If it is open, they are its template's prototype.
    fn describe(&self, item: Item) -> Result<Blob> {
        let mut blob = Blob::new(Section::Plain);
        match item {
            Item::Type(ty) => return self.type_data(ty),
            Item::String(text) => {
                blob.item(0, Item::Type(self.plan.front.primitive(cilica_cil::Primitive::String)));
                blob.put(ARRAY_LENGTH, &(text.0.len() as u32).to_le_bytes());
                let units: Vec<u8> = text.0.iter().chain(&[0]).flat_map(|unit| unit.to_le_bytes()).collect();
                blob.put(ARRAY_ELEMENTS, &units);
            }
            Item::Singleton(ty) => {
                blob = Blob::zeroed(&ty.layout()?.contents, 4);
                blob.item(0, Item::Type(ty));
            }
            Item::Static(field) => {
                let shape = field.ty()?.shape()?;
                let data = field.def.initial_data()?;
                // Constant data is declared as bytes, but read as anything up to a long.
                blob = Blob::zeroed(&shape.layout, if data.is_some() { 8 } else { shape.align.clamp(4, 8) });
                blob.put(0, data.unwrap_or_default());
                blob.thaw(self.plan.front.frozen(item));
                // CoreCLR fills this one itself. Loads of it are folded, but reflection reads it by its address.
                if field.owner.is("System", "String") && field.def.name == "Empty" {
                    blob.item(0, Item::String(self.plan.front.text(&[])));
                }
            }
            Item::MappedData(assembly) => blob = Blob { align: 8, bytes: assembly.mapped_data()?.1.to_vec(), ..blob },
            Item::Frozen(..) => {
                let frozen = self.plan.front.frozen(item);
                // A delegate never changes, so it cannot come to point into the heap.
                let class = frozen.and_then(|frozen| frozen.class).filter(|class| !class.is_delegate());
                let holds_references = class.is_some_and(types::holds_references);
                blob = Blob { align: 8, ..Blob::new(if holds_references { Section::Roots } else { Section::Plain }) };
                blob.thaw(frozen);
            }
            Item::Implementors(interface) => {
                blob = Blob {
                    align: 1,
                    bytes: self.plan.hierarchy.implementors(interface),
                    ..Blob::new(Section::Constant)
                }
            }
            Item::InitState(_) | Item::Variable(_) => blob.put(0, &[0; 4]),
            Item::Pointer(code) => {
                let (context, _) = code.context().expect("a pointer that needs no dictionary is a table index");
                blob.item(0, Item::Entry(code.open_form()));
                blob.item(4, Item::Dictionary(context));
            }
            Item::Dictionary(_) => {
                let (Item::Dictionary(open), leaves) = item.open() else { unreachable!("opening keeps the kind") };
                let slots = self.plan.dictionaries.slots(open);
                blob.put(0, &vec![0; leaf_offset(leaves.len() + slots.len()) as usize]);
                if !slots.is_empty() {
                    blob.link(0, Datum::Recipes(open));
                }
                leaves.iter().enumerate().for_each(|(index, &leaf)| blob.item(leaf_offset(index), Item::Type(leaf)));
            }
            _ => unreachable!("{item} is not data"),
        }
        Ok(blob)
    }
}

fn holds_no_byref(ty: Type) -> bool {
    ty.shape().is_ok_and(|shape| shape.layout.parts.iter().all(|part| part.1 != cilica_ir::Access::Byref))
}

fn name(datum: Datum) -> String {
    match datum {
        Datum::Item(item) => item.to_string(),
        _ => String::new(),
    }
}
