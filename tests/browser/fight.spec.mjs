import { answer, button, cells, expect, rows, test } from "./fixtures.mjs";

const GRUNT = "attacker=Spearman&defender=Orcish+Grunt&defender-hp=21";

test("the pasted puzzle gives its odds, charts and answer @main", async ({ page, open }) => {
  await open();
  await button(page, /^Paste/).click();
  await page.locator("textarea").fill("rifleman 20 1 50 20\nshaman 15 2 60 10");
  await expect(answer(page)).toHaveText("rifleman kills 50% of the time and dies 18% of the time.");
  await expect(page.getByText("The puzzle's answer: 18 50")).toBeVisible();
  await expect(rows(page, "Final HP of rifleman")).toHaveText([
    "20 HP58%58%",
    "10 HP24%82%",
    "Dies18%",
    "Mean HP14",
    "Unscathed58%",
  ]);
  await button(page, "Swap sides").click();
  await expect(answer(page)).toHaveText("shaman kills 18% of the time and dies 50% of the time.");
});

test("a backstab at night takes five entries by keyboard, and survives a reload @main", async ({ page, open }) => {
  await open();
  const tabTo = async (id) => {
    while (!(await page.evaluate((id) => document.activeElement.id === id, id))) await page.keyboard.press("Tab");
  };
  const entries = [
    ["attacker", "thi\n"],
    ["attacker-flanking", " "],
    ["defender", "spear\n"],
    ["defender-terrain", "v"],
    ["time", "f"],
  ];
  for (const [id, keys] of entries) {
    await tabTo(id);
    await page.keyboard.type(keys);
  }
  const check = async () => {
    await expect(page.locator(".in-use .what")).toHaveText([
      "Dagger 10×3 at 40% melee blade backstab",
      "Spear 6×3 at 40% melee pierce first strike",
    ]);
    await expect(answer(page)).toHaveText(/the Spearman loses 12 HP and the Thief loses 7.2 HP/);
  };
  await check();
  await expect(page).toHaveURL(/time=first-watch/);
  await page.reload();
  await check();
});

test("a field steps by key and by touch, and an override is marked and undone @main", async ({ page, open }) => {
  await open(GRUNT);
  await page.locator("#defender-hp").press("ArrowUp");
  await expect(answer(page)).toContainText("Nobody can die");
  await button(page.locator(".fighter.attacker"), "Raise Spear damage").click();
  await expect(answer(page)).toHaveText("The Spearman kills 21.6% of the time and never dies.");
  await button(page, /^Javelin/).click();
  await expect(page.locator("#attacker-damage")).toHaveValue("6");
  await button(page, /^Spear 8×3/).click();
  await button(page, "Undo Spear damage, back to 7").click();
  await expect(page.locator("#attacker-damage")).toHaveValue("7");
  await expect(page.locator(".changed")).toHaveCount(0);
});

test("typing is one step back, and Back restores it @main", async ({ page, open }) => {
  await open(GRUNT);
  const before = await page.evaluate(() => history.length);
  await page.locator("#defender-hp").focus();
  await page.keyboard.type("14");
  await expect(page).toHaveURL(/defender-hp=14/);
  await button(page, /^Morning/).click();
  await expect(page.locator("#time")).toHaveValue("morning");
  // The address follows the frame.
  await expect(page).toHaveURL(/time=morning/);
  expect(await page.evaluate(() => history.length)).toBe(before + 2);
  await page.evaluate(() => history.go(-2));
  await expect(page.locator("#defender-hp")).toHaveValue("21");
  await expect(page.locator("#time")).toHaveValue("dawn");
});

