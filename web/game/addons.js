// The add-ons that the user has added, in IndexedDB.

import { delMany, getMany, keys, setMany } from "idb-keyval";
import { withStore } from "./store.js";

/** @typedef {import("./game.js").StoredAddon} StoredAddon */

/** Each is followed by an add-on's key, which is its id unless another has that. The number is the format's version. */
const [LISTING, TEXT] = ["addon-listing:1:", "addon-text:1:"];

/**
 * @param {string} prefix
 * @returns {Promise<[string, any][]>} Each add-on's key, with what is stored for it under the prefix.
 */
async function allOf(prefix) {
  const all = await withStore(async (store) => {
    const ours = (await keys(store)).map(String).filter((key) => key.startsWith(prefix));
    const values = await getMany(ours, store);
    return ours.map((key, index) => /** @type {[string, any]} */ ([key.slice(prefix.length), values[index]]));
  });
  return all ?? [];
}

/** @returns {Promise<[string, string][]>} Their keys and their JSON, for the pickers. */
export const addonListings = () => allOf(LISTING);

/** @returns {Promise<Uint8Array[]>} Their text, packed, for the saves that need them. */
export const addonTexts = async () => (await allOf(TEXT)).map(([, text]) => text);

/**
 * Stores an add-on under a key, or removes the one that is there.
 * @param {string} key
 * @param {StoredAddon | undefined} addon
 * @returns {Promise<[StoredAddon | undefined] | undefined>} What was there before, or nothing if storage is refused.
 */
export function swapAddon(key, addon) {
  return withStore(async (store) => {
    const [listing, text] = await getMany([LISTING + key, TEXT + key], store);
    /** @type {[string, unknown][]} */
    const entries = [
      [LISTING + key, addon?.listing],
      [TEXT + key, addon?.text],
    ];
    await (addon ? setMany(entries, store) : delMany([LISTING + key, TEXT + key], store));
    return /** @type {[StoredAddon | undefined]} */ ([listing && { listing, text }]);
  });
}
