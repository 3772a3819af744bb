//! Marks everything that the roots need. An override is kept only if its type is constructed and its slot is called.

use cilica_cil::Primitive;
use cilica_import::{Code, Frontend, Role, Selector};
use cilica_ir::Function;
use cilica_types::limits::INSTANTIATIONS;
use cilica_types::{Error, ErrorKind, MethodDef, Result, Type, TypeDef, TypeKind};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::graph::{Graph, Node, Reason, family};
use crate::reflect::{Keeping, Policy, Reflection};
use crate::uses::Uses;

/// How many instantiations of one shortcut are compiled. Each can make a class that needs more of them.
const SHORTCUT_LIMIT: u32 = 64;

/// Types and selectors that meet when they are filed under one family, each with its node.
#[derive(Default)]
struct Meeting {
    types: Vec<(Type, usize)>,
    selectors: Vec<(Selector, usize)>,
}

struct Marker {
    front: &'static Frontend,
    graph: Graph,
    /// By family, and by whether the selectors are static.
    meetings: FxHashMap<(Type, bool), Meeting>,
    /// Pairs whose row entries are yet to be resolved.
    met: Vec<((Type, usize), (Selector, usize))>,
    /// How often each shortcut has been taken, in the run that decides it.
    shortcuts: Option<FxHashMap<MethodDef, u32>>,
}

/// Guesses must not fail a build, so a scan that passes a limit is repeated with each allowance divided by these.
const THRIFTS: [usize; 3] = [1, 8, 64];

/// Analyses the program whose functions `compile` gives. It is called in parallel, once for each piece of open code.
pub fn mark(
    front: &'static Frontend,
    roots: &[Code],
    constructed: &[Type],
    keeping: Keeping,
    compile: impl Fn(Code) -> Result<Function> + Sync,
) -> Result<Graph> {
    let mut thrifts = THRIFTS.into_iter().peekable();
    loop {
        let shortcuts = matches!(keeping, Keeping::Decide(_)).then(FxHashMap::default);
        let mut marker =
            Marker { front, graph: Graph::default(), meetings: FxHashMap::default(), met: Vec::new(), shortcuts };
        let root = Reason { text: "is a root", from: None, and: None };
        roots.iter().for_each(|&code| marker.add(Node::Code(code), root));
        [front.runtime_type()].iter().chain(constructed).for_each(|&ty| marker.add(Node::Constructed(ty), root));
        let mut policy = None;
        match keeping {
            Keeping::Decide(keep) => policy = thrifts.next().map(|own| Policy::new(front, keep, own)).transpose()?,
            Keeping::Repeat(decided) => marker.graph.reflection = decided.clone(),
        }
        let overflow = run(&mut marker, &mut policy, &compile)?;
        let has_guessed = policy.as_ref().is_some_and(|own| own.kept.uses_guesses());
        if has_guessed && thrifts.peek().is_some() && (overflow.is_some() || has_too_many_classes(&marker.graph)) {
            continue;
        }
        if let Some(policy) = policy {
            marker.graph.reflection = policy.kept.into();
        }
        return overflow.map_or(Ok(marker.graph), Err);
    }
}

fn has_too_many_classes(graph: &Graph) -> bool {
    graph.constructed().count() >= usize::from(u16::MAX)
}

/// Marks until nothing is left, or until a method has too many instantiations, for which it gives the error.
fn run(
    marker: &mut Marker,
    policy: &mut Option<Policy>,
    compile: &(impl Fn(Code) -> Result<Function> + Sync),
) -> Result<Option<Error>> {
    let (front, mut next) = (marker.front, 0);
    let mut instantiations = FxHashMap::default();
    while next < marker.graph.nodes.len() {
        // The cheap nodes are followed first, so that the costly ones come in large batches.
        let mut batch = Vec::new();
        while next < marker.graph.nodes.len() {
            match marker.graph.nodes[next].0 {
                Node::Code(code) => batch.push((code, next)),
                node => marker.follow(node, next),
            }
            next += 1;
            if next == marker.graph.nodes.len() {
                marker.resolve_rows()?;
            }
        }
        if let Err(overflow) = batch.iter().try_for_each(|&(code, _)| count_instantiation(code, &mut instantiations)) {
            return Ok(Some(overflow));
        }
        let with_uses = |function: Function| (Uses::of(front, &function), function);
        let compiled: Vec<_> =
            batch.par_iter().with_max_len(4).map(|&(code, _)| compile(code).map(with_uses)).collect();
        for ((code, index), result) in batch.into_iter().zip(compiled) {
            let (mut uses, function) = result?;
            marker.graph.functions.push((code, function));
            marker.graph.calls.push(std::mem::take(&mut uses.calls));
            marker.add_uses(uses, index);
        }
        if next == marker.graph.nodes.len() {
            let decided = marker.graph.reflection.clone();
            policy.iter_mut().for_each(|policy| policy.update(&marker.graph));
            marker.add_reflection(policy.as_ref().map_or(&decided, |policy| &policy.kept));
        }
    }
    Ok(None)
}

/// Recursion over value types ends at a depth, but one that branches would take too long to get there.
fn count_instantiation(code: Code, counts: &mut FxHashMap<MethodDef, u32>) -> Result<()> {
    let Code::Method(method, Role::Body) = code else { return Ok(()) };
    let count = counts.entry(method.def).or_default();
    *count += 1;
    if *count <= INSTANTIATIONS {
        return Ok(());
    }
    Err(ErrorKind::Fatal.because(format!(
        "{} has more than {INSTANTIATIONS} instantiations over value types. If a generic method calls itself \
         with ever larger structs, make one of them a class.",
        method.def
    )))
}

