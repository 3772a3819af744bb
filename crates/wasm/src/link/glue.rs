//! Small functions that the linker writes when something asks for them by name.

use cilica_ir::{CONSTRUCTORS, Signature};
use wasm_encoder::{BlockType, FuncType, InstructionSink, MemArg, ValType};

use super::item::{Body, Fixup, Item, ItemId, Need, function_type};

const CALL: u8 = 0x10;
const CALL_INDIRECT: u8 = 0x11;
/// WASI's `ENOMEM`.
const NO_MEMORY: i32 = 48;

/// `find` gives the item of another name, and `constructors` are the objects', in order.
pub fn write(name: &str, find: impl Fn(&str) -> Option<ItemId>, constructors: &[ItemId]) -> Option<Item> {
    Some(match name {
        // What wasi-libc's own allocator would define.
        "__libc_malloc" | "__libc_calloc" | "__libc_free" => Item::Alias(find(&name["__libc_".len()..])?, 0),
        "posix_memalign" => posix_memalign(find("aligned_alloc")?),
        "__dso_handle" => Item::Alias(find("__data_start")?, 0),
        CONSTRUCTORS => function(FuncType::new([], []), |body| {
            constructors.iter().for_each(|&constructor| body.fix(CALL, Need::Call(constructor)));
        }),
        _ => call_pointer(&Signature::of_pointer_call(name)?),
    })
}

/// What a call of a weak function that nothing defines reaches.
pub fn trap(ty: FuncType) -> Item {
    function(ty, |body| _ = body.code().unreachable())
}

/// Calls its last argument with the others.
fn call_pointer(signature: &Signature) -> Item {
    let ty = function_type(signature);
    function(FuncType::new(ty.params().iter().copied().chain([ValType::I32]), ty.results().to_vec()), |body| {
        (0..=ty.params().len() as u32).for_each(|index| _ = body.code().local_get(index));
        let callee = body.add_type(ty.clone());
        body.fix(CALL_INDIRECT, Need::Type(callee));
        body.bytes.push(0);
    })
}

fn posix_memalign(aligned_alloc: ItemId) -> Item {
    function(FuncType::new([ValType::I32; 3], [ValType::I32]), |body| {
        body.code().local_get(1).local_get(2);
        body.fix(CALL, Need::Call(aligned_alloc));
        body.code().local_tee(2).i32_eqz().if_(BlockType::Empty).i32_const(NO_MEMORY).return_().end();
        body.code().local_get(0).local_get(2).i32_store(MemArg { offset: 0, align: 2, memory_index: 0 }).i32_const(0);
    })
}

fn function(ty: FuncType, fill: impl FnOnce(&mut Body)) -> Item {
    let no_locals = vec![0];
    let mut body = Body::new(ty, no_locals);
    fill(&mut body);
    body.code().end();
    Item::Function(body)
}

impl Body {
    fn code(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.bytes)
    }

    fn fix(&mut self, opcode: u8, need: Need) {
        self.bytes.push(opcode);
        self.fixups.push(Fixup { offset: self.bytes.len() as u32, need });
    }
}
