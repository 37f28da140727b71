// The source of game-desk.js: what the Game view and the library need of the browser, fetched with them.

import { connectHere, connectToWorker } from "./connection.js";

export { addonListings, addonTexts, swapAddon } from "./addons.js";
export { canWatch, watchFolder } from "./folder.js";
export { examineGiven } from "./given.js";
export { forgetFile, keepFile, keptFile } from "./kept.js";
export { askToKeepStorage, isStorageKept } from "./store.js";

/**
 * @param {boolean} mayUseWorker
 * @returns {Promise<import("./connection.js").Connection>}
 */
export async function connect(mayUseWorker) {
  return mayUseWorker ? connectToWorker().catch(connectHere) : connectHere();
}
