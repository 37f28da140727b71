import { answer, button, cells, downloaded, expect, rows, test } from "./fixtures.mjs";

for (const where of ["app", "widget"]) {
  test(`a heat map's cell opens its fight, in the ${where} @main`, async ({ page, show }) => {
    await show(where, "view=matchups&attackers=Loyalists&defenders=Northerners");
    const cell = button(page, /Spearman attacks Orcish Grunt/);
    await expect(cell).toHaveText("+1.8");
    await page.locator("#defenders-terrain").selectOption("castle");
    await expect(cell).toHaveText("−2.4");
    await button(page, "Gold traded").click();
    await expect(cell).toHaveText("−1.5");
    await cell.click();
    await expect(answer(page)).toBeInViewport();
    await expect(page.locator("#defender")).toHaveValue("Orcish Grunt");
    await expect(page.locator("#defender-terrain")).toHaveValue("castle");
    await button(page, /Back to the matchups/).click();
    await expect(cell).toHaveText("−1.5");
  });

  test(`one unit's table sorts and exports, in the ${where}`, async ({ page, show }) => {
    await show(where, "view=matchups&attacker=Mage&defenders=Undead");
    await button(page, "Opponent").click();
    const lines = rows(page, "Mage against each opponent");
    await expect(lines.locator("th")).toHaveText([
      "Dark Adept",
      "Ghost",
      "Ghoul",
      "Skeleton",
      "Skeleton Archer",
      "Vampire Bat",
      "Walking Corpse",
    ]);
    await expect(cells(lines.nth(3)).nth(1)).toHaveText("+16.8");
    expect(await downloaded(page, "Download CSV")).toContain("\r\nSkeleton,16.8,0,0,");
    expect(await downloaded(page, "Download wikitext")).toContain("| Skeleton || 16.8 ||");
  });
}

test("the arrow keys move within a heat map", async ({ page, open }) => {
  await open("view=matchups&attackers=Loyalists&defenders=Northerners");
  await button(page, /Cavalryman attacks Orcish Grunt/).press("ArrowDown");
  await expect(button(page, /Horseman attacks Orcish Grunt/)).toBeFocused();
});

test("long work shows progress, and is dropped when the input changes", async ({ page, open }) => {
  await open("view=matchups&attackers=all&defenders=Rebels&rng=reduced");
  const notes = page.locator(".answer-notes");
  // The five units without a weapon attack nobody.
  await expect(notes).toContainText("of 2,121 fights");
  await button(page, "To the death").click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await page.locator("#attackers-kind").selectOption("Drakes");
  await expect(notes).toContainText(/likelier winner in \d+ of 42 fights/);
  await expect(page.getByRole("progressbar")).toHaveCount(0);
});
