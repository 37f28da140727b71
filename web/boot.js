const root = /** @type {HTMLElement} */ (document.getElementById("app"));

/** How long the page must have fetched nothing before the rest of the release is. */
const QUIET_MS = 3000;

/** @param {() => void} work */
function whenIdle(work) {
  let timer = 0;
  const wait = () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      fetches.disconnect();
      (window.requestIdleCallback ?? setTimeout)(work);
    }, QUIET_MS);
  };
  const fetches = new PerformanceObserver(wait);
  fetches.observe({ type: "resource" });
  wait();
}

function actAsInstalledApp() {
  window.launchQueue?.setConsumer(async ({ files: handles }) => {
    const files = await Promise.all(handles.map((handle) => handle.getFile()));
    for (const file of files) dispatchEvent(new CustomEvent("skirmish:open", { detail: file }));
  });
  // Only scripts/build names a release.
  const { release } = document.documentElement.dataset;
  if (!release || !("serviceWorker" in navigator)) return;
  whenIdle(() =>
    import("./offline.js")
      .then(({ keepOffline }) => keepOffline(release))
      .catch((error) => console.warn("Skirmish will not work offline.", error)),
  );
}

try {
  // Had a static import failed, nothing here would run to say so.
  const { default: init, mountApp, styles } = await import("./app.js");
  await init();
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles());
  document.adoptedStyleSheets = [sheet];
  mountApp(root);
  if (window.parent === window) actAsInstalledApp();
} catch (error) {
  document.getElementById("stalled")?.remove();
  document.getElementById("status")?.replaceChildren("Skirmish could not load. Check your connection and reload.");
  console.error(error);
}

// Lets the page around a frame fit it to its content.
if (window.parent !== window) {
  const report = () => {
    const height = Math.ceil(root.getBoundingClientRect().height);
    window.parent.postMessage({ type: "skirmish:height", height }, "*");
  };
  new ResizeObserver(report).observe(root);
}
