//! What one function's imported IR suggests about reflection.

use cilica_import::{Code, Frontend, Item, Role, Selector, Text};
use cilica_ir::{Call, Callee, Function, Op, Value};
use cilica_types::{Assembly, Field, Method, Type, TypeDef};

use super::attributes;
use crate::origin::{Origin, origin};
use crate::uses::instructions;

#[derive(Default)]
pub(super) struct Evidence {
    /// Types that are used as objects, rather than compared or tested against.
    pub escaped: Vec<Type>,
    /// Types that are named in any way, and the results of calls.
    pub mentioned: Vec<Type>,
    pub results: Vec<Type>,
    /// The type arguments of calls to generic methods, each with the callee's assembly.
    pub arguments: Vec<(Assembly, Type)>,
    /// Types that a callee's `DynamicallyAccessedMembers` asks for, and whether it asks for their methods.
    pub annotated: Vec<(Type, bool)>,
    pub literals: Vec<Text>,
    /// The words in the constant bytes of a method that also names types, as a pickled tree has its methods' names.
    pub words: Vec<Text>,
    /// The constant types that are given together to one call, or in one array.
    pub groups: Vec<Vec<Type>>,
    /// What `ldtoken` names.
    pub methods: Vec<Method>,
    pub fields: Vec<Field>,
    /// The owners of the static fields that it uses.
    pub statics: Vec<Type>,
    pub pointers: Vec<Code>,
    pub slots: Vec<Selector>,
    /// The constant types whose members it looks up, and whether it looks up those of others.
    pub receivers: Vec<Type>,
    pub asks_any_type: bool,
    /// Among those it wants more than constructors and members with constant names.
    pub lists_any_type: bool,
    pub lists_properties: bool,
    pub lists_private_fields: bool,
    /// It calls `GetType` on an object.
    pub asks_objects: bool,
    /// The constant names that it looks up.
    pub asked_names: Vec<Text>,
    /// It looks up methods other than by a constant name.
    pub asks_any_method: bool,
    /// It builds expressions, delegates or types.
    pub builds: bool,
    /// It gives `CreateDelegate` a target, which may be null.
    pub binds_targets: bool,
    pub calls_dynamically: bool,
    asks_definition: bool,
    /// It finds types by name: by these constants, and perhaps by names that it computes.
    pub finds_types: bool,
    pub type_names: Vec<Text>,
    pub finds_any_type: bool,
    pub asks_delegate_method: bool,
    /// It asks for attributes without naming a class.
    pub lists_attributes: bool,
    pub reads_resources: bool,
}

impl Evidence {
    pub fn looks_up(&self) -> bool {
        self.asks_any_type || !self.receivers.is_empty()
    }

    pub fn of(front: &Frontend, code: Code, function: &Function) -> Option<(Method, Self)> {
        let Code::Method(method, Role::Body | Role::Original | Role::Fixed(_) | Role::Filter(..)) = code else {
            return None;
        };
        let mut evidence = Self::default();
        if is_plumbing(front, method.def.owner) {
            return Some((method, evidence));
        }
        let reader =
            Reader { front, function, is_framework: origin(front, method.def.assembly()) == Origin::Framework };
        let mut stored = Vec::new();
        for op in instructions(function) {
            match op {
                Op::Symbol(symbol, _) => evidence.item(front.item(*symbol)),
                Op::Call(call) => {
                    let ends_group = reader.call(call, &mut evidence);
                    if ends_group {
                        evidence.groups.extend((stored.len() > 1).then(|| stored.clone()));
                        stored.clear();
                    }
                }
                &Op::Store(_, _, value) if let Some(ty) = reader.ty(value) => {
                    evidence.escaped.push(ty);
                    stored.extend((!reader.is_framework).then_some(ty));
                }
                Op::Store(..) | Op::Select(_) => op.for_each_operand(|value| evidence.escaped.extend(reader.ty(value))),
                _ => {}
            }
        }
        let type_class = Some(front.symbol(Item::Type(front.runtime_type())));
        evidence.asks_objects = !reader.is_framework && function.values.values().any(|value| value.class == type_class);
        for block in function.blocks.values() {
            block.terminator.for_each_operand(|value| evidence.escaped.extend(reader.ty(value)));
        }
        // F# spells a definition as its instantiation over `object`.
        let is_placeholder = |ty: &&Type| !ty.args().is_empty() && ty.args().iter().all(|own| own.is_object());
        let spelt =
            evidence.mentioned.iter().filter(|_| evidence.builds && evidence.asks_definition).filter(is_placeholder);
        evidence.escaped.extend(spelt.filter_map(|ty| Some(ty.def()?.ty())));
        if !evidence.escaped.is_empty() && origin(front, method.def.assembly()) == Origin::Own {
            evidence.words = instructions(function).flat_map(|op| words(front, op)).collect();
            evidence.pair_tree_types();
        }
        Some((method, evidence))
    }

