//! The kinds of reflection. The overlay calls an empty method of `Cilica.Uses` for each, which the scan then reaches.

use cilica_import::{Code, Frontend};

use crate::graph::{Graph, Node};

macro_rules! features {
    ($($name:ident)*) => {
        #[derive(Clone, Copy)]
        pub(crate) enum Feature { $($name,)* }

        const NAMES: &[&str] = &[$(stringify!($name),)*];
    };
}

features! {
    Methods Constructors Properties Events Fields NestedTypes Nesting Interfaces Tokens Attributes AttributeData
    Invoke Construct FieldValues Initializers Delegates DelegateMethods
    Loader GenericTypes GenericMethods Arrays TypeNames AllTypes Assemblies Resources Layouts Modifiers Modules
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Features(u32);

impl Features {
    pub fn reached(front: &Frontend, graph: &Graph) -> Self {
        let is_reached =
            |name| front.reflection_helper("Uses", name).is_ok_and(|method| graph.has(Node::Code(Code::body(method))));
        Self(NAMES.iter().rfold(0, |bits, name| bits << 1 | u32::from(is_reached(name))))
    }

    pub fn has(self, feature: Feature) -> bool {
        self.0 >> feature as u32 & 1 != 0
    }

    pub fn has_members(self) -> bool {
        use Feature::{Constructors, Events, Fields, Methods, NestedTypes, Properties};
        [Methods, Constructors, Properties, Events, Fields, NestedTypes].into_iter().any(|kind| self.has(kind))
    }
}
