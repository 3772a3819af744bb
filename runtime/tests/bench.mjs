// Allocation throughput: `node --no-liftoff runtime/tests/bench.mjs`.
import { MB, Machine, seeded } from "./machine.mjs";

/** Each workload sets up its heap, and returns a run that returns how many objects it made. */
const churn = (size, live, period, count) => (machine, table) => {
  const [kept, { type }] = [table(live), machine.shape({ size })];
  machine.api.churn(kept, type, size, 3 * live, 1);
  return () => (machine.api.churn(kept, type, size, count, period), count);
};
const trees = (depth, live, period, count) => (machine, table) => {
  const [kept, { type }, random] = [table(live), machine.shape({ size: 16, slots: [1, 2] }), seeded(1)];
  const grow = () => machine.api.grow_tree(machine.stack, type, depth);
  for (let i = 0; i < live; i++) machine.storeReference(kept + 8 + 4 * i, grow());
  return () => {
    for (let i = 1; i <= count; i++) {
      const tree = grow();
      if (i % period === 0) machine.storeReference(kept + 8 + 4 * random(live), tree);
    }
    return count * (2 ** (depth + 1) - 1);
  };
};
const workloads = {
  "24 bytes, none kept": churn(24, 1, -1, 30e6),
  "24 bytes, 1 in 100 kept among 10 MB": churn(24, 400_000, 100, 30e6),
  "24 bytes, all kept among 10 MB": churn(24, 400_000, 1, 4e6),
  "4 KB, none kept": churn(4096, 1, -1, 300_000),
  "8 KB trees, 1 in 20 kept among 16 MB": trees(8, 2048, 20, 40_000),
  "2 MB trees, all kept among 8 MB": trees(16, 4, 1, 100),
};

for (const [name, prepare] of Object.entries(workloads)) {
  const results = [true, false].map((generational) => {
    const machine = new Machine({ generational });
    const run = prepare(machine, (length) => {
      machine.store(machine.statics, machine.allocate(machine.shape({ stride: 4, slots: [0] }), length));
      return machine.load(machine.statics);
    });
    const times = [0, 1, 2].map(() => {
      const before = process.threadCpuUsage();
      const count = run();
      const { user, system } = process.threadCpuUsage(before);
      return (1000 * (user + system)) / count;
    });
    return `${Math.min(...times)
      .toFixed(1)
      .padStart(6)} ns ${(machine.touchedBytes / MB).toFixed(0).padStart(3)} MB`;
  });
  console.log(`${name.padEnd(38)} generational${results[0]}   full only${results[1]}`);
}
