import AxeBuilder from "@axe-core/playwright";
import { codes, read } from "../../scripts/messages/catalogues.mjs";
import { FORD, openSave, plan, planned } from "./board.mjs";
import { answer, button, expect, settled, test, widget } from "./fixtures.mjs";
import { PAGES } from "./pages.mjs";

// From the catalogue, so that correcting a translation breaks no test.
function said(code, english, values = {}, form = 0) {
  return read(code).translations[""][english].msgstr[form].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

const FIGHT = "attacker=Spearman&defender=Orcish+Grunt&defender-hp=15";

// Each word of the page that is in Latin letters, also of those that only a screen reader gets.
function latinWords(page) {
  return page.locator(".sk").evaluate((root) => {
    const texts = [];
    for (const element of root.querySelectorAll(":not(#lang *, [lang=en], textarea, code)")) {
      texts.push(...["aria-label", "title", "placeholder"].map((name) => element.getAttribute(name)));
      texts.push(...[...element.childNodes].map((node) => node.nodeValue));
    }
    return [...new Set(texts.join(" ").match(/[a-z]{3,}/gi))];
  });
}

// Names, file formats, and the words of links and markup.
const UNTRANSLATED = new Set(
  `Skirmish Battle for Wesnoth game icons net Lorc Delapouite GPL RNG ATT DEF CSV SVG PNG HTML div Iframe Markdown BBCode
   Wiki wiki wikitext Wikitext amla none unit type data add ons zip tar wrong Enter Shift`.split(/\s+/),
);
const expectNoEnglish = async (page) =>
  expect((await latinWords(page)).filter((word) => !UNTRANSLATED.has(word)).join(" ")).toBe("");

test.describe("in a German browser", () => {
  test.use({ locale: "de-AT" });

  test("the page, its figures and its errors are in German, and it says who translated it", async ({ page, open }) => {
    await open(FIGHT);
    const kills = said("de", "kills {chance} of the time", { chance: "21,6\u00a0%" });
    const dies = said("de", "never dies");
    await expect(answer(page)).toHaveText(
      said("de", "{name} {kills} and {dies}.", { name: "Speerträger", kills, dies }),
    );
    await expect(page.locator("html")).toHaveAttribute("lang", "de");
    await expect(page).toHaveTitle(said("de", "Skirmish: exact combat odds"));
    await expect(page.locator("footer")).toContainText(
      said("de", "Skirmish's own words were translated by a language model, and may have mistakes."),
    );
    await page.locator("#defender-hp").fill("viel");
    const typed = said("de", "“{text}”", { text: "viel" });
    const problem = said("de", "Must be a whole number from {low} to {high}, not {typed}.", {
      low: 1,
      high: "9.999",
      typed,
    });
    await expect(page.locator("#defender-hp-error")).toHaveText(problem);
    await expect(page.locator(".answer-notes .error")).toContainText(said("de", "Defender"));
  });

  test("a link can ask for English", async ({ page, open }) => {
    await open(`${FIGHT}&lang=en`);
    await expect(answer(page)).toHaveText("The Spearman kills 21.6% of the time and never dies.");
    await expect(page.locator("html")).toHaveAttribute("lang", "en");
  });

  test("a view whose messages cannot be loaded is in English", async ({ page, open }) => {
    await page.route("**/messages/*", (route) => route.abort());
    await open("view=help");
    await expect(page.getByRole("heading", { name: "Reading the charts" })).toBeVisible();
  });

  test("a spreadsheet's figures keep their point", async ({ page, open }) => {
    await open(FIGHT);
    await button(page, said("de", "Share")).click();
    await button(page, "CSV").click();
    expect(await page.locator("#shared").inputValue()).toContain(`${said("de", "Dies")},21.6`);
    await open("unit=Spearman");
    await button(page, said("de", "Share")).click();
    await button(page, "CSV").click();
    await expect(page.locator("#shared")).toHaveValue(/^Reiter,\+9\.7\r?$/m);
  });
});

test("counts take the language's plural", async ({ page, open }) => {
  for (const [rounds, shown, form] of [
    [1, "1", 0],
    [3, "3", 1],
    [11, "11", 2],
    [21, "21", 0],
    [12_022, "12\u00a0022", 1],
  ]) {
    await open(
      `lang=ru&view=hero&hero-hp=9&hero-att=1&hero-def=9&hero-pot=0&monster-hp=${rounds}&monster-att=1&monster-def=1`,
    );
    await expect(answer(page)).toHaveText(said("ru", "Victory in {n} round", { n: shown }, form));
  }
});

test("the examples name their fighters in the reader's language", async ({ page, open }) => {
  await open("lang=de");
  await button(page, said("de", "Rifleman and shaman")).click();
  await expect(page.locator("#attacker-name")).toHaveValue(said("de", "rifleman"));
  await open("lang=ru&view=hero");
  await button(page, said("ru", "A gauntlet")).click();
  await expect(page.locator("#monster3-name")).toHaveValue(said("ru", "Dragon"));
});

test("a language with only the game's names keeps English words, and says so", async ({ page, open }) => {
  await open(`${FIGHT}&lang=it`);
  await expect(answer(page)).toHaveText("Fante kills 21.6% of the time and never dies.");
  await expect(page.locator("footer")).toContainText("Only the game's names are translated");
  await expect(page.locator("html")).toHaveAttribute("lang", "en");
});

test("widgets in several languages share a page, and each file is fetched once", async ({ page, host, site }) => {
  await page.setViewportSize({ width: 900, height: 6000 });
  const own = ["lang=fr", "", "lang=en"].map((lang) => widget(`${FIGHT}&${lang}`)).join("");
  await host(`<div lang="pl">${own}</div>`);
  const labels = [said("fr", "Open in Skirmish"), said("pl", "Open in Skirmish"), "Open in Skirmish"];
  await expect(page.locator(".open-app")).toHaveText(labels);
  for (const index of [2, 0, 1]) await page.locator("#defender-hp").nth(index).fill("14");
  await expect(answer(page)).toContainText([/64,8\s%/, "64,8%", "64.8%"]);
  await expect(page.locator(".widget-foot").first()).toContainText(said("fr", "Translated by a language model"));
  await expect(page.locator("html")).toHaveAttribute("lang", "en");
  expect(site.requests.filter((path) => path.includes("languages/"))).toHaveLength(2);
});

test("a board changes language in place, with its line and its notes", async ({ page, open }) => {
  await open("view=game");
  await openSave(page, FORD.replace(/version="[\d.]+"/, 'version="1.16.9"'));
  await expect(page.locator(".caveats").first()).toContainText("Saved by Wesnoth “1.16.9”");
  await planned(page);
  await page.locator(".unit-list .unit-option").first().click();
  await button(page, "Remove unit").click();
  await expect(page.locator(".tried li")).toHaveCount(2);
  await page.locator("#lang").selectOption("ru");
  const note = said("ru", "Saved by Wesnoth “{version}”; the figures are those of 1.18.", { version: "1.16.9" });
  await expect(page.locator(".caveats").first()).toContainText(note);
  await expect(page.locator(".tried li")).toHaveText([/^\P{Script=Latin}+$/u, /^\P{Script=Latin}+$/u]);
  await openSave(page, "", "empty");
  await expect(page.getByRole("alert")).toContainText(said("ru", "The file is empty."));
});

test("an add-on is refused in the reader's language", async ({ page, open }) => {
  await open("view=library&lang=es");
  const file = {
    name: "loop.cfg",
    mimeType: "",
    buffer: Buffer.from("#define A\r{A}\r#enddef\r[unit_type]\r{A}\r[/unit_type]"),
  };
  await page.locator("#addon-zip").setInputFiles(file);
  const why = said("es", "“{name}” leads back to itself, in a loop of macros or includes.", { name: "A" });
  await expect(page.getByRole("alert")).toContainText(why);
});

test("a special that is left out is named and marked in the reader's language", async ({ page, open }) => {
  await open("campaign=Under_the_Burning_Suns&unit=Quenoth+Mystic&lang=ru");
  await expect(page.locator(".unit-card")).toContainText(said("ru", "{name} (not counted)", { name: "ослепление" }));
});

test("a long label wraps, and its control keeps its place in the row", async ({ page, open }) => {
  await page.setViewportSize({ width: 900, height: 900 });
  await open(`${FIGHT}&lang=fr`);
  await settled(page);
  const cut = (labels) => labels.filter((own) => own.scrollWidth > own.clientWidth).map((own) => own.textContent);
  expect(await page.locator(".fields label").evaluateAll(cut)).toEqual([]);
  const row = page.locator(".defender .fields");
  const tops = await row.locator(".stepper").evaluateAll((all) => all.map((own) => own.getBoundingClientRect().top));
  expect(tops).toEqual([tops[0], tops[0], tops[0]]);
  const { height } = await row.boundingBox();
  await page.locator("#defender-to-hit").fill("70");
  await expect(page.locator(".defender .field.changed")).toHaveCount(1);
  expect((await row.boundingBox()).height).toBe(height);
});

const MORE_PAGES = { ...PAGES, balance: "view=balance&open=era", library: "view=library" };

for (const [name, link] of Object.entries(MORE_PAGES)) {
  test(`${name} has no English left in Russian`, async ({ page, open }) => {
    test.slow(name === "balance" || name === "fight");
    await open(`${link}&lang=ru`);
    await settled(page);
    for (const opener of [".more", "header .primary:enabled", "#attacker-browse"]) {
      if (await page.locator(opener).count()) await page.locator(opener).first().click();
    }
    await settled(page);
    await expectNoEnglish(page);
  });
}

test("the board has no English left in Russian", async ({ page, open }) => {
  await open("view=game&lang=ru");
  await planned(page);
  await expectNoEnglish(page);
  await page.locator(".unit-list .unit-option").first().click();
  await expect(plan(page)).not.toHaveClass(/muted/);
  await page.locator(".attack .hp-columns").first().waitFor();
  await page.locator(".picked > .link, .attack .link").evaluateAll((links) => links.map((link) => link.click()));
  await settled(page);
  await expectNoEnglish(page);
});

for (const code of ["en", ...codes()]) {
  test(`the header's parts keep apart in ${code}, however wide the font`, async ({ page, open }) => {
    await open(`lang=${code}`);
    await settled(page);
    const overlaps = (parts) => {
      const boxes = parts.map((own) => [own.textContent, own.getBoundingClientRect(), own.scrollWidth]);
      const meet = ([, a, width], [, b]) => a.x <= b.x && a.x + width > b.x + 1 && a.y < b.bottom && b.y < a.bottom;
      return boxes.flatMap((a) => boxes.filter((b) => a !== b && meet(a, b)).map((b) => `${a[0]} | ${b[0]}`));
    };
    for (const spacing of ["normal", "0.12em"]) {
      await page.addStyleTag({ content: `header * { letter-spacing: ${spacing} }` });
      for (let width = 330; width <= 1290; width += 30) {
        await page.setViewportSize({ width, height: 800 });
        const parts = page.locator("header :is(h1, nav, .tools)");
        expect(await parts.evaluateAll(overlaps), `${width} px, ${spacing}`).toEqual([]);
      }
    }
  });
}

for (const code of codes()) {
  test(`every view fits a phone in ${code}`, async ({ page, open }) => {
    test.slow();
    await page.setViewportSize({ width: 360, height: 800 });
    const { healthy, assault, ranking, hero, unit } = PAGES;
    for (const link of [healthy, assault, ranking, hero, unit, "view=game", "view=balance"]) {
      await open(`${link}&lang=${code}`);
      await settled(page);
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), link).toBe(0);
    }
  });

  test(`a paste's columns can be headed as ${code} names them`, async ({ page, open }) => {
    const heading = (...labels) => labels.map((label) => said(code, label)).join("\t");
    await open(`lang=${code}&open=paste`);
    const header = heading("name", "damage", "chance to hit", "blows", "HP");
    await page.locator("#paste").fill(`${header}\nA\t4\t50\t3\t21\nB\t5\t60\t2\t22`);
    await expect(page.locator("#defender-hp")).toHaveValue("22");
    await expect(page.locator("#defender-strikes")).toHaveValue("2");
    await open(`lang=${code}&view=hero&open=paste`);
    await page.locator("#paste").fill(`${heading("name", "DEF", "ATT", "HP")}\nRat\t3\t4\t23`);
    await expect(page.locator("#monster-hp")).toHaveValue("23");
    await expect(page.locator("#monster-def")).toHaveValue("3");
  });

  test(`the compact widget and the unit card keep their heights in ${code}`, async ({ page, host }) => {
    await page.setViewportSize({ width: 700, height: 1600 });
    const widgets = widget(`${FIGHT}&size=compact`, "compact") + widget("unit=Spearman", "card");
    await host(`<div lang="${code}">${widgets}</div>`, "body { margin: 0; font: 14px sans-serif }");
    await expect(page.locator(".hp-columns, .rival").first()).toBeVisible();
    await settled(page);
    expect((await page.locator("#compact").boundingBox()).height).toBeLessThanOrEqual(480);
    expect((await page.locator("#card").boundingBox()).height).toBeLessThanOrEqual(900);
  });
}

test("the page is accessible in Chinese", async ({ page, open }) => {
  await open(`${FIGHT}&lang=zh_CN`);
  await settled(page);
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id }) => id)).toEqual([]);
  await expect(page.locator(".sk")).toHaveAttribute("lang", "zh-CN");
});
