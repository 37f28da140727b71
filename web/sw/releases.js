// A cache for each release. Nothing enters one without being checked, since the host may be ahead, behind or halfway.

import { CACHE_PREFIX, pathOf, scope } from "./scope.js";

const PREFIX = `${CACHE_PREFIX}release `;

/** A release's own list of its files. It is stored last, so it also marks the cache as whole. */
const LIST = `${scope}?release`;

/** The cache that names the release for new pages. Age would not tell, as a host may go back to an earlier one. */
const NEWEST = `${CACHE_PREFIX}newest`;

const isFetchedOnUse = (/** @type {string} */ path) => /^(languages\/|art\/.*\.png$)/.test(path);

/** @returns {Promise<string[]>} Oldest first. */
async function storedIds() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX)).map((name) => name.slice(PREFIX.length));
}

/**
 * @param {string} id
 * @returns {Promise<Release | undefined>}
 */
export async function findRelease(id) {
  return id === RELEASE.id ? RELEASE : (await caches.match(LIST, { cacheName: PREFIX + id }))?.json();
}

/** @returns {Promise<Release | undefined>} The last one that was stored whole. */
export async function newestRelease() {
  const id = await (await caches.match(scope, { cacheName: NEWEST }))?.text();
  return id ? findRelease(id) : undefined;
}

/**
 * @param {Release} release
 * @param {string} path
 * @returns {Promise<Response>} Fails unless the host has this release's version.
 */
async function download({ id, files }, path) {
  // Some hosts add to a page as they serve it, so that is known by the release that it names.
  const isPage = path === "index.html";
  const response = await fetch(scope + path, { cache: "no-cache", integrity: isPage ? "" : files[path] });
  const isRight = response.ok && (!isPage || (await response.clone().text()).includes(id));
  if (!isRight) throw new Error(`The host's ${path} is not of release ${id}.`);
  // A navigation refuses a response that was redirected, as index.html often is.
  return new Response(await response.blob(), { headers: response.headers });
}

/**
 * @param {Release} release
 * @param {string} path
 * @returns {Promise<Response>} The stored file, which is first downloaded if need be.
 */
export async function fileOf(release, path) {
  const cache = await caches.open(PREFIX + release.id);
  const stored = await cache.match(scope + path);
  if (stored) return stored;
  const response = await download(release, path);
  await cache.put(scope + path, response.clone());
  return response;
}

/** Stores this worker's release as the newest, with whatever earlier ones had fetched on use. */
export async function storeRelease() {
  const used = new Set();
  for (const id of await storedIds()) {
    for (const { url } of await (await caches.open(PREFIX + id)).keys()) used.add(pathOf(url));
  }
  const paths = Object.keys(RELEASE.files).filter((path) => !isFetchedOnUse(path) || used.has(path));
  // A few at a time leave the connection to the page.
  const work = async () => {
    for (let path = paths.pop(); path; path = paths.pop()) await fileOf(RELEASE, path);
  };
  await Promise.all([work(), work(), work()]);
  await (await caches.open(PREFIX + RELEASE.id)).put(LIST, Response.json(RELEASE));
  await (await caches.open(NEWEST)).put(scope, new Response(RELEASE.id));
}

/** @param {Set<string>} inUse */
export async function dropReleasesBut(inUse) {
  const newest = (await newestRelease()) ?? RELEASE;
  for (const id of await storedIds()) {
    if (id !== newest.id && !inUse.has(id)) await caches.delete(PREFIX + id);
  }
}
