// Runs the exporter on an installed game.
import { execFileSync } from "node:child_process";
import { askFlag, findGame } from "./run.mjs";

const game = findGame();
if (!game) throw new Error("Install Battle for Wesnoth 1.18, or set WESNOTH to its program");

const about = [game, askFlag(game, "--data-path"), askFlag(game, "--simple-version")];
execFileSync("cargo", ["run", "--quiet", "--package", "skirmish-export", "--", ...about], { stdio: "inherit" });
