// Runs the page's long jobs. The first message is the compiled module, and each later one is an order.

import init, { obeyOrder } from "./app.js";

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
    addEventListener("message", (order) => obeyOrder(order.data).catch(reportError));
    await obeyOrder(new Uint8Array());
  },
  { once: true },
);
