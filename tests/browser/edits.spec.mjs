// The answer follows only from what is visibly set, and undoing a change restores it.
import { answer, button, expect, rows, test } from "./fixtures.mjs";
import { card, GAUNTLET, more, pick, settled, tab } from "./steps.mjs";

const SKELETON = "attacker=Skeleton&attacker-hp=14&defender=Dwarvish+Fighter&defender-hp=20";
const GRUNT = "attacker=Spearman&attacker-hp=18&defender=Orcish+Grunt&defender-hp=14";

test.describe("overrides", () => {
  for (const undo of [/^Undo Strikes/, "Lower Strikes", "Undo the changes to Hammer"]) {
    test(`a weapon's number taken back by ${undo} leaves the game its choice`, async ({ page, open }) => {
      await open(SKELETON);
      const defender = card(page, "Defender");
      await expect(defender.locator(".in-use")).toContainText("Hammer");
      await button(defender, "Raise Strikes").click();
      await expect(defender.locator(".weapons .changed")).toContainText("Hammer");
      await button(defender, undo).click();
      await pick(page, "attacker", "Thief");
      await expect(answer(page)).toContainText("dies 6.4% of the time");
      await expect(defender.locator(".in-use")).toContainText("Axe");
      await expect(defender.locator(".changed")).toHaveCount(0);
    });
  }

  test("To hit stepped up and down follows the terrain again", async ({ page, open }) => {
    await open(GRUNT);
    const attacker = card(page, "Attacker");
    await expect(page.locator("#attacker-to-hit")).toHaveValue("60");
    await button(attacker, "Raise Unit's hit %").click();
    await expect(attacker.locator(".in-use")).toContainText("at 70%");
    await button(attacker, "Lower Unit's hit %").click();
    await page.locator("#defender-terrain").selectOption("mountains");
    await expect(attacker.locator(".in-use")).toContainText("at 40%");
    await expect(attacker.locator(".changed")).toHaveCount(0);
  });

  test("Max HP stepped up and down follows the traits again", async ({ page, open }) => {
    await open(GRUNT);
    const attacker = await more(page, "Attacker");
    await button(attacker, "Raise Max HP").click();
    await expect(page.locator("#attacker-max-hp")).toHaveValue("37");
    await button(attacker, "Lower Max HP").click();
    await button(attacker, "resilient").click();
    await expect(page.locator("#attacker-max-hp")).toHaveValue("41");
    await expect(attacker.locator(".changed")).toHaveCount(0);
  });

  test("a special turned on and off leaves no mark", async ({ page, open }) => {
    await open(GRUNT);
    const before = await settled(page);
    const attacker = await more(page, "Attacker");
    const magical = button(attacker.getByRole("group", { name: "Specials" }), "magical");
    await magical.click();
    await expect(answer(page)).not.toHaveText(before);
    await expect(button(attacker, "Undo Specials")).toBeVisible();
    await magical.click();
    await expect(answer(page)).toHaveText(before);
    await expect(attacker.locator(".changed")).toHaveCount(0);
  });

  test("an override of the weapon that is not in use is marked", async ({ page, open }) => {
    await open(GRUNT);
    const attacker = await more(page, "Attacker");
    const edit = (name) => button(attacker.getByRole("group", { name: "Weapon to edit" }), name).click();
    await edit("Javelin");
    await button(attacker, "Lower Javelin damage").click();
    await edit("Spear");
    await expect(attacker.getByLabel("Spear damage", { exact: true })).toHaveValue("7");
    await expect(attacker.locator(".weapons .changed")).toHaveText([/^Javelin 5×1/]);
  });

  test("lowering Max HP below HP lowers HP, and undoing it gives the HP back", async ({ page, open }) => {
    await open(GRUNT);
    const before = await settled(page);
    const attacker = await more(page, "Attacker");
    await page.locator("#attacker-max-hp").fill("10");
    await expect(page.locator("#attacker-hp")).toHaveValue("10");
    await expect(page.locator("p.error")).toHaveCount(0);
    await button(attacker, /^Undo Max HP/).click();
    await expect(page.locator("#attacker-hp")).toHaveValue("18");
    await expect(answer(page)).toHaveText(before);
  });

  test("typing a Max HP digit by digit does not wound the unit", async ({ page, open }) => {
    await open(GRUNT);
    await more(page, "Attacker");
    await page.locator("#attacker-max-hp").focus();
    await page.keyboard.type("50");
    await expect(page.locator("#attacker-max-hp")).toHaveValue("50");
    await expect(page.locator("#attacker-hp")).toHaveValue("18");
  });
});

