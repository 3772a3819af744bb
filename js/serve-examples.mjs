// node js/serve-examples.mjs BUILT REFERENCES PORT, which `cargo xtask serve` runs.

import path from "node:path";
import { serve } from "./serve.mjs";

const [built, references, port] = process.argv.slice(2);
const pages = path.join(import.meta.dirname, "../examples/web");
const { origin } = await serve({ "/built/": built, "/references/": references, "/": pages }, Number(port));
console.log(`The examples are at ${origin}/`);
