// Runs WASI modules for as long as its input lasts. A request is a line with a module, the folder for its `stdout`
// and `stderr`, its working folder and its arguments, with tabs between them. The answer is a line with the exit code.
import { closeSync, openSync, readFileSync, writeSync } from "node:fs";
import { createInterface } from "node:readline";
import { isMainThread, parentPort, Worker } from "node:worker_threads";

const ABORTED = 134;
// Only a worker's stack can be made large.
const STACK_MEGABYTES = 256;

if (isMainThread) {
  const options = { resourceLimits: { stackSizeMb: STACK_MEGABYTES }, stdout: true, stderr: true };
  const worker = new Worker(new URL(import.meta.url), options);
  worker.on("message", (code) => writeSync(1, `${code}\n`));
  for await (const request of createInterface({ input: process.stdin })) worker.postMessage(request.split("\t"));
  process.exit();
} else {
  const { WASI } = await import("node:wasi");
  const stdin = openSync("/dev/null");
  parentPort.on("message", ([path, outputs, folder, ...rest]) => {
    const [stdout, stderr] = ["stdout", "stderr"].map((name) => openSync(`${outputs}/${name}`, "w"));
    let code = ABORTED;
    try {
      const args = ["test", ...rest];
      const wasi = new WASI({ version: "preview1", args, preopens: { ".": folder }, stdin, stdout, stderr });
      const module = new WebAssembly.Module(readFileSync(path));
      code = wasi.start(new WebAssembly.Instance(module, wasi.getImportObject())) & 0xff;
    } catch (error) {
      writeSync(stderr, `${error.stack ?? error}\n`);
    }
    for (const file of [stdout, stderr]) closeSync(file);
    parentPort.postMessage(code);
  });
}
