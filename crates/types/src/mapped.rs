//! Statics that lie in the assembly's file. IL may overlap them and step from one to the next, so they stay together.

use std::ops::Range;

use cilica_cil::Table;

use crate::handle::cached;
use crate::{Assembly, Field, FieldDef, Result};

impl FieldDef {
    /// The addresses that it has in the file, unless it has none or is a language compiler's constant data.
    fn mapped_range(self) -> Result<Option<Range<u32>>> {
        let assembly = self.owner.assembly;
        if assembly.is_framework || (Field { def: self, owner: self.owner.ty() }).is_constant_data() {
            return Ok(None);
        }
        let Some(data) = self.initial_data()? else { return Ok(None) };
        Ok(assembly.image.field_rva(self.row)?.map(|start| start..start.saturating_add(data.len() as u32)))
    }

    /// Where it lies in [`Assembly::mapped_data`], if it does.
    pub fn mapped_offset(self) -> Result<Option<u32>> {
        self.mapped_range()?.map(|own| Ok(own.start - self.owner.assembly.mapped_data()?.0)).transpose()
    }
}

impl Assembly {
    /// The address in the file of the first such static, and the bytes from there to the end of the last.
    pub fn mapped_data(self) -> Result<(u32, &'static [u8])> {
        let find = || {
            // A field that does not load cannot be named either.
            let fields = (1..=self.image.rows(Table::Field)).filter_map(|row| self.field_def(row).ok());
            let ranges = fields.filter_map(|field| field.mapped_range().ok()?);
            let Some(all) = ranges.reduce(|all, own| all.start.min(own.start)..all.end.max(own.end)) else {
                return Ok((0, &[][..]));
            };
            Ok((all.start, self.image.data_at(all.start, all.end - all.start)?))
        };
        cached(&self.0.mapped_data, find).copied()
    }
}
