// Random programs, run against the runtime and the model together.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Flags, Machine, seeded } from "./machine.mjs";
import { Kind, Model } from "./model.mjs";

const SEEDS = Number(process.env.CILICA_SEEDS ?? 3);

class Mutator {
  pool = [];
  blocks = [];

  constructor(seed, options) {
    this.random = seeded(seed);
    this.machine = new Machine(options);
    this.api = this.machine.api;
    this.model = new Model(this.machine);
    this.shapes = [
      { size: 4 },
      { size: 8, slots: [1] },
      { size: 20, slots: [1, 3] },
      { size: 24, slots: [2, 5], flags: Flags.finalizer },
      { size: 124, slots: [1, 30] },
      { size: 700, slots: [1, 31, 32, 64, 174] },
      { size: 10, stride: 2 },
      { stride: 4, slots: [0] },
      { size: 24, stride: 4, slots: [0] },
      { stride: 12, slots: [0, 2] },
      { stride: 160, slots: [3, 39] },
    ].map((shape) => this.machine.shape(shape));
    this.foreign = [0, this.shapes[0].type];
  }

  pick(list) {
    return list[this.random(list.length)];
  }

  /** Prefers recent objects, so that young ones are linked as often as old. */
  object() {
    return this.random(2) ? this.pick(this.pool) : this.pool.at(-1 - this.random(Math.min(8, this.pool.length)));
  }

  reference() {
    return (this.random(6) && this.object()?.address) || this.pick(this.foreign);
  }

  catchUp(newSize) {
    if (this.model.catchUp(newSize)) this.pool = [...this.model.objects.values()];
  }

  allocate() {
    const shape = this.pick(this.shapes);
    const bytes = this.random(this.random(20) ? 200 : this.random(8) ? 5000 : 70_000);
    const length = shape.stride && Math.floor(bytes / shape.stride);
    const size = shape.size + length * shape.stride;
    const address = this.machine.allocate(shape, length);
    this.catchUp(size);
    const memory = this.machine.words.subarray(address / 4, address / 4 + Math.ceil(size / 4));
    const header = shape.stride ? 2 : 1;
    assert.ok(memory.subarray(header).every((word) => word === 0));
    const starts = shape.stride ? Array.from({ length }, (_, i) => (shape.size + i * shape.stride) / 4) : [0];
    const slots = starts.flatMap((start) => shape.slots.map((slot) => start + slot));
    // Data that looks like a reference must keep nothing alive, and a new object needs no barrier.
    memory.fill(this.reference() || 0xdeadbeef, header);
    for (const slot of slots) memory[slot] = this.random(slots.length) < 1 && this.random(2) ? this.reference() : 0;
    const object = { address, size, slots, words: memory.slice(), hasFinalizer: shape.flags !== 0 };
    this.model.objects.set(address, object);
    this.pool.push(object);
    this.register(object);
  }

  link() {
    const object = this.object();
    if (!object?.slots.length) return;
    const slot = this.pick(object.slots);
    object.words[slot] = this.reference();
    this.machine.storeReference(object.address + 4 * slot, object.words[slot]);
  }

  root() {
    const { address, size } = this.object() ?? { address: 0, size: 0 };
    const place = this.pick([this.machine.stack, this.machine.statics]) + 4 * this.random(24);
    const value = address + this.pick([0, size, size + 1, this.random(size), this.random(40_000)]);
    this.machine.store(place, value);
    this.model.roots.set(place, value);
  }

  register(object = this.object()) {
    if (!object?.hasFinalizer || (object.isListed && !object.isSuppressed)) return;
    this.api.cilica_finalizer_register(object.address);
    if (!object.isListed) this.model.registered.push(object);
    Object.assign(object, { isListed: true, isSuppressed: false });
  }

  suppress() {
    const object = this.object();
    if (!object) return;
    this.api.cilica_finalizer_suppress(object.address);
    object.isSuppressed = true;
  }

  finalize() {
    const ready = this.model.ready.splice(0);
    const taken = [];
    for (let object; (object = this.api.cilica_finalizer_next()); ) taken.push(object);
    const expected = ready.filter((object) => !object.isSuppressed).map((object) => object.address);
    assert.deepEqual(taken.sort(), expected.sort());
    for (const object of ready) object.isListed = object.isSuppressed = false;
  }

  handle() {
    const { handles } = this.model;
    const [object, kind] = [this.reference(), this.random(5)];
    if (this.random(100) < handles.length) {
      this.api.cilica_handle_free(handles.splice(this.random(handles.length), 1)[0].address);
    } else if (handles.length > 0 && this.random(3) === 0) {
      this.machine.store(Object.assign(this.pick(handles), { object }).address, object);
    } else {
      const dependent = kind === Kind.dependent ? this.reference() : 0;
      handles.push({ address: this.api.cilica_handle_new(object, kind, dependent), kind, object, dependent });
    }
  }

  native() {
    if (this.random(20) < this.blocks.length) {
      const [{ address, count, mark }] = this.blocks.splice(this.random(this.blocks.length), 1);
      assert.ok(this.machine.words.subarray(address / 4, address / 4 + count).every((word) => word === mark));
      this.api.free(address);
    } else {
      const [count, mark] = [this.random(30_000), this.reference()];
      const address = this.api.malloc(4 * count);
      this.machine.words.fill(mark, address / 4, address / 4 + count);
      this.api.cilica_mark_cards(address, 4 * count);
      this.blocks.push({ address, count, mark });
    }
  }

  /** References may also point at what the loader builds. */
  instantiate() {
    this.template ??= this.machine.freeze([1, 64, 0, 0]);
    this.foreign.push(this.api.cilica_instantiate(this.template, this.machine.freeze([this.foreign.length])));
  }

  collect() {
    this.api.cilica_collect(this.random(3) ? 0 : 2);
    this.catchUp();
  }

  run(steps, collectionWeight) {
    const weights = { allocate: 6000, link: 3000, root: 400, register: 200, suppress: 200, handle: 100 };
    Object.assign(weights, { native: 20, finalize: 5, instantiate: 2, collect: collectionWeight });
    const actions = Object.entries(weights).flatMap(([name, weight]) => new Array(weight).fill(name));
    for (let step = 0; step < steps; step++) this[this.pick(actions)]();
    assert.ok(this.model.counts[0] > 0);
  }
}

const runs = [
  ["frequent collections", {}, 20_000, 40],
  ["collections by budget", {}, 50_000, 0],
  ["no generations", { generational: false }, 20_000, 5],
  ["stress at each allocation", { stress: 1 }, 1500, 10],
  ["stress at intervals", { stress: 37 }, 10_000, 0],
];
for (const [name, options, steps, collectionWeight] of runs) {
  test(`a random program matches the model: ${name}`, () => {
    for (let seed = 1; seed <= SEEDS; seed++) new Mutator(seed, options).run(steps, collectionWeight);
  });
}
