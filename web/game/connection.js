// An open game lives in a worker where one can start, and else in the page.

import { connectHere, connectToWorker } from "../work.js";

async function connectInPage() {
  const session = await (await import("./game.js")).startSession();
  let isOpen = true;
  const close = () => {
    isOpen = false;
    session.free();
  };
  return connectHere((question) => ({ step: () => (isOpen ? session.answer(question) : new Uint8Array()) }), close);
}

/**
 * @param {boolean} mayUseWorker
 * @returns {Promise<import("../work.js").Connection>}
 */
export async function connect(mayUseWorker) {
  if (!mayUseWorker) return connectInPage();
  return connectToWorker(new URL("game-worker.js", import.meta.url)).catch(connectInPage);
}
