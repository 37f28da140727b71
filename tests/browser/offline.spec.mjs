import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { DIST } from "../../scripts/lib/build.mjs";
import { serve } from "../../scripts/lib/server.mjs";
import { FORD } from "./board.mjs";
import { answer, test as base, expect, settled, widget } from "./fixtures.mjs";

const SEAL = path.resolve(import.meta.dirname, "../../scripts/seal.mjs");
const MARKED = ["boot.js", "game.js", "campaigns/Liberty.json", "languages/de.txt", "languages/ru.txt"];
const PATIENT = { timeout: 40_000 };

const test = base.extend({
  hasServiceWorkers: true,
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  folder: async ({}, use) => {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "skirmish-site-"));
    fs.cpSync(DIST, folder, { recursive: true });
    await use(folder);
    fs.rmSync(folder, { recursive: true });
  },
  site: async ({ folder }, use) => {
    const site = await serve(folder);
    await use(site);
    site.close();
  },
});

/** Turns the hosted files into another release, in which each marked file ends in a tab. */
function publish(folder) {
  for (const file of MARKED) fs.appendFileSync(path.join(folder, file), "\t");
  execFileSync("node", [SEAL, folder]);
}

/** Which release's file a page gets. */
const version = (page, file) =>
  page.evaluate(
    (file) =>
      fetch(file)
        .then((response) => response.text())
        .then(
          (text) => (text.endsWith("\t") ? "new" : "old"),
          () => "none",
        ),
    file,
  );

const stored = (page) =>
  page.evaluate(async () => (await caches.keys()).filter((name) => name.includes(" release ")).length);

/** Waits until the service worker has stored the release and taken on the page. */
async function installed(page) {
  const isAdopted = () =>
    page.evaluate(async () => {
      const pins = (await caches.keys()).find((name) => name.endsWith("pins"));
      return Boolean(navigator.serviceWorker.controller && pins && (await (await caches.open(pins)).keys()).length);
    });
  await expect.poll(isAdopted, PATIENT).toBe(true);
}

/** Has the browser look for an update, and tells how its worker's installation ended. */
const update = (page) =>
  page.evaluate(async () => {
    const { installing, waiting } = await (await navigator.serviceWorker.ready).update();
    const next = installing ?? waiting;
    while (next.state === "installing") await new Promise((resolve) => setTimeout(resolve, 50));
    return next.state;
  });

test("after one visit, every view, saves and the languages used work offline", async ({ page, open, site }) => {
  await open("");
  expect(await version(page, "languages/ru.txt")).toBe("old");
  await installed(page);
  expect(await version(page, "languages/de.txt")).toBe("old");
  await expect.poll(() => page.evaluate(async () => Boolean(await caches.match("languages/ru.txt")))).toBe(true);
  site.close();

  await page
    .getByRole("link", { name: "Hero" })
    .or(page.getByRole("button", { name: "Hero" }))
    .click();
  await expect(answer(page)).toContainText("rounds");
  await page.reload();
  await expect(answer(page)).toContainText("rounds");
  await open("view=matchups&attacker=Troll&defenders=all");
  await settled(page);
  await expect(page.locator(".chunk-failed")).toHaveCount(0);
  await open("unit=Kaleh&campaign=Under_the_Burning_Suns&lang=ru");
  await expect(page.locator(".footings")).toContainText("Равнина");
  // These are among the messages that the first download lacks.
  await expect(page.locator(".part > .label").first()).toHaveText(/^\P{Script=Latin}+$/u);
  await open("view=game");
  await expect(page.locator(".game")).toContainText("The best plan: kill");
  const languages = ["ru", "de", "fr"].map((code) => version(page, `languages/${code}.txt`));
  expect(await Promise.all(languages)).toEqual(["old", "old", "none"]);

  const save = `campaign_define=CAMPAIGN_UNDER_THE_BURNING_SUNS\n${FORD.replace("Spearman", "Quenoth Fighter")}`;
  const firstUnit = async (save) => {
    const { openGame } = await import(new URL("game.js", location.href));
    return (await openGame(new TextEncoder().encode(save))).position().units[0];
  };
  expect(await page.evaluate(firstUnit, save)).toMatchObject({ unit: "Quenoth Fighter", notes: [] });
});

test("only the sprites that were shown are stored", async ({ page, open, site }) => {
  test.skip(process.env.SKIRMISH_ART === "none", "The site was built without art.");
  const drawn = page.locator(".piece [data-drawn]");
  await open("view=game");
  await expect(drawn).toHaveCount(12);
  await installed(page);
  const isStored = () => page.evaluate(async () => Boolean(await caches.match("art/core/units/trolls/whelp.png")));
  await expect.poll(isStored).toBe(true);
  expect(new Set(site.requests.filter((path) => /art\/.*png$/.test(path))).size).toBeLessThan(30);
  site.close();
  await page.reload();
  await expect(page.locator('.piece[data-hex="8,5"] [data-drawn]')).toBeAttached();
});

