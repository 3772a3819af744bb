//! Custom attributes (II.22.10) and their argument blobs (II.23.3).

use crate::error::{Result, damaged};
use crate::image::Image;
use crate::reader::Reader;
use crate::signature::{self, TypeSig};
use crate::token::{Table, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attribute<'a> {
    pub constructor: Token,
    /// The namespace of the attribute's type.
    pub namespace: &'a str,
    /// The simple name of the attribute's type, such as `IntrinsicAttribute`.
    pub name: &'a str,
    /// The arguments, for [`AttributeReader`].
    pub value: &'a [u8],
}

impl Image {
    pub fn custom_attributes(&self, parent: Token) -> Result<Vec<Attribute<'_>>> {
        self.attributes(parent).collect()
    }

    /// The first attribute of `parent` whose type has this simple name.
    pub fn find_attribute(&self, parent: Token, name: &str) -> Result<Option<Attribute<'_>>> {
        self.attributes(parent).find(|found| !found.as_ref().is_ok_and(|other| other.name != name)).transpose()
    }

    fn attributes(&self, parent: Token) -> impl Iterator<Item = Result<Attribute<'_>>> {
        self.owned_rows(Table::CustomAttribute, parent).map(|row| {
            let constructor = row.token(1)?;
            let owner = self.attribute_type(constructor)?;
            let Some(table @ (Table::TypeDef | Table::TypeRef)) = owner.table() else {
                return Err(damaged(format_args!("the attribute constructor {constructor} belongs to no type")));
            };
            // Both tables keep their names in the same columns.
            let owner = self.row(table, owner.row())?;
            Ok(Attribute { constructor, namespace: owner.string(2)?, name: owner.string(1)?, value: row.blob(2)? })
        })
    }

    fn attribute_type(&self, constructor: Token) -> Result<Token> {
        if constructor.table() == Some(Table::MethodDef) {
            return Ok(Token::new(Table::TypeDef, self.method_owner(constructor.row())?));
        }
        let parent = self.row(Table::MemberRef, constructor.row())?.token(0)?;
        if parent.table() == Some(Table::TypeSpec)
            && let TypeSig::Generic(definition, _) = signature::type_spec(self.type_spec(parent.row())?)?
        {
            return Ok(definition);
        }
        Ok(parent)
    }
}

/// Reads an attribute's arguments in order. The caller knows their types from the constructor.
#[derive(Clone, Debug)]
pub struct AttributeReader<'a>(Reader<'a>);

impl<'a> AttributeReader<'a> {
    pub fn new(value: &'a [u8]) -> Result<Self> {
        let mut reader = Reader::new(value, "an attribute's value");
        if reader.u16()? != 1 {
            return Err(reader.error("has the wrong prolog"));
        }
        Ok(AttributeReader(reader))
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.0.u8()
    }

    /// Also the count of named arguments, which follows the positional ones.
    pub fn u16(&mut self) -> Result<u16> {
        self.0.u16()
    }

    pub fn i32(&mut self) -> Result<i32> {
        self.0.u32().map(u32::cast_signed)
    }

    pub fn i64(&mut self) -> Result<i64> {
        self.0.u64().map(u64::cast_signed)
    }

    /// A string or the name of a type; `None` is null.
    pub fn string(&mut self) -> Result<Option<&'a str>> {
        if self.0.eat(0xff) {
            return Ok(None);
        }
        let length = self.0.compressed()?;
        self.0.utf8(length as usize).map(Some)
    }

    /// A string argument. C# writes a lone surrogate as three bytes, which .NET reads as two replacement characters.
    pub fn text(&mut self) -> Result<Option<Vec<u16>>> {
        if self.0.eat(0xff) {
            return Ok(None);
        }
        let length = self.0.compressed()?;
        let mut bytes = self.0.take(length as usize)?.to_vec();
        while let Some(start) = bytes.windows(2).position(|pair| matches!(pair, [0xed, 0xa0..=0xbf])) {
            bytes.remove(start);
        }
        Ok(Some(String::from_utf8_lossy(&bytes).encode_utf16().collect()))
    }

    /// A `byte[]` argument. Null reads as empty.
    pub fn bytes(&mut self) -> Result<&'a [u8]> {
        match self.0.u32()? {
            u32::MAX => Ok(&[]),
            length => self.0.take(length as usize),
        }
    }
}
