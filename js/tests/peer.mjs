// Runs the same DLLs on Microsoft's dotnet.js, which is Mono's interpreter.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

const CORE = ["System.Private.CoreLib", "System.Runtime.InteropServices.JavaScript"];

/** What the smallest library needs, so that the peer does not pay for loading the whole framework. */
export const FEWEST = "Runtime Runtime.InteropServices Memory Collections Collections.Concurrent Threading"
  .split(" ")
  .map((name) => `System.${name}`);

/** `folder` is a published `_framework` folder whose file names have no hashes. */
export async function monoBuilder(folder, dll, libraries) {
  if (!existsSync(path.join(folder, "dotnet.js"))) throw new Error(`${folder} has no dotnet.js.`);
  const all = () => readdirSync(folder).flatMap((name) => /^(System\..*)\.wasm$/.exec(name)?.[1] ?? []);
  const asset = (file) => {
    const name = path.basename(file);
    return { name, virtualPath: name, resolvedUrl: pathToFileURL(file).href };
  };
  const library = (name) => asset(path.join(folder, `${name}.wasm`));
  const resources = {
    jsModuleNative: [{ name: "dotnet.native.js" }],
    jsModuleRuntime: [{ name: "dotnet.runtime.js" }],
    wasmNative: [{ name: "dotnet.native.wasm" }],
    coreAssembly: CORE.map(library),
    assembly: [...(libraries ?? all().filter((name) => !CORE.includes(name))).map(library), asset(dll)],
  };
  async function read(file) {
    return { ok: true, url: String(file), headers: new Map(), arrayBuffer: () => readFileSync(file) };
  }
  const { dotnet } = await import(pathToFileURL(path.join(folder, "dotnet.js")).href);
  return dotnet
    .withConfig({ mainAssemblyName: path.basename(dll), debugLevel: 0, globalizationMode: "invariant", resources })
    .withResourceLoader((type, name, url) => {
      if (type !== "dotnetjs") return read(type === "dotnetwasm" ? path.join(folder, name) : new URL(url));
    });
}
