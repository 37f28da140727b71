// The protocol between the page and its workers: the calculators' one, and one for each open game.
//
// The page sends `{id, question}` to ask and `{id}` to cancel. A worker sends `{}` when it is ready, and then
// `{id, progress}` and `{id, answer}`. Questions and answers are bytes, which only the wasm modules read.

/**
 * Work that answers one question.
 * @typedef {object} Job
 * @property {() => Uint8Array | undefined} step Does some of the work, and gives the answer once there is one.
 * @property {number} [progress] The share that is done.
 * @property {() => void} [free]
 */
/** @typedef {(share: number) => void} OnProgress */
/** @typedef {(question: Uint8Array, onProgress: OnProgress) => Job | Promise<Job>} StartJob */
/** @typedef {Pick<MessagePort, "onmessage"> & {postMessage(message: unknown): void}} Port */
/** @typedef {{question: Uint8Array, onProgress?: OnProgress, resolve(answer?: Uint8Array): void}} Request */

/** A job that has not paused for this long tells of its progress from inside its step. */
const LONG_STEP_MS = 300;

/**
 * Answers the questions that come through a port. The jobs take turns, a step each.
 * @param {Port} port
 * @param {StartJob} start
 */
export function serve(port, start) {
  /** @type {Map<number, Job>} */
  const jobs = new Map();
  let [quietUntil, isScheduled, received] = [0, false, Promise.resolve()];

  const end = (/** @type {number} */ id) => {
    jobs.get(id)?.free?.();
    jobs.delete(id);
  };
  // Each step is a task of its own, so that a cancellation or the user's input gets in between.
  const schedule = () => {
    if (!isScheduled && jobs.size) setTimeout(takeTurn);
    isScheduled ||= jobs.size > 0;
  };
  function takeTurn() {
    isScheduled = false;
    const [id, job] = jobs.entries().next().value ?? [];
    if (!id || !job) return;
    quietUntil = performance.now() + LONG_STEP_MS;
    jobs.delete(id);
    let message = {};
    try {
      const answer = job.step();
      if (answer) job.free?.();
      else jobs.set(id, job);
      message = answer ? { answer } : { progress: job.progress ?? 0 };
    } finally {
      // If the step has thrown, the message has neither, which tells the page that no answer will come.
      port.postMessage({ id, ...message });
      schedule();
    }
  }
  const receive = async (/** @type {{id: number, question?: Uint8Array}} */ { id, question }) => {
    if (!question) return end(id);
    const onProgress = (/** @type {number} */ progress) => {
      if (performance.now() < quietUntil) return;
      quietUntil = performance.now() + LONG_STEP_MS;
      port.postMessage({ id, progress, isInStep: true });
    };
    jobs.set(id, await start(question, onProgress));
    schedule();
  };
  port.onmessage = ({ data }) => {
    const refuse = (/** @type {unknown} */ error) => {
      port.postMessage({ id: data.id });
      reportError(error);
    };
    received = received.then(() => receive(data)).catch(refuse);
  };
  port.postMessage({});
}

/** The page's end of the protocol. */
export class Connection {
  /** @type {Map<number, Request>} */
  #waiting = new Map();
  /** @type {Uint8Array[]} What a new worker must be asked before anything else. */
  #setUp = [];
  #lastId = 0;
  #isReady = false;
  /** @type {Port | undefined} It is absent once the connection is closed. */
  #port;
  #open;
  #end;

  /**
   * @param {() => Port} open Starts the other end.
   * @param {(port: Port) => void} end Stops it.
   * @param {boolean} isWorker
   */
  constructor(open, end, isWorker) {
    this.#open = open;
    this.#end = end;
    this.isWorker = isWorker;
    /** Settles once the other end is ready, or has failed to start. */
    this.ready = this.#start();
  }

  /** @returns {Promise<this>} */
  #start() {
    return new Promise((resolve, reject) => {
      const port = this.#open();
      [this.#port, this.#isReady] = [port, false];
      const onerror = (/** @type {unknown} */ error) => {
        this.close();
        reject(error);
      };
      Object.assign(port, { onerror });
      port.onmessage = ({ data }) => {
        if (data.id) return this.#hear(data);
        this.#isReady = true;
        for (const question of this.#setUp) port.postMessage({ id: ++this.#lastId, question });
        for (const [id, { question }] of this.#waiting) port.postMessage({ id, question });
        resolve(this);
      };
    });
  }

  /** @param {{id: number, progress?: number, isInStep?: boolean, answer?: Uint8Array}} message */
  #hear({ id, progress, isInStep, answer }) {
    const request = this.#waiting.get(id);
    if (progress === undefined) {
      this.#waiting.delete(id);
      request?.resolve(answer);
    } else if (request) {
      request.onProgress?.(progress);
    } else if (isInStep && this.#port) {
      // A cancelled job is in a long step, where it cannot hear of that. Only ending the worker stops it.
      this.#port.onmessage = null;
      this.#end(this.#port);
      this.#start().catch(() => {});
    }
  }

  /**
   * @param {Uint8Array} question
   * @param {OnProgress} [onProgress]
   * @returns {{answer: Promise<Uint8Array | undefined>, cancel(): void}} The answer is missing if the worker fails.
   */
  ask(question, onProgress) {
    const id = ++this.#lastId;
    const send = (/** @type {object} */ message) => this.#isReady && this.#port?.postMessage(message);
    return {
      answer: new Promise((resolve) => {
        if (!this.#port) return resolve(undefined);
        this.#waiting.set(id, { question, onProgress, resolve });
        send({ id, question });
      }),
      cancel: () => {
        this.#waiting.get(id)?.resolve();
        if (this.#waiting.delete(id)) send({ id });
      },
    };
  }

  /**
   * Asks a question that changes what later ones are about. A worker that replaces this one is asked it again.
   * @param {Uint8Array} question
   */
  async setUp(question) {
    const answer = await this.ask(question).answer;
    this.#setUp.push(question);
    return answer;
  }

  /** Starts one more worker, which is set up as this one has been. */
  another() {
    const other = new Connection(this.#open, this.#end, this.isWorker);
    other.#setUp = [...this.#setUp];
    // If it fails to start, its questions get no answer, which tells those who asked.
    other.ready.catch(() => {});
    return other;
  }

  close() {
    if (this.#port) this.#end(this.#port);
    this.#port = undefined;
    for (const { resolve } of this.#waiting.values()) resolve();
    this.#waiting.clear();
  }
}

/**
 * @param {string | URL} url The worker's script.
 * @param {unknown} [greeting] A first message, which the script needs before it can serve.
 * @returns {Promise<Connection>} Rejects if no worker can start.
 */
export async function connectToWorker(url, greeting) {
  const open = () => {
    const worker = new Worker(url, { type: "module" });
    if (greeting) worker.postMessage(greeting);
    return /** @type {Port} */ (/** @type {unknown} */ (worker));
  };
  return new Connection(open, (port) => /** @type {Worker} */ (/** @type {unknown} */ (port)).terminate(), true).ready;
}

/**
 * Serves the questions in the page itself, where no worker can or may start.
 * @param {(question: Uint8Array) => Job} start
 * @param {() => void} onClose
 */
export function connectHere(start, onClose) {
  const { port1, port2 } = new MessageChannel();
  serve(port2, (question) => start(question));
  const end = () => {
    port1.close();
    onClose();
  };
  return new Connection(() => port1, end, false).ready;
}
