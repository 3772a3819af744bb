//! Prints `audited.txt` for a framework folder. Read the bodies that changed before committing it.
//!
//! `cargo run -p cilica-audit --example record -- FOLDER`

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use cilica_audit::{digests, method_name};
use cilica_cil::{Image, Instr, Table, il};

/// Types of which every method counts.
const TYPES: &[&str] = &["System.IntPtr", "System.UIntPtr"];

/// Methods that assume 64 bits in a way that the importer's rewrite does not correct.
const METHODS: &[(&str, &[&str])] = &[
    ("System.Array", &["BinarySearch", "IndexOf", "LastIndexOf", "Reverse", "Sort"]),
    ("System.Buffers.Binary.BinaryPrimitives", &["ReverseEndianness"]),
    ("System.Int64", &["System.Numerics.INumberBase<System.Int64>.TryConvertToSaturating"]),
    (
        "System.MemoryExtensions",
        &["IndexOfAnyInRange", "IndexOfAnyExceptInRange", "LastIndexOfAnyInRange", "LastIndexOfAnyExceptInRange"],
    ),
    ("System.Numerics.BitOperations", &["LeadingZeroCount", "RotateLeft", "RotateRight", "TrailingZeroCount"]),
    ("System.Runtime.CompilerServices.RuntimeHelpers", &["get_OffsetToStringData"]),
    ("System.Runtime.InteropServices.Marshal", &["ReadIntPtr", "WriteIntPtr"]),
    // Right as it is: it compares with `nuint.MaxValue`.
    ("System.Runtime.InteropServices.SafeBuffer", &["Initialize"]),
    ("System.Runtime.Intrinsics.Scalar`1", &["ExtractMostSignificantBit"]),
    ("System.SpanHelpers", &["SequenceEqual"]),
    // Right as long as `Sse2` is supported in CoreLib, since only its other arm is wrong.
    ("System.Text.Unicode.Utf16Utility", &["GetPointerToFirstInvalidChar"]),
    ("System.Threading.Interlocked", &["CompareExchange", "Exchange"]),
    ("System.Threading.Volatile", &["Read", "Write"]),
    ("System.UInt128", &["System.Numerics.INumberBase<System.UInt128>.TryConvertToSaturating"]),
    ("System.UInt32", &["System.Numerics.INumberBase<System.UInt32>.TryConvertToSaturating"]),
];

fn main() -> Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).context("give a folder of Microsoft.NETCore.App")?);
    let image = Image::open(&folder.join("System.Private.CoreLib.dll"))?;
    let mut names: BTreeSet<_> = METHODS
        .iter()
        .flat_map(|(owner, methods)| methods.iter().map(move |name| format!("{owner}::{name}")))
        .collect();
    for row in 1..=image.rows(Table::MethodDef) {
        let name = method_name(&image, row)?;
        if name.split_once("::").is_some_and(|(owner, _)| TYPES.contains(&owner)) || has_folded_size(&image, row)? {
            names.insert(name);
        }
    }
    println!("{}", folder.file_name().context("the folder's name must be its version")?.display());
    for (name, digest) in digests(&image, names.iter().map(String::as_str))? {
        ensure!(digest != 0, "CoreLib has no {name}");
        println!("{digest:016x} {name}");
    }
    Ok(())
}

fn has_folded_size(image: &Image, method: u32) -> Result<bool> {
    let rva = image.method_def(method)?.rva;
    Ok(rva != 0 && il::decode(image.method_body(rva)?.code)?.iter().any(|(_, instr)| *instr == Instr::LdcI4Long(8)))
}
