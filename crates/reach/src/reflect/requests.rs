//! What is kept by request: `--keep`, `DynamicDependency`, and the trimmer's descriptor files.

use cilica_cil::Table;
use cilica_types::{Assembly, ErrorKind, Field, Method, Result, Type, Types, type_names};

use super::attributes::{self, Payload};
use super::instantiations::Generic;
use super::subjects::Level;
use super::{Feature, Ordered, Policy};
use crate::origin::Origin;

impl Policy {
    /// One value of `--keep`.
    pub(super) fn request(&mut self, pattern: &str) -> Result<()> {
        let Some(main) = self.front.main_assembly() else { return Ok(()) };
        let homes = reachable_assemblies(main);
        let found = match pattern.split_once("::") {
            Some((ty, member)) => {
                type_names::resolve(ty, &homes).is_some_and(|ty| self.request_member(ty, member, &homes))
            }
            None => match type_names::resolve(pattern, &homes) {
                Some(ty) => {
                    self.requested_types.push(ty);
                    true
                }
                None if pattern.ends_with('*') => {
                    homes.iter().filter(|&&home| self.request_types(home, pattern)).count() > 0
                }
                None => type_names::load(pattern, main).is_some_and(|assembly| self.request_assembly(assembly)),
            },
        };
        found.then_some(()).ok_or_else(|| {
            ErrorKind::Fatal.because(format!(
                "--keep '{pattern}' matches nothing. It takes an assembly, Namespace.*, a type's full name, or Type::Member."
            ))
        })
    }

    fn request_assembly(&mut self, assembly: Assembly) -> bool {
        self.kept.assemblies.insert(assembly);
        self.kept.findable.extend(assembly.type_defs().skip(1).flatten());
        self.kept.resources.extend(assembly.image.resource_names().into_iter().flatten().map(|name| (assembly, name)));
        self.request_types(assembly, "*");
        true
    }

    /// Keeps the types whose full names match a pattern that may end with `*`.
    fn request_types(&mut self, assembly: Assembly, pattern: &str) -> bool {
        let before = self.requested_types.len();
        let matches = |name: String| pattern.strip_suffix('*').map_or(name == pattern, |start| name.starts_with(start));
        let defs = assembly.type_defs().skip(1).flatten().filter(|def| !assembly.is_framework || def.is_public());
        self.requested_types.extend(defs.filter(|def| matches(def.to_string())).map(|def| def.ty()));
        self.requested_types.len() > before
    }

    /// `Name`, or `Name[A,B]` for a generic method.
    fn request_member(&mut self, ty: Type, member: &str, homes: &[Assembly]) -> bool {
        let (name, arguments) = match member.strip_suffix(']').and_then(|rest| rest.split_once('[')) {
            Some((name, list)) => (name, type_names::arguments(list, homes, 0)),
            None => (member, Some(Vec::new())),
        };
        self.requested_types.extend(arguments.iter().flatten());
        arguments.is_some_and(|arguments| self.request_named(ty, name, Types::new(ty.universe, &arguments)))
    }

    fn request_named(&mut self, ty: Type, wanted: &str, arguments: Types) -> bool {
        let Some(def) = ty.def() else { return false };
        let methods = def.methods().flatten().map(|method| method.name);
        let is_wanted = |name: &&str| {
            *name == wanted
                || name
                    .split_once('_')
                    .is_some_and(|(verb, rest)| rest == wanted && ["get", "set", "add", "remove"].contains(&verb))
        };
        let names: Vec<_> =
            methods.chain(def.fields().unwrap_or_default().iter().map(|field| field.name)).filter(is_wanted).collect();
        self.requests.extend(names.iter().map(|&name| (ty, name, arguments)));
        !names.is_empty()
    }

