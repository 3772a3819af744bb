//! Signatures, generic parameters, and what is known of a type besides its members.

use cilica_cil::{Primitive, Table, Token};
use cilica_import::{Item, type_data};
use cilica_ir::Section;
use cilica_types::{Result, Type, TypeDef, TypeKind};

use super::record::Word;
use super::{Metadata, Parameter, type_word};
use crate::data::{Blob, Datum, Linker};
use crate::graph::Node;
use crate::reflect::Feature;

/// The flags of a type that can be allocated or boxed, that can be a shared type argument, and that is open.
const CONSTRUCTED: u32 = 0x0400_0000;
const ARGUMENT: u32 = 0x0800_0000;
const OPEN: u32 = 0x2000_0000;

impl Linker<'_> {
    /// The flags that only reflection reads.
    pub(in crate::data) fn reflection_flags(&self, ty: Type) -> u32 {
        let (graph, open) = (self.plan.graph, ty.open_form());
        let flags = [(CONSTRUCTED, Node::Constructed(open)), (ARGUMENT, Node::Argument(open))];
        flags
            .into_iter()
            .filter(|&(_, node)| self.reflection().is_used() && graph.has(node))
            .map(|(flag, _)| flag)
            .sum()
    }

    /// A type's data, a tagged node, or a tagged variable.
    pub(super) fn signature(&self, ty: Type) -> Word {
        let variable = |kind: u32, index: u32| Word::Number(index << 4 | kind << 2 | 3);
        // A type that no code names is left for the loader, which can give it abilities that its data would lack.
        let is_spelt_out = || {
            let is_compiled =
                self.plan.graph.has(Node::Named(ty.open_form())) || self.reflection().types.has(ty.open_form());
            self.reflection().resolver.is_some() && !ty.children().is_empty() && !is_compiled
        };
        match ty.kind {
            TypeKind::Variable(index) => variable(0, index),
            TypeKind::MethodVariable(index) => variable(1, index),
            TypeKind::Leaf(index) => variable(2, index),
            _ if ty.has_variables || ty.has_leaves || is_spelt_out() => Word::Link(Metadata::Signature(ty).into(), 1),
            _ => type_word(ty),
        }
    }

    pub(super) fn signatures(&self, types: impl IntoIterator<Item = Type>) -> Word {
        Word::list(types.into_iter().map(|ty| self.signature(ty)))
    }

    pub(super) fn signature_node(&self, ty: Type) -> Vec<Word> {
        let head = match ty.kind {
            TypeKind::Named(def, _) => type_word(def.ty()),
            TypeKind::Pointer(_) => Word::Number(1),
            TypeKind::ByRef(_) => Word::Number(2),
            TypeKind::Array(_, rank) => Word::Number(3 + rank),
            _ => Word::Number(3),
        };
        [head].into_iter().chain(ty.children().iter().map(|&child| self.signature(child))).collect()
    }

    /// Ends a definition's `info` with the word that points at its description.
    pub(in crate::data) fn link_description(&self, blob: &mut Blob, def: TypeDef) {
        if self.reflection().is_used() {
            blob.bytes.resize(blob.bytes.len().next_multiple_of(4), 0);
            if self.description(def).iter().all(|word| *word == Word::NONE) {
                blob.push_word(0);
            } else {
                blob.push_link(Metadata::Description(def).into(), 0);
            }
        }
    }

    pub(super) fn description(&self, def: TypeDef) -> Vec<Word> {
        let kept = self.reflection();
        let formal = Some(def.formal()).filter(|_| def.arity() > 0 && kept.resolver.is_some());
        vec![
            Word::Number(if kept.uses(Feature::Tokens) { def.token().0 } else { 0 }),
            def.enclosing.filter(|_| kept.uses(Feature::Nesting)).map_or(Word::NONE, |outer| type_word(outer.ty())),
            formal.and_then(Type::base).map_or(Word::NONE, |base| self.signature(base)),
            self.signatures(formal.map(Type::interface_map).unwrap_or_default()),
            self.attributes(def.assembly, def.token()),
            if kept.described.contains(&def) { Word::of(Metadata::Members(def)) } else { Word::NONE },
        ]
    }

    fn constraints(
        Parameter(def, owner, index): Parameter,
    ) -> Result<(cilica_cil::GenericParamRow<'static>, Vec<Type>)> {
        let row = def.assembly.image.generic_params(owner)?.swap_remove(index);
        let tokens = def.assembly.image.generic_param_constraints(row.row)?;
        Ok((row, tokens.into_iter().filter_map(|token| def.assembly.formal_type(token).ok()).collect()))
    }

    pub(super) fn parameter_type(&self, parameter @ Parameter(def, owner, index): Parameter) -> Result<Blob> {
        let front = self.plan.front;
        let (_, constraints) = Self::constraints(parameter)?;
        let is_class = |ty: &Type| ty.def().is_some() && !ty.is_interface() && !ty.has_variables;
        let base = constraints.iter().copied().find(is_class).unwrap_or(front.primitive(Primitive::Object));
        let is_of_method = owner.table() == Some(Table::MethodDef);
        let mut blob = Blob::new(Section::Plain);
        blob.put(0, &[0; type_data::ROW as usize]);
        blob.item(0, Item::Type(front.runtime_type()));
        blob.put(type_data::FLAGS, &OPEN.to_le_bytes());
        blob.put(type_data::REFERENCES, &(if is_of_method { owner.0 } else { 0 }).to_le_bytes());
        blob.put(type_data::ELEMENT_TYPE, &[if is_of_method { 0x1e } else { 0x13 }, index as u8]);
        blob.item(type_data::PARENT, Item::Type(base));
        blob.item(type_data::RELATED, Item::Type(def.ty()));
        blob.link(type_data::INFO, Metadata::ParameterInfo(parameter).into());
        blob.put(type_data::TAIL, &(type_data::ROW as u16).to_le_bytes());
        // With these it can be assigned to what its constraints can.
        let implied = constraints.iter().flat_map(|own| [own].into_iter().chain(own.interfaces()));
        let is_asked =
            |ty: &&Type| ty.is_interface() && !ty.has_variables && self.plan.graph.has(Node::Named(ty.open_form()));
        let interfaces: Vec<_> = implied.filter(is_asked).filter(|_| self.reflection().is_used()).take(255).collect();
        blob.put(type_data::INTERFACE_COUNT, &[interfaces.len() as u8]);
        interfaces.into_iter().for_each(|&own| blob.push_link(Datum::Item(Item::Type(own)), 0));
        Ok(blob)
    }

    /// A parameter's `info` holds its flags where an enum's holds its members. Its description follows in place.
    pub(super) fn parameter_info(&self, parameter @ Parameter(def, ..): Parameter) -> Result<Blob> {
        const PUBLIC: u32 = 1;
        let (row, constraints) = Self::constraints(parameter)?;
        let token = Token::new(Table::GenericParam, row.row);
        let Word::Record(name) = Word::bytes(&[row.name.as_bytes(), &[0]].concat()) else {
            unreachable!("bytes are a record")
        };
        let mut words = vec![
            Word::Number(PUBLIC),
            Word::NONE,
            Word::Number(row.flags.into()),
            Word::of(Datum::AssemblyName(def.assembly)),
        ];
        words.extend(name);
        if self.reflection().is_used() {
            let constraints = self.signatures(constraints.into_iter().filter(|_| self.reflection().resolver.is_some()));
            let attributes = self.attributes(def.assembly, token);
            let is_wanted =
                constraints != Word::NONE || attributes != Word::NONE || self.reflection().uses(Feature::Tokens);
            let description = [Word::Number(token.0), Word::NONE, Word::NONE, constraints, attributes, Word::NONE];
            words.push(Word::Record(description.into_iter().filter(|_| is_wanted).collect()));
        }
        Ok(super::record::flatten(Metadata::ParameterInfo(parameter).into(), words))
    }
}
