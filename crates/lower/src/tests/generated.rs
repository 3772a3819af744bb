//! Feeds the allocator seeded random functions, and makes sure that the checker would notice its mistakes.

use cilica_ir::analysis::{Cfg, Dominators};
use cilica_ir::{Block, EntityRef, Function, Op, Place, Signature, Terminator, Value};

use super::{OPTIMIZED, lowered, program, subject};
use crate::effects::Summaries;
use crate::locals::{self, Homes};
use crate::{Context, Options, control, lssa};

const SEEDS: u64 = 600;

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }
}

struct Shape {
    params: usize,
    handler: Option<usize>,
    cold: bool,
    targets: Vec<usize>,
}

/// Any graph, irreducible loops and cycles through handlers included. The last two blocks are handlers.
fn shapes(random: &mut Random) -> Vec<Shape> {
    let ordinary = 2 + random.below(9);
    let shape = |index: usize| {
        let handler = (index > 0 && random.below(3) == 0).then(|| ordinary + random.below(2));
        let cold = index > 0 && random.below(4) == 0;
        let params = if index == 0 || index >= ordinary { 0 } else { random.below(3) };
        let mut targets: Vec<_> = (0..random.below(3)).map(|_| 1 + random.below(ordinary - 1)).collect();
        targets.extend((index + 1 < ordinary).then_some(index + 1));
        Shape { params, handler, cold, targets }
    };
    (0..ordinary + 2).map(shape).collect()
}

/// The blocks' numbers in an order that puts dominators first, each with its immediate dominator's.
fn dominance(shapes: &[Shape]) -> Vec<(usize, Option<usize>)> {
    let mut function = Function::new(Signature::default());
    (1..shapes.len()).for_each(|_| _ = function.add_block(None));
    for (data, shape) in function.blocks.values_mut().zip(shapes) {
        let edges = shape.targets.iter().map(|&target| Block::new(target).into()).collect();
        data.terminator = Terminator::Switch(Value::new(0), edges);
        data.handler = shape.handler.map(Block::new);
    }
    let cfg = Cfg::new(&function);
    let dominators = Dominators::new(&function, &cfg);
    cfg.order.iter().map(|&block| (block.index(), dominators.idom(block).map(Block::index))).collect()
}

fn generate(seed: u64) -> String {
    let random = &mut Random(seed);
    let shapes = shapes(random);
    let mut text = "f fn(v0: i32, v1: ref, v2: ref) {; l0: object; l1: byref".to_string();
    let (mut visible, mut count) = (vec![Vec::new(); shapes.len()], 3);
    let mut fresh = || {
        count += 1;
        format!("v{count}")
    };
    for (index, dominator) in dominance(&shapes) {
        let shape = &shapes[index];
        let mut values = dominator.map_or(vec!["v1".to_string(), "v2".to_string()], |above| visible[above].clone());
        let params: Vec<_> = (0..shape.params).map(|_| fresh()).collect();
        let list: Vec<_> = params.iter().map(|param| format!("{param}: ref")).collect();
        let handler = shape.handler.map_or(String::new(), |handler| format!(" catch b{handler}"));
        text += &format!("; b{index}({}){handler}{}:", list.join(", "), if shape.cold { " cold" } else { "" });
        values.extend(params);
        for _ in 0..random.below(7) {
            let (old, new, local) = (values[random.below(values.len())].clone(), fresh(), random.below(2));
            let inst = match random.below(16) {
                0 => format!("{new} = call @make() -> ref"),
                1 => format!("_, {new} = call @pair() -> ref, ref"),
                2 | 3 => format!("{new}: ref = i32.add {old}, 4"),
                4 => format!("{new} = new @data, 16"),
                5 => format!("{new} = load object [l{local}]"),
                6 => format!("{new}: ref = select v0, {old}, null"),
                7 => format!("store object [l{local}], {old}"),
                8 => format!("store object [{old}+4], v1"),
                9 => format!("null_check {old}"),
                10 => format!("call @collect({old})"),
                11 => "call @may_throw(v0)".to_string(),
                12 => format!("call indirect v0({old})"),
                _ => format!("call @use({old})"),
            };
            values.extend(inst.contains('=').then_some(new));
            text += &format!("; {inst}");
        }
        let mut argument = || values.get(random.below(values.len() + 1)).map_or("null", String::as_str);
        let mut edge = |&target: &usize| {
            format!("b{target}({})", (0..shapes[target].params).map(|_| argument()).collect::<Vec<_>>().join(", "))
        };
        text += &match shape.targets.iter().map(&mut edge).collect::<Vec<_>>() {
            edges if !edges.is_empty() => format!("; switch v0, {}", edges.join(", ")),
            _ => ["; return", "; unwind"][random.below(2)].to_string(),
        };
        visible[index] = values;
    }
    text + "; }"
}

