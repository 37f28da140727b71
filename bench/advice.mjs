// Times `bestTurn` on the saves in a folder, or `review` on its replays: node bench/advice.mjs FOLDER [PATTERN] [--review]
import fs from "node:fs";
import path from "node:path";
import { loadGames } from "../scripts/lib/build.mjs";

const [folder = "", pattern = ""] = process.argv.slice(2).filter((word) => word !== "--review");
if (!folder) throw new Error("usage: node bench/advice.mjs FOLDER [PATTERN] [--review]");
const names = fs.readdirSync(folder).filter((name) => /(?<!\.json)\.(gz|bz2)$/.test(name) && name.match(pattern));
const { openGame } = await loadGames();

/** @typedef {import("../web/game/game.js").Game} Game */

/** @param {Game} game */
async function timeBestTurn(game) {
  const start = performance.now();
  const { value } = await game.bestTurn();
  const ms = Math.round(performance.now() - start);
  const withMore = (await game.bestTurn({ effort: 1000 })).value;
  return {
    units: game.position().units.length,
    ms,
    gold: value.toFixed(1),
    withTenTimesTheEffort: withMore.toFixed(1),
  };
}

/**
 * The first turn's progress is reported once the record has been followed, and the luck of all fights is known.
 * @param {Game} game
 */
async function timeReview(game) {
  const start = performance.now();
  let luckMs = 0;
  const onProgress = () => {
    luckMs ||= Math.round(performance.now() - start);
  };
  const { turns, fights } = await game.review({ onProgress });
  return { turns: turns.at(-1)?.turn, fights: fights.length, luckMs, ms: Math.round(performance.now() - start) };
}

const time = process.argv.includes("--review") ? timeReview : timeBestTurn;
const rows = [];
for (const name of names) {
  const game = await openGame(fs.readFileSync(path.join(folder, name)));
  rows.push({ name, ...(await time(game)), peakMB: Math.round(process.resourceUsage().maxRSS / 1024) });
}
console.table(rows);
