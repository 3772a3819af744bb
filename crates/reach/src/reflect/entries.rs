//! The code through which reflection runs a method. The policy marks it, and the linker lists it.

use cilica_import::{Code, Role, Selector, TypeRole};
use cilica_types::Method;

use super::{Feature, Features};

pub(crate) struct Entry {
    pub target: Code,
    /// Calls the target with arguments from memory.
    pub invoker: Code,
    /// For a struct's method, the form that takes a box. For a delegate's `Invoke`: the two forwarders, then the stub
    /// that gathers arguments. The linker adds the slot's offset, or a static method's stubs.
    pub extras: Vec<Code>,
    /// For a virtual method, where an object's row has the code that a delegate can call.
    pub slot: Option<Selector>,
}

impl Entry {
    /// `None` if the method cannot be called.
    pub fn of(method: Method, features: Features) -> Option<Self> {
        let (def, owner) = (method.def, method.owner.load().ok()?);
        let is_delegate = owner.is_delegate() && def.rva == 0;
        let target = match def.name {
            _ if method.signature().ok()?.is_vararg || def.is_static() && def.is_abstract() => return None,
            name if is_delegate && name != "Invoke" => return None,
            ".cctor" => Code::Type(owner, TypeRole::Prepare),
            ".ctor" if owner.is("System", "String") => {
                let params = &def.signature().ok()?.params;
                Code::body(owner.member(def.owner.find_method("Ctor", |_, own| own.params == *params).ok()??))
            }
            _ if def.is_virtual() && !def.is_static() && !def.is_final() && !def.owner.is_sealed() => {
                Code::Method(method, Role::Virtual)
            }
            _ => Code::body(method),
        };
        target.lowered_signature().ok()?;
        let signature = target.stub_signature().ok()?;
        let extras = match features.has(Feature::Delegates) {
            true if is_delegate => {
                let open = method.open_form();
                vec![Code::Forward(open, false), Code::Forward(open, true), Code::Gather(signature)]
            }
            true if owner.is_value_type()
                && !def.is_static()
                && def.name != ".ctor"
                && !owner.is_by_ref_like().ok()? =>
            {
                vec![Code::Method(method, Role::Unbox)]
            }
            _ => Vec::new(),
        };
        let is_bindable =
            features.has(Feature::Delegates) && !is_delegate && target == Code::Method(method, Role::Virtual);
        let slot = method.slot().ok().filter(|_| is_bindable).and_then(Selector::of_pointer);
        Some(Self { target, invoker: Code::Invoker(signature), extras, slot })
    }

    pub fn code(self) -> impl Iterator<Item = Code> {
        [self.target, self.invoker].into_iter().chain(self.extras)
    }
}
