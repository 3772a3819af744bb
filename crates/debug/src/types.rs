//! Writes the entries of types, in the order in which they are first named.

use cilica_ir::debug::{DebugInfo, Encoding, SourceType, TypeId};
use gimli::write::{AttributeValue, UnitEntryId};
use rustc_hash::FxHashMap;

use crate::dwarf::Writer;

pub(crate) struct Types<'a> {
    info: &'a DebugInfo,
    entries: FxHashMap<TypeId, UnitEntryId>,
    unfilled: Vec<(UnitEntryId, &'a SourceType)>,
}

impl<'a> Types<'a> {
    pub fn new(info: &'a DebugInfo) -> Self {
        Self { info, entries: FxHashMap::default(), unfilled: Vec::new() }
    }
}

impl Writer<'_> {
    pub fn set_type(&mut self, user: UnitEntryId, id: TypeId) {
        let entry = self.types.entries.get(&id).copied().unwrap_or_else(|| {
            let ty = &self.types.info.types[&id];
            let (tag, name) = match ty {
                SourceType::Number { name, .. } => (gimli::DW_TAG_base_type, Some(name)),
                SourceType::Enumeration { name, .. } => (gimli::DW_TAG_enumeration_type, Some(name)),
                SourceType::Record { name, .. } | SourceType::Opaque { name } => {
                    (gimli::DW_TAG_structure_type, Some(name))
                }
                SourceType::Pointer(_) => (gimli::DW_TAG_pointer_type, None),
                SourceType::Elements(_) => (gimli::DW_TAG_array_type, None),
            };
            let entry = self.add(self.dwarf.unit.root(), tag, name.map(String::as_str));
            self.types.entries.insert(id, entry);
            self.types.unfilled.push((entry, ty));
            entry
        });
        self.set(user, gimli::DW_AT_type, AttributeValue::UnitRef(entry));
    }

    pub fn finish_types(&mut self) {
        while let Some((entry, ty)) = self.types.unfilled.pop() {
            self.fill(entry, ty);
        }
    }

    fn fill(&mut self, entry: UnitEntryId, ty: &SourceType) {
        match ty {
            SourceType::Number { size, encoding, .. } => {
                let encoding = match encoding {
                    Encoding::Boolean => gimli::DW_ATE_boolean,
                    Encoding::Character => gimli::DW_ATE_UTF,
                    Encoding::Signed => gimli::DW_ATE_signed,
                    Encoding::Unsigned => gimli::DW_ATE_unsigned,
                    Encoding::Float => gimli::DW_ATE_float,
                };
                self.set(entry, gimli::DW_AT_encoding, AttributeValue::Encoding(encoding));
                self.set_number(entry, gimli::DW_AT_byte_size, *size);
            }
            SourceType::Enumeration { size, underlying, values, .. } => {
                self.set_type(entry, *underlying);
                self.set_number(entry, gimli::DW_AT_byte_size, *size);
                for &(name, value) in values {
                    let enumerator = self.add(entry, gimli::DW_TAG_enumerator, Some(name));
                    let value = u64::try_from(value).map_or(AttributeValue::Sdata(value as i64), AttributeValue::Udata);
                    self.set(enumerator, gimli::DW_AT_const_value, value);
                }
            }
            SourceType::Pointer(target) => target.iter().for_each(|&target| self.set_type(entry, target)),
            SourceType::Record { size, base, members, .. } => {
                self.set_number(entry, gimli::DW_AT_byte_size, *size);
                let base = base.map(|base| (gimli::DW_TAG_inheritance, None, 0, base));
                let members = members.iter().map(|own| (gimli::DW_TAG_member, Some(own.name), own.offset, own.ty));
                for (tag, name, offset, ty) in base.into_iter().chain(members) {
                    let part = self.add(entry, tag, name);
                    self.set_type(part, ty);
                    self.set_number(part, gimli::DW_AT_data_member_location, offset);
                }
            }
            SourceType::Opaque { .. } => self.set(entry, gimli::DW_AT_declaration, AttributeValue::FlagPresent),
            SourceType::Elements(element) => {
                self.set_type(entry, *element);
                self.add(entry, gimli::DW_TAG_subrange_type, None);
            }
        }
    }
}
