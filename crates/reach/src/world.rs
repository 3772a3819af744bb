//! Answers the optimiser's questions from the scan of the whole program.

use std::sync::Arc;

use cilica_cil::Primitive;
use cilica_import::{Binding, Code, Frontend, Item, Role, Selector, TypeRole, type_data};
use cilica_ir::{Access, Function, Layout, Op, Symbol, Ty};
use cilica_opt::{Class, Inlining, Kind, MethodFacts, World};
use cilica_types::{ARRAY_ELEMENTS, ARRAY_LENGTH, Field, Map, Method, MethodDef, OBJECT_HEADER, Result, Type};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::data::types;
use crate::graph::{Graph, family};
use crate::origin::{Origin, origin};

/// Calls to longer methods do not order the ranks, so that a cycle through one does not stop inlining below it.
const RANKED_SIZE: u32 = 400;
const HOLDERS_OF_EMPTIES: [&str; 3] = ["EmptyArray`1", "SZGenericArrayEnumerator`1", "GenericEmptyEnumerator`1"];

pub struct WholeProgram {
    front: &'static Frontend,
    scan: Graph,
    indices: FxHashMap<Code, usize>,
    /// By function.
    ranks: Vec<u32>,
    call_sites: Vec<u32>,
    called_on_null: FxHashSet<MethodDef>,
    facts: Map<Symbol, MethodFacts>,
    targets: Map<(Symbol, Option<Symbol>), Option<Symbol>>,
}

impl WholeProgram {
    pub fn new(front: &'static Frontend, scan: Graph) -> Self {
        let indices: FxHashMap<Code, usize> =
            scan.functions.iter().enumerate().map(|(index, own)| (own.0, index)).collect();
        let mut call_sites = vec![0; scan.functions.len()];
        scan.calls.iter().flatten().for_each(|callee| call_sites[indices[callee]] += 1);
        scan.address_taken.iter().for_each(|code| call_sites[indices[code]] = u32::MAX);
        let ranks = rank(front, &scan, &indices);
        Self {
            front,
            scan,
            indices,
            ranks,
            call_sites,
            called_on_null: front.called_on_null(),
            facts: Map::default(),
            targets: Map::default(),
        }
    }

    /// Unoptimised IR, from the scan if it is there.
    pub fn function(&self, code: Code) -> Result<Function> {
        match self.indices.get(&code) {
            Some(&index) => Ok(self.scan.functions[index].1.clone()),
            None => Ok(self.front.import(code)?.function),
        }
    }

    pub fn into_scan(self) -> Graph {
        self.scan
    }

    fn code_symbol(&self, code: Code) -> Symbol {
        self.front.symbol(Item::Code(code))
    }

    fn type_symbol(&self, ty: Type) -> Symbol {
        self.front.symbol(Item::Type(ty))
    }

    fn instance_method(&self, symbol: Symbol) -> Option<Method> {
        match self.front.item(symbol) {
            Item::Virtual(method) if !method.def.is_static() => Some(method),
            _ => None,
        }
    }

    /// The constructed open forms that can receive a call, each with its row's code.
    fn candidates(&self, method: Method, class: Option<Type>) -> impl Iterator<Item = (Type, Code)> {
        let wanted = class.filter(|class| class.def().is_some()).map(family);
        let is_instance = move |ty: Type| {
            wanted.is_none_or(|wanted| {
                let interfaces = ty.interfaces().iter().copied().filter(|_| wanted.is_interface());
                ty.ancestry().chain(interfaces).any(|own| own.def() == wanted.def() && family(own) == wanted)
            })
        };
        let all = self.scan.implementations_of(Selector::Method(method.open_form()));
        all.iter().copied().filter(move |&(ty, _)| is_instance(ty))
    }

    fn only_target(&self, method: Method, class: Option<Type>) -> Option<Code> {
        let mut only = None;
        for (ty, entry) in self.candidates(method, class) {
            let target = match entry {
                _ if !ty.is_shared => self.front.virtual_target(ty, method)?,
                Code::Dispatch(..) => return None,
                _ if entry.context().is_none() => entry,
                // Shared code can be called directly if the call site knows its owner's arguments.
                Code::Method(own, Role::Body) => {
                    let known =
                        class.into_iter().chain([method.owner]).find_map(|known| known.ancestor(own.def.owner))?;
                    Code::body(Method::new(own.def, known, method.args))
                }
                _ => return None,
            };
            if *only.get_or_insert(target) != target {
                return None;
            }
        }
        only
    }
}

