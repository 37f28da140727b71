// The two places in which an open game can live.

/**
 * @typedef {object} Connection
 * @property {boolean} isWorker
 * @property {(question: Uint8Array) => Promise<Uint8Array>} ask Answers come in the order asked.
 * @property {() => void} close
 */

/** @returns {Promise<Connection>} */
export async function connectToWorker() {
  const worker = new Worker(new URL("game-worker.js", import.meta.url), { type: "module" });
  /** @type {{resolve(answer: Uint8Array): void, reject(why: unknown): void}[]} */
  const waiting = [];
  let isClosed = false;
  /** @returns {Promise<Uint8Array>} */
  const nextMessage = () =>
    new Promise((resolve, reject) => (isClosed ? reject(new Error("closed")) : waiting.push({ resolve, reject })));
  const close = () => {
    isClosed = true;
    worker.terminate();
    for (const { reject } of waiting.splice(0)) reject(new Error("closed"));
  };
  worker.addEventListener("message", ({ data }) => waiting.shift()?.resolve(data));
  worker.addEventListener("error", close);
  await nextMessage();
  return {
    isWorker: true,
    close,
    ask(question) {
      worker.postMessage(question);
      return nextMessage();
    },
  };
}

/** @returns {Promise<Connection>} */
export async function connectHere() {
  const session = await (await import("./game.js")).startSession();
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  return {
    isWorker: false,
    close: () => last.then(() => session.free()),
    ask(question) {
      // Each answer is a task of its own, so that input gets in between.
      const answer = last
        .then(() => new Promise((resolve) => setTimeout(resolve)))
        .then(() => session.answer(question));
      last = answer.catch(() => {});
      return answer;
    },
  };
}
