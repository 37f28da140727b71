// Whatever replaces or removes a user's work says so, and can be undone.
import AxeBuilder from "@axe-core/playwright";
import { answer, button, expect, test } from "./fixtures.mjs";
import { card, GAUNTLET, settled, tab } from "./steps.mjs";

const BUILT = "attacker=Mage&attacker-traits=quick&attacker-hp=11&defender=Troll&defender-hp=17";
const notice = (page) => card(page, "Last change");

test("a cell of the matchups gives a hand-built fight back @main", async ({ page, open }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(BUILT);
  const before = await settled(page);
  for (const cell of [/Spearman attacks Orcish Grunt/, /Bowman attacks Orcish Grunt/]) {
    await tab(page, "Matchups").click();
    await button(page, cell).click();
    await expect(notice(page)).toContainText("Replaced your earlier fight.");
    await expect(notice(page)).toBeInViewport({ ratio: 1 });
  }
  await settled(page);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await button(notice(page), "Undo").click();
  await expect(answer(page)).toHaveText(before);
  await expect(page).toHaveURL(new RegExp(`#${BUILT}$`));
  await expect(notice(page)).toHaveCount(0);
});

test("adding an attacker to a fight gives the earlier assault back", async ({ page, open }) => {
  await open("view=assault&attacker=Thief&attacker2=Thug&attacker3=Ghoul&defender=Troll");
  const before = await settled(page);
  await button(page, /Back to the fight/).click();
  await button(page, "Add another attacker").click();
  await expect(notice(page)).toContainText("Replaced your earlier assault.");
  await button(notice(page), "Undo").click();
  await expect(answer(page)).toHaveText(before);
});

for (const where of ["app", "widget"]) {
  test(`a removed monster comes back, and the page stays where it is, in the ${where}`, async ({ page, show }) => {
    await page.setViewportSize({ width: 360, height: 500 });
    await show(where, GAUNTLET);
    await button(page, "Remove monster 3").click();
    await expect(notice(page)).toContainText("Removed Monster 3.");
    await expect(notice(page)).toBeInViewport();
    await button(notice(page), "Undo").click();
    await expect(page.locator("#monster3-name")).toHaveValue("Dragon");
    await expect(page.locator(".undo-notice")).toBeFocused();
    await expect(page.locator("#hero-hp")).not.toBeInViewport();
  });
}

test("the notice goes with an edit or when dismissed, and an example loses nothing", async ({ page, open }) => {
  await open(BUILT);
  await button(page, "Backstab at night").click();
  await button(notice(page), "Dismiss").click();
  await button(page, "Two healthy units").click();
  await expect(page.locator("#attacker")).toHaveValue("Spearman");
  await expect(notice(page)).toHaveCount(0);
  await page.locator("#attacker-hp").fill("9");
  await button(page, "Backstab at night").click();
  await expect(notice(page)).toBeVisible();
  await page.locator("#attacker-hp").fill("9");
  await expect(notice(page)).toHaveCount(0);
});