test("Copy link copies the state", async ({ page, context, open, site }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(GRUNT);
  await button(page, "Copy link").click();
  await expect(button(page, "Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(`${site.url}#${GRUNT}`);
});

test("Copy link answers on a phone without moving the page", async ({ page, context, open }) => {
  await context.grantPermissions(["clipboard-write"]);
  await page.setViewportSize({ width: 360, height: 740 });
  await open(GRUNT);
  const before = await page.locator("nav").boundingBox();
  await button(page, "Copy link").click();
  await expect(page.getByText("Copied")).toBeInViewport({ ratio: 1 });
  expect(await page.locator("nav").boundingBox()).toEqual(before);
});

test("a bad field keeps its text and the last good result", async ({ page, open }) => {
  await open(GRUNT);
  await page.locator("#attacker-hp").fill("lots");
  await page.locator("#defender-to-hit").fill("150");
  await expect(page.locator("#attacker-hp")).toHaveValue("lots");
  await expect(page.locator("#attacker-hp")).toHaveAccessibleDescription(/whole number.*lots/);
  await expect(page.locator("#defender-to-hit")).toHaveAccessibleDescription(/0 to 100/);
  await expect(answer(page)).toHaveText("Out of date The Spearman kills 21.6% of the time and never dies.");
});

test("a damaged link opens what it can and offers the right name", async ({ page, open }) => {
  await open("attacker=Spaerman&defender=Orcish+Grunt&defender-hp=21&tme=dusk");
  await expect(page.getByRole("alert")).toContainText("tme: Unknown key, so its value “dusk” is not used.");
  await button(page, "Use “Spearman”").first().click();
  await expect(answer(page)).toHaveText("The Spearman kills 21.6% of the time and never dies.");
  await button(page, "Use “time”").click();
  await expect(page.locator("#time")).toHaveValue("dusk");
  await expect(page.locator("#attacker")).toHaveValue("Spearman");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("units can be browsed, and traits and switches are named in the answer", async ({ page, open }) => {
  await open(GRUNT);
  const attacker = page.locator(".fighter.attacker");
  await button(attacker, "Browse").click();
  await page.getByLabel("Faction or race").selectOption("Race: Elves");
  await button(page, /^Elvish Archer level 1/).click();
  await button(attacker, /^More/).click();
  await button(attacker, "resilient +5 HP").click();
  await button(attacker, "quick −5% HP").click();
  await button(page, "Multiplayer 70%").click();
  await button(page, "Reduced RNG").click();
  await expect(page.locator("#attacker-hp")).toHaveValue("32");
  await expect(page.locator(".answer-notes p")).toHaveText([
    "Elvish Archer: resilient, quick · Orcish Grunt: no traits · Dawn · multiplayer XP (70%) · reduced RNG · Wesnoth 1.18",
    /^The game's dialog differs: it ignores reduced RNG/,
  ]);
});

test("the working shows a charge on both sides", async ({ page, open }) => {
  await open("attacker=Horseman&defender=Spearman&time=morning&open=working");
  await expect(rows(page, "Damage").locator("td:last-child")).toHaveText([
    "9",
    "18",
    "22.5",
    "22",
    "7",
    "14",
    "17.5",
    "21",
  ]);
});

test("a custom fighter takes a second weapon and specials", async ({ page, open }) => {
  await open(GRUNT);
  const attacker = page.locator(".fighter.attacker");
  await button(attacker, /^More/).click();
  await button(attacker, "Make it a custom fighter").click();
  await page.locator("#attacker-name").fill("Konrad");
  await button(attacker, "Add a weapon").click();
  await button(attacker, "magical").click();
  await expect(button(attacker, /^Third weapon 5×2/)).toContainText(/5×2 at 70%.*magical/);
  await expect(attacker.locator(".in-use")).toContainText("Spear 7×3");
  await expect(answer(page)).toHaveText("Konrad kills 21.6% of the time and never dies.");
});

for (const where of ["app", "widget"]) {
  test(`next turn sets attacking beside holding back, in the ${where}`, async ({ page, show }) => {
    await show(where, "attacker=Bowman&attacker-hp=22&defender=Orcish+Grunt&time=dusk");
    await button(page, /^Next turn/).click();
    const lead = page.locator(".next-turn .lead");
    await expect(lead).toContainText("never dies if it attacks now, and never dies if it holds back");
    await page.getByLabel("Their turn falls in the next time of day").check();
    await expect(lead).toContainText("dies 36% of the time if it holds back");
    await button(page, "Add an enemy").click();
    await expect(lead).toContainText("82.1% of the time if it holds back");
  });

  test(`what if sweeps a stat and overlays a pinned result, in the ${where}`, async ({ page, show }) => {
    await show(where, `${GRUNT}&sweep=attacker-damage`);
    await expect(rows(page, "Breakpoints")).toHaveText(["0 to 60%0%", "7 to 10 (now)21.6%0%", "11 to 1764.8%0%"]);
    await button(page, "Pin this result").click();
    await page.locator("#defender-hp").fill("14");
    await expect(cells(rows(page, "Final HP of Orcish Grunt").filter({ hasText: "Dies" }))).toHaveText([
      "Dies",
      "64.8%",
      "21.6%",
      "",
    ]);
    await expect(page.getByText(/^Pinned: /)).toHaveText(
      /^Pinned: Spearman against Orcish Grunt \(21 HP\), Dawn.* The Spearman kills 21.6% of the time and never dies.$/,
    );
  });
}

for (const link of ["view=fight", "view=assault", "view=hero"]) {
  test(`every number field keeps the focus while it is retyped key by key, in ${link} @main`, async ({
    page,
    open,
  }) => {
    await open(link);
    if (link !== "view=hero") await button(page, /^More/).last().click();
    await page.locator(link === "view=hero" ? "#monster-def" : "#defender-max-hp").waitFor();
    for (const id of await page.getByRole("spinbutton").evaluateAll((fields) => fields.map((field) => field.id))) {
      await page.locator(`#${id}`).focus();
      await page.keyboard.press("Backspace");
      await page.keyboard.type("19");
      await expect(page.locator(`#${id}:focus`), id).toHaveValue("19");
    }
  });
}
