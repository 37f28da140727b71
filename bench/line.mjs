// Measures the memory that a tried line takes in game.js: node bench/line.mjs SAVE [STEPS]
// The save must need no campaign, add-on or choice of viewer.
import fs from "node:fs";
import path from "node:path";
import { DIST, loadGames } from "../scripts/lib/build.mjs";

// The page sends its questions in postcard's format. These are the indices of variants in crates/session.
const TOPIC = { open: 0, position: 1, attacks: 5, plan: 11 };
const [OPEN_FILE, OPENED, PUT, DANGER, OK, NO_MOMENT] = [0, 3, 7, 1, 0, 0];
/** The effort that the page allows for the figure on a unit. */
const QUICK = [20, 0, 0, 0];

/** @type {(number: number) => number[]} */
const varint = (number) => (number < 128 ? [number] : [128 + (number % 128), ...varint(Math.floor(number / 128))]);
/** @type {(bytes: Uint8Array) => number[]} */
const counted = (bytes) => [...varint(bytes.length), ...bytes];
/** @type {(hex: string) => number[]} */
const hexBytes = (hex) => hex.split(",").flatMap((number) => varint(2 * Number(number)));

const [file, steps = "100"] = process.argv.slice(2);
if (!file) throw new Error("usage: node bench/line.mjs SAVE [STEPS]");
// game.js answers only questions that start with the name of its release, which the page holds.
const modules = fs.readdirSync(DIST).filter((name) => name.endsWith(".wasm"));
const code = modules.map((name) => fs.readFileSync(path.join(DIST, name), "latin1")).join();
const release = code.match(/skirmish-[0-9a-f]{16}/)?.[0] ?? "";
const { openGame, startSession } = await loadGames();
const save = fs.readFileSync(file);
const { side, units } = (await openGame(save)).position();
const session = await startSession();
/** @type {number[][]} */
const line = [];

/** @type {(topic: number, question: number[]) => Uint8Array} */
function ask(topic, question) {
  const head = [...counted(Buffer.from(release)), topic, NO_MOMENT, ...varint(line.length), ...line.flat()];
  const answer = session.answer(Uint8Array.from(head.concat(question)));
  if (answer[0] !== OK) throw new Error(`Question ${topic} failed at step ${line.length}: ${Buffer.from(answer)}`);
  return answer;
}

/**
 * Asks what the page does after a step: the position, and a unit's attacks and danger.
 * @param {string} hex
 */
function askAbout(hex) {
  ask(TOPIC.position, []);
  ask(TOPIC.attacks, hexBytes(hex));
  ask(TOPIC.plan, [DANGER, ...hexBytes(hex), 0, ...QUICK]);
}

if (ask(TOPIC.open, [OPEN_FILE, ...counted(save)])[1] !== OPENED) throw new Error("The save needs more to open.");
const own = units.filter((unit) => unit.side === side && unit.reach.length > 1);
for (const unit of own) askAbout(unit.hex);
const [before, start] = [process.memoryUsage(), performance.now()];

// Each step moves the next of the side's units to another free hex of the reach that it started with.
for (let step = 0; step < Number(steps); step++) {
  const unit = own[step % own.length];
  const free = unit?.reach.filter((hex) => units.every((other) => other.hex !== hex)) ?? [];
  const to = free[step % free.length] ?? unit?.hex;
  if (!unit || !to) throw new Error("The side to move has no unit that can move.");
  line.push([PUT, ...hexBytes(unit.hex), ...hexBytes(to)]);
  unit.hex = to;
  askAbout(to);
}

const after = process.memoryUsage();
/** @param {"rss" | "external"} kind */
const added = (kind) => `${((after[kind] - before[kind]) / 1e6).toFixed(1)} MB`;
console.log(`${steps} steps took ${Math.round(performance.now() - start)} ms`);
console.log(`They added ${added("external")} of wasm memory and buffers, and ${added("rss")} to the whole process`);
