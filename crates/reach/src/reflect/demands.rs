//! How the code of one assembly reflects, and how the whole program does.

use cilica_types::Assembly;

use super::evidence::Evidence;
use crate::origin::Origin;

#[derive(Clone, Copy, Default)]
pub(super) struct Habits {
    pub looks_up: bool,
    pub asks_any_method: bool,
    pub builds: bool,
    pub finds_types: bool,
    pub finds_any_type: bool,
    pub lists_attributes: bool,
    pub reads_resources: bool,
}

impl Habits {
    pub fn absorb(&mut self, evidence: &Evidence) {
        self.looks_up |= evidence.looks_up();
        self.asks_any_method |= evidence.asks_any_method;
        self.builds |= evidence.builds;
        self.finds_types |= evidence.finds_types;
        self.finds_any_type |= evidence.finds_any_type;
        self.lists_attributes |= evidence.lists_attributes;
        self.reads_resources |= evidence.reads_resources;
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Demands {
    /// Some code looks up the members of a type that is not a constant.
    pub is_broad: bool,
    /// The program's own code asks objects for their types, and lists the properties or the private fields of any type.
    pub walks_properties: bool,
    pub walks_fields: bool,
    own_habits: [bool; 3],
    pub user_lists_properties: bool,
    /// The program's own code, or a library's, looks up methods whose names it computes.
    pub own_asks_any_method: bool,
    pub user_asks_any_method: bool,
    /// The binder behind `dynamic` is there. It looks for conversions on every type in a candidate's signature.
    pub binds_dynamically: bool,
    /// The program's own code uses `dynamic`, or gives `CreateDelegate` a target.
    pub calls_dynamically: bool,
    pub binds_targets: bool,
    /// Some code looks for the constructors that take a `SerializationInfo`.
    pub deserializes: bool,
    /// Some code looks for a type whose name may come from the program's data.
    pub finds_any_type: bool,
}

impl Demands {
    pub fn absorb(&mut self, evidence: &Evidence, assembly: Assembly, origin: Origin) {
        let (is_own, is_user) = (origin == Origin::Own, origin != Origin::Framework);
        self.is_broad |= evidence.asks_any_type;
        self.user_lists_properties |= evidence.lists_properties && is_user;
        if is_own {
            let found = [evidence.asks_objects, evidence.lists_properties, evidence.lists_private_fields];
            let [asks_objects, properties, fields] = [0, 1, 2].map(|index| self.own_habits[index] || found[index]);
            self.own_habits = [asks_objects, properties, fields];
            (self.walks_properties, self.walks_fields) = (asks_objects && properties, asks_objects && fields);
        }
        self.own_asks_any_method |= evidence.asks_any_method && is_own;
        self.user_asks_any_method |= evidence.asks_any_method && is_user;
        self.binds_dynamically |= evidence.looks_up() && assembly.name == "Microsoft.CSharp";
        self.calls_dynamically |= evidence.calls_dynamically && is_own;
        self.binds_targets |= evidence.binds_targets && is_own;
        // The framework looks only for the types that it or an attribute names, except in a `DataSet`'s schema.
        self.finds_any_type |= evidence.finds_any_type && (is_user || assembly.name == "System.Data.Common");
    }
}
