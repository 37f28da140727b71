// Times game.js on the saves in a folder: node bench/saves.mjs FOLDER [PATTERN] [TIMES] [--tactics]
// TIMES is a JSON file that gives saves' names the game's own `predictingSeconds` for so many `predictions`.
import fs from "node:fs";
import path from "node:path";
import { loadGames } from "../scripts/lib/build.mjs";

const ROUNDS = 5;
const SCHEDULING = "/proc/thread-self/schedstat";

const [folder = "", pattern = "", timesFile] = process.argv.slice(2).filter((word) => word !== "--tactics");
if (!folder) throw new Error("usage: node bench/saves.mjs FOLDER [PATTERN] [TIMES] [--tactics]");
/** @type {Record<string, {predictingSeconds: number, predictions: number}>} */
const times = timesFile ? JSON.parse(fs.readFileSync(timesFile, "utf8")) : {};
const names = fs.readdirSync(folder).filter((name) => /(?<!\.json)\.(gz|bz2)$/.test(name) && name.match(pattern));
const { openGame } = await loadGames();

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** How long this thread has waited for a core, in milliseconds, where the system tells. */
function waited() {
  return fs.existsSync(SCHEDULING) ? Number(fs.readFileSync(SCHEDULING, "utf8").split(" ")[1]) / 1e6 : 0;
}

async function timeAttacks() {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const sums = { attacks: 0, attacksMs: 0, ofThatWaitingMs: 0, slowestOpenMs: 0 };
    for (const name of names) {
      const bytes = fs.readFileSync(path.join(folder, name));
      const start = performance.now();
      const game = await openGame(bytes);
      game.position();
      const [opened, waitedBefore] = [performance.now(), waited()];
      sums.attacks += game.attacks().length;
      sums.ofThatWaitingMs += waited() - waitedBefore;
      sums.attacksMs += performance.now() - opened;
      sums.slowestOpenMs = Math.max(sums.slowestOpenMs, opened - start);
    }
    rounds.push(sums);
  }
  const gameMs = 1000 * sum(names.map((name) => times[name]?.predictingSeconds ?? Number.NaN));
  console.log(`${names.length} saves; the first round is cold`);
  console.table(
    rounds.map((sums) => ({ ...sums, ...(gameMs ? { gameMs, timesAsFast: gameMs / sums.attacksMs } : {}) })),
  );
}

/**
 * The danger of each unit of the side to move, and the kill of each of its enemies.
 * @param {import("../web/game/game.js").Game} game
 */
function plansOf(game) {
  const { side, units } = game.position();
  return units.flatMap((unit) => {
    try {
      return [unit.side === side ? game.danger(unit.hex) : game.kill(unit.hex)];
    } catch (error) {
      if (String(error).includes("no enemy")) return [];
      throw error;
    }
  });
}

async function timeTactics() {
  const known = Object.values(times);
  const predictionMs =
    (1000 * sum(known.map((one) => one.predictingSeconds))) / sum(known.map((one) => one.predictions));
  const rows = [];
  for (const name of names) {
    const game = await openGame(fs.readFileSync(path.join(folder, name)));
    const [start, used] = [performance.now(), process.cpuUsage()];
    const plans = plansOf(game);
    const [ms, cpuMs] = [performance.now() - start, sum(Object.values(process.cpuUsage(used))) / 1000];
    const exact = plans.filter((plan) => plan.exact).length;
    const against = predictionMs ? { predictions: Math.round(cpuMs / predictionMs) } : {};
    rows.push({ name, searches: plans.length, exact, ms: Math.round(ms), cpuMs: Math.round(cpuMs), ...against });
  }
  console.table(rows);
  console.log(`All searches took ${sum(rows.map((row) => row.cpuMs))} ms of CPU time`);
  if (predictionMs) console.log(`One of the game's predictions takes ${(1000 * predictionMs).toFixed(0)} µs`);
  console.log(`The process peaked at ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
}

await (process.argv.includes("--tactics") ? timeTactics() : timeAttacks());