test("an update serves new pages whole, while an open tab keeps its release", async ({ page, open, site, folder }) => {
  await open("");
  await installed(page);
  await version(page, "languages/de.txt");
  publish(folder);
  // It was never fetched, and the host now has only the next release's.
  expect(await version(page, "languages/ru.txt")).toBe("none");
  expect(await update(page)).toBe("installed");
  site.close();

  const fresh = await page.context().newPage();
  await fresh.goto(`${site.url}index.html#view=hero`);
  await expect(answer(fresh)).toContainText("rounds");
  const versions = (page) => Promise.all(MARKED.slice(0, -1).map((file) => version(page, file)));
  expect(await versions(fresh)).toEqual(["new", "new", "new", "new"]);
  expect(await versions(page)).toEqual(["old", "old", "old", "old"]);

  await page.reload();
  expect(await versions(page)).toEqual(["new", "new", "new", "new"]);
  await expect.poll(() => fresh.reload().then(() => stored(fresh)), PATIENT).toBe(1);
});

test("a tab's workers keep its release too", async ({ page, open, site, folder }) => {
  fs.writeFileSync(path.join(folder, "probe.js"), 'fetch("game.js").then((r) => r.text()).then(postMessage);');
  await open("");
  await installed(page);
  publish(folder);
  await update(page);
  const seen = () =>
    new Promise((resolve) => new Worker("probe.js").addEventListener("message", ({ data }) => resolve(data.at(-1))));
  expect(await page.evaluate(seen)).not.toBe("\t");
  await page.goto(`${site.url}?again`);
  expect(await page.evaluate(seen)).toBe("\t");
});

test("a release that is only half uploaded is not taken", async ({ page, open, folder }) => {
  await open("");
  await installed(page);
  publish(folder);
  fs.copyFileSync(path.join(DIST, "game.js"), path.join(folder, "game.js"));
  expect(await update(page)).toBe("redundant");
  await page.reload();
  expect(await version(page, "boot.js")).toBe("old");

  fs.appendFileSync(path.join(folder, "game.js"), "\t");
  await expect.poll(() => page.reload().then(() => version(page, "boot.js")), PATIENT).toBe("new");
  expect(await version(page, "game.js")).toBe("new");
});

test("a host that goes back to an earlier release is followed", async ({ page, open, folder }) => {
  await open("");
  await installed(page);
  publish(folder);
  expect(await update(page)).toBe("installed");
  fs.cpSync(DIST, folder, { recursive: true });
  expect(await update(page)).toBe("installed");
  await page.reload();
  expect(await version(page, "game.js")).toBe("old");
});

test("the newest release is stored again if the caches are deleted", async ({ page, open, site, folder }) => {
  await open("");
  await installed(page);
  publish(folder);
  await update(page);
  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  await page.reload();
  await installed(page);
  site.close();
  await page.reload();
  await expect(answer(page)).toBeVisible();
  expect(await version(page, "game.js")).toBe("new");
});

test("a first visit that an update overtakes gets no file of the new release", async ({ page, open, folder }) => {
  await page.route("**/offline.js", (route) => {
    publish(folder);
    return route.continue();
  });
  await open("");
  await installed(page);
  expect(await version(page, "game.js")).toBe("none");
  await page.reload();
  expect(await version(page, "game.js")).toBe("new");
});

test("nothing is stored until the page has been quiet for seconds", async ({ page, open }) => {
  await open("");
  await installed(page);
  const fetches = await page.evaluate(() => performance.getEntriesByType("resource").map((entry) => entry.toJSON()));
  const start = fetches.find(({ name }) => name.endsWith("/offline.js")).startTime;
  const own = fetches.filter(({ name }) => name.endsWith(".wasm"));
  expect(start - Math.max(...own.map(({ responseEnd }) => responseEnd))).toBeGreaterThan(2900);
});

test("widgets and frames register nothing", async ({ page, site }) => {
  const script = `<script type="module" src="${site.url}embed.js"></script>`;
  site.pages.set("/host.html", { body: `${widget("attacker=Mage")}${script}<iframe src="${site.url}"></iframe>` });
  await page.goto(`${site.origin}/host.html`);
  await expect(answer(page)).toBeVisible();
  await expect(answer(page.frameLocator("iframe"))).toBeVisible();
  await page.waitForTimeout(6000);
  expect(await page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([]);
  expect(site.requests.filter((request) => /(sw|offline)\.js$/.test(request))).toEqual([]);
});

test("the manifest is sound, and a launched file reaches the app", async ({ page, open }) => {
  await page.addInitScript(
    (save) => {
      const files = [{ getFile: async () => new File([save], "turn.gz") }];
      Object.defineProperty(window, "launchQueue", { value: { setConsumer: (take) => take({ files }) } });
    },
    FORD.replace("turn_at=3", "turn_at=77"),
  );
  await open("");
  await expect(page.locator(".game")).toContainText(/turn 77/i);
  const browser = await page.context().newCDPSession(page);
  const { errors, data } = await browser.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  expect(Object.values(JSON.parse(data).file_handlers[0].accept).flat()).toEqual([".gz", ".bz2"]);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
});
