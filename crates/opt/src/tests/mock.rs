//! A small program for tests: class `@1` with the sealed subclasses `@2` and `@3`, the virtual method `@10` that they
//! implement as `@100` and `@101`, and methods with bodies from `@100` up. Other methods are opaque. `@4` is
//! a delegate class, and `@21` an empty collection.

use std::sync::Arc;

use cilica_ir::{Access, EntityRef, Function, Layout, Op, Symbol};

use crate::{Class, Inlining, Kind, MethodFacts, World};

pub const FIRST_METHOD: usize = 100;
pub const OBJECT_SIZE: u32 = 16;

pub struct Mock {
    pub methods: Vec<Function>,
}

impl World for Mock {
    fn name(&self, symbol: Symbol) -> String {
        format!("method{}", symbol.index())
    }

    fn method(&self, method: Symbol) -> MethodFacts {
        let has_body = (FIRST_METHOD..FIRST_METHOD + self.methods.len()).contains(&method.index());
        let inlining = if has_body { Inlining::Default } else { Inlining::Never };
        MethodFacts {
            inlining,
            il_size: 10,
            rank: method.index() as u32,
            call_sites: u32::MAX,
            this: None,
            is_own: true,
        }
    }

    fn body(&self, method: Symbol) -> Function {
        self.methods[method.index() - FIRST_METHOD].clone()
    }

    fn devirtualize(&self, method: Symbol, receiver: Option<Class>) -> Option<Symbol> {
        Some(self.receivers(method, receiver, 1)?[0].1)
    }

    fn receivers(&self, _: Symbol, receiver: Option<Class>, limit: usize) -> Option<Vec<(Symbol, Symbol)>> {
        let all = [2, 3].map(|class| (Symbol::new(class), Symbol::new(FIRST_METHOD + class - 2)));
        let fits = |&(class, _): &(Symbol, Symbol)| {
            receiver.is_none_or(|known| [class, Symbol::new(1)].contains(&known.symbol))
        };
        Some(all.into_iter().filter(fits).collect::<Vec<_>>()).filter(|found| (1..=limit).contains(&found.len()))
    }

    fn function_target(&self, pointer: Symbol) -> Option<Symbol> {
        Some(pointer)
    }

    fn is_instance(&self, object: Class, target: Symbol) -> Option<bool> {
        if target.index() == 1 { Some(true) } else { (object.symbol.index() != 1).then_some(object.symbol == target) }
    }

    fn only_class(&self, class: Symbol) -> Option<Symbol> {
        (class.index() != 1).then_some(class)
    }

    fn kind(&self, class: Symbol) -> Kind {
        if class.index() == 4 { Kind::Delegate } else { Kind::Other }
    }

    fn is_empty_collection(&self, symbol: Symbol) -> bool {
        symbol.index() == 21
    }

    fn are_distinct(&self, _: Symbol, _: Symbol) -> bool {
        true
    }

    fn read(&self, symbol: Symbol, offset: u32, _: Access) -> Option<Op> {
        (symbol.index() == 20).then_some(Op::Const(offset.into()))
    }

    fn object_layout(&self, _: Symbol) -> Option<Arc<Layout>> {
        let parts = vec![(0, Access::I32), (4, Access::I32), (8, Access::I32), (12, Access::Object)];
        Some(Arc::new(Layout { size: OBJECT_SIZE, parts, complete: true }))
    }
}
