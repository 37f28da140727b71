// Times game.js on the saves in a folder: node bench/saves.mjs FOLDER [PATTERN] [TIMES]
// TIMES is a JSON file that gives each save's name the game's own `predictingSeconds` for the same attacks.
import fs from "node:fs";
import path from "node:path";
import { loadGames } from "../scripts/lib/build.mjs";

const ROUNDS = 5;

const [folder, pattern = "", timesFile] = process.argv.slice(2);
if (!folder) throw new Error("usage: node bench/saves.mjs FOLDER [PATTERN] [TIMES]");
/** @type {Record<string, {predictingSeconds: number}>} */
const times = timesFile ? JSON.parse(fs.readFileSync(timesFile, "utf8")) : {};
const names = fs.readdirSync(folder).filter((name) => /(?<!\.json)\.(gz|bz2)$/.test(name) && name.match(pattern));
const { openGame } = await loadGames();

const rounds = [];
for (let round = 0; round < ROUNDS; round++) {
  const sums = { attacks: 0, attacksMs: 0, slowestOpenMs: 0 };
  for (const name of names) {
    const bytes = fs.readFileSync(path.join(folder, name));
    const start = performance.now();
    const game = await openGame(bytes);
    game.position();
    const opened = performance.now();
    sums.attacks += game.attacks().length;
    sums.attacksMs += performance.now() - opened;
    sums.slowestOpenMs = Math.max(sums.slowestOpenMs, opened - start);
  }
  rounds.push(sums);
}
const gameMs = names.reduce((sum, name) => sum + 1000 * (times[name]?.predictingSeconds ?? Number.NaN), 0);
console.log(`${names.length} saves; the first round is cold`);
console.table(rounds.map((sums) => ({ ...sums, ...(gameMs ? { gameMs, timesAsFast: gameMs / sums.attacksMs } : {}) })));