#[test]
fn random_functions_pass_the_checker_under_every_option() {
    for seed in 0..SEEDS {
        let text = generate(seed);
        let bit = |index: u32| seed >> index & 1 == 1;
        let options = Options {
            optimize: seed % 5 != 0,
            for_size: seed % 7 == 0,
            precise_lssa: seed % 11 != 0,
            portable_exceptions: bit(0),
            write_barriers: bit(1),
            stress: bit(2).then_some(seed),
            ..OPTIMIZED
        };
        if let Err(error) = lowered(&options, &text) {
            panic!("seed {seed}: {error}\n{}", text.replace(';', "\n"));
        }
    }
}

#[test]
fn a_long_function_with_short_lives_needs_one_slot() {
    let step = |number| format!("; v{number} = new @data, 8; call @gc(); null_check v{number}; call @use(v{number})");
    let text = format!("f fn() {{{}; return; }}", (0..5000).map(step).collect::<String>());
    for (precise_lssa, frame) in [(true, "i32.sub v0, 8\n"), (false, "i32.sub v0, 20000\n")] {
        assert!(lowered(&Options { precise_lssa, ..OPTIMIZED }, &text).unwrap().contains(frame));
    }
}

/// The checker's verdicts on a function with each of its spills damaged in turn.
fn verdicts(text: &str, damage: impl Fn(&mut Function, Block, usize)) -> Vec<Result<(), String>> {
    let (mut program, helpers) = program(text);
    let returns: Vec<_> = program.definitions.values().map(control::may_return).collect();
    let homes = vec![Homes::default(); returns.len()];
    let summaries = Summaries::new(&program, &helpers, &OPTIMIZED, &returns, &homes).unwrap();
    let function = subject(&mut program);
    let mut homes = locals::assign_homes(function, true);
    let context = Context { helpers: &helpers, options: &OPTIMIZED, summaries: &summaries };
    let slots = lssa::spill(function, "f", &mut homes, &context).slots;
    assert_eq!(lssa::check(function, slots, &homes, &summaries), Ok(()));
    let mut verdicts = Vec::new();
    for (block, data) in function.blocks.iter() {
        for (index, &inst) in data.insts.iter().enumerate() {
            if matches!(function.op(inst), Op::Store(Place::Local(local, _), ..) if Some(*local) == slots) {
                let mut damaged = function.clone();
                damage(&mut damaged, block, index);
                verdicts.push(lssa::check(&damaged, slots, &homes, &summaries));
            }
        }
    }
    verdicts
}

#[test]
fn the_checker_fails_when_any_spill_is_removed() {
    let text = "f fn(v0: ref, v1: ref, v2: ref, v3: ref) {; l0: object; store object [l0], v3
        v4: ref = i32.add v0, 4; call @collect(v1); v5 = load object [l0]; jump b1(v4)
        b1(v6: ref) catch b2:; call @may_throw(1); call @gc(); v7 = load object [v6]; branch v7, b1(v7), b3
        b2:; call @use(v2); return
        b3:; return; }";
    let verdicts = verdicts(text, |function, block, index| _ = function.blocks[block].insts.remove(index));
    let errors: Vec<_> = verdicts.into_iter().map(Result::unwrap_err).collect();
    let lost: Vec<_> = errors.iter().map(|error| error.split(" is used after a safepoint").next().unwrap()).collect();
    assert_eq!(lost, ["v4", "v1", "v2", "the variable l0", "v6"]);
}

#[test]
fn the_checker_fails_when_a_slot_is_overwritten() {
    let text = "f fn(v0: ref, v1: ref) {; call @gc(); call @use(v0); call @use(v1); return; }";
    let verdicts = verdicts(text, |function, block, index| {
        if let [Place::Local(_, offset)] = function.values[function.blocks[block].insts[index]].op.places_mut() {
            *offset ^= 4;
        }
    });
    assert_eq!(verdicts.iter().filter(|verdict| verdict.is_err()).count(), 2);
}
