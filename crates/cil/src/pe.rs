//! The PE container and the CLI header (II.25).

use std::ops::Range;

use object::LittleEndian;
use object::pe;
use object::read::pe::{ImageNtHeaders, optional_header_magic};

use crate::error::{Error, Result, damaged};
use crate::reader::Reader;
use crate::token::Token;

const NATIVE_ENTRY_POINT: u32 = 0x10;

#[derive(Clone, Copy, Default)]
pub(crate) struct Directory {
    pub rva: u32,
    pub size: u32,
}

impl Directory {
    fn read(reader: &mut Reader) -> Result<Directory> {
        Ok(Directory { rva: reader.u32()?, size: reader.u32()? })
    }
}

struct Section {
    rva: u32,
    file: Range<usize>,
}

/// Maps relative virtual addresses to file offsets. Every range it gives lies inside the file.
#[derive(Default)]
pub(crate) struct Sections(Vec<Section>);

impl Sections {
    /// From `rva` to the end of its section.
    pub fn tail(&self, rva: u32) -> Result<Range<usize>> {
        let within = |section: &Section| {
            let offset = rva.checked_sub(section.rva)? as usize;
            (offset < section.file.len()).then(|| section.file.start + offset..section.file.end)
        };
        self.0.iter().find_map(within).ok_or_else(|| damaged(format_args!("address {rva:#x} is in no section")))
    }

    pub fn range(&self, Directory { rva, size }: Directory) -> Result<Range<usize>> {
        let tail = self.tail(rva)?;
        if size as usize > tail.len() {
            return Err(damaged(format_args!("{size} bytes at address {rva:#x} run past their section")));
        }
        Ok(tail.start..tail.start + size as usize)
    }
}

#[derive(Default)]
pub(crate) struct Container {
    pub sections: Sections,
    pub metadata: Range<usize>,
    pub resources: Directory,
    pub debug: Directory,
    pub entry_point: Option<Token>,
}

impl Container {
    /// The machine field is never read: ReadyToRun images scramble it by operating system.
    pub fn parse(data: &[u8]) -> Result<Container> {
        if !data.starts_with(b"MZ") {
            return Err(Error("not a PE file: expected a .NET assembly, such as a .dll from `dotnet build`".into()));
        }
        let headers = optional_header_magic(data).and_then(|magic| match magic {
            pe::IMAGE_NT_OPTIONAL_HDR64_MAGIC => read_headers::<pe::ImageNtHeaders64>(data),
            _ => read_headers::<pe::ImageNtHeaders32>(data),
        });
        let (sections, [cli_header, debug]) = headers.map_err(damaged)?;
        if sections.0.iter().any(|section| !section.file.is_empty() && section.file.end > data.len()) {
            return Err(damaged("the file is cut short"));
        }
        let cli_header = cli_header.ok_or_else(|| {
            Error("native DLL with no CLI header: only managed .NET assemblies can be compiled".into())
        })?;

        let mut reader = Reader::at(&data[sections.range(cli_header)?], 8, "the CLI header")?;
        let metadata = sections.range(Directory::read(&mut reader)?)?;
        let flags = reader.u32()?;
        let entry_point =
            Some(Token(reader.u32()?)).filter(|token| !token.is_null() && flags & NATIVE_ENTRY_POINT == 0);
        let resources = Directory::read(&mut reader)?;
        Ok(Container { sections, metadata, resources, debug: debug.unwrap_or_default(), entry_point })
    }
}

/// The sections, the CLI header and the debug directory.
fn read_headers<Headers: ImageNtHeaders>(data: &[u8]) -> object::Result<(Sections, [Option<Directory>; 2])> {
    let mut offset = pe::ImageDosHeader::parse(data)?.nt_headers_offset().into();
    let (headers, directories) = Headers::parse(data, &mut offset)?;
    let section = |header: &pe::ImageSectionHeader| {
        let (start, size) = header.pe_file_range();
        let file = start as usize..(start as usize).saturating_add(size as usize);
        Section { rva: header.virtual_address.get(LittleEndian), file }
    };
    let sections = headers.sections(data, offset)?.iter().map(section).collect();
    let directory =
        |index| directories.get(index).map(|entry| entry.address_range()).map(|(rva, size)| Directory { rva, size });
    Ok((Sections(sections), [pe::IMAGE_DIRECTORY_ENTRY_COM_DESCRIPTOR, pe::IMAGE_DIRECTORY_ENTRY_DEBUG].map(directory)))
}
