// The source of game-worker.js, which holds one open game and answers questions about it.

import { serve } from "../work.js";
import { startSession } from "./game.js";

const port = /** @type {import("../work.js").Port} */ (/** @type {unknown} */ (self));
const session = await startSession().catch(reportError);
if (session) serve(port, (question, onProgress) => ({ step: () => session.answer(question, onProgress) }));
