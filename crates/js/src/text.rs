//! Turns names from an assembly into source text that cannot be anything but that name.

use std::fmt::Write;

/// A string literal in ASCII, safe inside a `<script>` too.
pub fn quote(text: &str) -> String {
    let mut literal = String::from('"');
    for unit in text.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte @ b' '..=b'~') if !b"\"\\<".contains(&byte) => literal.push(byte.into()),
            _ => _ = write!(literal, "\\u{unit:04x}"),
        }
    }
    literal + "\""
}

pub fn is_identifier(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit()) && text.chars().all(is_identifier_part)
}

pub fn is_identifier_part(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '$')
}

/// A key of an object literal. Only a computed `__proto__` makes a property.
pub fn key(name: &str) -> String {
    if name == "__proto__" { format!("[{}]", quote(name)) } else { quote(name) }
}

/// A URL for a file beside the loader.
pub fn relative_url(file_name: &str) -> String {
    let mut url = String::from("./");
    for byte in file_name.bytes() {
        match byte {
            _ if byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) => url.push(byte.into()),
            _ => _ = write!(url, "%{byte:02X}"),
        }
    }
    url
}

pub fn indent(text: &str) -> String {
    text.lines().map(|line| if line.is_empty() { "\n".into() } else { format!("  {line}\n") }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text() {
        assert_eq!(quote("a\"\\\n</é😀"), r#""a\u0022\u005c\u000a\u003c/\u00e9\ud83d\ude00""#);
        assert_eq!(key("__proto__"), r#"["__proto__"]"#);
        assert_eq!(relative_url("a #1?.wasm"), "./a%20%231%3F.wasm");
        assert!(is_identifier("$a_1") && !["", "1a", "a-b", "é"].into_iter().any(is_identifier));
    }
}
