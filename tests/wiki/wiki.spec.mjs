import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { serve } from "../../scripts/lib/server.mjs";
import { answer, expect, rows, shared, test } from "../browser/fixtures.mjs";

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
const article = (title) => `${wikiUrl}/index.php?title=${title}`;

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
  const pages = [...MANUAL.matchAll(/^ *\| `(\w+:[\w.]+)` \| \[`(wiki\/[\w.]+)`/gm)];
  expect(pages).toHaveLength(3);
  for (const [, title, file] of pages) save(title, kitFile(file));

  server = spawn("php", ["-S", address, "-t", MEDIAWIKI], { env: environment(), stdio: "ignore" });
  await expect
    .poll(() => fetch(article("Main_Page")).then(({ status }) => status, String), { timeout: 30_000 })
    .toBe(200);
});

test.afterAll(() => {
  server?.kill();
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
  await expect(typo.locator(".notice li")).toHaveText([/defender-terain.*“defender-terrain”/, /unnamed-1/]);
  await page.screenshot({ path: test.info().outputPath("article.png"), fullPage: true });
});

test("the Share panel's template call and table show the app's figures", async ({ page, open }) => {
  const name = "a|b}} [[x]] ''=1+1'' <b>&amp; ~~~~ __TOC__ ISBN 0306406152";
  await open(
    `attacker=Thief&attacker-name=${encodeURIComponent(name)}&attacker-flanking=true&attacker-traits=strong,quick&defender=Spearman&defender-hp=25&defender-terrain=hills,village&time=first-watch`,
  );
  const figures = async () => [await answer(page).textContent(), await rows(page, /^Final HP/).allTextContents()];
  const inApp = await figures();
  expect(inApp[0]).toContain(name);
  save("Shared", `${await shared(page, "Wiki template")}\n${await shared(page, "Wikitext table")}`);
  await page.goto(article("Shared"));
  await expect.poll(figures).toEqual(inApp);
  await expect(page.locator(".wikitable td").first()).toHaveText(name);

  await page.goto(await page.locator(".skirmish").evaluate((div) => div.querySelector("a").href));
  await expect.poll(figures).toEqual(inApp);
});

test("the plain template works without Lua, and both have TemplateData", async ({ page }) => {
  save("Template:Plain", kitFile("wiki/Template-plain.wikitext"));
  save("Plain", "{{Plain|attacker=Spearman|defender=Orcish Grunt|defender-hp=21}}");
  await page.goto(article("Plain"));
  await expect(answer(page)).toContainText("21.6%");
  await expect(page.locator(".notice")).toHaveCount(0);
  await page.goto(await page.locator(".skirmish").evaluate((div) => div.querySelector("a").href));
  await expect(answer(page)).toContainText("21.6%");

  const { pages } = await (
    await fetch(`${wikiUrl}/api.php?action=templatedata&format=json&titles=Template:Skirmish|Template:Plain`)
  ).json();
  expect(Object.values(pages).map(({ params }) => params.attacker.example.en)).toEqual(["Spearman", "Spearman"]);
});
