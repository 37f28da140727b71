// A host may replace its files while a page is open, and no service worker keeps a widget's or a frame's together.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { HEAVY_LINKS } from "../../bench/page.mjs";
import { DIST } from "../../scripts/lib/build.mjs";
import { serve } from "../../scripts/lib/server.mjs";
import { answer, test as base, button, expect, settled, widget } from "./fixtures.mjs";

const ROOT = path.resolve(import.meta.dirname, "../..");
const TARGET = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
const GRUNT = "attacker=Spearman&defender=Orcish+Grunt&defender-hp=21";

/** OTHER_RELEASE names the site of any other commit, to test against that. */
const OTHER = path.resolve(process.env.OTHER_RELEASE ?? path.join(TARGET, "other-release"));

/**
 * Builds a second site from a changed copy of the compiled page, which takes seconds where compiling takes minutes.
 * A renamed chunk makes the splitter number the files, and place the functions and the data, in another order.
 */
function buildOther() {
  let module = fs.readFileSync(path.join(TARGET, "wasm32-unknown-unknown/release/app.wasm"), "latin1");
  for (const [old, changed] of [
    [/(?<=__wasm_split_(00|load_))fields/g, "zields"],
    [/skirmish-[0-9a-f]{16}/g, `skirmish-${"0".repeat(16)}`],
  ]) {
    expect(module.search(old), String(old)).toBeGreaterThan(0);
    module = module.replace(old, changed);
  }
  fs.rmSync(OTHER, { recursive: true, force: true });
  fs.cpSync(DIST, OTHER, { recursive: true, filter: (file) => !/^(chunk|split)_/.test(path.basename(file)) });
  fs.writeFileSync(`${OTHER}.wasm`, module, "latin1");
  execFileSync("node", [path.join(ROOT, "scripts/page/split.mjs"), `${OTHER}.wasm`, OTHER]);
}

const test = base.extend({
  // `site.publish(folder)` replaces all that the host serves.
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "skirmish-releases-"));
    const hosted = path.join(folder, "hosted");
    const publish = (release) => {
      fs.symlinkSync(release, `${hosted}.next`);
      fs.renameSync(`${hosted}.next`, hosted);
    };
    const site = await serve(hosted);
    await use({ ...site, publish });
    site.close();
    fs.rmSync(folder, { recursive: true });
  },
});

// One worker runs them all, so the second site is built once.
test.describe.configure({ mode: "default" });

test.beforeAll(() => {
  test.setTimeout(300_000);
  if (!process.env.OTHER_RELEASE) buildOther();
});

/** Counts the wasm modules that have been linked, and so could run. */
function countLinked() {
  window.linked = 0;
  for (const name of ["instantiate", "instantiateStreaming"]) {
    const link = WebAssembly[name];
    WebAssembly[name] = async (...given) => {
      const result = await link(...given);
      window.linked++;
      return result;
    };
  }
}

/** Has the host publish a release just before the page fetches this file. */
const publishBefore = (page, site, file, release) =>
  page.route(`**/${file}`, (route) => {
    site.publish(release);
    return route.continue();
  });

for (const [name, own, other] of [
  ["this build", DIST, OTHER],
  ["the other build", OTHER, DIST],
]) {
  test(`an open widget of ${name} runs only its own chunks`, async ({ page, host, site }) => {
    await page.addInitScript(countLinked);
    site.publish(own);
    await host(widget(GRUNT));
    await settled(page);

    site.publish(other);
    await button(page, /^How it adds up/).click();
    await expect(page.locator(".chunk-failed")).toContainText("reload the page");
    await page.waitForLoadState("networkidle");
    expect(await page.evaluate(() => window.linked)).toBe(1);
    await page.locator("#defender-hp").fill("14");
    await expect(answer(page)).toContainText("64.8%");

    site.publish(own);
    await button(page, "Try again").click();
    await expect(page.locator(".steps").first()).toBeVisible();
  });

  test(`the script of ${name} starts only its own main module`, async ({ page, host, site }) => {
    site.publish(own);
    await publishBefore(page, site, "app_bg.wasm", other);
    const warned = page.waitForEvent("console", (message) => message.text().includes("could not load"));
    await Promise.all([warned, host(widget(GRUNT))]);
    expect(await page.locator(".skirmish").evaluate((div) => div.shadowRoot)).toBeNull();
  });
}

test("a long job is finished in the page when its worker is of another release", async ({ page, open, site }) => {
  site.publish(DIST);
  // The worker's script is this build's, and the app.js that it imports is not.
  await page.route("**/worker.js", (route) => {
    site.publish(OTHER);
    return route.fulfill({ path: path.join(DIST, "worker.js") });
  });
  const warned = page.waitForEvent("console", (message) => message.text().includes("worker could not start"));
  await open(HEAVY_LINKS["one against the roster, to the death"].replace("attacker=Troll", "attackers=Loyalists"));
  await warned;
  await expect(answer(page)).toContainText("Best against", { timeout: 60_000 });
});

test("a board takes no answer from another release's game.js", async ({ page, host, site }) => {
  site.publish(OTHER);
  await publishBefore(page, site, "game-services.js", DIST);
  await host(widget("view=game"));
  await expect(page.getByRole("alert")).toContainText("Skirmish has been updated. Reload the page.");
  await expect(page.locator(".hex-map")).toHaveCount(0);
});
