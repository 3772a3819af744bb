//! Questions about types, which generic code asks all the time and which are constants once it is instantiated.

use cilica_cil::Primitive;
use cilica_cil::il::{self, Comparison, Instr};
use cilica_ir::{Access, Callee, Ty};
use cilica_types::{Method, MethodDef, Result, Type, TypeKind};

use super::{Expand, flag, gives};
use crate::emit::{Emitter, Operand};
use crate::native::marshal::is_blittable;
use crate::{Code, Item, Selector, TypeRole};

type Expansion = Result<Option<Operand>>;

pub(super) fn find(method: MethodDef) -> Option<Expand> {
    let is_generic = || method.signature().is_ok_and(|own| own.generic_count == 1);
    Some(match (method.owner.name, method.name) {
        ("Object", "GetType") | ("RuntimeHelpers", "GetMethodTable") => |emitter, method, args| {
            emitter.null_check(args[0].scalar()?);
            let ty = emitter.type_of(args[0].scalar()?);
            // Types are off the heap, so the value stays a plain word.
            if method.def.name == "GetType" {
                emitter.function.values[ty].class =
                    Some(emitter.front.symbol(Item::Type(emitter.front.runtime_type())));
            }
            gives(ty)
        },
        ("Type", "GetTypeFromHandle") => |_, _, args| gives(args[0].scalar()?),
        ("Type", "op_Equality") => |emitter, _, args| compare(emitter, Comparison::Eq, args),
        ("Type", "op_Inequality") => |emitter, _, args| compare(emitter, Comparison::NeUn, args),
        ("Type", "get_IsValueType" | "get_IsPrimitive" | "IsAssignableTo" | "get_IsInterface" | "get_IsArray") => {
            fold_virtual
        }
        ("Type", "GetTypeCode") if method.is_static() => fold_virtual,
        ("RuntimeHelpers", "IsReferenceOrContainsReferences") => {
            |emitter, method, _| flag(emitter, method.args[0].shape()?.layout.has_references())
        }
        ("RuntimeHelpers", "IsBitwiseEquatable") => |emitter, method, _| {
            let ty = method.args[0];
            let is_integer = matches!(ty.shape()?.scalar.map(Access::ty), Some(Ty::I32 | Ty::I64));
            flag(emitter, is_integer || ty.is("System.Text", "Rune"))
        },
        ("Marshal", "SizeOf") if is_generic() => |emitter, method, _| {
            let ty = method.args[0];
            let is_struct = ty.is_value_type() && !ty.is_enum() && ty.args().is_empty();
            if is_struct && is_blittable(ty, None, false)? { gives(emitter.i32(ty.size()?)) } else { Ok(None) }
        },
        ("RuntimeHelpers", "IsKnownConstant") => |emitter, _, _| flag(emitter, false),
        ("RuntimeHelpers", "EnumEquals") => {
            |emitter, _, args| gives(emitter.compare(Comparison::Eq, args[0].scalar()?, args[1].scalar()?)?)
        }
        ("RuntimeHelpers", "EnumCompareTo") => compare_enums,
        ("Assembly", "GetExecutingAssembly") if method.is_public() => |emitter, _, _| {
            let module = emitter.own_module()?;
            let helper = emitter.front.reflection_helper("Assemblies", "Of")?;
            emitter.call_code(Code::body(helper), vec![module.into()]).map(Some)
        },
        ("Assembly", "GetCallingAssembly") => |emitter, _, _| {
            let Some(module) = emitter.caller else { return Ok(None) };
            let helper = emitter.front.reflection_helper("Callers", "AssemblyOf")?;
            emitter.call_code(Code::body(helper), vec![module.into()]).map(Some)
        },
        ("MethodBase", "GetCurrentMethod") if method.is_public() => |emitter, _, _| {
            let Code::Method(caller, _) = emitter.code else { return Ok(None) };
            let handle = emitter.method_handle(caller)?;
            let helper = emitter.front.reflection_helper("MemberHandles", "Definition")?;
            emitter.call_code(Code::body(helper), vec![handle]).map(Some)
        },
        ("RuntimeFeature", "get_IsDynamicCodeSupported") => {
            |emitter, _, _| flag(emitter, emitter.body.is_some_and(only_builds_types))
        }
        ("Activator", "CreateInstance") if is_generic() => create_instance,
        _ => return None,
    })
}

