// What `scripts/build` bundles as skirmish.js. It makes the two files under "generated/".
import sheet from "generated/styles.css";

export * from "generated/skirmish.js";
export { default } from "generated/skirmish.js";
export * from "../../web/mount.js";

/** @returns {string} */
export function styles() {
  return sheet;
}
