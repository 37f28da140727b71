import path from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { readFolder, zip } from "../../scripts/lib/zip.mjs";
import { FORD, openSave } from "./board.mjs";
import { answer, button, downloaded, expect, rows, settled, test } from "./fixtures.mjs";
import { card, drop, more } from "./steps.mjs";

const FOLDER = path.join(import.meta.dirname, "../addons/Marsh_Folk");
const MARSH = Buffer.from(zip(readFolder(FOLDER)));

async function addMarsh(page, open) {
  await open();
  await drop(page, { "marsh.zip": MARSH });
  await expect(card(page, "Add-ons")).toContainText(/Wader.*Warden.*Wisp/);
}

async function take(page, id, query, origin) {
  await page.locator(`#${id}`).fill(query);
  await page.getByRole("option", { name: origin }).first().click();
}

// The answer to the page's link for someone who has kept nothing.
async function answerElsewhere(page, browser) {
  const other = await browser.newPage({ serviceWorkers: "block" });
  await other.goto(page.url());
  await settled(other);
  const sentence = await answer(other).textContent();
  await other.close();
  return sentence;
}

test("a dropped zip stays after a reload, and its unit's link opens without it", async ({ page, open, browser }) => {
  await addMarsh(page, open);
  await open("attacker=Mage&defender=Heavy+Infantryman&defender-hp=12");
  await take(page, "attacker", "wader", /The Marsh Folk/);
  await button(card(page, "Attacker"), /^Spit/).click();
  // Armour takes half as much again of the add-on's acid.
  await expect(answer(page)).toHaveText("The Wader kills 49% of the time and never dies.");
  await expect(page).toHaveURL(/attacker-weapon=2.*units=2-/);
  expect(await answerElsewhere(page, browser)).toBe("The Wader kills 49% of the time and never dies.");
  await take(page, "defender", "wisp", /The Marsh Folk/);
  await expect(page.locator(".caveats")).toContainText("Wisp: ");
  await expect(answer(page)).toContainText("Wader");
  await button(page, "Add-ons and my units").click();
  await button(page, "Remove The Marsh Folk").click();
  await expect(card(page, "Add-ons").getByRole("listitem")).toHaveCount(0);
  await button(page, "← Back to the fight").click();
  await expect(answer(page)).toContainText("Wader");
});

test("a folder's factions are offered in Browse and in the matchups", async ({ page, open }) => {
  await open("view=library");
  await page.locator("#addon-folder").setInputFiles(FOLDER);
  await expect(card(page, "Add-ons")).toContainText("version 1.2");
  await open("view=matchups");
  await page.locator("#attackers-kind").selectOption("The Marsh Folk: Marsh Folk");
  await expect(page.locator(".grid tbody th:first-child")).toHaveText(["Wader", "Wisp"]);
  await open();
  await page.locator("#attacker-browse").click();
  await page.getByLabel("Faction or race").selectOption("The Marsh Folk: all units");
  await button(page, /^Warden/).click();
  await expect(answer(page)).toContainText("The Warden");
});

test("a pasted unit is kept, and bad text is refused and stays", async ({ page, open }) => {
  await open("view=library");
  await button(page, "Paste a unit").click();
  await page.locator("#addon-text").fill("hello");
  await button(page, "Add it").click();
  await expect(page.getByRole("alert")).toContainText("[unit_type]");
  await expect(page.locator("#addon-text")).toHaveValue("hello");
  await page
    .locator("#addon-text")
    .fill(
      "[unit_type]\nid=Pike Boy\nname=Pike & <x\nhitpoints=21\n[base_unit]\nid=Spearman\n[/base_unit]\n[/unit_type]",
    );
  await button(page, "Add it").click();
  await expect(card(page, "Your files")).toContainText("Added");
  await open();
  await take(page, "attacker", "pike", /Pike Boy/);
  await expect(page.locator("#attacker-hp")).toHaveValue("21");
});

async function paste(page, text) {
  await button(page, "Paste a unit").click();
  await page.locator("#addon-text").fill(text);
  await button(page, "Add it").click();
  await expect(card(page, "Your files")).toContainText("Added");
}

const BIG_WADER =
  "[unit_type]\nid=Big Wader\nname=Giant\nhitpoints=50\n[base_unit]\nid=Marsh Wader\n[/base_unit][/unit_type]";

test("a pasted unit builds on an add-on in the library, and leads to Fight and Balance", async ({ page, open }) => {
  await addMarsh(page, open);
  await paste(page, BIG_WADER);
  const views = page.getByRole("group", { name: "Open Giant in" });
  await button(views, "Fight").click();
  await expect(page.locator("#attacker-hp")).toHaveValue("50");
  await expect(button(card(page, "Attacker"), /^Spit/)).toBeVisible();
  await open("view=library");
  await button(views, "Balance").click();
  await expect(answer(page)).toContainText("Giant");
});

test("an add-on that came before its dependency is read again with it", async ({ page, open }) => {
  const main = `{~add-ons/Marsh_Folk/macros}[units][unit_type]\nid=Eel\n{MARSH_ATTACK bite blade 7 2}\n[/unit_type][/units]`;
  const entry = (name) => page.locator(".entries > li").filter({ has: page.getByRole("heading", { name }) });
  await open("view=library");
  await paste(page, BIG_WADER);
  await drop(page, { "eels.zip": zip(new Map([["Eels/_main.cfg", Buffer.from(main)]])) });
  await button(entry("Eels"), /notes? on/).click();
  await expect(entry("Eels")).toContainText("The macro “MARSH_ATTACK” is missing.");
  await expect(button(entry("Big Wader"), /notes? on/)).toBeVisible();
  await drop(page, { "marsh.zip": MARSH });
  await expect(entry("The Marsh Folk")).toBeVisible();
  for (const name of ["Eels", "Big Wader"]) await expect(button(entry(name), /notes? on/)).toHaveCount(0);
  await button(entry("Eels"), "Fight").click();
  await expect(card(page, "Attacker").locator(".weapon")).toContainText("Bite 7×2");
});

