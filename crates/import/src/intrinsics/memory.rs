//! `Unsafe`, and the indexers and initialisers of strings, spans and arrays.

use cilica_cil::Primitive;
use cilica_cil::il::{BinaryOp, Comparison};
use cilica_ir::{Access, Memory, Op, Place, Ty, Value};
use cilica_types::{ARRAY_ELEMENTS, Method, MethodDef, OBJECT_HEADER, Result, TypeKind};

use super::{Expand, done, gives};
use crate::Item;
use crate::emit::{Emitter, Operand, unsupported};

type Expansion = Result<Option<Operand>>;

pub(super) fn find_unsafe(name: &str) -> Option<Expand> {
    Some(match name {
        "As" | "AsRef" | "AsPointer" => {
            |emitter, method, args| emitter.conform(args[0].clone(), method.signature()?.result).map(Some)
        }
        "SizeOf" => |emitter, method, _| gives(emitter.i32(method.args[0].size()?)),
        "Add" => |emitter, method, args| displace(emitter, BinaryOp::Add, args, method.args[0].size()?),
        "Subtract" => |emitter, method, args| displace(emitter, BinaryOp::Sub, args, method.args[0].size()?),
        "AddByteOffset" => |emitter, _, args| displace(emitter, BinaryOp::Add, args, 1),
        "SubtractByteOffset" => |emitter, _, args| displace(emitter, BinaryOp::Sub, args, 1),
        "ByteOffset" => |emitter, _, args| {
            let (origin, target) =
                (emitter.coerce(args[0].scalar()?, Ty::I32)?, emitter.coerce(args[1].scalar()?, Ty::I32)?);
            gives(emitter.arithmetic(BinaryOp::Sub, target, origin)?)
        },
        "AreSame" => |emitter, _, args| compare(emitter, Comparison::Eq, args),
        "IsAddressGreaterThan" => |emitter, _, args| compare(emitter, Comparison::GtUn, args),
        "IsAddressGreaterThanOrEqualTo" => |emitter, _, args| compare(emitter, Comparison::GeUn, args),
        "IsAddressLessThan" => |emitter, _, args| compare(emitter, Comparison::LtUn, args),
        "IsAddressLessThanOrEqualTo" => |emitter, _, args| compare(emitter, Comparison::LeUn, args),
        "NullRef" => |emitter, _, _| gives(emitter.zero(Ty::Ref)),
        "IsNullRef" => |emitter, _, args| {
            let null = emitter.zero(Ty::Ref);
            gives(emitter.compare(Comparison::Eq, args[0].scalar()?, null)?)
        },
        "SkipInit" => |_, _, _| done(),
        "Read" | "ReadUnaligned" => |emitter, method, args| read(emitter, method, &args[0]).map(Some),
        "Write" | "WriteUnaligned" => |emitter, method, args| write(emitter, method, &args[0], args[1].clone()),
        "Copy" => |emitter, method, args| {
            let value = read(emitter, method, &args[1])?;
            write(emitter, method, &args[0], value)
        },
        "CopyBlock" | "CopyBlockUnaligned" => {
            |emitter, _, args| emitter.block_operation(Op::MemoryCopy, args).and(done())
        }
        "InitBlock" | "InitBlockUnaligned" => {
            |emitter, _, args| emitter.block_operation(Op::MemoryFill, args).and(done())
        }
        "Unbox" => |emitter, method, args| {
            let place = emitter.unbox(args[0].scalar()?, method.args[0])?;
            gives(emitter.address(place))
        },
        "BitCast" => bit_cast,
        _ => return None,
    })
}

pub(super) fn find(method: MethodDef) -> Option<Expand> {
    Some(match (method.owner.name, method.name) {
        ("String", "get_Length") => |emitter, _, args| gives(emitter.length(args[0].scalar()?)),
        ("String", "get_Chars") => |emitter, _, args| {
            let place = emitter.element_place(&args[0], &args[1], 2)?;
            gives(emitter.load(place, Access::U16))
        },
        ("Span`1" | "ReadOnlySpan`1", "get_Item") => span_element,
        ("MemoryMarshal", "GetArrayDataReference") if method.signature().is_ok_and(|own| own.generic_count == 1) => {
            |emitter, _, args| {
                emitter.null_check(args[0].scalar()?);
                gives(emitter.address(Place::Memory(args[0].scalar()?, ARRAY_ELEMENTS, Memory::Any)))
            }
        }
        ("Array", "GetLength") => |emitter, _, args| array_bound(emitter, args, 0),
        ("Array", "GetLowerBound") => |emitter, _, args| array_bound(emitter, args, 1),
        ("Enum", "HasFlag") => has_flag,
        ("RuntimeHelpers", "InitializeArray") => initialize_array,
        ("RuntimeHelpers", "CreateSpan") => |emitter, method, args| {
            let (data, size) = field_data(emitter, &args[0])?;
            let length = emitter.i32(size / method.args[0].size()?);
            Ok(Some(Operand::Parts([data, length].into_iter().collect())))
        },
        _ => return None,
    })
}

impl Emitter<'_> {
    /// `cpblk` or `initblk`.
    pub(crate) fn block_operation(&mut self, op: fn([Value; 3]) -> Op, args: &[Operand]) -> Result<()> {
        let operands = [self.word(&args[0])?, self.word(&args[1])?, self.word(&args[2])?];
        let op = op(operands);
        if !self.is_trusted() {
            let pointers = &operands[..if matches!(op, Op::MemoryCopy(_)) { 2 } else { 1 }];
            self.when(operands[2], false, |emitter| {
                pointers.iter().for_each(|&pointer| emitter.null_check(pointer));
                Ok(())
            })?;
        }
        self.effect(op);
        Ok(())
    }
}

