//! What few programs ask for. It is listed apart, so that the records of all others need no word for it.

use cilica_cil::signature;
use cilica_import::NativeLayout;
use cilica_types::{Result, TypeDef};

use super::record::Word;
use super::type_word;
use crate::data::{Datum, Linker};
use crate::reflect::Feature;

impl Linker<'_> {
    fn emitted_definitions(&self, feature: Feature) -> impl Iterator<Item = TypeDef> {
        let data = if self.reflection().uses(feature) { &self.data[..] } else { &[] };
        data.iter().filter_map(|datum| if let Datum::Info(def) = datum { Some(*def) } else { None })
    }

    /// A row for each definition that declares its layout or can be marshalled.
    pub(super) fn layouts(&self) -> Word {
        Word::rows(self.emitted_definitions(Feature::Layouts).filter_map(|def| {
            let declared = def.assembly.image.class_layout(def.row).ok()?;
            let native = NativeLayout::of(def.ty());
            let offsets = native.iter().flat_map(|native| &native.offsets);
            (declared.is_some() || native.is_some()).then(|| {
                [
                    type_word(def.ty()),
                    Word::Number(declared.map_or(0, |row| row.packing.into())),
                    Word::Number(declared.map_or(0, |row| row.size)),
                    Word::Number(native.as_ref().map_or(0, |native| native.size)),
                    Word::Number(native.as_ref().is_some_and(|native| native.is_blittable).into()),
                    Word::rows(offsets.map(|(field, offset)| [Word::name(field.name), Word::Number(*offset)])),
                ]
            })
        }))
    }

    /// A row for each custom modifier of a listed field, result or parameter.
    pub(super) fn modifiers(&self) -> Word {
        let described =
            self.emitted_definitions(Feature::Modifiers).filter(|def| self.reflection().described.contains(def));
        Word::rows(described.flat_map(|def| modifiers_in(def).unwrap_or_default()))
    }
}

fn modifiers_in(def: TypeDef) -> Result<Vec<[Word; 5]>> {
    let image = def.assembly.image;
    let fields = def.fields()?.iter().map(|own| Result::Ok((own.token(), image.field(own.row)?.signature)));
    let methods = def.methods().flatten().map(|own| Ok((own.token(), image.method_def(own.row)?.signature)));
    let mut rows = Vec::new();
    for member in fields.chain(methods) {
        let (token, blob) = member?;
        for modifier in signature::modifiers(blob)? {
            let Some(class) = def.assembly.formal_type(modifier.class).ok().filter(|ty| !ty.has_variables) else {
                continue;
            };
            let [token, position, is_required] =
                [token.0, modifier.position, modifier.is_required.into()].map(Word::Number);
            rows.push([type_word(def.ty()), token, position, is_required, type_word(class)]);
        }
    }
    Ok(rows)
}
