// A newcomer meets the forms, the battle log and the charts first, and each figure once.
import { clickHex, searched } from "./board.mjs";
import { answer, button, expect, settled, shared, test } from "./fixtures.mjs";
import { PAGES } from "./pages.mjs";
import { card, chartFigure, numberIn, tab } from "./steps.mjs";

const WHOLE = { ratio: 1 };
const PUZZLE =
  "attacker-hp=20&attacker-strikes=1&attacker-to-hit=50&attacker-damage=20&defender-hp=15&defender-strikes=2&defender-to-hit=60&defender-damage=10";

const part = (page, name) => page.locator(`[data-part="${name}"]`);
const log = (page) => card(page, "Battle log");
const playedRows = (page) => log(page).locator("tbody tr:visible");

async function expectInSight(parts, count) {
  await expect(parts).toHaveCount(count);
  for (const one of await parts.all()) await expect(one).toBeInViewport(WHOLE);
}

const FIGHTS = { "the example": "", "two healthy units": PAGES.healthy, "the example in German": "lang=de" };
for (const [name, link] of Object.entries(FIGHTS)) {
  test(`a laptop shows the answer, both forms, both charts and the log, for ${name} @main`, async ({ page, open }) => {
    await page.setViewportSize({ width: 1366, height: 768 });
    await open(link);
    await settled(page);
    for (const [name, count] of Object.entries({ answer: 1, form: 2, chart: 2, log: 1 })) {
      await expectInSight(part(page, name), count);
    }
  });

  test(`a phone shows the answer, both fighters and both charts, then the log, for ${name}`, async ({ page, open }) => {
    await page.setViewportSize({ width: 390, height: 740 });
    await open(link);
    await settled(page);
    await expectInSight(page.locator(".sentence, #attacker, #attacker-hp, #defender, #defender-hp"), 5);
    await expectInSight(part(page, "chart"), 2);
    const [chart, next, weapons] = await Promise.all(
      ["chart", "log", "weapons"].map((name) => part(page, name).first().boundingBox()),
    );
    expect(next.y).toBeGreaterThanOrEqual(chart.y + chart.height);
    expect(weapons.y).toBeGreaterThanOrEqual(next.y + next.height);
  });
}

test("a laptop shows the hero's forms, and the start of the log beside the chart", async ({ page, open }) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await open("view=hero");
  await expectInSight(part(page, "form"), 2);
  await expectInSight(button(page, "Fight!"), 1);
  await expect(part(page, "chart")).toBeInViewport({ ratio: 0.7 });
});

test("the header shows two kinds of battle, and what each tab is for", async ({ page, open }) => {
  await open("view=assault");
  const kinds = page.getByRole("navigation", { name: "Views" }).getByRole("group");
  await expect(kinds.locator("p")).toHaveText(["Hero against monsters", "Battle for Wesnoth"]);
  await expect(kinds.locator("small:visible")).toHaveCount(4);
  await expect(tab(page, "Fight")).toHaveAttribute("aria-current", "page");
});

test("each part that can be hidden carries its name", async ({ page, open }) => {
  for (const [link, names] of Object.entries({
    "view=fight": "form answer weapons chart to-the-death times setting working log next-turn what-if",
    "view=assault": "form answer chart setting plan",
    "view=matchups": "form answer chart setting export",
    "view=hero": "form answer chart log changes map builds",
    "view=unit": "weapons defenses opponents trial",
    "view=game": "answer plan units army",
  })) {
    await open(link);
    for (const name of names.split(" ")) await expect(part(page, name).first(), `${link}: ${name}`).toBeVisible();
    await open(`${link}&hide=${names.replaceAll(" ", ",")}`);
    await expect(page.locator(".chunk-loading")).toHaveCount(0);
    for (const name of names.split(" ").filter((name) => name !== "form")) {
      await expect(part(page, name), `${link}: ${name}`).toHaveCount(0);
    }
  }
});

test("the parts about a picked unit on a board carry their names", async ({ page, open }) => {
  await open("view=game");
  await searched(page);
  await clickHex(page, "8,5");
  await button(page, "Where the numbers come from").click();
  for (const name of ["plan", "chart", "working", "what-if"]) await expect(part(page, name).first()).toBeVisible();
});

