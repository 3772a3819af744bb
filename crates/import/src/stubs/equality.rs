//! `Equals` and `GetHashCode` for a struct that has none, field by field, so that they need no reflection.

use cilica_cil::Primitive;
use cilica_cil::il::Comparison;
use cilica_ir::{Access, Memory, Place, Prim, Ty, Value};
use cilica_types::{Method, OBJECT_HEADER, Result, Type};

use crate::emit::{CallKind, Emitter, Operand, unsupported};

/// A field that is compared by its bits, or by its own methods.
enum Piece {
    Bits(Access),
    Typed(Type),
}

fn pieces(ty: Type) -> Result<Vec<(u32, Piece)>> {
    let layout = &ty.shape()?.layout;
    if ty.def().map(|def| def.attribute("InlineArrayAttribute")).transpose()?.flatten().is_some() {
        return Err(unsupported(format!("built-in equality on the inline array {ty}")));
    }
    let mut pieces = Vec::new();
    for field in ty.instance_fields()? {
        let own = field.ty()?;
        let bits = own.shape()?.scalar.filter(|access| matches!(access.ty(), Ty::I32 | Ty::I64));
        pieces.push((field.offset()?, bits.map_or(Piece::Typed(own), Piece::Bits)));
    }
    // A fixed buffer declares only its first element.
    if let [(0, Piece::Bits(access))] = pieces[..] {
        pieces.extend((1..layout.size / access.size()).map(|index| (index * access.size(), Piece::Bits(access))));
    }
    Ok(pieces)
}

fn object_method(emitter: &Emitter, name: &str, is_static: bool) -> Result<Method> {
    let object = emitter.front.primitive(Primitive::Object);
    let def = object.def().expect("object has a name");
    let found = def.find_method(name, |method, _| method.is_static() == is_static)?;
    Ok(object.member(found.ok_or_else(|| unsupported(format!("Object.{name}")))?))
}

fn contents(object: Value, offset: u32) -> Place {
    Place::Memory(object, OBJECT_HEADER + offset, Memory::Any)
}

fn return_false_unless(emitter: &mut Emitter, condition: Value) -> Result<()> {
    let fails = emitter.unary(Prim::I32Eqz, condition);
    emitter.when(fails, false, |emitter| {
        let no = emitter.i32(0);
        emitter.ret(no.into())
    })
}

pub(super) fn equals(emitter: &mut Emitter, ty: Type, this: Value, other: Value) -> Result<Value> {
    return_false_unless(emitter, other)?;
    let (own_type, other_type) = (emitter.type_of(this), emitter.type_of(other));
    let is_same_type = emitter.binary(Prim::I32Eq, own_type, other_type);
    return_false_unless(emitter, is_same_type)?;
    for (offset, piece) in pieces(ty)? {
        let are_equal = match piece {
            Piece::Bits(access) => {
                let [own, theirs] = [this, other].map(|object| emitter.load(contents(object, offset), access));
                emitter.compare(Comparison::Eq, own, theirs)?
            }
            Piece::Typed(field) => {
                let mut boxes = Vec::new();
                for object in [this, other] {
                    let value = emitter.load_value(contents(object, offset), field)?;
                    boxes.push(Operand::from(emitter.box_value(value, field)?));
                }
                emitter.call_method(object_method(emitter, "Equals", true)?, CallKind::Direct, boxes)?.scalar()?
            }
        };
        return_false_unless(emitter, are_equal)?;
    }
    Ok(emitter.i32(1))
}

pub(super) fn hash(emitter: &mut Emitter, ty: Type, this: Value) -> Result<Value> {
    let int = emitter.front.primitive(Primitive::I4);
    let mut hash = emitter.i32(0);
    for (offset, piece) in pieces(ty)? {
        let place = contents(this, offset);
        let own = match piece {
            Piece::Bits(access) => emitter.load(place, if access == Access::I64 { Access::I32 } else { access }),
            Piece::Typed(field) => {
                let result = emitter.temporary(int)?;
                emitter.zero_value(result, int)?;
                let is_present =
                    if field.is_reference() { emitter.load(place, Access::Object) } else { emitter.i32(1) };
                emitter.when(is_present, false, |emitter| {
                    let (method, address) = (object_method(emitter, "GetHashCode", false)?, emitter.address(place));
                    let own = emitter.call_constrained(field, method, vec![address.into()])?;
                    emitter.store_value(result, int, own)
                })?;
                emitter.load(result, Access::I32)
            }
        };
        let mixed = emitter.compute_with(Prim::I32Mul, hash, 0xa555_5529);
        hash = emitter.binary(Prim::I32Add, mixed, own);
    }
    Ok(hash)
}
