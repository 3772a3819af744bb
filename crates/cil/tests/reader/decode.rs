//! Shared with the fuzzer.

use std::collections::HashSet;

use cilica_cil::{Image, Instr, Result, Table, Token, il, publicize, resources, signature};

/// Decodes everything that the image holds, and returns the distinct errors. An error stops only its own row.
pub fn decode_everything(image: &Image) -> HashSet<String> {
    let mut errors = HashSet::new();
    let mut each = |table: Table, decode: &dyn Fn(u32) -> Result<()>| {
        for row in 1..=image.rows(table) {
            let attributes = image.custom_attributes(Token::new(table, row));
            errors.extend(decode(row).err().into_iter().chain(attributes.err()).map(|error| error.0));
        }
    };
    let member = |blob| {
        if signature::is_field(blob) { signature::field(blob).map(drop) } else { signature::method(blob).map(drop) }
    };
    each(Table::Assembly, &|_| {
        _ = (image.assembly_name()?, image.assembly_version()?, image.nested_classes()?, publicize(image)?);
        for name in image.resource_names()?.into_iter().filter(|name| name.ends_with(".resources")) {
            image.resource(name)?.map(resources::strings).transpose()?;
        }
        Ok(())
    });
    each(Table::TypeDef, &|row| {
        _ = (image.type_def(row)?, image.interface_impls(row)?, image.method_impls(row)?, image.class_layout(row)?);
        _ = (image.enclosing_type(row)?, image.events(row)?, image.generic_params(Token::new(Table::TypeDef, row))?);
        image.properties(row)?.iter().try_for_each(|property| member(property.signature))
    });
    each(Table::Field, &|row| {
        _ = (image.field_owner(row)?, image.field_offset(row)?, image.constant(Token::new(Table::Field, row))?);
        image.field_rva(row)?.map(|rva| image.data_at(rva, 1)).transpose()?;
        member(image.field(row)?.signature)
    });
    each(Table::MethodDef, &|row| {
        let method = image.method_def(row)?;
        _ = (image.method_owner(row)?, image.impl_map(row)?, signature::method(method.signature)?);
        if method.rva == 0 { Ok(()) } else { decode_body(image, method.rva) }
    });
    each(Table::MemberRef, &|row| member(image.member_ref(row)?.signature));
    each(Table::TypeSpec, &|row| signature::type_spec(image.type_spec(row)?).map(drop));
    each(Table::MethodSpec, &|row| signature::instantiation(image.method_spec(row)?.instantiation).map(drop));
    each(Table::Param, &|row| image.param(row).map(drop));
    each(Table::TypeRef, &|row| image.type_ref(row).map(drop));
    each(Table::AssemblyRef, &|row| image.assembly_ref(row).map(drop));
    each(Table::ExportedType, &|row| image.exported_type(row).map(drop));
    each(Table::GenericParam, &|row| image.generic_param_constraints(row).map(drop));
    errors
}

fn decode_body(image: &Image, rva: u32) -> Result<()> {
    let body = image.method_body(rva)?;
    if !body.locals.is_null() {
        signature::locals(image.stand_alone_sig(body.locals.row())?)?;
    }
    il::decode(body.code)?.into_iter().try_for_each(|(_, instr)| match instr {
        Instr::LdStr(offset) => image.user_string(offset).map(drop),
        Instr::CallI(token) => signature::method(image.stand_alone_sig(token.row())?).map(drop),
        _ => Ok(()),
    })
}