for (const [view, link] of Object.entries({ fight: "defender=Troll", matchups: "view=matchups&defenders=Undead" })) {
  test(`in the ${view} view, multiplayer XP lowers a unit's XP, and campaign XP gives it back`, async ({
    page,
    open,
  }) => {
    await open(`${link}&attacker=Spearman&attacker-xp=40`);
    if (view === "fight") await more(page, "Attacker");
    await button(page, "Multiplayer 70%").click();
    await expect(page.locator("#attacker-xp")).toHaveValue("29");
    await expect(page.locator("p.error")).toHaveCount(0);
    await button(page, "Campaign 100%").click();
    await expect(page.locator("#attacker-xp")).toHaveValue("40");
  });
}

test.describe("choosing a unit", () => {
  test("a half-typed name, and then the same unit, keeps its name and overrides", async ({ page, open }) => {
    await open(`${GRUNT}&attacker-name=Bob&attacker-weapon1-damage=9`);
    const before = await settled(page);
    await page.locator("#attacker").fill("spe");
    await page.locator("#defender-hp").focus();
    await pick(page, "attacker", "Spearman");
    await expect(page.locator("p.error")).toHaveCount(0);
    await expect(answer(page)).toHaveText(before);
    await expect(answer(page)).toContainText("Bob");
    await expect(page.locator("#attacker-damage")).toHaveValue("9");
  });

  test("traits do not follow to the next unit", async ({ page, open }) => {
    await open(`${GRUNT}&attacker-traits=strong,resilient`);
    const chosen = card(page, "Attacker").getByRole("group", { name: "Traits" }).getByRole("button", { pressed: true });
    await expect(chosen).toHaveCount(2);
    await pick(page, "attacker", "Elvish Archer");
    await expect(page.getByText(/^No traits/)).toBeVisible();
    await expect(chosen).toHaveCount(0);
  });

  const CUSTOM = {
    "a chosen weapon": `${GRUNT}&attacker-weapon=javelin`,
    accuracy: "attacker=Elvish+Champion&attacker-hp=20&attacker-weapon=1&defender=Troll&defender-hp=30",
    "an advancement": "attacker=Elvish+Fighter&attacker-hp=12&attacker-xp=33&defender=Orcish+Grunt&defender-hp=13",
    "a village": `${GRUNT}&attacker-terrain=village`,
  };
  for (const [what, link] of Object.entries(CUSTOM)) {
    test(`a custom fighter made of a unit with ${what} has the same odds`, async ({ page, open }) => {
      await open(`${link}&open=to-the-death`);
      await settled(page);
      const attacker = await more(page, "Attacker");
      const parts = [".blows", "table.hp tbody tr", ".to-the-death .figures"].map((part) => page.locator(part));
      await expect(parts[2]).toBeVisible();
      const before = await Promise.all(parts.map((part) => part.allTextContents()));
      const terrain = await page.locator("#attacker-terrain").inputValue();
      await button(attacker, "Make it a custom fighter").click();
      await expect(button(attacker, "Pick a game unit")).toBeVisible();
      await settled(page);
      for (const [index, part] of parts.entries()) await expect(part).toHaveText(before[index]);
      await expect(page.locator("#attacker-terrain")).toHaveValue(terrain);
    });
  }
});

