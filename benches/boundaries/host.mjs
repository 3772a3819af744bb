// node host.mjs MODULE SCALE: times an export and an import of host.cs. MODULE may be jco's script for a component.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const file = process.argv[2];
const imports = { host: { add: (a, b) => (a + b) | 0 } };
const { add, repeat } = file.endsWith(".wasm")
  ? (await WebAssembly.instantiate(readFileSync(file), imports)).instance.exports
  : await (await import(pathToFileURL(file))).instantiate(undefined, imports);
const count = 20_000 * Number(process.argv[3]);

function callModule(calls) {
  let sum = 0;
  for (let left = calls; left > 0; left--) sum = add(sum, left);
  return sum;
}

for (const [name, calls] of [
  ["host, an export", callModule],
  ["host, an import", repeat],
]) {
  const times = Array.from({ length: 6 }, () => {
    const start = performance.now();
    if (calls(count) !== (((count * (count + 1)) / 2) | 0)) throw new Error(`${name} gives the wrong sum`);
    return performance.now() - start;
  });
  console.error(`microseconds ${(Math.min(...times) * 1000) / count} ${name}`);
}
