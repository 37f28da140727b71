import { expect, test } from "@playwright/test";
import { answers, LIMITS } from "../../bench/requests.mjs";
import { load } from "../../scripts/lib/build.mjs";

const HERO = { pHP: 10, pATT: 10, pDEF: 10, pPOT: 2, mHP: 10, mATT: 8, mDEF: 14 };

function fieldOf(call) {
  try {
    return `no error, but ${JSON.stringify(call())}`;
  } catch (error) {
    return error instanceof Error && error.message.startsWith(error.field) ? error.field : String(error);
  }
}

test("battleLog lists the rounds, a page at a time", async () => {
  const { api } = await load();
  const log = api.battleLog(HERO);
  expect(log).toMatchObject({ answer: "Victory in 3 rounds", outcome: "victory", roundCount: 3, next: null });
  expect(log.rounds[1]).toEqual({
    round: 2,
    action: "potion",
    dealt: 0,
    taken: 3,
    heroHp: 11,
    monsterHp: 4,
    potions: 1,
  });
  const long = { ...HERO, pHP: 1e6, mHP: 1e6 };
  expect(api.battleLog(long, { from: api.battleLog(long).next }).rounds[0].round).toBe(10_001);
  expect(fieldOf(() => api.battleLog(HERO, { from: 4 }))).toBe("from");
});

test("results are plain JSON values", async () => {
  const { api } = await load();
  const [attacker, defender] = ["Bowman", { hp: 9, range: "melee" }];
  const results = [
    api.fight({ attacker, defender }),
    api.nextTurn({ attacker, defender, enemies: ["Thug"] }),
    api.assault({ attackers: [attacker], defender }),
    api.plan({ attackers: [attacker], defender }),
    api.matchups({ attackers: ["Galleon", attacker], defenders: "Rebels" }),
  ];
  expect(results).toStrictEqual(JSON.parse(JSON.stringify(results)));
  expect(results[0].defender).toMatchObject({ weapon: null, maxXp: null, damage: 0 });
});

test("a result keeps every key, also when its shape has been seen before", async () => {
  const { api } = await load();
  const fate = ["hp", "dies", "meanHp", "unscathed", "poisoned", "slowed", "petrified", "advances"];
  for (const defender of ["Troll", "Ghoul"]) {
    const side = api.fight({ attacker: "Mage", defender }).attacker;
    expect(Object.keys(side)).toEqual([...fate, "weapon", "damage", "strikes", "toHit", "maxHp", "maxXp"]);
    expect(Object.keys(api.nextTurn({ attacker: "Mage", defender }).hold)).toEqual(fate);
  }
});

test("values that JSON cannot hold are refused, and the module stays usable", async () => {
  const { api } = await load();
  const loop = {};
  loop.attacker = loop;
  const against = (attacker) => () => api.fight({ attacker, defender: "Troll" });
  const refusals = [
    [against({ unit: "Mage", hp: Number.NaN }), "attacker.hp"],
    [against({ unit: "Mage", xp: Number.POSITIVE_INFINITY }), "attacker.xp"],
    [against({ unit: "Mage", hp: [3] }), "attacker.hp"],
    [against({ unit: "Mage", hp: 3, HP: 4 }), "attacker.HP"],
    [against({ unit: "Mage", name: "x".repeat(201) }), "attacker.name"],
    [against({ unit: "Mage", resistance: { fire: 101 } }), "attacker.resistance.fire"],
    [against({ unit: "Mage", hp: 3n }), "request"],
    [against(7), "attacker"],
    [() => api.fight(loop), "request"],
    [() => api.fight(), "request"],
    [() => api.fight({ attacker: "Mage" }), "defender"],
    [() => api.fight({ attacker: "Mage", defender: "Mage", weather: "rain" }), "weather"],
    [() => api.assault({ attackers: ["Mage", "Mgae"], defender: "Mage" }), "attackers.2.unit"],
    [() => api.matchups({ attackers: Array(401).fill("Mage"), defenders: ["Mage"] }), "attackers"],
    [() => api.deathOdds(18), "text"],
  ];
  expect(refusals.map(([call]) => fieldOf(call))).toEqual(refusals.map(([, field]) => field));
  expect(api.fight({ attacker: { unit: "Mage", hp: null, xp: "" }, defender: "Troll" }).attacker.maxHp).toBe(24);
});

test("at the limits it answers what it promises, refuses the rest with a reason, and stays under 64 MB", async () => {
  test.setTimeout(400_000);
  const { api, memory } = await load();
  expect(LIMITS.filter((limit) => !answers(limit, api) && limit.mustAnswer).map((limit) => limit.name)).toEqual([]);
  expect(memory.buffer.byteLength).toBeLessThan(64e6);
  expect(api.battle(HERO)).toBe("Victory in 3 rounds");
});
