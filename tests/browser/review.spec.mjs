import fs from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { FORD, openSave } from "./board.mjs";
import { button, cells, expect, rows, shared, test } from "./fixtures.mjs";
import { expectVerdict } from "./puzzles.mjs";
import { drop, numberIn } from "./steps.mjs";

const EXAMPLE = fs.readFileSync(new URL("../../crates/session/example-replay.cfg", import.meta.url), "utf8");
const NAME = "<b>[url]x[/url]&";

const sentence = (page) => page.locator(".outcome-summary .sentence");
const moments = (page) => page.locator(".moments li");
const completed = (part) => expect(part).toHaveAttribute("data-complete", "true", { timeout: 80_000 });
const playedBy = (west, east) =>
  EXAMPLE.replace("current_player=West", `current_player="${west}"`).replace(
    "current_player=East",
    `current_player="${east}"`,
  );

async function review(page, open, replay = EXAMPLE) {
  await open("view=game");
  await page.locator(".turn").waitFor();
  await openSave(page, replay, "game");
  await button(page, "Review this game").click();
  await expect(sentence(page)).toContainText("The dice");
}

// Each player's luck and choices, in gold.
async function figures(page) {
  const texts = await Promise.all(
    (await rows(page, "Luck and choices").all()).map((row) => cells(row).allTextContents()),
  );
  return texts.map(([, luck, , choices]) => [luck, choices].map((text) => numberIn(text.replace(",", ""))));
}

test("a game is reviewed for either side while the viewer plays on @main", async ({ page, open }) => {
  await review(page, open);
  await button(page, "Back to the game").click();
  await button(page, "Next turn").click();
  await expect(page.locator(".happening")).toHaveText("East (side 2) begins turn 1.");
  await completed(page.locator(".review"));
  await button(page, "Review this game").click();

  const sides = await figures(page);
  expect(sides[0][0]).toBe(-sides[1][0]);
  for (const [index, [luck, choices]] of sides.entries()) {
    await page.getByLabel("You played").selectOption({ index });
    const dice = `The dice ${luck < 0 ? "cost" : "gave"} you ${Math.abs(luck)} gold`;
    await expect(sentence(page)).toHaveText(new RegExp(`^${dice} and your choices (cost you )?${-choices}[;.]`));
    const last = await cells(rows(page, /^The lead/).last()).allTextContents();
    expect(numberIn(last[2])).toBe(luck);
  }
  const [[, wests], [, easts]] = sides;
  const balance = `cost them ${-wests} gold, so on balance the choices come to [+−]${Math.abs(easts - wests)} gold`;
  await expect(page.locator(".outcome-summary .result")).toHaveText(new RegExp(`^You lost\\. .*${balance}`));
  await expect(rows(page, "Luck and choices").first()).toContainText(/as (good or better|bad or worse): /);
  await expect(moments(page)).toHaveCount(5);
  await button(page, /^All mistakes and key rolls/).click();
  const dots = await page
    .locator(".lead-chart path.dots")
    .evaluateAll((all) => all.map((own) => own.getAttribute("d")));
  await expect(moments(page)).toHaveCount(dots.join("").match(/M/g).length);
  const isOwnMistake = { hasText: /· you .*Try it again/ };
  const own = await moments(page).filter(isOwnMistake).count();
  await page.getByLabel("Only your own mistakes and fights").check();
  await expect(moments(page).filter({ hasText: "Try it again" })).toHaveCount(own);
  await expect(moments(page).filter(isOwnMistake).first()).toContainText("East");

  await button(page, "See the fight").first().click();
  await expect(page.locator(".happening")).toContainText("attacks");
});

test("a mistake opens beside the better plan, and as a puzzle", async ({ page, open }) => {
  await review(page, open);
  await completed(page.locator(".review"));
  await button(page, /^All mistakes/).click();
  const mistake = moments(page).filter({ hasText: "Try it again" }).first();
  const [kind, when] = await mistake.locator("b, small").allTextContents();
  await button(mistake, "See what was better").click();
  await expect(page.locator(".comparison .sentence")).toContainText(kind);
  await expect(page.locator(".comparison .note").first()).toContainText(when.split(",")[0]);
  const plans = ["What was played", "What was better"].map((name) => page.getByRole("region", { name }));
  for (const plan of plans) await expect(plan.locator(".turn-steps li").first()).toBeVisible();
  const [played, better] = await Promise.all(plans.map((plan) => plan.locator(".arrows").innerHTML()));
  expect(played).not.toBe(better);
  await expect(page.locator(".compared .differing").first()).toBeVisible();

  await button(page, "Try it again").click();
  await expect(page.locator(".puzzle .turn")).toContainText(`In the game: ${kind}`);
  await expect(page.locator(".puzzle").locator(".arrow, .dies, .advice")).toHaveCount(0);
  await expectVerdict(page, /^(Solved|Ending the turn here)/);
  await button(page, "Solution").click();
  await expect(button(page.locator(".puzzle"), "Follow it")).toBeEnabled();
  await expect(button(page.locator(".puzzle"), "End the turn")).toBeHidden();
  await button(page.locator(".puzzle"), "Follow it").click();
  await expect(button(page, "Start again")).toBeEnabled();
  await button(page, "See what was better").click();
  await expect(page.locator(".puzzle")).toBeHidden();
  await button(page, "Try it again").click();
  await expect(button(page, "Start again")).toBeEnabled();
  await button(page, "Back to the review").click();
  await expect(sentence(page)).toBeVisible();
});

