//! Lists an assembly's types, one type's members, or a method's IL.

mod names;

use std::io::{BufWriter, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use cilica_cil::{ClauseKind, Image, Instr, Table, Token, il, signature};
use names::Names;

const USAGE: &str = "usage: ildasm FILE.dll [TYPE [METHOD]]
TYPE is a full or simple name, such as 'System.Span`1' or 'Interop+Sys'. '*' matches every type or method.";

const TYPE_FLAGS: &[(u32, &str)] = &[
    (0x20, "interface"),
    (0x80, "abstract"),
    (0x100, "sealed"),
    (0x8, "sequential"),
    (0x10, "explicit"),
    (0x10_0000, "beforefieldinit"),
];
const FIELD_FLAGS: &[(u32, &str)] = &[(0x10, "static"), (0x20, "readonly"), (0x40, "const")];
const METHOD_FLAGS: &[(u32, &str)] =
    &[(0x10, "static"), (0x20, "final"), (0x40, "virtual"), (0x100, "newslot"), (0x400, "abstract")];
const IMPL_FLAGS: &[(u32, &str)] = &[
    (0x2, "runtime"),
    (0x8, "NoInlining"),
    (0x20, "Synchronized"),
    (0x100, "AggressiveInlining"),
    (0x1000, "InternalCall"),
];
const ACCESS: [&str; 8] =
    ["privatescope", "private", "private protected", "internal", "protected", "protected internal", "public", "?"];

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let Some(path) = arguments.first() else { bail!(USAGE) };
    let image = Image::open(Path::new(path)).with_context(|| path.clone())?;
    let mut printer =
        Printer { out: BufWriter::new(std::io::stdout().lock()), image: &image, names: Names::new(&image) };
    match printer.assembly(arguments.get(1).map(String::as_str), arguments.get(2).map(String::as_str)) {
        Err(error)
            if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) =>
        {
            Ok(())
        }
        result => result,
    }
}

fn keywords(flags: impl Into<u32> + Copy, table: &[(u32, &str)]) -> String {
    table.iter().filter(|(bit, _)| flags.into() & bit != 0).map(|(_, word)| format!("{word} ")).collect()
}

struct Printer<'a, W> {
    out: W,
    image: &'a Image,
    names: Names<'a>,
}