test.describe("opening a cell of the matchups", () => {
  const MAGE = "view=matchups&attacker=Mage&defenders=all";
  const openCell = async (page) => {
    await page.locator("button.cell").last().click();
    await expect(tab(page, "Fight")).toHaveAttribute("aria-current", "page");
  };

  test("leaves the assault's fighters alone", async ({ page, open }) => {
    await open("view=assault&attacker=Thief&attacker2=Mage&defender=Troll&defender-hp=20");
    const before = await settled(page);
    await tab(page, "Matchups").click();
    await openCell(page);
    await button(page, /Back to the assault/).click();
    await expect(page.locator("#attacker2")).toHaveValue("Mage");
    await expect(answer(page)).toHaveText(before);
  });

  test("going back later keeps the hero's and the theme's edits", async ({ page, open }) => {
    await open(MAGE);
    await openCell(page);
    await button(page, "Use the dark theme").click();
    await button(page, /Back to the matchups/).click();
    await expect(button(page, "Use the light theme")).toBeVisible();
    await openCell(page);
    await tab(page, "Hero").click();
    await page.locator("#hero-hp").fill("77");
    await expect(button(page, /Back to the matchups/)).toHaveCount(0);
    await tab(page, "Matchups").click();
    await expect(page.locator("#attacker")).toHaveValue("Mage");
    await tab(page, "Hero").click();
    await expect(page.locator("#hero-hp")).toHaveValue("77");
  });

  const scroll = (page) => page.evaluate(() => Math.round(scrollY));
  const leaveFromFarDown = async (page, open) => {
    await open(MAGE);
    await settled(page);
    await button(page, "Later opponents").click();
    await expect(page.getByText(/^Opponents 26–50 of/)).toBeVisible();
    await page.locator("button.cell").last().scrollIntoViewIfNeeded();
    const before = await scroll(page);
    expect(before).toBeGreaterThan(0);
    await openCell(page);
    await expect(page.locator("#defender")).toHaveValue("Mage");
    return before;
  };

  const WAYS = { "the tab": (page) => tab(page, "Matchups").click(), "the browser's Back": (page) => page.goBack() };
  for (const [way, goBack] of Object.entries(WAYS)) {
    test(`${way} returns to the same unit, page and scroll`, async ({ page, open }) => {
      const before = await leaveFromFarDown(page, open);
      await goBack(page);
      await expect(page.getByText(/^Opponents 26–50 of/)).toBeVisible();
      await expect(page.locator("#attacker")).toHaveValue("Mage");
      await settled(page);
      await expect.poll(() => scroll(page)).toBe(before);
    });
  }

  test("the scroll comes back whichever part of the view is drawn last", async ({ page, open }) => {
    const before = await leaveFromFarDown(page, open);
    const late = await page.addStyleTag({ content: ".answer-notes { display: none !important }" });
    await page.goBack();
    await settled(page);
    await expect.poll(() => scroll(page)).toBe(before);
    await late.evaluate((style) => style.remove());
    await expect.poll(() => scroll(page)).toBe(before);
  });

  test("a view that grows does not undo the user's own scrolling", async ({ page, open }) => {
    const before = await leaveFromFarDown(page, open);
    await page.goBack();
    await settled(page);
    await expect.poll(() => scroll(page)).toBe(before);
    await page.mouse.wheel(0, -200);
    await expect.poll(() => scroll(page)).toBe(before - 200);
    await page.addStyleTag({ content: "body { padding-bottom: 100px }" });
    await page.waitForTimeout(200);
    expect(await scroll(page)).toBe(before - 200);
  });

  test("the matchups do not inherit the example's wounded Spearman", async ({ page, open }) => {
    await open();
    await expect(page.locator("#attacker-hp")).toHaveValue("18");
    await tab(page, "Matchups").click();
    await page.locator("#attackers-kind").selectOption({ label: "One unit" });
    await expect(page.locator("#attacker-hp")).toHaveValue("36");
  });
});

test.describe("the hero", () => {
  const PUZZLE = '{"pHP": 10, "pATT": 10, "pDEF": 10, "pPOT": 2, "mHP": 10, "mATT": 8, "mDEF": 14}';

  test("a pasted puzzle restores the potion's strength", async ({ page, open }) => {
    await open("view=hero&open=paste");
    await page.locator("#paste").fill(PUZZLE);
    await expect(page.locator("#hero-hp")).toHaveValue("10");
    const before = await settled(page);
    await page.getByLabel("Potion heals", { exact: true }).fill("1");
    await page.locator("#paste").fill(`${PUZZLE} `);
    await expect(page.getByLabel("Potion heals", { exact: true })).toHaveValue("10");
    await expect(answer(page)).toHaveText(before);
  });

  test("removing a monster leaves the advice on the one that was chosen", async ({ page, open }) => {
    await open(`${GAUNTLET}&open=changes`);
    await page.locator("#changes-against").selectOption({ label: "Ogre" });
    await button(page, "Remove monster 1").click();
    await expect(page.locator("#changes-against option")).toHaveText(["Ogre", "Dragon"]);
    await expect(page.locator("#changes-against option:checked")).toHaveText("Ogre");
  });
});

