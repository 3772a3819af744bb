// The script of both the test page and its worker.

import runSuites from "./all.js";

const results = runSuites("/builds", location.origin);
if (globalThis.document) {
  globalThis.results = results;
} else {
  results.then(postMessage, (error) => postMessage([["worker", String(error)]]));
}
