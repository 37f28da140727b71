import { answer, button, cells, downloaded, expect, rows, test } from "./fixtures.mjs";

const LOSER = "view=hero&hero-hp=12&hero-att=7&hero-def=6&hero-pot=2&monster-hp=30&monster-att=8&monster-def=10";
const heroHp = (page) => rows(page, "Rounds").locator("td:nth-of-type(3)");

async function paste(page, text) {
  await button(page, /^Paste/).click();
  await page.locator("textarea").fill(text);
}

test("the puzzle's three examples give their answers and logs @main", async ({ page, open }) => {
  await open("view=hero");
  const examples = [
    ["A quick win", "Victory in 4 rounds", ["10", "8", "6", "6"]],
    ["Saved by a potion", "Victory in 3 rounds", ["4", "11", "11"]],
    ["Game over", "Game Over in 5 rounds", ["2", "7", "12", "2", "−8"]],
  ];
  for (const [preset, sentence, hp] of examples) {
    await button(page, preset).click();
    await expect(answer(page)).toHaveText(sentence);
    await expect(heroHp(page)).toHaveText(hp);
  }
  await expect(cells(rows(page, "Rounds").nth(1))).toHaveText(["2", "Potion", "Hits 5 (halved)", "7", "26", "1"]);
});

test("a pasted call fills the form, and one round is singular", async ({ page, open }) => {
  await open("view=hero");
  await paste(page, 'battle({"pHP": 5, "pATT": 50, "pDEF": 1, "pPOT": 0, "mHP": 20, "mATT": 6, "mDEF": 14}) ➞ "?"');
  await expect(answer(page)).toHaveText("Victory in 1 round");
  await page.locator("textarea").fill('{"pHP": 5, "pAT": 50}');
  await expect(page.locator("textarea")).toHaveAccessibleDescription(/pAT: Unknown key.*pATT/);
});

test("a million rounds are paged", async ({ page, open }) => {
  await open("view=hero");
  await button(page, "A million rounds").click();
  await expect(answer(page)).toHaveText("Victory in 1,000,001 rounds");
  await button(page, "Last").click();
  await expect(rows(page, "Rounds").last()).toContainText("1,000,001");
});

test("a pasted table runs as a gauntlet, or with the hero restored", async ({ page, open }) => {
  await open("view=hero&hero-hp=12&hero-att=10&hero-def=10&hero-pot=0");
  await paste(page, "Name\tHP\tATT\tDEF\nRat\t20\t6\t14\n=Ogre\t30\t6\t14");
  await expect(answer(page)).toHaveText("Game Over in fight 2 of 2, against =Ogre, after 7 rounds in all");
  await expect(heroHp(page)).toHaveText(["10", "8", "6", "6", "4", "2", "0"]);
  await button(page, "Hero restored").click();
  expect(await downloaded(page, "Download CSV")).toContain("Rat,Victory,4,6,0\r\n'=Ogre,Victory,5,4,0");
});

for (const where of ["app", "widget"]) {
  test(`the nearest change and the map load their battles, in the ${where} @main`, async ({ page, show }) => {
    await show(where, `${LOSER}&open=changes,map`);
    await expect(rows(page, /nearest change/).nth(1)).toContainText("+3 ATT wins in 5 rounds");
    await button(page, /Hero's ATT 9, Hero's DEF 12/).click();
    await expect(page.locator("#hero-def")).toHaveValue("12");
    await expect(answer(page)).toHaveText("Victory in 6 rounds");
    await page.locator("#potion-at").fill("0");
    await expect(answer(page)).toHaveText("Game Over in 3 rounds");
  });
}
