// Writes data/core.json from an installed game, and stops at any rule that data/rules.json lacks.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { askFlag, findGame, runInGame } from "./run.mjs";

/** @typedef {Record<string, any>} Fields What roster.lua prints. Its lists are objects with numbers for keys. */
/** @typedef {Record<"exposure" | "costs" | "taken", Record<string, number>>} Movetype */

const game = findGame();
if (!game) throw new Error("Install Battle for Wesnoth 1.18, or set WESNOTH to its program");

const DATA = new URL("../../data/", import.meta.url);
const rules = JSON.parse(fs.readFileSync(new URL("rules.json", DATA), "utf8"));
const TERRAINS = rules.terrains.map((/** @type {Fields} */ { id }) => id);
/** Each table's keys, and the game's value for a missing one. */
const TABLES = /** @type {const} */ ([
  ["exposure", TERRAINS, 100],
  ["costs", [...TERRAINS, "impassable"], 99],
  ["taken", rules.damage_types, 100],
]);

/**
 * @param {Fields} fields
 * @returns {Fields} Without what the engine takes for granted.
 */
function pruned(fields) {
  const isSet = (/** @type {any} */ value) => value && (typeof value !== "object" || Object.keys(value).length > 0);
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => isSet(value)));
}

/**
 * @param {Fields[]} known
 * @param {Fields} effects
 * @returns {string[]} The name of each of the game's specials or abilities in rules.json.
 */
function namesOf(known, effects) {
  return Object.values(effects).map(({ tag, id, amount }) => {
    const isSame = (/** @type {Fields} */ rule) =>
      (rule.id ?? rule.name) === (tag === "plague" ? tag : id) && (rule.amount ?? amount) === (amount ?? rule.amount);
    const rule = known.find(isSame);
    if (!rule) throw new Error(`rules.json lacks [${tag}] ${id} with the amount ${amount}`);
    return rule.name;
  });
}

/**
 * @param {Movetype} own
 * @param {Movetype} [base]
 * @returns {Fields} The values that differ from the base's.
 */
function differences(own, base) {
  const table = (/** @type {(typeof TABLES)[number]} */ [name, keys, missing]) => {
    const value = (/** @type {Movetype | undefined} */ of, /** @type {string} */ key) => of?.[name][key] ?? missing;
    const changed = /** @type {string[]} */ (keys).filter((key) => value(own, key) !== value(base, key));
    return [name, Object.fromEntries(changed.map((key) => [key, value(own, key)]))];
  };
  return pruned(Object.fromEntries(TABLES.map(table)));
}

const printed = (await runInGame(game, "roster.lua")).map((line) => JSON.parse(line));
const all = (/** @type {string} */ kind) => printed.filter((fields) => fields.kind === kind);

/** @param {Fields} weapon */
function weaponOf({ id, name, range, damage_type, damage, strikes, accuracy, parry, specials }) {
  const numbers = { range, damage_type, damage, strikes, accuracy, parry };
  return pruned({ id, name: name !== id && name, ...numbers, specials: namesOf(rules.specials, specials) });
}

/** @param {Fields} unit */
function unitOf({ id, name, female_name, variation, variation_name, race, level, cost, hp, xp, moves, ...unit }) {
  const advances_to = Object.values(unit.advances_to);
  return pruned({
    id,
    name: name !== id && name,
    female_name: female_name !== name && female_name,
    variation,
    variation_name: variation_name !== variation && variation_name,
    ...{ race, level, cost, hp, xp, moves, alignment: unit.alignment, advances_to },
    has_amla: unit.has_amla && advances_to.length === 0,
    hatching_xp: unit.hatching_xp,
    traits: Object.values(unit.traits),
    optional_traits: Object.values(unit.optional_traits),
    abilities: namesOf(rules.abilities, unit.abilities),
    movetype: unit.movetype,
    overrides: differences(unit.own, all("movetype").find((movetype) => movetype.id === unit.movetype)?.own),
    weapons: Object.values(unit.weapons).map(weaponOf),
  });
}

/**
 * @param {string} era The end of its factions' file names.
 * @returns {{name: string, recruits: string[]}[]}
 */
function factionsOf(era) {
  const folder = path.join(askFlag(/** @type {string} */ (game), "--data-path"), "data/multiplayer/factions");
  const files = fs.readdirSync(folder).filter((file) => file.endsWith(`-${era}.cfg`));
  return files.sort().map((file) => {
    const text = fs.readFileSync(path.join(folder, file), "utf8");
    const [name = "", recruits = ""] = [/^\s*name=\s*_\s*"(.*)"/m, /^\s*recruit=(.*)/m].map(
      (line) => text.match(line)?.[1],
    );
    return { name, recruits: recruits.split(",").map((id) => id.trim()) };
  });
}

/**
 * @param {string} name
 * @param {string} era
 */
function erasOf(name, era) {
  return [name, `${name} + Dunefolk`].map((shown) => {
    const factions = factionsOf(era).filter((faction) => shown !== name || faction.name !== "Dunefolk");
    return { name: shown, recruits: [...new Set(factions.flatMap((faction) => faction.recruits))], factions };
  });
}

const sections = {
  movetypes: all("movetype").map(({ id, own }) => [id, differences(own)]),
  races: [...new Map(all("race").map(({ id, name }) => [id, { id, name }])).values()],
  factions: factionsOf("default"),
  eras: [...erasOf("Default era", "default"), ...erasOf("Age of Heroes", "aoh")],
  units: all("unit").map(unitOf),
};
const credit = `Names and numbers from Battle for Wesnoth ${askFlag(game, "--simple-version")}, \
by its contributors, GPL-2.0-or-later. Written by scripts/update-roster.`;
const lists = Object.entries(sections).map(
  ([name, items]) => `"${name}":[\n${items.map((item) => JSON.stringify(item)).join(",\n")}\n]`,
);
fs.writeFileSync(new URL("core.json", DATA), `{"credit":${JSON.stringify(credit)},\n${lists.join(",\n")}}\n`);
console.log(`data/core.json: ${sections.units.length} unit types and variations`);

// The first run may only renew the core, which the second has compiled in and reads the campaigns over.
const exporter = ["run", "--quiet", "--package", "skirmish-export", "--", game];
exporter.push(askFlag(game, "--data-path"), askFlag(game, "--simple-version"));
for (let run = 0; run < 2; run++) execFileSync("cargo", exporter, { stdio: "inherit" });
