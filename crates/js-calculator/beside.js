// Reads the files that lie beside the module which this is bundled into, in a browser and in Node.

/**
 * @param {string} path
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function readBeside(path) {
  const url = new URL(path, import.meta.url);
  if (url.protocol === "file:") {
    // A computed name keeps bundlers from looking for it.
    const files = await import(/* webpackIgnore: true */ /* @vite-ignore */ ["node:fs", "promises"].join("/"));
    return files.readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${path} could not be loaded: the server answered ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * @template T
 * @param {string} path
 * @param {(text: string) => T} take
 * @returns {Promise<T>}
 */
export async function useFileBeside(path, take) {
  return take(new TextDecoder().decode(await readBeside(path)));
}