test.describe("a list starts from its first page after", () => {
  test("sorting", async ({ page, open }) => {
    await open("view=matchups&attacker=Mage&defenders=all");
    await button(page, "Later opponents").click();
    await expect(page.getByText(/^Opponents 26–50 of/)).toBeVisible();
    await button(page, "Opponent").click();
    await expect(page.getByText(/^Opponents 1–25 of/)).toBeVisible();
  });

  test("a new roll", async ({ page, open }) => {
    const side = (role) => `${role}-hp=500&${role}-damage=1&${role}-strikes=30&${role}-to-hit=50`;
    await open(`${side("attacker")}&${side("defender")}&open=log`);
    await button(page, "Later strikes").click();
    await expect(page.getByText("Strikes 41–60 of 60")).toBeVisible();
    await button(page, "Fight!").click();
    await expect(page.getByText("Strikes 1–40 of 60")).toBeVisible();
  });

  test("a new paste", async ({ page, open }) => {
    const monsters = (name) => Array.from({ length: 8 }, (_, index) => `${name},${10 + index},6,8`).join("\n");
    await open("view=hero&open=paste");
    await page.locator("#paste").fill(monsters("Rat"));
    await button(page, "Later monsters").click();
    await expect(page.getByText("Monsters 7–8 of 8")).toBeVisible();
    await page.locator("#paste").fill(monsters("Bat"));
    await expect(page.getByText("Monsters 1–6 of 8")).toBeVisible();
    await expect(rows(page, "Each monster's outcome").first()).toContainText("Bat");
  });
});

test("a pin says what was pinned", async ({ page, open }) => {
  await open(`${GRUNT}&defender-terrain=hills&open=what-if`);
  await button(page, "Pin this result").click();
  await pick(page, "attacker", "Thief");
  await expect(answer(page)).toContainText("Thief");
  await expect(page.getByText(/^Pinned: /)).toContainText("Spearman (18 HP) against Orcish Grunt (14 HP, on hills)");
});

const PASTES = {
  "two fighters": ["open=paste", "rifleman 20 1 50 20\nshaman 15 2 60 10", "#attacker-hp"],
  monsters: ["view=hero&open=paste", "Rat,20,6,8\nOgre,45,7,9", "#monster-hp"],
};
for (const [what, [link, text, field]] of Object.entries(PASTES)) {
  test(`the form claims to hold the pasted ${what} only until the next edit`, async ({ page, open }) => {
    await open(link);
    await page.locator("#paste").fill(text);
    await expect(page.locator("#paste-message")).toContainText("the form above holds it");
    await page.locator(field).fill("7");
    await expect(page.locator("#paste-message")).toContainText("The form has changed since.");
    await button(page, "Read it again").click();
    await expect(page.locator(field)).toHaveValue("20");
    await expect(page.locator("#paste-message")).toContainText("the form above holds it");
  });

  test(`pasting the ${what} that the form already holds changes nothing`, async ({ page, open }) => {
    await open(link);
    await page.locator("#paste").fill(text);
    await expect(page).toHaveURL(/name=(rifleman|Rat)/);
    await page.reload();
    await page.locator("#paste").fill(text);
    await expect(page.locator("#paste-message")).toContainText("the form above holds it");
    await expect(button(page, "Undo")).toHaveCount(0);
  });
}

test("Forest and Village have grass under them, and a link's terrain keeps its meaning", async ({ page, open }) => {
  const chosen = page.locator("#defender-terrain option:checked");
  for (const [terrain, name] of [
    ["forest", "Forest"],
    ["village", "Village"],
  ]) {
    await open(`defender=Naga+Sicarius&defender-terrain=${terrain}`);
    await expect(chosen).toHaveText(`${name} only 40%`);
    // Its deflect takes another 10% off.
    await expect(page.locator(".attacker .in-use")).toContainText("at 50%");
    await page.locator("#defender-terrain").selectOption({ label: `${name} 50%` });
    await expect(page).toHaveURL(new RegExp(`defender-terrain=flat,${terrain}`));
    await expect(page.locator(".attacker .in-use")).toContainText("at 40%");
  }
  await open("defender=Spearman&defender-terrain=forest");
  await expect(chosen).toHaveText("Forest 50%");
  await open("unit=Naga+Sicarius");
  await expect(page.getByText(/^With grass under it/)).toContainText("Forest 50%, Village 50%");
});
