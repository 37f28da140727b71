// Answers for healthy units, going on from what happened, and the designer's tables.
import { answer, button, cells, expect, rows, test } from "./fixtures.mjs";
import { card, chartFigure, figure, GAUNTLET, more, numberIn, pick, settled, tab } from "./steps.mjs";

const HEALTHY = "attacker=Spearman&defender=Orcish+Grunt";
const numbers = async (list) => (await list.allTextContents()).map(numberIn);
const blank = (role, hp, damage, toHit) =>
  `${role}-hp=${hp}&${role}-damage=${damage}&${role}-strikes=1&${role}-to-hit=${toHit}`;

test.describe("a fight to the death", () => {
  test("leads, with the HP traded, where nobody can die in one fight", async ({ page, open }) => {
    await open(`${HEALTHY}&attacker-weapon=spear`);
    await expect(answer(page)).toHaveText(
      "Nobody can die. On average the Orcish Grunt loses 12.6 HP and the Spearman loses 10.8 HP.",
    );
    await expect(page.locator(".lasting")).toHaveText(
      /^Fought to the death, the .+ wins [\d.]+% of the time, typically in \d turns\.$/,
    );
    await expect(page.getByRole("img", { name: "Each side's chance to have won, by turn" })).toBeVisible();
    await expect(page.locator(".to-the-death .legend li")).toHaveText(["Spearman has won", "Orcish Grunt has won"]);
  });

  test("gives the chances of a duel of coin tosses, within its turns", async ({ page, open }) => {
    // A turn's four tosses go attacker, defender, defender, attacker.
    await open(`${blank("attacker", 1, 1, 50)}&${blank("defender", 1, 1, 50)}`);
    await button(page, /^Fight to the death/).click();
    await expect(figure(page, "Attacker wins")).toHaveText("60%");
    await expect(figure(page, "Defender wins")).toHaveText("40%");
    await page.locator("#turns").fill("1");
    await expect(figure(page, "Attacker wins")).toHaveText("56.3%");
    await expect(page.locator(".to-the-death .lead")).toContainText("After 1 turn, 6.3% are undecided.");
  });

  test("follows the day when asked to, also after a reload", async ({ page, open }) => {
    await open(`${HEALTHY}&time=afternoon`);
    const byDay = await figure(page, "Attacker wins").textContent();
    await page.getByLabel("The day moves on").check();
    await expect(figure(page, "Attacker wins")).not.toHaveText(byDay);
    const intoNight = await figure(page, "Attacker wins").textContent();
    expect(numberIn(intoNight)).toBeLessThan(numberIn(byDay));
    await expect(page).toHaveURL(/cycle/);
    await page.reload();
    await expect(figure(page, "Attacker wins")).toHaveText(intoNight);
  });
});

test("tiles, weapons and sweeps show the HP dealt and taken in the place of zeros", async ({ page, open }) => {
  await open(`${HEALTHY}&attacker-weapon=spear&sweep=attacker-defense&open=what-if`);
  await expect(page.locator(".tile")).toHaveText([
    "Dawn, Dusk as above",
    "Morning, Afternoon deals 16.2 HP takes 8.4",
    "First watch, Second watch deals 9 HP takes 13.2",
  ]);
  await expect(card(page, "Attacker").locator(".odds")).toHaveText(["deals 3.6 HP takes 0"]);
  await expect(cells(page.locator(".breakpoints .now"))).toHaveText(["40 (now)", "12.6 HP", "10.8 HP"]);
});

