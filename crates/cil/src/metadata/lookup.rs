//! Rows found from their owner, by binary search.

use super::tables::Row;
use crate::error::Result;
use crate::image::Image;
use crate::token::{Table, Token};

const SETTER: u16 = 0x01;
const GETTER: u16 = 0x02;
const ADDER: u16 = 0x08;
const REMOVER: u16 = 0x10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MethodImplRow {
    pub body: Token,
    pub declaration: Token,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GenericParamRow<'a> {
    pub row: u32,
    pub number: u16,
    pub flags: u16,
    pub name: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClassLayoutRow {
    pub packing: u16,
    pub size: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ConstantRow<'a> {
    pub element_type: u8,
    pub value: &'a [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImplMapRow<'a> {
    pub flags: u16,
    pub name: &'a str,
    pub module: &'a str,
}

/// Accessors are MethodDef rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PropertyRow<'a> {
    pub row: u32,
    pub name: &'a str,
    pub signature: &'a [u8],
    pub getter: Option<u32>,
    pub setter: Option<u32>,
}

/// Accessors are MethodDef rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EventRow<'a> {
    pub row: u32,
    pub name: &'a str,
    pub handler_type: Token,
    pub adder: Option<u32>,
    pub remover: Option<u32>,
}

impl Image {
    pub fn method_owner(&self, method_row: u32) -> Result<u32> {
        self.list_owner(Table::TypeDef, 5, self.row(Table::MethodDef, method_row)?)
    }

    pub fn field_owner(&self, field_row: u32) -> Result<u32> {
        self.list_owner(Table::TypeDef, 4, self.row(Table::Field, field_row)?)
    }

    /// In a damaged file the chain of enclosing types can be a cycle, so a walk along it needs a bound.
    pub fn enclosing_type(&self, type_row: u32) -> Result<Option<u32>> {
        let nesting = self.owned_by(Table::NestedClass, Table::TypeDef, type_row)?.next();
        nesting.map(|row| Ok(row.target(1)?.number)).transpose()
    }

    /// Every pair of a nested type and the type that encloses it.
    pub fn nested_classes(&self) -> Result<Vec<(u32, u32)>> {
        self.all_rows(Table::NestedClass).map(|row| Ok((row.target(0)?.number, row.target(1)?.number))).collect()
    }

    pub fn interface_impls(&self, type_row: u32) -> Result<Vec<Token>> {
        self.owned_by(Table::InterfaceImpl, Table::TypeDef, type_row)?.map(|row| row.token(1)).collect()
    }

    pub fn method_impls(&self, type_row: u32) -> Result<Vec<MethodImplRow>> {
        self.owned_by(Table::MethodImpl, Table::TypeDef, type_row)?
            .map(|row| Ok(MethodImplRow { body: row.token(1)?, declaration: row.token(2)? }))
            .collect()
    }

    pub fn generic_params(&self, owner: Token) -> Result<Vec<GenericParamRow<'_>>> {
        self.owned_rows(Table::GenericParam, owner)
            .map(|row| {
                Ok(GenericParamRow { row: row.number, number: row.u16(0), flags: row.u16(1), name: row.string(3)? })
            })
            .collect()
    }

    pub fn generic_param_constraints(&self, param_row: u32) -> Result<Vec<Token>> {
        self.owned_by(Table::GenericParamConstraint, Table::GenericParam, param_row)?.map(|row| row.token(1)).collect()
    }

    pub fn class_layout(&self, type_row: u32) -> Result<Option<ClassLayoutRow>> {
        let layout = self.owned_by(Table::ClassLayout, Table::TypeDef, type_row)?.next();
        Ok(layout.map(|row| ClassLayoutRow { packing: row.u16(0), size: row.u32(1) }))
    }

    pub fn field_offset(&self, field_row: u32) -> Result<Option<u32>> {
        Ok(self.owned_by(Table::FieldLayout, Table::Field, field_row)?.next().map(|row| row.u32(0)))
    }

    pub fn field_rva(&self, field_row: u32) -> Result<Option<u32>> {
        Ok(self.owned_by(Table::FieldRva, Table::Field, field_row)?.next().map(|row| row.u32(0)))
    }

    pub fn constant(&self, parent: Token) -> Result<Option<ConstantRow<'_>>> {
        let constant = self.owned_rows(Table::Constant, parent).next();
        constant.map(|row| Ok(ConstantRow { element_type: row.u16(0) as u8, value: row.blob(2)? })).transpose()
    }

    /// The first byte of a parameter's or a field's `[MarshalAs]`.
    pub fn native_type(&self, parent: Token) -> Result<Option<u8>> {
        let marshal = self.owned_rows(Table::FieldMarshal, parent).next();
        Ok(marshal.map(|row| row.blob(1)).transpose()?.and_then(|blob| blob.first().copied()))
    }

    /// The number at this index of a `[MarshalAs]`, whose native type is at 0.
    pub fn native_number(&self, parent: Token, index: usize) -> Option<u32> {
        let blob = self.owned_rows(Table::FieldMarshal, parent).next()?.blob(1).ok()?;
        let mut reader = crate::reader::Reader::new(blob, "a marshalling descriptor");
        (0..=index).try_fold(0, |_, _| reader.compressed().ok())
    }

    pub fn impl_map(&self, method_row: u32) -> Result<Option<ImplMapRow<'_>>> {
        let import = self.owned_by(Table::ImplMap, Table::MethodDef, method_row)?.next();
        import
            .map(|row| Ok(ImplMapRow { flags: row.u16(0), name: row.string(2)?, module: row.target(3)?.string(0)? }))
            .transpose()
    }

    pub fn properties(&self, type_row: u32) -> Result<Vec<PropertyRow<'_>>> {
        let property = |number| {
            let row = self.row(Table::Property, number)?;
            let token = Token::new(Table::Property, number);
            let (getter, setter) = (self.accessor(token, GETTER)?, self.accessor(token, SETTER)?);
            Ok(PropertyRow { row: number, name: row.string(1)?, signature: row.blob(2)?, getter, setter })
        };
        self.mapped_rows(Table::PropertyMap, type_row)?.map(property).collect()
    }

    pub fn events(&self, type_row: u32) -> Result<Vec<EventRow<'_>>> {
        let event = |number| {
            let row = self.row(Table::Event, number)?;
            let token = Token::new(Table::Event, number);
            let (adder, remover) = (self.accessor(token, ADDER)?, self.accessor(token, REMOVER)?);
            Ok(EventRow { row: number, name: row.string(1)?, handler_type: row.token(2)?, adder, remover })
        };
        self.mapped_rows(Table::EventMap, type_row)?.map(event).collect()
    }

    fn mapped_rows(&self, map: Table, type_row: u32) -> Result<std::ops::Range<u32>> {
        self.owned_by(map, Table::TypeDef, type_row)?.next().map_or(Ok(0..0), |row| row.list(1))
    }

    fn accessor(&self, owner: Token, role: u16) -> Result<Option<u32>> {
        let semantics = self.owned_rows(Table::MethodSemantics, owner).find(|row| row.u16(0) & role != 0);
        semantics.map(|row| Ok(row.target(1)?.number)).transpose()
    }

    fn owned_by(&self, table: Table, owner_table: Table, owner_row: u32) -> Result<impl Iterator<Item = Row<'_>>> {
        self.row(owner_table, owner_row)?;
        Ok(self.owned_rows(table, Token::new(owner_table, owner_row)))
    }
}
