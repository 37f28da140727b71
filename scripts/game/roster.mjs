// Writes engine/data/ from an installed game.
import fs from "node:fs";
import path from "node:path";
import { askFlag, findGame, runInGame } from "./run.mjs";

const game = findGame();
if (!game) throw new Error("Install Battle for Wesnoth 1.18, or set WESNOTH to its program");

const credit = `# Names and numbers from Battle for Wesnoth ${askFlag(game, "--simple-version")}, \
by its contributors, GPL-2.0-or-later. Written by scripts/update-roster.`;

/**
 * @param {string} name
 * @param {string[]} lines
 */
function write(name, lines) {
  fs.writeFileSync(new URL(`../../crates/engine/data/${name}`, import.meta.url), `${[credit, ...lines].join("\n")}\n`);
  console.log(`engine/data/${name}: ${lines.length} lines`);
}

const folder = path.join(askFlag(game, "--data-path"), "data/multiplayer/factions");
const factions = fs
  .readdirSync(folder)
  .filter((file) => file.endsWith("-default.cfg"))
  .sort()
  .map((file) => fs.readFileSync(path.join(folder, file), "utf8"))
  .map((text) => [/^\s*name=\s*_\s*"(.*)"/m, /^\s*recruit=(.*)/m].map((line) => text.match(line)?.[1]).join("|"));

write("units.txt", await runInGame(game, "roster.lua"));
write("factions.txt", factions);
