// Takes the pictures that the page uses from game-icons.net's set, and writes them as small paths.
import fs from "node:fs";
import { createRequire } from "node:module";
import { optimize } from "svgo";

/** @type {{icons: Record<string, {body: string}>}} */
const { icons } = createRequire(import.meta.url)("@iconify-json/game-icons/icons.json");

/** For each kind of thing, an icon's name and what it stands for. A weapon goes by a word of its name. */
const CHOICES = {
  race: {
    "visored-helm": "human",
    "elf-helmet": "elf",
    "dwarf-face": "dwarf",
    "orc-head": "orc",
    "goblin-head": "goblin",
    troll: "troll",
    ogre: "ogre",
    "death-skull": "undead",
    "evil-tree": "wose",
    "dragon-head": "drake",
    "horse-head": "horse",
    bat: "bats",
    cog: "mechanical",
    "monster-grasp": "monster",
    raven: "raven",
    "wolf-head": "wolf",
    turban: "dunefolk",
    "eagle-head": "falcon gryphon",
    mermaid: "merman",
    cobra: "naga",
    gecko: "lizard",
    "hooded-figure": "other",
  },
  weapon: {
    broadsword: "sword longsword greatsword saber scimitar blade baneblade cleaver",
    "battle-axe": "axe hatchet pick halberd frenzy",
    "barbed-spear": "spear lance pike javelin jarid pitchfork trident",
    "high-shot": "bow longbow",
    crossbow: "crossbow ballista",
    "flanged-mace": "mace club flail star hammer",
    "wizard-staff": "staff",
    "plain-dagger": "dagger knives",
    sling: "sling rock bolas",
    fangs: "fangs bite jaw beak tusk pincers",
    "claw-slashes": "claws claw talon",
    fist: "fist touch crush slam kick",
    hoof: "hooves trample",
    "vine-whip": "ensnare entangle thorns gossamer net web",
    musket: "thunderstick dragonstaff",
    "round-shield": "shield",
  },
  damage: {
    "sword-slice": "blade",
    arrowhead: "pierce",
    "hammer-drop": "impact",
    flame: "fire",
    "snowflake-2": "cold",
    sparkles: "arcane other",
  },
  range: { "crossed-swords": "melee", "on-target": "ranged other" },
  terrain: {
    grass: "flat other",
    "pine-tree": "forest",
    hills: "hills",
    peaks: "mountains",
    house: "village",
    castle: "castle",
    "cave-entrance": "cave",
    "mushroom-gills": "fungus",
    cactus: "sand",
    "snowflake-2": "frozen",
    reed: "swamp_water",
    "water-drop": "shallow_water",
    coral: "reef",
    "big-wave": "deep_water",
    hole: "unwalkable",
  },
  time: { sunrise: "dawn", sun: "day", sunset: "dusk", moon: "night", torch: "other" },
  sign: {
    hearts: "hp",
    snail: "slowed",
    "poison-bottle": "poisoned",
    backstab: "flanking",
    "potion-ball": "potion",
    barbute: "hero",
    "death-skull": "death",
  },
};

/** @type {Map<string, string[]>} */
const keysByIcon = new Map();
for (const [kind, choices] of Object.entries(CHOICES)) {
  for (const [icon, ids] of Object.entries(choices)) {
    keysByIcon.set(icon, [...(keysByIcon.get(icon) ?? []), ...ids.split(" ").map((id) => `${kind}:${id}`)]);
  }
}

/**
 * @param {string} name
 * @returns {string} Its outline in a box of 256, in whole units, which is finer than it is ever drawn.
 */
function outline(name) {
  const body = icons[name]?.body.replaceAll("<path ", '<path transform="scale(.5)" ');
  if (!body) throw new Error(`There is no icon called ${name}`);
  const { data } = optimize(`<svg xmlns="http://www.w3.org/2000/svg">${body}</svg>`, { floatPrecision: 0 });
  return [...data.matchAll(/ d="([^"]+)"/g)].map((found) => found[1]?.replace(/^m/, "M0 0m")).join("");
}

const lines = [...keysByIcon].map(([icon, keys]) => `${keys.join(" ")}|${icon}|${outline(icon)}`);
const credit =
  "# Icons from game-icons.net, by Lorc, Delapouite and its other artists, CC BY 3.0, simplified. Generated.";
const file = new URL("../../src/components/icons/pictures.txt", import.meta.url);
fs.writeFileSync(file, `${[credit, ...lines].join("\n")}\n`);
