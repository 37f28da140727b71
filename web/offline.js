// Starts the service worker. boot.js loads this once the page is idle, and never in a frame.

/** @param {string} release The one that this page is of. */
export async function keepOffline(release) {
  const workers = navigator.serviceWorker;
  await workers.register("sw.js", { updateViaCache: "none" });
  const registration = await workers.ready;
  // On a first visit the page came from the network, so the worker knows neither its release nor what it has used.
  const introduce = () => {
    const used = performance.getEntriesByType("resource").map(({ name }) => name);
    (registration.waiting ?? registration.active)?.postMessage({ release, used });
  };
  introduce();
  workers.addEventListener("controllerchange", introduce);
  addEventListener("pageshow", introduce);
}
