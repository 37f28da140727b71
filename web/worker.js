// Runs the page's long jobs. The first message is the compiled module, and each later one is an order.

import init, { obeyOrder } from "./app.js";

addEventListener(
  "message",
  async ({ data }) => {
    await init({ module_or_path: data });
    addEventListener("message", (order) => obeyOrder(order.data).catch(reportError));
    await obeyOrder(new Uint8Array());
  },
  { once: true },
);
