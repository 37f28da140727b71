import AxeBuilder from "@axe-core/playwright";
import { loadGames } from "../../scripts/lib/build.mjs";
import { badge, clickHex, FORD, openSave, piece, plan, searched } from "./board.mjs";
import { button, expect, rows, shared, test } from "./fixtures.mjs";
import { card, numberIn, tab } from "./steps.mjs";

const percent = (chance) => `${Number((100 * chance).toFixed(1))}%`;

async function openExample(page, open) {
  await open("view=game");
  await searched(page);
}

test("an enemy wears its chance of dying, and its plan is drawn and obeys limits", async ({ page, open }) => {
  await openExample(page, open);
  await expect(page.locator(".wears")).toHaveCount(12);
  await expect(badge(page, "8,5")).toHaveText("97%");
  await clickHex(page, "8,5");
  await expect(plan(page)).toHaveText("You kill Troll Whelp 97.5% of the time.");
  await expect(page.locator(".stride")).toHaveCount(await page.locator(".plan-steps li").count());
  await expect(page.locator(".gains tr").first()).toContainText("1 attacker49%");
  await button(page, /^More targets and limits/).click();
  await button(page.getByRole("group", { name: "Hold back" }), /^Mage/).click();
  await expect(page.locator(".plan-steps")).not.toContainText("Mage");
  await page.getByLabel("Who gets the kill").selectOption("Bowman on 7,4");
  await expect(page.locator(".plan-steps li").last()).toContainText("Bowman bow");
  const limited = await plan(page).textContent();
  expect(numberIn(limited)).toBeLessThan(97.5);
  await clickHex(page, "4,3");
  await expect(plan(page)).toContainText("Horseman");
  await clickHex(page, "8,5");
  await expect(plan(page)).toHaveText(limited);
});

test("two targets share the attackers", async ({ page, open }) => {
  await openExample(page, open);
  await clickHex(page, "7,6");
  await button(page, /^More targets and limits/).click();
  await button(page.getByRole("group", { name: "Also kill" }), /^Troll Whelp/).click();
  await expect(plan(page)).toContainText("You kill Orcish Grunt and Troll Whelp");
  await expect(page.locator(".plan-steps")).toContainText("on Troll Whelp");
  await expect(page.locator(".plan-steps")).toContainText("on Orcish Grunt");
  await button(page, "The most kills").click();
  await expect(plan(page)).toContainText(/you kill 1\.\d+ on average/);
});

test("a unit's danger is the function's, on its own hex and on others", async ({ page, open }) => {
  const save = FORD.replace("x,y=1,2", "x,y=1,2\nhitpoints=9");
  const game = await (await loadGames()).openGame(Buffer.from(save));
  await open("view=game");
  await openSave(page, save);
  await expect(page.locator(".turn")).toContainText("ford");
  await searched(page);
  await clickHex(page, "1,2");
  await expect(plan(page)).toHaveText(
    `If you end the turn now, Spearman can be killed ${percent(game.danger("1,2").dies)} of the time.`,
  );
  await expect(page.locator(".plan")).toContainText("Unseen enemies and new recruits are not counted.");
  await expect(page.locator(".plan-steps")).toContainText("Orcish Grunt sword");
  await expect(page.locator('.reach [data-hex="2,2"] .peril')).toBeVisible();
  await clickHex(page, "2,2");
  await expect(plan(page)).toContainText(`on 2,2, Spearman can be killed ${percent(game.danger("1,2", "2,2").dies)}`);
});

test("a line is tried, undone and redone, and survives a visit to another view", async ({ page, open }) => {
  await openExample(page, open);
  await clickHex(page, "4,3");
  await expect(page.locator('.reach [data-hex="6,4"]')).toBeAttached();
  await clickHex(page, "6,4");
  await button(page, "Move here").click();
  await expect(piece(page, "6,4")).toBeVisible();
  await clickHex(page, "8,5");
  await expect(page.locator('.attack-list [aria-pressed="true"]')).toContainText("Horseman");
  await button(rows(page, "Final HP of Troll Whelp"), "Dies").click();
  await button(page.getByRole("group", { name: "Play an outcome" }), /Horseman 27 HP · Troll Whelp dies/).click();
  await expect(piece(page, "8,5")).toHaveCount(0);
  await searched(page);
  const after = await badge(page, "7,7").textContent();
  await tab(page, "Hero").click();
  await tab(page, "Game").click();
  await button(page, "Start").click();
  await expect(badge(page, "7,7")).toHaveText("98%");
  expect(numberIn(after)).toBeLessThan(98);
  await page.keyboard.press("Control+y");
  await expect(piece(page, "6,4")).toBeVisible();
  await button(page, "Redo").click();
  await expect(badge(page, "7,7")).toHaveText(after);
});

test("what if: another HP, a unit fewer and one more", async ({ page, open }) => {
  await openExample(page, open);
  await clickHex(page, "9,6");
  await page.getByLabel("What if its HP were").fill("99");
  await expect(page.locator("#what-if-hp-error")).toContainText("1 to 32");
  await page.getByLabel("What if its HP were").fill("1");
  await page.keyboard.press("Enter");
  await expect(card(page, "The unit")).toContainText("1 of 32 HP");
  await button(page, "Remove unit").click();
  await expect(piece(page, "9,6")).toHaveCount(0);
  await clickHex(page, "4,6");
  await page.getByLabel("What if a unit stood here?").fill("lich");
  await button(page, "Lich").click();
  await expect(plan(page)).toContainText("You kill Lich");
});

test("a position is shared without what the side cannot see, and works as a widget", async ({ page, open, show }) => {
  await open("view=game");
  await openSave(page, FORD);
  await expect(page.locator(".turn")).toContainText("ford");
  await searched(page);
  await clickHex(page, "3,2");
  await page.getByLabel("What if its HP were").fill("13");
  await button(page, "Set HP").click();
  await expect(card(page, "The unit")).toContainText("13 of 38 HP");
  await expect(plan(page)).toContainText("You kill");
  const [sentence, link] = [await plan(page).textContent(), (await shared(page, "Link")).split("#")[1]];
  expect(page.url()).not.toContain("position");
  for (const where of ["app", "widget"]) {
    await show(where, link);
    await expect(plan(page)).toHaveText(sentence);
    await expect(page.locator(".piece")).toHaveCount(3);
  }
  await show("widget", `${link}&hide=plan`);
  await expect(page.locator(".attack-list")).toBeVisible();
  await expect(page.locator(".wears, .plan")).toHaveCount(0);
  await open(link.slice(0, -20));
  await expect(page.getByRole("alert")).toContainText("position: ");
});

for (const colorScheme of ["light", "dark"]) {
  test(`the board is accessible and fits a phone in the ${colorScheme} theme`, async ({ page, open }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 360, height: 740 });
    await openExample(page, open);
    for (const unit of [/^Troll Whelp/, /^Bowman/]) {
      await button(card(page, "Units"), unit).click();
      await expect(page.locator(".attack-list button").first()).toBeVisible();
      await expect(page.locator("progress, .stale")).toHaveCount(0);
      expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
      await button(page, "Close").click();
    }
  });
}
