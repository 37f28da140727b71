// The browser's services. A sandboxed frame may refuse any of them, so none may throw.
// They are a fraction of the size here that they would be through web-sys.

export const address = () => location.href;

export const prefersDark = () => matchMedia("(prefers-color-scheme: dark)").matches;

/**
 * @param {string} link
 * @param {boolean} isNewStep
 */
export function writeAddress(link, isNewStep) {
  try {
    // A frame shares its history with the page around it, whose Back button it must not take over.
    history[isNewStep && window.parent === window ? "pushState" : "replaceState"](null, "", `#${link}`);
  } catch {
    // The app works without its address.
  }
}

/**
 * @param {Event} event
 * @returns {string} The value of the control that it happened on.
 */
export const valueAt = (event) => `${/** @type {HTMLInputElement} */ (event.target).value ?? ""}`;

/** @param {Event} event */
export const selectText = (event) => /** @type {HTMLInputElement} */ (event.target).select();

/**
 * Moves the focus within the event's calculator, once that has been redrawn.
 * @param {Event} event
 * @param {string} selector
 */
export function focusSoon(event, selector) {
  const root = /** @type {Element} */ (event.target).closest(".sk");
  setTimeout(() => /** @type {HTMLElement | null | undefined} */ (root?.querySelector(selector))?.focus());
}

/**
 * Goes to the top of a calculator, unless the focus is still inside it.
 * @param {HTMLElement} root
 */
export function refocus(root) {
  if (root.querySelector(":focus")) return;
  root.focus();
  root.scrollIntoView();
}

/**
 * The only way on a host without HTTPS.
 * @param {string} text
 * @returns {boolean}
 */
function copyByCommand(text) {
  /** @param {ClipboardEvent} event */
  const supply = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  return isCopied;
}

/**
 * @param {string} text
 * @param {(isCopied: boolean) => void} done
 */
export async function copy(text, done) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    return done(copyByCommand(text));
  }
  done(true);
}

/**
 * @param {string} name
 * @param {string} type
 * @param {string} content
 */
export function download(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
