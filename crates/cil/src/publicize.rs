use crate::error::Result;
use crate::image::Image;
use crate::token::Table;

const ACCESS_MASK: u8 = 0x07;
const PUBLIC_TYPE: u8 = 1;
const PUBLIC_NESTED_TYPE: u8 = 2;
const PUBLIC_MEMBER: u8 = 6;

/// A copy of the file with every type, field and method public, for C# to be compiled against.
pub fn publicize(image: &Image) -> Result<Vec<u8>> {
    let mut copy = image.bytes().to_vec();
    let mut set_access = |offset: usize, access: u8| copy[offset] = copy[offset] & !ACCESS_MASK | access;
    // The first type is `<Module>`, which must stay private.
    for row in image.all_rows(Table::TypeDef).skip(1) {
        let is_nested = image.enclosing_type(row.number)?.is_some();
        set_access(row.cell(0).start, if is_nested { PUBLIC_NESTED_TYPE } else { PUBLIC_TYPE });
    }
    for (table, flags_column) in [(Table::Field, 0), (Table::MethodDef, 2)] {
        for row in image.all_rows(table) {
            set_access(row.cell(flags_column).start, PUBLIC_MEMBER);
        }
    }
    Ok(copy)
}
