import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "@playwright/test";
import { loadGames } from "../../scripts/lib/build.mjs";
import { readFolder, zip } from "../../scripts/lib/zip.mjs";

const MARSH = zip(readFolder(path.join(import.meta.dirname, "../addons/Marsh_Folk")));
const FORD = fs.readFileSync(new URL("../saves/ford.cfg", import.meta.url), "utf8");

/** @param {string} text */
const withMain = (text) => zip(new Map([["Own/_main.cfg", Buffer.from(text)]]));

test("a zip gives its units and eras, and tells of its progress", async () => {
  const stages = new Set();
  const addon = await (await loadGames()).openAddon(MARSH, { onProgress: ({ stage }) => stages.add(stage) });
  expect(addon).toMatchObject({ id: "Marsh_Folk", version: "1.2", notes: [], eras: [{ name: "Marsh Era" }] });
  expect(addon.units[0]).toMatchObject({
    unit: "Marsh Wader",
    name: "Wader",
    maxHp: 30,
    resistance: { fire: 20, acid: -20 },
    weapons: [{ id: "gig", damage: 6, strikes: 3 }, { specials: ["poison"] }],
  });
  expect(addon.eras[0]?.factions[1]).toMatchObject({ recruits: ["Marsh Wader", "Marsh Wisp"] });
  expect([...stages]).toEqual(["unpacking", "expanding", "listing"]);
});

test("a save opens with its add-on, and names it without", async () => {
  const { openGame } = await loadGames();
  const needs =
    "campaign_type=multiplayer\ndifficulty=NORMAL\n[multiplayer][addon]\nid=Marsh_Folk\n[/addon][/multiplayer]";
  const save = Buffer.from(`${needs}\n${FORD.replace("Spearman", "Marsh Wader")}`);
  const game = await openGame(save, { addons: [MARSH] });
  expect(game.position()).toMatchObject({ notes: [], units: [{ maxHp: 30, notes: [] }, {}, {}] });
  expect(game.attacks().find((attack) => attack.via === "2,2")?.attacker).toMatchObject({ damage: 7, strikes: 3 });
  expect((await openGame(save)).position().notes).toEqual([expect.stringContaining("Marsh_Folk")]);
});

test("an add-on may come as a tar, and its save in a zip", async () => {
  const { openAddon, openGame } = await loadGames();
  const tar = execFileSync("tar", ["-czf", "-", "-C", path.join(import.meta.dirname, "../addons"), "Marsh_Folk"]);
  expect(await openAddon(tar)).toEqual(await openAddon(MARSH));
  const save = Buffer.from(`campaign_type=multiplayer\ndifficulty=NORMAL\n${FORD.replace("Spearman", "Marsh Wader")}`);
  const game = await openGame(zip(new Map([["saves/ford", save]])), { addons: [tar] });
  expect(game.position().units[0]).toMatchObject({ unit: "Marsh Wader", maxHp: 30 });
});

test("a mainline campaign's unit is fetched for an add-on that includes it", async () => {
  const addon = withMain("[units]{campaigns/Under_the_Burning_Suns/units/monsters/Dust_Devil.cfg}[/units]");
  const { units } = await (await loadGames()).openAddon(addon);
  expect(units).toMatchObject([{ unit: "Dust Devil", level: 1 }]);
});

test("what cannot be read is refused in words", async () => {
  const { openAddon, openGame } = await loadGames();
  await expect(openAddon(Buffer.from(FORD))).rejects.toThrow("no zip");
  await expect(openAddon(withMain("#define A\n#enddef"))).rejects.toThrow("No unit type was found");
  await expect(openAddon(withMain("#define ECHO\n{ECHO}\n#enddef\n{ECHO}"))).rejects.toThrow("“ECHO” leads back");
  await expect(openAddon(withMain(`{${"{A ".repeat(1000)}`))).rejects.toThrow("100 deep");
  await expect(openAddon("text")).rejects.toThrow("Uint8Array");
  await expect(openGame(Buffer.from(FORD), { addons: MARSH })).rejects.toThrow("addons takes a list");
});
