//! Splits one line of IR text into words and punctuation.

pub fn is_word_char(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '.' | '-')
}

/// The rest of a line. `//` starts a comment.
#[derive(Clone, Copy)]
pub struct Tokens<'a>(pub &'a str);

impl<'a> Tokens<'a> {
    /// The next token, which is empty at the end of the line.
    pub fn take(&mut self) -> &'a str {
        let rest = self.0.trim_start();
        let length = match rest.chars().next() {
            None => 0,
            Some('/') if rest.starts_with("//") => 0,
            Some('-') if rest.starts_with("->") => 2,
            Some('"') => rest[1..].find('"').map_or(rest.len(), |end| end + 2),
            Some(first) if is_word_char(first) => rest.find(|next| !is_word_char(next)).unwrap_or(rest.len()),
            Some(first) => first.len_utf8(),
        };
        self.0 = &rest[length..];
        &rest[..length]
    }

    pub fn peek(mut self) -> &'a str {
        self.take()
    }

    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.peek() == token;
        if found {
            self.take();
        }
        found
    }

    pub fn expect(&mut self, token: &str) -> Result<(), String> {
        match self.take() {
            found if found == token => Ok(()),
            found if token.is_empty() => Err(format!("unexpected `{found}`")),
            found => Err(format!("expected `{token}`, found `{found}`")),
        }
    }

    pub fn contains(mut self, token: &str) -> bool {
        std::iter::from_fn(|| Some(self.take())).take_while(|next| !next.is_empty()).any(|next| next == token)
    }

    pub fn number<T: TryFrom<u128>>(&mut self) -> Result<T, String> {
        let token = self.take();
        let number = token.strip_prefix("0x").map_or_else(|| token.parse(), |hex| u128::from_str_radix(hex, 16));
        number
            .ok()
            .and_then(|number| number.try_into().ok())
            .ok_or_else(|| format!("expected a number, found `{token}`"))
    }

    /// An optional `+ number`.
    pub fn offset(&mut self) -> Result<u32, String> {
        if self.eat("+") { self.number() } else { Ok(0) }
    }

    pub fn one_of<T: Copy>(&mut self, table: &[(T, &str)]) -> Result<T, String> {
        let token = self.take();
        table.iter().find(|entry| entry.1 == token).map(|entry| entry.0).ok_or_else(|| {
            let names: Vec<_> = table.iter().map(|entry| entry.1).collect();
            format!("expected one of {}, found `{token}`", names.join(", "))
        })
    }
}
