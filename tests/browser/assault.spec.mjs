import { answer, button, expect, test } from "./fixtures.mjs";

const TRIO =
  "view=assault&attacker=Spearman&attacker2=Elvish+Shaman&attacker3=Mage&attacker3-hp=15&defender=Orcish+Grunt&defender-hp=34";

async function expectOrder(page, names) {
  const units = page.locator(".fighters [role=combobox]");
  await expect.poll(() => units.evaluateAll((inputs) => inputs.map((input) => input.value))).toEqual(names);
}

test("a fight grows into an assault, and switching views loses nothing @main", async ({ page, open }) => {
  await open("attacker=Bowman&attacker-hp=9&defender=Orcish+Grunt&defender-hp=30");
  await button(page, "Add another attacker").click();
  // Five of six arrows must hit, at 60% each.
  await expect(answer(page)).toHaveText("The Orcish Grunt dies 23.3% of the time to 2 attacks.");
  for (const view of ["Hero", "Matchups", "Fight", /Back to the assault/]) await button(page, view).click();
  await expect(answer(page)).toContainText("23.3%");
  await expect(page.locator("#attacker-hp")).toHaveValue("9");
  await button(page, /Back to the fight/).click();
  await expect(answer(page)).toContainText("Nobody can die");
});

test("attackers move by keyboard and by dragging, and can be copied and removed", async ({ page, open }) => {
  await page.setViewportSize({ width: 1280, height: 1600 });
  await open(TRIO);
  await button(page, "Move attacker 3 earlier").press("Enter");
  await expect(button(page, "Move attacker 2 earlier")).toBeFocused();
  await page.keyboard.press("Enter");
  await expectOrder(page, ["Mage", "Spearman", "Elvish Shaman"]);
  await page.locator("#attacker-row .grip").dragTo(page.locator("#attacker3-row .grip"));
  await button(page, "Duplicate attacker 3").click();
  await button(page, "Remove attacker 1").click();
  await expectOrder(page, ["Elvish Shaman", "Mage", "Mage"]);
  await expect(page.locator("#attacker3-hp")).toHaveValue("15");
});

for (const where of ["app", "widget"]) {
  test(`the best order can be taken over, in the ${where} @main`, async ({ page, show }) => {
    await show(where, "view=assault");
    const figures = page.locator(".best-order dd");
    await expect(page.getByText("This order kills more often than yours.")).toBeVisible();
    const best = await figures.nth(1).innerText();
    await button(page, "Use this order").click();
    await expect(answer(page)).toContainText(best);
    await expect(figures.first()).toHaveText(best);
    await expect(page.getByText("No order kills more often than yours.")).toBeVisible();
  });
}

test("too many attackers are refused with the reason", async ({ page, open }) => {
  const crowd = (count) =>
    `view=assault&${Array.from({ length: count }, (_, index) => `attacker${index + 1}=Peasant`).join("&")}`;
  await open(crowd(7));
  await expect(answer(page)).toContainText("to 7 attacks");
  await expect(page.locator(".best-order")).toContainText("up to 6 attackers");
  await open(crowd(13));
  await expect(page.locator(".answer-notes")).toContainText("from 1 to 12 fighters, not 13");
});
