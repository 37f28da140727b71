// What users stored with an earlier release must open whole. tests/released/README.md describes the recordings.
import fs from "node:fs";
import { badge, searched } from "./board.mjs";
import { button, expect, test } from "./fixtures.mjs";
import { card } from "./steps.mjs";

const recorded = (name) => JSON.parse(fs.readFileSync(new URL(`../released/${name}.json`, import.meta.url), "utf8"));
const [LINKS, STORAGE, SHOWN] = ["links", "storage", "storage-shows"].map(recorded);

async function expectNotes(scope, notes) {
  const listed = scope.locator(".caveats li");
  for (const words of notes) await expect(listed.filter({ hasText: words }).first(), words).toBeVisible();
  if (!notes.length) await expect(listed).toHaveCount(0);
}

async function expectShown(page, { shows, notes }) {
  for (const [selector, texts] of Object.entries(shows)) await expect(page.locator(selector)).toHaveText(texts);
  await expectNotes(page, notes);
  await expect(page.locator(".notice, .error")).toHaveCount(0);
}

// Each unit's badge is its chance of dying, with a star if a note touches it. A plain 0% is left out.
async function expectBadges(page, badges) {
  await expect(page.locator(".piece")).toHaveCount(Object.keys(badges).length);
  await searched(page);
  for (const [hex, text] of Object.entries(badges)) {
    await expect(badge(page, hex), hex).toHaveText(text === "0%" ? [] : [text]);
  }
}

for (const position of LINKS.positions) {
  test(`a released position link opens: ${position.what}`, async ({ page, open }) => {
    await open(position.link);
    await expectShown(page, position);
    // All badges show only while no unit is picked.
    await open(position.link.replace(/&hex=[^&]*/, ""));
    await expectBadges(page, position.badges);
  });
}

for (const units of LINKS.units) {
  test(`a released link's carried units open: ${units.what}`, async ({ page, open }) => {
    await open(units.link);
    await expectShown(page, units);
  });
}

// Runs in the browser, and fills its storage as the release left it.
async function restore({ localStorage: items, indexedDB: { version, files } }) {
  for (const [key, value] of Object.entries(items)) localStorage.setItem(key, value);
  const withBytes = (_, value) =>
    value?.base64 ? Uint8Array.from(atob(value.base64), (character) => character.charCodeAt(0)) : value;
  const opening = indexedDB.open("skirmish", version);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("files");
    for (const [key, value] of Object.entries(JSON.parse(JSON.stringify(files), withBytes))) store.put(value, key);
  };
  await new Promise((resolve, reject) => {
    opening.onsuccess = resolve;
    opening.onerror = () => reject(opening.error);
  });
  opening.result.close();
}

test.describe("with the storage that the release left", () => {
  test.beforeEach(async ({ page, site }) => {
    // An empty page of the same origin, so that the app first runs once all is stored.
    site.pages.set("/empty.html", { body: "<!doctype html><title>Empty</title>" });
    await page.goto(`${site.origin}/empty.html`);
    await page.evaluate(restore, STORAGE);
  });

  async function expectFights(page, open, units, origin) {
    for (const unit of units) {
      await open(SHOWN.fight);
      await page.locator("#attacker").fill(unit.name);
      await page.getByRole("option", { name: origin }).filter({ hasText: unit.name }).first().click();
      await expectShown(page, unit);
    }
  }

  test("the add-on is listed with its notes, and its units fight with the same odds", async ({ page, open }) => {
    await open("view=library");
    const addons = card(page, "Add-ons");
    for (const words of ["The Marsh Folk", "version 1.2"]) await expect(addons).toContainText(words);
    await expect(addons.locator(".few-types .what")).toHaveText(["Wader", "Warden", "Wisp"]);
    await button(addons, /notes on what is not modelled/).click();
    await expectNotes(addons, SHOWN.addonNotes);
    await expectFights(page, open, SHOWN.addonUnits, /The Marsh Folk/);
  });

  test("the kept units are listed and offered, and fight with the same odds", async ({ page, open }) => {
    await open("view=library");
    for (const { name } of SHOWN.myUnits) await expect(card(page, "My units")).toContainText(name);
    await expectFights(page, open, SHOWN.myUnits, /My units/);
  });

  test("the last save opens with its add-on", async ({ page, open }) => {
    await open("view=game");
    await expect(page.locator(".turn")).toContainText("marsh.gz");
    await expectBadges(page, SHOWN.saveBadges);
    // The save does not hold the Wader's name or its HP, so both come from the add-on.
    await expect(button(page, /^Wader/)).toContainText("30 of 30 HP");
    await expect(page.locator(".notice, .error")).toHaveCount(0);
  });
});
