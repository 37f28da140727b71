// The source of game-examine-worker.js. It examines one file or folder, and reports its progress.

import { examine } from "./game.js";

const BETWEEN_REPORTS_MS = 80;

addEventListener("message", async ({ data: { upload, others } }) => {
  let reportedAt = 0;
  try {
    const examined = await examine(upload, others, (...progress) => {
      if (performance.now() - reportedAt < BETWEEN_REPORTS_MS) return;
      reportedAt = performance.now();
      postMessage({ progress });
    });
    postMessage({ examined });
  } catch (error) {
    const { translatable, message } = /** @type {{translatable?: string, message?: string}} */ (Object(error));
    postMessage({ refusal: { translatable, message } });
  }
});
