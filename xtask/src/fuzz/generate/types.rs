//! A program's types, with their declarations and the methods that make and sum their values.

use super::Generator;
use crate::fuzz::syntax::Syntax;

/// An index into [`Generator::types`].
pub type Ty = usize;

/// Every program starts with these, and then `bool`, `float` and `double`.
const INTEGERS: [(&str, usize, bool); 9] = [
    ("int", 4, true),
    ("uint", 4, false),
    ("long", 8, true),
    ("ulong", 8, false),
    ("sbyte", 1, true),
    ("byte", 1, false),
    ("short", 2, true),
    ("ushort", 2, false),
    ("char", 2, false),
];
pub const INT: Ty = 0;
pub const LONG: Ty = 2;
pub const CHAR: Ty = 8;
pub const BOOL: Ty = 9;
pub const FLOAT: Ty = 10;
pub const DOUBLE: Ty = 11;
/// Arrays, spans and inline arrays start out with at least this many elements.
pub const ELEMENTS: usize = 4;

#[derive(Clone, PartialEq)]
pub enum Shape {
    Integer { is_signed: bool },
    Bool,
    Real,
    Vector(Ty),
    Record { is_class: bool, fields: Vec<(String, Ty)> },
    Array(Ty),
    InlineArray(Ty),
    Span(Ty),
}

#[derive(Clone)]
pub struct Type {
    pub name: String,
    pub shape: Shape,
    /// Its size, if every byte of it belongs to an integer, so that it may be read as any other such type.
    pub plain_size: Option<usize>,
    /// The program declares it, so it implements `IStep` and can have methods.
    pub is_own: bool,
}

impl Type {
    pub fn is_reference(&self) -> bool {
        matches!(self.shape, Shape::Record { is_class: true, .. } | Shape::Array(_))
    }

    pub fn keyword(&self) -> &'static str {
        if self.is_reference() { "class" } else { "struct" }
    }
}

impl Generator {
    pub fn add_type(&mut self, name: String, shape: Shape, plain_size: Option<usize>) -> Ty {
        self.types.iter().position(|known| known.name == name).unwrap_or_else(|| {
            self.types.push(Type { name, shape, plain_size, is_own: false });
            self.types.len() - 1
        })
    }

    pub fn name(&self, ty: Ty) -> String {
        self.types[ty].name.clone()
    }

    /// A program favours a few types, so that its variables meet.
    pub fn any_type(&self) -> Ty {
        self.random.pick(&self.favourites)
    }

    pub fn type_where(&self, accept: impl Fn(&Type) -> bool) -> Option<Ty> {
        self.random.pick_any(self.favourites.iter().copied().filter(|&ty| accept(&self.types[ty])))
    }

    pub fn number_type(&self) -> Ty {
        let is_number = |ty: &Type| matches!(ty.shape, Shape::Integer { .. } | Shape::Real);
        self.type_where(is_number).filter(|_| self.random.chance(80)).unwrap_or_else(|| self.random.between(0, CHAR))
    }

    /// Gives the declarations of the program's own types.
    pub fn invent_types(&mut self) -> Vec<Syntax> {
        for (name, size, is_signed) in INTEGERS {
            self.add_type(name.into(), Shape::Integer { is_signed }, Some(size));
        }
        for (name, shape) in [("bool", Shape::Bool), ("float", Shape::Real), ("double", Shape::Real)] {
            self.add_type(name.into(), shape, None);
        }
        self.favourites = vec![INT, INT];
        for _ in 0..self.random.between(2, 5) {
            self.favourites.push(self.random.between(0, DOUBLE));
        }
        let mut declarations = Vec::new();
        for _ in 0..self.random.between(2, 7) {
            let [first, second] = [(); 2].map(|()| self.any_type());
            let (a, b) = (self.name(first), self.name(second));
            let ty = match self.random.below(12) {
                0 => {
                    let lane = self.random.pick(&[0, 1, 2, 3, 4, 5, 6, 7, FLOAT, DOUBLE]);
                    let size = self.types[lane].plain_size.map(|_| 16);
                    self.add_type(format!("Vector128<{}>", self.name(lane)), Shape::Vector(lane), size)
                }
                1..=3 if !a.ends_with(']') => self.add_type(format!("{a}[]"), Shape::Array(first), None),
                4 => {
                    let size = self.types[first].plain_size.map(|size| size * ELEMENTS);
                    self.add_type(format!("Four<{a}>"), Shape::InlineArray(first), size)
                }
                5 => {
                    let is_class = self.random.chance(40);
                    let mut fields = vec![("A".into(), first), ("B".into(), second)];
                    fields.truncate(if is_class { 1 } else { 2 });
                    let name = if is_class { format!("Cell<{a}>") } else { format!("Pair<{a}, {b}>") };
                    self.add_type(name, Shape::Record { is_class, fields }, None)
                }
                _ => self.own_type(&mut declarations),
            };
            self.favourites.push(ty);
        }
        declarations
    }

