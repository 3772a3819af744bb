//! WebAssembly's primitives in LLVM's terms, with nothing left undefined. A primitive's name gives its meaning.

use std::ops::Range;

use cilica_ir::{Immediate, Prim, Ty};

use super::code::Code;
use super::types::{Operand, Type};

/// A name such as `i32x4.extend_low_i16x8_s`, in pieces.
struct Name {
    /// The words that are neither types nor signs: `extend_low`.
    operation: String,
    shape: Type,
    /// The type of the operands: the second type in the name, or else `shape`.
    source: Type,
    is_signed: bool,
}

impl Name {
    fn of(prim: Prim) -> Option<Self> {
        let (shape, rest) = prim.name().split_once('.')?;
        let (shape, words) = (Type::parse(shape)?, rest.split('_'));
        let is_operation = |word: &&str| !["s", "u"].contains(word) && Type::parse(word).is_none();
        Some(Self {
            operation: words.clone().filter(is_operation).collect::<Vec<_>>().join("_"),
            shape,
            source: words.clone().find_map(Type::parse).unwrap_or(shape),
            is_signed: words.clone().any(|word| word == "s"),
        })
    }

    fn by_sign(&self, signed: &'static str, unsigned: &'static str) -> &'static str {
        if self.is_signed { signed } else { unsigned }
    }
}

