//! Expressions of a given type. Each is parenthesised or primary, so that any can replace another.
//!
//! `Id(...)` keeps an operand from being a constant where the C# compiler would refuse to overflow or divide by zero.

use super::types::{BOOL, CHAR, DOUBLE, ELEMENTS, FLOAT, INT, Shape, Ty};
use super::{Generator, MOST_COST, Method};
use crate::fuzz::syntax::{Kind, Syntax};

const REALS: &str = "0.0 -0.0 1.0 -1.0 0.5 2.0 -2.5 0.1 3.0 255.5 -129.0 65536.0 16777217.0 2147483647.0 2147483648.0 \
    -2147483649.0 4294967296.0 9223372036854775808.0 1e19 2e19 1e-40 1e38 double.NaN double.PositiveInfinity";

impl Generator {
    pub fn expression(&mut self, ty: Ty, depth: usize) -> Syntax {
        let compound = depth.checked_sub(1).and_then(|inner| match self.random.below(10) {
            0 | 1 => None,
            2..=4 => self.of_any_type(ty, inner),
            _ => self.operation(ty, inner),
        });
        let variable = |this: &mut Self| if this.random.chance(75) { this.path(ty, false, depth) } else { None };
        let syntax = compound.or_else(|| variable(self)).unwrap_or_else(|| Syntax::frame(self.literal(ty), []));
        Syntax { kind: Kind::Expression(self.name(ty)), ..syntax }
    }

    /// Fills a template with expressions of these types.
    pub fn fill(&mut self, template: impl Into<String>, types: &[Ty], depth: usize) -> Syntax {
        Syntax::frame(template, types.iter().map(|&ty| self.expression(ty, depth)).collect::<Vec<_>>())
    }

    fn literal(&self, ty: Ty) -> String {
        let (name, random) = (self.name(ty), &self.random);
        match self.types[ty].shape {
            Shape::Integer { .. } => {
                let bits = 8 * self.types[ty].plain_size.unwrap_or(8);
                let near = random.below(3) as i64 - 1;
                let value = match random.below(10) {
                    0..=3 => random.below(10) as i64,
                    4 => near,
                    5 => (1i64 << (bits - 1)).wrapping_add(near),
                    6 | 7 => (1i64 << random.below(bits)).wrapping_add(near).wrapping_mul(random.pick(&[1, 1, -1])),
                    _ => random.bits() as i64 >> (63 - random.below(bits)),
                };
                if ty == INT { format!("({})", value as i32) } else { format!("(({name})({value}))") }
            }
            Shape::Bool => random.word("true false").into(),
            Shape::Real => format!("(({name})({}))", random.word(REALS)),
            _ if random.chance(if self.types[ty].is_reference() { 3 } else { 10 }) => format!("default({name})"),
            _ => self.make(ty, &random.below(300).to_string()),
        }
    }

    fn of_any_type(&mut self, ty: Ty, depth: usize) -> Option<Syntax> {
        let name = self.name(ty);
        Some(match self.random.below(16) {
            0 | 1 => self.fill("($ ? $ : $)", &[BOOL, ty, ty], depth),
            2 => self.fill(self.random.word("Id($) Hide($)"), &[ty], depth),
            3 => self.fill(format!("(({name})(object)$)"), &[ty], depth),
            4 | 5 => {
                let parts = [self.place(ty, depth)?, self.expression(ty, depth)];
                Syntax::frame(self.random.pick(&["($ = $)", "Exchange(ref $, $)"]), parts)
            }
            6 | 7 => self.place(ty, depth + 1)?,
            8 => {
                let (bytes, _) = self.bytes(self.types[ty].plain_size?, depth)?;
                // The copy that Hide makes cannot overlap the place that it is assigned to.
                Syntax::frame(format!("Hide(Unsafe.ReadUnaligned<{name}>(ref At($)))"), [bytes])
            }
            9 => {
                let size = Some(self.types[ty].plain_size?);
                let from = self.type_where(|other| other.plain_size == size)?;
                self.fill(format!("Unsafe.BitCast<{}, {name}>($)", self.name(from)), &[from], depth)
            }
            10 => {
                let scope = self.scope.clone();
                self.scope.retain(|variable| variable.can_capture);
                let lambda = self.fill(format!("new Func<{name}>(() => $)()"), &[ty], depth + 1);
                self.scope = scope;
                lambda
            }
            11 if !self.types[ty].is_reference() => {
                self.fill(format!("(($ ? ({name}?)$ : null) ?? $)"), &[BOOL, ty, ty], depth)
            }
            _ => return self.affordable_call(Some(ty), depth),
        })
    }

