use anyhow::{Context, Result};
use cilica_audit::{check, method_name};
use cilica_cil::{Image, Table};
use cilica_sdk::Sdk;

fn corelib() -> Result<Image> {
    Ok(Image::open(&Sdk::find()?.framework()?.folder().join("System.Private.CoreLib.dll"))?)
}

/// CoreLib with one bit flipped in the second byte of a method's code.
fn with_changed_body(name: &str) -> Result<Image> {
    let image = corelib()?;
    let row = (1..=image.rows(Table::MethodDef))
        .find(|&row| method_name(&image, row).is_ok_and(|found| found == name))
        .context("no such method")?;
    let code = image.method_body(image.method_def(row)?.rva)?.code;
    let mut bytes = image.bytes().to_vec();
    bytes[code.as_ptr().addr() - image.bytes().as_ptr().addr() + 1] ^= 1;
    Ok(Image::from_bytes(bytes)?)
}

#[test]
fn the_installed_library_passes() -> Result<()> {
    assert_eq!(check(&corelib()?), Ok(()));
    Ok(())
}

#[test]
fn a_changed_body_is_named_with_the_fix() -> Result<()> {
    let error = check(&with_changed_body("System.IntPtr::get_Size")?).unwrap_err();
    assert!(error.contains(": System.IntPtr::get_Size; pass --framework"), "{error}");
    Ok(())
}

#[test]
fn other_bodies_may_change() -> Result<()> {
    assert_eq!(check(&with_changed_body("System.Char::IsAscii")?), Ok(()));
    Ok(())
}
