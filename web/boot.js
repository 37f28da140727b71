import init, { mountApp, styles } from "./app.js";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));

try {
  await init();
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles());
  document.adoptedStyleSheets = [sheet];
  mountApp(root);
} catch (error) {
  document.getElementById("status")?.replaceChildren("Skirmish could not load. Check your connection and reload.");
  throw error;
}

// Lets the page around a frame fit it to its content.
if (window.parent !== window) {
  const report = () => {
    const height = Math.ceil(root.getBoundingClientRect().height);
    window.parent.postMessage({ type: "skirmish:height", height }, "*");
  };
  new ResizeObserver(report).observe(root);
}