test.describe("the matchups", () => {
  const FACTIONS = "view=matchups&attackers=Loyalists&defenders=Undead";

  test("rank what to recruit by fights to the death, and a cell opens its fight", async ({ page, open }) => {
    await open(FACTIONS);
    await button(page, "To the death").click();
    await button(page, "Best first").click();
    const lines = rows(page, "Wins to the death %");
    await expect(lines).toHaveCount(8);
    const means = await numbers(lines.locator(".mean"));
    expect(means).toEqual(means.toSorted((one, other) => other - one));
    const best = await lines.first().locator("th").first().textContent();
    await expect(answer(page)).toContainText(`Best against Undead: ${best} (${means[0]}%)`);
    const cell = lines.nth(3).getByRole("button").nth(3);
    const wins = await cell.textContent();
    await cell.click();
    await expect(figure(page, "Attacker wins")).toHaveText(wins);
  });

  test("sort by name, and give each row's mean", async ({ page, open }) => {
    await open("view=matchups&attackers=Thief,Mage,Bowman&defenders=Troll,Ghost");
    const lines = rows(page, "HP traded");
    await expect(lines.locator("th:first-child")).toHaveText(["Thief", "Mage", "Bowman"]);
    await button(page, "By name").click();
    await expect(lines.locator("th:first-child")).toHaveText(["Bowman", "Mage", "Thief"]);
    const [mean, one, other] = await numbers(lines.first().locator(".cell"));
    expect(Math.abs(mean - (one + other) / 2)).toBeLessThanOrEqual(0.1);
  });

  test("take a whole era, and keep to the chosen levels", async ({ page, open }) => {
    await open(FACTIONS);
    const names = rows(page, "HP traded").locator("th:first-child");
    await page.locator("#attackers-kind").selectOption("Default era");
    await expect(page.getByText(/^Attackers 1–25 of \d+/)).toBeVisible();
    await button(card(page, "Attackers"), "Level 0").click();
    const check = async () => {
      await expect
        .poll(async () => (await names.allTextContents()).sort())
        .toEqual(["Goblin Spearman", "Vampire Bat", "Walking Corpse"]);
    };
    await check();
    await expect(page).toHaveURL(/level/);
    await page.reload();
    await check();
  });

  test("give the mean over the day", async ({ page, open }) => {
    await open("view=matchups&attackers=Heavy+Infantryman,Mage&defenders=Orcish+Grunt,Troll");
    const [cell, scores] = [rows(page, "HP traded").getByRole("button").first(), []];
    for (const time of ["Dawn", "Morning", "First watch"]) {
      await page.locator("#time").selectOption({ label: time });
      await expect(page.locator(".answer-notes")).toContainText(time);
      scores.push(numberIn(await cell.textContent()));
    }
    await page.getByLabel("Mean over the day").check();
    await expect(page.locator(".answer-notes")).toContainText("Mean over the day");
    await expect(page.locator("#time")).toBeDisabled();
    const mean = (scores[0] + scores[1] + scores[2]) / 3;
    expect(Math.abs(numberIn(await cell.textContent()) - mean)).toBeLessThanOrEqual(0.1);
  });
});