fn displace(emitter: &mut Emitter, op: BinaryOp, args: &[Operand], size: u32) -> Expansion {
    let (count, scale) = (emitter.coerce(args[1].scalar()?, Ty::I32)?, emitter.i32(size));
    let bytes = if size == 1 { count } else { emitter.arithmetic(BinaryOp::Mul, count, scale)? };
    gives(emitter.arithmetic(op, args[0].scalar()?, bytes)?)
}

fn compare(emitter: &mut Emitter, comparison: Comparison, args: &[Operand]) -> Expansion {
    gives(emitter.compare(comparison, args[0].scalar()?, args[1].scalar()?)?)
}

fn pointee(emitter: &mut Emitter, method: Method, pointer: &Operand) -> Result<Place> {
    let pointer = emitter.word(pointer)?;
    Ok(emitter.dereference(pointer, 0, method.args[0].size()?))
}

fn read(emitter: &mut Emitter, method: Method, pointer: &Operand) -> Result<Operand> {
    let place = pointee(emitter, method, pointer)?;
    emitter.load_value(place, method.args[0])
}

fn write(emitter: &mut Emitter, method: Method, pointer: &Operand, value: Operand) -> Expansion {
    let place = pointee(emitter, method, pointer)?;
    emitter.store_value(place, method.args[0], value).and(done())
}

/// Declines where the library's own body throws.
fn bit_cast(emitter: &mut Emitter, method: Method, args: &[Operand]) -> Expansion {
    let (from, to) = (method.args[0], method.args[1]);
    let is_plain = |ty: cilica_types::Type| ty.is_value_type() && ty.nullable_argument().is_none();
    if !is_plain(from) || !is_plain(to) || from.size()? != to.size()? {
        return Ok(None);
    }
    if from.shape()?.layout == to.shape()?.layout {
        let value = emitter.conform(args[0].clone(), from)?;
        let value = match (value, from.shape()?.scalar) {
            (Operand::Scalar(value), Some(access)) => emitter.normalize(value, access).into(),
            (value, _) => value,
        };
        return emitter.conform(value, to).map(Some);
    }
    let place = emitter.spill(args[0].clone(), from)?;
    emitter.load_value(place, to).map(Some)
}

fn span_element(emitter: &mut Emitter, method: Method, args: &[Operand]) -> Expansion {
    let (span, index) = (emitter.word(&args[0])?, emitter.word(&args[1])?);
    let parts = &method.owner.shape()?.layout.parts;
    let place = emitter.dereference(span, 0, method.owner.size()?);
    let [start, length] = [parts[0], parts[1]].map(|(offset, access)| emitter.load(place.offset_by(offset), access));
    emitter.effect(Op::BoundsCheck([index, length]));
    let size = method.owner.args()[0].size()?;
    let address = emitter.scale(start, index, size);
    gives(emitter.interior(Place::Memory(address, 0, Memory::Any), size))
}

/// A word of the lengths (row 0) or lower bounds (row 1) of an array whose rank is declared.
fn array_bound(emitter: &mut Emitter, args: &[Operand], row: u32) -> Expansion {
    let (array, dimension) = (args[0].scalar()?, emitter.function.constant(args[1].scalar()?));
    let Some(TypeKind::Array(_, rank @ 2..)) = emitter.class_of(array).map(|class| class.0.kind) else {
        return Ok(None);
    };
    let Some(dimension) = dimension.filter(|&dimension| dimension < rank.into()) else { return Ok(None) };
    emitter.null_check(array);
    gives(emitter.load_immutable(array, ARRAY_ELEMENTS + 4 * (row * rank + dimension as u32), Access::I32))
}

/// Reads two boxes of one enum, so that neither need be made.
fn has_flag(emitter: &mut Emitter, _: Method, args: &[Operand]) -> Expansion {
    let boxes = [args[0].scalar()?, args[1].scalar()?];
    let Some((ty, true)) = emitter.class_of(boxes[0]).filter(|&own| Some(own) == emitter.class_of(boxes[1])) else {
        return Ok(None);
    };
    let [value, flag] = boxes.map(|object| emitter.load_value(Place::Memory(object, OBJECT_HEADER, Memory::Any), ty));
    let flag = flag?.scalar()?;
    let common = emitter.arithmetic(BinaryOp::And, value?.scalar()?, flag)?;
    gives(emitter.compare(Comparison::Eq, common, flag)?)
}

/// The address and size of the data that a field handle names.
fn field_data(emitter: &mut Emitter, handle: &Operand) -> Result<(Value, u32)> {
    match emitter.known_item(handle.scalar()?) {
        Some(Item::Static(field)) => Ok((handle.scalar()?, field.ty()?.size()?)),
        _ => Err(unsupported("a field handle that is not a constant")),
    }
}

fn initialize_array(emitter: &mut Emitter, _: Method, args: &[Operand]) -> Expansion {
    let array = args[0].scalar()?;
    let (data, available) = field_data(emitter, &args[1])?;
    let is_vector = |ty| emitter.known_type(ty).is_some_and(|ty| ty.primitive() != Some(Primitive::String));
    let known = match *emitter.function.op(array) {
        Op::NewArray([ty, length], size, _) if is_vector(ty) => {
            emitter.function.constant(length).map(|n| n * u64::from(size))
        }
        _ => None,
    };
    match known.filter(|&bytes| bytes <= available.into()) {
        Some(bytes) => {
            let operands =
                [emitter.address(Place::Memory(array, ARRAY_ELEMENTS, Memory::Any)), data, emitter.i32(bytes as u32)];
            emitter.effect(Op::MemoryCopy(operands));
        }
        None => {
            let available = emitter.i32(available);
            emitter.helper(crate::Helper::InitializeArray, &[array, data, available])?;
        }
    }
    done()
}
