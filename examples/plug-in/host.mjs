// cilica build words.cs && node host.mjs words.wasm
import { readFileSync } from "node:fs";

const bytesAt = (address, length) => new Uint8Array(plugIn.memory.buffer, address, length);
const host = {
  repeated: (word, length, count) => console.log(`${new TextDecoder().decode(bytesAt(word, length))}: ${count}`),
};
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host });
const plugIn = instance.exports;

const text = new TextEncoder().encode("to be or not to be");
const address = plugIn.allocate(text.length);
bytesAt(address, text.length).set(text);
console.log(`${plugIn.count(address, text.length)} distinct words`);
