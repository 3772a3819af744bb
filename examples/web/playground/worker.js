import load from "/built/playground.js";

const { Playground } = await load();
const references = ["System.Runtime", "System.Console", "System.Collections", "System.Linq"];
await Promise.all(references.map((name) => Playground.AddReference(`${location.origin}/references/${name}.dll`)));

globalThis.onmessage = ({ data: source }) => {
  const start = performance.now();
  const lines = Playground.Compile(source);
  postMessage({ lines, assembly: Playground.Assembly(), milliseconds: performance.now() - start });
};
postMessage(null);
