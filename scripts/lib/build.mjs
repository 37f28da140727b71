// The release build in dist/, for the tests and the benchmark.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

export const DIST = path.resolve(import.meta.dirname, "../../dist");

/** @typedef {typeof import("../../dist/skirmish.js")} Api */

let instances = 0;

/** @returns {Promise<{api: Api, memory: WebAssembly.Memory}>} A fresh instance, with its own memory. */
export async function load() {
  /** @type {Api} */
  const api = await import(`${pathToFileURL(path.join(DIST, "skirmish.js"))}?${instances++}`);
  const { memory } = await api.default({ module_or_path: fs.readFileSync(path.join(DIST, "skirmish_bg.wasm")) });
  return { api, memory };
}

/**
 * @param {string[]} requests The paths that a page asked for.
 * @returns {number} Their files' size in bytes, each gzipped at the default level.
 */
export function gzippedSize(requests) {
  const names = requests.map(
    (request) => request.match(/((campaigns|languages|messages|icons|art(\/.*)?)\/)?[^/]*$/)?.[0] || "index.html",
  );
  return names.reduce((sum, name) => sum + gzipSync(fs.readFileSync(path.join(DIST, name))).length, 0);
}

/** @type {(request: string) => boolean} Whether a path is of `art.js`, its index or a picture. */
export const isArt = (request) => /\/art[./]/.test(request);

/** @returns {Promise<typeof import("../../web/game/game.js")>} The module for saved games. */
export function loadGames() {
  return import(pathToFileURL(path.join(DIST, "game.js")).href);
}