test("a save names its add-on, and opens whole once that is added", async ({ page, open }) => {
  const needs =
    "campaign_type=multiplayer\ndifficulty=NORMAL\n[multiplayer][addon]\nid=Marsh_Folk\n[/addon][/multiplayer]";
  await open("view=game");
  await openSave(page, `${needs}\n${FORD.replace("Spearman", "Marsh Wader")}`);
  await expect(page.locator(".caveats")).toContainText("“Marsh_Folk” is not loaded");
  await button(page, "Add the add-on that this save needs").click();
  await page.locator("#addon-zip").setInputFiles({ name: "marsh.zip", mimeType: "", buffer: MARSH });
  await expect(card(page, "Your files")).toContainText("Added");
  await button(page, "← Back to the board").click();
  await expect(button(page, /^Wader/)).toContainText("30 of 30 HP");
  await expect(page.locator(".caveats")).toHaveCount(0);
});

test("a fighter is kept, found, exported and imported", async ({ page, open, browser }) => {
  await open("attacker=Konrad&attacker-max-hp=77&attacker-hp=5&campaign=Heir_To_The_Throne&defender=Mage");
  await (await more(page, "Attacker")).getByLabel("Keep it in my units as").fill("Big Konrad");
  await button(page, "Keep").click();
  await expect(page.getByText("Every picker now finds it")).toBeVisible();
  await open("view=library");
  const file = await downloaded(page, "Export");
  await button(page, "Remove Big Konrad").click();
  const upload = (text) =>
    page.locator("#units-file").setInputFiles({ name: "a.json", mimeType: "", buffer: Buffer.from(text) });
  await upload("{}");
  await expect(page.getByRole("alert")).toContainText("no file of units");
  await upload(file);
  await expect(card(page, "Your files")).toContainText("Imported 1 unit.");
  await open("view=assault&attacker=Mage&defender=Troll&defender-terrain=hills");
  await take(page, "defender", "big", /My units/);
  await expect(page.locator("#defender-hp")).toHaveValue("77");
  await expect(page).toHaveURL(/defender-terrain=hills.*units=2-/);
  await settled(page);
  expect(await answerElsewhere(page, browser)).toBe(await answer(page).textContent());
});

test("a stat moves a unit's rank, and the unit exports as markup", async ({ page, open }) => {
  await open("attacker=Spearman&defender=Mage");
  await button(await more(page, "Attacker"), "Check its balance").click();
  await expect(answer(page)).toContainText(/The Spearman trades .* gold a fight against Default era, and ranks \d+ of/);
  await page.getByLabel("Max HP", { exact: true }).fill("99");
  await expect(answer(page)).toContainText("ranks 1 of");
  await expect(page.locator(".answer-notes")).toContainText("leaves out movement, healing, leading");
  await expect(rows(page, "Worst against")).toHaveCount(5);
  const before = await answer(page).textContent();
  await button(page, "Change the mix of terrain").click();
  await page.getByLabel("Swamp water", { exact: true }).fill("100");
  await expect(page).toHaveURL(/mix=.*flat%2Fforest%3A15.*swamp-water%3A100/);
  await expect(answer(page)).not.toHaveText(before);
  await button(page, /^As a \[unit_type\]/).click();
  await expect(page.locator("#unit-type")).toHaveValue(/hitpoints=99/);
});

test("the era's tables count the unit that is being tuned", async ({ page, open }) => {
  await open("view=balance&unit=Spearman&open=era&mix=flat");
  const [era, loyalists] = [page.locator(".fold.era"), rows(page, /each faction/).filter({ hasText: "Loyalists" })];
  await expect(era.locator("tr.now").first()).toContainText("Spearman");
  const before = await loyalists.textContent();
  await page.getByLabel("Cost", { exact: true }).fill("2");
  await expect(rows(page, "Above their cost").first()).toContainText("Spearman");
  await expect(loyalists).not.toHaveText(before);
  await expect(era).toContainText("Counted as you set it: Spearman (cost 2).");
  await open("view=balance&unit=Yeti&open=era&mix=flat");
  await expect(era).toContainText("no recruit of this era: Yeti");
});

test("an add-on's era is balanced, and a link to it says what is missing", async ({ page, open }) => {
  await open("view=balance&era=Marsh+Era");
  await expect(page.locator(".error")).toContainText("“Marsh Era” is not among the eras here");
  await addMarsh(page, open);
  await button(page, "Check its balance").click();
  await expect(rows(page, /each faction/)).toHaveCount(3);
  await expect(page.locator(".fold.era")).toContainText("Wisp");
  await page.setViewportSize({ width: 360, height: 740 });
  for (const link of ["view=balance&era=Marsh+Era&open=era,export", "view=library"]) {
    await open(link);
    await page.locator(".grid, .entries li").first().waitFor();
    await expect(page.locator("progress, .stale")).toHaveCount(0);
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  }
});
