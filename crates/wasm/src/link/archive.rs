//! Splits an `ar` archive, in the GNU or the BSD format, into its members.

const MAGIC: &[u8] = b"!<arch>\n";
const HEADER_SIZE: usize = 60;

pub fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// Each member's name and bytes, without the archive's own tables.
pub fn members(bytes: &[u8]) -> Option<Vec<(String, &[u8])>> {
    let (mut rest, mut long_names, mut found) = (bytes.strip_prefix(MAGIC)?, &[][..], Vec::new());
    while !rest.is_empty() {
        let (header, after) = rest.split_at_checked(HEADER_SIZE)?;
        let field = |range: std::ops::Range<usize>| str::from_utf8(&header[range]).ok().map(str::trim_end);
        let (mut contents, after) = after.split_at_checked(field(48..58)?.parse().ok()?)?;
        rest = after.get(contents.len() % 2..).unwrap_or_default();
        let name = match field(0..16)? {
            "/" | "/SYM64/" => continue,
            "//" => {
                long_names = contents;
                continue;
            }
            name if name.starts_with("#1/") => {
                let own;
                (own, contents) = contents.split_at_checked(name[3..].parse().ok()?)?;
                own
            }
            name if name.starts_with('/') => {
                long_names.get(name[1..].parse().ok()?..)?.split(|&byte| byte == b'\n').next()?
            }
            name => name.as_bytes(),
        };
        if !name.starts_with(b"__.SYMDEF") {
            found.push((String::from_utf8_lossy(name).trim_end_matches(['/', '\0']).to_owned(), contents));
        }
    }
    Some(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn archive(entries: &[(&str, &str)]) -> Vec<u8> {
        let entry = |(name, text): &(&str, &str)| {
            format!("{name:<48}{:<10}`\n{text}{}", text.len(), "\n".repeat(text.len() % 2))
        };
        [MAGIC, entries.iter().map(entry).collect::<String>().as_bytes()].concat()
    }

    #[test]
    fn reads_both_formats() {
        let gnu = archive(&[("/", "index"), ("//", "a-very-long-name.o/\n"), ("/0", "one"), ("b.o/", "four")]);
        assert_eq!(members(&gnu).unwrap(), [("a-very-long-name.o".into(), &b"one"[..]), ("b.o".into(), b"four")]);
        let bsd = archive(&[("#1/12", "__.SYMDEF\0\0\0index"), ("#1/4", "c.o\0text")]);
        assert_eq!(members(&bsd).unwrap(), [("c.o".into(), &b"text"[..])]);
        assert_eq!(members(&gnu[..gnu.len() - 1]), None);
    }
}
