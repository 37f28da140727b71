import AxeBuilder from "@axe-core/playwright";
import { memoryAfter } from "../../bench/page.mjs";
import { gzippedSize } from "../../scripts/lib/build.mjs";
import { answer, button, expect, test, widget } from "./fixtures.mjs";

const PAGES = {
  fight:
    "attacker=Dwarvish+Ulfserker&attacker-damage=5&attacker-traits=strong&defender=Blood+Bat&enemy=Ghoul&pin=attacker%3DMage%26defender%3DThug&open=working,log,next-turn,what-if,paste",
  faulty: "attacker=Spearman&attacker-hp=x&defender-hp=9&wrong=1",
  assault: "view=assault",
  heat: "view=matchups&attackers=Undead&defenders=Drakes&time=midnight",
  ranking: "view=matchups&attacker=Mage&defenders=all",
  hero: "view=hero&monster-hp=50&monster-att=7&monster-def=11&monster2-hp=90&monster2-att=9&monster2-def=3&open=log,changes,map,paste",
};

async function expectSound(page) {
  await answer(page).waitFor();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  expect(
    (await new AxeBuilder({ page }).analyze()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
  ).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

for (const [name, link] of Object.entries(PAGES)) {
  for (const [colorScheme, width] of [
    ["light", 1280],
    ["dark", 360],
  ]) {
    test(`${name} is accessible and fits, ${colorScheme} at ${width} px`, async ({ page, open }) => {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 800 });
      await open(link);
      for (const opener of [/^More/, "Browse", "Share"]) {
        if (await button(page, opener).count()) await button(page, opener).first().click();
      }
      await expectSound(page);
    });
  }

  test(`${name} is accessible and fits in a widget of 320 px`, async ({ page, host }) => {
    await page.setViewportSize({ width: 320, height: 800 });
    await host(widget(link), "body { margin: 0; font-family: sans-serif }");
    await expectSound(page);
  });
}

test("on a phone the answer stays in sight while a stat is edited", async ({ page, open }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await open();
  await page.locator("#defender-hp").fill("7");
  await expect(answer(page)).toBeInViewport({ ratio: 1 });
  await expect(page.locator("#defender-hp")).toBeInViewport({ ratio: 1 });
});

test("a first visit downloads at most 300 KB gzipped, all from its own host", async ({ page, open, site }) => {
  const origins = new Set();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await open();
  expect([...origins]).toEqual([site.origin]);
  expect(site.requests.filter((path) => path.endsWith(".wasm"))).toHaveLength(1);
  expect(gzippedSize([...site.requests.filter((path) => !path.endsWith(".svg")), "icon.svg"])).toBeLessThanOrEqual(
    300_000,
  );
});

test("edits do not leak the wasm's memory", async ({ page, open }) => {
  await open("open=log,what-if");
  const settled = await memoryAfter(page, 200);
  // Where a job is cut off varies with timing, which can raise the high-water mark by one page.
  expect(await memoryAfter(page, 2000)).toBeLessThanOrEqual(settled + 65_536);
});
