//! Keeps single members, attributes and types: lists them, and asks the marker for what they need.

use cilica_cil::{Table, Token};
use cilica_import::{Code, Item, Role, TypeRole};
use cilica_types::{Assembly, Field, Method, Type, TypeDef, TypeKind};

use super::attributes::{self, Payload, Value};
use super::entries::Entry;
use super::subjects::{Level, VALUE_DEPTH_LIMIT};
use super::{Feature, Policy};
use crate::graph::Node;
use crate::origin::{Origin, origin};
use crate::uses::Uses;

impl Policy {
    pub(super) fn need(&mut self, node: Node) {
        self.kept.needs.insert(node);
    }

    fn need_arguments(&mut self, item: Item) {
        let mut uses = Uses::default();
        uses.arguments(&item.open().1);
        self.kept.needs.extend(uses.nodes.into_iter().map(|(node, _)| node));
    }

    pub(super) fn point_at(&mut self, code: Code) {
        self.need_arguments(Item::Code(code));
        self.need(Node::Code(code.open_form()));
        self.kept.pointers.insert(code.open_form());
    }

    /// Lets the overlay allocate a class or an array, or box a value.
    pub(super) fn construct(&mut self, ty: Type) {
        let ty = ty.nullable_argument().inspect(|_| self.lay_out(ty)).unwrap_or(ty);
        let is_plain = |ty: Type| {
            ty.load().is_ok()
                && ty.shape().is_ok()
                && ty.is_by_ref_like().is_ok_and(|is| !is)
                && !ty.is("System", "Void")
        };
        let can_exist = match ty.kind {
            TypeKind::Named(def, _) => {
                !def.is_abstract() && !ty.is_generic_definition() && is_plain(ty) && ty.layout().is_ok()
            }
            TypeKind::Vector(element) | TypeKind::Array(element, _) => {
                is_plain(element) && !element.is_generic_definition()
            }
            _ => false,
        };
        if can_exist && !ty.has_variables && ty.value_depth <= 2 * VALUE_DEPTH_LIMIT {
            self.need_arguments(Item::Type(ty));
            self.need(Node::Constructed(ty.open_form()));
            self.kept.types.insert(ty.open_form());
        }
    }

    /// Lets the overlay hold a value of this type for the length of a call.
    fn lay_out(&mut self, ty: Type) {
        if ty.is_value_type() && !ty.has_variables {
            self.kept.types.insert(ty.open_form());
        }
    }

    /// Lets the overlay hand out a value of this type, or the value that it points at.
    pub(super) fn hand_out(&mut self, ty: Type) {
        match ty.kind {
            TypeKind::ByRef(target) => self.hand_out(target),
            _ if ty.is_value_type() => self.construct(ty),
            _ => {}
        }
    }

    pub(super) fn describe(&mut self, def: TypeDef) {
        if !self.kept.features.has_members() {
            return;
        }
        if self.kept.described.insert(def) {
            let signatures = def.methods().flatten().filter_map(|method| method.signature().ok());
            let fields = def.fields().unwrap_or_default().iter().filter_map(|field| field.ty().ok());
            for ty in signatures.flat_map(|own| own.params.iter().copied().chain([own.result])).chain(fields) {
                self.kept.interfaces.extend(ty.def().filter(|_| ty.is_interface()));
            }
            let constants =
                member_tokens(def).into_iter().filter_map(|token| attributes::constant(def.assembly, token));
            constants.filter(|_| !def.assembly.is_framework).for_each(|value| self.hand_out(value.ty));
            if def.ty().is_enum() {
                self.hand_out(def.ty().underlying());
            }
        }
        self.keep_attributes(def, true);
    }

    /// For a member that the program names itself, which needs its type and the bases listed.
    fn describe_owner(&mut self, owner: Type) {
        self.see(owner, Level::Described);
    }

    pub(super) fn keep_method(&mut self, method: Method) {
        let method = method.open_form();
        if self.methods.insert(method) {
            self.kept.methods.entry(method.def).or_default().push(method);
            self.mark_method(method);
        }
    }

