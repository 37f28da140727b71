import fs from "node:fs";
import { expect, test } from "@playwright/test";
import { load } from "../../scripts/lib/build.mjs";

const FOLDER = new URL("../cases/", import.meta.url);
const EXACT = ["weapon", "damage", "strikes", "toHit", "maxHp", "maxXp"];

function allowance(chance, { tolerance = 1e-9, fights }) {
  const spread = fights ? Math.sqrt(Math.max(0, chance * (1 - chance)) / fights) : 0;
  return spread > 0 ? 5 * spread + 3 / fights : tolerance;
}

// The paths at which `got` departs from `wanted`.
function departures(got, wanted, line, key = "result") {
  if (typeof wanted === "number" && !EXACT.includes(key)) {
    return Math.abs(got - wanted) <= allowance(got, line) ? [] : [`${key}: ${got}, not ${wanted}`];
  }
  if (wanted === null || typeof wanted !== "object") return got === wanted ? [] : [`${key}: ${got}, not ${wanted}`];
  if (Array.isArray(wanted) && got.length !== wanted.length) return [`${key}: ${got.length} items`];
  const [names, absent] = key === "hp" ? [Object.keys({ ...got, ...wanted }), 0] : [Object.keys(wanted), null];
  return names.flatMap((name) => departures(got[name] ?? absent, wanted[name] ?? absent, line, name));
}

function faults(api, line) {
  const { call, request } = line;
  let got;
  try {
    got = api[call](request);
  } catch (error) {
    return line.error && error instanceof Error ? departures(error, line.error, line) : [String(error)];
  }
  if (line.error) return ["no error"];
  if (call !== "plan") return departures(got, line.expect, line);
  const attackers = got.steps.map(({ attacker, weapon }) => ({ ...request.attackers[attacker - 1], weapon }));
  const replayed = {
    kill: api.assault({ ...request, attackers }).kill,
    used: new Set(got.steps.map((step) => step.attacker)).size,
  };
  return [
    ...departures(got, line.expect, line),
    ...departures(replayed, { kill: got.kill, used: request.attackers.length }, line),
  ];
}

for (const file of fs.readdirSync(FOLDER).filter((name) => name.endsWith(".jsonl"))) {
  test(file, async () => {
    const { api } = await load();
    const lines = fs.readFileSync(new URL(file, FOLDER), "utf8").trim().split("\n");
    expect(lines.length).toBeGreaterThan(0);
    expect(
      lines.flatMap((line, index) => faults(api, JSON.parse(line)).map((fault) => `line ${index + 1}, ${fault}`)),
    ).toEqual([]);
  });
}
