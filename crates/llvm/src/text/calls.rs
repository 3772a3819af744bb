//! Calls, throws and landing pads.

use cilica_ir::{BlockData, Call, Callee, Definition, Facts, Function, Symbol, Ty, Value};

use super::function::Writer;
use super::types::{Operand, Type, list, result_type};
use crate::names::Form;

/// What LLVM learnt of a callee could move a tail call from its place, and inlining an allocation would lose the
/// facts about its result.
pub fn is_opaque_call(caller: &Facts, inst: Value, call: &Call) -> bool {
    call.tail || caller.allocated_bytes(inst).is_some()
}

/// LLVM guarantees a tail call only between equal signatures. Any other holds only if `opt` leaves it where it is.
pub fn is_fragile_tail_call(caller: &Function, call: &Call) -> bool {
    let [own, callee] = [&caller.signature, &call.signature].map(|of| of.params.iter().map(|ty| ty.machine()));
    call.tail && !own.eq(callee)
}

impl Writer<'_> {
    fn never_throws(&self, symbol: Symbol) -> bool {
        let program = self.context.program;
        program.facts[symbol].never_throws || !matches!(program.definitions[symbol], Definition::Function(_))
    }

    /// The attributes that a function has whether it is declared or defined.
    pub fn promises(&self, symbol: Symbol) -> String {
        let throws = if self.never_throws(symbol) { " nounwind" } else { "" };
        [throws, if self.context.program.facts[symbol].never_returns { " noreturn cold" } else { "" }].concat()
    }

    /// Gives the result, which is a struct if there are several. A tail call also returns it.
    pub fn call(&mut self, inst: Value, call: &Call, block: &BlockData) -> Result<Option<Operand>, String> {
        if call.args.len() != call.signature.params.len() {
            return Err(format!("the arguments of the call {inst} do not match its signature"));
        }
        let facts = &self.context.program.facts[self.symbol];
        let typed = |(&arg, &ty): (&Value, &Ty)| self.operand(arg, Type::machine(ty));
        let args: Vec<Operand> = call.args.iter().zip(&call.signature.params).map(typed).collect();
        let (mut result, mut first) = (result_type(&call.signature.results), call.signature.results.first().copied());
        let mut attributes = String::new();
        let (callee, throws) = match call.callee {
            Callee::Direct(callee) => {
                let form = if is_opaque_call(facts, inst, call) { Form::Opaque } else { Form::Itself };
                let name = self.context.names.global(callee, form).to_string();
                let promises = if call.tail { String::new() } else { self.promises(callee) };
                let allocated = facts.allocated_bytes(inst);
                if let Some(bytes) = allocated {
                    (result, first) = ("ptr".into(), Some(Ty::Ref));
                    attributes = format!("noalias nonnull align 8 dereferenceable({bytes}) ");
                } else {
                    first = first.map(Ty::machine);
                }
                let declaration = format!("declare {result} {name}({}){promises}", list(args.iter().map(|arg| arg.ty)));
                if *self.code.needs.declare(&name, || declaration.clone()) != declaration {
                    return Err(format!("{name} is called with two different signatures"));
                }
                (name, !self.never_throws(callee))
            }
            Callee::Indirect(target) => {
                first = first.map(Ty::machine);
                (self.operand(target, Type::POINTER).text, true)
            }
            _ => return Err(format!("the call {inst} has not been bound")),
        };

        let value = first.map(|ty| Operand { ty: Type::of(ty), text: self.code.fresh("%t") });
        let assignment = value.as_ref().map_or(String::new(), |value| format!("{} = ", value.text));
        let is_cold = block.cold && self.context.options.optimize;
        let rest = format!("{attributes}{result} {callee}({}){}", list(args), if is_cold { " cold" } else { "" });
        match block.handler {
            Some(_) if call.tail => return Err(format!("the tail call {inst} has a handler")),
            Some(handler) if throws => {
                let (next, pad) = (self.code.fresh("next"), self.pads.label(handler));
                self.code.line(format_args!("{assignment}invoke {rest} to label %{next} unwind label %{pad}"));
                self.code.start_block(next);
            }
            _ if call.tail => {
                let kind = if is_fragile_tail_call(self.function, call) { "tail" } else { "musttail" };
                self.code.line(format_args!("{assignment}{kind} call {rest}"));
                self.code.line(format_args!("ret {result} {}", value.as_ref().map_or("", |value| &value.text)));
            }
            // An engine without tail calls must be able to run a program that asks for none.
            _ => self.code.line(format_args!("{assignment}notail call {rest}")),
        }
        Ok(value)
    }

    pub fn throw(&mut self) {
        self.code.effect("wasm.throw", &[Operand::new(Type::I32, 0), Operand::new(Type::POINTER, "null")]);
        self.code.line(format_args!("unreachable"));
    }
}
