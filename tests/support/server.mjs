// A static file server on loopback, for the tests and the benchmark.
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};

export const DIST = path.resolve(import.meta.dirname, "../../dist");

// Allows no inline script or style and no eval.
export const strictPolicy = (origin) =>
  `default-src 'none'; script-src ${origin} 'wasm-unsafe-eval'; connect-src ${origin}; style-src 'self'; img-src 'self'; frame-src ${origin}`;

// Serves `folder` under a sub-path with CORS headers, and whatever is put in `pages` at its own path.
export async function serve(folder = DIST) {
  const pages = new Map();
  const requests = [];
  const server = http.createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    requests.push(pathname);
    const file = path.join(folder, pathname.replace(/^\/some\/path\//, "").replace(/^$/, "index.html"));
    const page = pages.get(pathname);
    if (!page && !(pathname.startsWith("/some/path/") && fs.existsSync(file))) return response.writeHead(404).end();
    const headers = { "Content-Type": TYPES[path.extname(file)] ?? "text/plain", "Access-Control-Allow-Origin": "*" };
    response.writeHead(200, { ...headers, ...page?.headers }).end(page?.body ?? fs.readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const close = () => server.close().closeAllConnections();
  return { origin, url: `${origin}/some/path/`, pages, requests, close };
}
