// Turns each <div class="skirmish" data-…> on a page into a calculator, inside its own shadow root.

/** @typedef {typeof import("./app.js")} Api */

const SELECTOR = "div.skirmish";
const APP_URL = new URL("index.html", import.meta.url).href;

/** @type {Promise<{api: Api, sheet: CSSStyleSheet}> | undefined} */
let loading;

/** @type {Map<HTMLElement, {widget: {free(): void}, root: HTMLElement}>} */
const mounted = new Map();

/**
 * Widgets that left the page. A shadow root is for good, so theirs is used again if they return.
 * @type {WeakSet<HTMLElement>}
 */
const retired = new WeakSet();

/** @returns {Promise<{api: Api, sheet: CSSStyleSheet}>} */
async function load() {
  // Pages without a widget in sight download nothing more.
  const api = await import("./app.js");
  await api.default();
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(api.styles());
  return { api, sheet };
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

/** @param {HTMLElement} host */
async function mount(host) {
  loading ??= load();
  const { api, sheet } = await loading;
  if (!host.isConnected || (host.shadowRoot && !retired.delete(host))) return;
  const attributes = [...host.attributes].filter(({ name }) => name.startsWith("data-"));
  const pairs = attributes.map(({ name, value }) => [name.slice("data-".length), value]);
  // The last "&" keeps a final full stop from being taken for the end of a sentence.
  const link = `${new URLSearchParams(pairs)}&`;
  const root = document.createElement("div");
  root.className = themeAround(host);
  // Only now is the fallback text hidden.
  const shadow = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  shadow.adoptedStyleSheets = [sheet];
  shadow.replaceChildren(root);
  mounted.set(host, { widget: api.mountWidget(root, link, APP_URL), root });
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
 * Upgrades the widgets in a part of the page. The document is watched anyway, so this is for shadow roots.
 * @param {ParentNode} [within]
 */
export function scan(within = document) {
  const hosts = [...within.querySelectorAll(SELECTOR)];
  if (within instanceof Element && within.matches(SELECTOR)) hosts.push(within);
  for (const host of hosts) nearness.observe(host);
}

/** A live preview replaces its widgets again and again, so those that left must give their memory back. */
function retireRemoved() {
  for (const [host, { widget }] of mounted) {
    if (host.isConnected) continue;
    widget.free();
    mounted.delete(host);
    retired.add(host);
  }
}

new MutationObserver((changes) => {
  for (const node of changes.flatMap((change) => [...change.addedNodes])) {
    if (node instanceof Element) scan(node);
  }
  retireRemoved();
}).observe(document, { childList: true, subtree: true });

const themeWatcher = new MutationObserver(followThemes);
for (const element of [document.documentElement, document.body]) {
  if (element) themeWatcher.observe(element, { attributes: true });
}
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", followThemes);
document.addEventListener("transitionend", (event) => event.propertyName === "color" && followThemes());

scan();
