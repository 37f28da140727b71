import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { serve } from "../../scripts/lib/server.mjs";
import { searched } from "../browser/board.mjs";
import { answer, button, expect, rows, shared, test } from "../browser/fixtures.mjs";
import { attack, expectVerdict, sharePuzzle } from "../browser/puzzles.mjs";

const MEDIAWIKI = "/usr/share/mediawiki";
const ROOT = path.resolve(import.meta.dirname, "../..");
const MANUAL = fs.readFileSync(path.join(ROOT, "docs/embedding.md"), "utf8");

let folder, server, wikiUrl, skirmish;

const environment = () => ({ ...process.env, MW_CONFIG_FILE: path.join(folder, "LocalSettings.php") });

function save(title, text) {
  execFileSync("php", [`${MEDIAWIKI}/maintenance/edit.php`, "--user", "Admin", title], {
    env: environment(),
    input: text,
  });
}

const kitFile = (file) =>
  fs.readFileSync(path.join(ROOT, file), "utf8").replaceAll("https://example.org/skirmish/", skirmish.url);
const fallbackLink = (widget) => widget.evaluate((div) => div.querySelector("a").href);
const article = (title) => `${wikiUrl}/index.php?title=${title}`;

/** A call with these parameters. The template without Lua takes them as one link. */
const callOf = (template, parameters) =>
  template === "Plain"
    ? `{{Plain|link=${skirmish.url}index.html#${parameters.replaceAll("|", "&").replaceAll(" ", "+")}}}`
    : `{{Skirmish|${parameters}}}`;

async function freePort() {
  const probe = net.createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

test.beforeAll(async () => {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "skirmish-wiki-"));
  skirmish = await serve();
  const address = `127.0.0.1:${await freePort()}`;
  wikiUrl = `http://${address}`;
  const options = [
    "--dbtype=sqlite",
    `--dbpath=${folder}`,
    `--confpath=${folder}`,
    `--server=${wikiUrl}`,
    "--scriptpath=",
    "--skins=Vector",
  ];
  execFileSync(
    "php",
    [`${MEDIAWIKI}/maintenance/install.php`, ...options, "--pass=only-for-this-test", "Test wiki", "Admin"],
    { env: environment() },
  );

  // The settings and the pages are read from the manual, so that it cannot drift from what works.
  fs.appendFileSync(environment().MW_CONFIG_FILE, `\n${MANUAL.match(/```php\n(.*?)```/s)[1]}`);
  fs.appendFileSync(environment().MW_CONFIG_FILE, "\nwfLoadExtension( 'VisualEditor' );\n");
  const pages = [...MANUAL.matchAll(/^ *\| `(\w+:[\w.]+)` \| \[`(wiki\/[\w.]+)`/gm)];
  expect(pages).toHaveLength(4);
  for (const [, title, file] of pages) save(title, kitFile(file));
  save("Template:Plain", kitFile("wiki/Template-plain.wikitext"));

  // VisualEditor has the wiki call itself, which takes a second worker. The workers form a group, to be ended together.
  const env = { ...environment(), PHP_CLI_SERVER_WORKERS: "3" };
  server = spawn("php", ["-S", address, "-t", MEDIAWIKI], { env, stdio: "ignore", detached: true });
  await expect
    .poll(() => fetch(article("Main_Page")).then(({ status }) => status, String), { timeout: 30_000 })
    .toBe(200);
});

test.afterAll(() => {
  if (server) process.kill(-server.pid);
  skirmish?.close();
  fs.rmSync(folder, { recursive: true, force: true });
});

test("an article shows a live fight, a hero battle and a misspelt parameter", async ({ page }) => {
  save(
    "Spearman",
    `The '''Spearman''' is the backbone of the Loyalists.
== Against a Grunt ==
{{Skirmish|attacker=Spearman|defender=Orcish Grunt|defender-hp=21|lock=attacker|hide=working,next-turn,what-if}}
== A hero ==
{{Skirmish
| view = hero
| hero-hp = 12 | hero-att = 10 | hero-def = 10 | hero-pot = 0
| monster-hp = 20 | monster-att = 6 | monster-def = 14
| hide = chart,changes,map
}}
== A typo ==
{{Skirmish|attacker=Mage|defender=Troll|defender terain=hills|Troll|hide=form,times,working,log,next-turn,what-if}}`,
  );
  await page.setViewportSize({ width: 1280, height: 2600 });
  await page.goto(article("Spearman"));
  const [fight, hero, typo] = [0, 1, 2].map((index) => page.locator(".skirmish").nth(index));
  await expect(answer(fight)).toHaveText("The Spearman kills 21.6% of the time and never dies.");
  await fight.locator("#defender-hp").fill("14");
  await expect(answer(fight)).toHaveText("The Spearman kills 64.8% of the time and never dies.");
  await expect(answer(hero)).toHaveText("Victory in 4 rounds");
  await expect(typo.locator(".notice li")).toHaveText([
    /unnamed-1.*“Troll” needs a key/,
    /defender-terain.*“defender-terrain”/,
  ]);
  await page.screenshot({ path: test.info().outputPath("article.png"), fullPage: true });
});

