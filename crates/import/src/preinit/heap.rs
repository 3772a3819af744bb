//! Memory as a static constructor sees it at build time, when no address is known yet. `None` gives up.

use std::collections::BTreeMap;

use cilica_cil::Primitive;
use cilica_ir::Access;
use cilica_types::{ARRAY_ELEMENTS, Field, Type};
use rustc_hash::FxHashMap;

use super::{Frozen, Snapshot};
use crate::{Frontend, Item, type_data};

/// The bytes that one constructor may allocate, and that it may keep.
const ALLOCATION_LIMIT: usize = 4 << 20;
const FROZEN_LIMIT: usize = 64 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Base {
    /// An object, a variable or a buffer that this run made.
    Cell(usize),
    Item(Item),
}

/// A number, or an offset from something whose address is not known.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Word {
    pub base: Option<Base>,
    pub bits: u64,
}

impl Word {
    pub fn number(bits: u64) -> Self {
        Self { base: None, bits }
    }

    pub fn at(base: Base) -> Self {
        Self { base: Some(base), bits: 0 }
    }

    pub fn plus(self, offset: u32) -> Self {
        Self { bits: (self.bits as u32).wrapping_add(offset).into(), ..self }
    }

    pub fn as_number(self) -> Option<u64> {
        self.base.is_none().then_some(self.bits)
    }