    /// A pickled tree comes with a table of types, and its lambdas and operators may be over any two of them.
    fn pair_tree_types(&mut self) {
        const MOST: usize = 6;
        let mut values = super::Ordered::default();
        values.extend(self.escaped.iter().copied().filter(|ty| ty.is_primitive() && !self.words.is_empty()));
        let values = || values.iter().copied().take(MOST);
        self.groups.extend(values().flat_map(|first| values().map(move |second| vec![first, second, first])));
    }

    fn ask(&mut self, kind: Lookup, receiver: Option<Type>, name: Option<Text>) {
        self.receivers.extend(receiver);
        self.asked_names.extend(name);
        self.asks_any_type |= receiver.is_none();
        self.lists_any_type |= receiver.is_none() && name.is_none() && kind != Lookup::Constructors;
        self.asks_any_method |= kind == Lookup::Methods && name.is_none();
    }

    fn item(&mut self, item: Item) {
        match item {
            Item::Type(ty) => self.mentioned.push(ty),
            Item::Static(field) => self.statics.push(field.owner.open_form()),
            Item::String(text) => self.literals.push(text),
            Item::MethodToken(method) => self.methods.push(method),
            Item::FieldToken(field) => self.fields.push(field),
            Item::Pointer(code) => self.pointers.push(code.open_form()),
            Item::Slot(selector @ Selector::Method(_)) => self.slots.push(selector),
            _ => {}
        }
    }
}

fn words(front: &Frontend, op: &Op) -> Vec<Text> {
    const SHORTEST: usize = 3;
    let Op::Symbol(symbol, _) = *op else { return Vec::new() };
    let Item::Static(field) = front.item(symbol) else { return Vec::new() };
    let bytes = field.def.initial_data().ok().flatten().unwrap_or_default();
    let runs = bytes.split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_').filter(|run| run.len() >= SHORTEST);
    runs.map(|run| front.text(&run.iter().map(|&byte| byte.into()).collect::<Vec<_>>())).collect()
}

/// Code that only passes on its caller's questions.
fn is_plumbing(front: &Frontend, def: TypeDef) -> bool {
    let outermost = std::iter::successors(Some(def), |def| def.enclosing).last().unwrap_or(def);
    let is_core = matches!(
        (outermost.namespace, outermost.name),
        ("System.Reflection", _)
            | ("System", "Type" | "RuntimeType" | "Activator" | "Attribute" | "Delegate" | "DefaultBinder")
    );
    is_core && def.assembly.is_corelib() || front.is_overlay(def.assembly)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Lookup {
    Constructors,
    /// Properties, fields, events or nested types.
    Data,
    /// Methods, and perhaps other members.
    Methods,
}

/// What a method looks up among the members of its first argument.
fn lookup(method: Method) -> Option<Lookup> {
    let (owner, name) = (method.def.owner, method.def.name);
    let is_making = match owner.name {
        _ if !owner.assembly.is_framework => false,
        "Activator" | "Assembly" => name == "CreateInstance" && method.args.is_empty(),
        "Array" => name == "Initialize",
        "RuntimeHelpers" => matches!(name, "GetUninitializedObject" | "RunClassConstructor"),
        "Type" | "TypeInfo" | "IReflect" | "RuntimeReflectionExtensions" | "TypeExtensions" => {
            let verbs = ["GetRuntime", "GetDeclared", "get_Declared", "GetDefault", "Get", "Invoke", "Find"];
            let noun = verbs.iter().find_map(|verb| name.strip_prefix(verb))?;
            let is_one_of = |nouns: &[&str]| nouns.iter().any(|own| noun.starts_with(own));
            if is_one_of(&["Method", "Member", "InterfaceMap"]) {
                return Some(Lookup::Methods);
            }
            if is_one_of(&["Propert", "Field", "Event", "NestedType"]) {
                return Some(Lookup::Data);
            }
            is_one_of(&["Constructor"])
        }
        _ => false,
    };
    is_making.then_some(Lookup::Constructors)
}

struct Reader<'a> {
    front: &'a Frontend,
    function: &'a Function,
    is_framework: bool,
}

