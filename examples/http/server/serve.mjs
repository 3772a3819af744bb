// jco transpile Server.wasm -o out && node serve.mjs out/Server.js PORT
import { pathToFileURL } from "node:url";
import { HTTPServer } from "@bytecodealliance/preview2-shim/http";

const { incomingHandler } = await import(pathToFileURL(process.argv[2]));
const server = new HTTPServer(incomingHandler);
server.listen(Number(process.argv[3]), "127.0.0.1");
console.log(`http://127.0.0.1:${server.address().port}`);
