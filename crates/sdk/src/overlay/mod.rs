//! Compiles the overlay: the C# that replaces the class library's runtime-bound methods.
//!
//! Each folder patches the framework assembly of its name, and is compiled against copies of CoreLib and of that
//! assembly in which every member is public.

mod listing;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use crate::csc::Csc;
use crate::framework::CORELIB;
use crate::{Cache, Framework, Sdk, files};

const EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/overlay_sources.rs"));
const OPTIONS: [&str; 2] = ["-target:library", "-nullable:annotations"];
const WARNINGS: &str = "warnings.txt";
/// The declarations of an overlay, without the bodies: what another overlay depends on.
const SURFACE: &str = "surface.dll";

struct SourceFile {
    name: String,
    text: Cow<'static, [u8]>,
}

/// The overlay's files, by the assembly that they patch.
pub struct OverlaySource(BTreeMap<String, Vec<SourceFile>>);

/// One compiled folder of the overlay.
pub struct Overlay {
    /// The name of the framework assembly that it patches.
    pub target: String,
    pub assembly: PathBuf,
}

impl Overlay {
    /// The C# compiler's warnings.
    pub fn warnings(&self) -> Result<String> {
        Ok(String::from_utf8(files::read(&self.assembly.with_file_name(WARNINGS))?)?)
    }
}

impl OverlaySource {
    /// The folder that `CILICA_OVERLAY` names, or else the embedded source.
    pub fn from_environment() -> Result<Self> {
        match std::env::var_os("CILICA_OVERLAY").filter(|folder| !folder.is_empty()) {
            Some(folder) => Self::read(Path::new(&folder)).context("cannot read the overlay in CILICA_OVERLAY"),
            None => Ok(Self::group(
                EMBEDDED.iter().map(|&(name, text)| SourceFile { name: name.into(), text: text.into() }).collect(),
            )),
        }
    }

    pub fn read(folder: &Path) -> Result<Self> {
        let read = |name: String| Ok(SourceFile { text: files::read(&folder.join(&name))?.into(), name });
        Ok(Self::group(listing::source_names(folder)?.into_iter().map(read).collect::<Result<_>>()?))
    }

    fn group(sources: Vec<SourceFile>) -> Self {
        let mut by_target = BTreeMap::<_, Vec<_>>::new();
        for file in sources {
            by_target.entry(file.name.split('/').next().unwrap_or_default().to_owned()).or_default().push(file);
        }
        Self(by_target)
    }

    /// Keeps the overlays of some assemblies.
    pub fn only(mut self, is_wanted: impl Fn(&str) -> bool) -> Self {
        self.0.retain(|assembly, _| is_wanted(assembly));
        self
    }

    /// Compiles whatever the cache lacks. CoreLib's overlay comes first.
    pub fn compile(&self, sdk: &Sdk, framework: &Framework, cache: &Cache) -> Result<Vec<Overlay>> {
        let builder = &Builder { sdk, framework, cache };
        let core_sources = self.0.get(CORELIB).with_context(|| format!("the overlay has no source for {CORELIB}"))?;
        let core = builder.compile(CORELIB, core_sources, None)?;
        let surface = &files::read(&core.assembly.with_file_name(SURFACE))?[..];

        let mut overlays = vec![core];
        let others: Vec<_> = self.0.iter().filter(|(target, _)| *target != CORELIB).collect();
        for batch in others.chunks(std::thread::available_parallelism().map_or(1, NonZero::get)) {
            std::thread::scope(|scope| {
                let threads: Vec<_> = batch
                    .iter()
                    .map(|(target, sources)| scope.spawn(|| builder.compile(target, sources, Some(surface))))
                    .collect();
                for thread in threads {
                    overlays.push(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
                }
                anyhow::Ok(())
            })?;
        }
        Ok(overlays)
    }
}

struct Builder<'a> {
    sdk: &'a Sdk,
    framework: &'a Framework,
    cache: &'a Cache,
}

impl Builder<'_> {
    fn compile(&self, target: &str, sources: &[SourceFile], core_surface: Option<&[u8]>) -> Result<Overlay> {
        let key = self.framework.key().with_path(self.sdk.folder()).with(OPTIONS.join(" "));
        let key = key.with(core_surface.unwrap_or_default());
        let key = sources.iter().fold(key, |key, file| key.with(&file.name).with(&file.text));
        let name = format!("Cilica.Overlay.{target}.dll");

        let entry = self.cache.entry("overlay", &key, |folder| {
            let scratch = tempfile::tempdir_in(folder)?;
            let scratch = scratch.path();
            let mut csc = Csc::new(self.sdk, &folder.join(&name));
            csc.current_dir(scratch).options(OPTIONS).path("-refout:", &folder.join(SURFACE));
            csc.path("-r:", &self.publicize(CORELIB, scratch)?);
            if let Some(surface) = core_surface {
                fs::write(scratch.join(SURFACE), surface)?;
                csc.path("-r:", &scratch.join(SURFACE)).path("-r:Target=", &self.publicize(target, scratch)?);
                // The target's signatures reach CoreLib through the framework's type forwarders.
                let replaced = [CORELIB, target].map(|name| self.framework.assembly(name));
                for other in files::assemblies_in(self.framework.folder())? {
                    if !replaced.contains(&other) {
                        csc.path("-r:", &other);
                    }
                }
            }
            for file in sources {
                let relative = Path::new("overlay").join(&file.name);
                files::write_atomically(&scratch.join(&relative), &file.text)?;
                csc.path("", &relative);
            }
            // The names of file-local types hold a hash of the path, which must not vary.
            csc.options([format!("-pathmap:\"{}=/\"", escape_for_path_map(&scratch.canonicalize()?))]);
            Ok(fs::write(folder.join(WARNINGS), csc.run(&format!("the overlay for {target}"))?)?)
        })?;
        Ok(Overlay { target: target.to_owned(), assembly: entry.join(name) })
    }

    fn publicize(&self, name: &str, folder: &Path) -> Result<PathBuf> {
        let original = self.framework.assembly(name);
        let public = cilica_cil::Image::open(&original)
            .and_then(|image| cilica_cil::publicize(&image))
            .map_err(|error| anyhow!("cannot read {}: {error}", original.display()))?;
        let copy = folder.join(format!("{name}.dll"));
        fs::write(&copy, public)?;
        Ok(copy)
    }
}

fn escape_for_path_map(path: &Path) -> String {
    path.to_string_lossy().replace(',', ",,").replace('=', "==")
}
