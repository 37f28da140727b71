// The source of sw.js. File names carry no hash, so a page must get every file from the release that it was opened in.
// A new worker stores its release and waits, since a swap of workers races with page loads. Whichever one runs gives
// new pages the newest stored release, and open pages their own.

import { pin, pinned, sweepPins } from "./pins.js";
import { dropReleasesBut, fileOf, findRelease, newestRelease, storeRelease } from "./releases.js";
import { pathOf, worker } from "./scope.js";

async function tidy() {
  const inUse = await sweepPins();
  // A cache that is being filled is in no page's use yet.
  if (!worker.registration.installing) await dropReleasesBut(inUse);
}

/** @param {FetchEvent} event */
async function openPage(event) {
  try {
    const release = (await newestRelease()) ?? RELEASE;
    const page = await fileOf(release, "index.html");
    await pin(event.resultingClientId, release.id);
    event.waitUntil(tidy());
    return page;
  } catch {
    // The storage is broken or was emptied. Without a pin, all of this page comes from the network.
    return fetch(event.request);
  }
}

/**
 * @param {FetchEvent} event
 * @param {string} path
 */
async function answer({ clientId, resultingClientId, request }, path) {
  const id = await pinned(clientId).catch(() => undefined);
  if (!id) return fetch(request);
  if (resultingClientId) await pin(resultingClientId, id);
  const release = await findRelease(id);
  if (!Object.hasOwn((release ?? RELEASE).files, path)) return fetch(request);
  const file = release && (await fileOf(release, path).catch(() => undefined));
  if (file) return file;
  // A unit whose sprite was never stored keeps its emblem, which is no error.
  if (path.startsWith("art/")) return new Response(null, { status: 204 });
  // If the host has moved on, a reload should find the next release ready.
  worker.registration.update().catch(() => {});
  return Response.error();
}

/**
 * Takes on a page that was loaded from the network, and the workers that it has started.
 * @param {Client} page
 * @param {{release: string, used: string[]}} introduction
 */
async function adopt(page, { release: id, used }) {
  // Another app on this origin may have deleted the caches.
  if (!(await newestRelease())) await storeRelease();
  for (const client of [page, ...(await worker.clients.matchAll({ type: "worker", includeUncontrolled: true }))]) {
    if (pathOf(client.url) && !(await pinned(client.id))) await pin(client.id, id);
  }
  const paths = used.map((url) => pathOf(url) ?? "").filter((path) => Object.hasOwn(RELEASE.files, path));
  await Promise.allSettled(paths.map((path) => fileOf(RELEASE, path)));
}

worker.addEventListener("install", (event) => event.waitUntil(storeRelease()));

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("message", (event) => {
  if (event.source instanceof Client && event.data?.release) event.waitUntil(adopt(event.source, event.data));
});

worker.addEventListener("fetch", (event) => {
  const path = pathOf(event.request.url);
  if (!path || event.request.method !== "GET") return;
  if (event.request.mode !== "navigate") event.respondWith(answer(event, path));
  else if (path === "index.html") event.respondWith(openPage(event));
});
