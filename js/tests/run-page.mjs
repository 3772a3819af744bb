// node js/tests/run-page.mjs MODULE ARGS
//
// Runs a program that was built with `--target js` in Chromium, on V8's optimising tier, and passes on its output.

import path from "node:path";
import { serve } from "../serve.mjs";
import { launchChromium } from "./support.mjs";

const [module, ...args] = process.argv.slice(2);
const { dir, name } = path.parse(path.resolve(module));
const blank = (_, response) => response.writeHead(200, { "content-type": "text/html" }).end("<!doctype html>");
const server = await serve({ "/built/": dir, "/": blank });
const browser = await launchChromium("--js-flags=--no-liftoff");

async function runInPage([loader, args]) {
  const [stdout, stderr] = [[], []];
  const { dotnet } = await import(loader);
  const streams = { print: (line) => stdout.push(line), printErr: (line) => stderr.push(line) };
  const program = dotnet.withModuleConfig(streams).withApplicationArguments(...args);
  return { code: await program.runMain(), stdout, stderr };
}

try {
  const page = await browser.newPage();
  await page.goto(server.origin);
  // A browser that has just started keeps the processors busy.
  await page.waitForTimeout(2000);
  const { code, stdout, stderr } = await page.evaluate(runInPage, [`/built/${encodeURIComponent(name)}.js`, args]);
  for (const line of stdout) console.log(line);
  for (const line of stderr) console.error(line);
  process.exitCode = code;
} finally {
  await Promise.all([browser.close(), server.close()]);
}
