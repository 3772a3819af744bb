//! A C# program as a tree of text templates, which knows just enough of its structure to be reduced.

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// Changes only through its children.
    Frame,
    Statement,
    /// A value of this type.
    Expression(String),
    /// Can go once nothing else has this name in it.
    Declaration(String),
}

#[derive(Clone, Debug)]
pub struct Syntax {
    pub kind: Kind,
    /// Each `$` stands for the next child. Children that are left over follow it.
    pub template: String,
    pub children: Vec<Syntax>,
}

impl Syntax {
    pub fn new(kind: Kind, template: impl Into<String>, children: impl Into<Vec<Syntax>>) -> Self {
        Self { kind, template: template.into(), children: children.into() }
    }

    pub fn frame(template: impl Into<String>, children: impl Into<Vec<Syntax>>) -> Self {
        Self::new(Kind::Frame, template, children)
    }

    pub fn statement(template: impl Into<String>, children: impl Into<Vec<Syntax>>) -> Self {
        Self::new(Kind::Statement, template.into() + "\n", children)
    }

    pub fn declaration(name: &str, template: impl Into<String>, children: impl Into<Vec<Syntax>>) -> Self {
        Self::new(Kind::Declaration(name.into()), template.into() + "\n", children)
    }

    pub fn list(items: Vec<Syntax>) -> Self {
        Self::frame(vec!["$"; items.len()].join(", "), items)
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        self.write(&mut text);
        text
    }

    fn write(&self, text: &mut String) {
        let (mut pieces, mut children) = (self.template.split('$'), self.children.iter());
        text.extend(pieces.next());
        for (piece, child) in pieces.zip(&mut children) {
            child.write(text);
            text.push_str(piece);
        }
        children.for_each(|child| child.write(text));
    }
}

/// Indents lines by the braces that begin and end them.
pub fn indent(text: &str) -> String {
    let (mut result, mut depth) = (String::new(), 0);
    for line in text.lines().filter(|line| !line.is_empty()) {
        depth -= usize::from(line.starts_with('}'));
        result.extend(std::iter::repeat_n("  ", depth).chain([line, "\n"]));
        depth += usize::from(line.ends_with('{'));
    }
    result
}
