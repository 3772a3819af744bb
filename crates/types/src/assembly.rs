//! One loaded assembly: its definitions by row and by name.

use std::sync::OnceLock;

use cilica_cil::{Image, Table};
use rustc_hash::FxHashMap;

use crate::handle::{Rows, cached, handle, leak, nested};
use crate::{ErrorKind, FieldDef, MethodDef, Result, Type, TypeDef, Types, Universe};

handle!(Assembly(AssemblyData));

pub struct AssemblyData {
    pub universe: &'static Universe,
    pub image: &'static Image,
    pub name: &'static str,
    pub version: [u16; 4],
    /// It lies in the shared framework's folder.
    pub is_framework: bool,
    names: OnceLock<Names>,
    /// The rows of each enclosing type and of a type that it holds, sorted.
    nesting: OnceLock<Vec<(u32, u32)>>,
    pub(crate) mapped_data: OnceLock<(u32, &'static [u8])>,
    type_defs: Rows<TypeDef>,
    method_defs: Rows<MethodDef>,
    field_defs: Rows<FieldDef>,
    pub(crate) type_refs: Rows<TypeDef>,
    pub(crate) type_specs: Rows<Type>,
    /// A member and its owner, in terms of the referrer's type variables.
    pub(crate) method_refs: Rows<(Type, MethodDef)>,
    pub(crate) field_refs: Rows<(Type, FieldDef)>,
    pub(crate) method_specs: Rows<Types>,
}

/// Types by enclosing row (0 at the top level), namespace and name.
type Names = FxHashMap<(u32, &'static str, &'static str), Named>;

#[derive(Clone, Copy)]
enum Named {
    Defined(u32),
    /// A row of `AssemblyRef`.
    Forwarded(u32),
}

impl Assembly {
    pub(crate) fn new(universe: &'static Universe, image: Image, is_framework: bool) -> cilica_cil::Result<Self> {
        let image = leak(image);
        Ok(Self(leak(AssemblyData {
            universe,
            image,
            name: image.assembly_name()?,
            version: image.assembly_version()?,
            is_framework,
            names: OnceLock::new(),
            nesting: OnceLock::new(),
            mapped_data: OnceLock::new(),
            type_defs: Rows::new(image.rows(Table::TypeDef)),
            method_defs: Rows::new(image.rows(Table::MethodDef)),
            field_defs: Rows::new(image.rows(Table::Field)),
            type_refs: Rows::new(image.rows(Table::TypeRef)),
            type_specs: Rows::new(image.rows(Table::TypeSpec)),
            method_refs: Rows::new(image.rows(Table::MemberRef)),
            field_refs: Rows::new(image.rows(Table::MemberRef)),
            method_specs: Rows::new(image.rows(Table::MethodSpec)),
        })))
    }

    pub fn is_corelib(self) -> bool {
        self == self.universe.corelib()
    }

    pub fn type_def(self, row: u32) -> Result<TypeDef> {
        self.type_defs.get(row, || TypeDef::read(self, row))
    }

    pub fn method_def(self, row: u32) -> Result<MethodDef> {
        self.method_defs.get(row, || MethodDef::read(self, row))
    }

    pub fn field_def(self, row: u32) -> Result<FieldDef> {
        self.field_defs.get(row, || FieldDef::read(self, row))
    }

    pub fn type_defs(self) -> impl Iterator<Item = Result<TypeDef>> {
        (1..=self.image.rows(Table::TypeDef)).map(move |row| self.type_def(row))
    }

    pub fn referenced(self, assembly_ref: u32) -> Result<Self> {
        self.universe.load(self.image.assembly_ref(assembly_ref)?.name, self.name).map_err(|error| match error.kind {
            // Facades forward to packages that .NET does not ship, and old libraries name their types on dead paths.
            ErrorKind::Fatal if self.is_framework => ErrorKind::TypeLoad.because(error.message),
            _ => error,
        })
    }

    /// Finds a top-level type, following forwarders.
    pub fn find_type(self, namespace: &str, name: &str) -> Result<TypeDef> {
        self.find_in(0, namespace, name)
    }

    /// Finds `Namespace.Outer+Inner`.
    pub fn find_qualified(self, name: &str) -> Result<TypeDef> {
        let mut parts = name.split('+');
        let outer = parts.next().unwrap_or_default();
        let (namespace, simple) = outer.rsplit_once('.').unwrap_or(("", outer));
        parts.try_fold(self.find_type(namespace, simple)?, |def, inner| def.assembly.find_in(def.row, "", inner))
    }

    pub(crate) fn find_in(self, enclosing: u32, namespace: &str, name: &str) -> Result<TypeDef> {
        let names: &FxHashMap<(u32, &str, &str), Named> = cached(&self.0.names, || self.index_names())?;
        match names.get(&(enclosing, namespace, name)) {
            Some(Named::Defined(row)) => self.type_def(*row),
            Some(Named::Forwarded(row)) => nested(|| self.referenced(*row)?.find_type(namespace, name)),
            None => {
                let dot = if namespace.is_empty() { "" } else { "." };
                Err(ErrorKind::TypeLoad
                    .because(format!("Could not load type '{namespace}{dot}{name}' from assembly '{}'.", self.name)))
            }
        }
    }

    fn index_names(self) -> Result<Names> {
        let image = self.image;
        let enclosing: FxHashMap<u32, u32> = image.nested_classes()?.into_iter().collect();
        let mut names = Names::default();
        names.reserve((image.rows(Table::TypeDef) + image.rows(Table::ExportedType)) as usize);
        for row in 1..=image.rows(Table::ExportedType) {
            let exported = image.exported_type(row)?;
            if exported.implementation.table() == Some(Table::AssemblyRef) {
                names.insert((0, exported.namespace, exported.name), Named::Forwarded(exported.implementation.row()));
            }
        }
        for row in 1..=image.rows(Table::TypeDef) {
            let def = image.type_def(row)?;
            names.insert((enclosing.get(&row).copied().unwrap_or(0), def.namespace, def.name), Named::Defined(row));
        }
        Ok(names)
    }
}

impl TypeDef {
    /// The types that it holds directly, without any that does not load.
    pub fn nested_types(self) -> Vec<TypeDef> {
        let assembly = self.assembly;
        let pairs = assembly.0.nesting.get_or_init(|| {
            let mut pairs: Vec<_> =
                assembly.image.nested_classes().into_iter().flatten().map(|(inner, outer)| (outer, inner)).collect();
            pairs.sort_unstable();
            pairs
        });
        let own = pairs[pairs.partition_point(|pair| pair.0 < self.row)..].iter().take_while(|pair| pair.0 == self.row);
        own.filter_map(|pair| assembly.type_def(pair.1).ok()).collect()
    }
}