test.describe("choosing a bar", () => {
  test("tells how rare it was, and the fight goes on from it", async ({ page, open }) => {
    await open(`${HEALTHY}&attacker-weapon=spear&attacker-traits=quick&defender-terrain=flat`);
    await button(card(page, "Defender"), "38 HP").click();
    await expect(page.locator(".aftermath p")).toHaveText(
      "The Orcish Grunt ends at 38 HP. This good or better: 1 in 16.",
    );
    await button(card(page, "Defender"), "17 HP").click();
    await expect(page.locator(".aftermath p")).toHaveText(
      "The Orcish Grunt ends at 17 HP. This bad or worse: 1 in 4.6.",
    );
    await button(page, "Spearman at 25 HP 48%").click();
    await expect(page.locator("#attacker-hp")).toHaveValue("25");
    await expect(page.locator("#defender-hp")).toHaveValue("17");
    await expect(answer(page)).toHaveText("The Spearman kills 21.6% of the time and never dies.");
    await expect(page.locator(".aftermath")).toHaveCount(0);
    await expect(page.getByText(/^Spearman: quick/)).toBeVisible();
  });

  test("of a death offers no way on", async ({ page, open }) => {
    await open(`${HEALTHY}&attacker-weapon=spear&defender-hp=21`);
    await button(card(page, "Defender"), "Dies").click();
    await expect(page.locator(".aftermath")).toHaveText("The Orcish Grunt dies. This bad or worse: 1 in 4.6.");
  });

  test("in an assault keeps apart the endings that leave the same HP", async ({ page, open }) => {
    const rest = "attacker2=Mage&attacker3=Elvish+Archer&defender=Troll&defender-terrain=hills";
    const link = `view=assault&attacker=Spearman&attacker-hp=14&attacker-weapon=1&${rest}&defender-hp=30&defender-xp=49`;
    for (const [way, odds] of [
      [/^24 HP, 57 XP · Spearman is dead/, "never dies"],
      [/^24 HP, 50 XP/, "dies 45.9%"],
    ]) {
      await open(link);
      await button(card(page, "The first attack"), "24 HP").click();
      await button(page, way).click();
      await expect(answer(page)).toContainText(odds);
      await button(page, "Undo").click();
      await expect(answer(page)).toContainText("3 attacks");
    }
  });

  test("in an assault removes the attacker that struck, and plans again", async ({ page, open }) => {
    await open(
      "view=assault&attacker=Mage&attacker2=Thief&defender=Orcish+Grunt&defender-hp=16&defender-slowed=true&defender-xp=1",
    );
    const expected = await settled(page);
    await open(
      "view=assault&attacker=Elvish+Shaman&attacker-weapon=2&attacker2=Mage&attacker3=Thief&defender=Orcish+Grunt&defender-hp=24",
    );
    await button(card(page, "The first attack"), "16 HP").click();
    await button(page, /^16 HP, slowed/).click();
    await expect(page.locator("#attacker")).toHaveValue("Mage");
    await expect(page.locator("#defender-slowed")).toHaveAttribute("aria-pressed", "true");
    await expect(answer(page)).toHaveText(expected);
    await expect(page.locator(".order li")).toHaveCount(2);
  });
});

test.describe("the enemies' order", () => {
  const NEXT_TURN =
    "attacker=Spearman&attacker-hp=25&defender=Orcish+Grunt&defender-hp=9&enemy=Elvish+Shaman&enemy2=Thief&enemy2-hp=6&open=next-turn";

  test("is the most dangerous in a new fight, and stays so in its link", async ({ page, open }) => {
    await open();
    await button(page, /^Next turn/).click();
    await expect(button(page, "Most dangerous")).toHaveAttribute("aria-pressed", "true");
    await expect(page).toHaveURL(/enemy-order=worst/);
  });

  test("is as listed in a link that does not say, until another is chosen", async ({ page, open }) => {
    await open(NEXT_TURN);
    const held = chartFigure(page.locator(".chart-column").last(), "Dies");
    await expect(button(page, "As listed")).toHaveAttribute("aria-pressed", "true");
    const listed = numberIn(await held.textContent());
    await button(page, "Most dangerous").click();
    await expect(page.locator(".order-note")).toContainText("their most dangerous order is Elvish Shaman");
    expect(numberIn(await held.textContent())).toBeGreaterThan(listed);
  });
});

test.describe("a designer", () => {
  test("reorders the monsters", async ({ page, open }) => {
    await open(GAUNTLET);
    await button(page, "Move monster 3 earlier").click();
    await button(page, "Move monster 1 later").click();
    await expect(rows(page, "Each monster's outcome").locator("th")).toHaveText(["Dragon", "Rat", "Ogre"]);
    await expect(page.locator("#monster-name")).toHaveValue("Dragon");
    await expect(page.locator("#monster-hp")).toHaveValue("60");
    await expect(answer(page)).toContainText("fight 1 of 3, against Dragon");
  });

  test("compares builds against every monster, and makes one the hero", async ({ page, open }) => {
    await open(GAUNTLET);
    await button(page, /^Compare builds/).click();
    await button(page, "Add a build to compare").click();
    await page.locator("#hero2-name").pressSequentially("Big Tank");
    await page.locator("#hero2-att").fill("100");
    const builds = rows(page, "Each build against each monster, from full strength");
    const outcomes = [...Array(3).fill("Victory in 1 round, 40 HP left"), "Victory in 3 rounds"];
    await expect(builds.last().locator("td")).toHaveText(outcomes);
    await expect(builds.first().locator("td").last()).toContainText("Game Over in fight");
    await expect(page).toHaveURL(/hero2-att=100/);
    await page.reload();
    await expect(builds.last().locator("td")).toHaveText(outcomes);
    await expect(builds.last().locator("strong")).toHaveText("Big Tank");
    await button(page, "Make it the hero").click();
    await expect(answer(page)).toHaveText("Victory over 3 monsters, in 3 rounds");
    await expect(builds).toHaveCount(2);
  });
});

