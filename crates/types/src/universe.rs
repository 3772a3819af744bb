//! The set of loaded assemblies, and the tables that intern their types.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use cilica_cil::{Image, Primitive, Table, Token};
use rustc_hash::FxHashMap;

use crate::handle::{Map, leak};
use crate::{Assembly, ErrorKind, Method, MethodDef, Result, Type, TypeDef, TypeKind, Types};

const CORELIB: &str = "System.Private.CoreLib";

/// Where assemblies are found.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    pub framework: PathBuf,
    /// Files, each named after its assembly.
    pub libraries: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
}

pub struct Universe {
    sources: Sources,
    /// By lower-case name.
    assemblies: Mutex<FxHashMap<String, Assembly>>,
    corelib: OnceLock<Assembly>,
    primitives: OnceLock<Vec<Option<Type>>>,
    vector_methods: OnceLock<TypeDef>,
    /// What a missing assembly is, once it no longer fails the build.
    missing_assembly: OnceLock<ErrorKind>,
    pub(crate) types: Map<TypeKind, Type>,
    pub(crate) lists: Map<&'static [Type], ()>,
    pub(crate) methods: Map<(MethodDef, Type, Types), Method>,
}

impl Universe {
    pub fn new(sources: Sources) -> Result<&'static Self> {
        let universe = leak(Self {
            sources,
            assemblies: Mutex::default(),
            corelib: OnceLock::new(),
            primitives: OnceLock::new(),
            vector_methods: OnceLock::new(),
            missing_assembly: OnceLock::new(),
            types: Map::default(),
            lists: Map::default(),
            methods: Map::default(),
        });
        let corelib = universe.open(&universe.sources.framework.join(format!("{CORELIB}.dll")))?;
        universe.corelib.get_or_init(|| corelib);
        let mut primitives = vec![None; Primitive::Object as usize + 1];
        for primitive in Primitive::ALL {
            primitives[primitive as usize] = Some(corelib.find_type("System", primitive.type_name())?.ty());
        }
        universe.primitives.get_or_init(|| primitives);
        Ok(universe)
    }

    pub fn corelib(&self) -> Assembly {
        *self.corelib.get().expect("CoreLib is opened first")
    }

    pub fn primitive(&self, primitive: Primitive) -> Type {
        self.primitives.get().and_then(|all| all[primitive as usize]).expect("primitives are loaded first")
    }

    /// A type of CoreLib, by its full name.
    pub fn system(&self, name: &str) -> Result<Type> {
        Ok(self.corelib().find_qualified(name)?.ty())
    }

    /// Names the generic class that implements a vector's generic interfaces.
    pub fn set_vector_methods(&self, class: TypeDef) {
        self.vector_methods.get_or_init(|| class);
    }

    pub(crate) fn vector_methods(&self) -> Option<TypeDef> {
        self.vector_methods.get().copied()
    }

    /// From now on, code that needs a missing assembly throws when it is run. This is for code that is compiled only
    /// in case reflection asks for it.
    pub fn tolerate_missing_assemblies(&self) {
        self.missing_assembly.get_or_init(|| ErrorKind::TypeLoad);
    }

    /// The simple names of the framework's assemblies, sorted.
    pub fn framework_names(&self) -> Vec<String> {
        let files = std::fs::read_dir(&self.sources.framework).into_iter().flatten().flatten();
        let mut names: Vec<String> =
            files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".dll")?.to_owned())).collect();
        names.sort_unstable();
        names
    }

    /// Loads a file, so that references to its assembly's name mean it.
    pub fn open(&'static self, path: &Path) -> Result<Assembly> {
        let assembly = self.read(path)?;
        Ok(self.register(assembly.name, runnable(assembly, path)?))
    }

    /// Loads an assembly that no other can refer to.
    pub fn adopt(&'static self, image: Image) -> Result<Assembly> {
        Ok(Assembly::new(self, image, false)?)
    }

    fn register(&self, name: &str, assembly: Assembly) -> Assembly {
        *self.assemblies.lock().expect("no holder panics").entry(name.to_lowercase()).or_insert(assembly)
    }

    fn read(&'static self, path: &Path) -> Result<Assembly> {
        let is_framework = path.parent() == Some(&self.sources.framework);
        Image::open(path).and_then(|image| Assembly::new(self, image, is_framework)).map_err(|error| {
            let (path, error) = (path.display().to_string(), error.to_string());
            ErrorKind::Fatal.because(if error.contains(&path) { error } else { format!("{path}: {error}") })
        })
    }

    /// Finds an assembly by its simple name. The program's own copy wins only if it is newer than the framework's.
    pub fn load(&'static self, name: &str, needed_by: &str) -> Result<Assembly> {
        if let Some(assembly) = self.assemblies.lock().expect("no holder panics").get(&name.to_lowercase()) {
            return Ok(*assembly);
        }
        let Sources { framework, libraries, folders } = &self.sources;
        let file = format!("{name}.dll");
        let listed = libraries.iter().filter(|path| path.file_stem().is_some_and(|s| s.eq_ignore_ascii_case(name)));
        let own = listed.cloned().chain(folders.iter().map(|folder| folder.join(&file))).find(|path| path.is_file());
        let shared = Some(framework.join(&file)).filter(|path| path.is_file());
        let mut best: Option<(Assembly, PathBuf)> = None;
        for path in shared.into_iter().chain(own) {
            let found = self.read(&path)?;
            best = best.filter(|best| best.0.version >= found.version).or(Some((found, path)));
        }
        let (found, path) = best.ok_or_else(|| {
            let places: String =
                folders.iter().chain([framework]).map(|folder| format!("\n  {}", folder.display())).collect();
            self.missing_assembly.get().unwrap_or(&ErrorKind::Fatal).because(format!(
                "{needed_by} needs the assembly {name}, but {file} was not found. Looked in:{places}\n\
                 Put it beside the program, or build the project so that its .deps.json names it."
            ))
        })?;
        Ok(self.register(name, runnable(found, &path)?))
    }
}

/// A reference assembly would compile, but each of its methods is `throw null`.
fn runnable(assembly: Assembly, path: &Path) -> Result<Assembly> {
    let is_marked = || assembly.image.find_attribute(Token::new(Table::Assembly, 1), "ReferenceAssemblyAttribute");
    let problem = match if assembly.is_framework { Ok(None) } else { is_marked() } {
        Ok(None) => return Ok(assembly),
        Ok(Some(_)) => {
            "it is a reference assembly, which has no code. Use the one from `bin` or `lib`, not `ref`".into()
        }
        Err(error) => error.to_string(),
    };
    Err(ErrorKind::Fatal.because(format!("{}: {problem}", path.display())))
}
