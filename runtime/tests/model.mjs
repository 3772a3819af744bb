// A plain model of the collector. It predicts exactly which objects each collection keeps.
import assert from "node:assert/strict";

export const Kind = { shortWeak: 0, longWeak: 1, strong: 2, pinned: 3, dependent: 4 };

const footprint = (size) => Math.ceil(size / 8) * 8 + (size > 2048 ? 16 : 0);

export class Model {
  /** By address. Each has `address`, `size`, `slots` and `words`, the contents that it should have. */
  objects = new Map();
  /** Conservative words, by their address. */
  roots = new Map();
  handles = [];
  registered = [];
  ready = [];

  constructor(machine) {
    this.machine = machine;
    this.counts = [0, 0];
  }

  /** Follows the collection that the last call made, if any. An object of `newSize` was allocated after it. */
  catchUp(newSize = 0) {
    const counts = [0, 2].map((generation) => this.machine.api.cilica_collection_count(generation));
    const [collections, full] = counts.map((count, index) => count - this.counts[index]);
    this.counts = counts;
    if (collections === 0) return false;
    for (let i = 0; i < collections; i++) this.collect(i < full);
    this.compare(footprint(newSize));
    return true;
  }

  collect(isFull) {
    const marked = new Set();
    const isMarked = (address) => marked.has(address) || !this.objects.has(address);
    const mark = (...work) => {
      while (work.length > 0) {
        const address = work.pop();
        if (isMarked(address)) continue;
        marked.add(address);
        const { slots, words } = this.objects.get(address);
        for (const slot of slots) work.push(words[slot]);
      }
    };
    const settleHandles = (isDue) => {
      for (let before; before !== marked.size; ) {
        before = marked.size;
        for (const { kind, object, dependent } of this.handles) {
          if (kind === Kind.dependent && object && isMarked(object)) mark(dependent);
        }
      }
      for (const handle of this.handles.filter(isDue)) {
        if (!handle.object || !isMarked(handle.object)) handle.object = handle.dependent = 0;
      }
    };

    const roots = [...this.roots];
    for (const { address, size, isOld } of this.objects.values()) {
      // Only a word of the stack keeps an object from the start of the next.
      const reaches = (place, word) => place < this.machine.statics || word < address + footprint(size);
      const keeps = ([place, word]) => word >= address && word <= address + size && reaches(place, word);
      if ((isOld && !isFull) || roots.some(keeps)) mark(address);
    }
    for (const { kind, object } of this.handles) if (kind === Kind.strong || kind === Kind.pinned) mark(object);
    for (const { address } of this.ready) mark(address);
    settleHandles((handle) => handle.kind === Kind.shortWeak);

    const dead = this.registered.filter(({ address }) => !isMarked(address));
    this.registered = this.registered.filter(({ address }) => isMarked(address));
    for (const object of dead) {
      if (object.isSuppressed) object.isListed = object.isSuppressed = false;
      else this.ready.push(object);
    }
    for (const { address } of this.ready) mark(address);
    settleHandles(() => true);

    for (const [address, object] of this.objects) {
      object.isOld = true;
      if (!marked.has(address)) this.objects.delete(address);
    }
  }

  compare(newBytes) {
    const { machine } = this;
    let bytes = newBytes;
    for (const { address, size, words } of this.objects.values()) {
      bytes += footprint(size);
      assert.equal(machine.api.cilica_generation(address), 2, `${address} was freed`);
      assert.deepEqual(machine.words.subarray(address / 4, address / 4 + words.length), words);
    }
    assert.equal(machine.liveBytes, bytes);
    for (const { address, object, dependent } of this.handles) {
      assert.deepEqual([machine.load(address), machine.load(address + 4)], [object, dependent]);
    }
  }
}
