use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use memmap2::Mmap;

use crate::error::{Error, Result};
use crate::metadata::Metadata;
use crate::pe::{Container, Directory};
use crate::token::Token;

enum Storage {
    Mapped(Mmap),
    Owned(Vec<u8>),
}

impl Storage {
    #[inline]
    fn bytes(&self) -> &[u8] {
        match self {
            Storage::Mapped(map) => map,
            Storage::Owned(bytes) => bytes,
        }
    }
}

/// One assembly file.
pub struct Image {
    storage: Storage,
    pub(crate) path: Option<PathBuf>,
    pub(crate) container: Container,
    pub(crate) metadata: Metadata,
}

impl Image {
    /// Maps the file, which must not be rewritten in place while the image lives.
    pub fn open(path: &Path) -> Result<Image> {
        let map = map_file(path).map_err(|error| Error(format!("cannot read the file: {error}")))?;
        Ok(Image { path: Some(path.to_owned()), ..Image::parse(Storage::Mapped(map))? })
    }

    pub fn from_bytes(bytes: Vec<u8>) -> Result<Image> {
        Image::parse(Storage::Owned(bytes))
    }

    fn parse(storage: Storage) -> Result<Image> {
        let container = Container::parse(storage.bytes())?;
        let metadata = Metadata::parse(storage.bytes(), container.metadata.clone())?;
        Ok(Image { storage, path: None, container, metadata })
    }

    /// A portable PDB is metadata with no container.
    pub(crate) fn from_metadata(bytes: Vec<u8>) -> Result<Image> {
        let metadata = Metadata::parse(&bytes, 0..bytes.len())?;
        Ok(Image { storage: Storage::Owned(bytes), path: None, container: Container::default(), metadata })
    }

    /// The whole file.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        self.storage.bytes()
    }

    pub fn entry_point(&self) -> Option<Token> {
        self.container.entry_point
    }

    pub fn data_at(&self, rva: u32, length: u32) -> Result<&[u8]> {
        if length == 0 {
            return Ok(&[]);
        }
        Ok(&self.bytes()[self.container.sections.range(Directory { rva, size: length })?])
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({})", self.assembly_name().unwrap_or("?"))
    }
}

fn map_file(path: &Path) -> io::Result<Mmap> {
    let file = File::open(path)?;
    if file.metadata()?.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    // SAFETY: the mapping is read-only, and `Image::open` requires that the file stay unchanged.
    unsafe { Mmap::map(&file) }
}
