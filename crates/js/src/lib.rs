//! Writes the ES module that loads a build for JavaScript, and its TypeScript declarations.

mod declarations;
mod glue;
mod loader;
mod pieces;
mod text;
mod tree;

use anyhow::Result;
pub use cilica_import::interop::{Export, Import};
use cilica_import::interop::{ExportKind, GLUE, Signature};
use wasmparser::{Parser, Payload};

use tree::Tree;

/// How the loader and the declarations start.
pub const HEADING: &str = "// Written by cilica.\n";

/// What a build offers its host and needs from it.
pub struct Build<'a> {
    pub module: &'a [u8],
    /// The module's file, which lies beside the loader.
    pub file_name: &'a str,
    /// The main assembly's name.
    pub assembly: &'a str,
    pub exports: &'a [Export],
    pub imports: &'a [Import],
}

pub struct Bindings {
    pub loader: String,
    pub declarations: String,
    pub warnings: Vec<String>,
}

/// A function that JavaScript calls.
struct Function<'a> {
    export: &'a Export,
    signature: Signature,
}

struct Interface<'a> {
    build: &'a Build<'a>,
    /// The module and name of each import that the linker kept.
    linked: Vec<(&'a str, &'a str)>,
    imports: Vec<&'a Import>,
    functions: Vec<Function<'a>>,
    /// Indices in `functions`, under their namespaces and classes: for each assembly, and for all together.
    assemblies: Vec<(&'a str, Tree<'a, usize>)>,
    merged: Tree<'a, usize>,
}

pub fn generate(build: &Build) -> Result<Bindings> {
    let mut warnings = Vec::new();
    let interface = Interface::new(build, &mut warnings)?;
    Ok(Bindings { loader: loader::write(&interface)?, declarations: declarations::write(&interface), warnings })
}

impl<'a> Interface<'a> {
    fn new(build: &'a Build<'a>, warnings: &mut Vec<String>) -> Result<Self> {
        let linked = linked_imports(build.module)?;
        let is_linked = |import: &&Import| linked.binary_search(&(GLUE, import.name)).is_ok();
        let mut this = Self {
            build,
            imports: build.imports.iter().filter(is_linked).collect(),
            linked,
            functions: Vec::new(),
            assemblies: vec![(build.assembly, Tree::default())],
            merged: Tree::default(),
        };
        for export in build.exports.iter().filter(|export| export.kind != ExportKind::Internal) {
            this.functions.push(Function { export, signature: Signature::of(export.method)? });
            if export.kind != ExportKind::Main {
                this.place_last(warnings)?;
            }
        }
        Ok(this)
    }

    /// Overloads are told apart by their counts of parameters. As in dotnet.js, the last of a name and count wins.
    fn place_last(&mut self, warnings: &mut Vec<String>) -> Result<()> {
        let index = self.functions.len() - 1;
        let (functions, export) = (&self.functions, self.functions[index].export);
        let (path, assembly) = (path_of(export), export.method.def.assembly().name);
        let position = self.assemblies.iter().position(|(name, _)| *name == assembly).unwrap_or_else(|| {
            self.assemblies.push((assembly, Tree::default()));
            self.assemblies.len() - 1
        });
        let is_rival =
            |other: &usize| functions[*other].signature.params.len() == functions[index].signature.params.len();
        for (tree, is_reported) in [(&mut self.assemblies[position].1, false), (&mut self.merged, true)] {
            // A promise would call a top-level `then`, and so never give the exports.
            let overloads = tree.leaf(&path).filter(|_| path != ["then"]).ok_or_else(|| {
                anyhow::anyhow!("cannot export {}: its name is taken in JavaScript; rename it", export.method)
            })?;
            for hidden in overloads.extract_if(.., |other| is_rival(other)).filter(|_| is_reported) {
                let hidden = functions[hidden].export.method;
                warnings.push(format!("{} hides {hidden} from JavaScript; rename one of them", export.method));
            }
            overloads.push(index);
        }
        Ok(())
    }
}

fn path_of(export: &Export) -> Vec<&str> {
    if export.kind == ExportKind::Native {
        return vec![&export.name];
    }
    let mut path = vec![export.method.def.name];
    for class in std::iter::successors(Some(export.method.def.owner), |class| class.enclosing) {
        path.push(class.name);
        path.extend(class.namespace.rsplit('.').filter(|part| !part.is_empty()));
    }
    path.reverse();
    path
}

fn linked_imports(module: &[u8]) -> Result<Vec<(&str, &str)>> {
    let mut linked = Vec::new();
    for payload in Parser::new(0).parse_all(module) {
        if let Payload::ImportSection(section) = payload? {
            for import in section.into_imports() {
                linked.push(import.map(|import| (import.module, import.name))?);
            }
            break;
        }
    }
    linked.sort_unstable();
    linked.dedup();
    Ok(linked)
}
