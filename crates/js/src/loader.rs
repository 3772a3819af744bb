//! Assembles the loader: the glue for this module, and the pieces that it names.

use anyhow::{Result, ensure};
use cilica_import::interop::{ExportKind, GLUE, WASI};

use crate::pieces::{ENTRY, Pieces, after_heading};
use crate::text::{indent, key, quote, relative_url};
use crate::tree::{Node, Tree};
use crate::{HEADING, Interface, glue};

/// The modules of the overlay's own imports, as its `Loader` class names them.
const PLAIN: &str = "cilica:js";
const FALLIBLE: &str = "cilica:try";

pub fn write(interface: &Interface) -> Result<String> {
    let pieces = Pieces::new();
    let own = [exports(interface), imports(interface, &pieces)?].concat();
    let url = quote(&relative_url(interface.build.file_name));
    let ending = format!(
        "wasm = (await instantiate(options.wasm ?? new URL({url}, import.meta.url), imports)).exports;\nreturn runtime;"
    );
    let needed = pieces.needed_by(&format!("{own}{ending}")).join("\n\n");
    let name = quote(interface.build.assembly);
    let body = indent(&format!("const mainAssemblyName = {name};\n\n{needed}\n\n{own}\n{ending}"));
    Ok(format!("{HEADING}\nasync function start(options) {{\n{body}}}\n\n{}", after_heading(ENTRY)))
}

fn exports(interface: &Interface) -> String {
    let mut code = String::new();
    let mut main = "noMain".to_owned();
    for (index, function) in interface.functions.iter().enumerate() {
        code += &format!("const export{index} = {};\n\n", glue::export(&function.export.name, &function.signature));
        if function.export.kind == ExportKind::Main {
            main = format!("withMain(export{index})");
        }
    }
    let assemblies = interface.assemblies.iter().map(|(name, tree)| {
        let value = if interface.assemblies.len() == 1 { "everything".into() } else { object(interface, tree) };
        format!("[{}, {value}],\n", quote(name))
    });
    let (assemblies, merged) = (indent(&assemblies.collect::<String>()), object(interface, &interface.merged));
    code + &format!(
        "const everything = {merged};\n\nconst assemblies = new Map([\n{assemblies}]);\n\n\
         const runtime = {{ ...services, ...{main}, exports: everything }};\n\n"
    )
}

fn object(interface: &Interface, tree: &Tree<usize>) -> String {
    let value = |name, node: &Node<usize>| match node {
        Node::Object(inner) => object(interface, inner),
        Node::Overloads(only) if only.len() == 1 => format!("export{}", only[0]),
        Node::Overloads(all) => {
            let case = |&index: &usize| format!("{}: export{index}", interface.functions[index].signature.params.len());
            format!("overloaded({}, {{ {} }})", quote(name), all.iter().map(case).collect::<Vec<_>>().join(", "))
        }
    };
    let members: String =
        tree.0.iter().map(|(name, node)| format!("{}: {},\n", key(name), value(name, node))).collect();
    format!("{{\n{}}}", indent(&members))
}

fn imports(interface: &Interface, pieces: &Pieces) -> Result<String> {
    let (mut variables, mut modules) = (String::new(), String::new());
    let piece = |name: &str| {
        ensure!(pieces.has(name), "the loader has no function `{name}`; import it from a module of your own");
        Ok(name.to_owned())
    };
    for group in interface.linked.chunk_by(|left, right| left.0 == right.0) {
        let mut members = String::new();
        for (index, &(module, name)) in group.iter().enumerate() {
            let value = match module {
                PLAIN => piece(name)?,
                FALLIBLE => format!("fallible({})", piece(name)?),
                WASI if name.contains('_') && pieces.has(name) => name.into(),
                WASI => "unsupported".into(),
                GLUE => {
                    let import = interface.imports.get(index).filter(|import| import.name == name);
                    let import = import.ok_or_else(|| anyhow::anyhow!("the module {GLUE} is reserved"))?;
                    match import.module {
                        Some(glue::BUILT_IN) => drop(piece(import.function)?),
                        _ => variables += &format!("let import{index};\n"),
                    }
                    glue::import(import, &format!("import{index}"))
                }
                _ => format!("nativeImport({}, {})", quote(module), quote(name)),
            };
            members += &format!("{}: {value},\n", key(name));
        }
        modules += &format!("{}: {{\n{}}},\n", key(group[0].0), indent(&members));
    }
    Ok(format!("{variables}const imports = {{\n{}}};\n", indent(&modules)))
}
