//! A type's data (`docs/runtime.md`).

use cilica_cil::Primitive;
use cilica_import::{Context, Frontend, Item, type_data};
use cilica_ir::{Access, Section};
use cilica_types::{ARRAY_ELEMENTS, ErrorKind, OBJECT_HEADER, Result, Type, TypeDef, TypeKind};

use super::metadata::{Metadata, Parameter};
use super::{Blob, Datum, Linker};
use crate::bind::{Entry, method_owners};
use crate::graph::{Node, family};
use crate::reflect::Feature;

/// CoreLib's sizes count a word before the object, which we do not have.
const ABSENT_HEADER: u32 = 4;

fn is_string(ty: Type) -> bool {
    ty.primitive() == Some(Primitive::String)
}

/// The words that hold references, from the start of the object or of one element.
fn reference_words(ty: Type) -> Vec<u32> {
    let (layout, start) = match ty.element() {
        Some(element) => (element.shape().map(|shape| &shape.layout), 0),
        None if ty.is_value_type() => (ty.shape().map(|shape| &shape.layout), OBJECT_HEADER),
        None => (ty.layout().map(|layout| &layout.contents), 0),
    };
    let parts = layout.map_or(&[][..], |layout| &layout.parts);
    parts.iter().filter(|part| part.1 == Access::Object).map(|part| (start + part.0) / 4).collect()
}

pub(super) fn holds_references(ty: Type) -> bool {
    !reference_words(ty).is_empty()
}

pub(super) fn reference_bitmap(ty: Type) -> Blob {
    let words = reference_words(ty);
    let count = words.last().map_or(0, |last| last + 1);
    let mut blob = Blob::new(Section::Constant);
    blob.push_word(count);
    blob.bytes.resize(4 + 4 * count.div_ceil(32) as usize, 0);
    words.into_iter().for_each(|word| blob.bytes[4 + word as usize / 8] |= 1 << (word % 8));
    blob
}

pub(crate) fn flags(front: &Frontend, ty: Type) -> u32 {
    let category = match ty.kind {
        TypeKind::Vector(_) => 0xa_0000,
        TypeKind::Array(..) => 0x8_0000,
        _ if ty.is_interface() => 0xc_0000,
        _ if ty.is_primitive() => 0x7_0000,
        _ if ty.is_enum() => 0x6_0000,
        _ if ty.nullable_argument().is_some() => 0x5_0000,
        _ if ty.is_value_type() => 0x4_0000,
        _ => 0,
    };
    let component = if is_string(ty) { Some(2) } else { ty.element().map(|element| element.size().unwrap_or(0)) };
    let bits = [
        (0x0010_0000, front.has_finalizer(ty)),
        (0x0020_0000, ty.has_variance()),
        (0x0040_0000, ty.is_by_ref_like().unwrap_or(false)),
        (0x0080_0000, ty.is_delegate()),
        (0x0100_0000, holds_references(ty)),
        (0x0200_0000, ty.is_generic_definition()),
    ];
    let bits = bits.into_iter().filter(|bit| bit.1).fold(category, |flags, bit| flags | bit.0);
    bits | component.map_or(0, |size| 0x8000_0000 | size & 0xffff)
}

pub(crate) fn related(ty: Type) -> Option<Type> {
    match ty.kind {
        TypeKind::Named(..) => ty.nullable_argument().or(Some(ty.underlying()).filter(|_| ty.is_enum())),
        _ => ty.children().first().copied(),
    }
}

/// 0 for a type that can have no instances.
fn base_size(ty: Type) -> u32 {
    let size = match ty.kind {
        TypeKind::Vector(_) => Ok(ARRAY_ELEMENTS),
        TypeKind::Array(_, rank) => Ok(ARRAY_ELEMENTS + 8 * rank),
        _ if is_string(ty) => Ok(type_data::EMPTY_STRING_SIZE),
        _ if ty.is_value_type() => ty.size().map(|size| OBJECT_HEADER + size),
        _ => ty.layout().map(|layout| layout.contents.size),
    };
    size.map_or(0, |size| ABSENT_HEADER + size)
}

fn element_type(ty: Type) -> u8 {
    match ty.kind {
        TypeKind::Pointer(_) => 0x0f,
        TypeKind::ByRef(_) => 0x10,
        TypeKind::Array(..) => 0x14,
        TypeKind::Vector(_) => 0x1d,
        _ if ty.is_value_type() => ty.underlying().primitive().map_or(0x11, |primitive| primitive as u8),
        _ => 0x12,
    }
}

