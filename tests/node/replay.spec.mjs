import fs from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { loadGames } from "../../scripts/lib/build.mjs";

const read = (path) => fs.readFileSync(new URL(path, import.meta.url), "utf8");
const EXAMPLE = read("../../crates/session/example-replay.cfg");
const open = async (text) => (await loadGames()).openGame(gzipSync(text));

test("a replay gives its turns, its fights and its luck", async () => {
  const game = await open(EXAMPLE);
  const { turns, fights, stopped } = game.history();
  expect([turns.length, turns[3], stopped]).toEqual([33, { turn: 2, side: 2 }, null]);
  expect(fights[0]).toEqual({ turn: 2, side: 1, via: "12,5", target: "13,5", strikes: "ADAdA" });
  const strikes = game.luck().reduce((sum, row) => sum + row.strikes, 0);
  expect(strikes).toBe(fights.map((fight) => fight.strikes).join("").length);
});

test("any turn is a game, in a side's view or with nothing hidden", async () => {
  const game = await open(EXAMPLE);
  const all = game.at(4, { side: "all" }).position();
  expect(all).toMatchObject({ kind: "turn", turn: 3, side: 1 });
  expect(all.sides).toMatchObject([
    { side: 1, name: "West", gold: 8, villages: ["3,2", "3,9", "7,4"] },
    { side: 2, name: "East", gold: 4, villages: ["12,8"] },
  ]);
  expect(all.units.find((unit) => unit.hex === "12,5")).toMatchObject({ hp: 1, traits: ["intelligent", "quick"] });
  expect(game.at(4).attacks().length).toBeGreaterThan(0);
  expect(game.at(4).danger("12,5").dies).toBeGreaterThan(0.9);

  const east = game.at(0, { side: 2 }).position();
  expect([east.viewer, east.units.map((unit) => unit.hex)]).toEqual([2, ["14,5"]]);
  expect(east.sides.map((side) => side.gold)).toEqual([undefined, 80]);
  expect(game.at(33, { side: "all" }).position().units).toHaveLength(6);
});

test("a bad turn or side is refused by name", async () => {
  const game = await open(EXAMPLE);
  for (const index of [34, -1, 0.5, "1", 2 ** 32]) {
    expect(() => game.at(index)).toThrow(expect.objectContaining({ field: "index" }));
  }
  for (const side of [0, 3, "both"]) {
    expect(() => game.at(0, { side })).toThrow(expect.objectContaining({ field: "side" }));
  }
});

test("a history says where and why it stops", async () => {
  const game = await open(EXAMPLE.replace("tod=morning", "tod=dusk"));
  const { turns, fights, stopped } = game.history();
  expect([turns.length, fights]).toEqual([3, []]);
  expect(stopped).toEqual({ turn: 2, side: 1, reason: "The record has another turn or time of day." });
  expect((await open(read("../saves/ford.cfg"))).history().stopped.reason).toContain("no record");
});

test("a review has a row for each fight, turn and side, and reports its progress", async () => {
  const game = await open(EXAMPLE);
  const progress = [];
  const { fights, turns, sides } = await game.review({ onProgress: ({ done, total }) => progress.push(done / total) });
  expect(turns.map(({ turn, side }) => ({ turn, side }))).toEqual(game.history().turns);
  expect([fights.length, progress.length, progress.at(-1)]).toEqual([game.history().fights.length, 33, 1]);
  expect(fights.every((fight) => fight.counted)).toBe(true);
  const sum = (side, key) => turns.reduce((total, turn) => total + (turn.side === side ? turn[key] : 0), 0);
  expect(sides[0].luck).toBeCloseTo(sum(1, "luck") - sum(2, "luck"));
  expect(sides[1].lost).toBeCloseTo(sum(2, "lost"));
  expect(sides[1].lost).toBeGreaterThan(0);
  await expect((await open(read("../saves/ford.cfg"))).review()).rejects.toThrow("no record");
});
