// Serves folders on loopback, under a strict content security policy.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";

const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; style-src 'self'; img-src 'self'";

/** @type {Record<string, string>} */
const TYPES = { ".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

/**
 * @param {Record<string, string | import("node:http").RequestListener>} routes A folder or a listener for each prefix.
 *   The first that fits is taken.
 * @param {number} port 0 takes any that is free.
 */
export async function serve(routes, port = 0) {
  const server = createServer(async (request, response) => {
    try {
      const name = decodeURIComponent(new URL(request.url ?? "/", "http://localhost").pathname);
      const [prefix, route] = Object.entries(routes).find(([prefix]) => name.startsWith(prefix)) ?? ["", ""];
      if (typeof route !== "string") return route(request, response);
      const file = path.join(route, name.slice(prefix.length), name.endsWith("/") ? "index.html" : "");
      if (!route || !file.startsWith(path.join(route, path.sep))) throw new Error("It is outside the folder.");
      const body = await readFile(file);
      const type = TYPES[path.extname(file)] ?? "application/octet-stream";
      response.writeHead(200, { "content-type": type, "content-security-policy": POLICY }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { origin: `http://127.0.0.1:${address.port}`, close: () => server.close().closeAllConnections() };
}
