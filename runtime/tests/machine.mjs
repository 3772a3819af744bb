// Links dist/runtime.o with host.rs, and plays the compiler's part of the ABI.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const MB = 1 << 20;
export const Flags = {
  struct: 0x4_0000,
  nullable: 0x5_0000,
  enum: 0x6_0000,
  primitive: 0x7_0000,
  array: 0x8_0000,
  vector: 0xa_0000,
  interface: 0xc_0000,
  finalizer: 0x10_0000,
  variant: 0x20_0000,
  components: 0x8000_0000,
};
const STACK_SLOTS = 256;
const modules = new Map();

function link(maxMemory) {
  const folder = mkdtempSync(join(tmpdir(), "cilica-runtime-"));
  try {
    const compile = (name, ...options) => {
      const [source, output] = [join(import.meta.dirname, `${name}.rs`), join(folder, name)];
      const common = ["--edition=2024", "--target=wasm32-unknown-unknown", "-O", "-o", output, source];
      execFileSync(process.env.RUSTC ?? "rustc", [...common, ...options]);
      return output;
    };
    const objects = [
      compile("roots_end", "--crate-type=lib", "--emit=obj"),
      join(import.meta.dirname, "../dist/runtime.o"),
      compile("heap_base", "--crate-type=lib", "--emit=obj"),
    ];
    const options = [...objects, "--export-all", `--max-memory=${maxMemory}`].map((option) => `-Clink-arg=${option}`);
    return new WebAssembly.Module(readFileSync(compile("host", "--crate-type=cdylib", ...options)));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** A generator of integers below a bound. */
export function seeded(seed) {
  let state = seed;
  return (bound) => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    return Math.floor(((Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 0) / 2 ** 32) * bound);
  };
}

export class Machine {
  constructor({ generational = true, stress = 0, maxMemory = 4096 * MB } = {}) {
    if (!modules.has(maxMemory)) modules.set(maxMemory, link(maxMemory));
    this.api = new WebAssembly.Instance(modules.get(maxMemory)).exports;
    this.generational = generational;
    this.frozen = this.api.__frozen.value;
    this.cards = this.api.__cards.value;
    this.statics = this.api.__roots_start.value;
    const rootBytes = this.api.__roots_end.value - this.statics;
    assert.equal(rootBytes, 256, "the linker laid out host.rs in an unexpected order");
    this.stack = this.api.__stack_high.value - 4 * STACK_SLOTS;
    this.api.__stack_pointer.value = this.stack;
    this.view = new Uint32Array(0);
    this.api.cilica_start(generational);
    this.api.cilica_stress(stress);
  }

  get words() {
    if (this.view.length === 0) this.view = new Uint32Array(this.api.memory.buffer);
    return this.view;
  }

  /** The size of the heap's 64 KB pages that are not all zero. */
  get touchedBytes() {
    const zeroes = Buffer.alloc(1 << 16);
    let bytes = 0;
    for (let page = this.api.__heap_base.value & ~0xffff; page < this.words.byteLength; page += zeroes.length) {
      if (!zeroes.equals(new Uint8Array(this.words.buffer, page, zeroes.length))) bytes += zeroes.length;
    }
    return bytes;
  }

  get liveBytes() {
    return Number(this.api.cilica_heap_bytes());
  }

  load(address) {
    return this.words[address >>> 2];
  }

  store(address, value) {
    this.words[address >>> 2] = value;
  }

  storeReference(address, value) {
    this.store(address, value);
    if (this.generational) this.api.cilica_mark_cards(address, 4);
  }

  /** Places words outside the heap. */
  freeze(words) {
    const address = this.frozen;
    this.words.set(words, address / 4);
    this.frozen += Math.ceil(words.length / 2) * 8;
    return address;
  }

  type({ flags = 0, size = 4, references = 0, elementType = 0x12, rank = 0, parent = 0, related = 0, ...rest }) {
    const { info = this.freeze([0]), interfaces = [], typeArguments = [] } = rest;
    const counts = 36 | (interfaces.length << 16) | (typeArguments.length << 24);
    const head = [0, flags, size + 4, references, (elementType << 16) | (rank << 24), parent, related, info, counts];
    return this.freeze([...head, ...interfaces, ...typeArguments]);
  }

  /** A class, or with `stride` an array, whose references are at the word indices `slots`. */
  shape({ size = 8, stride = 0, slots = [], flags = 0 }) {
    const count = Math.max(-1, ...slots) + 1;
    const bitmap = new Array(Math.ceil(count / 32)).fill(0);
    for (const slot of slots) bitmap[slot >> 5] |= 1 << slot;
    const references = count === 0 ? 0 : count < 32 ? (bitmap[0] << 1) | 1 : this.freeze([count, ...bitmap]);
    const type = this.type({ flags: flags | (stride && Flags.components | stride), size, references });
    return { type, size, stride, slots, flags };
  }

  allocate(shape, length = 0) {
    const object = this.api.allocate(shape.type, Math.ceil((shape.size + length * shape.stride) / 8) * 8) >>> 0;
    if (object && shape.stride) this.store(object + 4, length);
    return object;
  }
}
