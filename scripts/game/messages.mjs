// Where the game's catalogues hold each name of data/.
import fs from "node:fs";
import path from "node:path";

/** @typedef {Record<string, any>} Fields */

/**
 * @typedef {object} Name
 * @property {string} section One of `Named`, in crates/text/src/language.rs.
 * @property {string} key
 * @property {string[]} messages Its forms, the one to show first. What precedes a `^` is context.
 * @property {string[]} domains The catalogues to try, in order.
 * @property {boolean} isCore
 */

export const DATA = new URL("../../data/", import.meta.url);
const read = (/** @type {string} */ file) => JSON.parse(fs.readFileSync(new URL(file, DATA), "utf8"));

const TIMES = ["dawn", "morning", "midday", "afternoon", "dusk", "first watch", "midnight", "second watch"];
TIMES.push("indoors", "underground", "deep underground");
const ALIGNMENTS = ["lawful", "neutral", "chaotic", "liminal"];

/** @type {Record<string, string>} The game's words, where they are not ours. */
const WORDING = {
  "specials drain": "drains",
  "specials slow": "slows",
  "specials petrify": "petrifies",
  "specials absorb25": "absorb",
  "specials absorb40": "absorb",
  "terrains swamp_water": "Swamp",
  "terrains reef": "Coastal Reef",
  "factions Default era": "Default",
  "factions Default era + Dunefolk": "Default + Dunefolk",
};

/** @type {Record<string, string>} What tells apart two rules that the game gives one name. */
export const SUFFIXES = { absorb25: " 25%", absorb40: " 40%" };

const titled = (/** @type {string} */ id) => id.replaceAll("_", " ").replace(/\b\w/g, (letter) => letter.toUpperCase());

/**
 * @param {Fields} layer
 * @param {string} [ownDomain] A campaign's.
 * @returns {Name[]}
 */
function namesIn(layer, ownDomain) {
  /** @type {Name[]} */
  const names = [];
  /** @type {(section: string, key: string, words: string, contexts: string[], ...domains: string[]) => void} */
  const add = (section, key, words, contexts, ...domains) => {
    const messages = contexts.map((context) => context + (WORDING[`${section} ${key}`] ?? words));
    names.push({ section, key, messages, domains: ownDomain ? [ownDomain, ...domains] : domains, isCore: !ownDomain });
  };
  const genders = ["", "male^", "female^"];
  for (const unit of layer.units ?? []) {
    for (const name of [unit.name ?? unit.id, unit.female_name].filter(Boolean)) {
      add("units", name, name, genders, "wesnoth-units");
    }
    if (unit.variation && unit.variation_name) {
      add("variations", unit.variation, unit.variation_name, ["wc_variation^", "variation^", ""], "wesnoth-units");
    }
    for (const { id, name = id } of unit.weapons ?? []) add("weapons", name, name, [""], "wesnoth-units", "wesnoth");
  }
  for (const section of ["traits", "specials", "abilities"]) {
    // A second version of a rule would make the name of the first ambiguous.
    const isFirst = (/** @type {Fields} */ rule) => !/_\d+$/.test(rule.name);
    for (const { name, label } of (layer[section] ?? []).filter(isFirst)) {
      add(section, name, label ?? name, genders, "wesnoth-help", "wesnoth-units");
    }
  }
  for (const { name } of layer.races ?? []) {
    const isAlsoSingular = ["Undead", "Mechanical", "Dunefolk"].includes(name);
    add("races", name, name, isAlsoSingular ? ["race+plural^"] : ["race+plural^", "race^"], "wesnoth-help");
  }
  for (const { name } of [...(layer.factions ?? []), ...(layer.eras ?? [])]) {
    add("factions", name, name, [""], "wesnoth-multiplayer");
  }
  for (const { id } of layer.terrains ?? []) add("terrains", id, titled(id), [""], "wesnoth-lib");
  for (const id of layer.damage_types ?? []) add("damage types", id, id, [""], "wesnoth");
  for (const id of layer.ranges ?? []) add("ranges", id, id, [""], "wesnoth");
  for (const id of layer.times ?? []) add("times", id, titled(id), [""], "wesnoth-help");
  for (const id of layer.alignments ?? []) add("alignments", id, id, genders, "wesnoth");
  return names;
}

/**
 * @param {string} file Markup, as the generator exports it.
 * @param {RegExp} tags
 * @returns {string[]} The `name` of each such tag.
 */
function namesOfTags(file, tags) {
  const [open, names] = [/** @type {string[]} */ ([]), new Set()];
  for (const line of fs.readFileSync(new URL(file, DATA), "utf8").split("\n")) {
    if (line.startsWith("[/")) open.pop();
    else if (line.startsWith("[")) open.push(line);
    else if (tags.test(open.join(""))) names.add(line.match(/^name="?(.*?)"?$/)?.[1]);
  }
  return [...names].filter(Boolean).sort();
}

/**
 * @param {Name[]} known
 * @param {string} dataPath The game's.
 * @returns {Name[]} What only a board or a campaign's title shows. A language need not have these to be exported.
 */
function furtherNames(known, dataPath) {
  const schedules = fs.readFileSync(path.join(dataPath, "data/core/macros/schedules.cfg"), "utf8");
  const times = Array.from(schedules.matchAll(/\bname\s*=\s*_\s*"(.*)"/g), ([, time = ""]) => time);
  /** @type {(section: string, ...domains: string[]) => (key: string) => Name} */
  const name =
    (section, ...domains) =>
    (key) => ({ section, key, messages: [key], domains, isCore: false });
  const isNew = (/** @type {string} */ power) =>
    !known.some(({ section, key }) => key === power && ["specials", "abilities"].includes(section));
  return [
    ...times.map(name("times", "wesnoth-help")).map((time) => ({ ...time, key: time.key.toLowerCase() })),
    ...namesOfTags("core.cfg", /\[terrain_type\]$/).map(name("grounds", "wesnoth-lib")),
    ...namesOfTags("core.cfg", /\[(specials|abilities)\]\[\w+\]$/)
      .filter(isNew)
      .map(name("powers", "wesnoth-help", "wesnoth-units")),
  ];
}

/**
 * @param {string} dataPath The game's.
 * @returns {Name[]} The core's names, then each campaign's.
 */
export function allNames(dataPath) {
  const core = namesIn({ ...read("core.json"), times: TIMES, alignments: ALIGNMENTS });
  const campaigns = read("campaigns.json").flatMap((/** @type {Fields} */ { id, name }) => {
    const main = fs.readFileSync(path.join(dataPath, "data/campaigns", id, "_main.cfg"), "utf8");
    const domain = main.match(/^#textdomain (\S+)/m)?.[1] ?? "wesnoth";
    const title = { section: "campaigns", key: name, messages: [name], domains: [domain], isCore: false };
    return [...namesIn(read(`campaigns/${id}.json`), domain), title];
  });
  return [...core, ...campaigns, ...furtherNames(core, dataPath)];
}
