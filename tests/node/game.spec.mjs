import fs from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { load, loadGames } from "../../scripts/lib/build.mjs";

const FORD = fs.readFileSync(new URL("../saves/ford.cfg", import.meta.url), "utf8");

test("a save gives its position, attacks and luck", async () => {
  const game = await (await loadGames()).openGame(gzipSync(FORD));
  const { units, ...position } = game.position();
  expect(position).toMatchObject({ kind: "turn", turn: 3, side: 1, recall: [{ unit: "Mage" }], notes: [] });
  expect(units.map((unit) => unit.hex)).toEqual(["1,2", "1,1", "3,2"]);
  expect(game.attacks().filter((attack) => attack.via === "2,2")).toMatchObject([
    { from: "1,2", target: "3,2", attacker: { weapon: 1, damage: 10, toHit: 50 }, defender: { dies: 0.125 } },
    { attacker: { weapon: 2 }, defender: { weapon: null, dies: 0 }, notes: [] },
  ]);
  expect(game.luck()).toEqual([{ side: 1, strikes: 4, hits: 4, expectedHits: 2, atMost: 1, atLeast: 0.0625 }]);
});

test("a save opens with the view of the side that is asked for", async () => {
  const { openGame } = await loadGames();
  const south = await openGame(gzipSync(FORD), { side: 2 });
  expect(south.position()).toMatchObject({ side: 1, viewer: 2 });
  expect(south.position().units.map((unit) => unit.hex)).toContain("5,1");
  expect((await openGame(gzipSync(FORD))).position().viewer).toBe(1);
  await expect(openGame(gzipSync(FORD), { side: 3 })).rejects.toMatchObject({ field: "side" });
});

test("a save gives its kills and dangers", async () => {
  const game = await (await loadGames()).openGame(gzipSync(FORD));
  const led = { from: "1,2", via: "2,1", weapon: 1, risk: 0, killSoFar: 0.5 };
  expect(game.kill("3,2")).toEqual({ kill: 0.5, steps: [led], exact: true, notes: [] });
  expect(game.danger("1,2")).toEqual({ dies: 0, steps: [], exact: true, notes: [] });

  const wounded = await (await loadGames()).openGame(Buffer.from(FORD.replace("x,y=1,2", "x,y=1,2\nhitpoints=7")));
  expect(wounded.danger("1,2")).toMatchObject({ steps: [{ from: "3,2", weapon: 1 }], exact: true });
  // One hit kills. Beside its leader, the spearman can kill the grunt before the second blow.
  expect(wounded.danger("1,2").dies).toBeCloseTo(0.6 + 0.4 * (1 - 0.6 ** 2) * 0.6, 12);
  expect(wounded.danger("1,2", "5,1").dies).toBeCloseTo(0.75, 12);
});

test("a bad hex is refused by name", async () => {
  const game = await (await loadGames()).openGame(gzipSync(FORD));
  for (const [ask, field, words] of [
    [() => game.kill([3, 2]), "hex", "such as"],
    [() => game.kill("5,1"), "hex", "No unit can be seen"],
    [() => game.kill("1,2"), "hex", "no enemy"],
    [() => game.danger("3,2"), "hex", "not of the side to move"],
    [() => game.danger("1,2", "north"), "standingOn", "such as"],
    [() => game.danger("1,2", "1,1"), "standingOn", "taken"],
    [() => game.danger("1,2", "9,9"), "standingOn", "off the map"],
  ]) {
    expect(ask).toThrow(expect.objectContaining({ field, message: expect.stringContaining(words) }));
  }
});

test("a campaign's save fetches its types", async () => {
  const save = `campaign_define=CAMPAIGN_UNDER_THE_BURNING_SUNS\n${FORD.replace("Spearman", "Quenoth Fighter")}`;
  const game = await (await loadGames()).openGame(Buffer.from(save));
  expect(game.position().units[0]).toMatchObject({ unit: "Quenoth Fighter", level: 1, notes: [] });
});

test("what is no save is refused in words", async () => {
  const { openGame } = await loadGames();
  await expect(openGame(new Uint8Array())).rejects.toThrow("empty");
  await expect(openGame(Buffer.from(FORD.slice(0, -20)))).rejects.toThrow("cut short");
  await expect(openGame("text")).rejects.toThrow("Uint8Array");
});

test("a campaign's heroes fight once it is loaded", async () => {
  const { api } = await load();
  const request = { attacker: "Delfador", defender: "Konrad", campaign: "heir to the throne" };
  expect(() => api.fight(request)).toThrow("loadCampaign");
  await api.loadCampaign("Heir_To_The_Throne");
  expect(api.fight(request).attacker).toMatchObject({ damage: 14, strikes: 4, toHit: 70 });
  expect(() => api.fight({ ...request, campaign: "" })).toThrow("Delfador");
  await expect(api.loadCampaign("Libberty")).rejects.toMatchObject({ field: "campaign", suggestion: "Liberty" });
});

test("a save gives a plan for the whole turn, the same each time", async () => {
  const game = await (await loadGames()).openGame(gzipSync(FORD.replace("hitpoints=24", "hitpoints=3")));
  const plan = await game.bestTurn();
  expect(plan.steps.map((step) => step.from).sort()).toEqual(["1,1", "1,2"]);
  expect(plan.steps[0]).toMatchObject({ target: "3,2", weapon: expect.any(Number) });
  expect(plan.value).toBeGreaterThan(0);
  expect(await game.bestTurn({ effort: 100 })).toEqual(plan);
  for (const effort of [0, 1.5, "5", 10_001, 2 ** 32 + 5]) {
    await expect(game.bestTurn({ effort })).rejects.toMatchObject({ field: "effort" });
  }
  await expect(game.bestTurn({ efort: 5 })).rejects.toMatchObject({ field: "efort" });
});
