//! Blocks and statements.

use super::places::Variable;
use super::types::{BOOL, CHAR, ELEMENTS, INT, Shape};
use super::{Context, Generator, MOST_COST};
use crate::fuzz::syntax::Syntax;

/// The most times that a loop runs.
const MOST_ROUNDS: usize = 9;
const EXCEPTIONS: &str = "Exception Exception Exception Exception Fault Worse ArithmeticException SystemException \
    IndexOutOfRangeException NullReferenceException";

impl Generator {
    /// At most `length` statements, nested `nesting` deep, then a sum of most of their variables, and then `last`.
    pub fn block_ending(
        &mut self,
        length: usize,
        nesting: usize,
        last: impl FnOnce(&mut Self) -> Option<Syntax>,
    ) -> Syntax {
        let (outer, mut statements) = (self.scope.len(), Vec::new());
        while statements.len() < length && (self.statements_left > 0 || statements.is_empty()) {
            self.statements_left = self.statements_left.saturating_sub(1);
            self.cost += self.context.repeats;
            statements.extend(self.statement(nesting));
        }
        // Some stay unread, so that there are dead stores too.
        let is_read = |variable: &&Variable| !variable.is_fixed && self.random.chance(75);
        let sums = self.scope[outer..].iter().filter(is_read).map(|variable| self.sum(variable.ty, &variable.name));
        statements.extend(sums.map(|sum| Syntax::statement(sum, [])));
        statements.extend(last(self));
        self.scope.truncate(outer);
        Syntax::frame("", statements)
    }

    fn block(&mut self, nesting: usize, context: Context, variable: Option<Variable>) -> Syntax {
        let (outer, context) = (self.scope.len(), std::mem::replace(&mut self.context, context));
        self.scope.extend(variable);
        let block = self.block_ending(self.random.between(1, 4), nesting - 1, |_| None);
        self.scope.truncate(outer);
        self.context = context;
        block
    }

    fn statement(&mut self, nesting: usize) -> Option<Syntax> {
        let (ty, depth, context) = (self.any_type(), self.random.between(1, 3), self.context);
        Some(match self.random.below(if nesting == 0 { 28 } else { 40 }) {
            0..=5 => {
                let (name, value) = (self.fresh("v"), self.expression(ty, depth));
                self.scope.push(self.local(name.clone(), ty));
                Syntax::declaration(&name, format!("{} {name} = $;", self.name(ty)), [value])
            }
            6..=8 => self.alias(depth)?,
            9..=14 => Syntax::statement("$ = $;", [self.place(ty, depth)?, self.expression(ty, depth)]),
            15..=17 => {
                let ty = self.number_type();
                let operator = self.random.word(if ty <= CHAR { "+ + - * & | ^ ^" } else { "+ - * /" });
                Syntax::statement(format!("$ {operator}= $;"), [self.place(ty, depth)?, self.expression(ty, depth)])
            }
            18..=20 => Syntax::statement(self.sum(ty, "$"), [self.expression(ty, depth)]),
            21 | 22 => Syntax::statement("$;", [self.affordable_call(None, depth - 1)?]),
            23 | 24 => self.copy(depth)?,
            25 => Syntax::statement("Churn();", []),
            26 | 27 => self.exit(depth)?,
            28..=30 => {
                let mut parts = vec![self.expression(BOOL, depth), self.block(nesting, context, None)];
                parts.extend(self.random.chance(50).then(|| self.block(nesting, context, None)));
                Syntax::statement(if parts.len() == 2 { "if ($) {\n$}" } else { "if ($) {\n$} else {\n$}" }, parts)
            }
            31 => {
                let (mut template, mut parts) = (String::from("switch ($ & 7) {\n"), vec![self.expression(INT, depth)]);
                for label in ["case 0", "case 1: case 5", "case 2", "default"] {
                    let exit =
                        self.random.pick(&["break", "break", if parts.len() < 4 { "goto default" } else { "break" }]);
                    template += &format!("{label}: {{\n${exit};\n}}\n");
                    parts.push(self.block(1, context, None));
                }
                Syntax::statement(template + "}", parts)
            }
            32..=34 if context.repeats * MOST_ROUNDS * 3 < MOST_COST => self.repetition(nesting)?,
            35 => {
                self.types[ty].plain_size?;
                let (name, place) = (self.fresh("q"), self.place(ty, depth)?);
                let body = self.block(nesting, context, Some(Variable::alias(format!("(*{name})"), ty)));
                Syntax::statement(format!("fixed ({}* {name} = &Ref(ref $)) {{\n$}}", self.name(ty)), [place, body])
            }
            _ => self.protected(nesting, depth),
        })
    }

