#!/usr/bin/env node
// Runs a WASI module under Node, with the standard streams and the exit code passed through.
import { readFileSync, writeSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { isMainThread, Worker, workerData } from "node:worker_threads";

const USAGE = "usage: node run-wasi.mjs [--dir DIR|HOST::GUEST] [--env NAME[=VALUE]] MODULE.wasm [ARGS]";
const FAILED = 1;
const MISUSED = 2;
const ABORTED = 134;
const FRAMES_SHOWN = 22;
// The main thread's stack holds about 10,000 frames; only a worker's can be made larger safely.
const STACK_MEGABYTES = 256;

/**
 * @typedef {object} Invocation
 * @property {string} path
 * @property {string[]} args
 * @property {Record<string, string>} env
 * @property {Record<string, string>} preopens
 */

/**
 * @param {string} text
 * @param {string} separator
 * @returns {[string, string | undefined]}
 */
function splitOnce(text, separator) {
  const at = text.indexOf(separator);
  return at < 0 ? [text, undefined] : [text.slice(0, at), text.slice(at + separator.length)];
}

/**
 * @param {string[]} args
 * @returns {Invocation}
 */
function parseCommandLine(args) {
  /** @type {{dir: {type: "string", multiple: true}, env: {type: "string", multiple: true}}} */
  const options = { dir: { type: "string", multiple: true }, env: { type: "string", multiple: true } };
  // Everything after the module belongs to the program.
  const { tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const module = tokens.find((token) => token.kind === "positional");
  if (!module) throw new Error("no module is named");
  const { dir = [], env = [] } = parseArgs({ args: args.slice(0, module.index), options }).values;

  const variables = env.map((text) => splitOnce(text, "=")).map(([name, value]) => [name, value ?? process.env[name]]);
  const unset = variables.find(([, value]) => value === undefined);
  if (unset) throw new Error(`${unset[0]} is not set; write ${unset[0]}=VALUE`);
  const folders = dir.map((text) => splitOnce(text, "::")).map(([host, guest]) => [guest ?? host, host]);
  return {
    path: module.value,
    args: [basename(module.value, ".wasm"), ...args.slice(module.index + 1)],
    env: Object.fromEntries(variables),
    preopens: Object.fromEntries(folders),
  };
}

/**
 * @param {number} code
 * @param {string} message
 */
function fail(code, message) {
  writeSync(2, `${message}\n`);
  return code;
}

/** @param {unknown} error */
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {string} method One in which the overlay ends the program, before anything has unwound. */
function printStackIfIn(method) {
  Error.stackTraceLimit = FRAMES_SHOWN;
  const names = [...String(new Error().stack).matchAll(/at (.*) \(wasm:/g)].map((match) => match[1] ?? "");
  if (!names.some((name) => name.includes(method))) return;
  const first = names.findIndex((name) => !name.startsWith("[Cilica.Overlay."));
  for (const name of first < 0 ? [] : names.slice(first)) writeSync(2, `   at ${name}\n`);
}

/**
 * @param {Invocation} invocation
 * @returns {Promise<number>} The exit code.
 */
async function run({ path, args, env, preopens }) {
  const { WASI } = await import("node:wasi");
  const wasi = new WASI({ version: "preview1", args, env, preopens });
  const module = new WebAssembly.Module(readFileSync(path));
  const proc_exit = (/** @type {number} */ code) => {
    if (code === ABORTED) printStackIfIn("Cilica.Startup::Abort(");
    wasi.wasiImport.proc_exit(code);
  };
  const sched_yield = () => printStackIfIn("Cilica.Crashes::Report(");
  const imports = { wasi_snapshot_preview1: { ...wasi.wasiImport, proc_exit, sched_yield } };
  const instance = new WebAssembly.Instance(module, imports);
  try {
    return wasi.start(instance) & 0xff;
  } catch (error) {
    if (error instanceof RangeError) return fail(ABORTED, "Stack overflow.");
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    // Node does not give the address, which would tell the two apart.
    const cause = error.message.includes("memory access") ? "Stack overflow, or a bad pointer.\n" : "";
    return fail(ABORTED, `${cause}error: ${error.stack}`);
  }
}

/** @param {Invocation} invocation */
function startWorker(invocation) {
  const worker = new Worker(new URL(import.meta.url), {
    workerData: invocation,
    resourceLimits: { stackSizeMb: STACK_MEGABYTES },
    // The module writes to the descriptors itself. Forwarding the worker's streams would make pipes non-blocking.
    stdout: true,
    stderr: true,
  });
  worker.on("error", (error) => fail(FAILED, `error: cannot run ${invocation.path}: ${messageOf(error)}`));
  worker.on("exit", (code) => process.exit(code));
}

if (isMainThread) {
  try {
    startWorker(parseCommandLine(process.argv.slice(2)));
  } catch (error) {
    process.exit(fail(MISUSED, `error: ${messageOf(error)}\n${USAGE}`));
  }
} else {
  process.exit(await run(workerData));
}
