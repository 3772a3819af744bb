//! Pairs the overlay's patches with the methods that they replace.

use cilica_cil::AttributeReader;
use cilica_types::{Assembly, ErrorKind, MethodDef, Result, Signature, TypeDef};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub(super) struct Patches {
    /// The patch of each target.
    pub bodies: FxHashMap<MethodDef, MethodDef>,
    /// Types that are replaced whole, each with the names of the methods that it keeps.
    pub whole: FxHashMap<TypeDef, Vec<&'static str>>,
    /// Overrides that only save time.
    pub shortcuts: FxHashSet<MethodDef>,
    /// What stands for each entry point of the framework's native libraries.
    pub entry_points: FxHashMap<String, MethodDef>,
}

impl Patches {
    /// Takes each patched assembly with its overlay.
    pub fn read(overlays: &[(Assembly, Assembly)]) -> Result<Self> {
        let mut patches = Self::default();
        let mut faults = Vec::new();
        for &(target, overlay) in overlays {
            for class in overlay.type_defs() {
                let class = class?;
                if let Err(error) = patches.add_class(target, class, &mut faults).and(patches.add_entry_points(class)) {
                    faults.push(format!("{class}: {error}"));
                }
            }
        }
        if faults.is_empty() {
            return Ok(patches);
        }
        Err(ErrorKind::Fatal.because(format!(
            "the overlay does not fit this version of the framework; pass --framework with a supported one.\n  {}",
            faults.join("\n  ")
        )))
    }

    fn add_entry_points(&mut self, class: TypeDef) -> Result<()> {
        let Some(attribute) = class.attribute("SuppliesAttribute")? else { return Ok(()) };
        let prefix = AttributeReader::new(attribute.value)?.string()?.unwrap_or_default();
        for method in class.methods() {
            let method = method?;
            if method.is_public() && self.entry_points.insert(format!("{prefix}{}", method.name), method).is_some() {
                return Err(ErrorKind::Fatal.because(format!("{prefix}{} is supplied twice", method.name)));
            }
        }
        Ok(())
    }

    fn add_class(&mut self, patched: Assembly, class: TypeDef, faults: &mut Vec<String>) -> Result<()> {
        let Some(attribute) = class.attribute("PatchAttribute")? else { return Ok(()) };
        let mut arguments = AttributeReader::new(attribute.value)?;
        let name = arguments.string()?.unwrap_or_default().split(',').next().unwrap_or_default();
        let target = patched.find_qualified(name).or_else(|_| patched.universe.corelib().find_qualified(name))?;
        // `Whole` is the only named argument, and its value ends the blob.
        if arguments.u16()? > 0 && attribute.value.ends_with(&[1]) {
            self.whole.entry(target).or_default();
        }
        if let Some(keeps) = class.attribute("KeepsAttribute")? {
            let mut names = AttributeReader::new(keeps.value)?;
            for _ in 0..names.i32()? {
                self.whole.entry(target).or_default().extend(names.string()?);
            }
        }
        if let Some(shortcut) = class.attribute("ShortcutAttribute")? {
            self.shortcuts.insert(target.method(AttributeReader::new(shortcut.value)?.string()?.unwrap_or_default())?);
        }
        for patch in class.methods() {
            let patch = patch?;
            if !patch.is_public() {
                continue;
            }
            match find_target(target, patch)? {
                None => faults.push(format!("{patch} has no target in {target}")),
                Some(found) if self.bodies.insert(found, patch).is_some() => {
                    faults.push(format!("{found} is patched twice"))
                }
                Some(_) => {}
            }
        }
        Ok(())
    }
}

fn find_target(target: TypeDef, patch: MethodDef) -> Result<Option<MethodDef>> {
    let named = patch.attribute("NamedAttribute")?;
    let name = named.map(|named| AttributeReader::new(named.value)?.string()).transpose()?.flatten();
    let own = patch.signature()?;
    let is_target = |ty: &cilica_types::Type| {
        let instance = if target.ty().is_value_type() { ty.children().first() } else { Some(ty) };
        instance.is_some_and(|instance| instance.def() == Some(target))
    };
    target.find_method(name.unwrap_or(patch.name), |_, theirs: &Signature| {
        let params = match own.params.split_first() {
            _ if !theirs.has_this => &own.params[..],
            Some((this, rest)) if is_target(this) => rest,
            _ => return false,
        };
        (params, own.result, own.generic_count) == (&theirs.params[..], theirs.result, theirs.generic_count)
    })
}
