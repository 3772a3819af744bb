// Assignability and the loader.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Flags, Machine } from "./machine.mjs";

test("assignability follows ECMA-335", () => {
  const machine = new Machine();
  const type = (fields) => machine.type(fields);
  const generic = (flags, variances) => {
    const info = machine.freeze([0]);
    const instances = new Map();
    return (...types) => {
      const typeArguments = types.map((argument, index) => argument | variances[index]);
      const parent = flags & Flags.interface ? 0 : object;
      if (!instances.has(`${types}`)) instances.set(`${types}`, type({ flags, info, parent, typeArguments }));
      return instances.get(`${types}`);
    };
  };
  const object = type({});
  const [valueType, array] = [type({ parent: object }), type({ parent: object })];
  const pet = type({ flags: Flags.interface });
  const animal = type({ parent: object });
  const cat = type({ parent: animal, interfaces: [pet] });
  const value = (flags, elementType, related) => type({ flags, elementType, related, parent: valueType });
  const [bool, char, byte, ushort, int, uint, float] = [2, 3, 5, 7, 8, 9, 12].map((code) =>
    value(Flags.primitive, code),
  );
  const colour = value(Flags.enum, 8, int);
  const maybeInt = value(Flags.nullable, 0x11, int);
  const pointer = type({ elementType: 0x0f, related: int, info: 0 });
  const list = generic(Flags.interface, [0]);
  const source = generic(Flags.interface | Flags.variant, [1]);
  const sink = generic(Flags.interface | Flags.variant, [2]);
  const func = generic(Flags.variant, [2, 1]);
  const vector = (related) =>
    type({
      flags: Flags.vector,
      rank: 1,
      related,
      parent: array,
      info: 0,
      interfaces: [list(related), source(related)],
    });
  const matrix = (related, rank) => type({ flags: Flags.array, rank, related, parent: array, info: 0 });
  const listOf = (item) => type({ parent: object, interfaces: [list(item), source(item)] });
  // class Knot : ISink<ISink<Knot>>, for which "is Knot an ISink<Knot>?" depends on itself.
  const knot = type({ parent: object, interfaces: [0] });
  machine.store(knot + 36, sink(sink(knot)));

  const yes = [
    [cat, object],
    [cat, animal],
    [cat, pet],
    [pet, object],
    [int, valueType],
    [int, maybeInt],
    [vector(int), array],
    [vector(cat), vector(pet)],
    [vector(pet), vector(object)],
    [vector(int), vector(uint)],
    [vector(colour), vector(uint)],
    [vector(vector(int)), vector(vector(uint))],
    [vector(int), list(colour)],
    [vector(uint), source(int)],
    [vector(cat), list(animal)],
    [matrix(cat, 2), matrix(animal, 2)],
    [vector(int), matrix(int, 1)],
    [listOf(cat), source(object)],
    [source(source(cat)), source(source(pet))],
    [sink(animal), sink(cat)],
    [func(animal, cat), func(cat, pet)],
    [listOf(vector(int)), source(vector(uint))],
    [vector(pointer), vector(pointer)],
  ];
  const no = [
    [animal, cat],
    [animal, pet],
    [pet, animal],
    [pet, pointer],
    [int, uint],
    [colour, int],
    [uint, maybeInt],
    [vector(int), vector(object)],
    [vector(int), vector(float)],
    [vector(bool), vector(byte)],
    [cat, vector(cat)],
    [vector(char), vector(ushort)],
    [vector(int), vector(maybeInt)],
    [vector(pointer), vector(object)],
    [vector(int), source(object)],
    [vector(cat), sink(cat)],
    [vector(cat), pet],
    [matrix(int, 2), matrix(int, 3)],
    [matrix(int, 1), vector(int)],
    [matrix(int, 2), list(int)],
    [listOf(cat), list(animal)],
    [listOf(int), source(uint)],
    [listOf(int), source(object)],
    [sink(cat), sink(animal)],
    [func(cat, cat), func(animal, cat)],
    [knot, sink(knot)],
  ];
  // The second round is answered from the cache.
  for (let round = 0; round < 2; round++) {
    assert.deepEqual(
      yes.map((pair) => machine.api.cilica_is_assignable(...pair)),
      yes.map(() => 1),
    );
    assert.deepEqual(
      no.map((pair) => machine.api.cilica_is_assignable(...pair)),
      no.map(() => 0),
    );
  }
});

function loader() {
  const machine = new Machine();
  const template = ({ leaves = 1, isRoot = 0, size = 16, prototype = [], known = 0, fixups = [] }) => {
    const counts = leaves | (isRoot << 8) | (fixups.length << 16);
    return machine.freeze([counts, size, 4 * prototype.length, known, ...prototype, ...fixups.flat()]);
  };
  const recipe = (...words) => machine.freeze(words) + 1;
  const instantiate = (of, ...leaves) => machine.api.cilica_instantiate(of, machine.freeze(leaves));
  const read = (address, count) => [...machine.words.subarray(address / 4, address / 4 + count)];
  return { machine, template, recipe, instantiate, read };
}

test("instances are built from the prototype and fixups, and interned with the known ones", () => {
  const { machine, template, recipe, instantiate, read } = loader();
  const inner = template({ known: machine.freeze([7000, 1000, 7008, 2000, 0]), fixups: [[0, 0]] });
  const outer = template({
    leaves: 2,
    size: 20,
    prototype: [5, 1, 0],
    fixups: [
      [4, 1],
      [8, recipe(inner, 0)],
      [12, 4096],
    ],
  });
  const built = instantiate(outer, 2000, 3000);
  assert.deepEqual(read(built, 5), [5, 3001, 7008, 4096, 0]);
  assert.equal(instantiate(outer, 2000, 3000), built);
  assert.equal(read(instantiate(outer, 3000, 2000), 3)[2], instantiate(inner, 3000));
  assert.equal(instantiate(inner, 1000), 7000);
});

test("cycles and long chains of instances finish", () => {
  const { machine, template, recipe, instantiate } = loader();
  const length = 20_000;
  const closing = recipe(0, 0);
  let first = template({ fixups: [[0, closing]] });
  for (let i = 1; i < length; i++) first = template({ fixups: [[0, recipe(first, 0)]] });
  machine.store(closing - 1, first);
  const ring = [instantiate(first, 1000)];
  while (machine.load(ring.at(-1)) !== ring[0] && ring.length <= length) ring.push(machine.load(ring.at(-1)));
  assert.equal(new Set(ring).size, length);
});

test("a dictionary's slots are filled on demand", () => {
  const { machine, template, recipe, instantiate, read } = loader();
  const pair = template({ leaves: 2 });
  const dictionary = machine.freeze([machine.freeze([2, 1, recipe(pair, recipe(pair, 1, 0), 0)]), 1000, 2000, 0, 0]);
  const value = machine.api.cilica_fill_slot(dictionary, 16);
  assert.equal(value, instantiate(pair, instantiate(pair, 2000, 1000), 1000));
  assert.deepEqual(read(dictionary + 12, 2), [0, value]);
  assert.equal(machine.api.cilica_fill_slot(dictionary, 12), 2000);
});

test("only instances of a root template keep objects alive", () => {
  const { machine, template, instantiate } = loader();
  for (const [isRoot, size] of [
    [1, 12],
    [0, 100],
  ]) {
    machine.store(instantiate(template({ isRoot }), 1000) + 12, machine.allocate(machine.shape({ size })));
  }
  machine.api.cilica_collect(2);
  assert.equal(machine.liveBytes, 16);
});
