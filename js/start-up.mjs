#!/usr/bin/env node
// Times one cold start of a WASI module, from its bytes to its exit. Without an argument it times an empty module.
import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";

const PAGE_WORDS = 1024;
// (module (memory (export "memory") 0) (func (export "_start")))
const EMPTY = "AGFzbQEAAAABBAFgAAADAgEABQMBAAAHEwIGbWVtb3J5AgAGX3N0YXJ0AAAKBAECAAs=";

const path = process.argv[2];
const bytes = path ? readFileSync(path) : Buffer.from(EMPTY, "base64");
const wasi = new WASI({ version: "preview1" });

const start = performance.now();
const instance = new WebAssembly.Instance(new WebAssembly.Module(bytes), { wasi_snapshot_preview1: wasi.wasiImport });
wasi.start(instance);
const elapsed = performance.now() - start;

const words = new Uint32Array(/** @type {WebAssembly.Memory} */ (instance.exports.memory).buffer);
let pages = 0;
for (let at = 0; at < words.length; at += PAGE_WORDS) {
  if (words.subarray(at, at + PAGE_WORDS).some((word) => word !== 0)) pages++;
}
console.error(`elapsed_ms ${elapsed}\nwritten_kb ${4 * pages}`);
