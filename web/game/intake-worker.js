// The source of game-intake-worker.js. It reads one add-on, and tells how that goes.

import { shelveAddon } from "./game.js";

const BETWEEN_REPORTS_MS = 80;

addEventListener("message", async ({ data: { source, others } }) => {
  let reportedAt = 0;
  try {
    const shelved = await shelveAddon(source, others, (...progress) => {
      if (performance.now() - reportedAt < BETWEEN_REPORTS_MS) return;
      reportedAt = performance.now();
      postMessage({ progress });
    });
    postMessage({ shelved });
  } catch (error) {
    const { translatable, message } = /** @type {{translatable?: string, message?: string}} */ (Object(error));
    postMessage({ refusal: translatable ?? message ?? String(error) });
  }
});