pub(crate) fn forbids_inlining(front: &Frontend, code: Code) -> bool {
    inlining(front, code).0 == Inlining::Never
}

/// How willing the source is to have this code inlined, and the size of its IL.
fn inlining(front: &Frontend, code: Code) -> (Inlining, u32) {
    let (method, role) = match code {
        Code::Method(method, role) if role.is_body() => (method, role),
        Code::Method(_, Role::Unbox | Role::Delegate(_) | Role::Virtual)
        | Code::Forward(..)
        | Code::Constrained(..) => {
            return (Inlining::Aggressive, 8);
        }
        Code::Type(_, TypeRole::Equals | TypeRole::Hash | TypeRole::Create) => return (Inlining::Default, 64),
        _ => return (Inlining::Never, 0),
    };
    let binding = match front.binding(method.def) {
        Ok(Binding::Intrinsic { fallback: Some(body), .. }) => front.own_binding(body),
        _ if role == Role::Original => front.own_binding(method.def),
        binding => binding,
    };
    match binding {
        Ok(Binding::Il { body, size, returns }) if body.forbids_inlining() || !returns => (Inlining::Never, size),
        // Its IL is mostly cases that have folded away.
        Ok(Binding::Il { size, .. }) if matches!(role, Role::Fixed(_)) => (Inlining::Aggressive, size),
        Ok(Binding::Il { body, size, .. }) => {
            (if body.wants_inlining() { Inlining::Aggressive } else { Inlining::Default }, size)
        }
        Ok(Binding::Unsupported(_)) | Err(_) => (Inlining::Never, 0),
        Ok(_) => (Inlining::Aggressive, 8),
    }
}

/// Numbers functions in postorder of the calls that might be inlined.
fn rank(front: &Frontend, scan: &Graph, indices: &FxHashMap<Code, usize>) -> Vec<u32> {
    let is_candidate = |(code, _): &(Code, Function)| match inlining(front, *code) {
        (Inlining::Default, size) => size <= RANKED_SIZE,
        (inlining, _) => inlining == Inlining::Aggressive,
    };
    let candidates: Vec<bool> = scan.functions.iter().map(is_candidate).collect();
    let count = candidates.len();
    let (mut ranks, mut seen, mut next) = (vec![0; count], vec![false; count], 0);
    for root in (0..count).filter(|&index| candidates[index]).chain((0..count).rev()) {
        let mut path =
            Vec::from_iter((!std::mem::replace(&mut seen[root], true)).then(|| (root, scan.calls[root].iter())));
        while let Some((caller, callees)) = path.last_mut() {
            match callees.map(|callee| indices[callee]).find(|&callee| candidates[callee] && !seen[callee]) {
                Some(callee) => {
                    seen[callee] = true;
                    path.push((callee, scan.calls[callee].iter()));
                }
                None => {
                    ranks[*caller] = next;
                    next += 1;
                    path.pop();
                }
            }
        }
    }
    ranks
}

/// The parameter that holds a `this` which is never null. User code may call a struct's method on a null pointer.
fn this_parameter(code: Code) -> Option<u32> {
    let has_this = match code {
        Code::Method(method, role) if role.is_body() => {
            !method.def.is_static() && (method.owner.is_reference() || method.def.assembly().is_framework)
        }
        Code::Method(_, role) => matches!(role, Role::Unbox | Role::Delegate(_)),
        Code::Type(_, role) => matches!(role, TypeRole::Equals | TypeRole::Hash),
        Code::Dispatch(..) | Code::Forward(..) | Code::Multicast(_) | Code::Gather(_) => true,
        Code::Invoker(_) => false,
        Code::Constrained(..) => false,
    };
    let has_buffer = !code.signature().ok()?.1.shape().ok()?.in_registers;
    has_this.then_some(has_buffer.into())
}

/// The constant that an access reads from little-endian bytes.
fn read_bytes(bytes: impl Iterator<Item = u8>, access: Access) -> Option<Op> {
    let bytes: SmallVec<[u8; 16]> = bytes.take(access.size() as usize).collect();
    match access {
        Access::V128 => bytes[..].try_into().ok().map(Op::Vector),
        Access::Object | Access::Byref => access.decode(&bytes).filter(|&bits| bits == 0).map(Op::Const),
        _ => access.decode(&bytes).map(Op::Const),
    }
}