    pub fn as_type(self) -> Option<Type> {
        match self {
            Self { base: Some(Base::Item(Item::Type(ty))), bits: 0 } => Some(ty),
            _ => None,
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Cell {
    pub bytes: Vec<u8>,
    /// The words that hold offsets from something.
    pointers: BTreeMap<u32, Base>,
    class: Option<Type>,
}

impl Cell {
    pub fn of(bytes: Vec<u8>) -> Self {
        Self { bytes, ..Self::default() }
    }

    /// Gives up if the range is outside, or cuts a pointer in two.
    fn range(&self, start: u32, size: u32) -> Option<std::ops::Range<usize>> {
        let end = start.checked_add(size).filter(|&end| end as usize <= self.bytes.len())?;
        let is_cut = |at: u32| self.pointers.range(at.saturating_sub(3)..at).next().is_some();
        (!is_cut(start) && !is_cut(end)).then_some(start as usize..end as usize)
    }

    fn slice(&self, start: u32, size: u32) -> Option<Self> {
        let bytes = self.bytes[self.range(start, size)?].to_vec();
        let pointers = self.pointers.range(start..start + size).map(|(&offset, &base)| (offset - start, base));
        Some(Self { bytes, pointers: pointers.collect(), class: None })
    }

    fn from_frozen(frozen: &Frozen) -> Self {
        let pointers = frozen.links.iter().map(|&(offset, item)| (offset, Base::Item(item))).collect();
        Self { bytes: frozen.bytes.clone(), pointers, class: None }
    }

    fn pointing_at(ty: Type) -> Self {
        Self { bytes: vec![0; 4], pointers: [(0, Base::Item(Item::Type(ty)))].into(), class: None }
    }
}

pub(super) struct Heap {
    front: &'static Frontend,
    owner: Type,
    cells: Vec<Cell>,
    allocated: usize,
    /// The cell of each of the owner's statics, in order of first use.
    statics: Vec<(Field, usize)>,
    static_cells: FxHashMap<Field, usize>,
}

impl Heap {
    pub fn new(front: &'static Frontend, owner: Type) -> Self {
        Self { front, owner, cells: Vec::new(), allocated: 0, statics: Vec::new(), static_cells: FxHashMap::default() }
    }

    /// Zeroed memory, which is an object if it has a class.
    pub fn allocate(&mut self, size: u64, class: Option<Type>) -> Option<Word> {
        self.allocated = self.allocated.checked_add(size.try_into().ok()?).filter(|&all| all <= ALLOCATION_LIMIT)?;
        let mut cell = Cell { class, ..class.map(Cell::pointing_at).unwrap_or_default() };
        cell.bytes.resize(size as usize, 0);
        self.cells.push(cell);
        Some(Word::at(Base::Cell(self.cells.len() - 1)))
    }

    /// The cell that an address lies in, if this run may write it.
    fn own_cell(&mut self, address: Word) -> Option<usize> {
        match address.base? {
            Base::Cell(index) => Some(index),
            Base::Item(Item::Static(field)) if field.owner == self.owner => {
                if !self.static_cells.contains_key(&field) {
                    let data = field.def.initial_data().ok()?.unwrap_or_default();
                    let start = self.allocate(field.ty().ok()?.size().ok()?.into(), None)?;
                    self.write(start, &Cell::of(data.to_vec()))?;
                    self.statics.push((field, self.cells.len() - 1));
                    self.static_cells.insert(field, self.cells.len() - 1);
                }
                self.static_cells.get(&field).copied()
            }
            Base::Item(_) => None,
        }
    }

    /// Those bytes of something else that can never change.
    fn constant(&self, item: Item, offset: u32, size: u32) -> Option<Cell> {
        let whole = match item {
            Item::Type(ty) if offset == type_data::RELATED => return Cell::pointing_at(ty.element()?).slice(0, size),
            Item::Type(_) => Cell::pointing_at(self.front.runtime_type()),
            Item::Singleton(ty) => Cell::pointing_at(ty),
            Item::String(text) => {
                let mut cell = Cell::pointing_at(self.front.primitive(Primitive::String));
                cell.bytes.extend((text.0.len() as u32).to_le_bytes());
                cell.bytes.extend(text.0.iter().chain(&[0]).flat_map(|unit| unit.to_le_bytes()));
                cell
            }
            Item::Static(field) if field.is_constant_data() => {
                let data = field.def.initial_data().ok()??.get(offset as usize..)?;
                return Some(Cell::of(data.get(..size as usize)?.to_vec()));
            }
            Item::Static(field) if field.def.is_read_only() => Cell::from_frozen(self.front.frozen(item)?),
            Item::Frozen(..) => {
                let frozen = self.front.frozen(item)?;
                let header = if frozen.class?.element().is_some() { ARRAY_ELEMENTS } else { 4 };
                let mut cell = Cell::pointing_at(frozen.class?);
                cell.bytes.extend(&frozen.bytes[4..header as usize]);
                cell
            }
            _ => return None,
        };
        whole.slice(offset, size)
    }

    pub fn read(&mut self, address: Word, size: u32) -> Option<Cell> {
        match (self.own_cell(address), address.base?) {
            (Some(index), _) => self.cells[index].slice(address.bits as u32, size),
            (None, Base::Item(item)) => self.constant(item, address.bits as u32, size),
            (None, Base::Cell(_)) => None,
        }
    }

    pub fn write(&mut self, address: Word, contents: &Cell) -> Option<()> {
        let (index, start) = (self.own_cell(address)?, address.bits as u32);
        let cell = &mut self.cells[index];
        let range = cell.range(start, contents.bytes.len() as u32)?;
        while let Some((&offset, _)) = cell.pointers.range(start..range.end as u32).next() {
            cell.pointers.remove(&offset);
        }
        cell.bytes[range].copy_from_slice(&contents.bytes);
        cell.pointers.extend(contents.pointers.iter().map(|(&offset, &base)| (start + offset, base)));
        Some(())
    }

    pub fn load(&mut self, address: Word, access: Access) -> Option<Word> {
        let contents = self.read(address, access.size())?;
        let base = contents.pointers.get(&0).copied();
        (access.size() == 4 || contents.pointers.is_empty()).then_some(())?;
        Some(Word { base, bits: access.decode(&contents.bytes)? })
    }

    pub fn store(&mut self, address: Word, access: Access, value: Word) -> Option<()> {
        let mut contents = Cell::of(value.bits.to_le_bytes().get(..access.size() as usize)?.to_vec());
        (access.size() == 4 || value.base.is_none()).then_some(())?;
        contents.pointers.extend(value.base.map(|base| (0, base)));
        self.write(address, &contents)
    }

    /// The statics, and the objects that they reach.
    pub fn freeze(self) -> Option<Snapshot> {
        let (mut order, mut numbers) = (Vec::new(), FxHashMap::default());
        let mut freeze = |cell: &Cell, order: &mut Vec<usize>| {
            let mut link = |(&offset, &base): (&u32, &Base)| match base {
                Base::Item(
                    Item::Slot(_) | Item::InfoField(_) | Item::Metadata | Item::MethodToken(_) | Item::FieldToken(_),
                ) => None,
                Base::Item(item) => Some((offset, item)),
                Base::Cell(index) => {
                    self.cells[index].class?;
                    let number = *numbers.entry(index).or_insert_with(|| {
                        order.push(index);
                        order.len() as u32 - 1
                    });
                    Some((offset, Item::Frozen(self.owner, number)))
                }
            };
            let links = cell.pointers.iter().map(&mut link).collect::<Option<_>>()?;
            Some(Frozen { bytes: cell.bytes.clone(), links, class: cell.class })
        };
        let mut snapshot = Snapshot { statics: FxHashMap::default(), objects: Vec::new() };
        for &(field, index) in &self.statics {
            snapshot.statics.insert(field, freeze(&self.cells[index], &mut order)?);
        }
        while let Some(&index) = order.get(snapshot.objects.len()) {
            snapshot.objects.push(freeze(&self.cells[index], &mut order)?);
        }
        (snapshot.objects.iter().map(|object| object.bytes.len()).sum::<usize>() <= FROZEN_LIMIT).then_some(snapshot)
    }
}
