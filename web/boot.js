const root = /** @type {HTMLElement} */ (document.getElementById("app"));

try {
  // Had a static import failed, nothing here would run to say so.
  const { default: init, mountApp, styles } = await import("./app.js");
  await init();
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles());
  document.adoptedStyleSheets = [sheet];
  mountApp(root);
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
