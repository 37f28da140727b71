// Times game.js on an add-on, against the game's preprocessor where the game is installed: node bench/addon.mjs ZIP
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { findGame } from "../scripts/game/run.mjs";
import { loadGames } from "../scripts/lib/build.mjs";
import { unzip, zip } from "../scripts/lib/zip.mjs";

const ROUNDS = 5;
const COPIES = [1, 2, 5, 10];

const [file, mode] = process.argv.slice(2);
if (!file) throw new Error("usage: node bench/addon.mjs ZIP");
const bytes = fs.readFileSync(file);
const { openAddon } = await loadGames();

/** @param {() => unknown} work */
async function time(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** @param {() => number | Promise<number>} measure */
async function median(measure) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) times.push(await measure());
  return Math.round(/** @type {number} */ (times.sort((one, other) => one - other)[ROUNDS >> 1]));
}

if (mode === "--cold") {
  console.log(await time(() => openAddon(bytes)));
  process.exit();
}

/** @type {Record<string, number>} */
const reports = {};
const addon = await openAddon(bytes, {
  onProgress: ({ stage }) => Object.assign(reports, { [stage]: (reports[stage] ?? 0) + 1 }),
});
console.log(`${addon.name}: ${addon.units.length} types, ${addon.notes.length} notes; reports of progress:`, reports);

const all = [...unzip(bytes)].filter(([name]) => !name.split("/").includes(".."));
const mains = all.map(([name]) => name).filter((name) => path.basename(name) === "_main.cfg");
const root = (mains.sort((one, other) => one.length - other.length)[0] ?? "").slice(0, -"_main.cfg".length);
const files = all
  .filter(([name]) => name.startsWith(root))
  .map(([name, body]) => ({ name: name.slice(root.length), body }));

/**
 * The game's whole run, and what it takes without the add-on: starting, and reading the core's macros.
 * @param {string} game
 */
async function timeGame(game) {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "skirmish-bench-"));
  const folder = path.join(home, "data/add-ons", addon.id);
  for (const { name, body } of [...files, { name: "../empty.cfg", body: "" }]) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), body);
  }
  const expand = (/** @type {string} */ name) => () =>
    time(() => {
      const flags = ["--userdata-dir", home, "--no-log-to-file", "--preprocess-defines", "MULTIPLAYER,NORMAL"];
      const { status } = spawnSync(game, [...flags, "--preprocess", path.join(folder, name), path.join(home, "out")], {
        env: { ...process.env, HOME: home },
      });
      if (status !== 0) throw new Error(`The game could not expand ${name}`);
    });
  try {
    return {
      "wesnoth --preprocess": await median(expand("_main.cfg")),
      "the same, on an empty file": await median(expand("../empty.cfg")),
    };
  } finally {
    fs.rmSync(home, { recursive: true });
  }
}

const game = findGame();
const cold = () => Number(execFileSync(process.execPath, [import.meta.filename, file, "--cold"], { encoding: "utf8" }));
console.log(`Milliseconds, the median of ${ROUNDS} runs`);
console.table({
  "openAddon, in a new process": await median(cold),
  "openAddon, again": await median(() => time(() => openAddon(bytes))),
  ...(game ? await timeGame(game) : {}),
});

/**
 * The add-on's text so many times over, each copy under its own name and with its own types.
 * @param {number} count
 */
function multiplied(count) {
  const ids = new Set(addon.units.map(({ unit }) => unit));
  const copy = (/** @type {number} */ number) =>
    files
      .filter(({ name }) => name.endsWith(".cfg"))
      .map(({ name, body }) => {
        const text = body.toString().replaceAll(`add-ons/${addon.id}`, `add-ons/${addon.id}${number}`);
        const renamed = text.replace(/(?<=[=,]\s*"?)[^=,"\r\n]+/g, (word) =>
          ids.has(word.trim()) ? `${word.trim()} ${number}` : word,
        );
        return /** @type {const} */ ([`${addon.id}${number}/${name}`, Buffer.from(renamed)]);
      });
  return new Map(Array.from({ length: count }, (_, number) => copy(number)).flat());
}

const growth = [];
for (const copies of COPIES) {
  const texts = multiplied(copies);
  const packed = zip(texts);
  const types = (await openAddon(packed)).units.length;
  const ms = await median(() => time(() => openAddon(packed)));
  growth.push({ copies, files: texts.size, types, ms, msPerCopy: Math.round(ms / copies) });
}
console.table(growth);
