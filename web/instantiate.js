// Bundled into app.js in place of the browser's function, so that chunks also load from a host that does not know
// wasm's media type.

const { instantiate, instantiateStreaming } = WebAssembly;

/**
 * @param {Response | Promise<Response>} source
 * @param {WebAssembly.Imports} imports
 * @returns {Promise<WebAssembly.WebAssemblyInstantiatedSource>}
 */
async function instantiateAnyMediaType(source, imports) {
  const response = await source;
  const canStream = !response.ok || response.headers.get("Content-Type") === "application/wasm";
  return canStream ? instantiateStreaming(response, imports) : instantiate(await response.arrayBuffer(), imports);
}

export { instantiateAnyMediaType as "WebAssembly.instantiateStreaming" };