impl<W: Write> Printer<'_, W> {
    fn assembly(&mut self, type_name: Option<&str>, method_name: Option<&str>) -> Result<()> {
        let mut found = false;
        for row in 1..=self.image.rows(Table::TypeDef) {
            let name = self.names.token(Token::new(Table::TypeDef, row))?;
            let ty = self.image.type_def(row)?;
            match (type_name, method_name) {
                (None, _) => writeln!(self.out, "{name}")?,
                (Some(wanted), _) if !["*", &name, ty.name].contains(&wanted) => continue,
                (_, None) => self.type_outline(row, &name)?,
                (_, Some(wanted)) => {
                    for method in ty.methods {
                        if ["*", self.image.method_def(method)?.name].contains(&wanted) {
                            self.method_header(method, &format!("{name}::"))?;
                            self.method_body(method)?;
                            found = true;
                        }
                    }
                    continue;
                }
            }
            found = true;
        }
        ensure!(found, "no such type or method\n{USAGE}");
        Ok(self.out.flush()?)
    }

    fn attributes(&self, token: Token) -> Result<String> {
        let attributes = self.image.custom_attributes(token)?;
        let names = attributes.iter().map(|attribute| attribute.name.trim_end_matches("Attribute"));
        Ok(names.filter(|name| !name.starts_with("Nullable")).map(|name| format!(" [{name}]")).collect())
    }

    fn generic_params(&self, owner: Token) -> Result<String> {
        let names: Vec<&str> = self.image.generic_params(owner)?.iter().map(|param| param.name).collect();
        Ok(if names.is_empty() { String::new() } else { format!("<{}>", names.join(", ")) })
    }

    fn type_outline(&mut self, row: u32, name: &str) -> Result<()> {
        let (token, ty) = (Token::new(Table::TypeDef, row), self.image.type_def(row)?);
        let (params, attributes) = (self.generic_params(token)?, self.attributes(token)?);
        writeln!(self.out, "{}type {name}{params}{attributes}", keywords(ty.flags, TYPE_FLAGS))?;
        if !ty.extends.is_null() {
            writeln!(self.out, "  extends {}", self.names.token(ty.extends)?)?;
        }
        for interface in self.image.interface_impls(row)? {
            writeln!(self.out, "  implements {}", self.names.token(interface)?)?;
        }
        if let Some(layout) = self.image.class_layout(row)? {
            writeln!(self.out, "  packing {}, size {}", layout.packing, layout.size)?;
        }
        for (nested, _) in self.image.nested_classes()?.into_iter().filter(|&(_, outer)| outer == row) {
            writeln!(self.out, "  nested {}", self.image.type_def(nested)?.name)?;
        }
        for field in ty.fields {
            self.field(field)?;
        }
        for method in ty.methods {
            write!(self.out, "  ")?;
            self.method_header(method, "")?;
        }
        Ok(())
    }

    fn field(&mut self, row: u32) -> Result<()> {
        let (token, field) = (Token::new(Table::Field, row), self.image.field(row)?);
        let declaration = self.names.member(field.name, field.signature)?;
        write!(self.out, "  field {}{declaration}", keywords(field.flags, FIELD_FLAGS))?;
        if let Some(offset) = self.image.field_offset(row)? {
            write!(self.out, " at {offset}")?;
        }
        if let Some(constant) = self.image.constant(token)?.filter(|constant| constant.value.len() <= 8) {
            let bits = constant.value.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
            write!(self.out, " = {bits:#x}")?;
        }
        let attributes = self.attributes(token)?;
        Ok(writeln!(self.out, "{attributes}")?)
    }

    fn method_header(&mut self, row: u32, prefix: &str) -> Result<()> {
        let (token, method) = (Token::new(Table::MethodDef, row), self.image.method_def(row)?);
        let signature = signature::method(method.signature)?;
        let mut param_names = vec![""; signature.params.len()];
        for param in method.params {
            let param = self.image.param(param)?;
            if let Some(name) = param_names.get_mut(usize::from(param.sequence).wrapping_sub(1)) {
                *name = param.name;
            }
        }
        let name = format!("{prefix}{}{}", method.name, self.generic_params(token)?);
        let access = ACCESS[usize::from(method.flags & 7)];
        let flags = keywords(method.flags, METHOD_FLAGS) + &keywords(method.impl_flags, IMPL_FLAGS);
        write!(self.out, "{access} {flags}{}", self.names.method(&name, &signature, &param_names)?)?;
        if let Some(import) = self.image.impl_map(row)? {
            write!(self.out, " PInvoke({}, {})", import.module, import.name)?;
        }
        let attributes = self.attributes(token)?;
        Ok(writeln!(self.out, "{attributes}")?)
    }

    fn method_body(&mut self, row: u32) -> Result<()> {
        let rva = self.image.method_def(row)?.rva;
        if rva == 0 {
            return Ok(writeln!(self.out, "  (no body)\n")?);
        }
        let body = self.image.method_body(rva)?;
        if !body.locals.is_null() {
            for (index, ty) in signature::locals(self.image.stand_alone_sig(body.locals.row())?)?.iter().enumerate() {
                writeln!(self.out, "  local {index}: {}", self.names.ty(ty)?)?;
            }
        }
        for clause in &body.clauses {
            let kind = match clause.kind {
                ClauseKind::Catch(ty) => format!("catch {}", self.names.token(ty)?),
                ClauseKind::Filter(start) => format!("filter IL_{start:04x}"),
                ClauseKind::Finally => "finally".to_owned(),
                ClauseKind::Fault => "fault".to_owned(),
            };
            let [protected, handler] = [&clause.protected, &clause.handler]
                .map(|range| format!("IL_{:04x}..IL_{:04x}", range.start, range.end));
            writeln!(self.out, "  try {protected} {kind} {handler}")?;
        }
        for (offset, instr) in il::decode(body.code)? {
            let text = self.instr(&instr)?;
            writeln!(self.out, "  IL_{offset:04x}: {text}")?;
        }
        Ok(writeln!(self.out)?)
    }

    fn instr(&self, instr: &Instr) -> Result<String> {
        let debug = format!("{instr:?}");
        let opcode = debug.split('(').next().unwrap_or_default();
        let targets: String = instr.targets().iter().map(|target| format!(" IL_{target:04x}")).collect();
        Ok(match (instr, instr.token()) {
            (_, Some(token)) => format!("{opcode} {}", self.names.token(token)?),
            (Instr::LdStr(offset), _) => {
                format!("{opcode} {:?}", String::from_utf16_lossy(&self.image.user_string(*offset)?))
            }
            (Instr::BrCompare(comparison, _), _) => format!("Br{comparison:?}{targets}"),
            _ if !targets.is_empty() => format!("{opcode}{targets}"),
            _ => debug,
        })
    }
}
