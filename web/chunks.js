// Bundled into app.js in place of two of the browser's functions, to change how the splitter's loader gets its files.

const { instantiate, instantiateStreaming } = WebAssembly;

/** @type {Record<string, number>} By the name of a chunk's own file. */
const filesInPacks = JSON.parse(FILES_IN_PACKS);

/**
 * So that chunks also load from a host that does not know wasm's media type.
 * @param {Response | Promise<Response>} source
 * @param {WebAssembly.Imports} imports
 * @returns {Promise<WebAssembly.WebAssemblyInstantiatedSource>}
 */
async function instantiateAnyMediaType(source, imports) {
  const response = await source;
  const canStream = !response.ok || response.headers.get("Content-Type") === "application/wasm";
  return canStream ? instantiateStreaming(response, imports) : instantiate(await response.arrayBuffer(), imports);
}

/**
 * For one chunk, the loader asks at once for the shared files that it lacks, and last for the chunk's own.
 * @type {{url: URL, resolve(response: Promise<Response>): void}[]}
 */
const wanted = [];

const nameOf = (/** @type {URL} */ url) => url.pathname.slice(url.pathname.lastIndexOf("/") + 1);

/** @param {URL} own The chunk's own file. */
async function fetchPack(own) {
  const response = await globalThis.fetch(new URL(nameOf(own).replace("split", "pack"), own));
  return WebAssembly.compile(await response.arrayBuffer());
}

/** Takes the chunk's pack, unless some of what that holds has come already. */
function fetchWanted() {
  const own = wanted.at(-1)?.url;
  const pack = own && wanted.length >= (filesInPacks[nameOf(own)] ?? Infinity) ? fetchPack(own) : undefined;
  for (const { url, resolve } of wanted.splice(0)) {
    const files = pack?.then((module) => WebAssembly.Module.customSections(module, nameOf(url))) ?? Promise.resolve([]);
    resolve(files.then(([file]) => (file ? new Response(file) : globalThis.fetch(url))));
  }
}

/**
 * @param {RequestInfo | URL} url
 * @returns {Promise<Response>}
 */
function fetchPacked(url) {
  if (!(url instanceof URL && /^(chunk|split)_/.test(nameOf(url)))) return globalThis.fetch(url);
  return new Promise((resolve) => {
    wanted.push({ url, resolve });
    // A chunk whose code is all shared has no file of its own.
    if (nameOf(url).startsWith("split")) fetchWanted();
    else queueMicrotask(fetchWanted);
  });
}

export { fetchPacked as fetch, instantiateAnyMediaType as "WebAssembly.instantiateStreaming" };