impl Reader<'_> {
    fn item(&self, value: Value) -> Option<Item> {
        if let Op::Symbol(symbol, 0) = self.function.op(value) { Some(self.front.item(*symbol)) } else { None }
    }

    fn ty(&self, value: Value) -> Option<Type> {
        if let Item::Type(ty) = self.item(value)? { Some(ty).filter(|ty| !ty.is_leaf()) } else { None }
    }

    fn may_ask_for_private(&self, method: Method, call: &Call) -> bool {
        const NON_PUBLIC: u64 = 0x20;
        match call.args[..] {
            [_, flags] => self.function.constant(flags).is_none_or(|flags| flags & NON_PUBLIC != 0),
            _ => !matches!(method.def.name, "GetFields" | "GetMembers"),
        }
    }

    /// Gives whether the call is of the kind that takes an array of types.
    fn call(&self, call: &Call, evidence: &mut Evidence) -> bool {
        let callee = match call.callee {
            Callee::Direct(symbol) | Callee::Virtual(symbol) => Some(self.front.item(symbol)),
            Callee::Indirect(_) | Callee::Pointer(_) => None,
        };
        let method = match callee {
            Some(Item::Code(Code::Method(method, _)) | Item::Virtual(method)) => Some(method),
            _ => None,
        };
        if method.is_some_and(|method| self.front.is_overlay(method.def.assembly())) {
            return false;
        }
        let escaped: Vec<Type> = call.args.iter().filter_map(|&arg| self.ty(arg)).collect();
        evidence.escaped.extend(&escaped);
        let Some(method) = method else { return false };
        evidence.arguments.extend(method.args.iter().map(|&argument| (method.def.assembly(), argument)));
        if !self.is_framework {
            evidence.groups.extend((escaped.len() > 1).then(|| escaped.clone()));
            evidence.mentioned.extend(method.owner.args());
            evidence.results.extend(method.signature().ok().map(|signature| signature.result));
            annotations(method, &escaped, &mut evidence.annotated);
        }
        let literal = |&arg: &Value| if let Item::String(text) = self.item(arg)? { Some(text) } else { None };
        let asked = call.args.iter().find_map(literal).filter(|text| text.0.last() != Some(&u16::from(b'*')));
        if let Some(kind) = lookup(method) {
            // A map looks into every interface of its receiver too.
            let receiver = call.args.first().filter(|_| method.def.name != "GetInterfaceMap");
            let receiver = receiver.and_then(|&first| self.ty(first));
            evidence.ask(kind, receiver, asked);
            let lists = |nouns: &str| {
                receiver.is_none() && (method.def.name.ends_with(nouns) || method.def.name.ends_with("Members"))
            };
            evidence.lists_properties |= lists("Properties");
            evidence.lists_private_fields |= lists("Fields") && self.may_ask_for_private(method, call);
        }
        let (owner, name) = (method.def.owner, method.def.name);
        let string = self.front.primitive(cilica_cil::Primitive::String);
        let takes_string = || method.signature().is_ok_and(|signature| signature.params.contains(&string));
        let has_target = || method.signature().is_ok_and(|own| own.params.iter().any(|ty| ty.is_object()));
        let is_listing = name.contains("CustomAttributes") && owner.assembly.is_framework && method.args.is_empty();
        evidence.lists_attributes |= is_listing && escaped.iter().all(|&ty| !super::weighing::is_attribute(ty));
        evidence.asks_definition |= name == "GetGenericTypeDefinition";
        evidence.calls_dynamically |= owner.name == "CallSite`1" && owner.assembly.is_framework;
        evidence.binds_targets |= name == "CreateDelegate" && !self.is_framework && has_target();
        match (owner.name, name) {
            _ if !owner.assembly.is_framework => {}
            ("Expression", "Call") | ("Delegate", "CreateDelegate") => {
                if takes_string() {
                    evidence.ask(Lookup::Methods, None, asked);
                }
                evidence.builds = true;
            }
            ("Expression" | "CallSite`1", _) | (_, "CreateDelegate" | "MakeGenericType" | "MakeGenericMethod") => {
                evidence.builds = true
            }
            ("Type" | "Assembly" | "Module", "GetType") | ("Activator" | "Assembly" | "AppDomain", _)
                if takes_string() && (name == "GetType" || name.starts_with("CreateInstance")) =>
            {
                (evidence.builds, evidence.finds_types) = (true, true);
                let constant = asked.filter(|_| name == "GetType");
                evidence.type_names.extend(constant);
                evidence.finds_any_type |= constant.is_none();
            }
            ("Delegate", "get_Method") | (_, "GetMethodInfo") => evidence.asks_delegate_method = true,
            ("ResourceManager", ".ctor") | ("Assembly", "GetManifestResourceStream") => evidence.reads_resources = true,
            _ => {}
        }
        let is_list = |ty: &Type| ty.children().iter().any(|own| own.is("System", "Type"));
        method.signature().is_ok_and(|own| own.params.iter().any(is_list))
    }
}

/// The types that a call gives to annotated parameters. Any constant type is taken to be for any such parameter.
fn annotations(method: Method, constants: &[Type], found: &mut Vec<(Type, bool)>) {
    use cilica_cil::{Table, Token};
    let (assembly, image) = (method.def.assembly(), method.def.assembly().image);
    let demand = |token| {
        let attribute = image.find_attribute(token, "DynamicallyAccessedMembersAttribute").ok()??;
        Some(attributes::asks_for_methods(&attributes::decode(assembly, attribute).ok()?))
    };
    for (token, arguments) in
        [(method.def.token(), method.args.as_slice()), (method.def.owner.token(), method.owner.args())]
    {
        let parameters =
            if arguments.is_empty() { Vec::new() } else { image.generic_params(token).unwrap_or_default() };
        for (parameter, &argument) in parameters.iter().zip(arguments) {
            found.extend(demand(Token::new(Table::GenericParam, parameter.row)).map(|methods| (argument, methods)));
        }
    }
    if !constants.is_empty()
        && let Ok(row) = image.method_def(method.def.row)
    {
        for methods in row.params.filter_map(|row| demand(Token::new(Table::Param, row))) {
            found.extend(constants.iter().map(|&ty| (ty, methods)));
        }
    }
}