test("the browser's Back and Forward move between a moment, the review and the game", async ({ page, open }) => {
  await review(page, open);
  await completed(page.locator(".review"));
  await button(page, "See what was better").first().click();
  await expect(page.locator(".comparison")).toBeVisible();
  await page.goBack();
  await expect(sentence(page)).toBeVisible();
  await page.goForward();
  await expect(page.locator(".comparison")).toBeVisible();
  await page.goBack();
  await button(page, /^All mistakes/).click();
  await button(page, "See the fight").first().click();
  await expect(button(page, "Review this game")).toBeVisible();
  await page.goBack();
  await expect(sentence(page)).toBeVisible();
  await page.goBack();
  await button(page, "Analyse this moment").click();
  await expect(page.locator(".analysis")).toBeVisible();
  await page.goBack();
  await expect(button(page, "Review this game")).toBeVisible();
});

test("a review exports as a picture and as BBCode, in which names stay text", async ({ page, open }) => {
  await review(page, open, playedBy(NAME, "East"));
  await completed(page.locator(".review"));
  const [told, first] = [await sentence(page).textContent(), await moments(page).locator("b").first().textContent()];
  await button(page, "Share the review").click();
  const picture = page.locator(".share .preview img");
  await expect(picture).toHaveAttribute("alt", new RegExp(told));
  expect(await picture.evaluate((image) => image.decode().then(() => image.naturalWidth))).toBeGreaterThan(1400);
  await expect(button(page.locator(".share"), /^(Link|Wiki template)$/)).toHaveCount(0);

  const bbcode = await shared(page, "BBCode");
  for (const part of [told, first, "[code]", NAME.replaceAll("[", "[\u200b")]) expect(bbcode).toContain(part);
  expect(bbcode).not.toContain("Open in Skirmish");
  const [, [luck, choices]] = await figures(page);
  expect(await shared(page, "CSV")).toMatch(new RegExp(`^East \\(side 2\\),${luck},.*,${choices}\r?$`, "m"));
  const texts = await page.evaluate(
    (svg) =>
      [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text")].map((own) => own.textContent),
    await shared(page, "SVG chart"),
  );
  for (const part of [NAME, first, "Your lead", "5. Turn"]) expect(texts.join("")).toContain(part);
});

test("a record that stops early says so in its review", async ({ page, open }) => {
  await review(page, open, EXAMPLE.replace("attacker_type=Cavalryman", "attacker_type=Yeti"));
  await expect(page.locator(".outcome-summary .notice")).toContainText("can be followed only as far as turn");
});

test("several replays give a player's totals", async ({ page, open }) => {
  test.slow();
  await review(page, open);
  await completed(page.locator(".review"));
  const [west, east] = await figures(page);
  const [asWest, asEast] = [playedBy("Zoe", "Al"), playedBy("Bo", "Zoe")];
  const unknown = EXAMPLE.replace(/type="?Lieutenant"?/, "type=Yeti King");
  await drop(page, { first: asWest, second: asEast, again: asWest, save: FORD, unknown });
  const totals = page.getByRole("region", { name: "Totals over these games" });
  await completed(totals);
  await expect(totals.getByLabel("Player").locator("option")).toHaveText(["Zoe", "Al", "Bo"]);
  const [luck, choices] = (await totals.locator(".lead").textContent()).replaceAll(",", "").match(/\d+/g).map(Number);
  // Zoe has played both sides of one game, so her luck cancels out.
  expect(luck).toBe(0);
  expect(Math.abs(choices + west[1] + east[1])).toBeLessThanOrEqual(1);
  const factions = rows(totals, "Results by faction");
  await expect(factions.locator("th")).toHaveText(["Loyalists", "Northerners"]);
  expect((await factions.locator("td:last-child").allTextContents()).map(numberIn)).toEqual([west[0], east[0]]);
  await expect(totals.locator("dt:text-is('Commonest mistake') + dd")).toHaveText(/^[A-Z][a-z ]+ \(\d+\)$/);
  await expect(totals.locator(".notice")).toHaveText([
    /again.*same game/,
    /save.*only replays count/,
    /unknown.*Yeti King/,
  ]);
  await totals.getByLabel("Player").selectOption({ label: "Al" });
  await expect(factions.locator("th")).toHaveText(["Northerners"]);
  await button(totals, "Close").click();
  await expect(totals).toHaveCount(0);
});

for (const colorScheme of ["light", "dark"]) {
  test(`the review is accessible and fits a phone in the ${colorScheme} theme`, async ({ page, open }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 360, height: 740 });
    const expectSound = async () => {
      expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    };
    await review(page, open);
    await completed(page.locator(".review"));
    await expectSound();
    await button(page, /^All mistakes/).click();
    await button(page, "See what was better").first().click();
    await expect(page.locator(".comparison .turn-steps")).toHaveCount(2);
    await expectSound();
  });
}
