//! The IR's table of primitives must agree with an independent printer and validator.

use cilica_ir::{Builder, Definition, Function, Op, Prim, Signature, Terminator};
use cilica_wasm::Options;

use crate::support::{build, main_text, program};

#[test]
fn every_primitive_has_its_name_and_its_types() {
    for &prim in Prim::ALL {
        let mut function =
            Function::new(Signature { params: prim.params().into(), results: vec![prim.result()].into() });
        let (entry, args) = (function.entry(), function.params().into());
        let op =
            if prim.immediate_length() > 0 { Op::Lanes(prim, args, Box::new([1; 16])) } else { Op::Prim(prim, args) };
        let mut builder = Builder::new(&mut function, entry);
        let result = builder.push(op, prim.result());
        builder.end(Terminator::Return(vec![result].into()));
        let text = main_text(&build(&program([("main", Definition::Function(function))]), &Options::default()));
        let pushes: String = (0..prim.params().len()).map(|index| format!("local.get {index} ")).collect();
        assert_eq!(text, format!("{pushes}{}{}", prim.name(), " 1".repeat(prim.immediate_length())));
    }
}
