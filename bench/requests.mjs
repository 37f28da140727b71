// The work that is measured.
import fs from "node:fs";

/** @typedef {import("../dist/skirmish.js").Fighter} Fighter */
/** @typedef {import("../scripts/lib/build.mjs").Api} Api */

/** @type {{units: {id: string, hp: number, variation?: string, weapons?: unknown[]}[]}} */
const CORE = JSON.parse(fs.readFileSync(new URL("../data/core.json", import.meta.url), "utf8"));

export const ARMED = CORE.units.flatMap(({ id, hp, variation, weapons }) =>
  weapons && !variation ? [{ unit: id, hp, weapons: weapons.length }] : [],
);

let seed = 1;

/**
 * @param {number} below
 * @returns {number} The next of a fixed series.
 */
function draw(below) {
  seed = (seed * 48271) % 2147483647;
  return seed % below;
}

/**
 * @param {number} count
 * @param {boolean} isVaried Whether HP, terrain and light vary, and not only the units.
 * @returns {{attacker: Fighter, defender: Fighter, light: number}[]}
 */
export function rosterFights(count, isVaried) {
  const terrains = ["flat", "hills", "mountains", "castle", "sand", "shallow_water"];
  /** @type {(attacks: boolean) => Fighter} */
  const fighter = (attacks) => {
    const { unit, hp, weapons } = ARMED[draw(ARMED.length)] ?? { unit: "", hp: 1, weapons: 1 };
    const situation = { terrain: terrains[draw(terrains.length)], ...(draw(2) ? { hp: 1 + draw(hp) } : {}) };
    return { unit, ...(attacks ? { weapon: 1 + draw(weapons) } : {}), ...(isVaried ? situation : {}) };
  };
  const light = () => (isVaried ? 25 * (draw(3) - 1) : 0);
  return Array.from({ length: count }, () => ({ attacker: fighter(true), defender: fighter(false), light: light() }));
}

export const SIX_ON_A_TROLL = {
  attackers: ["Elvish Shaman", "Elvish Fighter", "Elvish Archer", "Mage", "Elvish Scout", "Elvish Captain"],
  defender: { unit: "Troll Warrior", terrain: "mountains" },
};

/** @typedef {{name: string, mustAnswer: boolean, run: (api: Api) => unknown}} Limit */

/** @returns {Limit[]} Fights at the limits, alone and together, with either kind of dice. */
function limitFights() {
  /** @type {Limit[]} */
  const limits = [];
  const kinds = ["", "slow", "drain", "drain,slow"].flatMap((specials) => [specials, `berserk,${specials}`]);
  for (const specials of kinds) {
    const promised = /berserk.*drain/.test(specials) ? 100 : 300;
    const sizes = [
      [promised, 10],
      [300, 99],
      [9999, 10],
      [9999, 99],
    ];
    for (const [hp = 0, strikes = 0] of sizes) {
      for (const [damage = 0, toHit] of [
        [1, 55],
        [2, 95],
        [3, 45],
        [5, 35],
        [7, 55],
        [37, 1],
        [9999, 99],
      ]) {
        for (const rng of /** @type {const} */ (["default", "reduced"])) {
          const attacker = { hp: hp - 1, maxHp: hp, strikes, damage, toHit, specials };
          const request = {
            attacker,
            defender: { ...attacker, damage: Math.min(9999, damage + 2 * (damage % 2)) },
            rng,
          };
          const name = `${hp} HP ${damage}×${strikes} ${toHit}% ${specials} ${rng}`;
          limits.push({ name, mustAnswer: hp === promised && strikes === 10, run: (api) => api.fight(request) });
        }
      }
    }
  }
  return limits;
}

const HERO = { pHP: 1e6, pATT: 1, pDEF: 1, pPOT: 1e4, mHP: 1e6, mATT: 1, mDEF: 2, potionHeal: 1e6 };
const EVERYONE = { attackers: "all", defenders: "all" };
const GIANT = { hp: 9999, damage: 7, strikes: 30, specials: "drain,slow", maxXp: 9999 };
const BERSERKERS = Array(400).fill({ unit: "Dwarvish Berserker", specials: "berserk,drain" });

/** @type {(count: number, base: Fighter) => Fighter[]} */
const crowd = (count, base) => Array.from({ length: count }, (_, index) => ({ ...base, damage: 3 + index }));