fn rank(ty: Type) -> Result<u8> {
    Ok(match ty.kind {
        TypeKind::Vector(_) => 1,
        TypeKind::Array(_, rank) => rank as u8,
        _ if ty.nullable_argument().is_some() => {
            ty.instance_fields()?.last().map_or(Ok(0), |value| value.offset())? as u8
        }
        _ => 0,
    })
}

impl Linker<'_> {
    pub(super) fn type_data(&self, ty: Type) -> Result<Blob> {
        let plan = self.plan;
        let mut blob = Blob::new(Section::Plain);
        blob.put(0, &[0; type_data::ROW as usize]);
        blob.item(0, Item::Type(plan.front.runtime_type()));
        blob.put(type_data::FLAGS, &(flags(plan.front, ty) | self.reflection_flags(ty)).to_le_bytes());
        blob.put(type_data::BASE_SIZE, &base_size(ty).to_le_bytes());
        match reference_words(ty)[..] {
            [] => {}
            [.., (31..)] => blob.link(type_data::REFERENCES, Datum::References(ty.open_form())),
            ref words => {
                blob.put(type_data::REFERENCES, &words.iter().fold(1u32, |bits, word| bits | 2 << word).to_le_bytes())
            }
        }
        blob.put(type_data::ID, &(plan.hierarchy.range(ty).start as u16).to_le_bytes());
        blob.put(type_data::ELEMENT_TYPE, &[element_type(ty)]);
        blob.put(type_data::RANK, &[rank(ty)?]);
        ty.base().into_iter().for_each(|base| blob.item(type_data::PARENT, Item::Type(base)));
        related(ty).into_iter().for_each(|related| blob.item(type_data::RELATED, Item::Type(related)));
        ty.def().into_iter().for_each(|def| blob.link(type_data::INFO, Datum::Info(def)));

        for entry in plan.rows.row(ty) {
            match *entry {
                None => blob.push_word(0),
                Some(Entry::Code(code)) => blob.push_link(Datum::Item(Item::Index(code)), 0),
                Some(Entry::Dictionary(open)) => {
                    let owner = method_owners(ty).find(|owner| owner.open_form() == open).expect("its row says so");
                    blob.push_link(Datum::Item(Item::Dictionary(Context::Type(owner))), 0);
                }
            }
        }

        let too_large =
            |_| ErrorKind::Fatal.because(format!("{ty} has too many methods, interfaces or type arguments"));
        let interfaces: Vec<Type> = match self.reflection().uses(Feature::Interfaces) {
            true => ty.interface_map(),
            false => ty.interfaces().iter().copied().filter(|&own| self.can_be_asked_about(own)).collect(),
        };
        blob.put(type_data::TAIL, &u16::try_from(blob.end()).map_err(too_large)?.to_le_bytes());
        blob.put(type_data::INTERFACE_COUNT, &[interfaces.len().try_into().map_err(too_large)?]);
        blob.put(type_data::ARGUMENT_COUNT, &[ty.def().map_or(0, TypeDef::arity).try_into().map_err(too_large)?]);
        interfaces.into_iter().for_each(|interface| blob.push_link(Datum::Item(Item::Type(interface)), 0));
        let variances = ty.def().map_or(Vec::new(), |def| def.variance.to_vec());
        for (index, variance) in variances.into_iter().enumerate() {
            let parameter = |def: TypeDef| Metadata::Parameter(Parameter(def, def.token(), index)).into();
            let argument = ty.args().get(index).map(|&argument| Datum::Item(Item::Type(argument)));
            blob.push_link(argument.or(ty.def().map(parameter)).expect("it has a definition"), variance.into());
        }
        Ok(blob)
    }

    fn can_be_asked_about(&self, interface: Type) -> bool {
        self.named_families.contains(&family(interface))
            || interface.def().is_some_and(|def| self.reflection().interfaces.contains(&def))
    }
}

/// The families of the interfaces that the program names.
pub(super) fn named_families(graph: &crate::Graph) -> rustc_hash::FxHashSet<Type> {
    let named = |(node, _): &(Node, _)| match *node {
        Node::Named(ty) if ty.is_interface() => Some(family(ty)),
        _ => None,
    };
    graph.nodes.iter().filter_map(named).collect()
}
