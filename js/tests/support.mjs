// Builds the test programs, and starts the server and the browser.

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

export const run = promisify(execFile);

export const here = (...parts) => path.join(import.meta.dirname, ...parts);

/** Both default to what a debug build in the checkout has. */
export const cilica = process.env.CILICA ?? here("../../target/debug/cilica");
export const scratch = process.env.CILICA_SCRATCH ?? here("../../target/tmp/javascript");

/** Builds a C# file into a folder of the scratch folder, and gives the loader's path. */
export async function build(source, folder, ...options) {
  const module = path.join(scratch, folder, `${path.parse(source).name}.wasm`);
  await mkdir(path.dirname(module), { recursive: true });
  await writeFile(path.join(scratch, "package.json"), '{ "type": "module" }');
  const target = options.includes("--target") ? [] : ["--target", "js"];
  await run(cilica, ["build", path.resolve(here("programs"), source), "-o", module, ...target, ...options]);
  return module.replace(/wasm$/, "js");
}

export function launchChromium(...flags) {
  const folders = process.env.PATH.split(path.delimiter);
  const found = folders.map((folder) => path.join(folder, "chromium")).find((file) => existsSync(file));
  const executablePath = process.env.CILICA_CHROMIUM ?? found;
  if (!executablePath) throw new Error("Install chromium, or set CILICA_CHROMIUM to its path.");
  const quiet = "gpu quic background-networking component-update sync".split(" ").map((name) => `--disable-${name}`);
  return chromium.launch({ executablePath, args: [...quiet, "--no-first-run", ...flags] });
}

const large = gzipSync(Buffer.alloc(1_000_000, 3));

/** The other side of the requests in programs/program.cs. */
export async function answer(request, response) {
  switch (request.url) {
    case "/http/text":
      return response.end("plain text");
    case "/http/echo": {
      const body = Buffer.concat(await Array.fromAsync(request));
      const { "x-token": token, "content-type": type } = request.headers;
      return response.writeHead(201, { "x-token": token, "content-type": type }).end(`${request.method} ${body}`);
    }
    case "/http/moved":
      return response.writeHead(302, { location: "/http/text" }).end();
    case "/http/large":
      return response.writeHead(200, { "content-encoding": "gzip", "content-length": large.length }).end(large);
    case "/http/endless":
      return response.writeHead(200, { "content-type": "application/octet-stream" }).write("first line\n");
    case "/http/silent":
      return;
    case "/http/broken":
      return request.socket.destroy();
    default:
      return response.writeHead(404).end();
  }
}
