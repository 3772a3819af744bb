// Runs builds for JavaScript in Node, in Chromium and through Vite. `cargo test -p cilica --test javascript` starts it.

import assert from "node:assert/strict";
import { copyFile, readFile, rm, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { WASI } from "node:wasi";
import * as vite from "vite";
import { serve } from "../serve.mjs";
import { attach, buildExample, reader } from "./debugger.mjs";
import runSuites from "./suites/all.js";
import { pause } from "./suites/assert.js";
import echo from "./suites/echo.js";
import interop, { open } from "./suites/interop.js";
import { answer, build, cilica, here, launchChromium, run, scratch } from "./support.mjs";

const builds = path.join(scratch, "builds");
const url = (...parts) => pathToFileURL(path.join(...parts)).href;
/** The SDK's folder of reference assemblies. */
const references = process.env.CILICA_REFERENCES;
let server;
let browser;

before(async () => {
  await rm(scratch, { recursive: true, force: true });
  await build("add.cs", "builds");
  await Promise.all(["echo.cs", "interop.cs", "program.cs"].map((name) => build(name, "builds", "--verify")));
  const routes = { "/http/": answer, "/suites/": here("suites"), "/examples/": here("../../examples/web") };
  server = await serve({ ...routes, "/references/": references ?? "", "/": scratch });
  browser = await launchChromium();
});

after(() => Promise.all([server?.close(), browser?.close()]));

function assertPassed(results) {
  assert.deepEqual(
    results.filter(([, failure]) => failure),
    [],
  );
  assert.ok(results.length > 70);
}

/** Opens a page, and checks that no script of it fails. */
async function inPage(address, work) {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(server.origin + address);
  await work(page);
  assert.deepEqual(errors, []);
  await page.close();
}

test("the suites pass in Node", async () => assertPassed(await runSuites(url(builds), server.origin)));

test("the suites pass in a page and in its worker, under a strict policy", () =>
  inPage("/suites/page.html", async (page) => {
    assertPassed(await page.evaluate(() => globalThis.results));
    const inWorker = () =>
      new Promise((resolve) => {
        new Worker("page.js", { type: "module" }).onmessage = (event) => resolve(event.data);
      });
    assertPassed(await page.evaluate(inWorker));
  }));

test("the suites pass with a collection at every allocation, and portable exceptions", async () => {
  const options = ["--stress", "gc", "--eh", "portable"];
  await Promise.all([build("echo.cs", "stress", "-O0", ...options), build("interop.cs", "stress", ...options)]);
  assertPassed(await runSuites(url(scratch, "stress"), server.origin, { echo, interop }));
});

test("TypeScript accepts the declarations, and refuses wrong calls", async () => {
  await copyFile(here("usage.ts"), path.join(builds, "usage.ts"));
  const options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "esnext", "usage.ts"];
  await run(here("../node_modules/.bin/tsc"), options, { cwd: builds }).catch((error) => assert.fail(error.stdout));
});

test("Vite bundles a loader and its module", async () => {
  const script =
    'import load from "./interop.js"; load().then((all) => { document.title = all.Tests.Calls.Inner.Größe(); });';
  await writeFile(path.join(builds, "main.js"), script);
  await writeFile(path.join(builds, "index.html"), '<!doctype html><script type="module" src="main.js"></script>');
  await vite.build({ root: builds, base: "./", configFile: false, logLevel: "warn" });
  await inPage("/builds/dist/", async (page) => {
    while ((await page.title()) === "") await pause(10);
    assert.equal(await page.title(), "nested");
  });
});

test("a breakpoint on a line of C# stops Chromium, where DWARF finds the variables", async () => {
  const read = await reader(await buildExample("debug", "-O0"), "Till::Share");
  await inPage("/debug/", async (page) => {
    const tools = await attach(page);
    const [add, call] = [
      "total += item.Count * item.Price;",
      'Console.WriteLine($"Each pays {Till.Share(basket, guests)} cents.");',
    ];
    const wanted = [read("Int32", "guests"), read("Float64", "total"), read("Int32", "item", "Count")];
    const variables = ([frame]) => Promise.all(wanted.map((expression) => tools.evaluate(frame, expression)));
    await tools.breakAt(add);
    let frames = await tools.start();
    assert.deepEqual(tools.linesOf(frames), [add, call]);
    assert.deepEqual(await variables(frames), [4, 0, 3]);
    frames = await tools.go("resume");
    assert.deepEqual(await variables(frames), [4, 7.5, 2]);

    const steps = [add];
    while (tools.linesOf(frames).length === 2) {
      if (steps.at(-1) !== tools.linesOf(frames)[0]) steps.push(tools.linesOf(frames)[0]);
      frames = await tools.go("stepOver");
    }
    const rest = [
      "}",
      "foreach (Item item in basket)",
      "int cents = (int)(total * 100);",
      "return cents / guests;",
      "}",
    ];
    assert.deepEqual(steps, [add, ...rest]);
    const [message] = await Promise.all([page.waitForEvent("console"), tools.finish()]);
    assert.equal(message.text(), "Each pays 400 cents.");
  });
});

