// A static file server on loopback, for the tests and the benchmark.
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { DIST } from "./build.mjs";

const SUB_PATH = "/some/path/";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
};

/**
 * @typedef {object} Site
 * @property {string} origin
 * @property {string} url Where the folder is served, with CORS headers.
 * @property {Map<string, {body: string, headers?: Record<string, string>}>} pages More to serve, by path.
 * @property {string[]} requests The path of each request so far.
 * @property {() => void} close
 */

/**
 * @param {string} [folder]
 * @returns {Promise<Site>}
 */
export async function serve(folder = DIST) {
  /** @type {Site} */
  const site = {
    origin: "",
    url: "",
    pages: new Map(),
    requests: [],
    close: () => server.close().closeAllConnections(),
  };
  const server = http.createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", site.origin);
    site.requests.push(pathname);
    const file = path.join(folder, pathname.replace(SUB_PATH, "") || "index.html");
    const page = site.pages.get(pathname);
    if (!page && !(pathname.startsWith(SUB_PATH) && fs.existsSync(file))) return response.writeHead(404).end();
    const headers = { "Content-Type": TYPES[path.extname(file)] ?? "text/plain", "Access-Control-Allow-Origin": "*" };
    return response.writeHead(200, { ...headers, ...page?.headers }).end(page?.body ?? fs.readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  site.origin = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
  site.url = site.origin + SUB_PATH;
  return site;
}
