// Finds a unit type's pictures among the core, the campaigns and the user's add-ons.

import { addonArt } from "../game/addons.js";
import { sitePath } from "./paths.js";

/** @typedef {import("./types.js").Request} Request */
/** @typedef {import("./types.js").ArtSource & {read: import("./draw.js").ReadFile}} Source */

/** A `[base_unit]` can lead back to its own heir. */
const MOST_BASES = 5;

/** @param {string} path */
async function fetchArt(path) {
  const response = await fetch(new URL(`art/${path}`, import.meta.url));
  if (response.status !== 200) throw new Error(`art/${path} could not be loaded.`);
  return response;
}

async function readSite() {
  /** @type {import("./types.js").ArtIndex} */
  const { colors, sources } = await (await fetchArt("index.json")).json();
  /** @type {Source[]} */
  const readable = sources.map(({ name, types, folder, files }) => ({
    name,
    types,
    read: async (file) => (files.includes(file) ? (await fetchArt(sitePath(folder, file))).blob() : undefined),
  }));
  return { colors, core: readable.slice(0, 1), campaigns: readable.slice(1) };
}

/** @returns {Promise<Source[]>} */
async function readAddons() {
  return (await addonArt()).map(({ name, types, files }) => ({
    name,
    types,
    async read(file) {
      const bytes = files.get(file);
      return bytes && new Blob([bytes]);
    },
  }));
}

/** @type {ReturnType<typeof readSite> | undefined} */
let site;

/** @type {{version: number, sources: Promise<Source[]>} | undefined} */
let addons;

/**
 * @param {Request} request
 * @returns The sources in the order in which they are searched. Several may have a type of one id.
 */
async function sourcesFor({ source, addonsVersion: version }) {
  site ??= readSite().catch((error) => {
    site = undefined;
    throw error;
  });
  if (version !== null && addons?.version !== version) addons = { version, sources: readAddons() };
  const [{ colors, core, campaigns }, own = []] = await Promise.all([site, version === null ? [] : addons?.sources]);
  const named = [...own, ...campaigns].filter(({ name }) => name === source);
  // The page lengthens the name of an add-on that shares it, and names an era's changed types after the era.
  const usual = source && named.length === 0 ? [...own, ...core] : [...core, ...own];
  return { colors, sources: [...new Set([...named, ...usual, ...campaigns])] };
}

/**
 * @param {string[]} ids The first one that any source has is taken.
 * @param {Source[]} sources
 * @returns That type's pictures, and then those of its bases.
 */
function typeWithBases(ids, sources) {
  const having = (/** @type {string} */ id) => sources.find(({ types }) => Object.hasOwn(types, id));
  const found = [];
  for (let id = ids.find(having); id && found.length < MOST_BASES; id = found.at(-1)?.base) {
    const source = having(id);
    const art = source?.types[id];
    if (!source || !art) break;
    found.push({ ...art, source });
  }
  return found;
}

/**
 * @param {Request} request
 * @returns The image path if there is one, with all that is needed to draw it.
 */
export async function findPicture(request) {
  const { ids, variation, isFemale, weapon } = request;
  const { colors, sources } = await sourcesFor(request);
  const types = typeWithBases(ids, sources);
  const forms = isFemale ? [`${variation}/female`, variation, "/female", ""] : [variation, ""];
  const paths = weapon
    ? [...types.map(({ icons }) => icons?.[weapon.join("/")]), `attacks/${weapon[0]}.png`]
    : forms.flatMap((form) => types.map(({ sprites }) => sprites[form]));
  /** @type {import("./draw.js").ReadFile} */
  const read = async (file) => {
    for (const source of [...types.map((type) => type.source), ...sources]) {
      const bytes = await source.read(file);
      if (bytes) return bytes;
    }
    return undefined;
  };
  const palette = types.find((type) => type.flag_rgb)?.flag_rgb ?? "magenta";
  return { path: paths.find((path) => typeof path === "string"), read, palette, colors };
}