    pub(super) fn mark_method(&mut self, method: Method) {
        let Some((entry, signature)) = Entry::of(method, self.kept.features).zip(method.signature().ok()) else {
            return;
        };
        self.kept.needs.extend(entry.slot.map(Node::Selector));
        entry.code().for_each(|code| self.point_at(code));
        if method.def.name == ".ctor" {
            self.construct(method.owner);
        }
        // Any delegate type may be asked for, but few are, so theirs wait for `keep_delegate_type`.
        if !method.owner.is_delegate() {
            self.hand_out(signature.result);
        }
        for &ty in &signature.params {
            match ty.kind {
                TypeKind::ByRef(_) if !method.owner.is_delegate() => self.hand_out(ty),
                // Its default value is boxed.
                _ if ty.is_enum() => self.hand_out(ty),
                _ => self.lay_out(ty),
            }
        }
    }

    pub(super) fn keep_field(&mut self, field: Field) {
        let field = Field { owner: field.owner.open_form(), ..field };
        let Some(ty) = field.ty().ok().filter(|ty| ty.shape().is_ok()) else { return };
        self.hand_out(ty);
        let has_place = if field.def.is_static() { !field.def.is_literal() } else { field.offset().is_ok() };
        if has_place && self.fields.insert(field) {
            self.kept.fields.entry(field.def).or_default().push(field.owner);
            if field.def.is_static() {
                self.point_at(Code::Type(field.owner, TypeRole::Static(field.def)));
            }
        }
    }

    pub(super) fn keep_handle(&mut self, method: Method) {
        self.describe_owner(method.owner);
        if method.owner.is_generic_definition() {
            return;
        }
        if method.args.is_empty() && method.def.signature().is_ok_and(|own| own.generic_count > 0) {
            self.keep_generic_method(method.owner, method.def, self.origin(method.def.owner));
        } else if self.uses(if method.def.name == ".ctor" { Feature::Construct } else { Feature::Invoke }) {
            self.keep_method(method);
        }
    }

    pub(super) fn keep_field_handle(&mut self, field: Field) {
        self.describe_owner(field.owner);
        if self.uses(Feature::FieldValues) && !field.owner.is_generic_definition() {
            self.keep_field(field);
        }
    }

    pub(super) fn keep_delegate_target(&mut self, code: Code) {
        let Code::Method(method, role) = code else { return };
        if matches!(role, Role::Filter(..))
            || method.def.name == ".cctor"
            || self.front.is_overlay(method.def.assembly())
        {
            return;
        }
        self.kept.delegate_targets.insert(code);
        self.point_at(code);
        self.keep_handle(method);
    }

    /// Lets the overlay make and call delegates of this type; with boxed arguments too, if it is likely to be wanted.
    pub(super) fn keep_delegate_type(&mut self, ty: Type, is_likely: bool) {
        let Some(def) = ty.def().filter(|_| !ty.is_generic_definition()) else { return };
        let Ok(invoke) = def.method("Invoke").map(|def| ty.member(def)) else { return };
        self.describe_owner(ty);
        self.construct(ty);
        self.keep_method(invoke);
        if let Some(signature) = invoke.signature().ok().filter(|_| is_likely) {
            signature.params.iter().chain([&signature.result]).for_each(|&own| self.hand_out(own));
        }
    }

    /// Compiles what makes the attributes of a type, or those of its members.
    pub(super) fn keep_attributes(&mut self, def: TypeDef, of_members: bool) {
        let is_whole = self.kept.listed_rows.contains(&(def.assembly, def.token()));
        let state = (self.kept.features, self.kept.attribute_classes.len(), is_whole);
        if self.uses(Feature::Attributes) && self.attributed.insert((def, of_members), state) != Some(state) {
            let parameters = generic_tokens(def.assembly, def.token());
            let tokens = if of_members { member_tokens(def) } else { parameters.chain([def.token()]).collect() };
            tokens.into_iter().for_each(|token| self.keep_attributes_of(def.assembly, token));
        }
    }

    /// For a type of the framework whose attributes the program may list.
    pub(super) fn keep_every_attribute(&mut self, def: TypeDef) {
        if self.kept.listed_rows.insert((def.assembly, def.token())) {
            self.kept.listed_rows.extend(member_tokens(def).into_iter().map(|token| (def.assembly, token)));
        }
        self.keep_attributes(def, false);
        if self.kept.described.contains(&def) {
            self.keep_attributes(def, true);
        }
    }

    pub(super) fn keep_assembly_attributes(&mut self, assembly: Assembly) {
        for table in [Table::Assembly, Table::Module] {
            self.keep_attributes_of(assembly, Token::new(table, 1));
        }
    }

