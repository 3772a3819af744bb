//! Rows read by number.

use std::ops::Range;

use super::tables::Row;
use crate::error::{Error, Result};
use crate::image::Image;
use crate::token::{Table, Token};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypeDefRow<'a> {
    pub flags: u32,
    pub name: &'a str,
    pub namespace: &'a str,
    /// Null for interfaces, `System.Object` and `<Module>`.
    pub extends: Token,
    pub fields: Range<u32>,
    pub methods: Range<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypeRefRow<'a> {
    pub scope: Token,
    pub name: &'a str,
    pub namespace: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldRow<'a> {
    pub flags: u16,
    pub name: &'a str,
    pub signature: &'a [u8],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MethodDefRow<'a> {
    /// 0 when the method has no body.
    pub rva: u32,
    pub impl_flags: u16,
    pub flags: u16,
    pub name: &'a str,
    pub signature: &'a [u8],
    pub params: Range<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParamRow<'a> {
    pub flags: u16,
    /// 0 is the result, 1 the first parameter.
    pub sequence: u16,
    pub name: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemberRefRow<'a> {
    pub parent: Token,
    pub name: &'a str,
    pub signature: &'a [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MethodSpecRow<'a> {
    pub method: Token,
    pub instantiation: &'a [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AssemblyRefRow<'a> {
    pub name: &'a str,
    pub version: [u16; 4],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExportedTypeRow<'a> {
    pub flags: u32,
    pub name: &'a str,
    pub namespace: &'a str,
    pub implementation: Token,
}

impl Image {
    pub fn assembly_name(&self) -> Result<&str> {
        self.manifest()?.string(7)
    }

    pub fn assembly_version(&self) -> Result<[u16; 4]> {
        let row = self.manifest()?;
        Ok([1, 2, 3, 4].map(|column| row.u16(column)))
    }

    /// Empty unless the assembly has a strong name.
    pub fn assembly_public_key(&self) -> Result<&[u8]> {
        self.manifest()?.blob(6)
    }

    pub fn module_version_id(&self) -> Result<[u8; 16]> {
        self.guid(self.row(Table::Module, 1)?.u32(2))
    }

    fn manifest(&self) -> Result<Row<'_>> {
        self.row(Table::Assembly, 1)
            .map_err(|_| Error("a module with no assembly manifest: build it as a library or a program".into()))
    }

    pub fn type_def(&self, row: u32) -> Result<TypeDefRow<'_>> {
        let row = self.row(Table::TypeDef, row)?;
        Ok(TypeDefRow {
            flags: row.u32(0),
            name: row.string(1)?,
            namespace: row.string(2)?,
            extends: row.token(3)?,
            fields: row.list(4)?,
            methods: row.list(5)?,
        })
    }

    pub fn type_ref(&self, row: u32) -> Result<TypeRefRow<'_>> {
        let row = self.row(Table::TypeRef, row)?;
        Ok(TypeRefRow { scope: row.token(0)?, name: row.string(1)?, namespace: row.string(2)? })
    }

    pub fn field(&self, row: u32) -> Result<FieldRow<'_>> {
        let row = self.row(Table::Field, row)?;
        Ok(FieldRow { flags: row.u16(0), name: row.string(1)?, signature: row.blob(2)? })
    }

    pub fn method_def(&self, row: u32) -> Result<MethodDefRow<'_>> {
        let row = self.row(Table::MethodDef, row)?;
        Ok(MethodDefRow {
            rva: row.u32(0),
            impl_flags: row.u16(1),
            flags: row.u16(2),
            name: row.string(3)?,
            signature: row.blob(4)?,
            params: row.list(5)?,
        })
    }

    pub fn param(&self, row: u32) -> Result<ParamRow<'_>> {
        let row = self.row(Table::Param, row)?;
        Ok(ParamRow { flags: row.u16(0), sequence: row.u16(1), name: row.string(2)? })
    }

    pub fn member_ref(&self, row: u32) -> Result<MemberRefRow<'_>> {
        let row = self.row(Table::MemberRef, row)?;
        Ok(MemberRefRow { parent: row.token(0)?, name: row.string(1)?, signature: row.blob(2)? })
    }

    pub fn type_spec(&self, row: u32) -> Result<&[u8]> {
        self.row(Table::TypeSpec, row)?.blob(0)
    }

    pub fn stand_alone_sig(&self, row: u32) -> Result<&[u8]> {
        self.row(Table::StandAloneSig, row)?.blob(0)
    }

    pub fn method_spec(&self, row: u32) -> Result<MethodSpecRow<'_>> {
        let row = self.row(Table::MethodSpec, row)?;
        Ok(MethodSpecRow { method: row.token(0)?, instantiation: row.blob(1)? })
    }

    pub fn assembly_ref(&self, row: u32) -> Result<AssemblyRefRow<'_>> {
        let row = self.row(Table::AssemblyRef, row)?;
        Ok(AssemblyRefRow { name: row.string(6)?, version: [0, 1, 2, 3].map(|column| row.u16(column)) })
    }

    pub fn exported_type(&self, row: u32) -> Result<ExportedTypeRow<'_>> {
        let row = self.row(Table::ExportedType, row)?;
        Ok(ExportedTypeRow {
            flags: row.u32(0),
            name: row.string(2)?,
            namespace: row.string(3)?,
            implementation: row.token(4)?,
        })
    }
}
