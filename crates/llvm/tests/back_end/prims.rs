//! Each primitive must give what the engine's own instruction gives, both when it runs and when LLVM folds it.

use cilica_ir::{
    Access, Builder, Definition, Function, Memory, Op, Place, Prim, Program, Section, Signature, Symbol, Terminator,
    Ty, Value,
};
use cilica_wasm::Options;

use crate::support::{data, run};

/// The limits of every width of integer, long shifts, zeroes, halves, infinities, NaNs and floats that no integer holds.
const PATTERNS: [u64; 16] = [
    0,
    1,
    u64::MAX,
    0x8000_0000_0000_0000,
    0x8000_0000_8000_0000,
    0x7fff_ffff_7fff_ffff,
    0x8000_7fff_8080_7f21,
    0x0000_0000_0000_0047,
    0x7ff0_0000_7f80_0000,
    0xfff0_0000_ff80_0000,
    0x7ff8_0000_7fc0_0000,
    0x4004_0000_4020_0000,
    0xc00c_0000_bf00_0000,
    0x43e0_0000_5f00_0000,
    0x41e0_0000_4f00_0000,
    0x0102_0f10_1f03_0406,
];
const COUNT: usize = PATTERNS.len();

fn input(index: usize) -> [u8; 16] {
    (u128::from(PATTERNS[index]) | u128::from(PATTERNS[(index * 7 + 3) % COUNT]) << 64).to_le_bytes()
}

fn apply(builder: &mut Builder, prim: Prim, args: impl Iterator<Item = Value>, to: Place) {
    let lanes = if prim.immediate_length() == 1 { [1; 16] } else { std::array::from_fn(|lane| lane as u8 * 7 % 32) };
    let args = args.collect();
    let op = if prim.immediate_length() > 0 { Op::Lanes(prim, args, Box::new(lanes)) } else { Op::Prim(prim, args) };
    let result = builder.push(op, prim.result());
    builder.store(to, Access::whole(prim.result()), result);
}

/// Checks guard every division, except for the remainder that WebAssembly defines.
fn traps(prim: Prim, left: usize, right: usize) -> bool {
    let operands =
        [left, right].map(|index| PATTERNS[index] & (u64::MAX >> if prim.result() == Ty::I32 { 32 } else { 0 }));
    let is_defined = matches!(prim, Prim::I32RemS | Prim::I64RemS) && operands[1] != 0;
    prim.can_trap() && !is_defined && cilica_ir::evaluate(prim, &operands).is_none()
}

/// Takes the addresses of three inputs and of the output.
fn on_memory(prim: Prim) -> Function {
    let mut function = Function::new(Signature { params: [Ty::I32; 4][..].into(), ..Signature::default() });
    let places: Vec<Place> = function.params().iter().map(|&at| Place::Memory(at, 0, Memory::Any)).collect();
    let entry = function.entry();
    let mut builder = Builder::new(&mut function, entry);
    let args: Vec<_> =
        prim.params().iter().zip(&places).map(|(&ty, &at)| builder.load(at, Access::whole(ty))).collect();
    apply(&mut builder, prim, args.into_iter(), places[3]);
    builder.end(Terminator::Return(Default::default()));
    function
}

/// Takes the address of a row of outputs.
fn on_constants(prim: Prim) -> Function {
    let mut function = Function::new(Signature { params: [Ty::I32][..].into(), ..Signature::default() });
    let (entry, outputs) = (function.entry(), function.params()[0]);
    let mut builder = Builder::new(&mut function, entry);
    for left in (0..COUNT).filter(|&left| !traps(prim, left, (left + 14) % COUNT)) {
        let constant = |(&ty, index): (&Ty, usize)| match ty {
            Ty::V128 => builder.push(Op::Vector(input(index)), ty),
            Ty::I64 | Ty::F64 => builder.push(Op::Const(PATTERNS[index]), ty),
            _ => builder.push(Op::Const(PATTERNS[index] & 0xffff_ffff), ty),
        };
        let args: Vec<_> = prim.params().iter().zip([left, (left + 14) % COUNT, 6]).map(constant).collect();
        apply(&mut builder, prim, args.into_iter(), Place::Memory(outputs, 16 * left as u32, Memory::Any));
    }
    builder.end(Terminator::Return(Default::default()));
    function
}

#[test]
fn every_primitive_agrees_with_the_direct_back_end() {
    let (mut program, mut cases) = (Program::default(), String::new());
    program.define("inputs".into(), data(Section::Plain, 16, &(0..COUNT).flat_map(input).collect::<Vec<_>>(), &[]));
    let mut export = |name: String, function| {
        let symbol: Symbol = program.define(name.clone(), Definition::Function(function));
        program.exports.push((name, symbol));
    };
    export("inputs".into(), crate::support::parse("fn() -> i32 {\n return @0\n }"));
    for &prim in Prim::ALL {
        export(prim.name().into(), on_memory(prim));
        export(format!("{} folded", prim.name()), on_constants(prim));
        let trapping: Vec<_> = (0..COUNT * COUNT).filter(|pair| traps(prim, pair / COUNT, pair % COUNT)).collect();
        cases += &format!("['{}', {trapping:?}],", prim.name());
    }
    // The bits of a NaN that arithmetic makes are not specified. The outputs go to address 0.
    let script = format!(
        "const at = index => wasm.inputs() + 16 * index, bytes = new Uint8Array(wasm.memory.buffer, 0, 16 * {COUNT});
        for (const [name, trapping] of [{cases}]) {{
            const Lanes = /^f.*\\.(?!eq|ne$|[lg][te]|abs|neg|copysign|.*lane|splat|reinterpret)/.test(name)
                ? (name[1] == '3' ? Float32Array : Float64Array) : Uint32Array;
            const show = (what, count) => {{
                const lanes = [...new Lanes(bytes.slice(0, 16 * count).buffer)];
                bytes.fill(0);
                return `${{name}} ${{what}}: ${{lanes.map(lane => Object.is(lane, -0) ? '-0' : lane)}}`;
            }};
            const lines = [];
            for (let pair = 0; pair < {COUNT} * {COUNT}; pair++) {{
                if (trapping.includes(pair)) continue;
                wasm[name](at(Math.floor(pair / {COUNT})), at(pair % {COUNT}), at(6), 0);
                lines.push(show(pair, 1));
            }}
            wasm[name + ' folded'](0);
            console.log([...lines, show('folded', {COUNT})].join('\\n'));
        }}"
    );
    let expected = run(&cilica_wasm::build(&program, &Options::default()).unwrap(), &script);
    assert!(expected.lines().count() > Prim::ALL.len() * 200);
    for optimize in [true, false] {
        let actual = run(&crate::build(&program, &Options { optimize, ..Options::default() }), &script);
        let differences: Vec<_> =
            actual.lines().zip(expected.lines()).filter(|pair| pair.0 != pair.1).take(20).collect();
        assert!(differences.is_empty() && actual.len() == expected.len(), "optimize {optimize}: {differences:#?}");
    }
}
