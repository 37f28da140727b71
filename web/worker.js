// Runs the calculators' long jobs. The first message is the page's compiled module.

import init, { startJob } from "./app.js";
import { serve } from "./work.js";

addEventListener(
  "message",
  async ({ data }) => {
    try {
      await init({ module_or_path: data });
    } catch (error) {
      // This happens if the host now serves another release's app.js. The page then runs its jobs itself.
      console.warn("Skirmish's worker could not start.", error);
      return close();
    }
    serve(/** @type {import("./work.js").Port} */ (/** @type {unknown} */ (self)), startJob);
  },
  { once: true },
);
