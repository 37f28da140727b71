// The page as skirmish.js offers it. Its code is in app.js, which is fetched only once something is mounted.

/** @typedef {typeof import("./app.js")} App */

/** @type {Promise<App> | undefined} */
let loading;

/** @returns {Promise<App>} */
function loadApp() {
  loading ??= import("./app.js")
    .then((app) => app.default().then(() => app))
    .catch((error) => {
      loading = undefined;
      throw error;
    });
  return loading;
}

/** @param {Element} root */
export function mountApp(root) {
  loadApp().then((app) => app.mountApp(root));
}

export class Widget {
  #isFreed = false;

  /** @type {{free(): void} | undefined} */
  #mounted;

  /** @param {(app: App) => {free(): void}} mount */
  constructor(mount) {
    loadApp().then((app) => {
      if (!this.#isFreed) this.#mounted = mount(app);
    });
  }

  free() {
    this.#isFreed = true;
    this.#mounted?.free();
    this.#mounted = undefined;
  }
}

if (Symbol.dispose) Object.assign(Widget.prototype, { [Symbol.dispose]: Widget.prototype.free });

/**
 * @param {Element} root
 * @param {string} attributes
 * @param {string} appUrl
 * @returns {Widget}
 */
export function mountWidget(root, attributes, appUrl) {
  return new Widget((app) => app.mountWidget(root, attributes, appUrl));
}
