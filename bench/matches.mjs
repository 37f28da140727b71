// Lets `bestTurn` play matches against the AI of an installed Wesnoth 1.18:
// node bench/matches.mjs [--games 100] [--seed 1] [--maps Hamlets,…] [--fog]
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { findGame, linesOfGame, toLua } from "../scripts/game/run.mjs";
import { loadGames } from "../scripts/lib/build.mjs";

const FACTIONS = ["Loyalists", "Rebels", "Northerners", "Undead", "Knalgan Alliance", "Drakes"];
const TURNS = 30;
const FOLDER = "data/add-ons/skirmish";

const ERA = `#ifdef MULTIPLAYER
[era]
    id=skirmish
    name=Skirmish
    {ERA_DEFAULT}
    [event]
        name=preload
        [lua]
            code=<<wesnoth.dofile("~add-ons/skirmish/match.lua")>>
        [/lua]
    [/event]
[/era]
#endif
`;

/** A scenario's scripts cannot save the game, so a plugin does that whenever the next file `saveN` appears. */
const PLUGIN = `return function()
  local wanted = 1
  while true do
    local _, context, screen = coroutine.yield()
    if screen.name == "Dialog" then
      context.skip_dialog({})
    elseif screen.name == "Game" and filesystem.have_file("~add-ons/skirmish/save" .. wanted) then
      context.save_game({ filename = "position" })
      coroutine.yield()
      std_print("@saved " .. wanted)
      wanted = wanted + 1
    end
  end
end`;

const { values: options } = parseArgs({
  options: {
    games: { type: "string", default: "100" },
    seed: { type: "string", default: "1" },
    maps: { type: "string", default: "Den_of_Onis,Hamlets,The_Freelands,Weldyn_Channel,Sablestone_Delta" },
    fog: { type: "boolean", default: false },
  },
});
const [games, seed, maps] = [Number(options.games), Number(options.seed), options.maps.split(",")];
const program = findGame();
if (!program) throw new Error("No game was found. Install Wesnoth 1.18, or set WESNOTH to its program.");
const { openGame } = await loadGames();

/**
 * @param {string} save
 * @returns {Promise<string>} The steps of the best plan as Lua, with each hex as a table.
 */
async function planFor(save) {
  const { steps } = await (await openGame(fs.readFileSync(save))).bestTurn();
  const withHexes = JSON.parse(JSON.stringify(steps), (key, value) => {
    if (!["from", "via", "target"].includes(key)) return value;
    const [x, y] = value.split(",").map(Number);
    return { x, y };
  });
  return `return ${toLua(withHexes)}`;
}

/**
 * Both sides have the same faction. Each map and faction is played from both sides, with the same dice.
 * @param {string} program
 * @param {number} number
 * @returns {Promise<boolean>} Whether the advised side has won.
 */
async function play(program, number) {
  const [pair, side] = [Math.floor(number / 2), (number % 2) + 1];
  const [map, faction] = [maps[pair % maps.length], FACTIONS[(pair + Math.floor(pair / 30)) % FACTIONS.length]];
  const files = {
    "plugin.lua": PLUGIN,
    [`${FOLDER}/_main.cfg`]: ERA,
    [`${FOLDER}/match.lua`]: fs.readFileSync(new URL("match.lua", import.meta.url)),
    [`${FOLDER}/match_input.lua`]: `return ${toLua({ side, turns: TURNS, fog: options.fog })}`,
  };
  const sides = [1, 2].flatMap((own) => ["--controller", `${own}:ai`, "--side", `${own}:${faction}`]);
  const flags = ["--multiplayer", "--era", "skirmish", "--scenario", `multiplayer_${map}`, ...sides];
  for await (const { line, home } of linesOfGame(program, files, [...flags, "--rng-seed", `${1000 * seed + pair}`])) {
    const [word, count] = line.split(" ");
    const file = (/** @type {string} */ name) => path.join(home, FOLDER, name);
    if (word === "@plan") fs.writeFileSync(file(`save${count}`), "");
    if (word === "@saved") {
      // The game must not find the plan half written.
      fs.writeFileSync(file("plan"), await planFor(path.join(home, "saves/position.gz")));
      fs.renameSync(file("plan"), file(`plan${count}.lua`));
    }
    if (word === "@won" || word === "@lost") {
      console.log(`${map}, ${faction}, side ${side}: ${word.slice(1)} in turn ${count}`);
      return word === "@won";
    }
  }
  return false;
}

let [started, won] = [0, 0];
const players = Array.from({ length: os.availableParallelism() }, async () => {
  while (started < games) if (await play(program, started++)) won++;
});
await Promise.all(players);
console.log(`Won ${won} of ${games}`);