    fn own_type(&mut self, declarations: &mut Vec<Syntax>) -> Ty {
        let (name, count) = (self.fresh("T"), self.random.between(1, 5));
        let integer = || self.random.between(0, CHAR);
        let size_of = |ty: Ty| self.types[ty].plain_size.expect("it was chosen as plain");
        let is_small_plain = |ty: &Type| ty.plain_size.is_some_and(|size| size <= 32);
        let (mut attribute, mut is_class, mut plain_size) = ("", false, None);
        // Each field's type, and its offset if it has a fixed one.
        let mut fields: Vec<(Ty, Option<usize>)> = Vec::new();
        match self.random.below(8) {
            0 | 1 => {
                attribute = "[StructLayout(LayoutKind.Sequential, Pack = 1)] ";
                fields.extend((0..count).map(|_| self.type_where(is_small_plain).map_or((INT, None), |ty| (ty, None))));
                fields.push((integer(), None));
                plain_size = Some(fields.iter().map(|field| size_of(field.0)).sum());
            }
            // A union has one struct at most, since a copy between structs that partly overlap is undefined.
            2 => {
                attribute = "[StructLayout(LayoutKind.Explicit, Pack = 1)] ";
                let nested = self.type_where(is_small_plain).unwrap_or(LONG);
                let size = (size_of(nested) + self.random.below(8)).next_multiple_of(8);
                fields.extend((0..size).step_by(8).map(|offset| (LONG, Some(offset))));
                let overlaid = (0..count).map(|_| integer()).chain([nested]);
                fields.extend(overlaid.map(|ty| (ty, Some(self.random.between(0, size - size_of(ty))))));
                plain_size = Some(size);
            }
            kind => {
                is_class = kind < 5;
                fields.extend((0..count).map(|_| (self.any_type(), None)));
            }
        }
        let mut members = String::new();
        for (index, (ty, offset)) in fields.iter().enumerate() {
            members.extend(offset.map(|offset| format!("[FieldOffset({offset})] ")));
            members += &format!("public {} F{index}; ", self.name(*ty));
        }
        members += &match fields.iter().position(|field| field.0 <= CHAR) {
            Some(index) => format!("public int Step(int x) => (int)(F{index} += ({})x);", self.name(fields[index].0)),
            None => format!("public int Step(int x) => x ^ {};", self.random.below(1000)),
        };
        let fields = fields.iter().enumerate().map(|(index, field)| (format!("F{index}"), field.0)).collect();
        let ty = self.add_type(name.clone(), Shape::Record { is_class, fields }, plain_size);
        self.types[ty].is_own = true;
        let text = format!("{attribute}partial {} {name} : IStep {{ {members} }}", self.types[ty].keyword());
        declarations.push(Syntax::declaration(&name, text, []));
        ty
    }

    /// A statement's text that adds `value` to the checksum.
    pub fn sum(&self, ty: Ty, value: &str) -> String {
        match self.types[ty].shape {
            Shape::Integer { .. } => format!("Sum((long){value});"),
            Shape::Bool => format!("Seen({value});"),
            Shape::Real => format!("SumReal({value});"),
            _ => format!("Sum{ty}({value});"),
        }
    }

    /// An expression's text that makes a value with no null in it from the `int` `seed`.
    pub fn make(&self, ty: Ty, seed: &str) -> String {
        match self.types[ty].shape {
            Shape::Integer { .. } | Shape::Real => format!("({})({seed})", self.name(ty)),
            Shape::Bool => format!("(({seed}) & 1) == 0"),
            _ => format!("Make{ty}({seed})"),
        }
    }

    /// `MakeN` and `SumN` for a type that is not a primitive.
    pub fn helpers(&self, ty: Ty) -> [Syntax; 2] {
        let (name, seed) = (self.name(ty), |index: usize| format!("x * {} + {index}", 2 * index + 3));
        let each = |element: Ty| (0..ELEMENTS).map(move |index| (index, self.make(element, &seed(index))));
        let (make, mut sum) = match &self.types[ty].shape {
            Shape::Record { fields, .. } => {
                let set = |(index, (field, ty)): (usize, &(String, Ty))| {
                    format!("{field} = {}, ", self.make(*ty, &seed(index)))
                };
                let sums = fields.iter().map(|(field, ty)| self.sum(*ty, &format!("x.{field}")));
                (
                    format!("return new {name} {{ {}}};", fields.iter().enumerate().map(set).collect::<String>()),
                    sums.collect(),
                )
            }
            &Shape::Vector(lane) => (
                format!(
                    "return Vector128.CreateSequence<{}>({}, {});",
                    self.name(lane),
                    self.make(lane, "x"),
                    self.make(lane, "x * 37")
                ),
                format!("for (int i = 0; i < {name}.Count; i++) {}", self.sum(lane, "x[i]")),
            ),
            &Shape::Array(element) => (
                format!("return new {name} {{ {}}};", each(element).map(|(_, value)| value + ", ").collect::<String>()),
                format!("foreach (var e in x) {}", self.sum(element, "e")),
            ),
            &Shape::InlineArray(element) => {
                let stores: String = each(element).map(|(index, value)| format!("r[{index}] = {value}; ")).collect();
                (
                    format!("{name} r = default; {stores}return r;"),
                    format!("foreach (var e in x) {}", self.sum(element, "e")),
                )
            }
            _ => unreachable!("{name} needs no helpers"),
        };
        if self.types[ty].is_reference() {
            sum.insert_str(0, "if (x == null) return; ");
        }
        [
            Syntax::declaration(
                &format!("Make{ty}"),
                format!("{}public static {name} Make{ty}(int x) {{ {make} }}", self.inlining()),
                [],
            ),
            Syntax::declaration(
                &format!("Sum{ty}"),
                format!("{}public static void Sum{ty}({name} x) {{ {sum} }}", self.inlining()),
                [],
            ),
        ]
    }
}
