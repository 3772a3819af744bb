use std::fmt;

macro_rules! tables {
    ($($name:ident)*) => {
        /// A metadata table (ECMA-335 II.22), or one of a portable PDB. The discriminant is the table's number.
        #[repr(u8)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Table { $($name),* }

        impl Table {
            pub const ALL: [Table; 56] = [$(Table::$name),*];
        }
    };
}

tables! {
    Module TypeRef TypeDef FieldPtr Field MethodPtr MethodDef ParamPtr
    Param InterfaceImpl MemberRef Constant CustomAttribute FieldMarshal DeclSecurity ClassLayout
    FieldLayout StandAloneSig EventMap EventPtr Event PropertyMap PropertyPtr Property
    MethodSemantics MethodImpl ModuleRef TypeSpec ImplMap FieldRva EncLog EncMap
    Assembly AssemblyProcessor AssemblyOs AssemblyRef AssemblyRefProcessor AssemblyRefOs File ExportedType
    ManifestResource NestedClass GenericParam MethodSpec GenericParamConstraint Unused45 Unused46 Unused47
    Document MethodDebugInformation LocalScope LocalVariable LocalConstant ImportScope StateMachineMethod
    CustomDebugInformation
}

/// A table number in the top byte, and a row number below it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Token(pub u32);

impl Token {
    pub(crate) const MAX_ROW: u32 = 0x00ff_ffff;

    pub const fn new(table: Table, row: u32) -> Token {
        Token((table as u32) << 24 | row & Token::MAX_ROW)
    }

    /// `None` when the top byte names no table, as in a string token.
    pub fn table(self) -> Option<Table> {
        Table::ALL.get((self.0 >> 24) as usize).copied()
    }

    pub const fn row(self) -> u32 {
        self.0 & Token::MAX_ROW
    }

    /// Whether the token names no row, whatever its table.
    pub const fn is_null(self) -> bool {
        self.row() == 0
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#010x}", self.0)
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.table() {
            Some(table) => write!(f, "{table:?}({})", self.row()),
            None => write!(f, "{self}"),
        }
    }
}
