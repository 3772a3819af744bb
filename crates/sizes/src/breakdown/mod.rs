//! One module's size by section, assembly, namespace and method.

mod origin;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::{self, Formatter};

use serde::Serialize;

use crate::module::{Module, Section};
use crate::text::{self, OneLine, percent, ratio};
use origin::Origin;

/// Every list is sorted, largest first.
#[derive(Debug, Serialize)]
pub struct Breakdown {
    pub(crate) file_bytes: u64,
    pub(crate) code_bytes: u64,
    pub(crate) sections: Vec<Section>,
    assemblies: Vec<Group>,
    namespaces: Vec<Group>,
    pub(crate) methods: Vec<Method>,
}

#[derive(Debug, Serialize)]
struct Group {
    name: String,
    bytes: u64,
    methods: usize,
}

#[derive(Debug, Serialize)]
pub(crate) struct Method {
    #[serde(flatten)]
    pub origin: Origin,
    pub bytes: u64,
}

impl Breakdown {
    pub fn new(module: &Module) -> Self {
        let mut sections = module.sections.clone();
        sections.sort_by_key(|section| Reverse(section.bytes));
        let mut methods: Vec<Method> = module
            .functions
            .iter()
            .map(|function| Method { origin: Origin::of(function), bytes: function.size() })
            .collect();
        methods.sort_by_key(|method| Reverse(method.bytes));
        Breakdown {
            file_bytes: module.bytes.len() as u64,
            code_bytes: module.code_size(),
            sections,
            assemblies: group(&methods, |origin| &origin.assembly),
            namespaces: group(&methods, |origin| &origin.namespace),
            methods,
        }
    }

    pub fn to_json(&self) -> String {
        text::json(self)
    }

    /// Tables of at most `rows` rows, each followed by the sum of what it leaves out.
    pub fn to_text(&self, rows: usize) -> String {
        let report = fmt::from_fn(|f| {
            writeln!(f, "Total bytes of file: {}", self.file_bytes)?;
            writeln!(f, "Total bytes of code: {}", self.code_bytes)?;
            let sections = self.sections.iter().map(|section| (&section.name, section.bytes));
            table(f, "Sections (share of file):", self.file_bytes, rows, sections)?;
            for (title, groups) in [("Assemblies", &self.assemblies), ("Namespaces", &self.namespaces)] {
                let groups = groups.iter().map(|group| (&group.name, group.bytes));
                table(f, &format!("{title} (share of code):"), self.code_bytes, rows, groups)?;
            }
            let methods = self.methods.iter().map(|method| (&method.origin.name, method.bytes));
            table(f, "Methods (share of code):", self.code_bytes, rows, methods)
        });
        report.to_string()
    }
}

fn group(methods: &[Method], key: fn(&Origin) -> &String) -> Vec<Group> {
    let mut by_name = BTreeMap::new();
    for method in methods {
        let name = key(&method.origin);
        let group = by_name.entry(name).or_insert_with(|| Group { name: name.clone(), bytes: 0, methods: 0 });
        group.bytes += method.bytes;
        group.methods += 1;
    }
    let mut groups: Vec<Group> = by_name.into_values().collect();
    groups.sort_by_key(|group| Reverse(group.bytes));
    groups
}

fn table<'a>(
    f: &mut Formatter<'_>,
    title: &str,
    whole: u64,
    limit: usize,
    mut rows: impl ExactSizeIterator<Item = (&'a String, u64)>,
) -> fmt::Result {
    if rows.len() > 0 {
        writeln!(f, "\n{title}")?;
    }
    let mut row = |name: &str, bytes: u64| {
        writeln!(f, "{bytes:>12} {:>7}  {}", percent(ratio(bytes as i64, whole)), OneLine(name))
    };
    rows.by_ref().take(limit).try_for_each(|(name, bytes)| row(name, bytes))?;
    match rows.len() {
        0 => Ok(()),
        more => row(&format!("({more} more)"), rows.map(|(_, bytes)| bytes).sum()),
    }
}
