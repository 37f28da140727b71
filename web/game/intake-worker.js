// The source of game-intake-worker.js. It examines one file or folder, and tells how that goes.

import { examine } from "./game.js";

const BETWEEN_REPORTS_MS = 80;

addEventListener("message", async ({ data: { given, others } }) => {
  let reportedAt = 0;
  try {
    const examined = await examine(given, others, (...progress) => {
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
