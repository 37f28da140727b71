import AxeBuilder from "@axe-core/playwright";
import { loadGames } from "../../scripts/lib/build.mjs";
import { badge, clickHex, FORD, openSave, piece, plan, planned, searched } from "./board.mjs";
import { button, expect, shared, test } from "./fixtures.mjs";
import { card, numberIn, tab } from "./steps.mjs";

const percent = (chance) => `${Number((100 * chance).toFixed(1))}%`;

async function openExample(page, open) {
  await open("view=game");
  await searched(page);
}

test("an enemy wears its chance of dying, and its plan is drawn and obeys limits", async ({ page, open }) => {
  await openExample(page, open);
  // Of the twelve units, those that cannot be killed have no badge.
  await expect(page.locator(".piece")).toHaveCount(12);
  await expect(page.locator(".dies, .unit-list .figure").filter({ hasText: /(^|\s)0%$/ })).toHaveCount(0);
  await expect(badge(page, "8,5")).toHaveText("97%");
  await clickHex(page, "8,5");
  await expect(plan(page)).toHaveText("You kill Troll Whelp 97.5% of the time.");
  await expect(page.locator(".arrow")).toHaveCount(await page.locator(".plan-steps li").count());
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
  await button(page.locator(".attack .outcome.defender"), "Dies").click();
  await button(page.getByRole("group", { name: "Play an outcome" }), /Horseman 27 HP · Troll Whelp dies/).click();
  await expect(piece(page, "8,5")).toHaveCount(0);
  await searched(page);
  const after = await badge(page, "7,7").textContent();
  await tab(page, "Hero").click();
  await tab(page, "Open my save").click();
  await button(page, "Start").click();
  // Going back picks the target again.
  await expect(plan(page)).toContainText("You kill Troll Whelp");
  await button(page, "Close").click();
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
  await expect(page.locator(".dies, .plan, .advice")).toHaveCount(0);
  await open(link.slice(0, -20));
  await expect(page.getByRole("alert")).toContainText("position: ");
});

test("a plan shows no figure of zero, and no step after the kill is sure", async ({ page, open }) => {
  await openExample(page, open);
  await clickHex(page, "7,7");
  await expect(page.locator(".plan .plan-steps li").first()).toBeVisible();
  await expect(page.locator(".plan")).not.toContainText(/(dead|dies|attackers?) ?0%/);
  const kills = await page.locator(".plan-steps .odds > :first-child").filter({ hasText: "dead" }).allTextContents();
  expect(kills.filter((chance) => chance === kills.at(-1))).toHaveLength(1);
  await expect(plan(page)).toContainText(kills.at(-1).replace("target dead ", ""));
});

test("a flier's usual defense is given once, and only its safest hexes are listed", async ({ page, open }) => {
  const rows = Array(17).fill(`${"Gg, ".repeat(16)}Gg`);
  rows[5] = rows[5].replaceAll("Gg", "Mm");
  const side = '[side]\n[unit]\ntype="Gryphon Rider"\nx,y=8,8\n[/unit][/side]';
  await open("view=game");
  await openSave(page, `version=1.18.5\n[snapshot]\nmap_data="${rows.join("\n")}"\n${side}[/snapshot]`);
  await expect(piece(page, "8,8")).toBeAttached();
  await planned(page);
  await button(page, /^Gryphon Rider/).click();
  await expect(page.locator(".usual-defense")).toHaveText("Defense on unmarked hexes: 50%");
  expect(await page.locator(".reach [data-hex]").count()).toBeGreaterThan(100);
  expect(new Set(await page.locator(".reach text").allTextContents())).toEqual(new Set(["60%"]));
  await expect(page.locator("#destination option")).toHaveCount(13);
});

for (const [width, height] of [
  [390, 740],
  [1366, 768],
]) {
  test(`at ${width} px, the focus, Ctrl+Z and the plan stay after a move and an outcome`, async ({ page, open }) => {
    await page.setViewportSize({ width, height });
    await openExample(page, open);
    const panel = page.getByRole("group", { name: "Units and plans" });
    const expectPlanInSight = async () => {
      await expect(panel).toBeFocused();
      await expect(plan(page)).toContainText("kill");
      await expect(plan(page)).toBeInViewport({ ratio: 1 });
      const [map, own] = [await page.locator(".board > .left").boundingBox(), await plan(page).boundingBox()];
      expect(own.y >= map.y + map.height || own.x >= map.x + map.width, "the map does not cover it").toBe(true);
    };
    await button(panel, /^Horseman/).press("Enter");
    await expect(panel).toBeFocused();
    await page.locator("#destination").selectOption({ index: 1 });
    await button(page, "Move here").press("Enter");
    await expect(piece(page, "4,3")).toHaveCount(0);
    await expectPlanInSight();
    await page.keyboard.press("Control+z");
    await expect(piece(page, "4,3")).toBeAttached();

    await button(page, "Close").click();
    await planned(page);
    await button(panel, /^Orcish Grunt/).click();
    const outcomes = page.getByRole("group", { name: "Play an outcome" });
    await button(outcomes, /Grunt \d+ HP/)
      .first()
      .click();
    await expect(button(page, "Undo")).toBeEnabled();
    await expectPlanInSight();
    await page.keyboard.press("Control+z");
    await expect(button(page, "Undo")).toBeDisabled();
    // A button that disables itself hands the focus on.
    await button(page, "Redo").press("Enter");
    await expect(panel).toBeFocused();
  });
}

test("a long line leaves Undo and Redo clear", async ({ page, open }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await openExample(page, open);
  await planned(page);
  await button(page, /^Orcish Grunt/).click();
  for (const hp of [9, 8, 7, 6, 5]) {
    await page.getByLabel("What if its HP were").fill(String(hp));
    await page.keyboard.press("Enter");
    await expect(page.locator(".steps-taken")).toContainText(`has ${hp} HP`);
  }
  const [redo, steps] = [await button(page, "Redo").boundingBox(), await page.locator(".steps-taken").boundingBox()];
  expect(redo.width).toBeGreaterThanOrEqual(24);
  expect(redo.x + redo.width).toBeLessThanOrEqual(steps.x);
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

test("a kill's plan gives each attacker's danger, which grows with its wounds", async ({ page, open }) => {
  await open("view=game");
  const dangers = [];
  for (const hp of [18, 9]) {
    await openSave(page, FORD.replace("x,y=1,2", `x,y=1,2\nhitpoints=${hp}`), `ford-${hp}`);
    await expect(page.locator(".turn")).toContainText(`ford-${hp}`);
    await searched(page);
    await clickHex(page, "3,2");
    const step = page.locator(".plan .plan-steps li").filter({ hasText: "Spearman" });
    dangers.push(numberIn(await step.locator(".odds > *").filter({ hasText: "danger" }).textContent()));
  }
  expect(dangers[0]).toBeGreaterThan(0);
  expect(dangers[1]).toBeGreaterThan(dangers[0]);
});
