// Times the following of the replays in a folder, and the viewer: node bench/replays.mjs FOLDER [PATTERN] [TIMES]
// TIMES is a JSON file that gives replays' names the seconds that the game itself takes to play them through.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "../scripts/lib/browser.mjs";
import { loadGames } from "../scripts/lib/build.mjs";
import { serve } from "../scripts/lib/server.mjs";
import { longReplay } from "./long-replay.mjs";

const SEEKS = 20;
/** The first is as long as a long match of two players. */
const LONG_GAMES = [
  { sides: 2, turns: 25, walkers: 12, fighters: 5 },
  { sides: 2, turns: 250, walkers: 12, fighters: 5 },
  { sides: 9, turns: 200, walkers: 12, fighters: 5 },
];

/** @param {number[]} times */
function spread(times) {
  const sorted = times.toSorted((one, other) => one - other);
  return [0.5, 0.9, 1].map((share) => sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(0)).join(", ");
}

/**
 * @param {Uint8Array} bytes
 * @returns {Promise<number>} Milliseconds from a file's bytes to the end of its history.
 */
async function follow(bytes) {
  const { openGame } = await loadGames();
  const start = performance.now();
  const { stopped } = (await openGame(bytes)).history();
  if (stopped) throw new Error(`turn ${stopped.turn}: ${stopped.reason}`);
  return performance.now() - start;
}

/**
 * @param {string[]} files
 * @param {Record<string, number>} gameSeconds
 */
async function timeFollowing(files, gameSeconds) {
  const rows = [];
  for (const file of files) {
    const [name, ms] = [path.basename(file), await follow(fs.readFileSync(file))];
    const seconds = gameSeconds[name];
    rows.push({ name, ms: Math.round(ms), ...(seconds && { timesAsFast: Math.round((1000 * seconds) / ms) }) });
  }
  console.log("Each replay is followed once. The first also starts the module.");
  console.table(rows);
}

/**
 * Drags the timeline to places all over it.
 * @param {import("@playwright/test").Page} page
 * @returns {Promise<number[]>} For each, the milliseconds to the end of the first frame that shows its moment.
 */
function seekTimes(page) {
  return page.evaluate(async (seeks) => {
    const slider = /** @type {HTMLInputElement} */ (document.querySelector(".transport input"));
    const times = [];
    for (let seek = 1; seek <= seeks; seek++) {
      await new Promise((resolve) => setTimeout(resolve, 150));
      slider.value = String(Math.floor(((seek * 0.618) % 1) * Number(slider.max)));
      const start = performance.now();
      slider.dispatchEvent(new InputEvent("input", { bubbles: true }));
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector(`[data-moment="${slider.value}"]`));
      await new Promise((resolve) => setTimeout(resolve));
      times.push(performance.now() - start);
    }
    return times;
  }, SEEKS);
}

/** @param {string[]} files */
async function timeSeeking(files) {
  const [site, browser] = await Promise.all([serve(), chromium.launch(launchOptions)]);
  const times = [];
  for (const file of files) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, serviceWorkers: "block" });
    await page.goto(`${site.url}#view=game`);
    await page.setInputFiles("#save-file", file);
    await page.waitForSelector('.watching[aria-busy="false"]');
    await page.waitForLoadState("networkidle");
    times.push(...(await seekTimes(page)));
    await page.close();
  }
  console.log(`To any moment on screen, as median, 90th percentile and most of ${times.length}: ${spread(times)} ms`);
  await browser.close();
  site.close();
}

/** Each long game is followed in a process of its own, so that the peak of its memory can be told. */
function measureLongGames() {
  const rows = LONG_GAMES.map((size) => {
    const { text, commands } = longReplay(size);
    const output = execFileSync(process.execPath, [import.meta.filename, "--one"], { input: text, encoding: "utf8" });
    return { sides: size.sides, turns: size.turns, commands, ...JSON.parse(output) };
  });
  console.table(rows);
}

const [folder, pattern = "", timesFile] = process.argv.slice(2);
if (folder === "--one") {
  const ms = Math.round(await follow(fs.readFileSync(0)));
  console.log(JSON.stringify({ ms, processMB: Math.round(process.resourceUsage().maxRSS / 1024) }));
} else if (folder) {
  const names = fs.readdirSync(folder).filter((name) => /(?<!\.json)\.(gz|bz2)$/.test(name) && name.match(pattern));
  const files = names.map((name) => path.join(folder, name));
  await timeFollowing(files, timesFile ? JSON.parse(fs.readFileSync(timesFile, "utf8")) : {});
  measureLongGames();
  await timeSeeking(files);
} else {
  throw new Error("usage: node bench/replays.mjs FOLDER [PATTERN] [TIMES]");
}
