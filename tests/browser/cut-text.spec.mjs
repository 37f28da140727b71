// No text is cut off, in any view, language or export. The tests measure it in the browser.
import fs from "node:fs";
import { codes } from "../../scripts/messages/catalogues.mjs";
import { expect, settled, test } from "./fixtures.mjs";
import { PAGES } from "./pages.mjs";
import { GAUNTLET } from "./steps.mjs";

// Runs in the browser. Gives each text that a field cannot hold, or that is clipped or sticks out of its box.
function cutTexts() {
  const [cut, range] = [[], document.createRange()];
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest(".sr, svg");
  for (const field of document.querySelectorAll(".sk input[type=text], .sk .wrapped, .sk .select")) {
    if (isShown(field) && field.scrollWidth > field.clientWidth + 1) cut.push(field.value ?? field.dataset.text);
  }
  const texts = document.createTreeWalker(document.querySelector(".sk"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [text, own] = [texts.currentNode.data.trim(), texts.currentNode.parentElement];
    if (!text || !isShown(own) || own.closest("select, textarea, .column")) continue;
    range.selectNode(texts.currentNode);
    const { left, right } = range.getBoundingClientRect();
    for (let box = own; box; box = box.parentElement) {
      const { overflowX, clipPath } = getComputedStyle(box);
      // The reader can scroll to it, or it is there for a screen reader alone.
      if (overflowX === "auto" || clipPath !== "none") break;
      const room = box.getBoundingClientRect();
      const holds = overflowX !== "visible" || box.matches(".card, button, .sk");
      if (holds && (left < room.left - 1 || right > room.right + 1)) cut.push(text);
    }
  }
  return [...new Set(cut)];
}

// Runs in the browser, on an exported picture. Gives each text that is shortened, overprinted or outside the picture.
function cutInPicture(svg) {
  document.body.innerHTML = svg;
  const frame = document.querySelector("svg").getBoundingClientRect();
  const texts = [...document.querySelectorAll("text")].map((text) => [text.textContent, text.getBoundingClientRect()]);
  const meet = (a, b) => a !== b && a.left < b.right - 1 && b.left < a.right - 1 && Math.abs(a.top - b.top) < 8;
  const isCut = ([text, box]) =>
    text.endsWith("…") ||
    box.left < frame.left ||
    box.right > frame.right ||
    texts.some(([, other]) => meet(box, other));
  return texts.filter(isCut).map(([text]) => text);
}

const CORE = JSON.parse(fs.readFileSync(new URL("../../data/core.json", import.meta.url), "utf8"));

// The ids of the two core units whose names are the longest in a language.
function longestNamed(code) {
  const file = new URL(`../../data/languages/${code}.txt`, import.meta.url);
  const lines = code === "en" ? [] : fs.readFileSync(file, "utf8").split("\n");
  const names = new Map(lines.map((line) => line.split("\t")));
  const length = ({ id, name = id }) => (names.get(name) ?? name).length;
  const armed = CORE.units.filter((unit) => unit.weapons?.length && !unit.variation && !unit.is_hidden);
  return armed
    .sort((one, other) => length(other) - length(one))
    .slice(0, 2)
    .map(({ id }) => encodeURIComponent(id));
}

for (const code of ["en", ...codes()]) {
  const [long, alsoLong] = longestNamed(code);
  const fight = `attacker=${long}&attacker-terrain=swamp-water&defender=${alsoLong}&defender-terrain=shallow-water`;

  test(`no view cuts a text off in ${code}`, async ({ page, open }) => {
    test.slow();
    const gauntlet = GAUNTLET.replace("Dragon", "Giant+Mudcrawler");
    const views = [fight, `${fight}&size=compact`, `${fight}&view=assault`, PAGES.heat, gauntlet, `unit=${long}`];
    for (const link of [...views, "view=balance", "view=game", "view=library", "view=help"]) {
      await open(`${link}&lang=${code}`);
      await settled(page);
      for (const width of [360, 390, 1280, 1920]) {
        await page.setViewportSize({ width, height: 800 });
        expect.soft(await page.evaluate(cutTexts), `${link} at ${width} px`).toEqual([]);
      }
    }
  });

  test(`no exported picture cuts a text off in ${code}`, async ({ page, open }) => {
    const lists = `view=matchups&attackers=${long},Mage&defenders=${alsoLong},${long}`;
    for (const link of [
      fight,
      lists,
      `view=matchups&attacker=Mage&defenders=${long},Troll`,
      GAUNTLET,
      `unit=${long}`,
    ]) {
      await open(`${link}&lang=${code}`);
      await settled(page);
      await page.locator("header .primary").click();
      await page.locator(".share button", { hasText: "SVG" }).click();
      await expect(page.locator("#shared")).toHaveValue(/^<svg/);
      const svg = await page.locator("#shared").inputValue();
      await page.goto("about:blank");
      expect.soft(await page.evaluate(cutInPicture, svg), link).toEqual([]);
    }
  });
}

test("the measuring finds a text that is cut", async ({ page, open }) => {
  await open();
  await settled(page);
  await page.addStyleTag({ content: ".battle-log h2 { width: 2em; overflow: hidden; white-space: nowrap }" });
  expect(await page.evaluate(cutTexts)).toEqual(["Battle log"]);
});
