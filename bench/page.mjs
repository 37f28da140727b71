// The page in Chromium: its download, the time from a keystroke to its frame, and its memory over many edits.
import { chromium } from "@playwright/test";
import { launchOptions } from "../scripts/lib/browser.mjs";
import { gzippedSize, isArt, load } from "../scripts/lib/build.mjs";
import { serve } from "../scripts/lib/server.mjs";
import { ARMED } from "./requests.mjs";

/** @typedef {import("@playwright/test").Page} Page */

const KEYSTROKES = 40;

/** With a service worker, only the first of these visits would be a first visit. */
const WINDOW = /** @type {const} */ ({ viewport: { width: 1280, height: 900 }, serviceWorkers: "block" });

export const HEAVY_LINKS = {
  "a custom fight near the work limit":
    "attacker-hp=300&attacker-damage=7&attacker-strikes=12&attacker-to-hit=60&attacker-specials=berserk,slow&defender-hp=300&defender-damage=8&defender-strikes=12&defender-to-hit=60&defender-specials=drain",
  "berserk against drain, to the death":
    "attacker=Dwarvish+Berserker&defender=Dread+Bat&rng=reduced&open=to-the-death,what-if,next-turn",
  "the best order of six":
    "view=assault&attacker=Elvish+Fighter&attacker2=Elvish+Archer&attacker3=Mage&attacker4=Elvish+Shaman&attacker5=Red+Mage&attacker6=Elvish+Captain&defender=Troll+Warrior&defender-terrain=mountains",
  "one against the roster, to the death": "view=matchups&attacker=Troll&defenders=all&metric=to-the-death",
};

/**
 * Only berserk makes a roster fight long, so this tries the berserkers against everyone, both ways.
 * @param {"default" | "reduced"} rng
 * @returns {Promise<string>} The link to the slowest.
 */
async function slowestFight(rng) {
  const { api } = await load();
  const pairs = ["Dwarvish Ulfserker", "Dwarvish Berserker"].flatMap((one) =>
    ARMED.flatMap(({ unit }) => [
      { attacker: one, defender: unit },
      { attacker: unit, defender: one },
    ]),
  );
  const timed = pairs.map((pair) => {
    const times = [0, 1, 2].map(() => {
      const start = performance.now();
      api.fight({ ...pair, rng });
      return performance.now() - start;
    });
    return { link: new URLSearchParams({ ...pair, rng }).toString(), time: Math.min(...times) };
  });
  return timed.reduce((slowest, next) => (next.time > slowest.time ? next : slowest)).link;
}

/**
 * @param {Page} page
 * @returns {Promise<number[]>} Milliseconds from each key's event to the end of the frame that shows its answer.
 */
async function keystrokeTimes(page) {
  await page.focus("#defender-hp");
  const times = [];
  for (let count = 0; count < KEYSTROKES; count++) {
    const painted = await page.evaluateHandle(() => ({
      /** @type {Promise<number>} */
      time: new Promise((resolve) => {
        /** @type {(start: number) => void} */
        const afterFrame = (start) => {
          requestAnimationFrame(() => {
            if (document.querySelector(".answer.stale")) return afterFrame(start);
            const channel = new MessageChannel();
            channel.port1.onmessage = () => resolve(performance.now() - start);
            channel.port2.postMessage(null);
          });
        };
        addEventListener("keydown", (event) => afterFrame(event.timeStamp), { once: true, capture: true });
      }),
    }));
    await page.keyboard.press(count % 10 < 5 ? "ArrowDown" : "ArrowUp");
    times.push(await painted.evaluate(({ time }) => time));
    await page.waitForTimeout(150);
  }
  return times.sort((one, other) => one - other);
}

/**
 * @param {Page} page
 * @param {number} edits
 * @returns {Promise<number>} The wasm's memory afterwards, in bytes.
 */
export function memoryAfter(page, edits) {
  return page.evaluate(async (edits) => {
    const field = /** @type {HTMLInputElement} */ (document.querySelector("#defender-hp"));
    for (let edit = 0; edit < edits; edit++) {
      field.value = String(edit % 40);
      field.dispatchEvent(new InputEvent("input", { bubbles: true }));
      await new Promise((resolve) => setTimeout(resolve));
    }
    const api = await import(new URL("app.js", location.href).href);
    return (await api.default()).memory.buffer.byteLength;
  }, edits);
}