/** @type {(damage: number, specials: string) => Fighter} */
const hero = (damage, specials) => ({ hp: 200, damage, strikes: 12, specials });

/** @type {Limit[]} */
export const LIMITS = [
  ...limitFights(),
  { name: "the longest battle", mustAnswer: true, run: (api) => api.battleLog(HERO) },
  { name: "a puzzle near a half", mustAnswer: true, run: (api) => api.deathOdds("a 9999 99 50 200\nb 9999 99 100 1") },
  { name: "the roster", mustAnswer: true, run: (api) => api.matchups(EVERYONE) },
  { name: "the roster, reduced", mustAnswer: true, run: (api) => api.matchups({ ...EVERYONE, rng: "reduced" }) },
  {
    name: "400 a side",
    mustAnswer: true,
    run: (api) =>
      api.matchups({ attackers: Array(400).fill("Dwarvish Lord"), defenders: Array(400).fill("Dwarvish Lord") }),
  },
  {
    name: "400 berserkers a side",
    mustAnswer: false,
    run: (api) => api.matchups({ attackers: BERSERKERS, defenders: BERSERKERS }),
  },
  {
    name: "400 giants a side",
    mustAnswer: false,
    run: (api) =>
      api.matchups({
        attackers: Array(400).fill({ ...GIANT, specials: [], strikes: 99 }),
        defenders: Array(400).fill({ ...GIANT, specials: [], strikes: 99 }),
      }),
  },
  {
    name: "12 on a dragon",
    mustAnswer: true,
    run: (api) =>
      api.assault({
        attackers: ARMED.slice(0, 12).map(({ unit }) => unit),
        defender: { unit: "Fire Dragon", xp: 200 },
      }),
  },
  {
    name: "6 with 3 weapons",
    mustAnswer: true,
    run: (api) =>
      api.plan({
        attackers: ["Lich", "Elvish Sylph", "Elvish Shyde", "Dwarvish Lord", "Necromancer", "Elvish Druid"],
        defender: { unit: "Skeletal Dragon", xp: 200 },
      }),
  },
  { name: "12 giants", mustAnswer: false, run: (api) => api.assault({ attackers: crowd(12, GIANT), defender: GIANT }) },
  {
    name: "12 on a giant",
    mustAnswer: false,
    run: (api) =>
      api.assault({
        attackers: crowd(12, { hp: 9, strikes: 9, specials: "poison" }),
        defender: { ...GIANT, strikes: 1, damage: 9, maxXp: 50 },
      }),
  },
  { name: "6 giants", mustAnswer: false, run: (api) => api.plan({ attackers: crowd(6, GIANT), defender: GIANT }) },
  {
    name: "6 on a giant",
    mustAnswer: false,
    run: (api) =>
      api.plan({
        attackers: crowd(6, {
          hp: 99,
          strikes: 60,
          weapon2Damage: 11,
          weapon2Strikes: 40,
          weapon3Damage: 13,
          weapon3Strikes: 30,
        }),
        defender: { hp: 1900 },
      }),
  },
  {
    name: "heroes' next turn",
    mustAnswer: true,
    run: (api) => api.nextTurn({ attacker: hero(7, "berserk"), defender: hero(8, "slow") }),
  },
  {
    name: "a plan for heroes",
    mustAnswer: true,
    run: (api) =>
      api.plan({ attackers: [hero(7, "berserk"), hero(9, "slow"), hero(11, "")], defender: hero(8, "drain") }),
  },
  {
    name: "a long feud",
    mustAnswer: true,
    run: (api) => api.toTheDeath({ attacker: "Ancient Lich", defender: "Dwarvish Berserker", turns: 50, cycle: true }),
  },
  { name: "giants' feud", mustAnswer: false, run: (api) => api.toTheDeath({ attacker: GIANT, defender: GIANT }) },
  {
    name: "giants' next turn",
    mustAnswer: false,
    run: (api) => api.nextTurn({ attacker: GIANT, defender: GIANT, enemies: crowd(11, GIANT) }),
  },
];

/**
 * @param {Limit} limit
 * @param {Api} api
 * @returns {boolean} Whether it was answered. Any error but the refusal of a large request is thrown on.
 */
export function answers(limit, api) {
  try {
    limit.run(api);
    return true;
  } catch (error) {
    if (error instanceof Error && "field" in error && /too large.*lower/is.test(error.message)) return false;
    throw error;
  }
}
