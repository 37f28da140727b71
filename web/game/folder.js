// Follows the newest save in a folder, where the browser lets a page keep one open.

const BETWEEN_LOOKS_MS = 1500;

/** @typedef {{showDirectoryPicker(options: {id: string}): Promise<FileSystemDirectoryHandle>}} Picker */

export function canWatch() {
  return "showDirectoryPicker" in window && window.parent === window;
}

/**
 * An autosave's name is in the player's language, so any save counts. The game's index of them does not.
 * @param {FileSystemDirectoryHandle} folder
 * @returns {Promise<File | undefined>}
 */
async function newestSave(folder) {
  let newest;
  for await (const entry of folder.values()) {
    if (entry.kind !== "file" || /^(save_index|\.)/.test(entry.name)) continue;
    // The game deletes old autosaves as it goes.
    const file = await entry.getFile().catch(() => undefined);
    if (file?.size && file.lastModified > (newest?.lastModified ?? -1)) newest = file;
  }
  return newest;
}

/**
 * Asks for a folder, and rejects if the user gives none.
 * @param {(file: File | undefined) => void} onNewest Gets nothing if the folder has no save, or can no longer be read.
 * @returns {Promise<{name: string, stop(): void}>}
 */
export async function watchFolder(onNewest) {
  const folder = await /** @type {Window & typeof globalThis & Picker} */ (window).showDirectoryPicker({ id: "saves" });
  let [isStopped, last] = [false, ""];
  const look = async () => {
    const file = await newestSave(folder).catch(() => undefined);
    const stamp = `${file?.name} ${file?.lastModified} ${file?.size}`;
    if (isStopped) return;
    if (stamp !== last) onNewest(file);
    last = stamp;
    setTimeout(look, BETWEEN_LOOKS_MS);
  };
  look();
  return {
    name: folder.name,
    stop() {
      isStopped = true;
    },
  };
}
