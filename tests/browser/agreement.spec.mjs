// Two places that tell the same thing agree, on the page and in what leaves it.
import { answer, button, cells, downloaded, expect, rows, shared, test } from "./fixtures.mjs";
import { card, chartFigure, GAUNTLET, numberIn, settled } from "./steps.mjs";

const MAGE = "view=matchups&attacker=Mage&defenders=all";

const svgTexts = (page, svg) =>
  page.evaluate((svg) => {
    const drawing = new DOMParser().parseFromString(svg, "image/svg+xml");
    return [...drawing.querySelectorAll("text")].map((text) => text.textContent);
  }, svg);

test("a cell counts drain, as its fight does", async ({ page, open }) => {
  await open("view=matchups&attackers=Spearman,Bowman&defenders=Ghost,Troll");
  const cell = page.getByRole("button", { name: /Spearman attacks Ghost/ });
  await expect(cell).toHaveText("−3.7");
  await cell.click();
  const [, dealt, taken] = (await settled(page)).match(/Ghost loses ([\d.]+) HP and the Spearman loses ([\d.]+) HP/);
  expect(dealt - taken).toBeCloseTo(-3.7, 0);
});

test("with one defender, the headline names the best attacker, which the table puts first", async ({ page, open }) => {
  await open("view=matchups&attackers=Loyalists&defender=Troll");
  const [, best, worst] = (await settled(page)).match(/The best attacker against it is (.+), and the worst is (.+)\./);
  const lines = rows(page, "Troll against each opponent");
  await expect(cells(lines.first()).first()).toHaveText(best);
  await expect(cells(lines.last()).first()).toHaveText(worst);
  const trollsGain = async (line) => numberIn(await cells(line).nth(4).textContent());
  expect(await trollsGain(lines.first())).toBeLessThan(await trollsGain(lines.last()));
});

test("a fight's number of turns, which the matchups do not show, does not bear on them", async ({ page, open }) => {
  const link = "view=matchups&attackers=Mage,Thief&defenders=Troll,Ghost&metric=to-the-death";
  const figures = page.locator(".grid button");
  await open(link);
  await expect(figures).toHaveCount(4);
  const usual = await figures.allTextContents();
  await open(`${link}&turns=2`);
  await expect(figures).toHaveText(usual);
  await expect(page.locator(".answer-notes")).toContainText("up to 20 turns");
});

test.describe("an export", () => {
  test("draws the rows that are on the screen", async ({ page, open }) => {
    await open(MAGE);
    await button(page, "Later opponents").click();
    await expect(page.getByText(/^Opponents 26–50 of/)).toBeVisible();
    const names = await rows(page, "Mage against each opponent").locator("th").allTextContents();
    const drawn = await svgTexts(page, await shared(page, "SVG chart"));
    expect(drawn.filter((text) => names.includes(text))).toEqual(names);
    expect(drawn.join(" ")).toContain("Rows 26–50");
  });

  test("of a fight names all that is set", async ({ page, open }) => {
    await open(
      "attacker=Spearman&attacker-weapon=javelin&attacker-damage=11&attacker-slowed=true&attacker-leader-level=3&defender=Orcish+Grunt&defender-hp=9&defender-terrain=hills&time=morning",
    );
    await settled(page);
    const drawn = (await svgTexts(page, await shared(page, "SVG chart"))).join("");
    for (const caption of [await shared(page, "Sentence"), await shared(page, "Wikitext table"), drawn]) {
      for (const fact of ["using its javelin", "damage 11", "slowed", "level 3", "9 HP", "on hills", "Morning"]) {
        expect(caption.replaceAll(/&#39;|&apos;/g, "'")).toContain(fact);
      }
    }
  });

  test("of a battle names both sides' stats", async ({ page, open }) => {
    await open(GAUNTLET);
    const sentence = await shared(page, "Sentence");
    expect(sentence).toContain("Hero (40 HP, ATT 9, DEF 8, 3 potions");
    expect(sentence).toContain("Dragon (60 HP, ATT 9, DEF 10)");
  });

  test("of a gauntlet keeps the monsters that were not reached", async ({ page, open }) => {
    await open(GAUNTLET.replace("monster2-hp=45", "monster2-hp=4500"));
    await expect(rows(page, "Each monster's outcome").last()).toHaveText("DragonNot reached");
    expect(await downloaded(page, "Download CSV")).toContain("Dragon,Not reached,,,");
  });

  test("leaves an unarmed attacker's cells empty", async ({ page, open }) => {
    await open("view=matchups&attackers=Giant+Ant+Egg,Mage&defenders=Troll,Ghost");
    await expect(rows(page, "HP traded").first().locator("td")).toHaveText(["–", "–"]);
    expect((await downloaded(page, "Download CSV")).split(/\r?\n/)).toContain("Giant Ant Egg,,,");
  });

  test("names its measure", async ({ page, open }) => {
    await open("view=matchups&attackers=Mage,Thief&defenders=Troll,Ghost");
    const measures = {
      "Kill chance": "Kill chance %",
      "Gold traded": "Gold traded",
      "To the death": "Wins to the death %",
    };
    for (const [choice, name] of Object.entries(measures)) {
      await button(page, choice).click();
      await expect(rows(page, name)).toHaveCount(2);
      expect((await downloaded(page, "Download CSV")).split("\n")[0]).toContain(name);
    }
  });

  for (const [view, link, field] of [
    ["the matchups", MAGE, "#attacker-hp"],
    ["a gauntlet", GAUNTLET, "#hero-hp"],
  ]) {
    test(`of ${view} is withheld while the form has an error`, async ({ page, open }) => {
      await open(link);
      await expect(button(page, "Download CSV")).toBeEnabled();
      await page.locator(field).fill("lots");
      await expect(button(page, "Download CSV")).toBeDisabled();
      await button(page, "Share").click();
      await button(page.locator(".share"), "CSV").click();
      await expect(page.getByText("This needs a result that is up to date.")).toBeVisible();
    });
  }

  test("prints no text over another, however long the names", async ({ page, open }) => {
    const name = "Wm+".repeat(13);
    await open(`attacker=Spearman&attacker-name=${name}&defender=Orcish+Grunt&defender-name=${"W".repeat(40)}`);
    await expect(answer(page)).toContainText("WWWW");
    const svg = await shared(page, "SVG chart");
    await page.goto("about:blank");
    await page.setContent(svg);
    const faults = await page.evaluate(() => {
      const frame = document.querySelector("svg").getBoundingClientRect();
      const texts = [...document.querySelectorAll("text")].map((text) => [
        text.textContent,
        text.getBoundingClientRect(),
      ]);
      const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      return texts
        .filter(([, box]) => box.right > frame.right || texts.some(([, other]) => meet(box, other)))
        .map(([text]) => text);
    });
    expect(faults).toEqual([]);
  });
});

test("a mark that turns the writing round in a name does not reach the answer", async ({ page, open }) => {
  await open("attacker=Spearman&attacker-name=Bob%E2%80%AEby&defender=Orcish+Grunt&defender-hp=14");
  await expect(chartFigure(card(page, "Defender"), "Dies")).toContainText("%");
  for (const text of [await settled(page), await shared(page, "Sentence"), await shared(page, "SVG chart")]) {
    expect(text).toContain("Bob");
    expect(text).not.toContain("\u202e");
  }
});