    /// Declares a ref local, a pointer or a span, or points a ref local elsewhere.
    fn alias(&mut self, depth: usize) -> Option<Syntax> {
        let (ty, name) = (self.any_type(), self.fresh("r"));
        let type_name = self.name(ty);
        let (variable, text, parts) = match self.random.below(8) {
            0 => {
                let is_plain =
                    |variable: &&Variable| variable.can_point_at && self.types[variable.ty].plain_size.is_some();
                let target = self.random.pick_any(self.scope.iter().filter(is_plain))?;
                let text = format!("{}* {name} = &{};", self.name(target.ty), target.name);
                (Variable::alias(format!("(*{name})"), target.ty), text, Vec::new())
            }
            1 | 2 => {
                let can_allocate = ty <= CHAR && !self.context.in_handler;
                let (element, source) = match self.types[ty].shape {
                    Shape::Array(element) => (element, self.expression(ty, depth)),
                    Shape::InlineArray(element) => (element, self.path(ty, true, depth)?),
                    _ if can_allocate => (
                        ty,
                        Syntax::frame(format!("stackalloc {type_name}[{}]", self.random.pick(&["4", "Hide(5)"])), []),
                    ),
                    _ => return None,
                };
                let span = self.add_type(format!("Span<{}>", self.name(element)), Shape::Span(element), None);
                let text = format!("{} {name} = $;", self.name(span));
                (Variable { is_fixed: true, ..Variable::alias(name.clone(), span) }, text, vec![source])
            }
            // The new target must live as long as the ref local does, so it comes from what was declared before it.
            3 => {
                let index =
                    self.random.pick_any((0..self.scope.len()).filter(|&index| self.scope[index].is_ref_local))?;
                let later = self.scope.split_off(index);
                let (target, text) = (self.place(later[0].ty, depth), format!("{} = ref $;", later[0].name));
                self.scope.extend(later);
                return Some(Syntax::statement(text, [target?]));
            }
            _ => {
                let variable = Variable { is_ref_local: true, ..Variable::alias(name.clone(), ty) };
                (variable, format!("ref {type_name} {name} = ref $;"), vec![self.place(ty, depth)?])
            }
        };
        self.scope.push(variable);
        Some(Syntax::declaration(&name, text, parts))
    }

    /// Moves memory, often onto itself.
    fn copy(&mut self, depth: usize) -> Option<Syntax> {
        let ty = self.any_type();
        let [from, to] = [(); 2].map(|()| self.random.below(2));
        Some(match (self.random.below(6), &self.types[ty].shape, self.types[ty].plain_size) {
            (0..=3, Shape::Array(_), _) => {
                let template = format!("Array.Copy($, {from}, $, {to}, {});", ELEMENTS - 1);
                Syntax::statement(template, [self.path(ty, false, depth)?, self.path(ty, false, depth)?])
            }
            (0 | 1, _, Some(size @ 2..)) => {
                let length = self.random.between(1, size - 1);
                let [from, to] = [(); 2].map(|()| self.random.between(0, size - length));
                let place = self.path(ty, true, 0)?;
                let template = format!("Bytes(ref $, {from}, {length}).CopyTo(Bytes(ref $, {to}, {length}));");
                Syntax::statement(template, [place.clone(), place])
            }
            (2, _, Some(size)) => {
                let parts = [self.bytes(size, depth)?.0, self.expression(ty, depth)];
                Syntax::statement("Unsafe.WriteUnaligned(ref At($), Hide($));", parts)
            }
            (3, _, Some(_)) => {
                let (bytes, room) = self.bytes(1, depth)?;
                let (value, length) = (self.random.word("0 0 1 255"), self.random.between(1, room));
                Syntax::statement(format!("Unsafe.InitBlockUnaligned(ref At($), {value}, {length});"), [bytes])
            }
            (4, ..) => Syntax::statement("Swap(ref $, ref $);", [self.place(ty, depth)?, self.place(ty, depth)?]),
            _ => {
                let [first, second] = [self.path(ty, true, 0)?, self.path(ty, true, 0)?];
                Syntax::statement("($, $) = ($, $);", [first.clone(), second.clone(), second, first])
            }
        })
    }

