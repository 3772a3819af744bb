//! The columns of each table (II.22) and the coded indices (II.24.2.6).

use crate::error::{Result, damaged};
use crate::token::Table::{self, *};
use crate::token::Token;

/// An index into one of several tables; its low bits are a position in this list.
#[derive(Clone, Copy)]
pub(crate) struct CodedIndex(&'static [Option<Table>]);

macro_rules! coded_index {
    ($($table:ident)*) => { CodedIndex(&[$(Some($table)),*]) };
}

pub(crate) const TYPE_DEF_OR_REF: CodedIndex = coded_index!(TypeDef TypeRef TypeSpec);
const HAS_CONSTANT: CodedIndex = coded_index!(Field Param Property);
const HAS_CUSTOM_ATTRIBUTE: CodedIndex = coded_index!(
    MethodDef Field TypeRef TypeDef Param InterfaceImpl MemberRef Module DeclSecurity Property Event StandAloneSig
    ModuleRef TypeSpec Assembly AssemblyRef File ExportedType ManifestResource GenericParam GenericParamConstraint
    MethodSpec
);
const HAS_CUSTOM_DEBUG_INFORMATION: CodedIndex = coded_index!(
    MethodDef Field TypeRef TypeDef Param InterfaceImpl MemberRef Module DeclSecurity Property Event StandAloneSig
    ModuleRef TypeSpec Assembly AssemblyRef File ExportedType ManifestResource GenericParam GenericParamConstraint
    MethodSpec Document LocalScope LocalVariable LocalConstant ImportScope
);
const HAS_FIELD_MARSHAL: CodedIndex = coded_index!(Field Param);
const HAS_DECL_SECURITY: CodedIndex = coded_index!(TypeDef MethodDef Assembly);
const MEMBER_REF_PARENT: CodedIndex = coded_index!(TypeDef TypeRef ModuleRef MethodDef TypeSpec);
const HAS_SEMANTICS: CodedIndex = coded_index!(Event Property);
const METHOD_DEF_OR_REF: CodedIndex = coded_index!(MethodDef MemberRef);
const MEMBER_FORWARDED: CodedIndex = coded_index!(Field MethodDef);
const IMPLEMENTATION: CodedIndex = coded_index!(File AssemblyRef ExportedType);
const CUSTOM_ATTRIBUTE_TYPE: CodedIndex = CodedIndex(&[None, None, Some(MethodDef), Some(MemberRef), None]);
const RESOLUTION_SCOPE: CodedIndex = coded_index!(Module ModuleRef AssemblyRef TypeRef);
const TYPE_OR_METHOD_DEF: CodedIndex = coded_index!(TypeDef MethodDef);

impl CodedIndex {
    pub fn tag_bits(self) -> u32 {
        self.0.len().next_power_of_two().trailing_zeros()
    }

    pub fn tables(self) -> impl Iterator<Item = Table> {
        self.0.iter().flatten().copied()
    }

    pub fn decode(self, value: u32) -> Result<Token> {
        let bits = self.tag_bits();
        match self.0.get((value & ((1 << bits) - 1)) as usize) {
            Some(&Some(table)) if value >> bits <= Token::MAX_ROW => Ok(Token::new(table, value >> bits)),
            _ => Err(damaged(format_args!("{value:#x} is not a valid coded index"))),
        }
    }

    /// `None` when this kind of index cannot name the token's table.
    pub fn encode(self, token: Token) -> Option<u32> {
        let table = Some(token.table()?);
        let tag = self.0.iter().position(|&candidate| candidate == table)?;
        Some(token.row() << self.tag_bits() | tag as u32)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Column {
    U16,
    U32,
    Name,
    Guid,
    Blob,
    Index(Table),
    Coded(CodedIndex),
}

pub(crate) const MAX_COLUMNS: usize = 9;

pub(crate) fn columns(table: Table) -> &'static [Column] {
    use Column::*;
    match table {
        Module => &[U16, Name, Guid, Guid, Guid],
        TypeRef => &[Coded(RESOLUTION_SCOPE), Name, Name],
        TypeDef => &[U32, Name, Name, Coded(TYPE_DEF_OR_REF), Index(Field), Index(MethodDef)],
        FieldPtr => &[Index(Field)],
        Field | Property => &[U16, Name, Blob],
        MethodPtr => &[Index(MethodDef)],
        MethodDef => &[U32, U16, U16, Name, Blob, Index(Param)],
        ParamPtr => &[Index(Param)],
        Param => &[U16, U16, Name],
        InterfaceImpl => &[Index(TypeDef), Coded(TYPE_DEF_OR_REF)],
        MemberRef => &[Coded(MEMBER_REF_PARENT), Name, Blob],
        Constant => &[U16, Coded(HAS_CONSTANT), Blob],
        CustomAttribute => &[Coded(HAS_CUSTOM_ATTRIBUTE), Coded(CUSTOM_ATTRIBUTE_TYPE), Blob],
        FieldMarshal => &[Coded(HAS_FIELD_MARSHAL), Blob],
        DeclSecurity => &[U16, Coded(HAS_DECL_SECURITY), Blob],
        ClassLayout => &[U16, U32, Index(TypeDef)],
        FieldLayout | FieldRva => &[U32, Index(Field)],
        StandAloneSig | TypeSpec => &[Blob],
        EventMap => &[Index(TypeDef), Index(Event)],
        EventPtr => &[Index(Event)],
        Event => &[U16, Name, Coded(TYPE_DEF_OR_REF)],
        PropertyMap => &[Index(TypeDef), Index(Property)],
        PropertyPtr => &[Index(Property)],
        MethodSemantics => &[U16, Index(MethodDef), Coded(HAS_SEMANTICS)],
        MethodImpl => &[Index(TypeDef), Coded(METHOD_DEF_OR_REF), Coded(METHOD_DEF_OR_REF)],
        ModuleRef => &[Name],
        ImplMap => &[U16, Coded(MEMBER_FORWARDED), Name, Index(ModuleRef)],
        EncLog => &[U32, U32],
        EncMap | AssemblyProcessor => &[U32],
        Assembly => &[U32, U16, U16, U16, U16, U32, Blob, Name, Name],
        AssemblyOs => &[U32, U32, U32],
        AssemblyRef => &[U16, U16, U16, U16, U32, Blob, Name, Name, Blob],
        AssemblyRefProcessor => &[U32, Index(AssemblyRef)],
        AssemblyRefOs => &[U32, U32, U32, Index(AssemblyRef)],
        File => &[U32, Name, Blob],
        ExportedType => &[U32, U32, Name, Name, Coded(IMPLEMENTATION)],
        ManifestResource => &[U32, U32, Name, Coded(IMPLEMENTATION)],
        NestedClass => &[Index(TypeDef), Index(TypeDef)],
        GenericParam => &[U16, U16, Coded(TYPE_OR_METHOD_DEF), Name],
        MethodSpec => &[Coded(METHOD_DEF_OR_REF), Blob],
        GenericParamConstraint => &[Index(GenericParam), Coded(TYPE_DEF_OR_REF)],
        Unused45 | Unused46 | Unused47 => &[],
        Document => &[Blob, Guid, Blob, Guid],
        MethodDebugInformation => &[Index(Document), Blob],
        LocalScope => &[Index(MethodDef), Index(ImportScope), Index(LocalVariable), Index(LocalConstant), U32, U32],
        LocalVariable => &[U16, U16, Name],
        LocalConstant => &[Name, Blob],
        ImportScope => &[Index(ImportScope), Blob],
        StateMachineMethod => &[Index(MethodDef), Index(MethodDef)],
        CustomDebugInformation => &[Coded(HAS_CUSTOM_DEBUG_INFORMATION), Guid, Blob],
    }
}

/// The column that names a row's owner, in the tables that are searched by owner.
pub(crate) fn owner_column(table: Table) -> usize {
    match table {
        Constant | FieldLayout | FieldRva | ImplMap => 1,
        ClassLayout | MethodSemantics | GenericParam => 2,
        _ => 0,
    }
}
