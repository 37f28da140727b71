export const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** The address of the site's folder. */
export const { scope } = worker.registration;

/** Several copies of the site may share an origin. The number is the format of what is stored. */
export const CACHE_PREFIX = `skirmish 1 ${scope} `;

/**
 * @param {string} url
 * @returns {string | undefined} Its path within the site's folder.
 */
export function pathOf(url) {
  if (!url.startsWith(scope)) return undefined;
  return url.slice(scope.length).split(/[?#]/)[0]?.replaceAll("%40", "@") || "index.html";
}