    /// A dependency on a generic method takes the arguments of the method that declares it, if they fit.
    pub(super) fn read_dependencies(&mut self, method: Method) {
        let assembly = method.def.assembly();
        let all = assembly.image.custom_attributes(method.def.token()).unwrap_or_default();
        let all = all.into_iter().filter(|attribute| attribute.name == "DynamicDependencyAttribute");
        for attribute in all.filter_map(|attribute| attributes::decode(assembly, attribute).ok()) {
            let text = |index: usize| match &attribute.arguments.get(index)?.payload {
                Payload::Text(text) => Some(String::from_utf16_lossy(text)),
                _ => None,
            };
            let ty = match attribute.arguments.get(1).map(|value| &value.payload) {
                None => Some(method.owner),
                Some(&Payload::Type(ty)) => Some(if ty.def() == method.owner.def() { method.owner } else { ty }),
                Some(_) => text(1)
                    .zip(text(2))
                    .and_then(|(ty, home)| type_names::resolve(&format!("{ty}, {home}"), &[assembly])),
            };
            match (ty, text(0)) {
                (Some(ty), Some(signature)) => {
                    let name = signature.split(['(', '`']).next().unwrap_or_default().replace('#', ".");
                    self.request_named(ty, &name, method.args);
                }
                (Some(ty), None) if !attributes::asks_for_methods(&attribute) => self.see(ty, Level::Data),
                (Some(ty), None) if assembly.is_framework => self.see(ty, Level::Whole),
                (Some(ty), None) => self.requested_types.push(ty),
                (None, _) => {}
            }
        }
    }

    /// A descriptor keeps each type that it lists whole.
    pub(super) fn read_descriptors(&mut self, holder: Assembly) {
        let is_descriptor =
            |name: &&str| *name == "ILLink.Descriptors.xml" || name.strip_suffix(".xml") == Some(holder.name);
        for name in holder.image.resource_names().into_iter().flatten().filter(is_descriptor) {
            let text = String::from_utf8_lossy(holder.image.resource(name).ok().flatten().unwrap_or_default());
            let Ok(document) = roxmltree::Document::parse(text.trim_start_matches('\u{feff}')) else { continue };
            for node in document.descendants().filter(|node| node.has_tag_name("assembly")) {
                let name = node.attribute("fullname").and_then(|name| type_names::split(name).next());
                let Some(assembly) = name.and_then(|name| type_names::load(name, holder)) else { continue };
                if node.attribute("preserve") == Some("all") || node.first_element_child().is_none() {
                    self.request_assembly(assembly);
                }
                for (child, name) in node.children().filter_map(|child| Some((child, child.attribute("fullname")?))) {
                    let end = if child.has_tag_name("namespace") { ".*" } else { "" };
                    self.request_types(assembly, &format!("{}{end}", name.replace('/', "+")));
                }
            }
        }
    }

    pub(super) fn apply_requests(&mut self) {
        for (ty, name, arguments) in self.requests.snapshot() {
            let Some(def) = ty.def() else { continue };
            self.see(ty, Level::Described);
            self.kept.findable.insert(def);
            self.kept.assemblies.insert(def.assembly);
            let owners = match ty.is_generic_definition() {
                true => self
                    .argument_lists(Generic::Type(def), Origin::Framework)
                    .iter()
                    .map(|list| def.instantiate(list))
                    .collect(),
                false => vec![ty],
            };
            for owner in owners {
                if let Ok(def) = def.field(name) {
                    self.keep_field_handle(Field { def, owner });
                }
                for method in def.methods_named(name).unwrap_or_default() {
                    match method.signature().map(|signature| signature.generic_count as usize) {
                        Ok(0) => self.keep_handle(owner.member(method)),
                        Ok(count) if count == arguments.len() => {
                            self.keep_handle(Method::new(method, owner, arguments))
                        }
                        Ok(_) if arguments.is_empty() && self.uses(Feature::Invoke) && !def.assembly.is_framework => {
                            self.keep_generic_method(owner, method, self.origin(def));
                        }
                        _ => {}
                    }
                }
            }
        }
    }
}

/// The program's assemblies, those of the framework that they name, and CoreLib.
fn reachable_assemblies(main: Assembly) -> Vec<Assembly> {
    let mut found = Ordered::default();
    found.extend([main, main.universe.corelib()]);
    let mut next = 0;
    while let Some(&assembly) = found.get(next) {
        let rows = (1..=assembly.image.rows(Table::AssemblyRef)).filter(|_| !assembly.is_framework);
        found.extend(rows.filter_map(|row| assembly.referenced(row).ok()));
        next += 1;
    }
    found.to_vec()
}
