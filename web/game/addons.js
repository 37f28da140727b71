// The add-ons that the user has added, in IndexedDB.

import { delMany, getMany, keys, setMany } from "idb-keyval";
import { withStore } from "./store.js";

/** @typedef {import("./game.js").StoredAddon} StoredAddon */

/** Each prefix is followed by an add-on's key, which is usually its id. The number is the format's version. */
const [LISTING, TEXT, ART] = ["addon-listing:1:", "addon-text:1:", "addon-art:1:"];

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

/** @returns {Promise<import("../art/types.js").AddonArt[]>} */
export const addonArt = async () => (await allOf(ART)).flatMap(([, art]) => art ?? []);

/** @returns {Promise<[string, Uint8Array][]>} Their keys and their packed text. */
export const addonTextsByKey = () => allOf(TEXT);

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
    const own = [LISTING + key, TEXT + key, ART + key];
    const [listing, text, art] = await getMany(own, store);
    if (addon) {
      // An add-on that has been removed meanwhile must not come back as a bare listing.
      const stored = new Set(await keys(store));
      /** @type {[string, unknown][]} */
      const others = (addon.newListings ?? []).map(([other, listing]) => [LISTING + other, listing]);
      const entries = others.filter(([other]) => stored.has(other));
      entries.push([LISTING + key, addon.listing], [TEXT + key, addon.text], [ART + key, addon.art]);
      await setMany(entries, store);
    } else {
      await delMany(own, store);
    }
    return /** @type {[StoredAddon | undefined]} */ ([listing && { listing, text, art }]);
  });
}
