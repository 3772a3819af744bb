//! Variables, and the expressions that name storage: fields, elements, and the ways to alias them.

use super::Generator;
use super::types::{BOOL, CHAR, ELEMENTS, INT, Shape, Ty};
use crate::fuzz::syntax::Syntax;

const LONGEST_PATH: usize = 3;

#[derive(Clone)]
pub struct Variable {
    /// Any expression that names it, such as `(*p)`.
    pub name: String,
    pub ty: Ty,
    /// It cannot be assigned, though what it refers to can.
    pub is_fixed: bool,
    pub can_capture: bool,
    /// `&` applies to it.
    pub can_point_at: bool,
    pub is_counter: bool,
    pub is_ref_local: bool,
}

impl Variable {
    pub fn alias(name: String, ty: Ty) -> Self {
        Self {
            name,
            ty,
            is_fixed: false,
            can_capture: false,
            can_point_at: false,
            is_counter: false,
            is_ref_local: false,
        }
    }
}

impl Generator {
    /// C# lets a local be captured or pointed at, but not both.
    pub fn local(&self, name: String, ty: Ty) -> Variable {
        let can_capture = self.random.chance(20);
        Variable { can_capture, can_point_at: !can_capture, ..Variable::alias(name, ty) }
    }

    /// Adds each path from a `from` to a `wanted`. In a path, `[$]` takes any index and `[#]` one that is in range.
    fn paths(&self, path: String, from: Ty, wanted: Ty, steps: usize, found: &mut Vec<String>) {
        match &self.types[from].shape {
            _ if from == wanted => found.push(path),
            _ if steps == 0 => {}
            Shape::Record { fields, .. } => {
                fields
                    .iter()
                    .for_each(|(field, ty)| self.paths(format!("{path}.{field}"), *ty, wanted, steps - 1, found));
            }
            &Shape::Array(element) | &Shape::Span(element) => {
                self.paths(path + "[$]", element, wanted, steps - 1, found)
            }
            &Shape::InlineArray(element) => self.paths(path + "[#]", element, wanted, steps - 1, found),
            _ => {}
        }
    }

    /// A variable, or a part of one.
    pub fn path(&mut self, ty: Ty, to_write: bool, depth: usize) -> Option<Syntax> {
        let mut choices = Vec::new();
        for variable in self.scope.iter().filter(|variable| !(to_write && variable.is_fixed && variable.ty == ty)) {
            let mut found = Vec::new();
            self.paths(variable.name.clone(), variable.ty, ty, LONGEST_PATH, &mut found);
            choices.extend(self.random.pick_any(found.into_iter()));
        }
        // The later of two picks favours locals over statics.
        let index = self.random.pick_any(0..choices.len())?.max(self.random.below(choices.len()));
        let path = choices[index].replace(
            '#',
            &if self.random.chance(70) { self.random.below(ELEMENTS).to_string() } else { "Id($) & 3".into() },
        );
        let indices: Vec<_> = path.matches('$').map(|_| self.index(depth)).collect();
        Some(Syntax::frame(path, indices))
    }

    /// Usually in range.
    pub fn index(&mut self, depth: usize) -> Syntax {
        let counter = self.random.pick_any(self.scope.iter().filter(|variable| variable.is_counter));
        match (counter.map(|counter| counter.name.clone()), self.random.below(40)) {
            (Some(counter), 0..=23) => Syntax::frame(counter, []),
            (Some(counter), 24..=27) => Syntax::frame(
                format!("{counter} {}", self.random.pick(&["+ 1", "- 1", "* 2", "/ 2", "% 4", ">> 1"])),
                [],
            ),
            (_, 28) if depth > 0 => {
                Syntax::frame(self.random.pick(&["Id($) % 5", "Id($) & 7", "Id($)"]), [self.expression(INT, depth - 1)])
            }
            (_, 29..=35) if depth > 0 => Syntax::frame(
                self.random.pick(&["$ & 3", "$ >>> 30", "(int)((uint)$ % 4)"]),
                [self.expression(INT, depth - 1)],
            ),
            _ => Syntax::frame(self.random.below(ELEMENTS).to_string(), []),
        }
    }

    /// Something that can be assigned, and passed by reference.
    pub fn place(&mut self, ty: Ty, depth: usize) -> Option<Syntax> {
        let Some(inner) = depth.checked_sub(1) else { return self.path(ty, true, 0) };
        Some(match self.random.below(24) {
            0 => Syntax::frame(
                self.random.pick(&["Ref(ref $)", "Ref(ref $)", "HideRef(ref $)"]),
                [self.place(ty, inner)?],
            ),
            1 => {
                let parts = [self.expression(BOOL, inner), self.place(ty, inner)?, self.place(ty, inner)?];
                // Reading `c ? ref a : ref *p`, the C# compiler can leave out the load, which is invalid IL.
                let is_call = self.random.below(2) == 0 || parts[1..].iter().any(|part| part.text().starts_with("(*"));
                Syntax::frame(if is_call { "Pick($, ref $, ref $)" } else { "($ ? ref $ : ref $)" }, parts)
            }
            2..=4 if ty <= CHAR => {
                let (bytes, _) = self.bytes(self.types[ty].plain_size?, inner)?;
                Syntax::frame(format!("Unsafe.As<byte, {}>(ref At($))", self.name(ty)), [bytes])
            }
            _ => self.path(ty, true, depth)?,
        })
    }

    /// `ref PLACE, OFFSET`, where at least `length` bytes of integers lie; and how many do.
    pub fn bytes(&mut self, length: usize, depth: usize) -> Option<(Syntax, usize)> {
        let whole = self.type_where(|ty| ty.plain_size.is_some_and(|size| size >= length))?;
        let size = self.types[whole].plain_size?;
        let offset = self.random.between(0, size - length);
        let offset = if self.random.chance(60) { offset - offset % length } else { offset };
        Some((Syntax::frame(format!("ref $, {offset}"), [self.place(whole, depth)?]), size - offset))
    }
}
