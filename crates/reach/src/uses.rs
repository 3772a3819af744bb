//! What a function's IR needs from the rest of the program.

use cilica_import::{Code, Frontend, Item, Selector, TypeRole};
use cilica_ir::analysis::Cfg;
use cilica_ir::{Callee, Function, Op};
use cilica_types::{Type, TypeKind};

use crate::graph::Node;

#[derive(Default)]
pub(crate) struct Uses {
    pub nodes: Vec<(Node, &'static str)>,
    pub calls: Vec<Code>,
    pub pointers: Vec<Code>,
}

/// The instructions that can be reached.
pub(crate) fn instructions(function: &Function) -> impl Iterator<Item = &Op> {
    let blocks = Cfg::new(function).order.into_iter();
    blocks.flat_map(|block| &function.blocks[block].insts).map(|&inst| function.op(inst))
}

impl Uses {
    pub fn of(front: &'static Frontend, function: &Function) -> Self {
        let mut uses = Self::default();
        for op in instructions(function) {
            match op {
                Op::Symbol(symbol, _) => uses.item(front, front.item(*symbol)),
                Op::Call(call) => {
                    if let Callee::Direct(symbol) | Callee::Virtual(symbol) = call.callee {
                        uses.item(front, front.item(symbol));
                    }
                }
                Op::InitClass(symbol) => {
                    let ty = front.ty(*symbol).expect("only types are initialised");
                    uses.item(front, Item::Code(Code::Type(ty, TypeRole::Initializer)));
                }
                Op::New(ty, _) | Op::NewArray([ty, _], ..) => {
                    let Op::Symbol(symbol, 0) = function.op(*ty) else {
                        panic!("an allocation's type is not a symbol")
                    };
                    let ty = front.ty(*symbol).expect("only types are allocated");
                    uses.nodes.push((Node::Constructed(ty.open_form()), "is allocated by"));
                }
                _ => {}
            }
        }
        uses
    }

    pub fn item(&mut self, front: &'static Frontend, item: Item) {
        let (open, leaves) = item.open();
        let need = match open {
            Item::Type(ty) if ty.is_leaf() => return,
            Item::Code(code) => {
                self.calls.push(code);
                (Node::Code(code), "is called by")
            }
            Item::Pointer(code) => {
                self.pointers.push(code);
                (Node::Code(code), "has its address taken by")
            }
            Item::Virtual(method) => (Node::Selector(Selector::Method(method)), "is called by"),
            Item::Slot(selector) => (Node::Selector(selector), "is read by"),
            Item::Type(ty) => (Node::Named(ty), "is named by"),
            Item::Static(_) | Item::Frozen(..) if front.frozen(item).is_some() => (Node::Frozen(item), "is used by"),
            Item::Singleton(ty) => (Node::Constructed(ty), "has a frozen instance used by"),
            Item::String(_) => (Node::Constructed(front.primitive(cilica_cil::Primitive::String)), "has a literal in"),
            _ => return,
        };
        self.nodes.push(need);
        self.arguments(&leaves);
    }

    /// Notes types that stand as leaves, and their own leaves.
    pub fn arguments(&mut self, leaves: &[Type]) {
        for leaf in leaves.iter().filter(|leaf| !matches!(leaf.kind, TypeKind::Leaf(_))) {
            let (open, inner) = leaf.open();
            self.nodes.push((Node::Argument(open), "is a type argument in"));
            self.arguments(&inner);
        }
    }
}
