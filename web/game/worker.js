// The source of game-worker.js. It says when it is ready, and then answers each question in turn.

import { startSession } from "./game.js";

const session = await startSession().catch(reportError);
if (session) {
  addEventListener("message", ({ data }) => postMessage(session.answer(data)));
  postMessage(null);
}
