//! Turns one lowered function into a body that the linker can place.

mod carry;
mod colour;
mod encode;
mod graph;
mod guard;
mod ranges;
mod reducify;
mod rows;
mod select;
mod shape;
mod structure;
mod tidy;
mod trees;
mod uses;

use cilica_ir::analysis::Cfg;
use cilica_ir::{Call, Callee, Definition, EntityRef, Function, Op, Program, Signature, Symbol, Ty};
use wasm_encoder::{FuncType, ValType};

use crate::link::{Body, ItemId, Library, function_type, value_type};
use crate::{Error, Options};

pub struct Context<'a> {
    pub program: &'a Program,
    pub library: &'a Library,
    pub options: &'a Options,
}

pub fn emit(context: &Context, symbol: Symbol, function: &Function) -> Result<Body, Error> {
    let failed = |problem| Error::Function { name: context.program.names[symbol].clone(), problem };
    let cfg = Cfg::new(function);
    for &inst in cfg.order.iter().flat_map(|&block| &function.blocks[block].insts) {
        if let Op::Call(call) = function.op(inst) {
            context.check_call(symbol, call)?;
        }
    }
    let uses = uses::Uses::new(context, function, &cfg).map_err(failed)?;
    let mut graph = trees::build(context, function, &cfg, uses);
    let ranges = ranges::compute(&mut graph);
    let colours = colour::assign(&graph, ranges);
    tidy::apply_colours(&mut graph, function, colours);
    tidy::shorten_paths(&mut graph, function);
    let order = reducify::reducify(&mut graph);
    let shape = shape::Shape::new(&graph, function, &order, context.options.for_size);
    let tokens = structure::arrange(&mut graph, &shape);
    let guards = guard::place(&graph, &tokens);
    let carried = carry::carry(&mut graph, &tokens, &guards);
    encode::encode(context, function, &graph, &tokens, &guards, &carried).map_err(failed)
}

impl Context<'_> {
    fn item(&self, symbol: Symbol) -> ItemId {
        self.library.item_of(symbol)
    }

    fn can_throw(&self, call: &Call) -> bool {
        match call.callee {
            Callee::Direct(callee) => matches!(self.program.definitions[callee], Definition::Function(_)),
            _ => true,
        }
    }

    /// The type of one of the program's symbols, if it is a function.
    pub fn function_type(&self, item: ItemId) -> Option<FuncType> {
        let symbol = Symbol::new((item - self.item(Symbol::new(0))) as usize);
        match &self.program.definitions[symbol] {
            Definition::Function(Function { signature, .. }) | Definition::Import { signature, .. } => {
                Some(function_type(signature))
            }
            Definition::Runtime { .. } => {
                let name = &self.program.names[symbol];
                // The linker writes the glue for a call through a pointer, which takes the pointer last.
                let glue = Signature::of_pointer_call(name).map(|mut signature| {
                    signature.params.push(Ty::I32);
                    function_type(&signature)
                });
                glue.or_else(|| self.library.function_type(name).cloned())
            }
            Definition::Data(_) => None,
        }
    }

    fn check_call(&self, caller: Symbol, call: &Call) -> Result<(), Error> {
        let Callee::Direct(callee) = call.callee else { return Ok(()) };
        let names = &self.program.names;
        let same = |a: &[Ty], b: &[Ty]| a.iter().map(|ty| ty.machine()).eq(b.iter().map(|ty| ty.machine()));
        let same_as = |a: &[Ty], b: &[ValType]| a.iter().map(|&ty| value_type(ty)).eq(b.iter().copied());
        let Signature { params, results } = &call.signature;
        let agrees = match &self.program.definitions[callee] {
            Definition::Function(Function { signature, .. }) | Definition::Import { signature, .. } => {
                same(params, &signature.params) && same(results, &signature.results)
            }
            Definition::Runtime { .. } => match self.library.function_type(&names[callee]) {
                Some(ty) => same_as(params, ty.params()) && same_as(results, ty.results()),
                // The linker reports an undefined name, if anything reaches it.
                None => self.library.find(&names[callee]).is_none(),
            },
            Definition::Data(_) => false,
        };
        if agrees {
            return Ok(());
        }
        let (used, defined) = (function_type(&call.signature), self.function_type(self.item(callee)));
        Err(crate::link::mismatch(&names[callee], &names[caller], Some(&used), defined.as_ref()))
    }
}
