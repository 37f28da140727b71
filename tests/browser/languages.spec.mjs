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

test("a change of language keeps what is being typed, and the view while it loads", async ({ page, open }) => {
  await open("view=hero&open=paste&lang=de");
  await page.locator("#paste").fill("half a line");
  let release;
  const isReleased = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/languages/fr.txt", (route) => isReleased.then(() => route.continue()));
  await page.locator("#lang").selectOption("fr");
  await page.locator("#hero-hp").fill("31");
  await expect(page.locator("#lang")).toHaveValue("fr");
  release();
  await expect(page.locator("html")).toHaveAttribute("lang", "fr");
  await expect(page.locator("#paste")).toHaveValue("half a line");
  await expect(page.locator("#hero-hp")).toHaveValue("31");
});

test("a language that was chosen holds for earlier steps and later visits", async ({ page, open }) => {
  await open("attacker=Spearman");
  await page.locator("#lang").selectOption("de");
  await expect(page).toHaveURL(/lang=de$/);
  await page.goBack();
  await expect(page).not.toHaveURL(/lang=de$/);
  await expect(page.locator("#attacker")).toHaveValue("Speerträger");
  await open("attacker=Mage");
  await expect(page.locator("#attacker")).toHaveValue("Magier");
  await open("attacker=Mage&lang=en");
  await expect(page.locator("#attacker")).toHaveValue("Mage");
});

test("a language that was used before a late part loaded translates that part too", async ({ page, open }) => {
  await open("attacker=Spearman&lang=ru");
  const follow = (link) => page.evaluate((hash) => location.assign(`#${hash}`), link);
  await follow("attacker=Spearman&lang=de");
  await expect(page.locator("#attacker")).toHaveValue("Speerträger");
  await follow("view=help&lang=de");
  await expect(page.locator("main h2").first()).toBeVisible();
  await follow("view=help&lang=ru");
  await expect(page.locator("main h2").first()).toHaveText(/[а-я]/);
});

test("a language that fails to load says so at the menu, and can be chosen again", async ({ page, open }) => {
  await open("attacker=Spearman");
  await page.route("**/languages/de.txt", (route) => route.abort(), { times: 1 });
  await page.locator("#lang").selectOption("de");
  await expect(page.locator("#lang-error")).toContainText("could not be loaded");
  await expect(page.locator("#lang")).toHaveValue("en");
  await page.locator("#lang").selectOption("de");
  await expect(page.locator("#attacker")).toHaveValue("Speerträger");
  await expect(page.locator("#lang-error")).toHaveCount(0);
});

test("a language that fails to load is not remembered in place of the last one", async ({ page, open }) => {
  await open("attacker=Spearman");
  await page.locator("#lang").selectOption("de");
  await expect(page.locator("#attacker")).toHaveValue("Speerträger");
  await page.route("**/languages/ru.txt", (route) => route.abort());
  await page.locator("#lang").selectOption("ru");
  await expect(page.locator("#lang-error")).toBeVisible();
  await open("attacker=Spearman");
  await expect(page.locator("#attacker")).toHaveValue("Speerträger");
});

test("two units that a language gives one name are told apart", async ({ page, open }) => {
  await open("attacker=Bowman&defender=Orcish+Archer&lang=ru");
  const names = answer(page).locator("bdi");
  await expect(names).toHaveText([/^Лучник \(.+\)$/, /^Лучник \(.+\)$/]);
  expect(new Set(await names.allTextContents()).size).toBe(2);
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
