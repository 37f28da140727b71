import { HEAVY_LINKS } from "../../bench/page.mjs";
import { answer, expect, test } from "./fixtures.mjs";

const HEAVY = HEAVY_LINKS["one against the roster, to the death"].replace("attacker=Troll", "attackers=Loyalists");
const ANSWERED = { timeout: 60_000 };

function countWorkerMessages() {
  window.heard = 0;
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", () => window.heard++);
    }
  };
}

test("a short job starts no worker", async ({ open, page, site }) => {
  await open("view=hero");
  await expect(answer(page)).toContainText("Victory");
  expect(site.requests.filter((path) => path.endsWith("worker.js"))).toEqual([]);
});

test("a long job runs in the worker, and gives the same answer in slices without one @main", async ({ open, page }) => {
  await page.addInitScript(countWorkerMessages);
  await open(HEAVY);
  await expect(answer(page)).toContainText("Best against", ANSWERED);
  const told = await answer(page).textContent();
  // The first message only says that the worker is ready.
  expect(await page.evaluate(() => window.heard)).toBeGreaterThan(1);

  await page.addInitScript(() => {
    window.Worker = undefined;
  });
  await open(HEAVY);
  await expect(answer(page)).toHaveText(told, ANSWERED);
});

test("an edit drops the long job before it", async ({ open, page }) => {
  await open(HEAVY);
  await page.locator("progress").waitFor();
  await page.selectOption("#attackers-kind", "Loyalists");
  await page.selectOption("#defenders-kind", "Undead");
  await expect(answer(page)).toContainText("Best against Undead");
  await expect(page.locator("progress")).toHaveCount(0);
});