impl Code<'_> {
    pub fn prim(&mut self, prim: Prim, operands: &[Operand], immediate: &Immediate) -> Option<Operand> {
        let name = Name::of(prim)?;
        let typed = |(operand, &ty): (&Operand, &Ty)| {
            self.convert(operand, if ty == Ty::V128 { name.source } else { Type::of(ty) })
        };
        let args: Vec<Operand> = operands.iter().zip(prim.params()).map(typed).collect();
        self.comparison(&name, &args)
            .or_else(|| self.arithmetic(&name, &args))
            .or_else(|| self.one_intrinsic(&name, &args))
            .or_else(|| self.conversion(&name, &args))
            .or_else(|| self.on_lanes(&name, &args, immediate))
    }

    fn comparison(&mut self, name: &Name, args: &[Operand]) -> Option<Operand> {
        let instruction = match (name.operation.as_str(), name.shape.is_float()) {
            ("eqz", _) => return Some(self.compare("icmp eq", &args[0], 0)),
            ("ne", true) => "fcmp une".into(),
            (test @ ("eq" | "lt" | "gt" | "le" | "ge"), true) => format!("fcmp o{test}"),
            (test @ ("eq" | "ne"), _) => format!("icmp {test}"),
            (test @ ("lt" | "gt" | "le" | "ge"), _) => format!("icmp {}{test}", name.by_sign("s", "u")),
            _ => return None,
        };
        let holds = self.compare(&instruction, &args[0], &args[1].text);
        let mask = Type::int(name.shape.bits()).with_lanes(name.shape.lanes);
        Some(if mask.lanes == 1 { holds } else { self.cast("sext", &holds, mask) })
    }

    /// The checks that guard a division rule out a zero divisor and an overflow.
    fn arithmetic(&mut self, name: &Name, args: &[Operand]) -> Option<Operand> {
        let (shape, left, right) = (name.shape, &args[0], args.last()?);
        Some(match (name.operation.as_str(), shape.is_float()) {
            (own @ ("add" | "sub" | "mul" | "div"), true) => self.binary(&format!("f{own}"), left, &right.text),
            (own @ ("add" | "sub" | "mul" | "and" | "or" | "xor"), _) => self.binary(own, left, &right.text),
            ("div", _) => self.binary(name.by_sign("sdiv", "udiv"), left, &right.text),
            ("rem", _) if name.is_signed && right.text.parse().unwrap_or(-1i64) == -1 => {
                // WebAssembly defines the least number's remainder by -1.
                let is_minus_one = self.compare("icmp eq", right, -1);
                let divisor = self.value(shape, format_args!("select {is_minus_one}, {shape} 1, {right}"));
                self.binary("srem", left, divisor.text)
            }
            ("rem", _) => self.binary(name.by_sign("srem", "urem"), left, &right.text),
            ("neg", true) => self.value(shape, format_args!("fneg {left}")),
            ("neg", _) => self.binary("sub", &Operand::zero(shape), &left.text),
            ("not", _) => self.binary("xor", left, "splat (i32 -1)"),
            ("andnot", _) => {
                let inverse = self.binary("xor", right, "splat (i32 -1)");
                self.binary("and", left, inverse.text)
            }
            (own @ ("shl" | "shr"), _) => {
                let mask = i64::from(shape.bits()) - 1;
                let count = match right.text.parse::<i64>() {
                    Ok(count) => Operand::new(right.ty, count & mask),
                    Err(_) => self.binary("and", right, mask),
                };
                let count = if shape.lanes == 1 { count } else { self.splat(&count, shape) };
                self.binary(if own == "shl" { own } else { name.by_sign("ashr", "lshr") }, left, count.text)
            }
            _ => return None,
        })
    }

    fn one_intrinsic(&mut self, name: &Name, args: &[Operand]) -> Option<Operand> {
        let (shape, mut args) = (name.shape, args.to_vec());
        let (own, both) = ([shape], [shape, name.source]);
        let (intrinsic, overloads): (&str, &[Type]) = match (name.operation.as_str(), shape.is_float()) {
            (operation @ ("ceil" | "floor" | "trunc" | "sqrt" | "copysign"), _) => (operation, &own),
            ("nearest", _) => ("nearbyint", &own),
            ("abs", true) => ("fabs", &own),
            ("min", true) => ("minimum", &own),
            ("max", true) => ("maximum", &own),
            ("min", _) => (name.by_sign("smin", "umin"), &own),
            ("max", _) => (name.by_sign("smax", "umax"), &own),
            ("pmin", _) => ("wasm.pmin", &own),
            ("pmax", _) => ("wasm.pmax", &own),
            ("popcnt", _) => ("ctpop", &own),
            (operation @ ("clz" | "ctz" | "abs"), _) => {
                // No input gives poison.
                args.push(Operand::new(Type::BOOL, false));
                (
                    if operation == "clz" {
                        "ctlz"
                    } else if operation == "ctz" {
                        "cttz"
                    } else {
                        "abs"
                    },
                    &own,
                )
            }
            (operation @ ("rotl" | "rotr"), _) => {
                args.insert(0, args[0].clone());
                (if operation == "rotl" { "fshl" } else { "fshr" }, &own)
            }
            ("add_sat", _) => (name.by_sign("sadd.sat", "uadd.sat"), &own),
            ("sub_sat", _) => (name.by_sign("ssub.sat", "usub.sat"), &own),
            ("trunc_sat", _) => (name.by_sign("fptosi.sat", "fptoui.sat"), &both),
            ("narrow", _) => (name.by_sign("wasm.narrow.signed", "wasm.narrow.unsigned"), &both),
            ("extadd_pairwise", _) => {
                (name.by_sign("wasm.extadd.pairwise.signed", "wasm.extadd.pairwise.unsigned"), &own)
            }
            ("avgr", _) => ("wasm.avgr.unsigned", &own),
            ("bitselect", _) => ("wasm.bitselect", &own),
            ("q15mulr_sat", _) => ("wasm.q15mulr.sat.signed", &[]),
            ("dot", _) => ("wasm.dot", &[]),
            ("swizzle", _) => ("wasm.swizzle", &[]),
            (operation @ ("any_true" | "all_true" | "bitmask"), _) => {
                let intrinsic = format!("wasm.{}", operation.replace('_', ""));
                return Some(self.intrinsic(Type::I32, &intrinsic, &own, &args));
            }
            _ => return None,
        };
        Some(self.intrinsic(shape, intrinsic, overloads, &args))
    }

    fn conversion(&mut self, name: &Name, args: &[Operand]) -> Option<Operand> {
        let (shape, first) = (name.shape, &args[0]);
        let (extend, convert) = (name.by_sign("sext", "zext"), name.by_sign("sitofp", "uitofp"));
        let half = if name.operation.ends_with("high") { shape.lanes..2 * shape.lanes } else { 0..shape.lanes };
        let mut widen = |cast: &str, operand: &Operand| {
            let lanes = self.shuffle(operand, half.clone());
            self.cast(cast, &lanes, shape)
        };
        Some(match name.operation.as_str() {
            "extend_low" | "extend_high" => widen(extend, first),
            "convert_low" => widen(convert, first),
            "promote_low" => widen("fpext", first),
            "extmul_low" | "extmul_high" => {
                let (left, right) = (widen(extend, first), widen(extend, &args[1]));
                self.binary("mul", &left, right.text)
            }
            "wrap" => self.cast("trunc", first, shape),
            "extend" => self.cast(extend, first, shape),
            "convert" => self.cast(convert, first, shape),
            "demote" => self.cast("fptrunc", first, shape),
            "promote" => self.cast("fpext", first, shape),
            "reinterpret" => self.cast("bitcast", first, shape),
            own @ ("extend8" | "extend16" | "extend32") => {
                let narrow = self.cast("trunc", first, Type::int(own["extend".len()..].parse().ok()?));
                self.cast("sext", &narrow, shape)
            }
            "demote_zero" => {
                let pair = self.cast("fptrunc", first, shape.with_lanes(2));
                self.shuffle(&pair, 0..4)
            }
            "trunc_sat_zero" => {
                let overloads = [shape.with_lanes(2), name.source];
                let pair = self.intrinsic(overloads[0], name.by_sign("fptosi.sat", "fptoui.sat"), &overloads, args);
                self.shuffle(&pair, 0..4)
            }
            _ => return None,
        })
    }

    fn on_lanes(&mut self, name: &Name, args: &[Operand], immediate: &Immediate) -> Option<Operand> {
        let (shape, first, index) = (name.shape, &args[0], immediate[0]);
        Some(match name.operation.as_str() {
            "splat" => self.splat(first, shape),
            "extract_lane" => {
                let lane = self.value(shape.with_lanes(1), format_args!("extractelement {first}, i32 {index}"));
                if shape.bits() < 32 { self.cast(name.by_sign("sext", "zext"), &lane, Type::I32) } else { lane }
            }
            "replace_lane" => {
                let lane = self.fit_lane(&args[1], shape);
                self.value(shape, format_args!("insertelement {first}, {lane}, i32 {index}"))
            }
            // A `shufflevector` may be merged into one that the engine has no fast code for.
            "shuffle" => {
                let lanes = immediate.iter().map(|lane| Operand::new(Type::I32, lane));
                self.intrinsic(shape, "wasm.shuffle", &[], &args.iter().cloned().chain(lanes).collect::<Vec<_>>())
            }
            _ => return None,
        })
    }

    fn fit_lane(&mut self, scalar: &Operand, shape: Type) -> Operand {
        self.cast(if scalar.ty.bits() > shape.bits() { "trunc" } else { "zext" }, scalar, shape.with_lanes(1))
    }

    fn splat(&mut self, scalar: &Operand, shape: Type) -> Operand {
        let (lane, lanes) = (self.fit_lane(scalar, shape), shape.lanes);
        let one = self.value(shape, format_args!("insertelement {shape} poison, {lane}, i32 0"));
        self.value(shape, format_args!("shufflevector {one}, {shape} poison, <{lanes} x i32> zeroinitializer"))
    }

    /// A run of lanes. Those past the end are zero.
    fn shuffle(&mut self, vector: &Operand, lanes: Range<u8>) -> Operand {
        let (zero, lanes) = (Operand::zero(vector.ty), Operand::vector(Type::I32, lanes.map(i32::from)));
        self.value(vector.ty.with_lanes(lanes.ty.lanes), format_args!("shufflevector {vector}, {zero}, {lanes}"))
    }
}
