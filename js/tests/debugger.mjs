// Debugs examples/debugging through Chromium's protocol, as the developer tools do.

import assert from "node:assert/strict";
import { copyFile, readFile } from "node:fs/promises";
import { SourceMap } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build, here, run } from "./support.mjs";

const example = here("../../examples/debugging");

/** Gives the module's path. */
export async function buildExample(folder, ...options) {
  const loader = await build(path.join(example, "till.cs"), folder, "-g", ...options);
  for (const name of ["index.html", "page.js"]) await copyFile(path.join(example, name), path.join(loader, "..", name));
  return loader.replace(/js$/, "wasm");
}

/** Attaches to a page that has loaded, and follows its module to the source. */
export async function attach(page) {
  await page.waitForFunction(() => document.querySelector("button").onclick);
  const session = await page.context().newCDPSession(page);
  const next = (event, accepts = () => true) =>
    new Promise((resolve) => session.on(event, (message) => accepts(message) && resolve(message)));
  const parsed = next("Debugger.scriptParsed", (script) => script.scriptLanguage === "WebAssembly");
  await session.send("Debugger.enable");
  const { scriptId, url, sourceMapURL, endColumn } = await parsed;
  const payload = await (await fetch(new URL(sourceMapURL, url))).json();
  const source = path.join(example, "till.cs");
  assert.deepEqual(
    payload.sources.map((name) => fileURLToPath(name)),
    [source],
  );
  assert.deepEqual(payload.sourcesContent, [await readFile(source, "utf8")]);

  const [map, lines] = [new SourceMap(payload), payload.sourcesContent[0].split("\n")];
  const textAt = (offset) => lines[map.findEntry(0, offset).originalLine]?.trim();
  const pauseAfter = async (action) => (await Promise.all([next("Debugger.paused"), action()]))[0].callFrames;
  return {
    /** The lines of C# on a stack. */
    linesOf: (frames) =>
      frames.flatMap(({ location }) => (location.scriptId === scriptId && textAt(location.columnNumber)) || []),
    async breakAt(text) {
      let columnNumber = 0;
      while (textAt(columnNumber) !== text) assert.ok(++columnNumber < endColumn, `no code for ${text}`);
      await session.send("Debugger.setBreakpoint", { location: { scriptId, lineNumber: 0, columnNumber } });
    },
    start: () => pauseAfter(() => page.evaluate(() => void setTimeout(() => document.querySelector("button").click()))),
    go: (how) => pauseAfter(() => session.send(`Debugger.${how}`)),
    finish: () => session.send("Debugger.disable"),
    evaluate: async ({ callFrameId }, expression) =>
      (await session.send("Debugger.evaluateOnCallFrame", { callFrameId, expression })).result.value,
  };
}

/** An expression that reads a variable, or a member of it, from where the module's DWARF says that it is. */
export async function reader(module, method) {
  const dump = async (name) =>
    (await run("llvm-dwarfdump", [`--name=${name}`, "--regex", "--show-children", module])).stdout;
  const number = (text, name, pattern) => Number(text.match(`\\("${name}"\\)[^]*?${pattern}`)[1]);
  const [subprogram, members] = [await dump(method), await dump("^Item$")];
  const frame = Number(subprogram.match(/DW_OP_WASM_location 0x0 (\w+)/)[1]);
  return (type, variable, member) => {
    // An entry's location follows its name.
    const offset = number(subprogram, variable, "DW_OP_fbreg \\+(\\d+)");
    const within = member ? number(members, member, "DW_AT_data_member_location\\s+\\((\\w+)") : 0;
    return `new DataView(memories[0].buffer).get${type}(locals[${frame}].value + ${offset + within}, true)`;
  };
}
