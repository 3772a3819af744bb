//! A cache of folders named by the hash of what made them.
//!
//! An entry is filled under a temporary name and then renamed, so it is whole or absent. A lock makes
//! concurrent builds wait for one another's work instead of repeating it.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};

const UNUSED_LIFETIME: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// The hash of everything that an entry depends on.
#[derive(Clone)]
pub struct Key(blake3::Hasher);

impl Default for Key {
    fn default() -> Self {
        Self(blake3::Hasher::new()).with(env!("CARGO_PKG_VERSION"))
    }
}

impl Key {
    pub fn with(mut self, part: impl AsRef<[u8]>) -> Self {
        let part = part.as_ref();
        self.0.update(&(part.len() as u64).to_le_bytes()).update(part);
        self
    }

    pub fn with_path(self, path: &Path) -> Self {
        self.with(path.as_os_str().as_encoded_bytes())
    }
}

#[derive(Clone, Debug)]
pub struct Cache {
    root: PathBuf,
}

impl Cache {
    pub fn at(root: &Path) -> Result<Self> {
        Ok(Self { root: std::path::absolute(root)? })
    }

    /// `CILICA_CACHE`, or the user's cache folder.
    pub fn from_environment() -> Result<Self> {
        let root = match std::env::var_os("CILICA_CACHE").filter(|root| !root.is_empty()) {
            Some(root) => PathBuf::from(root),
            None => dirs::cache_dir().context("this user has no cache folder; set CILICA_CACHE")?.join("cilica"),
        };
        Self::at(&root)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The folder for `key`. If there is none yet, `fill` writes its files first.
    pub fn entry(&self, kind: &str, key: &Key, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        let shelf = self.root.join(kind);
        let entry = shelf.join(&key.0.finalize().to_hex()[..32]);
        if let Ok(folder) = File::open(&entry) {
            // The time only guides eviction, and a read-only cache is still a cache.
            let _ = folder.set_modified(SystemTime::now());
            return Ok(entry);
        }
        let unwritable = || format!("cannot write the cache {}; set CILICA_CACHE to move it", self.root.display());
        fs::create_dir_all(&shelf).with_context(unwritable)?;
        let lock = File::create(entry.with_extension("lock")).with_context(unwritable)?;
        lock.lock().with_context(unwritable)?;
        if !entry.exists() {
            let staging = tempfile::tempdir_in(&shelf).with_context(unwritable)?;
            fill(staging.path())?;
            fs::rename(staging.path(), &entry).with_context(unwritable)?;
            evict_unused(&shelf);
        }
        Ok(entry)
    }
}

/// Failures are ignored: another process may be evicting too.
fn evict_unused(shelf: &Path) {
    // Once is enough for a process that fills thousands of entries.
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !SWEPT.lock().is_ok_and(|mut swept| swept.insert(shelf.to_owned())) {
        return;
    }
    for entry in fs::read_dir(shelf).into_iter().flatten().flatten() {
        let age = entry.metadata().and_then(|metadata| metadata.modified()).ok().and_then(|time| time.elapsed().ok());
        if age.is_some_and(|age| age > UNUSED_LIFETIME) {
            let path = entry.path();
            let _ = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
        }
    }
}
