// Has the game load the unit types on the standard input, and prints a line for each: node types.mjs ID...
import fs from "node:fs";
import { findGame, runInGame } from "./run.mjs";

const game = findGame();
if (!game) throw new Error("Battle for Wesnoth 1.18 is not installed");
console.log((await runInGame(game, "types.lua", process.argv.slice(2), fs.readFileSync(0, "utf8"))).join("\n"));
