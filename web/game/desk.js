// The source of game-desk.js: what the Game view needs of the browser, fetched with that view.

import { connectHere, connectToWorker } from "./connection.js";

export { canWatch, watchFolder } from "./folder.js";
export { forgetFile, keepFile, keptFile } from "./kept.js";

/**
 * @param {boolean} mayUseWorker
 * @returns {Promise<import("./connection.js").Connection>}
 */
export async function connect(mayUseWorker) {
  return mayUseWorker ? connectToWorker().catch(connectHere) : connectHere();
}
