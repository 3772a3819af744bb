// Main, the console and HttpClient, through programs/program.cs.

import { equal, fails } from "./assert.js";

export default function cases(dotnet, origin) {
  async function run(...args) {
    const lines = [];
    const builder = dotnet.withModuleConfig({ print: (line) => lines.push(line) });
    const runtime = await builder.withEnvironmentVariable("GREETING", "héllo").create();
    return [await runtime.runMain(runtime.getConfig().mainAssemblyName, args), ...lines];
  }
  return {
    "Main gives its code": async () => equal(await run("plain"), [7, "plain héllo", "True True"]),
    "Exit gives its code": async () => equal(await run("exit"), [3, "exit héllo"]),
    "an exception rejects": () => fails(() => run("throw"), /from Main/),
    async "HttpClient uses fetch"() {
      const replies = ["plain text", "201 a, b text/plain; charset=utf-8 PUT größe", "/http/text NotFound", "3000000"];
      const rest = ["first line", "cancelled", "cancelled", "failed"];
      equal(await run("http", origin), [7, "http héllo", ...replies, ...rest, "True True"]);
    },
  };
}