test("the picker offers recent picks first, with level and weapons, on the next visit too", async ({ page, open }) => {
  await open(HEALTHY);
  await pick(page, "attacker", "Goblin Spearman");
  await pick(page, "attacker", "Mage");
  await open(HEALTHY);
  await page.locator("#defender").click();
  const options = page.getByRole("listbox").getByRole("option");
  await expect(options).toHaveText(["Mage level 1 5×1 7×3", "Goblin Spearman level 0 6×3 3×1"]);
  await page.keyboard.type("spear");
  await expect(options.locator("strong")).toContainText([/^Goblin Spearman$/, /^Spearman$/]);
  await options.first().click();
  await expect(page.locator("#defender")).toHaveValue("Goblin Spearman");
});

test("an HP bar is dragged, down to 1 HP and back to full", async ({ page, open }) => {
  await open(`${HEALTHY}&attacker-weapon=spear`);
  const { x, y, width, height } = await page.getByLabel("Drag the HP of Orcish Grunt").boundingBox();
  const dragTo = (share) => page.mouse.move(x + share * width, y + height / 2, { steps: 4 });
  await dragTo(0.98);
  await page.mouse.down();
  await dragTo(0.5);
  await expect(page.locator("#defender-hp")).toHaveValue("19");
  await expect(answer(page)).toContainText("kills 21.6%");
  await dragTo(-0.1);
  await expect(page.locator("#defender-hp")).toHaveValue("1");
  await dragTo(1.1);
  await page.mouse.up();
  await expect(page.locator("#defender-hp")).toHaveValue("38");
  await expect(answer(page)).toContainText("Nobody can die");
});

test("the help tells how to read the charts, and leaves the fight as it was", async ({ page, open }) => {
  await open(`${HEALTHY}&defender-hp=9`);
  const before = await settled(page);
  await button(page, "Help").click();
  const headings = page.getByRole("heading", { level: 2 });
  await expect(headings).toHaveText(["Reading the charts", "Where the game's dialog differs"]);
  await page.reload();
  await expect(headings.first()).toHaveText("Reading the charts");
  await tab(page, "Fight").click();
  await expect(answer(page)).toHaveText(before);
});

test("the special arcane takes the damage type that hurts more, and the working says so", async ({ page, open }) => {
  await open("attacker=Spearman&attacker-weapon=spear&defender=Skeleton&defender-hp=16&open=working");
  const attacker = await more(page, "Attacker");
  await expect(attacker.locator(".in-use .blows")).toHaveText("Spear 3×3 at 60%");
  await button(attacker.getByRole("group", { name: "Specials" }), "arcane").click();
  await expect(attacker.locator(".in-use .blows")).toHaveText("Spear 8×3 at 60%");
  await expect(attacker.locator(".in-use em")).toContainText("arcane");
  await expect(answer(page)).toContainText("kills 64.8%");
  await expect(page.getByRole("table", { name: "Damage" }).first()).toContainText("arcane");
  await pick(page, "defender", "Bowman");
  await expect(attacker.locator(".in-use .blows")).toHaveText("Spear 7×3 at 60%");
  await expect(page.getByRole("table", { name: "Damage" }).first()).not.toContainText("arcane");
});