test.describe("the battle log", () => {
  test("plays blow by blow, and then marks the ending on both charts @main", async ({ page, open }) => {
    await page.clock.install();
    await open(`${PAGES.healthy}&attacker-weapon=spear`);
    await expect(playedRows(page)).toHaveCount(5);
    await page.clock.pauseAt(Date.now() + 60_000);
    await button(page, "Fight!").click();
    await expect(playedRows(page)).toHaveCount(0);
    await expect(log(page).locator(".standings b")).toHaveText(["36", "38"]);
    await expect(page.locator(".column.rolled")).toHaveCount(0);
    for (let played = 1; played <= 5; played++) {
      await expect(async () => {
        await page.clock.runFor(100);
        expect(await playedRows(page).count()).toBe(played);
      }).toPass({ intervals: [0] });
      const left = await playedRows(page).last().locator(".hp-left").allTextContents();
      await expect(log(page).locator(".standings b")).toHaveText(left);
    }
    await page.clock.resume();
    await expect(page.locator(".column.rolled")).toHaveCount(2);
    const [own, theirs] = await page.locator(".rolled .ends-at").allTextContents();
    await expect(log(page).locator(".standings b")).toHaveText([own, theirs]);
    await expect(log(page).locator(".ending .heading")).toHaveText(
      `The Spearman ends at ${own} HP. The Orcish Grunt ends at ${theirs} HP.`,
    );
  });

  test("shows the whole fight at once to a reader who wants no motion, and its link keeps it", async ({
    page,
    open,
  }) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await open("attacker=Dwarvish+Ulfserker&defender=Blood+Bat&open=log");
    await settled(page);
    const first = await log(page).locator("table").innerText();
    await button(page, "Fight!").click();
    expect(await page.locator(".playing, .unplayed").count()).toBe(0);
    await expect(page).toHaveURL(/defender=Blood\+Bat&seed=2$/);
    await settled(page);
    const second = await log(page).locator("table").innerText();
    expect(second).not.toBe(first);
    await page.reload();
    await expect(log(page).locator("table")).toHaveText(second, { useInnerText: true });
  });

  test("piles many endings up against the exact odds, until the fight changes", async ({ page, open }) => {
    await open();
    await settled(page);
    await expect(page.locator(".pile")).toHaveCount(0);
    for (let batch = 1; batch <= 10; batch++) {
      await button(page, "Roll 100 fights").click();
      await expect(log(page)).toContainText(`how ${(100 * batch + 1).toLocaleString("en")} rolled fights ended`);
    }
    const death = await button(card(page, "Defender"), "Dies").getAttribute("title");
    const rolled = Number(death.match(/rolled in ([\d.]+)%/)[1]);
    // Three standard deviations of 1,001 rolls are under five points.
    expect(Math.abs(rolled - numberIn(await chartFigure(card(page, "Defender"), "Dies").textContent()))).toBeLessThan(
      5,
    );
    await expect(page.locator(".pile")).toHaveCount(6);
    await page.locator("#defender-hp").fill("15");
    await settled(page);
    await expect(page.locator(".pile")).toHaveCount(0);
  });

  test("plays the hero's rounds in the same way, however many they are @main", async ({ page, open }) => {
    await open("view=hero");
    await expect(playedRows(page)).toHaveCount(10);
    await button(page, "Fight!").click();
    await expect(page.locator(".last-blow")).toBeHidden();
    await expect(page.locator(".last-blow")).toBeVisible();
    await expect(log(page).locator(".standings b")).toHaveText(["2", "0"]);
    await button(page, "A million rounds").click();
    await button(page, "Fight!").click();
    await expect(playedRows(page).last()).toContainText("1,000,001");
  });
});

test.describe("plain words", () => {
  test("the opening fight shows its kill chance in the answer and on its chart, and nowhere else", async ({
    page,
    open,
  }) => {
    await open();
    await settled(page);
    await page.addStyleTag({ content: ".sr, select { display: none }" });
    const seen = await page.locator("main").innerText();
    expect(seen.match(/54\.4%/g)).toHaveLength(2);
    expect(seen).not.toMatch(/unscathed|(?<![\d.])0%/i);
  });

  test("the puzzle's fighters get no time, XP or dice until these are asked for", async ({ page, open }) => {
    await open(PUZZLE);
    await settled(page);
    await expect(page.locator(".tile, #time")).toHaveCount(0);
    await button(page, "Time of day and rules").click();
    await expect(button(page, "Reduced RNG")).toBeVisible();
    await expect(part(page, "times")).toHaveText("The time of day makes no difference to this fight.");
  });

  test("a mirror match says which side is meant, and a hero has no article", async ({ page, open }) => {
    await open("attacker=Spearman&defender=Spearman&defender-hp=9");
    await expect(answer(page)).toContainText("Spearman (Attacker) kills");
    await open("campaign=Heir_To_The_Throne&attacker=Konrad&defender=Orcish+Grunt&defender-hp=5");
    await expect(answer(page)).toHaveText(/^Konrad kills/);
  });

  test("Balance gives a fair price, at which the unit trades about evenly", async ({ page, open }) => {
    await open("view=balance&unit=Mage");
    await expect(page.locator(".fair-price")).toHaveText(/^Fair price: \d+ gold\. It costs 20\.$/);
    const price = numberIn(await page.locator(".fair-price").textContent());
    await open(`view=balance&unit=Mage&unit-cost=${price}`);
    await expect(answer(page)).toContainText("gold a fight");
    expect(Math.abs(numberIn(await answer(page).textContent()))).toBeLessThan(0.2);
  });

  test("a list says which of two namesakes it means", async ({ page, open }) => {
    await open("view=matchups&attackers=Bowman,Orcish+Archer&defenders=Mage,Troll&lang=ru");
    await expect(page.locator(".heat tbody th:first-child")).toHaveText(["Лучник (Люди)", "Лучник (Орки)"]);
  });

  test("Share groups its forms, chooses the theme, and can leave out the language", async ({ page, open }) => {
    await open(`${PAGES.healthy}&lang=en`);
    await button(page, "Share").click();
    const group = (name) => page.locator(".share").getByRole("group", { name, exact: true });
    for (const [name, count] of Object.entries({ Link: 2, Embed: 3, Picture: 2, Table: 4 })) {
      await expect(group(name).getByRole("button")).toHaveCount(count);
    }
    await button(group("Theme"), "Dark").click();
    await expect(page.locator("#shared")).toHaveValue(/Grunt&lang=en&theme=dark$/);
    await button(group("Language"), "The reader's").click();
    await expect(page.locator("#shared")).toHaveValue(/Grunt&theme=dark$/);
    expect(await shared(page, "HTML div")).toContain('data-defender="Orcish Grunt" data-theme="dark">');
  });
});
