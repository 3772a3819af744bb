// The C functions.
import assert from "node:assert/strict";
import { test } from "node:test";
import { MB, Machine } from "./machine.mjs";

test("the malloc family zeroes, aligns, moves and refuses", () => {
  const machine = new Machine();
  const { malloc, calloc, realloc, free, aligned_alloc } = machine.api;
  const dirty = malloc(400);
  machine.words.fill(9, dirty / 4, dirty / 4 + 100);
  free(dirty);
  free(0);
  const clean = calloc(100, 4);
  assert.deepEqual(machine.words.subarray(clean / 4, clean / 4 + 100), new Uint32Array(100));
  const aligned = aligned_alloc(4096, 10);
  assert.ok(aligned !== 0 && aligned % 4096 === 0);
  free(aligned);
  free(clean);
  assert.deepEqual([calloc(1 << 16, 1 << 16), malloc(-1), malloc(4090 * MB), aligned_alloc(3, 8)], [0, 0, 0, 0]);

  let buffer = realloc(0, 4);
  machine.store(buffer, 42);
  for (let size = 1; size < 20 * MB; size += 50_000) buffer = realloc(buffer, size);
  assert.equal(machine.load(buffer), 42);
  assert.ok(machine.words.byteLength < 160 * MB);
});

test("each maths function has its C name", () => {
  const machine = new Machine();
  const { api } = machine;
  const expected = { ...Object.fromEntries(Object.getOwnPropertyNames(Math).map((name) => [name, Math[name]])) };
  Object.assign(expected, { fmod: (x, y) => x % y, fma: (x, y, z) => x * y + z });
  const names =
    "sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh cbrt exp log log2 log10 pow fma fmod";
  for (const name of names.split(" ")) {
    const values = [name === "acosh" ? 1.75 : 0.75, 0.5, 3];
    assert.ok(Math.abs(api[name](...values) - expected[name](...values)) < 1e-15, name);
    assert.ok(Math.abs(api[`${name}f`](...values) - expected[name](...values)) < 1e-6, `${name}f`);
  }
  const whole = machine.freeze([0, 0]);
  assert.deepEqual([api.modf(-2.25, whole), new Float64Array(api.memory.buffer, whole)[0]], [-0.25, -2]);
  assert.deepEqual([api.modff(2.5, whole), new Float32Array(api.memory.buffer, whole)[0]], [0.5, 2]);
});
