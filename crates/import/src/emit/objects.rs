//! Allocation, fields and statics.

use std::hash::{BuildHasher, Hash};

use cilica_cil::Primitive;
use cilica_cil::il::{self, Instr};
use cilica_ir::{Access, Memory, Op, Place, Ty, Value};
use cilica_types::{ErrorKind, Field, Method, Result, Type, Types};

use super::{CallKind, Emitter, Operand, invalid, unsupported};
use crate::{Code, Helper, Item, Role, type_data};

/// The same for every build, so that it cannot change the output. A collision only costs precision.
fn alias_class(key: impl Hash) -> Memory {
    Memory::Field((rustc_hash::FxBuildHasher.hash_one(key) >> 16) as u32)
}

fn field_class(field: Field) -> Memory {
    alias_class((field.def.owner.assembly.name, field.def.row))
}

/// CoreLib's view of a type's data, bound to our layout.
fn method_table_offset(field: Field) -> Result<u32> {
    match field.def.name {
        "Flags" | "ComponentSize" => Ok(type_data::FLAGS),
        "BaseSize" => Ok(type_data::BASE_SIZE),
        "ParentMethodTable" => Ok(type_data::PARENT),
        "ElementType" => Ok(type_data::RELATED),
        _ => Err(unsupported(format!("the field {field}, which belongs to CoreCLR"))),
    }
}

