//! The members of the overlay's `Cilica.Intrinsics`.

use cilica_cil::Primitive;
use cilica_ir::{Access, Global, Memory, Op, Place, Terminator, Ty};
use cilica_types::{ErrorKind, Method, Result, Type};

use super::{Expand, done, flag, gives};
use crate::emit::{CallKind, Emitter, Operand};
use crate::{Item, Selector, type_data};

type Expansion = Result<Option<Operand>>;

pub(super) fn find(name: &str) -> Option<Expand> {
    Some(match name {
        "AddressOf" => |emitter, _, args| gives(emitter.coerce(args[0].scalar()?, Ty::I32)?),
        "ObjectAt" => |emitter, _, args| gives(emitter.coerce(args[0].scalar()?, Ty::Ref)?),
        "IsInstance" => |emitter, _, args| {
            let is_instance = emitter.push(Op::IsInstance([args[0].scalar()?, args[1].scalar()?]), Ty::I32);
            gives(emitter.boolean(is_instance))
        },
        "NewString" => |emitter, _, args| {
            let string = emitter.item(Item::Type(emitter.front.primitive(Primitive::String)));
            gives(emitter.push(Op::NewArray([string, args[0].scalar()?], 2, type_data::EMPTY_STRING_SIZE), Ty::Ref))
        },
        "Singleton" => |emitter, _, args| {
            let (definition, argument) = (known(emitter, &args[0])?, known(emitter, &args[1])?);
            let class = definition.def().expect("a generic definition has a name").instantiate(&[argument]).load()?;
            class.layout()?;
            gives(emitter.frozen(Item::Singleton(class)))
        },
        "NullableArgument" => |emitter, _, args| match known(emitter, &args[0])?.nullable_argument() {
            Some(argument) => gives(emitter.item(Item::Type(argument))),
            None => gives(emitter.zero(Ty::Ref)),
        },
        "Copy" => |emitter, _, args| emitter.block_operation(Op::MemoryCopy, args).and(done()),
        "Fill" => |emitter, _, args| emitter.block_operation(Op::MemoryFill, args).and(done()),
        "StackPointer" => |emitter, _, _| gives(emitter.push(Op::GlobalGet(Global::StackPointer), Ty::I32)),
        "Unwind" => |emitter, _, _| {
            emitter.stop(Terminator::Unwind);
            done()
        },
        "Trap" => |emitter, _, _| {
            emitter.stop(Terminator::Unreachable);
            done()
        },
        "MulticastInvoker" => |emitter, _, args| {
            let ty = emitter.type_of(args[0].scalar()?);
            gives(emitter.row_word(ty, Selector::Multicast))
        },
        "EnumMembers" => |emitter, _, args| info_field(emitter, &args[0], type_data::INFO_MEMBERS),
        "GenericDefinition" => |emitter, _, args| info_field(emitter, &args[0], type_data::INFO_DEFINITION),
        "Literals" => |emitter, _, _| gives(emitter.item(Item::Literals)),
        "TracesHaveLines" => |emitter, _, _| flag(emitter, emitter.front.traces_have_lines()),
        "HasLiveFrames" => |emitter, _, _| flag(emitter, emitter.front.options.has_live_frames),
        "HasNames" => |emitter, _, _| flag(emitter, emitter.front.options.has_names),
        "HasTraces" => |emitter, _, _| flag(emitter, emitter.front.options.traces != crate::Traces::None),
        "Metadata" => |emitter, _, _| gives(emitter.item(Item::Metadata)),
        "CallMain" => call_main,
        "InitializeModules" => |emitter, _, _| initialize_modules(emitter).and(done()),
        "MainTakesArguments" => |emitter, _, _| flag(emitter, !main_method(emitter)?.signature()?.params.is_empty()),
        "HasWriteBarriers" => |emitter, _, _| flag(emitter, emitter.front.options.write_barriers),
        "CollectionStress" => |emitter, _, _| {
            let interval = emitter.front.options.collection_stress;
            gives(emitter.i32(interval))
        },
        "OptimizesForSize" => |emitter, _, _| flag(emitter, emitter.front.options.for_size),
        _ => return None,
    })
}

fn known(emitter: &Emitter, operand: &Operand) -> Result<Type> {
    let unknown =
        || ErrorKind::Fatal.because(format!("{}: an intrinsic needs a type that is a constant", emitter.code));
    emitter.known_type(operand.scalar()?).ok_or_else(unknown)
}

fn info_field(emitter: &mut Emitter, ty: &Operand, offset: u32) -> Expansion {
    let (info, offset) =
        (emitter.load_immutable(ty.scalar()?, type_data::INFO, Access::I32), emitter.item(Item::InfoField(offset)));
    let field = emitter.offset(info, offset);
    gives(emitter.load_immutable(field, 0, Access::I32))
}

fn main_method(emitter: &Emitter) -> Result<Method> {
    let main = emitter.front.entry.as_ref().and_then(|entry| entry.main);
    main.ok_or_else(|| crate::emit::unsupported("starting a program without an entry point"))
}

fn initialize_modules(emitter: &mut Emitter) -> Result<()> {
    crate::native::construct(emitter)?;
    for &initializer in emitter.front.entry.iter().flat_map(|entry| &entry.initializers) {
        emitter.call_method(initializer, CallKind::Direct, Vec::new())?;
    }
    Ok(())
}

fn call_main(emitter: &mut Emitter, _: Method, args: &[Operand]) -> Expansion {
    let main = main_method(emitter)?;
    initialize_modules(emitter)?;
    let signature = main.signature()?;
    let returns_code = signature.result.primitive() != Some(Primitive::Void);
    let result = emitter.call_method(main, CallKind::Direct, args[..signature.params.len().min(1)].to_vec())?;
    let value = emitter.i32(returns_code.into());
    emitter.store(Place::Memory(args[1].scalar()?, 0, Memory::Any), Access::U8, value);
    if returns_code { Ok(Some(result)) } else { gives(emitter.i32(0)) }
}
