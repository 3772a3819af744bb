//! The delegates that C# caches in static fields, which can be frozen instead of made on first use.

use cilica_cil::il::Instr;
use cilica_ir::Value;
use cilica_types::Field;

use super::Importer;
use crate::{Code, Frozen, Item, Role};

impl Importer<'_, '_> {
    /// The delegate that the code after a load of `cache` would store in it, were it null.
    pub(super) fn cached_lambda(&mut self, cache: Field) -> Option<Value> {
        use Instr::{BrTrue, Dup, LdFtn, LdNull, LdSFld, NewObj, Pop, StSFld};
        let (front, owner) = (self.emit.front, cache.def.owner.name);
        // No source can name these classes, so nothing else uses the field.
        if !front.options.preinitializes
            || cache.owner.is_shared
            || !["<>c", "<>O"].iter().any(|own| owner.starts_with(own))
        {
            return None;
        }
        let next: Vec<&Instr> = self.instrs[self.cursor.start..].iter().take(8).map(|(_, instr)| instr).collect();
        let [Dup, BrTrue(_), Pop, target, LdFtn(method), NewObj(constructor), Dup, StSFld(stored)] = next[..] else {
            return None;
        };
        let (method, class) = (self.scope.method(*method).ok()?, self.scope.method(*constructor).ok()?.owner);
        let code = Code::body(method);
        let is_plain = class.is_delegate() && !class.has_leaves && !Item::Code(code).has_leaves();
        if !is_plain || code.has_hidden_context() || self.scope.field(*stored).ok()? != cache {
            return None;
        }
        code.lowered_signature().ok()?;

        let (item, fields) = (Item::Frozen(cache.owner, cache.def.token().0), &front.helpers.delegate);
        let words = match target {
            LdNull
                if method.def.is_static() && method.def.attribute("UnmanagedCallersOnlyAttribute").ok()?.is_none() =>
            {
                let stub = Item::Pointer(Code::Method(method, Role::Delegate(false)));
                vec![(fields.target, item), (fields.method, stub), (fields.auxiliary, stub)]
            }
            LdSFld(closure) if !method.def.is_static() => {
                let closure = front.frozen(Item::Static(self.scope.field(*closure).ok()?))?.links.first()?.1;
                vec![(fields.target, closure), (fields.method, Item::Pointer(code))]
            }
            _ => return None,
        };
        let mut links = vec![(0, Item::Type(class))];
        for (field, word) in words {
            links.push((field.offset().ok()?, word));
        }
        links.sort_by_key(|link| link.0);
        let bytes = vec![0; class.layout().ok()?.contents.size.next_multiple_of(8) as usize];
        front.lambdas.entry(item).or_insert_with(|| Box::leak(Box::new(Frozen { bytes, links, class: Some(class) })));
        Some(self.emit.frozen(item))
    }
}