for (const template of ["Skirmish", "Plain"]) {
  test(`${template}: the Share panel's call and table show the app's figures`, async ({ page, open }) => {
    const name = "a|b}} [[x]] ''=1+1'' <b>&amp; ~~~~ __TOC__ ISBN 0306406152 %41";
    await open(
      `attacker=Thief&attacker-name=${encodeURIComponent(name)}&attacker-flanking=true&attacker-traits=strong,quick&defender=Spearman&defender-hp=25&defender-resistance-blade=40&defender-weapon1-damage=11&defender-terrain=hills,village&time=first-watch`,
    );
    const figures = async () => [await answer(page).textContent(), await rows(page, /^Final HP/).allTextContents()];
    const inApp = await figures();
    expect(inApp[0]).toContain(name);
    const call = (await shared(page, "Wiki template")).replace("{{Skirmish", `{{${template}`);
    save("Shared", `${call}\n${await shared(page, "Wikitext table")}`);
    await page.goto(article("Shared"));
    await expect.poll(figures).toEqual(inApp);
    await expect(page.locator(".notice")).toHaveCount(0);
    await expect(page.locator(".wikitable td").first()).toHaveText(name);

    await page.goto(await fallbackLink(page.locator(".skirmish")));
    await expect.poll(figures).toEqual(inApp);
  });
}

for (const template of ["Skirmish", "Plain"]) {
  test(`${template}: a unit's card and a compact fight fit an article`, async ({ page }) => {
    const calls = ["unit=Spearman", "attacker=Spearman|defender=Orcish Grunt|defender-hp=21|size=compact"];
    calls.push("unit=Копьеносец|lang=ru", "unit=Kaleh|campaign=Under the Burning Suns");
    save("Fit", calls.map((call) => `<div style="width: 700px">${callOf(template, call)}</div>`).join("\n"));
    await page.setViewportSize({ width: 1280, height: 3400 });
    await page.goto(article("Fit"));
    const [card, fight, russian, hero] = calls.map((_, index) => page.locator(".skirmish").nth(index));
    for (const widget of [card, russian, hero]) {
      await expect(widget.locator(".rival")).toHaveCount(8);
      await expect(widget.locator(".trials .odds")).toHaveCount(6);
      expect((await widget.boundingBox()).height).toBeLessThanOrEqual(900);
    }
    await expect(card.getByRole("list", { name: "Weapons" })).toContainText("Spear 7×3");
    await expect(russian.getByRole("group", { name: "Сопротивления" })).toContainText("Огонь");
    await expect(answer(fight)).toContainText("21.6%");
    await expect(fight.locator(".hp-columns")).toHaveCount(2);
    expect((await fight.boundingBox()).height).toBeLessThanOrEqual(480);
    await expect(page.locator(".notice, .skirmish .error")).toHaveCount(0);
    await page.screenshot({ path: test.info().outputPath("fit.png"), fullPage: true });

    await page.goto(await fallbackLink(hero));
    await expect(page.locator("#unit")).toHaveValue("Kaleh");
  });
}

test("a card's wikitext gives a table for each of its parts", async ({ page, open }) => {
  await open("unit=Spearman");
  await expect(page.locator(".rival")).toHaveCount(8);
  save("Static", await shared(page, "Wikitext table"));
  await page.goto(article("Static"));
  await expect(page.locator(".wikitable")).toHaveCount(5);
  await expect(page.getByRole("row", { name: "Mountains" })).toHaveText(/60%\s*3/);
});

test("both templates have TemplateData", async () => {
  const { pages } = await (
    await fetch(`${wikiUrl}/api.php?action=templatedata&format=json&titles=Template:Skirmish|Template:Plain`)
  ).json();
  const [lua, plain] = ["Template:Skirmish", "Template:Plain"].map(
    (wanted) => Object.values(pages).find(({ title }) => title === wanted).params,
  );
  expect([lua.attacker.example.en, lua.link.required]).toEqual(["Spearman", false]);
  expect([Object.keys(plain), plain.link.required]).toEqual([["link"], true]);
});

