//! The framework's feature switches and platform tests, which are constants here.

use cilica_types::MethodDef;

use crate::Frontend;

/// Replaces each of the framework's messages with its key.
pub(super) const RESOURCE_KEYS: &str = "System.Resources.UseSystemResourceKeys";

/// By the owner's simple name, and the getter.
const SWITCHES: &[(&str, &str, bool)] = &[
    ("Debugger", "get_IsSupported", false),
    ("Debugger", "get_IsAttached", false),
    ("EventSource", "get_IsSupported", false),
    ("EventSource", "get_IsMeterSupported", false),
    ("EventSource", "IsEnabled", false),
    ("GlobalizationMode", "get_Invariant", true),
    ("GlobalizationMode", "get_InvariantNoLoad", true),
    ("GlobalizationMode", "get_PredefinedCulturesOnly", true),
    ("LocalAppContextSwitches", "get_EnableUnsafeUTF7Encoding", false),
    ("LocalAppContextSwitches", "get_IsNetworkingEnabledByDefault", false),
    ("MetadataUpdater", "get_IsSupported", false),
    ("Meter", "get_IsSupported", false),
    ("RuntimeFeature", "get_IsDynamicCodeCompiled", false),
    ("DelegateHelpers", "get_CanEmitObjectArrayDelegate", false),
    ("SR", "UsingResourceKeys", false),
    ("StackTrace", "get_IsSupported", false),
    ("StartupHookProvider", "get_IsSupported", false),
];

/// The value that a framework method always returns, whatever its arguments.
pub(super) fn value(front: &Frontend, method: MethodDef) -> Option<bool> {
    if (method.owner.name, method.name) == ("Enumerable", "get_IsSizeOptimized") {
        return Some(front.feature("System.Linq.Enumerable.IsSizeOptimized").unwrap_or(front.options.for_size));
    }
    SWITCHES.iter().find(|(owner, name, _)| *name == method.name && *owner == method.owner.name).map(|switch| switch.2)
}

/// The namespace of a class of hardware intrinsics, such as `X86`, if the method is in one.
pub(super) fn instruction_family(method: MethodDef) -> Option<&'static str> {
    let outermost = std::iter::successors(Some(method.owner), |def| def.enclosing).last()?;
    outermost.namespace.strip_prefix("System.Runtime.Intrinsics.").filter(|_| method.assembly().is_corelib())
}

/// Whether the overlay writes enough of this x86 class for CoreLib's own use.
pub(crate) fn is_emulated(method: MethodDef) -> bool {
    let names = (method.owner.enclosing.map(|outer| outer.name), method.owner.name);
    matches!(names, (None, "Sse2" | "Ssse3" | "Sse41") | (Some("Sse41"), "X64")) && instruction_family(method).is_some()
}
