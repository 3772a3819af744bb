// node js/tests/bench.mjs [--mono FOLDER]
//
// Times calls across the boundary, and start-up. With --mono, dotnet.js runs the same DLLs in the same run.

import { mkdir, readFile, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { FEWEST, monoBuilder } from "./peer.mjs";

const text = { type: "string" };
const { mono, job, dll, loader } = parseArgs({ options: { mono: text, job: text, dll: text, loader: text } }).values;

async function open() {
  const dotnet = mono ? await monoBuilder(mono, dll, FEWEST) : (await import(pathToFileURL(loader).href)).dotnet;
  const runtime = await dotnet.create();
  runtime.setModuleImports("host", { add: (left, right) => left + right });
  return runtime.getAssemblyExports(runtime.getConfig().mainAssemblyName);
}

/** The least nanoseconds for one of the `count` calls that `repeat` makes. */
function time(repeat) {
  let best = Number.POSITIVE_INFINITY;
  for (let count = 1, rounds = 0; rounds < 20; ) {
    const start = performance.now();
    repeat(count);
    const spent = performance.now() - start;
    if (spent < 5) count *= 2;
    else [best, rounds] = [Math.min(best, (spent * 1e6) / count), rounds + 1];
  }
  return best;
}

const jobs = {
  async start() {
    const start = performance.now();
    if ((await open()).Maths.Add(2, 3) !== 5) throw new Error("The sum is wrong.");
    return performance.now() - start;
  },
  async calls() {
    const { Crossings } = await open();
    const add = (count) => {
      let sum = 0;
      for (let i = 0; i < count; i++) sum = Crossings.Add(sum, 1);
      if (sum !== count) throw new Error("The sum is wrong.");
    };
    const echo = (method, value) => (count) => {
      for (let i = 0; i < count; i++) if (method(value).length !== value.length) throw new Error("It has changed.");
    };
    const times = { "Export Add(int, int), ns": time(add), "Import add(int, int), ns": time(Crossings.CallHost) };
    for (const length of [10, 1_000_000]) {
      times[`string of ${length}, there and back, ns`] = time(echo(Crossings.Text, "abcdefghié".repeat(length / 10)));
      times[`byte[${length}], there and back, ns`] = time(echo(Crossings.Bytes, new Uint8Array(length)));
      times[`double[${length}], there and back, ns`] = time(echo(Crossings.Doubles, new Float64Array(length)));
    }
    return times;
  },
};

async function compare() {
  const { build, here, run, scratch } = await import("./support.mjs");
  async function compile(name) {
    const folder = path.join(scratch, "bench", name);
    await mkdir(folder, { recursive: true });
    await writeFile(path.join(folder, `${name}.cs`), await readFile(here("programs", `${name}.cs`)));
    const settings = "<TargetFramework>net10.0</TargetFramework><AllowUnsafeBlocks>true</AllowUnsafeBlocks>";
    const project = path.join(folder, `${name}.csproj`);
    await writeFile(project, `<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>${settings}</PropertyGroup></Project>`);
    return { loader: await build(project, "bench"), dll: path.join(folder, "bin/Release/net10.0", `${name}.dll`) };
  }
  const [add, crossings] = [await compile("add"), await compile("crossings")];
  const table = {};
  const engines = Object.entries({ cilica: [], ...(mono && { Mono: ["--mono", mono] }) });
  const note = (row, engine, value) => {
    table[row] = {
      ...table[row],
      [engine]: Math.min(table[row]?.[engine] ?? Number.POSITIVE_INFINITY, Number(value.toPrecision(3))),
    };
  };
  async function measure(name, { loader, dll }, options) {
    const args = [import.meta.filename, "--job", name, "--loader", loader, "--dll", dll, ...options];
    return JSON.parse((await run(process.execPath, args)).stdout);
  }
  for (const [engine, options] of engines) {
    const times = await measure("calls", crossings, options);
    for (const [row, value] of Object.entries(times)) note(row, engine, value);
  }
  for (let round = 0; round < 7; round++) {
    for (const [engine, options] of engines) {
      note("From import to the first result, ms", engine, await measure("start", add, options));
    }
  }
  const { code } = await (await import("vite")).minify("add.js", await readFile(add.loader, "utf8"));
  table["Minified loader of Add, bytes"] = { cilica: code.length };
  table["Module of Add, bytes"] = { cilica: (await stat(add.loader.replace(/js$/, "wasm"))).size };
  console.table(table);
}

if (job) console.log(JSON.stringify(await jobs[job]()));
else await compare();
