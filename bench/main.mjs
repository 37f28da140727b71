// Prints every figure that is measured on the release build.
import os from "node:os";
import { findGame, runInGame } from "../scripts/game/run.mjs";
import { load } from "../scripts/lib/build.mjs";
import { measurePage } from "./page.mjs";
import { ARMED, answers, LIMITS, rosterFights, SIX_ON_A_TROLL } from "./requests.mjs";

/** The best of several passes counts, for the game too, since other work on the machine only ever adds time. */
const PASSES = 5;

/**
 * @param {() => unknown} work
 * @returns {number} Microseconds of CPU time, in all threads.
 */
function cpuTime(work) {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return user + system;
}

async function measureCalls() {
  const { api } = await load();
  const game = findGame();
  const lists = [rosterFights(1000, true), rosterFights(1000, false)];
  const everyone = ARMED.map(({ unit }) => ({ unit }));
  const [fights = []] = lists;
  const tenTimes = Array(10).fill(fights).flat();
  const passes = [];
  for (let pass = 0; pass < PASSES; pass++) {
    const lines = game ? await runInGame(game, "time.lua", { lists, repeats: 10 }) : [];
    passes.push([
      cpuTime(() => tenTimes.forEach(api.fight)) / tenTimes.length,
      cpuTime(() => api.matchups({ attackers: everyone, defenders: everyone })) / everyone.length ** 2,
      cpuTime(() => api.plan(SIX_ON_A_TROLL)),
      ...lines.map(Number),
    ]);
  }
  const best = passes.reduce((best, pass) => best.map((time, index) => Math.min(time, pass[index] ?? time)));
  const [fight = 0, cell = 0, plan = 0, gameFight, gameCell] = best;
  console.log(
    `fight: ${fight.toFixed(1)} µs\nmatchups: ${cell.toFixed(2)} µs a cell\nplan: ${(plan / 1000).toFixed(1)} ms`,
  );
  if (!gameFight || !gameCell) return console.log("No Wesnoth 1.18 was found, so there is no baseline.");
  console.log(
    `The game: ${gameFight.toFixed(1)} µs on the same fights, ${gameCell.toFixed(1)} µs on a sample of the cells`,
  );
  console.log(`  fight is ${(gameFight / fight).toFixed(1)}× as fast, and matchups ${(gameCell / cell).toFixed(1)}×`);
  console.log(`  plan takes the time of ${Math.round(plan / gameFight)} predictions`);
}

async function measureLimits() {
  const { api, memory } = await load();
  const runs = LIMITS.map((limit) => {
    const start = performance.now();
    return { name: limit.name, isAnswered: answers(limit, api), ms: Math.round(performance.now() - start) };
  });
  const refused = runs.filter((run) => !run.isAnswered).length;
  console.log(
    `${runs.length} requests at the limits, ${refused} refused, in ${(memory.buffer.byteLength / 1e6).toFixed(1)} MB`,
  );
  for (const run of runs.sort((one, other) => other.ms - one.ms).slice(0, 5)) {
    console.log(`  ${run.ms} ms, ${run.isAnswered ? "answered" : "refused"}: ${run.name}`);
  }
}

const parts = { calls: measureCalls, limits: measureLimits, page: measurePage };
console.log(`${os.cpus()[0]?.model}, ${os.availableParallelism()} cores, Node ${process.version}`);
for (const [name, measure] of Object.entries(parts)) {
  if (process.argv.length === 2 || process.argv.includes(name)) await measure();
}