    /// Calls an earlier method, with this result if one is asked for.
    pub fn affordable_call(&mut self, result: Option<Ty>, depth: usize) -> Option<Syntax> {
        let is_affordable = |method: &&Method| self.cost + method.cost * self.context.repeats < MOST_COST;
        let fitting = self.methods.iter().filter(|method| result.is_none() || method.result == result);
        let method = self.random.pick_any(fitting.filter(is_affordable))?.clone();
        self.cost += method.cost * self.context.repeats;
        self.call(&method, depth)
    }

    pub fn call(&mut self, method: &Method, depth: usize) -> Option<Syntax> {
        let mut parts: Vec<_> = method.owner.map(|owner| self.expression(owner, depth)).into_iter().collect();
        let mut arguments = Vec::new();
        for &(ty, is_ref) in &method.params {
            arguments.push(match is_ref.then(|| self.place(ty, depth)) {
                Some(Some(place)) => Syntax::frame("ref $", [place]),
                Some(None) => self.fill(format!("ref new Cell<{}> {{ A = $ }}.A", self.name(ty)), &[ty], depth),
                None => self.expression(ty, depth),
            });
        }
        parts.push(Syntax::list(arguments));
        Some(Syntax::frame(format!("{}{}($)", if method.owner.is_some() { "$." } else { "" }, method.name), parts))
    }

    fn operation(&mut self, ty: Ty, depth: usize) -> Option<Syntax> {
        let name = self.name(ty);
        Some(match self.types[ty].shape.clone() {
            Shape::Integer { is_signed } => self.integer(ty, is_signed, depth)?,
            Shape::Real => self.real(ty, depth),
            Shape::Bool => self.condition(depth)?,
            Shape::Vector(lane) => self.vector(ty, lane, depth)?,
            Shape::Record { fields, .. } => {
                let is_set = |field: &(String, Ty)| self.random.chance(if field.1 <= DOUBLE { 75 } else { 97 });
                let (names, types): (Vec<_>, Vec<_>) = fields.into_iter().filter(is_set).unzip();
                let stores: String = names.iter().map(|field| format!("{field} = $, ")).collect();
                self.fill(format!("new {name} {{ {stores}}}"), &types, depth.min(1))
            }
            Shape::Array(element) if element <= DOUBLE && self.random.chance(40) => {
                self.fill(format!("(new {}[($ & 3) + {ELEMENTS}])", self.name(element)), &[INT], depth)
            }
            Shape::Array(element) => {
                let types = vec![element; self.random.between(ELEMENTS, ELEMENTS + 1)];
                self.fill(format!("(new {name} {{ {}}})", "$, ".repeat(types.len())), &types, 0)
            }
            Shape::InlineArray(_) | Shape::Span(_) => return None,
        })
    }

    fn integer(&mut self, ty: Ty, is_signed: bool, depth: usize) -> Option<Syntax> {
        let (name, other) = (self.name(ty), self.number_type());
        let word = |choices| self.random.word(choices);
        let (template, types): (String, &[Ty]) = match self.random.below(32) {
            0..=9 => (format!("$ {} $", word("+ + - - * & | ^")), &[ty, ty]),
            10 | 11 => (format!("$ {} $", word("<< >> >>>")), &[ty, INT]),
            12 => (format!("$ {} {}", word("<< >> >>>"), word("1 2 7 8 15 16 24 31 32 33 63")), &[ty]),
            13 | 14 => {
                (format!("$ {} {}", word("/ %"), word("1 2 3 4 5 7 8 10 16 100 127 641 65536 2147483647")), &[ty])
            }
            15 if is_signed => (format!("Id($) {} -{}", word("/ %"), word("1 2 3 8 2147483648")), &[ty]),
            16 => (format!("$ {} Id(({name})($ | {}))", word("/ %"), word("0 1 1")), &[ty, ty]),
            17 => (format!("checked(({name})(Id(unchecked($)) {} unchecked($)))", word("+ - *")), &[ty, ty]),
            18 => (format!("checked(({name})Id(unchecked($)))"), &[other]),
            19 => (format!("{}$", if is_signed { word("- ~") } else { "~" }), &[ty]),
            20 if ty != CHAR => (format!("{name}.{}($, $)", word("Min Max")), &[ty, ty]),
            21 if ty != CHAR => (format!("{name}.{}($)", word("PopCount LeadingZeroCount TrailingZeroCount")), &[ty]),
            22 if ty != CHAR => (format!("{name}.{}($, $)", word("RotateLeft RotateRight")), &[ty, INT]),
            23 => ("$ ? 1 : 0".into(), &[BOOL]),
            24 => return Some(Syntax::frame(word("($++) ($--) (++$)"), [self.place(ty, depth)?])),
            25 => {
                let own = self.type_where(|ty| ty.is_own)?;
                let template = self.random.pick(&["StepOn(ref $, $)", "((IStep)$).Step($)", "Hide<IStep>($).Step($)"]);
                let parts = [self.place(own, depth)?, self.expression(INT, depth)];
                return Some(Syntax::frame(format!("(({name}){template})"), parts));
            }
            26 | 27 => {
                let from = self.type_where(|ty| matches!(ty.shape, Shape::Vector(_) | Shape::Array(_)))?;
                match self.types[from].shape {
                    Shape::Vector(lane) if lane <= CHAR => (
                        word("Vector128.Sum($) $.ExtractMostSignificantBits() $.GetElement(1) $.ToScalar()").into(),
                        &[from],
                    ),
                    Shape::Vector(_) => ("$.GetElement($ & 1)".into(), &[from, INT]),
                    _ => ("$.Length".into(), &[from]),
                }
            }
            _ => ("$".into(), &[other]),
        };
        Some(self.fill(format!("(({name})({template}))"), types, depth))
    }

