// jco transpile Calculator.wasm -o out --instantiation async && node host.mjs out/Calculator.js
import { pathToFileURL } from "node:url";
import { WASIShim } from "@bytecodealliance/preview2-shim/instantiation";

class Tally {
  total = 0;
  add(amount) {
    this.total += amount;
    return this.total;
  }
}

const { instantiate } = await import(pathToFileURL(process.argv[2]));
const log = { Tally, write: (level, text) => console.log(`${level}: ${text}`) };
const { engine } = await instantiate(undefined, { ...new WASIShim().getImportObject(), "example:calculator/log": log });

console.log(JSON.stringify(engine.centre([{ x: 0, y: 1 }, { x: 4, y: 2 }])));
const stack = new engine.Stack();
stack.push(6);
stack.push(7);
console.log(stack.apply("*"));
try {
  stack.apply("+");
} catch (error) {
  console.log(error.payload);
}
stack[Symbol.dispose]();
