// Times the Game view in Chromium on the saves in a folder: node bench/board.mjs FOLDER [PATTERN]
import fs from "node:fs";
import path from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "../scripts/lib/browser.mjs";
import { serve } from "../scripts/lib/server.mjs";

/** @typedef {import("@playwright/test").Page} Page */

const PAN_STEPS = 120;

/**
 * @param {Page} page
 * @param {string} file
 * @returns {Promise<number>} Milliseconds from picking the file to the end of the first frame with its board.
 */
async function timeToScreen(page, file) {
  const shown = await page.evaluateHandle(
    (name) => ({
      /** @type {Promise<number>} */
      time: new Promise((resolve) => {
        /** @type {(start: number) => void} */
        const watch = (start) => {
          requestAnimationFrame(() => {
            if (!document.querySelector(".turn, .game .notice")?.textContent?.includes(name)) return watch(start);
            setTimeout(() => resolve(performance.now() - start));
          });
        };
        addEventListener("change", (event) => watch(event.timeStamp), { once: true, capture: true });
      }),
    }),
    path.basename(file),
  );
  await page.setInputFiles("#save-file", file);
  return shown.evaluate(({ time }) => time);
}

/**
 * Drags the map to and fro, a step each frame.
 * @param {Page} page
 * @returns {Promise<{work: number[], gaps: number[]}>} For each frame, the page's own time and that since the last.
 */
function panTimes(page) {
  return page.evaluate(async (steps) => {
    const frame = /** @type {Element} */ (document.querySelector(".frame"));
    /** @type {(type: string, step: number) => void} */
    const point = (type, step) => {
      const [clientX, clientY] = [600 + 900 * Math.sin(step / 19), 500 + 700 * Math.sin(step / 13)];
      frame.dispatchEvent(new PointerEvent(type, { pointerId: 1, clientX, clientY }));
    };
    const [work, gaps, channel] = [[0], [0], new MessageChannel()];
    point("pointerdown", 0);
    let last = await new Promise(requestAnimationFrame);
    for (let step = 1; step <= steps; step++) {
      const now = await new Promise(requestAnimationFrame);
      const start = performance.now();
      point("pointermove", step);
      await new Promise((resolve) => {
        channel.port1.onmessage = resolve;
        channel.port2.postMessage(null);
      });
      work.push(performance.now() - start);
      gaps.push(now - last);
      last = now;
    }
    point("pointerup", steps);
    return { work: work.slice(1), gaps: gaps.slice(1) };
  }, PAN_STEPS);
}

/** @param {number[]} times */
function spread(times) {
  const sorted = times.toSorted((one, other) => one - other);
  return [0.5, 0.9, 1].map((share) => sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(1)).join(", ");
}

const [folder, pattern = ""] = process.argv.slice(2);
if (!folder) throw new Error("usage: node bench/board.mjs FOLDER [PATTERN]");
const names = fs.readdirSync(folder).filter((name) => /(?<!\.json)\.(gz|bz2)$/.test(name) && name.match(pattern));
const [site, browser] = await Promise.all([serve(), chromium.launch(launchOptions)]);
const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, serviceWorkers: "block" });
const searched = () => page.waitForSelector('.turn[aria-busy="false"]');
await page.goto(`${site.url}#view=game`);
await searched();

const saves = [];
for (const name of names) {
  const ms = await timeToScreen(page, path.join(folder, name));
  const area = await page.locator(".sheet > svg").evaluate((map) => {
    const { width, height } = /** @type {SVGSVGElement} */ (map).viewBox.baseVal;
    return width * height;
  });
  saves.push({ name, ms, area });
  await searched();
}
console.log(`As median, 90th percentile and most, in Chromium ${browser.version()}:`);
console.log(`  ${spread(saves.map(({ ms }) => ms))} ms from a file to its board, over ${saves.length} saves`);

const largest = saves.reduce((largest, next) => (next.area > largest.area ? next : largest));
await timeToScreen(page, path.join(folder, largest.name));
await searched();
const { work, gaps } = await panTimes(page);
console.log(`  ${spread(work)} ms of the page's work in a frame of panning ${largest.name}, the largest map`);
console.log(`  ${spread(gaps)} ms between those frames`);
await browser.close();
site.close();
