// The source of sw.js. File names carry no hash, so a page must get every file from the release that it was opened in.
// A new release takes over once all of it is stored: it serves new pages, and the old one those that were open.

import { pin, pinned, sweepPins } from "./pins.js";
import { dropReleasesBut, fileOf, findRelease, storeRelease } from "./releases.js";
import { pathOf, worker } from "./scope.js";

const folderOf = (/** @type {string} */ path) => path.slice(0, path.indexOf("/") + 1);
const FOLDERS = new Set(Object.keys(RELEASE.files).map(folderOf));

async function tidy() {
  const inUse = await sweepPins();
  const { installing, waiting } = worker.registration;
  // A successor's cache is in no page's use yet.
  if (!installing && !waiting) await dropReleasesBut(inUse);
}

/** @param {FetchEvent} event */
async function openPage(event) {
  try {
    const page = await fileOf(RELEASE, "index.html");
    await pin(event.resultingClientId, RELEASE.id);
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
  for (const client of [page, ...(await worker.clients.matchAll({ type: "worker", includeUncontrolled: true }))]) {
    if (pathOf(client.url) && !(await pinned(client.id))) await pin(client.id, id);
  }
  const paths = used.map((url) => pathOf(url) ?? "").filter((path) => Object.hasOwn(RELEASE.files, path));
  await Promise.allSettled(paths.map((path) => fileOf(RELEASE, path)));
}

worker.addEventListener("install", (event) => event.waitUntil(storeRelease().then(() => worker.skipWaiting())));

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("message", (event) => {
  if (event.source instanceof Client && event.data?.release) event.waitUntil(adopt(event.source, event.data));
});

worker.addEventListener("fetch", (event) => {
  const path = pathOf(event.request.url);
  if (!path || event.request.method !== "GET" || !FOLDERS.has(folderOf(path))) return;
  if (event.request.mode !== "navigate") event.respondWith(answer(event, path));
  else if (path === "index.html") event.respondWith(openPage(event));
});
