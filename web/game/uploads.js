// Has game.js examine what a user has dropped, picked or pasted, in a worker where one can start.
// It is called an upload, though it never leaves the browser.

import { addonTextsByKey } from "./addons.js";

/** @typedef {import("./game.js").Examined} Examined */
/** @typedef {(stage: string, done: number, total: number) => void} OnProgress */

const MOST_FILES = 200_000;

/**
 * @param {FileSystemEntry} entry
 * @param {[string, File][]} files The files under the entry are added to this, each with its path.
 */
async function gather(entry, files) {
  if (files.length > MOST_FILES) throw new Error("There are more than 200,000 files in it.");
  if (entry.isFile) {
    const file = await new Promise((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends));
    files.push([entry.fullPath.slice(1), file]);
  } else if (entry.name !== ".git") {
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @returns {Promise<FileSystemEntry[]>} */
    const nextBatch = () => new Promise((...ends) => reader.readEntries(...ends));
    for (let batch = await nextBatch(); batch.length; batch = await nextBatch()) {
      for (const child of batch) await gather(child, files);
    }
  }
  return files;
}

/**
 * @param {string | File | File[] | FileSystemEntry} upload Text, a file, a picked folder's files, or a dropped folder.
 * @returns {Promise<import("./game.js").Upload>}
 */
async function withPaths(upload) {
  if (Array.isArray(upload)) return upload.map((file) => [file.webkitRelativePath || file.name, file]);
  return typeof upload === "string" || upload instanceof File ? upload : gather(upload, []);
}

/**
 * @param {{upload: import("./game.js").Upload, others: [string, Uint8Array][]}} request
 * @param {OnProgress} onProgress
 * @returns {Promise<{examined?: Examined, refusal?: unknown}>} Rejects if no worker can start.
 */
async function askWorker(request, onProgress) {
  const worker = new Worker(new URL("game-examine-worker.js", import.meta.url), { type: "module" });
  worker.postMessage(request);
  return new Promise((resolve, reject) => {
    worker.addEventListener("error", reject);
    worker.addEventListener("message", ({ data }) => {
      if (data.progress) onProgress(data.progress[0], data.progress[1], data.progress[2]);
      else resolve(data);
    });
  }).finally(() => worker.terminate());
}

/**
 * @param {Parameters<typeof withPaths>[0]} offered
 * @param {OnProgress} onProgress
 * @returns {Promise<Examined>} A refusal has a `message`, and perhaps the same as a `translatable`.
 */
export async function examineUpload(offered, onProgress) {
  const [upload, others] = [await withPaths(offered), await addonTextsByKey()];
  const answer = await askWorker({ upload, others }, onProgress).catch(() => undefined);
  if (answer?.examined) return answer.examined;
  if (answer) throw answer.refusal;
  const reader = await import("./game.js").catch(() => undefined);
  if (!reader) throw new Error("The reader for files could not load. Check your connection and try again.");
  return reader.examine(upload, others, onProgress);
}
