// Input that comes while the one before is still being drawn.
import { button, expect, test } from "./fixtures.mjs";
import { card, drawSlowly } from "./steps.mjs";

const HURT = "attacker=Spearman&attacker-hp=18&defender=Orcish+Grunt";

test.beforeEach(async ({ page }) => {
  await drawSlowly(page);
  // A busy browser handles input ahead of timers, one of which ends each of Yew's pauses.
  await page.addInitScript(() => {
    const later = setTimeout;
    window.setTimeout = (work, delay = 0) => later(work, Math.max(delay, 100));
  });
});

for (const where of ["app", "widget"]) {
  test(`Enter picks the unit that was typed, in the ${where}`, async ({ page, show }) => {
    await show(where, HURT);
    await page.locator("#attacker").focus();
    await page.keyboard.type("thi\n");
    await expect(page.locator("#attacker")).toHaveValue("Thief");
  });

  test(`every step of a number counts, in the ${where}`, async ({ page, show }) => {
    await show(where, HURT);
    const hp = page.locator("#attacker-hp");
    for (let step = 0; step < 5; step++) await hp.press("ArrowUp");
    await expect(hp).toHaveValue("23");
    await button(card(page, "Attacker"), /^Lower HP/).click({ clickCount: 3 });
    await expect(hp).toHaveValue("20");
  });
}
