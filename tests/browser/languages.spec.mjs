import { answer, expect, test, widget } from "./fixtures.mjs";

const options = (page) => page.getByRole("listbox").getByRole("option");

// Share opens on the link, whatever it is called.
async function link(page) {
  await page.locator("header .primary").click();
  return page.locator("#shared").inputValue();
}

for (const [locale, typed, name, terrain] of [
  ["ru-RU", "копьен", "Копьеносец", "Равнина"],
  ["zh-CN", "矛兵", "矛兵", "平原"],
]) {
  test.describe(locale, () => {
    test.use({ locale });
    test("a picker matches the browser's language and English, and the link keeps the id", async ({ page, open }) => {
      await open("attacker=Mage&defender=Troll");
      await page.locator("#attacker").fill("spearm");
      await expect(options(page).first()).toContainText(name);
      await page.locator("#attacker").fill(typed);
      await expect(options(page).first()).toContainText(`${name} Spearman`);
      await page.keyboard.press("Enter");
      await expect(page.locator("#attacker")).toHaveValue(name);
      await expect(answer(page)).toContainText(name);
      await expect(page.locator("#attacker-terrain option:checked")).toContainText(terrain);
      await expect(page).toHaveURL(/#attacker=Spearman&defender=Troll$/);
    });
  });
}

test("a link's translated names are written back as ids", async ({ page, open }) => {
  await open(
    "lang=ru&attacker=Копьеносец&attacker-weapon=дротик&attacker-advance-to=Пикинёр&defender=Ходячий труп&defender-variation=Волк&time=утро",
  );
  await expect(answer(page)).toContainText("Копьеносец");
  expect(Object.fromEntries(new URLSearchParams((await link(page)).split("#")[1]))).toEqual({
    attacker: "Spearman",
    "attacker-weapon": "2",
    "attacker-advance-to": "Pikeman",
    defender: "Walking Corpse",
    "defender-variation": "wolf",
    time: "morning",
    lang: "ru",
  });
  await open("lang=ru&view=matchups&attackers=Лоялисты&defenders=Маг,Troll");
  await expect(page.locator(".heat")).toContainText("Копьеносец");
  expect(await link(page)).toContain("attackers=Loyalists&defenders=Mage,Troll");
  await open("lang=ru&view=matchups&attackers=Маг,Spearman&attackers-weapon=дальний&defenders=Troll,Thug");
  expect(await link(page)).toContain("attackers-weapon=ranged");
});

test("a campaign's hero is found by its translated name, and a shared name is refused", async ({ page, open }) => {
  await open("lang=ru&attacker=Mage&defender=Troll");
  await page.locator("#attacker").fill("Делфадор");
  await options(page).filter({ hasText: "Наследник престола" }).click();
  await expect(answer(page)).toContainText("Делфадор");
  await page.locator("#defender").fill("Лучник");
  await page.locator("#defender").blur();
  await expect(page.locator("#defender-error")).toContainText(/Bowman \S+ Orcish Archer/);
});

test("the footer changes the language, and keeps the fight", async ({ page, open }) => {
  await open("attacker=Spearman&defender=Troll&defender-hp=9");
  await page.locator("#lang").selectOption("de");
  await expect(page.locator("#attacker")).toHaveValue("Speerträger");
  await expect(page).toHaveURL(/defender-hp=9&lang=de$/);
  await page.locator("#lang").selectOption("en");
  await expect(page.locator("#attacker")).toHaveValue("Spearman");
});

test("a widget follows its page's language, unless told otherwise", async ({ page, host }) => {
  const widgets = ["attacker=矛兵", "attacker=Spearman&lang=en", "attacker=Spearman&lang=tlh"].map((link) =>
    widget(link),
  );
  await page.setViewportSize({ width: 900, height: 4000 });
  await host(`<div lang="zh-Hans">${widgets.join("")}</div><div lang="tlh">${widget("attacker=Spearman")}</div>`);
  for (const [index, name] of ["矛兵", "Spearman", "矛兵", "Spearman"].entries()) {
    await expect(page.locator("#attacker").nth(index)).toHaveValue(name);
  }
  await expect(page.locator(".notice li")).toHaveText([/lang.*“tlh”.*zh_CN/]);
});

test.describe("without its file", () => {
  test.use({ locale: "de" });
  test("the page is in English, and says so only if the link asked", async ({ page, open }) => {
    await page.route("**/languages/*", (route) => route.abort());
    await open("attacker=Spearman");
    await expect(page.locator("#attacker")).toHaveValue("Spearman");
    await expect(page.locator(".notice")).toHaveCount(0);
    await open("attacker=Spearman&lang=ru");
    await expect(page.locator("#attacker")).toHaveValue("Spearman");
    await expect(page.locator(".notice")).toContainText("lang");
  });
});