    fn exit(&mut self, depth: usize) -> Option<Syntax> {
        let Context { result, in_loop, in_handler, in_finally, .. } = self.context;
        let exit = match self.random.below(6) {
            0..=2 if in_loop => Syntax::frame(self.random.word("break continue"), []),
            0 | 3 if !in_finally => {
                self.fill(if result.is_some() { "return $" } else { "return" }, result.as_slice(), depth)
            }
            4 if in_handler && !in_finally => Syntax::frame("throw", []),
            5 => self.fill(format!("throw new {} {{ Code = $ }}", self.random.word("Fault Worse")), &[INT], 1),
            _ => return None,
        };
        Some(Syntax::statement("if ($) $;", [self.expression(BOOL, depth), exit]))
    }

    /// No array is longer than 7, and only the loop changes its counter.
    fn repetition(&mut self, nesting: usize) -> Option<Syntax> {
        let i = self.fresh("i");
        let sequence = self.random.pick_any(
            (0..self.types.len()).filter(|&ty| matches!(self.types[ty].shape, Shape::Array(_) | Shape::Span(_))),
        );
        let bound = match sequence.filter(|_| self.random.chance(70)).and_then(|ty| self.path(ty, false, 0)) {
            Some(sequence) => Syntax::frame("$.Length", [sequence]),
            None if self.random.chance(50) => self.fill("($ & 3)", &[INT], 1),
            None => Syntax::frame(self.random.between(1, ELEMENTS).to_string(), []),
        };
        let context = Context { in_loop: true, repeats: self.context.repeats * MOST_ROUNDS, ..self.context };
        let counter = Variable { is_fixed: true, is_counter: true, ..Variable::alias(i.clone(), INT) };
        let (start, test) = (self.random.word("0 0 0 0 0 1 1 -1"), self.random.word("< < < < <="));
        let template = match self.random.below(9) {
            0..=3 => format!("for (int {i} = {start}; {i} {test} $; {i} += {}) {{\n$}}", self.random.word("1 1 1 2 3")),
            4 | 5 => format!(
                "for (int {i} = $ - {}; {i} {} 0; {i}--) {{\n$}}",
                self.random.word("1 1 1 0"),
                self.random.word(">= >")
            ),
            6 => format!("{{\nint {i} = {start}, n{i} = $; do {{\n$}} while (++{i} {test} n{i});\n}}"),
            7 => format!("for (int {i} = 0; (uint){i} < (uint)$; {i}++) {{\n$}}"),
            // A loop with two entries.
            _ => {
                let context = Context { in_loop: self.context.in_loop, ..context };
                let [first, second] = [(); 2].map(|()| self.block(nesting, context, Some(counter.clone())));
                let template = format!(
                    "{{\nint {i} = 0; if ($) goto b{i};\na{i}: {{\n$}}\nb{i}: {{\n$}}\nif (++{i} < $) goto a{i};\n}}"
                );
                return Some(Syntax::statement(template, [self.expression(BOOL, 2), first, second, bound]));
            }
        };
        Some(Syntax::statement(template, [bound, self.block(nesting, context, Some(counter))]))
    }

    fn protected(&mut self, nesting: usize, depth: usize) -> Syntax {
        let context = self.context;
        let (mut template, mut parts) = (String::from("try {\n$}"), vec![self.block(nesting, context, None)]);
        let catches = self.random.pick(&[0, 1, 1, 1, 2]);
        for index in 1..=catches {
            let name = self.fresh("e");
            template += &format!(" catch ({} {name})", self.random.word(EXCEPTIONS));
            // Only a filter makes any order of classes legal.
            if index < catches || self.random.chance(25) {
                template += " when (Seen($))";
                parts.push(self.expression(BOOL, depth));
            }
            template += &if self.random.chance(60) { format!(" {{\nCaught({name});\n$}}") } else { " {\n$}".into() };
            parts.push(self.block(nesting, Context { in_handler: true, ..context }, None));
        }
        if catches == 0 || self.random.chance(30) {
            template += " finally {\n$}";
            parts.push(self.block(
                nesting,
                Context { in_handler: true, in_finally: true, in_loop: false, ..context },
                None,
            ));
        }
        Syntax::statement(template, parts)
    }
}