impl WholeProgram {
    /// What a load gives from a read-only static, or from the parts of a frozen object that never change.
    fn read_frozen(&self, item: Item, offset: u32, access: Access) -> Option<Op> {
        let frozen = self.front.frozen(item)?;
        let is_fixed = match (item, frozen.class) {
            (Item::Static(field), _) => field.def.is_read_only(),
            (_, class) => class.is_some_and(|class| {
                let header = if class.element().is_some() { ARRAY_ELEMENTS } else { OBJECT_HEADER };
                class.is_delegate() || offset.saturating_add(access.size()) <= header
            }),
        };
        let bytes = frozen.bytes.get(offset as usize..).filter(|_| is_fixed)?;
        let next = frozen.links.get(frozen.links.partition_point(|link| link.0 + 4 <= offset));
        match next.filter(|link| link.0 < offset + access.size()) {
            None => read_bytes(bytes.iter().copied(), access),
            Some(&(start, target)) if start == offset && access.ty().machine() == Ty::I32 && access.size() == 4 => {
                Some(Op::Symbol(self.front.symbol(target), access.decode(bytes)? as u32))
            }
            Some(_) => None,
        }
    }
}

impl World for WholeProgram {
    fn name(&self, symbol: Symbol) -> String {
        self.front.item(symbol).to_string()
    }

    fn method(&self, method: Symbol) -> MethodFacts {
        if let Some(known) = self.facts.get(&method) {
            return *known;
        }
        let mut facts = MethodFacts {
            inlining: Inlining::Never,
            il_size: 0,
            rank: u32::MAX,
            call_sites: u32::MAX,
            this: None,
            is_own: false,
        };
        if let Item::Code(code) = self.front.item(method) {
            let may_be_null = matches!(code, Code::Method(own, _) if self.called_on_null.contains(&own.def));
            facts.is_own =
                matches!(code, Code::Method(own, _) if origin(self.front, own.def.assembly()) == Origin::Own);
            facts.this = this_parameter(code).filter(|_| !may_be_null);
            // What the scan did not reach is called only from code that never runs.
            if let Some(&index) = self.indices.get(&code.open_form()) {
                (facts.inlining, facts.il_size) = inlining(self.front, code);
                (facts.rank, facts.call_sites) = (self.ranks[index], self.call_sites[index]);
            }
        }
        self.facts.insert(method, facts);
        facts
    }

    fn body(&self, method: Symbol) -> Function {
        let Item::Code(code) = self.front.item(method) else { panic!("only code is inlined") };
        self.function(code).expect("the scan imported its open form")
    }

    fn devirtualize(&self, method: Symbol, receiver: Option<Class>) -> Option<Symbol> {
        let declaration = self.instance_method(method)?;
        let class = receiver.and_then(|receiver| self.front.ty(receiver.symbol)).filter(|class| !class.is_leaf());
        if let Some(class) = class.filter(|class| receiver.is_some_and(|receiver| receiver.exact) || class.is_exact()) {
            return self.front.virtual_target(class, declaration).map(|code| self.code_symbol(code));
        }
        let key = (method, receiver.map(|receiver| receiver.symbol));
        if let Some(known) = self.targets.get(&key) {
            return *known;
        }
        let target = self.only_target(declaration, class).map(|code| self.code_symbol(code));
        self.targets.insert(key, target);
        target
    }

    fn receivers(&self, method: Symbol, receiver: Option<Class>, limit: usize) -> Option<Vec<(Symbol, Symbol)>> {
        let declaration = self.instance_method(method)?;
        let class = receiver.and_then(|receiver| self.front.ty(receiver.symbol));
        let mut found = Vec::new();
        for (ty, _) in self.candidates(declaration, class) {
            if ty.is_shared || found.len() == limit {
                return None;
            }
            found.push((self.type_symbol(ty), self.code_symbol(self.front.virtual_target(ty, declaration)?)));
        }
        Some(found)
    }

    fn function_target(&self, pointer: Symbol) -> Option<Symbol> {
        match self.front.item(pointer) {
            Item::Pointer(code) => Some(self.code_symbol(code)),
            _ => None,
        }
    }

