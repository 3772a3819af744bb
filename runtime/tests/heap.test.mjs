// The collector at scale, at its limits, and under stress.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Flags, MB, Machine, seeded } from "./machine.mjs";
import { Kind } from "./model.mjs";

function start(options) {
  const machine = new Machine(options);
  const node = machine.shape({ size: 16, slots: [1, 2] });
  const table = machine.shape({ stride: 4, slots: [0] });
  const bytes = machine.shape({ stride: 1 });
  const rooted = (shape, length, slot = 0) => {
    const object = machine.allocate(shape, length);
    machine.store(machine.statics + 4 * slot, object);
    return object;
  };
  return { machine, api: machine.api, node, table, bytes, rooted };
}

function assertCompact(machine) {
  machine.api.cilica_collect(2);
  const { touchedBytes, liveBytes } = machine;
  assert.ok(touchedBytes < 2 * liveBytes + 16 * MB, `${touchedBytes} bytes for ${liveBytes} live`);
}

for (const generational of [true, false]) {
  for (const [size, period] of [
    [24, 1],
    [24, 7],
    [24, 200],
    [400, 3],
    [2048, 1],
    [9000, 2],
    [300_000, 1],
  ]) {
    test(`memory follows live data: size ${size}, 1 in ${period} kept, generational ${generational}`, () => {
      const { machine, api, table, rooted } = start({ generational });
      const kept = rooted(table, Math.floor((10 * MB) / size));
      api.churn(kept, machine.shape({ size }).type, size, Math.floor((300 * MB) / size), period);
      assertCompact(machine);
    });
  }
}

test("buffers that keep growing reuse memory despite small survivors between them", () => {
  const { machine, node, bytes, rooted } = start();
  for (let length = 3000; length < 2 * MB; length += 1000) {
    const buffer = rooted(bytes, length, 1);
    machine.words.fill(1, buffer / 4 + 2, (buffer + length) / 4);
    const cell = machine.allocate(node);
    machine.store(cell + 4, machine.load(machine.statics));
    machine.store(machine.statics, cell);
  }
  assertCompact(machine);
});

test("graphs deeper and wider than the mark stack survive", () => {
  const { machine, api, node, table, rooted } = start();
  const count = 100_000;
  const wide = rooted(table, count);
  for (let i = 0; i < count; i++) {
    const leaf = rooted(node, 0, 2);
    const cell = machine.allocate(node);
    machine.store(cell + 4, leaf);
    machine.store(cell + 8, machine.load(machine.statics + 4));
    machine.store(machine.statics + 4, cell);
    machine.storeReference(wide + 8 + 4 * i, api.grow_tree(machine.stack, node.type, 1));
  }
  api.cilica_collect(2);
  assert.equal(machine.liveBytes, 24 + count * (4 + 5 * 16));
});

test("a heap over 2 GB works, and exhaustion gives 0 until something dies", () => {
  const { machine, api, node, table, bytes, rooted } = start();
  let count = 0;
  while (rooted(bytes, 500 * MB, count)) count++;
  assert.equal(count, 7);
  assert.ok(machine.words.byteLength <= 4032 * MB);
  assert.equal(api.allocate(bytes.type, 2 ** 32 - 8), 0);
  const high = rooted(table, 3 * MB, 10);
  assert.ok(high > 2 ** 31);
  api.cilica_collect(2);
  const before = machine.liveBytes;
  machine.storeReference(high + 11 * MB, machine.allocate(node));
  machine.store(machine.statics + 40, high + 12 * MB + 8);
  for (const generation of [0, 2]) {
    api.cilica_collect(generation);
    assert.equal(machine.liveBytes, before + 16);
  }
  machine.store(machine.statics + 12, 0);
  assert.notEqual(machine.allocate(bytes, 500 * MB), 0);
});

test("small objects fill the engine's limit, and the heap recovers", () => {
  const { machine, api, node } = start({ maxMemory: 32 * MB });
  let count = 0;
  for (let cell; (cell = machine.allocate(node)); count++) {
    machine.store(cell + 4, machine.load(machine.statics));
    machine.store(machine.statics, cell);
  }
  assert.ok(16 * count > 0.9 * (32 * MB - api.__heap_base.value));
  assert.equal(api.malloc(MB), 0);
  machine.store(machine.statics, 0);
  assert.notEqual(machine.allocate(node), 0);
  assert.equal(api.cilica_allocated_bytes(), BigInt(16 * count + 16));
});

test("a chain of dependent handles in any order lives as long as its first key", () => {
  const { machine, api, rooted } = start();
  const key = machine.shape({ size: 4 });
  const keys = [rooted(key), ...Array.from({ length: 200 }, () => machine.allocate(key))];
  const random = seeded(1);
  const order = keys.slice(1).map((_, index) => [random(1000), index]);
  const handles = order.sort().map(([, index]) => api.cilica_handle_new(keys[index], Kind.dependent, keys[index + 1]));
  api.cilica_collect(2);
  assert.equal(machine.liveBytes, 8 * keys.length);
  machine.store(machine.statics, 0);
  api.cilica_collect(2);
  assert.ok(handles.every((handle) => machine.load(handle) === 0 && machine.load(handle + 4) === 0));
});

test("an object registered twice is finalised twice, and suppression cancels once", () => {
  const { machine, api } = start();
  const mortal = machine.shape({ flags: Flags.finalizer });
  const [twice, once] = [machine.allocate(mortal), machine.allocate(mortal)];
  for (const object of [twice, once, twice, once]) api.cilica_finalizer_register(object);
  api.cilica_finalizer_suppress(once);
  api.cilica_collect(0);
  assert.deepEqual([0, 0, 0, 0].map(() => api.cilica_finalizer_next()).sort(), [0, twice, twice, once].sort());
});

const faults = {
  missing_write_barrier: ({ machine, node }, old) => machine.store(old + 4, machine.allocate(node)),
  reference_to_no_object: ({ machine }, old) => machine.storeReference(old + 4, old + 8),
  object_header_was_overwritten: ({ machine, table }, old) => machine.store(old, table.type),
  reference_to_freed_object: ({ machine, node }, old) => {
    const [unrooted] = [machine.allocate(node), machine.allocate(node), machine.allocate(node)];
    machine.storeReference(old + 4, unrooted);
  },
  memory_was_grown_outside_the_runtime: ({ machine, api, bytes }) => {
    api.memory.grow(1);
    machine.allocate(bytes, 100 * MB);
  },
};
for (const [name, commit] of Object.entries(faults)) {
  test(`a fault traps by name: ${name}`, () => {
    const program = start({ stress: 1 });
    const old = program.rooted(program.node);
    program.api.cilica_collect(2);
    const run = () => {
      commit(program, old);
      program.machine.allocate(program.node);
    };
    assert.throws(run, (error) => error.stack.includes(`cilica_fatal_${name}`));
  });
}
