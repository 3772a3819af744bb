// node requests.mjs COMMAND ARGS: serves on loopback, and runs the command with the address as its last argument.
import { spawn } from "node:child_process";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const released = Promise.withResolvers();
const server = createServer(async (request, response) => {
  const body = await text(request);
  const path = request.url.split("?")[0];
  if (path === "/echo") {
    const headers = { "content-type": "text/plain; charset=utf-8", "x-echo": request.headers["x-echo"] ?? "absent" };
    response.writeHead(200, headers).end(`${request.method} ${request.url} ${body}`);
  } else if (path === "/moved") {
    response.writeHead(302, { location: "/echo" }).end();
  } else if (path === "/wait") {
    response.end(await released.promise);
  } else if (path === "/release") {
    released.resolve("second");
    response.end("first");
  } else if (path === "/reset") {
    request.socket.destroy();
  } else if (path !== "/never") {
    response.writeHead(404).end("no such page");
  }
});
server.listen(0, "127.0.0.1", () => {
  const [command, ...args] = process.argv.slice(2);
  spawn(command, [...args, `http://127.0.0.1:${server.address().port}`], { stdio: "inherit" }).on("exit", (code) =>
    process.exit(code ?? 1),
  );
});
