// What `scripts/build` bundles as skirmish.js. It makes the two files under "generated/".
import init from "generated/skirmish.js";
import sheet from "generated/styles.css";
import { readBeside } from "./beside.js";

export * from "generated/skirmish.js";
export * from "../../web/mount.js";

/** @type {typeof init} */
export default function start(source) {
  // Node cannot fetch a file.
  const isOnDisk = source === undefined && import.meta.url.startsWith("file:");
  return init(isOnDisk ? { module_or_path: readBeside("skirmish_bg.wasm") } : source);
}

/** @returns {string} */
export function styles() {
  return sheet;
}
