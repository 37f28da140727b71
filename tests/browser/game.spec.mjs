import { gzipSync } from "node:zlib";
import { clickHex, FORD, openSave, piece, plan, planned, pointOf, searched } from "./board.mjs";
import { answer, button, cells, expect, rows, settled, shared, test } from "./fixtures.mjs";
import { card, pick, tab } from "./steps.mjs";

async function openFord(page, open, content = FORD) {
  await open("view=game");
  await openSave(page, gzipSync(content), "ford.gz");
  await expect(page.locator(".turn")).toContainText("ford.gz");
  await searched(page);
}

test("a save opens as a board, and an attack leads to its chart and to the same fight", async ({ page, open }) => {
  await openFord(page, open);
  // The ranger hides.
  await expect(page.locator(".piece")).toHaveCount(3);
  await clickHex(page, "3,2");
  const best = page.locator(".attack-list button").first();
  await expect(best).toContainText(/Spearman spear.*12×3 at 50%.*kills 50%/);
  await expect(cells(rows(page, "Final HP of Orcish Grunt").nth(2))).toHaveText(["Dies", "50%", ""]);
  await button(page, "Where the numbers come from").click();
  await expect(page.locator(".attack")).toContainText(/leadership/i);
  const verdict = await page.locator(".verdict").textContent();
  await button(page.getByRole("group", { name: "Open this attack in" }), "Fight").click();
  await expect(page.locator(".answer .sentence")).toHaveText(verdict);
  const link = await shared(page, "Link");
  await button(page, "← Back to the board").click();
  await expect(best).toBeVisible();
  await open(link.split("#")[1]);
  await expect(answer(page)).toHaveText(verdict);
});

test("a unit shows its HP, its XP and its ground, and a hero goes by name", async ({ page, open }) => {
  const named = FORD.replace("type=Spearman", "type=Spearman\nid=Konrad\nname=Konrad");
  await openFord(
    page,
    open,
    named.replace("hitpoints=24", 'hitpoints=19\nexperience=21\nid="Orcish Grunt-7"\nname=Urg'),
  );
  const grunt = piece(page, "3,2");
  // Half of 38 HP, and half of 42 XP.
  for (const bar of [".hp-left", ".xp-gained"]) {
    const [whole, filled] = await grunt.locator(`${bar} rect`).all();
    expect((await filled.getAttribute("height")) / (await whole.getAttribute("height"))).toBe(0.5);
  }
  await expect(grunt.locator(".ground.hills")).toBeVisible();
  await expect(piece(page, "1,2").getByText("Konrad")).toBeVisible();
  await clickHex(page, "3,2");
  await expect(page.locator(".verdict")).toContainText(/^Konrad kills/);
  await expect(plan(page)).toContainText("You kill Orcish Grunt");
});

test("the map takes the window, and the file bar shrinks once a file is open", async ({ page, open }) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  await open("view=game");
  await searched(page);
  const [bar, before] = [page.locator(".files"), await page.locator(".files").boundingBox()];
  await openFord(page, open);
  expect((await bar.boundingBox()).height).toBeLessThan(0.7 * before.height);
  const map = await page.locator(".hex-map").boundingBox();
  expect(map.width).toBeGreaterThan(1400);
  expect(map.y + map.height).toBeGreaterThan(1080 - 40);
  expect(map.y + map.height).toBeLessThanOrEqual(1080);
});

test("an ordinary unit opens as an ordinary link", async ({ page, open }) => {
  await open("view=game");
  // The list is sorted once the searches end, and moves down as the plan above it grows.
  await planned(page);
  await button(page, /^Orcish Grunt/).click();
  await button(page.getByRole("group", { name: "Open this unit in" }), "Matchups").click();
  await expect(page).toHaveURL(
    /view=matchups.*&defender=Orcish\+Grunt&defender-traits=strong&.*time=afternoon&xp-modifier=70$/,
  );
});

test("the list is not sorted under the pointer", async ({ page, open }) => {
  await page.setViewportSize({ width: 1280, height: 1600 });
  await open("view=game");
  await searched(page);
  const enemies = page.getByRole("group", { name: "Enemies" }).getByRole("list");
  const order = () => enemies.locator(".what").allTextContents();
  const sorted = await order();
  await button(page, /^Orcish Warrior/).click();
  await page.getByLabel("What if its HP were").fill("50");
  await button(page, "Set HP").click();
  await expect(card(page, "The unit")).toContainText("50 of 58 HP");
  await button(page, "Close").click();
  // The plan above the list must have its full height, or the list would leave the pointer.
  await planned(page);
  await enemies.hover();
  await button(page, "Undo").press("Enter");
  await expect(enemies).toContainText("58 of 58 HP");
  await searched(page);
  expect(await order()).not.toEqual(sorted);
  await page.mouse.move(0, 0);
  await expect.poll(order).toEqual(sorted);
});

