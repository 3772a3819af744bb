mod breakdown;
mod diff;
mod input;

/// A module whose functions have these names and body sizes, each at least 2.
fn module_of(functions: &[(&str, usize)]) -> Vec<u8> {
    let functions: String =
        functions.iter().map(|(name, size)| format!("(func (@name {name:?}) {})", "nop ".repeat(size - 2))).collect();
    wat::parse_str(format!("(module (import \"host\" \"first\" (func)) {functions})")).unwrap()
}

fn parse_json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}
