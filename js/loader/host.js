// The event loop, and the part of WASI that the class library needs.

function runSoon(work) {
  const turn = () => resume(() => run(work, 0));
  if (globalThis.setImmediate) {
    globalThis.setImmediate(turn);
    return;
  }
  // A browser would delay each nested timeout by 4 ms.
  channel ??= new MessageChannel();
  channel.port1.onmessage = turn;
  channel.port2.postMessage(0);
}

let channel;

let timer;

const clearTimer = () => clearTimeout(timer);

function setTimer(work, milliseconds) {
  clearTimer();
  waiting.add(clearTimer);
  timer = setTimeout(() => resume(() => run(work, 0)), milliseconds);
}

const fields = (address) => new DataView(wasm.memory.buffer, address >>> 0);

const bytes = (address, length) => new Uint8Array(wasm.memory.buffer, address >>> 0, length);

/** For stdout and stderr: a decoder, and the text after the last line's end. */
const streams = [];

function printLine(descriptor, line) {
  const print = descriptor === 1 ? (options.print ?? console.log) : (options.printErr ?? console.error);
  // Compiled code takes it that WASI never calls back.
  const earlier = fault;
  fault ??= new Error("The module cannot be called while it writes to the console.");
  try {
    print(line);
  } finally {
    fault = earlier;
  }
}

function flush() {
  streams.forEach((stream, descriptor) => {
    if (stream.rest) printLine(descriptor, stream.rest);
    stream.rest = "";
  });
}

function fd_write(descriptor, slices, count, written) {
  if (descriptor !== 1 && descriptor !== 2) return 8;
  streams[descriptor] ??= { decoder: new TextDecoder("utf-8", { ignoreBOM: true }), rest: "" };
  const stream = streams[descriptor];
  let total = 0;
  for (let i = 0; i < count; i++) {
    const slice = fields(slices + 8 * i);
    const data = bytes(slice.getUint32(0, true), slice.getUint32(4, true));
    const lines = stream.decoder.decode(data, { stream: true }).split("\n");
    lines[0] = stream.rest + lines[0];
    stream.rest = lines.pop();
    for (const line of lines) printLine(descriptor, line);
    total += data.length;
  }
  fields(written).setUint32(0, total, true);
  return 0;
}

/** Standard input is empty. */
function fd_read(descriptor, _slices, _count, read) {
  fields(read).setUint32(0, 0, true);
  return descriptor === 0 ? 0 : 8;
}

/** No folder is open. */
const fd_prestat_get = () => 8;

/** WASI's ENOSYS, for every other function. */
const unsupported = () => 52;

const exitStatus = (status) =>
  Object.assign(new Error(`The .NET program has exited with code ${status}.`), { name: "ExitStatus", status });

function proc_exit(status) {
  flush();
  throw exitStatus(status);
}

function clock_time_get(clock, _precision, result) {
  const nanoseconds = clock === 0 ? BigInt(Date.now()) * 1000000n : BigInt(Math.round(performance.now() * 1e6));
  fields(result).setBigInt64(0, nanoseconds, true);
  return 0;
}

function random_get(address, length) {
  for (let at = 0; at < length; at += 65536) crypto.getRandomValues(bytes(address + at, Math.min(length - at, 65536)));
  return 0;
}

const encodeAll = (texts) => texts.map((text) => new TextEncoder().encode(`${text}\0`));

function measureTexts(texts, count, size) {
  const total = encodeAll(texts).reduce((sum, text) => sum + text.length, 0);
  fields(count).setUint32(0, texts.length, true);
  fields(size).setUint32(0, total, true);
  return 0;
}

function copyTexts(texts, pointers, buffer) {
  encodeAll(texts).forEach((text, index) => {
    fields(pointers).setUint32(4 * index, buffer, true);
    bytes(buffer, text.length).set(text);
    buffer += text.length;
  });
  return 0;
}

const commandLine = () => [config.mainAssemblyName, ...config.applicationArguments];

const args_sizes_get = (count, size) => measureTexts(commandLine(), count, size);

const args_get = (pointers, buffer) => copyTexts(commandLine(), pointers, buffer);

const environment = () => Object.entries(config.environmentVariables).map((pair) => pair.join("="));

const environ_sizes_get = (count, size) => measureTexts(environment(), count, size);

const environ_get = (pointers, buffer) => copyTexts(environment(), pointers, buffer);