    fn is_instance(&self, object: Class, target: Symbol) -> Option<bool> {
        let (class, target) = (self.front.ty(object.symbol)?, self.front.ty(target)?);
        let declared = class.is_assignable_to(target);
        if declared == Some(true) || declared.is_some() && (object.exact || class.is_exact()) {
            return declared;
        }
        let target_def = target.def()?;
        // An array has no subclasses, and its bases were covered above.
        if self.kind(object.symbol) == Kind::Array && !target.is_interface() {
            return Some(false);
        }
        let is_unrelated = |class_def| {
            !class.is_interface()
                && !target.is_interface()
                && target.ancestor(class_def).is_none()
                && class.ancestor(target_def).is_none()
        };
        (self.scan.instances_of(target).is_empty() || class.def().is_some_and(is_unrelated)).then_some(false)
    }

    fn only_class(&self, class: Symbol) -> Option<Symbol> {
        let ty = self.front.ty(class)?;
        match *self.scan.instances_of(ty) {
            _ if ty.is_exact() => Some(class),
            [only] if ty.def().is_some() && !only.is_shared => Some(self.type_symbol(only)),
            [only] if ty.def().is_some() && only == ty.open_form() && !ty.has_variance() => Some(class),
            _ => None,
        }
    }

    fn kind(&self, class: Symbol) -> Kind {
        match self.front.ty(class) {
            Some(ty) if ty.is_delegate() => Kind::Delegate,
            Some(ty) if ty.is_reference() && ty.element().is_some() => Kind::Array,
            _ => Kind::Other,
        }
    }

    fn is_empty_collection(&self, symbol: Symbol) -> bool {
        let (Item::Frozen(owner, _) | Item::Static(Field { owner, .. })) = self.front.item(symbol) else {
            return false;
        };
        owner.def().is_some_and(|def| def.assembly.is_corelib() && HOLDERS_OF_EMPTIES.contains(&def.name))
    }

    fn are_distinct(&self, left: Symbol, right: Symbol) -> bool {
        match (self.front.item(left), self.front.item(right)) {
            (Item::Type(left), Item::Type(right)) => left.is_same(right) == Some(false),
            (Item::String(_), Item::String(_) | Item::Type(_)) | (Item::Type(_), Item::String(_)) => true,
            (Item::Pointer(left), Item::Pointer(right)) => left.open_form() != right.open_form(),
            _ => false,
        }
    }

    fn read(&self, symbol: Symbol, offset: u32, access: Access) -> Option<Op> {
        let word = |ty: Type| (access.size() == 4).then(|| Op::Symbol(self.type_symbol(ty), 0));
        match (self.front.item(symbol), offset) {
            (Item::String(_), 0) => word(self.front.primitive(Primitive::String)),
            (Item::String(text), ARRAY_LENGTH) => read_bytes((text.0.len() as u32).to_le_bytes().into_iter(), access),
            (Item::String(text), ARRAY_ELEMENTS..) if offset.is_multiple_of(2) => {
                let units = text.0.get((offset - ARRAY_ELEMENTS) as usize / 2..)?;
                read_bytes(units.iter().flat_map(|unit| unit.to_le_bytes()), access)
            }
            (Item::Singleton(ty), 0) => word(ty),
            (Item::Type(_), 0) => word(self.front.runtime_type()),
            (Item::Type(ty), _) if ty.is_leaf() => None,
            (Item::Type(ty), type_data::RELATED) => word(types::related(ty)?),
            (Item::Type(ty), type_data::FLAGS) => {
                read_bytes(types::flags(self.front, ty).to_le_bytes().into_iter(), access)
            }
            (Item::Static(field), _) if field.is_constant_data() => {
                read_bytes(field.def.initial_data().ok()??.get(offset as usize..)?.iter().copied(), access)
            }
            (item, _) => self.read_frozen(item, offset, access),
        }
    }

    fn object_layout(&self, class: Symbol) -> Option<Arc<Layout>> {
        let ty = self.front.ty(class).filter(|&ty| ty.def().is_some() && !self.front.has_finalizer(ty))?;
        if !ty.is_value_type() {
            return Some(ty.layout().ok()?.contents.clone());
        }
        let value = &ty.shape().ok()?.layout;
        let parts = value.parts.iter().map(|&(offset, access)| (OBJECT_HEADER + offset, access));
        let parts = [(0, Access::I32)].into_iter().chain(parts).collect();
        Some(Arc::new(Layout { size: OBJECT_HEADER + value.size, parts, complete: value.complete }))
    }
}
