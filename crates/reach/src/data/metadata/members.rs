//! The members of a type, their attributes, and the code that runs them.

use cilica_cil::{Table, Token};
use cilica_import::{Code, Item, Role, TypeRole};
use cilica_types::{Assembly, Field, FieldDef, Method, MethodDef, Result, Type, TypeDef};

use super::record::Word;
use super::{Metadata, Parameter, pointer_word, type_word};
use crate::data::{Datum, Linker};
use crate::graph::Node;
use crate::reflect::Feature;
use crate::reflect::attributes::{self, Payload, Target, Value};
use crate::reflect::entries::Entry;

/// Whether it is a template to instantiate over the leaves, and then that template or the pointer itself.
fn open_pointer(code: Code) -> [Word; 2] {
    match code.has_hidden_context() {
        true => [Word::Number(1), Word::of(Datum::Template(Item::Pointer(code)))],
        false => [Word::NONE, pointer_word(code)],
    }
}

impl Linker<'_> {
    pub(super) fn members(&self, def: TypeDef) -> Result<Vec<Word>> {
        let (kept, assembly, image) = (self.reflection(), def.assembly, def.assembly.image);
        let is_found = |kind, name| kept.uses(kind) && kept.can_find(def, name);
        let properties = image.properties(def.row)?.into_iter().filter(|own| is_found(Feature::Properties, own.name));
        let events = image.events(def.row)?.into_iter().filter(|own| is_found(Feature::Events, own.name));
        let properties: Vec<_> =
            properties.map(|own| (own.name, Token::new(Table::Property, own.row), [own.getter, own.setter])).collect();
        let events: Vec<_> =
            events.map(|own| (own.name, Token::new(Table::Event, own.row), [own.adder, own.remover])).collect();
        let accessors: rustc_hash::FxHashSet<u32> =
            properties.iter().chain(&events).flat_map(|own| own.2).flatten().collect();
        let is_listed = |method: &MethodDef| match method.name {
            ".ctor" | ".cctor" => kept.uses(Feature::Constructors) || kept.uses(Feature::Methods),
            name => is_found(Feature::Methods, name) || accessors.contains(&method.row),
        };
        let methods: Vec<_> =
            def.methods().flatten().filter(is_listed).map(|method| self.method(method)).collect::<Result<_>>()?;
        let pair = |(name, token, rows): (_, Token, [Option<u32>; 2])| {
            let [first, second] =
                rows.map(|row| Word::Number(row.map_or(0, |row| Token::new(Table::MethodDef, row).0)));
            [Word::name(name), Word::Number(token.0), first, second, self.attributes(assembly, token)]
        };
        let nested = def.nested_types().into_iter().filter(|own| is_found(Feature::NestedTypes, own.name));
        Ok(vec![
            Word::rows(
                def.fields()?.iter().filter(|own| is_found(Feature::Fields, own.name)).map(|&field| self.field(field)),
            ),
            Word::rows(methods),
            Word::rows(properties.into_iter().map(pair)),
            Word::rows(events.into_iter().map(pair)),
            Word::list(nested.map(|inner| type_word(inner.ty()))),
        ])
    }

    /// A signature that does not load is 0.
    fn field(&self, def: FieldDef) -> [Word; 7] {
        let assembly = def.owner.assembly;
        let entry = |&owner: &Type| {
            let [is_template, target] = match def.is_static() {
                true => open_pointer(Code::Type(owner, TypeRole::Static(def))),
                false => [Word::NONE, Word::Number(Field { def, owner }.offset().unwrap_or(0))],
            };
            [self.signatures(owner.args().iter().copied()), is_template, target, Word::NONE, Word::NONE]
        };
        [
            Word::name(def.name),
            Word::Number(def.token().0),
            Word::Number(def.flags.into()),
            def.ty().map_or(Word::NONE, |ty| self.signature(ty)),
            self.attributes(assembly, def.token()),
            self.constant(assembly, def.token()),
            Word::rows(self.reflection().fields.get(&def).into_iter().flatten().map(entry)),
        ]
    }

    fn method(&self, def: MethodDef) -> Result<[Word; 7]> {
        let (assembly, image) = (def.assembly(), def.assembly().image);
        let types = def.signature().map(|own| [&[own.result], &own.params[..]].concat()).unwrap_or_default();
        let mut parameters: Vec<_> = types.into_iter().map(|ty| [self.signature(ty), Word::NONE, Word::NONE]).collect();
        for row in image.method_def(def.row)?.params {
            let (param, token) = (image.param(row)?, Token::new(Table::Param, row));
            let Some([_, name, extras]) = parameters.get_mut(usize::from(param.sequence)) else { continue };
            let rest = vec![
                Word::Number(param.flags.into()),
                self.attributes(assembly, token),
                self.constant(assembly, token),
            ];
            *name = if param.name.is_empty() { Word::NONE } else { Word::name(param.name) };
            *extras = if rest.iter().all(|word| *word == Word::NONE) { Word::NONE } else { Word::Record(rest) };
        }
        let is_vararg = def.signature().is_ok_and(|own| own.is_vararg);
        let generics =
            (0..image.generic_params(def.token())?.len()).map(|index| Parameter(def.owner, def.token(), index));
        let entries =
            self.reflection().methods.get(&def).into_iter().flatten().filter_map(|&method| self.entry(method));
        Ok([
            Word::name(def.name),
            Word::Number(def.token().0),
            Word::Number(u32::from(def.flags) | u32::from(def.impl_flags) << 16 | u32::from(is_vararg) << 31),
            Word::rows(parameters),
            Word::list(generics.map(|parameter| Word::of(Metadata::Parameter(parameter)))),
            self.attributes(assembly, def.token()),
            Word::rows(entries),
        ])
    }

    /// The type arguments of an open method: its owner's, and then its own.
    pub(super) fn pattern(&self, method: Method) -> Word {
        self.signatures(method.owner.args().iter().chain(method.args.iter()).copied())
    }

    fn entry(&self, method: Method) -> Option<[Word; 5]> {
        let entry = Entry::of(method, self.reflection().features)?;
        let [is_template, target] = open_pointer(entry.target);
        let offset = entry.slot.map(|slot| [Word::NONE, Word::Number(self.plan.rows.offset(slot))]);
        let extras = entry.extras.into_iter().map(open_pointer).chain(offset).chain(self.delegate_stubs(method));
        Some([self.pattern(method), is_template, target, pointer_word(entry.invoker), Word::rows(extras)])
    }

    /// What the program's own delegates of a static method hold, open and bound. Reflection's must equal them.
    fn delegate_stubs(&self, method: Method) -> Vec<[Word; 2]> {
        let stubs = [false, true].map(|is_bound| Code::Method(method, Role::Delegate(is_bound)));
        let stubs = stubs.map(|stub| self.plan.graph.has(Node::Code(stub)).then(|| pointer_word(stub)));
        let is_wanted = self.reflection().uses(Feature::Delegates) && stubs != [None, None];
        stubs.into_iter().filter(|_| is_wanted).map(|stub| [Word::NONE, stub.unwrap_or(Word::NONE)]).collect()
    }

    fn constant(&self, assembly: Assembly, token: Token) -> Word {
        attributes::constant(assembly, token).map_or(Word::NONE, |value| Word::Record(self.value(&value).into()))
    }

    fn value(&self, value: &Value) -> [Word; 3] {
        let payload = match &value.payload {
            Payload::Null => Word::NONE,
            Payload::Bytes(bytes) => Word::bytes(bytes),
            Payload::Text(text) => Word::of(Datum::Item(Item::String(self.plan.front.text(text)))),
            Payload::Type(ty) => type_word(*ty),
            Payload::Array(elements) => {
                Word::Record(vec![Word::rows(elements.iter().map(|element| self.value(element)))])
            }
        };
        [type_word(value.ty), Word::Number(value.is_boxed.into()), payload]
    }

    /// The pointer and the invoker of an attribute's constructor or setter, which are 0 if it was not compiled.
    fn attribute_call(&self, method: Method) -> [Word; 2] {
        let entry =
            Entry::of(method, Default::default()).filter(|_| self.reflection().attribute_code.contains(&method));
        entry.map_or([Word::NONE; 2], |entry| [entry.target, entry.invoker].map(pointer_word))
    }

    pub(super) fn attributes(&self, assembly: Assembly, token: Token) -> Word {
        let named = |(name, target, value): &(&'static str, Target, Value)| {
            let place = match *target {
                Target::Field(field) => [Word::Number(field.offset().unwrap_or(0)), Word::NONE],
                Target::Setter(setter) => self.attribute_call(setter),
            };
            let is_field = Word::Number(matches!(target, Target::Field(_)).into());
            [Word::name(name), is_field].into_iter().chain(place).chain(self.value(value))
        };
        Word::list(self.reflection().attributes(assembly, token).iter().map(|attribute| {
            let constructor = attribute.constructor;
            let arguments = Word::rows(attribute.arguments.iter().map(|value| self.value(value)));
            let head = [type_word(constructor.owner), Word::Number(constructor.def.token().0)];
            let rest = [arguments, Word::rows(attribute.named.iter().map(named))];
            Word::Record(head.into_iter().chain(self.attribute_call(constructor)).chain(rest).collect())
        }))
    }
}
