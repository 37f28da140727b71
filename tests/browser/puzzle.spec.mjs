import AxeBuilder from "@axe-core/playwright";
import { clickHex, piece } from "./board.mjs";
import { answer, button, expect, shared, test } from "./fixtures.mjs";
import { attack, expectVerdict, sharePuzzle } from "./puzzles.mjs";

const GOAL = "Play for Side 1: find the best attacks, villages and safe hexes.";
// All that tells a chance to kill or gives advice.
const giveaways = (page) => page.locator(".dies, .plan, .advice, .arrow, .odds, .hp-chart, .verdict, .open-in");

for (const where of ["app", "widget"]) {
  test(`a shared puzzle is failed and then solved in the ${where} @main`, async ({ page, open, show }) => {
    await show(where, await sharePuzzle(page, open));
    await expect(answer(page)).toHaveText(GOAL);
    await expectVerdict(page, /^Ending the turn here would lose \d+ gold/);
    await button(page, /^Orcish Warrior/).click();
    await expect(button(page, "Attack and roll the dice")).toBeEnabled();
    await expect(giveaways(page)).toHaveCount(0);
    await attack(page, "Troll Whelp");
    await expect(page.locator(".puzzle-verdict")).toBeEmpty();
    await expectVerdict(page, /^That is not it: your line loses \d+ gold .* A missed kill\.$/);
    await button(page, "Start again").click();
    await attack(page, "Orcish Warrior");
    await expectVerdict(page, /^Solved!/);
  });
}

test("the hint names a unit, and the solution can be followed to a verdict", async ({ page, open }) => {
  await open(await sharePuzzle(page, open));
  await button(page, "Hint").click();
  await expect(page.locator(".puzzle-hint")).toHaveText("Look at what Spearman can do.");
  await expect(giveaways(page)).toHaveCount(0);
  await button(page, "Solution").click();
  await expect(page.locator(".advice .turn-steps li")).toContainText(["Spearman attacks Orcish Warrior"]);
  await button(page, "Follow it").click();
  await button(page, "Roll the dice").click();
  await expect(page.locator(".puzzle-line li")).toHaveCount(1);
  await expectVerdict(page, /^Solved!/);
  // Whatever the reader has done, the link is to the puzzle's start.
  await open((await shared(page, "Link")).split("#")[1]);
  await expect(answer(page)).toHaveText(GOAL);
  await expect(button(page, /^Orcish Warrior/)).toContainText("5 of 58 HP");
});

test("no form of a shared puzzle gives the answer, nor does an embed that hides the plan", async ({ page, open }) => {
  await sharePuzzle(page, open);
  for (const form of ["Sentence", "HTML div", "BBCode", "SVG chart"]) {
    const text = await shared(page, form);
    expect(text).toContain("Play for Side 1");
    expect(text).not.toMatch(/best kill|at risk|Warrior at|class="(arrow|dies)\b/);
  }
  await button(page.getByRole("group", { name: "Make it a puzzle" }), "No").click();
  const fallback = async () => (await shared(page, "HTML div")).match(/>(.*)<\/div>/)[1];
  await expect.poll(fallback).toContain("best kill");
  await button(page.getByRole("group", { name: "Hide" }), "plan").click();
  await button(page.getByRole("group", { name: "Lock" }), "all").click();
  expect(await shared(page, "HTML div")).toMatch(/data-hide="plan"/);
  expect(await shared(page, "HTML div")).toMatch(/data-lock="all"/);
  expect(await fallback()).toBe("Turn 3 (lawful +25%) · Side 1 to move.");
  const preview = page.locator(".preview");
  await button(preview, /^Orcish Warrior/).click();
  await expect(button(preview, "Attack and roll the dice")).toBeEnabled();
  await expect(preview.locator(".dies, .plan, .advice, .odds, .hp-chart")).toHaveCount(0);
});

test("a puzzle from a replay that shows everything holds only what its side saw", async ({ page, open }) => {
  await open("view=game");
  await button(page, "Watch an example replay").click();
  await expect(page.locator(".watching .piece")).toHaveCount(2);
  await button(page, "Share").click();
  await button(page, "The whole turn").click();
  await expect.poll(() => shared(page, "Link")).toContain("puzzle=whole-turn");
  await open((await shared(page, "Link")).split("#")[1]);
  await expect(answer(page)).toContainText("find the best turn");
  await expect(page.locator(".piece")).toHaveCount(1);
});

test("a reader can move and recruit, and a wrong goal is named", async ({ page, open }) => {
  await open("view=game&puzzle=whole-turn");
  await expect(answer(page)).toContainText("Play for Loyalists");
  for (const hex of ["5,5", "3,5"]) await clickHex(page, hex);
  await button(page, "Move here").click();
  await expect(piece(page, "3,5")).toHaveCount(1);
  await page.locator(".frame").press("Escape");
  await clickHex(page, "3,4");
  await button(page, /^Spearman 14 gold/).click();
  await expect(page.locator(".puzzle-line li")).toHaveText(["Lieutenant to 3,5", "Spearman is recruited on 3,4."]);
  await expect(page.locator(".turn")).toContainText("9 gold");
  await open("view=game&puzzle=easy");
  await expect(page.locator(".notice")).toContainText("puzzle");
});

test("a position in another side's turn cannot be a puzzle", async ({ page, open }) => {
  await open("view=game");
  await button(page, "End the turn").click();
  await expect(page.locator(".turn")).toContainText("Northerners (side 2) to move");
  await button(page, "Share").click();
  await button(page, "Tactics").click();
  await expect(page.getByRole("alert").filter({ hasText: "A puzzle needs" })).toBeVisible();
  expect(await shared(page, "Link")).not.toContain("puzzle=");
});

for (const colorScheme of ["light", "dark"]) {
  test(`a puzzle is accessible and fits a phone in the ${colorScheme} theme`, async ({ page, open }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 360, height: 740 });
    await open(await sharePuzzle(page, open));
    await button(page, "Hint").click();
    await expectVerdict(page, /Go on/);
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
}