    fn keep_attributes_of(&mut self, assembly: Assembly, token: Token) {
        for attribute in self.kept.attributes(assembly, token) {
            let class = attribute.constructor.owner;
            for method in attribute.methods() {
                if self.kept.attribute_code.insert(method) {
                    let entry = Entry::of(method, Default::default());
                    entry.into_iter().flat_map(Entry::code).for_each(|code| self.point_at(code));
                }
            }
            self.construct(class);
            if origin(self.front, assembly) == Origin::Own {
                attribute.arguments.iter().for_each(|value| self.suggest_boxed(value));
            }
            for value in attribute.arguments.iter().chain(attribute.named.iter().map(|named| &named.2)) {
                self.keep_value(value, attribute.constructor.def.owner, assembly);
            }
        }
    }

    /// `Attribute.Equals` and `GetHashCode` read fields by reflection.
    pub(super) fn keep_attribute_fields(&mut self, class: Type) {
        self.see(class, Level::Described);
        for level in class.ancestry().filter(|_| self.uses(Feature::FieldValues)).collect::<Vec<_>>() {
            level.instance_fields().into_iter().flatten().for_each(|field| self.keep_field(field));
        }
    }

    /// A program that reads a debugger's attributes goes on to use the proxy, or the members that the text names.
    fn keep_for_viewer(&mut self, payload: &Payload, assembly: Assembly) {
        match *payload {
            Payload::Type(proxy) => {
                self.definitions.extend(proxy.def().filter(|def| def.arity() > 0).map(|def| (def, Origin::Own)));
                self.see(proxy, Level::Data);
            }
            Payload::Text(ref text) => {
                for word in
                    String::from_utf16_lossy(text).split(|letter: char| !letter.is_alphanumeric() && letter != '_')
                {
                    self.names.insert(word.to_owned(), assembly, Origin::Framework);
                }
            }
            _ => {}
        }
    }

    fn keep_value(&mut self, value: &Value, class: TypeDef, assembly: Assembly) {
        let is_for_tools = class.namespace.starts_with("System.Diagnostics");
        if is_for_tools && class.name.starts_with("Debugger") && self.kept.attribute_classes.contains(&class) {
            self.keep_for_viewer(&value.payload, assembly);
        }
        match &value.payload {
            Payload::Bytes(_) if value.is_boxed || self.uses(Feature::AttributeData) => self.construct(value.ty),
            Payload::Array(elements) => {
                self.construct(value.ty);
                elements.iter().for_each(|element| self.keep_value(element, class, assembly));
            }
            &Payload::Type(ty) if !is_for_tools => {
                let origin = origin(self.front, assembly);
                self.definitions.extend(ty.def().filter(|_| ty.is_generic_definition()).map(|def| (def, origin)));
                if origin == Origin::Own {
                    self.suggest(ty);
                }
                self.see_broadly(
                    ty,
                    if ty.def().is_some_and(|def| def.assembly.is_framework) { Level::Made } else { Level::Data },
                );
            }
            Payload::Text(text) if !is_for_tools && self.demands.is_broad => {
                let origin = origin(self.front, assembly);
                if origin != Origin::Framework || class.name == "XmlSchemaProviderAttribute" {
                    self.names.insert(String::from_utf16_lossy(text), assembly, origin);
                }
                // A converter is often named with its assembly, so that there need be no reference to that.
                if text.contains(&u16::from(b',')) {
                    self.read_type_name(self.front.text(text), origin, assembly);
                }
            }
            _ => {}
        }
    }
}

fn generic_tokens(assembly: Assembly, owner: Token) -> impl Iterator<Item = Token> {
    let parameters = assembly.image.generic_params(owner).unwrap_or_default();
    parameters.into_iter().map(|parameter| Token::new(Table::GenericParam, parameter.row))
}

/// Every row under a type that can have attributes.
fn member_tokens(def: TypeDef) -> Vec<Token> {
    let image = def.assembly.image;
    let mut tokens: Vec<Token> = def.fields().unwrap_or_default().iter().map(|field| field.token()).collect();
    tokens.extend(image.properties(def.row).into_iter().flatten().map(|own| Token::new(Table::Property, own.row)));
    tokens.extend(image.events(def.row).into_iter().flatten().map(|own| Token::new(Table::Event, own.row)));
    for method in def.methods().flatten() {
        let parameters = image.method_def(method.row).into_iter().flat_map(|row| row.params);
        tokens.extend(parameters.map(|row| Token::new(Table::Param, row)).chain([method.token()]));
        tokens.extend(generic_tokens(def.assembly, method.token()));
    }
    tokens
}
