import { execFileSync } from "node:child_process";
import path from "node:path";
import { gzipSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { zip } from "../../scripts/lib/zip.mjs";
import { FORD, openSave, searched } from "./board.mjs";
import { answer, button, expect, shared, test } from "./fixtures.mjs";
import { card, drop, more, pick, tab } from "./steps.mjs";

const MARSH_TAR = execFileSync("tar", ["-czf", "-", "-C", path.join(import.meta.dirname, "../addons"), "Marsh_Folk"]);

const zipOf = (files) => zip(new Map(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));
const type = (id, hp = 20) =>
  `[unit_type]\nid=${id}\nhitpoints=${hp}\n[base_unit]\nid=Spearman\n[/base_unit]\n[/unit_type]\n`;
const listOf = (...units) =>
  JSON.stringify({
    format: "skirmish-units",
    version: 1,
    units: units.map(([name, unit]) => `attacker=${unit}&attacker-name=${name}`),
  });

const inbox = (page) => card(page, "Your files");
const addons = (page) => card(page, "Add-ons").locator(".entries > li");
const storedUnits = (page) =>
  page.evaluate(() =>
    JSON.parse(localStorage["skirmish:my-units:1"] ?? '{"units":[]}').units.map((link) => {
      const keys = new URLSearchParams(link);
      return `${keys.get("attacker-name")} ${keys.get("attacker")}`;
    }),
  );

test("files dropped together are each told by their content, and each accounted for", async ({ page, open }) => {
  const needs =
    "campaign_type=multiplayer\ndifficulty=NORMAL\n[multiplayer][addon]\nid=Marsh_Folk\n[/addon][/multiplayer]";
  await open("view=hero");
  await drop(page, {
    "save.cfg": `${needs}\n${FORD.replace("Spearman", "Marsh Wader")}`,
    "forum.zip": zipOf({ "readme.txt": "Look.", "saves/turn-9.gz": gzipSync(FORD.replace("turn_at=3", "turn_at=9")) }),
    "marsh.gz": MARSH_TAR,
    "mine.gz": listOf(["Ann", "Mage"]),
    "<b>.zip": Buffer.from("Rar!\x1a\x07\x01\0"),
  });
  await expect(button(page, /^Wader/)).toContainText("30 of 30 HP");
  await expect(inbox(page)).toContainText("Added “The Marsh Folk”.");
  await expect(inbox(page)).toContainText("Imported 1 unit.");
  await expect(page.getByRole("alert")).toHaveText(/“<b>.zip” was not opened.*RAR/);
  await page.setViewportSize({ width: 360, height: 740 });
  expect((await new AxeBuilder({ page }).include(".inbox").analyze()).violations).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  await button(inbox(page), "turn-9.gz").click();
  await expect(page.locator(".turn")).toContainText("turn-9.gz · Turn 9");
  await button(inbox(page), "Dismiss").click();
  await expect(inbox(page)).toBeHidden();
});

test("any view's button takes any file, also where no worker can start", async ({ page, open }) => {
  await page.addInitScript(() => delete window.Worker);
  await open("view=game");
  await openSave(page, listOf(["Ann", "Mage"]));
  await expect(card(page, "My units").getByRole("listitem")).toContainText(["Ann"]);
  await page.locator("#units-file").setInputFiles({ name: "a.json", mimeType: "", buffer: gzipSync(FORD) });
  await expect(page.locator(".turn")).toContainText("a.json · Turn 3");
});

test("a lone file of markup is decoded as in a zip, and bad text is named", async ({ page, open }) => {
  await open();
  await drop(page, {
    "mac.cfg": `# Old.\n${type("Mac")}`.replaceAll("\n", "\r"),
    "wide.txt": Buffer.from(`\ufeff${type("Wide")}`, "utf16le"),
    "old.cfg": Buffer.from(type("Old").replace("hitpoints", "name=\xcf\xe8\nhitpoints"), "latin1"),
  });
  await expect(addons(page).getByRole("heading")).toHaveText(["Mac", "Old", "Wide"]);
  await button(page, /^1 note/).click();
  await expect(page.locator(".caveats")).toContainText("“Old/old.cfg” is not valid UTF-8");
});

test("an add-on without units is refused, and can be added for what needs it", async ({ page, open }) => {
  await open("view=library");
  await drop(page, { "macros.zip": zipOf({ "Macros/_main.cfg": "#define A\n#enddef" }) });
  await expect(page.getByRole("alert")).toContainText("“macros.zip” was not opened. No unit type was found in it.");
  await expect(addons(page)).toHaveCount(0);
  await button(page, /^Add it anyway/).click();
  await expect(addons(page)).toContainText(["Macros"]);
});

test("add-ons that share a folder's name both stay, and a save finds either", async ({ page, open }) => {
  await open("view=library");
  await drop(page, { "a.zip": zipOf({ "units/a.cfg": type("Ant") }), "b.zip": zipOf({ "units/b.cfg": type("Bee") }) });
  await expect(addons(page)).toHaveText([/^a.*Spearman/, /^b.*Spearman/]);
  for (const id of ["Cat", "Dog"]) {
    await drop(page, { "download.zip": zipOf({ "_main.cfg": `[units]${type(id, 55)}[/units]` }) });
    await expect(addons(page)).toHaveCount(id === "Cat" ? 3 : 4);
  }
  await expect(addons(page).getByRole("heading")).toContainText(["download (Add-on)", "download (Add-on (2))"]);
  const save = FORD.replace("type=Spearman", "type=Dog\nhitpoints=1");
  await drop(page, { save: `[multiplayer][addon]\nid=Pets\n[/addon][/multiplayer]\n${save}` });
  await expect(button(page, /^Spearman/)).toContainText(/of 5\d HP/);
});

test("replacing and removing an add-on say so, and can be undone", async ({ page, open }) => {
  const version = (number) =>
    zipOf({ "Own/_main.cfg": `[units]${type("Ant")}[/units]`, "Own/_info.cfg": `[info]\nversion=${number}\n[/info]` });
  await open("view=library");
  await drop(page, { "own.zip": version(1) });
  await expect(addons(page)).toContainText(["version 1"]);
  await expect(button(page, "Undo")).toHaveCount(0);
  await drop(page, { "own-2.zip": version(2) });
  await expect(inbox(page)).toContainText("Added “Own”, in the place of your version 1.");
  await expect(addons(page)).toHaveText([/version 2/]);
  await button(inbox(page), "Undo").click();
  await expect(addons(page)).toHaveText([/version 1/]);
  await button(page, "Remove Own").click();
  await expect(addons(page)).toHaveCount(0);
  await button(card(page, "Add-ons"), "Undo").click();
  await expect(addons(page)).toHaveCount(1);
  await open("view=library");
  await expect(addons(page)).toHaveText([/version 1/]);
  // Undo must not itself lose a later copy.
  await button(page, "Remove Own").click();
  await expect(addons(page)).toHaveCount(0);
  await drop(page, { "own.zip": version(3) });
  await expect(addons(page)).toHaveCount(1);
  await button(card(page, "Add-ons"), "Undo").click();
  await expect(card(page, "Add-ons")).toContainText("cannot be undone");
  await expect(addons(page)).toHaveText([/version 3/]);
});

test("two eras of one name are told apart in Balance", async ({ page, open }) => {
  const era = (id, recruit) =>
    zipOf({
      [`${id}/_main.cfg`]: `[era]\nid=${id}\nname=Great Era\n[multiplayer_side]\nname=All\nrecruit=${recruit}\n[/multiplayer_side][/era]`,
    });
  await open("view=library");
  await drop(page, { "a.zip": era("First", "Mage,Thief"), "b.zip": era("Second", "Ghoul,Wose") });
  await button(addons(page).nth(1), "Check its balance").click();
  await expect(answer(page)).toContainText("against Great Era (Second)");
  await expect(page.locator(".fold.era")).toContainText("Wose");
  await open("view=balance&era=Great+Era");
  await expect(page.locator(".error")).toContainText("Several of your add-ons have an era “Great Era”");
  await open("view=library");
  await button(page, "Remove First").click();
  await expect(addons(page)).toHaveCount(1);
  await open("view=balance&era=Great+Era+(Second)&open=era");
  await expect(page.locator(".fold.era")).toContainText("Wose");
});

test("Keep forgets the last fighter's name, and says what it replaces", async ({ page, open }) => {
  await open("attacker=Mage&defender=Troll");
  const name = (await more(page, "Attacker")).getByLabel("Keep it in my units as");
  await name.fill("Ann");
  await button(page, "Keep").click();
  await expect.poll(() => storedUnits(page)).toEqual(["Ann Mage"]);
  await pick(page, "attacker", "Thief");
  await expect(name).toHaveValue("");
  await name.fill("ann");
  await button(page, "Keep").click();
  await expect(page.locator(".keep")).toContainText("in the place of your earlier “Ann”");
  expect(await storedUnits(page)).toEqual(["ann Thief"]);
  await button(page.locator(".keep"), "Undo").click();
  await expect.poll(() => storedUnits(page)).toEqual(["Ann Mage"]);
});

test("Import names the units that it replaces, and it and each Remove can be undone", async ({ page, open }) => {
  await open();
  await drop(page, { a: listOf(["Ann", "Mage"], ["Bob", "Troll"]) });
  await expect(inbox(page)).toContainText("Imported 2 units.");
  await drop(page, { b: listOf(["Ann", "Thief"], ["Bob", "Troll"], ["Cy", "Ghoul"]) });
  await expect(inbox(page)).toContainText("Imported 3 units. Replaced 1 of yours: Ann.");
  await button(inbox(page), "Undo").click();
  await expect.poll(() => storedUnits(page)).toEqual(["Ann Mage", "Bob Troll"]);
  await button(page, "Remove Ann").click();
  await button(page, "Remove Bob").click();
  await button(card(page, "My units"), "Undo").first().click();
  await expect(card(page, "My units").getByRole("listitem")).toHaveText([/Ann/]);
});

for (const isGranted of [true, false]) {
  test(`the browser is asked to keep the library, and ${isGranted ? "agrees" : "declines"}`, async ({ page, open }) => {
    await page.addInitScript((isGranted) => {
      if (!navigator.storage) return;
      navigator.storage.persist = async () => {
        window.wasAsked = true;
        return isGranted;
      };
      navigator.storage.persisted = async () => isGranted && window.wasAsked === true;
    }, isGranted);
    await open("view=library");
    await drop(page, { a: listOf(["Ann", "Mage"]) });
    await page.waitForFunction(() => window.wasAsked);
    await expect(page.getByText("This browser may clear your units")).toHaveCount(isGranted ? 0 : 1);
  });
}

test("a forgotten save comes back with Undo, also after a reload", async ({ page, open }) => {
  await open("view=game");
  await openSave(page, FORD);
  await button(page, "Forget this file").click();
  await expect(page.locator(".files")).toContainText("Forgot “ford”.");
  await button(page.locator(".files"), "Undo").click();
  await expect(page.locator(".turn")).toContainText("ford · Turn 3");
  await page.reload();
  await expect(page.locator(".turn")).toContainText("ford · Turn 3");
});

test("a shared position stays in the address until a file has opened", async ({ page, open }) => {
  await open("view=game");
  await searched(page);
  await open((await shared(page, "Link")).split("#")[1]);
  await expect(page.locator(".turn")).toContainText("A shared position");
  for (const content of ["Dear diary", FORD.slice(0, 500)]) {
    await drop(page, { [`bad-${content.length}`]: content });
    await expect(page.getByRole("alert")).toContainText(`“bad-${content.length}” was not opened.`);
  }
  await page.reload();
  await expect(page.locator(".turn")).toContainText("A shared position");
  await drop(page, { ford: FORD });
  await expect(page.locator(".turn")).toContainText("ford · Turn 3");
  await expect(page).not.toHaveURL(/position=/);
});

test("a watched folder's new save waits in the Game view", async ({ page, open }) => {
  await page.addInitScript((save) => {
    window.turn = 3;
    const getFile = async () =>
      new File([save.replace("turn_at=3", `turn_at=${window.turn}`)], "auto", { lastModified: window.turn });
    window.showDirectoryPicker = async () => ({
      name: "saves",
      values: () => [{ kind: "file", name: "auto", getFile }],
    });
  }, FORD);
  await open("view=game");
  await button(page, "Watch a folder").click();
  await expect(page.locator(".turn")).toContainText("auto · Turn 3");
  await tab(page, "Fight").click();
  await page.evaluate(() => window.turn++);
  await expect(page.locator(".turn")).toContainText("auto · Turn 4");
  await expect(page.locator(".turn")).toBeHidden();
  await expect(answer(page).first()).toBeVisible();
});