test("a unit with an item keeps its odds in a link, and a script's effect is noted there", async ({ page, open }) => {
  const item =
    "[object]\n[effect]\napply_to=attack\nincrease_attacks=2\n[/effect]\n[effect]\napply_to=luck\n[/effect]\n[/object]";
  await openFord(page, open, FORD.replace("[modifications]", `[modifications]\n${item}`));
  await clickHex(page, "3,2");
  await expect(page.locator(".attack .caveats")).toContainText("“luck” is left out");
  const verdict = await page.locator(".verdict").textContent();
  await button(page.getByRole("group", { name: "Open this attack in" }), "Fight").click();
  await expect(page).toHaveURL(/units=2-/);
  // The second time its readers are there, so the fight comes before the board's own address is written.
  await page.goBack();
  await page.locator(".attack-list button").nth(1).click();
  await button(page.getByRole("group", { name: "Open this attack in" }), "Assault").click();
  await expect(page.locator(".answer")).toBeVisible();
  await expect(page).toHaveURL(/#view=assault/);
  await settled(page);
  await page.goBack();
  await expect(page.locator(".attack-list")).toBeVisible();
  await page.locator(".attack-list button").first().click();
  await button(page.getByRole("group", { name: "Open this attack in" }), "Fight").click();
  await expect(page).toHaveURL(/units=2-/);
  await open(page.url().split("#")[1]);
  await expect(answer(page)).toHaveText(verdict);
  await expect(page.locator(".caveats")).toContainText("“luck” is left out");
});

test("a picked unit shows its reach and its defense, by keyboard too", async ({ page, open }) => {
  await openFord(page, open);
  await planned(page);
  await button(page, /^Spearman/).click();
  await expect(page.locator('.reach [data-hex="2,2"] > text')).toHaveText("40%");
  await expect(page.locator('.reach [data-hex="3,3"]')).toHaveCount(0);
  await page.locator(".frame").focus();
  for (const key of ["ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await expect(page.locator(".pointed")).toContainText("3,2 · Forest · Orcish Grunt, 24 of 38 HP");
  await page.keyboard.press("Enter");
  await expect(card(page, "The unit")).toContainText("Orcish Grunt");
});

test("the map pans and zooms by mouse, keyboard and touch", async ({ page, open, browserName }) => {
  await open("view=game");
  await planned(page);
  const span = async () => (await pointOf(page, "9,5"))[0] - (await pointOf(page, "7,5"))[0];
  const [[x, y], first] = [await pointOf(page, "7,3"), await span()];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 100, y + 40, { steps: 2 });
  await page.mouse.up();
  expect((await pointOf(page, "7,3"))[0]).toBeCloseTo(x - 100, -1);
  await expect(page.locator(".picked.card")).toHaveCount(0);
  await page.mouse.wheel(0, -100);
  await expect.poll(span).toBeGreaterThan(first * 1.1);
  await page.keyboard.press("-");
  const zoomedOut = await span();
  expect(zoomedOut).toBeLessThan(first);
  if (browserName !== "chromium") return;
  const touch = await page.context().newCDPSession(page);
  for (const [type, gap] of [
    ["touchStart", 30],
    ["touchMove", 60],
  ]) {
    const touchPoints = [-gap, gap].map((offset, id) => ({ id, x: x + offset, y: y + 100 }));
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await expect.poll(span).toBeCloseTo(zoomedOut * 2, -1);
});

test("a file dropped on any view opens, is there after a reload, and can be forgotten", async ({
  page,
  open,
  site,
}) => {
  await open();
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const data = new DataTransfer();
      data.items.add(new File([text], "<b>ford</b>"));
      return data;
    },
    FORD.replace("type=Lieutenant", 'type=Lieutenant\ncanrecruit=yes\nname="<i>Al"'),
  );
  await page.locator("h1").dispatchEvent("dragover", { dataTransfer });
  await expect(page.locator(".drop-here")).toBeVisible();
  await page.locator("h1").dispatchEvent("drop", { dataTransfer });
  await expect(page.locator(".turn")).toContainText("<b>ford</b> · Turn 3");
  await expect(piece(page, "1,1")).toContainText("<i>Al");
  await expect(page).toHaveURL(`${site.url}#view=game`);
  await page.reload();
  await expect(page.locator(".turn")).toContainText("<b>ford</b>");
  await button(page, "Forget this file").click();
  await expect(page.locator(".turn")).toContainText("An example");
  await page.reload();
  await expect(page.locator(".turn")).toContainText("An example");
});

test("a bad file is named, and leaves the game and its line in place", async ({ page, open }) => {
  await openFord(page, open);
  await clickHex(page, "1,1");
  await button(page, "Remove unit").click();
  for (const [content, words] of [
    ["", "empty"],
    [gzipSync(FORD).subarray(0, 99), "cut short"],
    ["Dear diary", "no saved game"],
  ]) {
    await openSave(page, content, "bad");
    await expect(page.getByRole("alert")).toContainText(new RegExp(`“bad” was not opened.*${words}`));
    await expect(page.locator(".piece")).toHaveCount(2);
  }
  await button(page, "Undo").click();
  await expect(piece(page, "1,1")).toBeVisible();
});

test("a watched folder's newest save is followed", async ({ page, open }) => {
  await page.addInitScript(() => {
    window.saves = [];
    const entry = (file) => ({ kind: "file", name: file.name, getFile: async () => file });
    window.showDirectoryPicker = async () => ({ name: "saves", values: () => window.saves.map(entry) });
  });
  const write = (name, text) =>
    page.evaluate(
      ([name, text]) => window.saves.unshift(new File([text], name, { lastModified: window.saves.length })),
      [name, text],
    );
  await open("view=game");
  await write("Auto-Save3", FORD);
  await button(page, "Watch a folder").click();
  await expect(page.locator(".turn")).toContainText("Auto-Save3 · Turn 3");
  await write("Auto-Save4", FORD.replace("turn_at=3", "turn_at=4"));
  await write("save_index", "no save");
  await expect(page.locator(".turn")).toContainText("Auto-Save4 · Turn 4");
});

test("luck gives the totals and the exact tails, or says that there are none", async ({ page, open }) => {
  await openFord(page, open);
  await planned(page);
  await button(page, /^Luck/).click();
  await expect(cells(rows(page, "Each side's own strikes").first())).toHaveText(["Side 1", "4", "4", "2", "+2"]);
  await expect(page.locator(".luck")).toContainText("4 hits or fewer 100% of the time, and that many or more 6.3%");
  await openSave(page, FORD.replace(/\[statistics\].*\[\/statistics\]/s, ""));
  await expect(page.locator(".luck")).toContainText("This file has no statistics");
});

test("the army of a scenario's start goes to the other views", async ({ page, open }) => {
  const units = "[unit]\ntype=Fighter\nname=Konrad\n[/unit]\n[unit]\ntype=Mage\nname=Gwyn\nmax_hitpoints=50\n[/unit]";
  await open("view=game");
  await openSave(
    page,
    `version="1.18.5"\ncampaign_define=CAMPAIGN_HEIR_TO_THE_THRONE\n[carryover_sides_start]\n[side]\n${units}\n[/side]\n[/carryover_sides_start]`,
  );
  await button(page.getByRole("group", { name: "Open the whole army in" }), "Matchups").click();
  await expect(page.locator(".matchups, table").getByText("Gwyn (Mage)").first()).toBeVisible();
  await tab(page, "Open my save").click();
  await button(page.getByRole("group", { name: "Open the whole army in" }), "Fight").click();
  await pick(page, "defender", "gwyn");
  await expect(card(page, "Defender").getByLabel("HP (max 50)", { exact: true })).toHaveValue("50");
});

test("the picker finds a campaign's units, and a fight can mix two campaigns", async ({ page, open }) => {
  await open();
  await page.locator("#attacker").fill("Konrad");
  await page.getByRole("option", { name: /Konrad.*Heir to the Throne/ }).click();
  await expect(page).toHaveURL(/attacker=Konrad.*campaign=Heir-To-The-Throne/);
  await page.locator("#defender").fill("quenoth fighter");
  await page.getByRole("option", { name: /Under the Burning Suns/ }).click();
  await expect(page).toHaveURL(/defender=Quenoth\+Fighter.*campaign=Under-the-Burning-Suns&units=2-/);
  const sentence = await answer(page).textContent();
  expect(sentence).toMatch(/Quenoth Fighter.*Konrad/);
  await open(page.url().split("#")[1]);
  await expect(answer(page)).toHaveText(sentence);
  await button(page, "Add another attacker").click();
  await page.locator("#defender-browse").click();
  await page.getByLabel("Campaign", { exact: true }).selectOption("Heir_To_The_Throne");
  await button(page, /^Delfador/).click();
  await expect(answer(page)).toContainText("Delfador");
});

test("a unit stays as it is when its opponent's campaign has a namesake", async ({ page, open }) => {
  await open("attacker=Delfador&defender=Troll&campaign=Heir-To-The-Throne");
  await page.locator("#defender").fill("Lionel");
  await page
    .getByRole("option", { name: /Lionel.*Memoirs/ })
    .first()
    .click();
  await expect(answer(page)).toContainText("Delfador (Heir to the Throne)");
  await expect(card(page, "Attacker").getByLabel("HP (max 60)", { exact: true })).toHaveValue("60");
});

test("a campaign works in a widget, and a misspelt one is mended", async ({ page, open, show }) => {
  await show("widget", "campaign=Under the Burning Suns&attacker=Quenoth Fighter&defender=Troll&defender-hp=5");
  await expect(answer(page)).toContainText("The Quenoth Fighter kills");
  await open("campaign=Libery&attacker=Baldras&defender=Troll&defender-hp=5");
  await button(page.getByRole("alert"), "Use “Liberty”").click();
  await expect(answer(page)).toContainText("Baldras kills");
});

test("a long job with a campaign's units is done in the worker", async ({ page, open }) => {
  await open(
    "view=matchups&campaign=Under_the_Burning_Suns&attackers=Quenoth+Fighter,Mage&defenders=Humans,Undead,Drakes,Orcs&metric=to-the-death",
  );
  await expect(page.locator("table").getByText("Quenoth Fighter").first()).toBeVisible({ timeout: 60_000 });
});
