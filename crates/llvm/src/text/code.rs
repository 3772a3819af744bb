//! Appends instructions to a block, and names their results.

use std::fmt::{Arguments, Display, Write};

use super::Needs;
use super::locations::Node;
use super::types::{Lane, Operand, Type, list};

pub struct Code<'a> {
    pub text: String,
    /// The label of the block that is being written.
    pub label: String,
    pub needs: &'a mut Needs,
    /// The source location of what is written next.
    pub location: Option<Node>,
    count: u32,
}

impl<'a> Code<'a> {
    pub fn new(needs: &'a mut Needs) -> Self {
        Self { text: String::new(), label: String::new(), needs, location: None, count: 0 }
    }

    /// A name that is new in this function.
    pub fn fresh(&mut self, prefix: &str) -> String {
        self.count += 1;
        format!("{prefix}{}", self.count)
    }

    pub fn start_block(&mut self, label: String) {
        self.text.extend([&label, ":\n"]);
        self.label = label;
    }

    pub fn line(&mut self, instruction: Arguments) {
        let written = match self.location {
            Some(location) => writeln!(self.text, "  {instruction}, !dbg !{location}"),
            None => writeln!(self.text, "  {instruction}"),
        };
        written.expect("a string takes any text");
    }

    pub fn value(&mut self, ty: Type, instruction: Arguments) -> Operand {
        let text = self.fresh("%t");
        self.line(format_args!("{text} = {instruction}"));
        Operand { ty, text }
    }

    pub fn binary(&mut self, name: &str, left: &Operand, right: impl Display) -> Operand {
        self.value(left.ty, format_args!("{name} {left}, {right}"))
    }

    pub fn compare(&mut self, name: &str, left: &Operand, right: impl Display) -> Operand {
        self.value(Type::BOOL.with_lanes(left.ty.lanes), format_args!("{name} {left}, {right}"))
    }

    pub fn cast(&mut self, name: &str, operand: &Operand, to: Type) -> Operand {
        if operand.ty == to { operand.clone() } else { self.value(to, format_args!("{name} {operand} to {to}")) }
    }

    /// The same WebAssembly value as another of LLVM's types. As `BOOL`, it is whether the value is not zero.
    pub fn convert(&mut self, operand: &Operand, to: Type) -> Operand {
        match (operand.ty, to) {
            (from, _) if from == to => operand.clone(),
            (Type::POINTER, Type::BOOL) => self.compare("icmp ne", operand, "null"),
            (_, Type::BOOL) => self.compare("icmp ne", operand, 0),
            (Type::POINTER, _) if operand.text == "null" => Operand::new(to, 0),
            (Type::POINTER, _) => self.cast("ptrtoint", operand, to),
            (_, Type { lane: Lane::Pointer, .. }) => self.cast("inttoptr", operand, to),
            (Type::BOOL, _) => self.cast("zext", operand, to),
            _ => self.cast("bitcast", operand, to),
        }
    }

    /// Declares an intrinsic, and gives the text of a call to it.
    pub fn intrinsic_call(&mut self, result: impl Display, name: &str, args: &[Operand]) -> String {
        let name = format!("@llvm.{name}");
        self.needs.declare(&name, || format!("declare {result} {name}({})", list(args.iter().map(|arg| arg.ty))));
        format!("call {result} {name}({})", list(args))
    }

    /// `overloads` are the types that its name ends with.
    pub fn intrinsic(&mut self, result: Type, name: &str, overloads: &[Type], args: &[Operand]) -> Operand {
        let name = overloads.iter().fold(name.to_owned(), |name, ty| name + "." + &ty.suffix());
        let call = self.intrinsic_call(result, &name, args);
        self.value(result, format_args!("{call}"))
    }

    pub fn effect(&mut self, name: &str, args: &[Operand]) {
        let call = self.intrinsic_call("void", name, args);
        self.line(format_args!("{call}"));
    }
}
