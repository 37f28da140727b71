// The splitter's loader calls WebAssembly.instantiateStreaming, which refuses a file that is not served as
// application/wasm. The build puts this function in its place, so that chunks load from any static host.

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