impl Emitter<'_> {
    /// A zeroed object whose contents take `size` bytes, its type pointer included.
    pub fn allocate(&mut self, ty: Type, size: u32) -> Value {
        let type_data = self.item(Item::Type(ty));
        self.push(Op::New(type_data, size.next_multiple_of(8)), Ty::Ref)
    }

    pub fn type_of(&mut self, object: Value) -> Value {
        self.load_immutable(object, 0, Access::I32)
    }

    /// `newobj`, for anything but a delegate or an array.
    pub fn construct(&mut self, constructor: Method, mut args: Vec<Operand>) -> Result<Operand> {
        let ty = constructor.owner;
        let def = constructor.def.owner;
        if ty.primitive() == Some(Primitive::String) {
            let params = &constructor.def.signature()?.params;
            let factory = def.find_method("Ctor", |_, signature| signature.params == *params)?;
            let factory = factory.ok_or_else(|| unsupported(constructor))?;
            return self.call_method(ty.member(factory), CallKind::Direct, args);
        }
        if def.is_abstract() {
            return Err(ErrorKind::InvalidOperation.because("Instances of abstract classes cannot be created."));
        }
        if constructor.def.is_static() {
            return Err(invalid(format!("{ty} cannot be constructed")));
        }
        if ty.is_value_type() {
            let place = self.temporary(ty)?;
            self.zero_value(place, ty)?;
            args.insert(0, self.address(place).into());
            self.call_method(constructor, CallKind::Direct, args)?;
            return self.take_value(place, ty);
        }
        // The static constructor comes first, so that its failure leaves nothing to finalise.
        let is_finalizable = self.front.has_finalizer(ty);
        if is_finalizable && !def.is_before_field_init() {
            self.initialize(ty)?;
        }
        let object = self.allocate(ty, ty.layout()?.contents.size);
        if is_finalizable {
            self.helper(Helper::RegisterFinalizer, &[object])?;
        }
        args.insert(0, object.into());
        self.call_method(constructor, CallKind::Direct, args)?;
        Ok(object.into())
    }

    /// `new T()`.
    pub fn create_instance(&mut self, ty: Type) -> Result<Operand> {
        let is_default = |method: cilica_types::MethodDef, own: &cilica_types::Signature| {
            method.is_public() && own.params.is_empty()
        };
        let def = ty.def().filter(|def| !def.is_abstract());
        match def.map(|def| def.find_method(".ctor", is_default)).transpose()?.flatten() {
            Some(constructor) if self.constructs_trivially(ty.member(constructor))? => {
                self.construct(ty.member(constructor), Vec::new())
            }
            Some(constructor) => self.translating(Helper::ThrowFromConstructor, |emitter| {
                emitter.construct(ty.member(constructor), Vec::new())
            }),
            None if ty.is_value_type() => self.default_value(ty),
            None => {
                let type_data = self.item(Item::Type(ty));
                self.helper(Helper::ThrowNoDefaultConstructor, &[type_data])?;
                self.default_value(ty)
            }
        }
    }

    /// Whether a constructor only calls `Object`'s, and so cannot throw.
    fn constructs_trivially(&self, constructor: Method) -> Result<bool> {
        let def = constructor.def;
        if def.rva == 0 || def.owner.static_constructor()?.is_some() {
            return Ok(false);
        }
        Ok(match il::decode(def.assembly().image.method_body(def.rva)?.code)?[..] {
            [(_, Instr::Ret)] => true,
            [(_, Instr::LdArg(0)), (_, Instr::Call(token)), (_, Instr::Ret)] => constructor
                .scope(def)
                .method(token)
                .is_ok_and(|base| base.owner.is_object() && base.def.name == ".ctor"),
            _ => false,
        })
    }

    /// An instance field of an object, of the struct that a pointer names, or of a struct on the stack.
    pub fn field_place(&mut self, instance: Operand, field: Field) -> Result<Place> {
        let owner = field.owner;
        if field.def.is_static() {
            return self.static_place(field);
        }
        let is_address = matches!(instance, Operand::Scalar(value) if self.function.ty(value).machine() == Ty::I32);
        if owner.is_value_type() && !is_address {
            return Ok(self.spill(instance, owner)?.offset_by(field.offset()?));
        }
        let base = self.word(&instance)?;
        if owner.is("System.Runtime.CompilerServices", "MethodTable") {
            return Ok(Place::Memory(base, method_table_offset(field)?, Memory::Immutable));
        }
        if owner.is_value_type() {
            return Ok(self.dereference(base, field.offset()?, field.ty()?.size()?));
        }
        self.null_check(base);
        let memory = match field.def.name {
            "_stringLength" if owner.primitive() == Some(Primitive::String) => Memory::Immutable,
            // These classes are views of other objects, and explicit layout lets fields overlap.
            _ if owner.is("System.Runtime.CompilerServices", "RawData") => Memory::Any,
            _ if owner.is("System.Runtime.CompilerServices", "RawArrayData") => Memory::Any,
            _ if owner.primitive().is_some() || field.def.owner.has_explicit_layout() => Memory::Any,
            _ => field_class(field),
        };
        Ok(Place::Memory(base, field.offset()?, memory))
    }

    /// A field of an object that is known not to be null.
    pub fn own_field(&mut self, object: Value, field: Field) -> Result<Place> {
        Ok(Place::Memory(object, field.offset()?, field_class(field)))
    }

    /// The value of a field that has no storage of its own, or that is a constant here.
    pub fn virtual_field(&mut self, instance: Option<&Operand>, field: Field) -> Result<Option<Value>> {
        let owner = field.def.owner;
        if !owner.assembly.is_corelib() {
            return Ok(None);
        }
        Ok(match (owner.name, field.def.name, instance) {
            ("RuntimeType", "m_handle", Some(instance)) => {
                self.null_check(instance.scalar()?);
                Some(self.coerce(instance.scalar()?, Ty::I32)?)
            }
            ("String", "Empty", _) => Some(self.string("")),
            ("IntPtr" | "UIntPtr", "Zero", _) | ("Task", "s_asyncDebuggingEnabled", _) => Some(self.i32(0)),
            ("BitConverter", "IsLittleEndian", _) => Some(self.i32(1)),
            _ => None,
        })
    }

    pub fn static_place(&mut self, field: Field) -> Result<Place> {
        if !field.def.is_static() {
            return Err(invalid(format!("{field} is not static")));
        }
        if field.def.is_literal() {
            return Err(ErrorKind::MissingField.because(format!("Field not found: '{field}'.")));
        }
        field.ty()?.shape()?;
        if !(field.is_constant_data() || self.has_initialized(field.owner)) {
            self.initialize(field.owner)?;
        }
        if let Some(offset) = field.def.mapped_offset()? {
            return Ok(Place::Memory(self.item(Item::MappedData(field.def.owner.assembly)), offset, Memory::Any));
        }
        let mut address = self.item(Item::Static(field));
        if field.def.is_thread_static()? {
            address = self.own_thread_copy(address, field.ty()?)?;
        }
        Ok(Place::Memory(address, 0, field_class(field)))
    }

    /// The current logical thread's copy of a thread static, from the main thread's.
    fn own_thread_copy(&mut self, main: Value, ty: Type) -> Result<Value> {
        let held = match ty.underlying() {
            _ if ty.is_reference() => self.front.primitive(Primitive::Object),
            value if value.is_value_type() => value,
            _ => self.front.primitive(Primitive::I),
        };
        let locate = self.front.helper(Helper::Locate);
        let locate = Method::new(locate.def, locate.owner, Types::new(ty.universe, &[held]));
        self.call_method(locate, CallKind::Direct, vec![main.into()])?.scalar()
    }

    /// Whether entering the current method has started this type's static constructor.
    fn has_initialized(&self, ty: Type) -> bool {
        let Code::Method(method, Role::Body | Role::Fixed(_) | Role::Original | Role::Filter(..)) = self.code else {
            return false;
        };
        method.owner == ty && (method.def.name == ".cctor" || triggers_initializer(method))
    }

    /// Runs the static constructor if entering the current method must.
    pub fn initialize_on_entry(&mut self, method: Method) -> Result<()> {
        if triggers_initializer(method) { self.initialize(method.owner) } else { Ok(()) }
    }

    pub fn initialize(&mut self, ty: Type) -> Result<()> {
        // A module's initialiser has run before the entry point.
        if let Some(def) = ty.def().filter(|def| def.row != 1)
            && let Some(constructor) = def.static_constructor()?
            && !self.front.is_empty_body(constructor)?
        {
            let symbol = self.front.symbol(Item::Type(ty));
            self.effect(Op::InitClass(symbol));
        }
        Ok(())
    }
}

/// ECMA-335 I.8.9.5.
fn triggers_initializer(method: Method) -> bool {
    let (def, owner) = (method.def, method.owner);
    !def.owner.is_before_field_init()
        && def.name != ".cctor"
        && (def.is_static() || def.name == ".ctor" || owner.is_value_type() || owner.is_interface())
}
