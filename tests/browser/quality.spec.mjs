import AxeBuilder from "@axe-core/playwright";
import { memoryAfter } from "../../bench/page.mjs";
import { gzippedSize, isArt } from "../../scripts/lib/build.mjs";
import { answer, button, expect, settled, test, widget } from "./fixtures.mjs";
import { PAGES } from "./pages.mjs";

/** The aim is 520 KB. docs/performance.md says why the page is larger. */
const MOST_BYTES = 610_000;
/** The art comes once the answer is shown. */
const MOST_ART_BYTES = 50_000;

async function expectSound(page) {
  await settled(page);
  const { violations } = await new AxeBuilder({ page }).options({ resultTypes: ["violations"] }).analyze();
  expect
    .soft(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)))
    .toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

for (const [name, link] of Object.entries(PAGES)) {
  for (const [colorScheme, width] of [
    ["light", 1280],
    ["dark", 360],
  ]) {
    test(`${name} is accessible and fits, ${colorScheme} at ${width} px`, async ({ page, open }) => {
      test.slow(name === "fight", "Its open folds hold thousands of elements.");
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 800 });
      await open(link);
      await settled(page);
      for (const opener of [/^More/, "Share", "Browse"]) {
        const enabled = button(page, opener).and(page.locator(":enabled"));
        if (await enabled.count()) await enabled.first().click();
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

const isUncovered = (element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
};

for (const [width, height] of [
  [360, 640],
  [844, 390],
  [1280, 800],
]) {
  test(`at ${width}×${height} the answer stays in sight while a stat is edited`, async ({ page, open }) => {
    const edit = async (id) => {
      const field = page.locator(`#${id}`);
      await field.press("ArrowDown");
      await settled(page);
      for (const part of [answer(page), field]) {
        await expect(part, id).toBeInViewport({ ratio: 0.99 });
        expect(await part.evaluate(isUncovered), id).toBe(true);
      }
    };
    await page.setViewportSize({ width, height });
    for (const link of [PAGES.healthy, "view=assault"]) {
      await open(link);
      await button(page.locator(".fighter.defender"), /^More/).click();
      for (const id of ["defender-resistance-arcane", "defender-hp", "attacker-hp"]) await edit(id);
    }
    await open("view=hero");
    for (const id of ["monster-def", "hero-hp"]) await edit(id);
  });
}

for (const [where, name, link] of [
  ["app", "a first visit", ""],
  ["app", "a first visit in Russian", "lang=ru"],
  ["widget", "a widget", ""],
  ["widget", "a compact widget", "size=compact"],
]) {
  test(`${name} stays within its download limits, all from its own host`, async ({ page, show, site, otherOrigin }) => {
    const origins = new Set();
    page.on("request", (request) => origins.add(new URL(request.url()).origin));
    await show(where, link);
    await settled(page);
    if (where === "widget") origins.delete(otherOrigin.origin);
    expect([...origins]).toEqual([site.origin]);
    // A headless browser may not ask for the icon.
    const fetched = [
      ...site.requests.filter((path) => !path.endsWith("/icon.svg")),
      ...(where === "app" ? ["icon.svg"] : []),
    ];
    const [code, art] = [fetched.filter((path) => !isArt(path)), fetched.filter(isArt)];
    expect(gzippedSize(code), code.join(" ")).toBeLessThanOrEqual(MOST_BYTES);
    expect(gzippedSize(art), art.join(" ")).toBeLessThanOrEqual(MOST_ART_BYTES);
  });
}

test("edits do not leak the wasm's memory", async ({ page, open }) => {
  test.slow();
  await open("open=log,what-if");
  await settled(page);
  const early = await memoryAfter(page, 200);
  // Where a job is cut off varies with timing, which can raise the high-water mark by one page.
  expect(await memoryAfter(page, 2000)).toBeLessThanOrEqual(early + 65_536);
});
