// Turns each <div class="skirmish" data-…> on a page into a calculator, inside its own shadow root.

/** @typedef {typeof import("./app.js")} Api */

const SELECTOR = "div.skirmish";
const APP_URL = appUrl();

/** @type {Promise<{api: Api, sheet: CSSStyleSheet}> | undefined} */
let loading;
let failedImports = 0;

/**
 * Widgets whose download failed.
 * @type {Set<HTMLElement>}
 */
const stranded = new Set();

/** @type {Map<HTMLElement, {widget: {free(): void}, root: HTMLElement}>} */
const mounted = new Map();

/**
 * Widgets that left the page. A shadow root is for good, so theirs is used again if they return.
 * @type {WeakSet<HTMLElement>}
 */
const retired = new WeakSet();

/** @returns {string} The full app's address: this script element's `data-app`, or else the page beside the script. */
function appUrl() {
  const modules = [...document.scripts].filter(({ type }) => type === "module");
  // After a redirect, as from a CDN's "latest", the element and the module have different addresses.
  const own =
    modules.find(({ src }) => src === import.meta.url) ??
    modules.find(({ src, dataset }) => dataset.app && /\/embed\.js($|[?#])/.test(src));
  const given = own?.dataset.app?.split("#")[0]?.trim();
  try {
    if (given) return new URL(given, document.baseURI).href;
  } catch {
    console.warn(`Skirmish: data-app="${given}" is not an address.`);
  }
  return new URL("index.html", import.meta.url).href;
}

/** @returns {Promise<Api>} */
async function importApp() {
  try {
    // A browser remembers a failed import by its address, so the next try needs another.
    return await (failedImports ? import(`./app.js?retry=${failedImports}`) : import("./app.js"));
  } catch (error) {
    failedImports++;
    throw error;
  }
}

/** @returns {Promise<{api: Api, sheet: CSSStyleSheet}>} */
async function load() {
  // Pages without a widget in sight download nothing more.
  const api = await importApp();
  await api.default();
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(api.styles());
  retryStranded();
  return { api, sheet };
}

function retryStranded() {
  for (const host of stranded) nearness.observe(host);
  stranded.clear();
}

/**
 * Light text means a dark page, however the page switches its theme.
 * @param {HTMLElement} host
 * @returns {"light" | "dark"}
 */
function themeAround(host) {
  const colour = getComputedStyle(host).color;
  const [first = 0, second = 0, third = 0] = (colour.match(/(?<![\w.])[\d.]+/g) ?? []).map(Number);
  const luma = 0.3 * first + 0.59 * second + 0.11 * third;
  /** @type {Record<string, number>} */
  const lightness = { oklch: first, oklab: first, lab: first / 100, lch: first / 100, color: luma };
  return (lightness[colour.split("(")[0] ?? ""] ?? luma / 255) > 0.55 ? "dark" : "light";
}

function followThemes() {
  for (const [host, { root }] of mounted) root.className = themeAround(host);
}

/**
 * From outside, a key typed in a widget seems to be pressed on a plain div, so the page would take it for a shortcut.
 * A dialog around the widget still needs Tab, and an Escape that closes nothing inside.
 * @param {KeyboardEvent} event
 */
function keepKeyInside(event) {
  const isForPage = event.key === "Tab" || (event.key === "Escape" && !event.defaultPrevented);
  if (!isForPage) event.stopPropagation();
}

/** @param {HTMLElement} host */
async function mount(host) {
  loading ??= load();
  const loaded = await loading.catch((error) => {
    loading = undefined;
    stranded.add(host);
    throw error;
  });
  if (!host.isConnected) return nearness.observe(host);
  if (host.shadowRoot && !retired.delete(host)) return;
  const attributes = [...host.attributes].filter(({ name }) => name.startsWith("data-"));
  const pairs = attributes.map(({ name, value }) => [name.slice("data-".length), value]);
  // The last "&" keeps a final full stop from being taken for the end of a sentence.
  const link = `${new URLSearchParams(pairs)}&`;
  const root = document.createElement("div");
  root.className = themeAround(host);
  for (const type of /** @type {const} */ (["keydown", "keypress", "keyup"]))
    root.addEventListener(type, keepKeyInside);
  // Only now is the fallback text hidden.
  const shadow = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  shadow.adoptedStyleSheets = [loaded.sheet];
  shadow.replaceChildren(root);
  mounted.set(host, { widget: loaded.api.mountWidget(root, link, APP_URL), root });
}

const nearness = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      nearness.unobserve(target);
      mount(/** @type {HTMLElement} */ (target)).catch((error) => console.warn("Skirmish could not load.", error));
    }
  },
  { rootMargin: "800px" },
);

/**
 * Upgrades the widgets in a part of the page, now and later. The document is watched anyway, so this is for shadow roots.
 * @param {ParentNode} [within]
 */
export function scan(within = document) {
  for (let root = within.getRootNode(); root instanceof ShadowRoot; root = root.host.getRootNode()) watch(root);
  awaitWidgets(within);
}

/** @param {ParentNode} within */
function awaitWidgets(within) {
  const hosts = [...within.querySelectorAll(SELECTOR)];
  if (within instanceof Element && within.matches(SELECTOR)) hosts.push(within);
  for (const host of hosts) nearness.observe(host);
}

/** A live preview replaces its widgets again and again, so those that left must give their memory back. */
function retireRemoved() {
  for (const [host, { widget, root }] of mounted) {
    if (host.isConnected) continue;
    widget.free();
    // Yew never lets go of a root, which would hold on to all that was removed with it.
    root.remove();
    mounted.delete(host);
    retired.add(host);
    // It may return inside a shadow root, where no mutation tells of it. The observer does not keep it alive.
    nearness.observe(host);
  }
  for (const host of stranded) {
    if (host.isConnected) continue;
    stranded.delete(host);
    nearness.observe(host);
  }
}

const treeWatcher = new MutationObserver((changes) => {
  for (const node of changes.flatMap((change) => [...change.addedNodes])) {
    if (node instanceof Element) awaitWidgets(node);
  }
  retireRemoved();
});

/** @param {Document | ShadowRoot} root */
function watch(root) {
  treeWatcher.observe(root, { childList: true, subtree: true });
}

const themeWatcher = new MutationObserver(followThemes);
for (const element of [document.documentElement, document.body]) {
  if (element) themeWatcher.observe(element, { attributes: true });
}
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", followThemes);
document.addEventListener("transitionend", (event) => event.propertyName === "color" && followThemes());
addEventListener("online", retryStranded);

watch(document);
scan();
