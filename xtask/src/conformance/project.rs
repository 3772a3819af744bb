//! Reads the little that a test needs of a project file. MSBuild would take seconds for each.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cilica_sdk::files::{self, has_extension};
use roxmltree::{Document, Node};

const REFERENCE_DEPTH_LIMIT: usize = 32;
const ARGUMENTS: &str = "CLRTestExecutionArguments";

pub type Properties = BTreeMap<String, String>;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Project {
    pub assembly_name: String,
    pub is_library: bool,
    pub sources: Vec<PathBuf>,
    /// For the C# compiler.
    pub options: Vec<String>,
    pub references: Vec<Project>,
    /// For the program.
    pub arguments: Vec<String>,
}

impl Project {
    /// A program of one file.
    pub fn of(source: &Path) -> Self {
        let (sources, options) = (vec![source.to_owned()], vec!["-optimize+".into()]);
        let (references, arguments) = (Vec::new(), Vec::new());
        Self { assembly_name: stem(source), is_library: false, sources, options, references, arguments }
    }

    pub fn read(path: &Path, properties: &Properties) -> Result<Self> {
        Self::read_nested(path, properties, 0).with_context(|| format!("cannot use {}", path.display()))
    }

    pub fn is_il(&self) -> bool {
        self.sources.iter().all(|source| has_extension(source, "il"))
    }

    fn read_nested(path: &Path, given: &Properties, depth: usize) -> Result<Self> {
        ensure!(depth < REFERENCE_DEPTH_LIMIT, "its references form a cycle");
        let text = String::from_utf8_lossy(&files::read(path)?).into_owned();
        let document = Document::parse(&text)?;
        let members = |group: &'static str| {
            let groups = document.root_element().children().filter(move |node| node.tag_name().name() == group);
            groups.flat_map(|group| group.children().filter(Node::is_element))
        };

        let mut properties = given.clone();
        properties.insert("MSBuildProjectName".into(), stem(path));
        properties.insert("AssemblyName".into(), stem(path));
        for node in members("PropertyGroup") {
            if applies(node, &properties) {
                properties.insert(node.tag_name().name().into(), expand(node.text().unwrap_or(""), &properties));
            }
        }
        let items = |kind: &str| -> Vec<PathBuf> {
            let nodes = members("ItemGroup").filter(|n| n.tag_name().name() == kind && applies(*n, &properties));
            let lists: Vec<_> = nodes.filter_map(|n| Some(expand(n.attribute("Include")?, &properties))).collect();
            lists
                .iter()
                .flat_map(|list| list.split(';'))
                .flat_map(|item| locate(files::folder_of(path), item))
                .collect()
        };
        let is = |name, value: &str| properties.get(name).is_some_and(|own| own.eq_ignore_ascii_case(value));

        let mut options = Vec::new();
        if has_extension(path, "csproj") {
            let switches = [("Optimize", "-optimize+"), ("CheckForOverflowUnderflow", "-checked+")];
            options.extend(switches.iter().filter(|(name, _)| is(*name, "true")).map(|(_, option)| option.to_string()));
            let symbols = properties.get("DefineConstants").map_or("", |symbols| symbols).split(';');
            options.extend(symbols.filter(|symbol| !symbol.is_empty()).map(|symbol| format!("-define:{symbol}")));
        }
        let references = items("ProjectReference");
        let managed = references.iter().filter(|path| has_extension(path, "csproj") || has_extension(path, "ilproj"));
        Ok(Self {
            assembly_name: properties["AssemblyName"].clone(),
            is_library: is("OutputType", "Library"),
            sources: items("Compile"),
            options,
            arguments: properties
                .get(ARGUMENTS)
                .iter()
                .flat_map(|own| own.split_whitespace())
                .map(Into::into)
                .collect(),
            references: managed.map(|path| Self::read_nested(path, given, depth + 1)).collect::<Result<_>>()?,
        })
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Replaces each `$(NAME)`. One that is not set is empty.
fn expand(text: &str, properties: &Properties) -> String {
    let mut parts = text.trim().split("$(");
    let mut expanded = parts.next().unwrap_or_default().to_owned();
    for (name, rest) in parts.filter_map(|part| part.split_once(')')) {
        expanded.extend([properties.get(name).map_or("", |value| value), rest]);
    }
    expanded
}

/// Whether the conditions on a node and its group hold. Only a single comparison can.
fn applies(node: Node, properties: &Properties) -> bool {
    node.ancestors().filter_map(|node| node.attribute("Condition")).all(|condition| {
        match expand(condition, properties).split('\'').map(str::trim).collect::<Vec<_>>()[..] {
            ["", left, operator @ ("==" | "!="), right, ""] => left.eq_ignore_ascii_case(right) == (operator == "=="),
            _ => false,
        }
    })
}

/// The files that an item names. Projects written on Windows mind neither the case nor the slash.
fn locate(folder: &Path, item: &str) -> Vec<PathBuf> {
    let item = item.trim().replace('\\', "/");
    let start = if item.starts_with('/') { Path::new("/") } else { folder };
    item.split('/')
        .filter(|part| !["", "."].contains(part))
        .fold(vec![start.to_owned()], |places, part| places.iter().flat_map(|place| step(place, part)).collect())
}

fn step(folder: &Path, part: &str) -> Vec<PathBuf> {
    if part == ".." {
        return vec![files::folder_of(folder).to_owned()];
    }
    if folder.join(part).exists() {
        return vec![folder.join(part)];
    }
    let pattern = part.to_lowercase();
    let mut found = files::list(folder).unwrap_or_default();
    found.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        pattern.split_once('*').map_or(name == pattern, |(start, end)| name.starts_with(start) && name.ends_with(end))
    });
    // A missing file is for the compiler to report.
    if found.is_empty() && !part.contains('*') { vec![folder.join(part)] } else { found }
}