/**
 * @param {Page} page
 * @returns {Promise<number>} The longest that the page is held, in milliseconds, from some edits until all is answered.
 */
async function longestHold(page) {
  const watch = await page.evaluateHandle(() => {
    const watch = { longest: 0, last: performance.now() };
    setInterval(() => {
      watch.longest = Math.max(watch.longest, performance.now() - watch.last);
      watch.last = performance.now();
    });
    return watch;
  });
  await page.locator("#defender-hp, #attacker-hp").last().focus();
  for (let count = 0; count < 3; count++) {
    await page.keyboard.press("ArrowDown");
    await page.waitForTimeout(300);
  }
  await page.waitForFunction(() => !document.querySelector(".stale, progress"), null, { polling: 200 });
  return watch.evaluate(({ longest }) => longest);
}

/** @param {string[]} requests */
function downloaded(requests) {
  const [code, art] = [requests.filter((path) => !isArt(path)), requests.filter(isArt)].map(gzippedSize);
  return `${Math.round(Number(code) / 1000)} KB gzipped, and ${Math.round(Number(art) / 1000)} KB of art`;
}

export async function measurePage() {
  const links = [
    "attacker=Spearman&defender=Orcish+Grunt",
    await slowestFight("default"),
    await slowestFight("reduced"),
  ];
  const [site, browser] = await Promise.all([serve(), chromium.launch(launchOptions)]);
  const page = await browser.newPage(WINDOW);
  for (const link of ["view=assault", "view=matchups", "view=hero", "attacker=Mage&defender=Troll", "lang=ru", ""]) {
    site.requests.length = 0;
    await page.goto("about:blank");
    await page.goto(`${site.url}#${link}`, { waitUntil: "networkidle" });
    console.log(`First visit to #${link}: ${downloaded([...new Set([...site.requests, "icon.svg"])])}`);
  }
  const host = await serve();
  for (const attributes of ["", 'data-size="compact"', 'data-unit="Spearman"']) {
    const body = `<script type="module" src="${site.url}embed.js"></script><div class="skirmish" ${attributes}></div>`;
    host.pages.set("/host.html", { body });
    site.requests.length = 0;
    const hosting = await browser.newPage(WINDOW);
    await hosting.goto(`${host.origin}/host.html`, { waitUntil: "networkidle" });
    console.log(`A widget with [${attributes}]: ${downloaded(site.requests)}`);
    await hosting.close();
  }
  host.close();
  const [early, late] = [await memoryAfter(page, 200), await memoryAfter(page, 10_000)];
  console.log(`Memory: ${early} bytes after 200 edits, ${late} after 10,000 more`);

  console.log(
    `Keystroke to frame in Chromium ${browser.version()}, CPU throttled 4×, as median, 90th percentile and most:`,
  );
  for (const link of links) {
    const fresh = await browser.newPage(WINDOW);
    await fresh.goto(`${site.url}#${link}`);
    await fresh.waitForSelector(".times");
    await (await fresh.context().newCDPSession(fresh)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
    const times = await keystrokeTimes(fresh);
    console.log(
      `  ${[0.5, 0.9, 0.99].map((share) => times[Math.floor(share * KEYSTROKES)]?.toFixed(0)).join(", ")} ms: ${link}`,
    );
    await fresh.close();
  }

  console.log("The longest that an edit holds the page, unthrottled, with a worker and without:");
  for (const [name, link] of Object.entries(HEAVY_LINKS)) {
    const holds = [];
    for (const hasWorker of [true, false]) {
      const fresh = await browser.newPage(WINDOW);
      if (!hasWorker) await fresh.route("**/worker.js", (route) => route.abort());
      await fresh.goto(`${site.url}#${link}`);
      await fresh.waitForSelector(".answer-notes .note");
      holds.push((await longestHold(fresh)).toFixed(0));
      await fresh.close();
    }
    console.log(`  ${holds.join(", ")} ms: ${name}`);
  }
  await browser.close();
  site.close();
}