/// A library's class that also asks `IsDynamicCodeCompiled` emits code by that answer. What it wants to know from
/// `IsDynamicCodeSupported` is whether it can make generic types, and it can.
fn only_builds_types(asker: MethodDef) -> bool {
    let (assembly, image) = (asker.assembly(), asker.assembly().image);
    let is_question = |(_, instr): &(u32, Instr)| {
        let name = |token| assembly.method_definition(token).map(|callee| callee.name);
        matches!(*instr, Instr::Call(token) if name(token).is_ok_and(|name| name == "get_IsDynamicCodeCompiled"))
    };
    let asks = |method: MethodDef| {
        let instrs = image.method_body(method.rva).and_then(|body| il::decode(body.code));
        method.rva != 0 && instrs.is_ok_and(|instrs| instrs.iter().any(is_question))
    };
    !assembly.is_framework && image.entry_point().is_none() && asker.owner.methods().flatten().any(asks)
}

/// A type is equal only to itself, so `==` compares addresses once either side is known to be a real one.
fn compare(emitter: &mut Emitter, comparison: Comparison, args: &[Operand]) -> Expansion {
    let (left, right) = (args[0].scalar()?, args[1].scalar()?);
    let runtime_type = Some(emitter.front.symbol(Item::Type(emitter.front.runtime_type())));
    let is_plain = |value| {
        emitter.known_type(value).is_some()
            || emitter.function.constant(value).is_some()
            || emitter.function.values[value].class == runtime_type
    };
    if is_plain(left) || is_plain(right) { gives(emitter.compare(comparison, left, right)?) } else { Ok(None) }
}

/// A member of `Type`, called on a known type.
pub(crate) fn fold_virtual(emitter: &mut Emitter, method: Method, args: &[Operand]) -> Expansion {
    let known = |index: usize| args.get(index).and_then(|arg| emitter.known_type(arg.scalar().ok()?));
    let Some(ty) = known(0).filter(|_| method.owner.is("System", "Type")) else { return Ok(None) };
    let assignable = |from: Type, to: Type| {
        let are_closed = !from.is_generic_definition() && !to.is_generic_definition();
        from.is_assignable_to(to).filter(|_| are_closed)
    };
    let answer = match method.def.name {
        "get_IsValueType" => Some(ty.is_value_type()),
        "get_IsPrimitive" => Some(ty.is_primitive()),
        "get_IsEnum" => Some(ty.is_enum()),
        "get_IsByRefLike" => Some(ty.is_by_ref_like()?),
        "IsAssignableFrom" => known(1).and_then(|from| assignable(from, ty)),
        "IsAssignableTo" => known(1).and_then(|to| assignable(ty, to)),
        "GetEnumUnderlyingType" if ty.is_enum() => return gives(emitter.item(Item::Type(ty.underlying()))),
        _ if ty.is_leaf() => None,
        "get_IsInterface" => Some(ty.is_interface()),
        "get_IsArray" => Some(ty.element().is_some()),
        "get_IsGenericType" => Some(matches!(ty.kind, TypeKind::Named(def, _) if def.arity() > 0)),
        "GetGenericTypeDefinition" if !ty.args().is_empty() => {
            return Ok(ty.def().map(|def| emitter.item(Item::Type(def.ty())).into()));
        }
        "GetTypeCode" => return Ok(type_code(ty.underlying()).map(|code| emitter.i32(code).into())),
        _ => None,
    };
    answer.map_or(Ok(None), |answer| flag(emitter, answer))
}

/// `TypeCode` counts from `Boolean` to `Double` as ECMA-335 does, one higher.
fn type_code(ty: Type) -> Option<u32> {
    let primitive = ty.primitive()? as u32;
    (Primitive::Boolean as u32..=Primitive::R8 as u32).contains(&primitive).then_some(primitive + 1)
}

fn compare_enums(emitter: &mut Emitter, method: Method, args: &[Operand]) -> Expansion {
    let ty = method.args[0].underlying();
    let def = ty.def().expect("an enum's underlying type has a name");
    let Some(compare) = def.find_method("CompareTo", |_, own| own.params == [ty])? else { return Ok(None) };
    let place = emitter.spill(args[0].clone(), ty)?;
    let args = vec![emitter.address(place).into(), args[1].clone()];
    emitter.call_code(Code::body(ty.member(compare)), args).map(Some)
}

fn create_instance(emitter: &mut Emitter, method: Method, _: &[Operand]) -> Expansion {
    let ty = method.args[0];
    if !ty.is_leaf() {
        return emitter.create_instance(ty).map(Some);
    }
    let type_data = emitter.item(Item::Type(ty));
    let entry = emitter.row_word(type_data, Selector::Create);
    let (params, result) = Code::Type(ty, TypeRole::Create).signature()?;
    emitter.invoke(Callee::Indirect(entry), &params, result, vec![type_data.into()]).map(Some)
}