    fn real(&mut self, ty: Ty, depth: usize) -> Syntax {
        let (name, other) = (self.name(ty), self.number_type());
        let word = |choices| self.random.word(choices);
        let (template, types): (String, &[Ty]) = match self.random.below(12) {
            0..=5 => (format!("$ {} $", word("+ + - - * * / %")), &[ty, ty]),
            6 => ("-$".into(), &[ty]),
            7 => (format!("{name}.{}($)", word("Abs Sqrt Floor Ceiling Truncate Round")), &[ty]),
            8 => (format!("{name}.{}($, $)", word("Min Max")), &[ty, ty]),
            9 => ("$".into(), &[FLOAT + DOUBLE - ty]),
            _ => ("$".into(), &[other]),
        };
        self.fill(format!("(({name})({template}))"), types, depth)
    }

    fn condition(&mut self, depth: usize) -> Option<Syntax> {
        let (number, any) = (self.number_type(), self.any_type());
        let word = |choices| self.random.word(choices);
        Some(match self.random.below(16) {
            0..=2 => self.fill(format!("($ {} $)", word("&& && || || & | ^ ==")), &[BOOL, BOOL], depth),
            3 => self.fill("(!$)", &[BOOL], depth),
            4 => Syntax::frame("Unsafe.AreSame(ref $, ref $)", [self.place(any, depth)?, self.place(any, depth)?]),
            5 if self.types[any].is_reference() => self.fill(format!("($ {} $)", word("== !=")), &[any, any], depth),
            5 if matches!(self.types[any].shape, Shape::Vector(_)) => self.fill("($ == $)", &[any, any], depth),
            6 => {
                let types = [BOOL, any, self.any_type()];
                self.fill(
                    format!(
                        "(($ ? (object)$ : $) is {})",
                        if self.random.chance(70) { self.name(any) } else { "IStep".into() }
                    ),
                    &types,
                    depth,
                )
            }
            7 => self.fill(format!("((uint)$ {} (uint)$)", word("< >=")), &[INT, INT], depth),
            _ => self.fill(format!("($ {} $)", word("< <= > >= == !=")), &[number, number], depth),
        })
    }

    fn vector(&mut self, ty: Ty, lane: Ty, depth: usize) -> Option<Syntax> {
        let word = |choices| self.random.word(choices);
        let comparison = word("Equals LessThan GreaterThanOrEqual");
        let (template, types): (String, &[Ty]) = match (self.random.below(14), self.types[lane].plain_size) {
            (0, _) => ("Vector128.Create($)".into(), &[lane]),
            (1, _) => (format!("$.WithElement({}, $)", self.random.below(2)), &[ty, lane]),
            (2, _) => (format!("Vector128.{}($, $)", word("Min Max")), &[ty, ty]),
            (3, _) => (format!("Vector128.ConditionalSelect(Vector128.{comparison}($, $), $, $)"), &[ty, ty, ty, ty]),
            (4, _) => (word("(-$) Vector128.Abs($)").into(), &[ty]),
            (5, None) => ("($ / $)".into(), &[ty, ty]),
            (5 | 6, Some(_)) => (format!("($ {} $)", word("& | ^")), &[ty, ty]),
            (7, Some(_)) => (format!("($ {} $)", word("<< >> >>>")), &[ty, INT]),
            (8, Some(_)) => (format!("Vector128.{comparison}($, $)"), &[ty, ty]),
            (9, Some(size)) => {
                let lane = self.name(lane);
                let indices: Vec<_> =
                    (0..16 / size).map(|_| format!("({lane}){}", self.random.below(16 / size + 1))).collect();
                (format!("Vector128.Shuffle($, Vector128.Create({}))", indices.join(", ")), &[ty])
            }
            _ => (format!("($ {} $)", word("+ - *")), &[ty, ty]),
        };
        Some(self.fill(template, types, depth))
    }
}