test("an error's stack starts with the lines of C#", async () => {
  const module = await buildExample("debug", "-O0");
  const { dotnet } = await import(url(module.replace(/wasm$/, "js")));
  const stack = /^System.DivideByZeroException: .*\n {3}at Till.Share\(.*till.cs:line 19\n {3}at Program.*:line 5\n/;
  await assert.rejects((await dotnet.create()).runMain(), { stack });
});

test("a breakpoint stops in optimised and stripped code", async () => {
  await buildExample("debug-small", "-Os", "--strip");
  await inPage("/debug-small/", async (page) => {
    const tools = await attach(page);
    await tools.breakAt("return cents / guests;");
    assert.equal(tools.linesOf(await tools.start())[0], "return cents / guests;");
    await tools.finish();
  });
});

test("the ray tracer draws, and the page answers meanwhile", async () => {
  await build(here("../../examples/web/raytracer.cs"), "built");
  await inPage("/examples/", async (page) => {
    await page.getByText(/million rays/).waitFor({ timeout: 0 });
    const pixel = () => [...document.querySelector("canvas").getContext("2d").getImageData(440, 0, 1, 1).data];
    const [red, , blue, alpha] = await page.evaluate(pixel);
    assert.ok(blue > red && alpha === 255, "the sky is blue");
  });
});

test("the playground compiles C#", { skip: !references && "it is slow; set CILICA_REFERENCES to run it" }, async () => {
  await build(here("../../examples/web/playground"), "built", "-Os");
  await inPage("/examples/playground/", async (page) => {
    await page.getByText(/warning CS0219[\s\S]*IsPrime/).waitFor({ timeout: 0 });
    await page.fill("textarea", 'int number = "text";');
    await page.getByText("error CS0029: Cannot implicitly convert").waitFor({ timeout: 0 });
  });
});

test("the smallest library has a loader of 4 KB, and 25 KB in all", async () => {
  const { code } = await vite.minify("add.js", await readFile(path.join(builds, "add.js"), "utf8"));
  const { size } = await stat(path.join(builds, "add.wasm"));
  assert.ok(code.length <= 4000 && code.length + size <= 25_000, `${code.length} and ${size} bytes`);
  const { default: load } = await import(url(builds, "add.js"));
  const module = await readFile(path.join(builds, "add.wasm"));
  for (const wasm of [undefined, module, new WebAssembly.Module(module), `${server.origin}/builds/add.wasm`]) {
    assert.equal((await load({ wasm })).Maths.Add(2, 3), 5);
  }
  await assert.rejects(load({ wasm: `${server.origin}/absent.wasm` }), /absent.wasm: status 404/);
});

async function collect() {
  for (let i = 0; i < 3; i++) {
    await pause();
    globalThis.gc();
  }
  await pause();
}

test("each side releases what the other has dropped", async () => {
  const { Objects } = await open((await import(url(builds, "interop.js"))).dotnet);
  const kept = Objects.Watched(1);
  const lent = Array.from({ length: 100 }, (_, i) => {
    Objects.Watched(i);
    return new WeakRef(Objects.Keep({}, "", () => 0));
  });
  await collect();
  // A stale word of the module's stack may keep one or two.
  assert.ok(Objects.CountWatched() <= 3);
  await collect();
  assert.ok(lent.filter((weak) => weak.deref()).length <= 2);
  assert.equal(kept(), 1);
  kept.dispose();
  assert.throws(kept, /disposed/);
});

test("a million round trips do not grow memory", async () => {
  const { runtime, host, Objects, Waits } = await open((await import(url(builds, "interop.js"))).dotnet);
  host.promise = async () => 1;
  async function measureAfter(batches) {
    for (let batch = 0; batch < batches; batch++) {
      for (let i = 0; i < 50_000; i++) {
        Objects.Keep({}, "text", () => 4);
        if (i % 10 === 0) assert.equal(Objects.Closure(i)() + (await Waits.AddOne()), i + 2);
      }
      await collect();
    }
    Objects.CountWatched();
    await collect();
    return [runtime.localHeapViewU8().length, process.memoryUsage().heapUsed];
  }
  const [first, last] = [await measureAfter(4), await measureAfter(20)];
  assert.ok(last[0] === first[0] && last[1] < first[1] + 2e6, `from ${first} to ${last}`);
});

test("a program sets Node's exit code, and lets it end", async () => {
  const start = (argument) => {
    const script = `import { dotnet } from "./program.js"; await dotnet.withApplicationArguments("${argument}").run();`;
    return run(process.execPath, ["--input-type=module", "-e", script], { cwd: builds }).catch((error) => error);
  };
  const [plain, unhandled] = await Promise.all([start("plain"), start("unhandled")]);
  assert.deepEqual([plain.code, plain.stdout], [7, "plain \nTrue True\n"]);
  assert.match(unhandled.stderr, /Unhandled exception.*from the pool/);
  assert.equal(unhandled.code, 134);
});

test("native exports and imports nest, under the loader and under WASI", async () => {
  const host = {};
  const imports = { host: { visit: (depth) => host.visit(depth) } };
  const { default: load } = await import(url(await build("native.cs", "builds", "--stress", "gc")));
  await build("native.cs", "wasi", "--target", "wasi");
  const wasi = new WASI({ version: "preview1" });
  const module = await readFile(path.join(scratch, "wasi/native.wasm"));
  const { instance } = await WebAssembly.instantiate(module, { ...imports, ...wasi.getImportObject() });
  wasi.initialize(instance);
  const lines = [];
  const loaded = await load({ imports, printErr: (line) => lines.push(line) });
  for (const exports of [instance.exports, loaded]) {
    host.visit = exports.descend;
    assert.deepEqual([exports.descend(10), exports.scale(4n, 0.5)], [55, 102n]);
  }
  host.visit = loaded.fail;
  assert.throws(loaded.guard, { status: 134 });
  assert.match(lines[0], /Unhandled exception.*across the host/);
});

test("a build does not overwrite a script of the user's", async () => {
  await writeFile(path.join(scratch, "own.js"), "mine");
  const command = ["build", here("programs/add.cs"), "--target", "js", "-o", path.join(scratch, "own.wasm")];
  await assert.rejects(run(cilica, command), /own.js was not written by cilica/);
  assert.equal(await readFile(path.join(scratch, "own.js"), "utf8"), "mine");
});