impl Marker {
    fn add(&mut self, node: Node, reason: Reason) {
        let Graph { nodes, indices, .. } = &mut self.graph;
        indices.entry(node).or_insert_with(|| {
            nodes.push((node, reason));
            nodes.len() - 1
        });
    }

    fn add_reflection(&mut self, kept: &Reflection) {
        let reason = Reason { text: "is kept for reflection", from: None, and: None };
        kept.needs.iter().for_each(|&node| self.add(node, reason));
        self.graph.address_taken.extend(kept.pointers.iter());
    }

    fn add_uses(&mut self, uses: Uses, from: usize) {
        for (node, text) in uses.nodes {
            self.add(node, Reason { text, from: Some(from), and: None });
        }
        self.graph.address_taken.extend(uses.pointers);
    }

    fn follow(&mut self, node: Node, index: usize) {
        let mut uses = Uses::default();
        match node {
            Node::Named(ty) => named_uses(ty, &mut uses),
            Node::Argument(ty) => {
                uses.nodes.push((Node::Named(ty), "is named as"));
                self.file_type(ty, index, true);
            }
            Node::Constructed(ty) => {
                uses.nodes.push((Node::Named(ty), "is named as"));
                let boxed = ty.element().map(|element| element.nullable_argument().unwrap_or(element));
                let boxed = boxed.filter(|&element| element.is_value_type() && !is_framework_internal(element));
                uses.nodes.extend(boxed.map(|element| (Node::Constructed(element.open_form()), "can be boxed from")));
                self.file_type(ty, index, false);
            }
            Node::Frozen(item) => {
                let frozen = self.front.frozen(item).expect("it was marked for that");
                uses.nodes.extend(frozen.class.map(|class| (Node::Constructed(class.open_form()), "is the type of")));
                frozen.links.iter().for_each(|&(_, target)| uses.item(self.front, target));
            }
            Node::Selector(selector) => {
                let owner = match selector {
                    Selector::Method(method) => method.owner,
                    _ => self.front.primitive(Primitive::Object),
                };
                let meeting = self.meetings.entry((family(owner), selector.is_static())).or_default();
                meeting.selectors.push((selector, index));
                self.met.extend(meeting.types.iter().map(|&ty| (ty, (selector, index))));
            }
            Node::Code(_) => unreachable!("code is compiled in batches"),
        }
        self.add_uses(uses, index);
    }

    fn file_type(&mut self, ty: Type, index: usize, is_static: bool) {
        let object = ty.is_interface().then(|| self.front.primitive(Primitive::Object));
        for ancestor in ty.ancestry().chain(object).chain(ty.interfaces().iter().copied()) {
            let family = family(ancestor);
            let meeting = self.meetings.entry((family, is_static)).or_default();
            if meeting.types.last() == Some(&(ty, index)) {
                continue;
            }
            meeting.types.push((ty, index));
            self.met.extend(meeting.selectors.iter().map(|&selector| ((ty, index), selector)));
            if !is_static {
                self.graph.instances.entry(family).or_default().push(ty);
            }
        }
    }

    fn waives(&mut self, code: Code) -> bool {
        let (Code::Method(method, _), Some(counts)) = (code, &mut self.shortcuts) else { return false };
        if !self.front.is_shortcut(method) || self.graph.has(Node::Code(code)) {
            return false;
        }
        let count = counts.entry(method.def).or_default();
        *count += 1;
        (*count > SHORTCUT_LIMIT).then(|| self.front.waive(method)).is_some()
    }

    fn resolve_rows(&mut self) -> Result<()> {
        let (front, met) = (self.front, std::mem::take(&mut self.met));
        let resolve = |&((ty, _), (selector, _)): &_| front.row_entry(ty, selector);
        let entries: Vec<_> = met.par_iter().with_min_len(32).map(resolve).collect();
        for (((ty, type_index), (selector, selector_index)), entry) in met.into_iter().zip(entries) {
            let entry = match entry {
                Ok(Some((code, _))) if self.waives(code) => front.row_entry(ty, selector),
                entry => entry,
            };
            let entry = entry.map_err(|error| ErrorKind::Fatal.because(format!("{ty} cannot be loaded: {error}")))?;
            let Some((code, is_ambiguous)) = entry else { continue };
            self.graph.implementations.entry(selector).or_default().push((ty, code));
            self.graph.ambiguous.extend(is_ambiguous.then_some(selector));
            self.graph.address_taken.insert(code);
            let reason = Reason { text: "implements", from: Some(selector_index), and: Some(type_index) };
            self.add(Node::Code(code), reason);
        }
        Ok(())
    }
}

fn named_uses(ty: Type, uses: &mut Uses) {
    let mut name = |part: Type, text| {
        let (open, leaves) = part.open();
        uses.nodes.extend((!part.is_leaf()).then_some((Node::Named(open), text)));
        uses.arguments(&leaves);
    };
    ty.base().into_iter().for_each(|base| name(base, "is the base of"));
    ty.children().iter().for_each(|&child| name(child, "is part of"));
    // Variance compares an interface's arguments, and a default method receives them.
    for interface in ty.interfaces() {
        uses.arguments(&interface.open().1);
    }
    // The overlay makes these from a type pointer alone.
    if ty.is_enum() || matches!(ty.kind, TypeKind::Array(..)) {
        uses.nodes.push((Node::Constructed(ty), "can be made from"));
    }
}

/// The framework never hands out arrays of its private structs, so nothing boxes their elements.
fn is_framework_internal(ty: Type) -> bool {
    ty.def().is_some_and(|def| {
        def.assembly.is_framework && !std::iter::successors(Some(def), |def| def.enclosing).all(TypeDef::is_public)
    })
}