test("without its link, the plain template shows an error and no odds", async ({ page }) => {
  const calls = ["attacker=Mage|defender=Troll", "Mage|Troll", `${skirmish.url}#attacker=Mage`, "link=", "link=Mage"];
  save("Linkless", calls.map((call) => `{{Plain|${call}}}`).join("\n"));
  await page.goto(article("Linkless"));
  await expect(page.locator(".notice li")).toHaveText(calls.map(() => /^link: Needs a calculator's whole link/));
  await expect(page.locator(".sentence, .fighter")).toHaveCount(0);
  await page.screenshot({ path: test.info().outputPath("linkless.png") });

  // Safe mode leaves out the script.
  await page.goto(`${article("Linkless")}&safemode=1`);
  await expect(page.locator(".skirmish .error").first()).toContainText("needs “link=”");
  await page.screenshot({ path: test.info().outputPath("scriptless.png") });
});

test("a misspelt key in a link is named, by both templates", async ({ page }) => {
  const link = `${skirmish.url}#attacker=Mage&defender=Troll&defender-terain=hills&hide=form`;
  save("Misspelt", `{{Skirmish|link=${link}}}\n{{Plain|link=${link}}}`);
  await page.goto(article("Misspelt"));
  await expect(page.locator(".notice li")).toHaveText([/terain.*“defender-terrain”/, /terain.*“defender-terrain”/]);
});

test("with Lua, other parameters add to a link", async ({ page }) => {
  save("Added", `{{Skirmish|link=${skirmish.url}#attacker=Spearman&defender=Orcish+Grunt|defender-hp=21}}`);
  await page.goto(article("Added"));
  await expect(answer(page)).toContainText("21.6%");
  await page.goto(await fallbackLink(page.locator(".skirmish")));
  await expect(answer(page)).toContainText("21.6%");
});

test("two bare units fight, in the widget and by its link", async ({ page, open }) => {
  await open("attacker=Mage&defender=Troll&defender-hp=14");
  const inApp = await answer(page).textContent();
  save("Bare", "{{Skirmish|Mage| Troll |defender-hp=14}}");
  await page.goto(article("Bare"));
  await expect(answer(page)).toHaveText(inApp);
  await expect(page.locator("#defender")).toHaveValue("Troll");
  await expect(page.locator(".notice")).toHaveCount(0);
  await page.goto(await fallbackLink(page.locator(".skirmish")));
  await expect(answer(page)).toHaveText(inApp);
  await expect(page.locator(".notice")).toHaveCount(0);
});

test("a missing pipe and a third bare word are named", async ({ page }) => {
  save("Slips", "{{Skirmish|attacker=Mage defender=Troll|hide=form}}\n{{Skirmish|Mage|Troll|hills|hide=form}}");
  await page.goto(article("Slips"));
  await expect(page.locator(".notice li")).toHaveText([/“\|” is missing before “defender”/, /“hills” needs a key/]);
});

test("a parameter that can be no attribute is named as it was typed", async ({ page }) => {
  save("Names", "{{Skirmish|Mage|Troll|местность=холмы|地形=丘陵|attacker-хп=3|mw=1|time=dusk|Time=dawn}}");
  const expectNamed = async () => {
    for (const text of [
      /^местность: .*“холмы”/,
      /^地形: .*“丘陵”/,
      /^attacker-хп: /,
      /^mw: /,
      /^time: Is given twice/,
    ]) {
      await expect(page.locator(".notice li").filter({ hasText: text })).toHaveCount(1);
    }
    await expect(page.locator("#attacker")).toHaveValue("Mage");
  };
  await page.goto(article("Names"));
  await expectNamed();
  await page.goto(await fallbackLink(page.locator(".skirmish")));
  await expectNamed();
});

for (const template of ["Skirmish", "Plain"]) {
  test(`${template}: the keys of every view reach the widget`, async ({ page }) => {
    const calls = [
      "attacker=Mage|defender=Troll|defender-healer=8|enemy=Wolf|enemy2=Thug|enemy2-hp=9|enemy-order=worst|time-passes=true|turns=5|cycle=true|open=to-the-death",
      "view=assault|attacker=Mage|attacker2=Thug|defender=Troll|keep-weapons=true",
      "view=matchups|attackers=Drakes|attackers-levels=1|defenders=Undead|whole-day=true|metric=kill",
      "view=hero|hero-hp=12|hero2-hp=30|monster-hp=9|monster2-hp=7|potion-heal=4|run=restored",
    ];
    save("Keys", calls.map((call) => callOf(template, call)).join("\n"));
    await page.goto(article("Keys"));
    for (const [index, call] of calls.entries()) {
      const widget = page.locator(".skirmish").nth(index);
      await widget.scrollIntoViewIfNeeded();
      const links = [await widget.locator(".open-app").getAttribute("href"), await fallbackLink(widget)];
      for (const link of links) {
        const keys = [...new URLSearchParams(new URL(link).hash.slice(1))].map((pair) => pair.join("="));
        expect(keys).toEqual(expect.arrayContaining(call.split("|")));
      }
      await expect(widget.locator(".notice")).toHaveCount(0);
    }
  });

  test(`${template}: a call is live and faultless in Parsoid's page and in VisualEditor`, async ({ page }) => {
    const title = `Visual_${template}`;
    save(title, `Before.\n\n${callOf(template, "attacker=Spearman|defender=Orcish Grunt|defender-hp=21")}`);
    await page.goto(`${wikiUrl}/rest.php/v1/page/${title}/html`);
    await expect(page.locator(".skirmish[data-mw]")).toHaveCount(1);
    await page.addScriptTag({ type: "module", url: `${skirmish.url}embed.js` });
    await expect(answer(page)).toContainText("21.6%");
    await expect(page.locator(".notice")).toHaveCount(0);

    await page.goto(`${article(title)}&veaction=edit&vehidebetadialog=1`);
    const surface = page.locator(".ve-ce-surface");
    await expect(answer(surface)).toContainText("21.6%", { timeout: 60_000 });
    await expect(surface.locator(".notice")).toHaveCount(0);
    await page.screenshot({ path: test.info().outputPath("editor.png") });
  });
}

test("a widget is readable in a wiki's table and beside its text", async ({ page }) => {
  const call = "{{Skirmish|Mage|Troll|hide=times,working,log,next-turn,what-if}}";
  save("Boxes", `{| class="wikitable"\n| Mage || ${call}\n|}\n<div class="floatright">${call}</div>\nText.`);
  await page.setViewportSize({ width: 1280, height: 2000 });
  await page.goto(article("Boxes"));
  await expect(answer(page)).toHaveCount(2);
  for (const widget of await page.locator(".skirmish").all()) {
    expect((await widget.boundingBox()).width).toBeGreaterThan(500);
  }
  await page.screenshot({ path: test.info().outputPath("boxes.png") });
});

test("the script may come from a CDN, and run from Mobile.js as well", async ({ page, otherOrigin }) => {
  const script = kitFile("wiki/Common.js").replace(`${skirmish.url}embed.js`, `${otherOrigin.url}embed.js`);
  save("Cdn", "{{Skirmish|Mage|Troll}}");
  // Safe mode leaves out Common.js, as MobileFrontend does.
  await page.goto(`${article("Cdn")}&safemode=1`);
  await page.waitForFunction(() => window.mw?.hook);
  for (const content of [script, script]) await page.addScriptTag({ content });
  await expect(answer(page)).toHaveCount(1);
  expect(await page.locator(".open-app").getAttribute("href")).toContain(`${skirmish.url}index.html#`);
  expect(otherOrigin.requests.filter((path) => path.endsWith("app_bg.wasm"))).toHaveLength(1);
});

test("a shared position is a small board, in both templates", async ({ page, open }) => {
  await open("view=game");
  await searched(page);
  await page.getByRole("button", { name: /^Troll Whelp/ }).click();
  await expect(page.locator(".plan .lead")).toContainText("You kill");
  const [sentence, call] = [await page.locator(".plan .lead").textContent(), await shared(page, "Wiki template")];
  save("Puzzle", `${call}\n${call.replace("{{Skirmish", "{{Plain")}`);
  await page.setViewportSize({ width: 1000, height: 1600 });
  await page.goto(article("Puzzle"));
  await expect(page.locator(".plan .lead")).toHaveText([sentence, sentence]);
  await page.screenshot({ path: test.info().outputPath("board.png") });
});

test("a puzzle from the Share panel can be failed and solved in an article", async ({ page, open }) => {
  await sharePuzzle(page, open);
  const position = new URLSearchParams(await shared(page, "Link")).get("position");
  const byHand = `{{Skirmish|view=game|puzzle=tactics|hide=answer|position=${position}}}`;
  save("Which orc", `${await shared(page, "Wiki template")}\n${byHand}`);
  await page.setViewportSize({ width: 1100, height: 1600 });
  await page.goto(article("Which_orc"));
  const [puzzle, withoutHelp] = [0, 1].map((index) => page.locator(".skirmish").nth(index));
  await expect(answer(page)).toHaveText([/^Play for Side 1/, /^Play for Side 1/]);
  await expect(button(withoutHelp, "Solution")).toHaveCount(0);
  await attack(puzzle, "Troll Whelp");
  await expectVerdict(puzzle, /^That is not it/);
  await button(puzzle, "Start again").click();
  await attack(puzzle, "Orcish Warrior");
  await expectVerdict(puzzle, /^Solved!/);
  await page.screenshot({ path: test.info().outputPath("puzzle.png") });
});
