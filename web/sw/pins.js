// Which release each open tab, and each of its workers, is of. It is stored, since a service worker is often stopped.

import { CACHE_PREFIX, scope, worker } from "./scope.js";

const open = () => caches.open(`${CACHE_PREFIX}pins`);
const keyOf = (/** @type {string} */ client) => `${scope}?client=${client}`;

/**
 * @param {string} client
 * @param {string} release
 */
export async function pin(client, release) {
  await (await open()).put(keyOf(client), new Response(release));
}

/**
 * @param {string} client
 * @returns {Promise<string | undefined>}
 */
export async function pinned(client) {
  return (await (await open()).match(keyOf(client)))?.text();
}

/** @returns {Promise<Set<string>>} The releases that are still in use, after forgetting the clients that are gone. */
export async function sweepPins() {
  const [pins, inUse] = [await open(), new Set()];
  for (const key of await pins.keys()) {
    const client = new URL(key.url).searchParams.get("client") ?? "";
    if (await worker.clients.get(client)) inUse.add(await pinned(client));
    else await pins.delete(key);
  }
  return inUse;
}
