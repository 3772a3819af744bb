//! Finds the methods whose `this` may be null, since `call`, unlike `callvirt`, does not check it.

use cilica_types::{Map, MethodDef};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Frontend;

/// Each such call's callee, after its caller if the receiver is the caller's own `this`.
pub(crate) type UncheckedCalls = Map<(Option<MethodDef>, MethodDef), ()>;

impl Frontend {
    /// For a method that reflection may bind to null.
    pub fn allow_null_receiver(&self, method: MethodDef) {
        self.unchecked_calls.insert((None, method), ());
    }

    /// The program's own methods that the code imported so far may call on null.
    pub fn called_on_null(&self) -> FxHashSet<MethodDef> {
        let mut callees = FxHashMap::<_, Vec<_>>::default();
        for call in &self.unchecked_calls {
            callees.entry(call.key().0).or_default().push(call.key().1);
        }
        let (mut found, mut pending) = (FxHashSet::default(), vec![None]);
        while let Some(caller) = pending.pop() {
            let reached = callees.remove(&caller).unwrap_or_default().into_iter();
            pending.extend(reached.filter(|&callee| found.insert(callee)).map(Some));
        }
        found
    }
}
