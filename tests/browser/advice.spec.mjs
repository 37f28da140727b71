// What the page recommends holds when it is followed.
import { answer, button, cells, expect, rows, test } from "./fixtures.mjs";
import { card, figure, GAUNTLET, numberIn, settled } from "./steps.mjs";

test("no order of three archers beats the best order, which kills as often as it promises", async ({ page, open }) => {
  const units = ["Dwarvish+Thunderer", "Bowman", "Elvish+Archer"];
  const [kills, promises] = [[], []];
  for (const order of ["012", "021", "102", "120", "201", "210"]) {
    const [first, second, third] = [...order].map((index) => units[index]);
    await open(
      `view=assault&attacker=${first}&attacker2=${second}&attacker3=${third}&defender=Troll&defender-hp=14&defender-terrain=hills`,
    );
    await expect(figure(page, "Your order")).toContainText("%");
    kills.push(numberIn(await figure(page, "Your order").textContent()));
    promises.push(numberIn(await figure(page, "Best order").textContent()));
  }
  const [best] = promises;
  expect(new Set(promises).size).toBe(1);
  expect(Math.max(...kills)).toBe(87.3);
  expect(best).toBeGreaterThanOrEqual(87.3);
  await button(page, "Use this order").click();
  await expect(answer(page)).toHaveText(`The Troll dies ${best}% of the time to 3 attacks.`);
  await expect(page.getByText("No order kills more often than yours.")).toBeVisible();
});

test.describe("in a gauntlet", () => {
  test("each change that is said to win wins all of it", async ({ page, open }) => {
    const changes = rows(page, "The nearest change in each stat that turns the outcome");
    await open(`${GAUNTLET}&open=changes`);
    await expect(answer(page)).toContainText("Game Over");
    await expect(changes).toHaveCount(7);
    const told = await changes.locator("td.words").allTextContents();
    const winning = [...told.entries()].filter(([, text]) => text.includes("wins in"));
    expect(winning.length).toBeGreaterThanOrEqual(4);
    for (const [index, text] of winning) {
      await open(`${GAUNTLET}&open=changes`);
      await button(changes.nth(index), /^Try/).click();
      await expect(answer(page)).toHaveText(`Victory over 3 monsters, in ${text.split("wins in ")[1]}`);
    }
  });

  test("the map's victories are victories over all of it", async ({ page, open }) => {
    const victories = page.locator(".map").getByRole("button", { name: /Victory/ });
    for (const end of ["first", "last"]) {
      await open(`${GAUNTLET}&open=map`);
      const rounds = await victories[end]().textContent();
      await victories[end]().click();
      await expect(answer(page)).toHaveText(`Victory over 3 monsters, in ${rounds} rounds`);
    }
  });
});

test.describe("a sweep", () => {
  test("breaks exactly where one more hit is needed", async ({ page, open }) => {
    await open(
      "attacker-hp=120&attacker-damage=30&attacker-strikes=3&attacker-to-hit=60&defender-hp=90&defender-damage=41&defender-strikes=3&defender-to-hit=60&sweep=attacker-hp&open=what-if",
    );
    await expect(rows(page, "Breakpoints").locator("th")).toContainText([
      /^1 to 41$/,
      /^42 to 82$/,
      /^83 to 12\d \(now\)$/,
    ]);
  });

  test("says where the weapons change", async ({ page, open }) => {
    await open("attacker=Spearman&defender=Orcish+Grunt&defender-hp=14&sweep=attacker-hp&open=what-if");
    await expect(page.getByText("The game chooses other weapons along the way")).toBeVisible();
    await expect(cells(rows(page, "Breakpoints").first()).last()).toHaveText("javelin against none");
    await expect(cells(rows(page, "Breakpoints").last()).last()).toHaveText("spear against sword");
    await page.locator("#attacker-hp").fill("1");
    await settled(page);
    await expect(card(page, "Attacker").locator(".in-use")).toContainText("Javelin");
  });
});

const FAR_OFF = {
  "attacker=Konrad": "Boat",
  "attacker=Barrow+Wight": "Mage of Light",
  "attacker=Mage&attacker-specials=last+strike": "firststrike",
  "attacker=Mage&rounds=3": "rng",
};
for (const [link, guess] of Object.entries(FAR_OFF)) {
  test(`${link} is named as a fault, without a wild guess such as ${guess}`, async ({ page, open }) => {
    await open(`${link}&defender=Troll`);
    await expect(page.locator("p.error, .notice").first()).toBeVisible();
    await expect(page.getByText(/Use “|Did you mean/)).toHaveCount(0);
  });
}

test("a near miss is mended by one click", async ({ page, open }) => {
  await open("attacker=Speerman&attacker-hp=18&defender=Orcish+Grunt&defender-hp=14");
  await button(page, "Use “Spearman”").first().click();
  await expect(answer(page)).toContainText("The Spearman kills");
  await expect(page.locator("#attacker-hp")).toHaveValue("18");
});
