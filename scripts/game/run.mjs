// Runs a Lua script inside an installed Battle for Wesnoth 1.18, without a window.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";

const MAP = Array(12).fill(Array(12).fill("Gg").join(", ")).join("\n");

const SCENARIO = `
#ifdef SKIRMISH
[scenario]
    id=skirmish
    map_data="${MAP}"
    victory_when_enemies_defeated=no
    experience_modifier=100
    {DAWN}
${[1, 2].map((side) => `[side]\nside=${side}\nno_leader=yes\ndefeat_condition=never\n[/side]`).join("\n")}
    [event]
        name=start
        [lua]
            code=<<
                local ok, fault = pcall(wesnoth.dofile, "~add-ons/skirmish/script.lua")
                std_print(ok and "@done" or "@error " .. tostring(fault))
            >>
        [/lua]
    [/event]
[/scenario]
#endif
`;

/** @returns {string | undefined} The game's program: `$WESNOTH`, or the one on the PATH. */
export function findGame() {
  const folders = [...(process.env.PATH ?? "").split(path.delimiter), "/usr/games"];
  const candidates = ["wesnoth-1.18", "wesnoth"].flatMap((name) => folders.map((dir) => path.join(dir, name)));
  return process.env.WESNOTH ?? candidates.find((file) => fs.existsSync(file));
}

/**
 * @param {string} game
 * @param {string} flag
 * @returns {string} The last line that the game prints for a flag such as `--data-path`.
 */
export function askFlag(game, flag) {
  const output = execFileSync(game, [flag], { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] });
  return output.trim().split("\n").at(-1) ?? "";
}

/**
 * @param {unknown} value
 * @returns {string}
 */
export function toLua(value) {
  if (Array.isArray(value)) return `{${value.map(toLua)}}`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  return `{${Object.entries(value).map(([key, item]) => `[${toLua(key)}]=${toLua(item)}`)}}`;
}

/** The game runs without a window only when it is given a plugin. This one does nothing. */
const IDLE_PLUGIN = "return function() while true do coroutine.yield() end end";

/**
 * Runs the game in a new home folder until the caller stops reading. A line that starts with `@error` is thrown.
 * @param {string} game
 * @param {Record<string, string | Buffer>} files What the home folder holds. It may have a `plugin.lua`.
 * @param {string[]} flags
 * @returns {AsyncGenerator<{line: string, home: string}>} Each line that the game prints.
 */
export async function* linesOfGame(game, files, flags) {
  const version = askFlag(game, "--simple-version");
  if (!version.startsWith("1.18.")) throw new Error(`${game} is version ${version}, not 1.18`);
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "skirmish-game-"));
  for (const [name, content] of Object.entries({ "plugin.lua": IDLE_PLUGIN, ...files })) {
    fs.mkdirSync(path.dirname(path.join(home, name)), { recursive: true });
    fs.writeFileSync(path.join(home, name), content);
  }
  const quiet = ["--userdata-dir", home, "--userconfig-dir", home, "--no-log-to-file", "--nogui", "--nosound"];
  const child = spawn(game, [...quiet, "--nodelay", "--plugin", path.join(home, "plugin.lua"), ...flags], {
    env: { ...process.env, HOME: home, LANG: "C", SDL_VIDEODRIVER: "dummy", SDL_AUDIODRIVER: "dummy" },
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exited = once(child, "exit");
  try {
    for await (const line of readline.createInterface(child.stdout)) {
      if (line.startsWith("@error ")) throw new Error(line.slice("@error ".length));
      yield { line, home };
    }
    throw new Error("The game ended without answering");
  } finally {
    child.kill("SIGKILL");
    await exited;
    fs.rmSync(home, { recursive: true, force: true });
  }
}

/**
 * @param {string} game
 * @param {string} script A file beside this one. It reads `input.lua` and prints `@line …`.
 * @param {unknown} [input]
 * @param {string} [units] Markup for the game's `[units]`.
 * @returns {Promise<string[]>} The lines that the script printed.
 */
export async function runInGame(game, script, input = {}, units = "") {
  const version = askFlag(game, "--simple-version");
  const files = {
    "data/add-ons/skirmish/_main.cfg": `${SCENARIO}[units]\n${units}\n[/units]\n`,
    "data/add-ons/skirmish/units.cfg": "{core/macros/}\n{core/units.cfg}\n",
    "data/add-ons/skirmish/script.lua": fs.readFileSync(new URL(script, import.meta.url)),
    "data/add-ons/skirmish/input.lua": `return ${toLua(input)}`,
    // Without an era, the game leaves out the add-on's unit types.
    "saves/start": `version="${version}"\nera_id=${units ? "era_default" : ""}\ncampaign_type=scenario\ncampaign_define=SKIRMISH
[carryover_sides_start]\nnext_scenario=skirmish\n[/carryover_sides_start]\n`,
  };
  const lines = [];
  for await (const { line } of linesOfGame(game, files, ["--load", "start"])) {
    if (line === "@done") break;
    if (line.startsWith("@line ")) lines.push(line.slice("@line ".length));
  }
  return lines;
}
