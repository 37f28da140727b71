// Writes the manual's pictures. The game's art may not be kept in this repository, so units wear their emblems.
import path from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "./browser.mjs";
import { serve } from "./server.mjs";

const FOLDER = path.join(import.meta.dirname, "../../docs/pictures");
const WIDTH = 1366;
const DRAWING = "1;arrow yellow 4,3 9,4;cross red 10,3;ring blue 7,7;label white 7,8 Exposed";

const [site, browser] = await Promise.all([serve(process.argv[2]), chromium.launch(launchOptions)]);
const page = await browser.newPage({ serviceWorkers: "block", reducedMotion: "reduce" });
page.setDefaultTimeout(120_000);
await page.route("**/art/index.json", (route) => route.fulfill({ json: { sources: [] } }));

const press = (/** @type {string} */ name) => page.getByRole("button", { name, exact: true }).first().click();

/**
 * @param {Record<string, string>} keys
 * @param {number} height
 */
async function open(keys, height) {
  await page.goto("about:blank");
  await page.setViewportSize({ width: WIDTH, height });
  await page.goto(`${site.url}#${new URLSearchParams(keys)}`);
}

/**
 * @param {string} name
 * @param {string} selector What is on the page once it has begun its work.
 */
async function take(name, selector) {
  await page.locator(selector).first().waitFor();
  await page.waitForLoadState("networkidle");
  const busy = page.locator('[aria-busy="true"], progress, .chunk-loading').or(page.getByText("Still improving…"));
  await busy.filter({ visible: true }).first().waitFor({ state: "hidden" });
  await page.mouse.move(0, 0);
  await page.screenshot({ path: path.join(FOLDER, `${name}.png`), animations: "disabled" });
}

await open({}, 654);
await take("fight", ".answer");
await open({ view: "hero" }, 870);
await take("hero", ".answer");
await open({ view: "game" }, 720);
await take("board", ".turn-steps");

await press("Share");
const link = await page.locator(".share textarea").inputValue();
const position = String(new URLSearchParams(new URL(link).hash.slice(1)).get("position"));
await open({ view: "game", position, puzzle: "tactics" }, 720);
await press("Hint");
await take("puzzle", ".puzzle-hint .unit-link");
await open({ view: "game", position, drawing: DRAWING, caption: "The Horseman charges the wounded Wolf Rider" }, 780);
await page.locator(".turn[aria-busy=false]").waitFor();
await press("Draw a diagram");
await take("diagram", ".diagram .piece");

await open({ view: "game" }, 800);
await press("Watch an example replay");
await press("Review this game");
await take("review", ".review[data-complete=true]");

await browser.close();
site.close();
