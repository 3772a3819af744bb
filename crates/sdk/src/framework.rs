//! The shared framework: the class library that programs are compiled against.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::manifest::RuntimeTarget;
use crate::{DOTNET_MAJOR, Key, files};

pub(crate) const CORELIB: &str = "System.Private.CoreLib";

#[derive(Clone)]
pub struct Framework {
    folder: PathBuf,
    key: Key,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct FrameworkManifest {
    runtime_target: RuntimeTarget,
}

impl Framework {
    /// Checks that `folder` is a framework that the overlay can patch.
    pub fn open(folder: &Path) -> Result<Self> {
        let folder = std::path::absolute(folder)?;
        let wanted = format!("a folder such as DOTNET_ROOT/shared/Microsoft.NETCore.App/{DOTNET_MAJOR}.0.0");
        let lacks = |file| format!("{} is not a shared framework: it has no {file}. Give {wanted}", folder.display());
        let (corelib, manifest) = (format!("{CORELIB}.dll"), "Microsoft.NETCore.App.deps.json");
        let metadata = folder.join(&corelib).metadata().ok().with_context(|| lacks(corelib.as_str()))?;
        let FrameworkManifest { runtime_target } =
            files::read_json(&folder.join(manifest))?.with_context(|| lacks(manifest))?;
        ensure!(
            runtime_target.dotnet_major() == Some(DOTNET_MAJOR) && !runtime_target.name.contains("/win"),
            "the framework in {} is {}, which is not supported. Give --framework the Linux build of .NET \
             {DOTNET_MAJOR}: {wanted}",
            folder.display(),
            runtime_target.name,
        );
        // Hashing CoreLib would take longer than the rest of a small build's bookkeeping.
        let key = Key::default().with_path(&folder).with(format!("{} {:?}", metadata.len(), metadata.modified()?));
        Ok(Self { folder, key })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The start of a cache key for whatever is made from this framework.
    pub fn key(&self) -> Key {
        self.key.clone()
    }

    pub(crate) fn assembly(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.dll"))
    }
}
