// The game's sprites. These tests fail on a build without art, unless SKIRMISH_ART=none asked for one.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { DIST } from "../../scripts/lib/build.mjs";
import { zip } from "../../scripts/lib/zip.mjs";
import { filesOf } from "../../web/art/paths.js";
import { FORD, openSave, piece, planned, searched } from "./board.mjs";
import { button, expect, settled, shared, test, widget } from "./fixtures.mjs";
import { card, drop } from "./steps.mjs";

const ROOT = path.resolve(import.meta.dirname, "../..");
const readJson = (...names) => JSON.parse(fs.readFileSync(path.join(...names), "utf8"));

// The first shade of magenta, and what the game makes of it for a red and a blue side.
const [MAGENTA, RED, BLUE] = ["f49ac1", "ff0000", "2e419b"];

/** The colours on a canvas, once it is drawn. */
async function colorsOf(canvas) {
  await expect(canvas).toHaveAttribute("data-drawn");
  return canvas.evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const hex = Array.from(data, (byte) => byte.toString(16).padStart(2, "0")).join("");
    return [...new Set(hex.match(/.{8}/g).map((pixel) => pixel.slice(0, 6)))];
  });
}

function consoleErrors(page) {
  const errors = [];
  page.on("console", (message) => {
    if (message.type() === "error" && !message.location().url.endsWith("favicon.ico")) errors.push(message.text());
  });
  return errors;
}

/** The index that a build without art has. */
function emptyIndex() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "skirmish-art-"));
  execFileSync("node", [path.join(ROOT, "scripts/art.mjs"), folder]);
  const index = fs.readFileSync(path.join(folder, "art/index.json"), "utf8");
  fs.rmSync(folder, { recursive: true });
  return index;
}

const withoutArt = (site) => site.pages.set(`${new URL(site.url).pathname}art/index.json`, { body: emptyIndex() });

test.describe("with the game's art", () => {
  test.skip(process.env.SKIRMISH_ART === "none", "The site was built without art.");

  test("every unit type of the core and the campaigns has a sprite that can be drawn", async ({ page, open }) => {
    const { sources } = readJson(DIST, "art/index.json");
    expect(sources, "The build found no art. See docs/art.md.").toHaveLength(19);
    const files = new Set(sources.flatMap((source) => source.files));
    expect(sources.flatMap(({ types }) => [...filesOf(types)]).filter((file) => !files.has(file))).toEqual([]);
    expect(fs.readFileSync(path.join(DIST, "art/CREDITS.txt"), "utf8")).toContain("Attribution-ShareAlike 4.0");

    const layers = ["core", ...readJson(ROOT, "data/campaigns.json").map(({ id }) => `campaigns/${id}`)];
    const types = layers.flatMap((name) => readJson(ROOT, `data/${name}.json`).units);
    await open("view=help");
    const undrawn = await page.evaluate(async (types) => {
      const { dataUrl } = await import(new URL("art.js", location.href));
      const draw = ({ source, id, base, variation = "" }) =>
        dataUrl(
          JSON.stringify({ source, ids: base ? [id, base] : [id], variation, color: "red", addonsVersion: null }),
        );
      const pictures = await Promise.all(types.map(draw));
      return types.filter((_, index) => !pictures[index]).map(({ id }) => id);
    }, types);
    expect(types.length).toBeGreaterThan(600);
    // The game gives these two an empty picture.
    expect(undrawn).toEqual(["Fog Clearer", "Dummy"]);
  });

  test("units on a board wear their side's colour and their gender, and weapons their icons @main", async ({
    page,
    open,
    site,
  }) => {
    await open("view=game");
    await searched(page);
    await openSave(page, FORD.replace("type=Lieutenant", 'type="Red Mage"\ngender=female'));
    await expect(page.locator(".turn")).toContainText("ford");
    const [ours, theirs] = [piece(page, "1,2").locator("canvas"), piece(page, "3,2").locator("canvas")];
    const isReddish = (color) => /^[4-9a-f].0000$/.test(color);
    expect((await colorsOf(ours)).filter(isReddish)).not.toEqual([]);
    expect((await colorsOf(theirs)).filter(isReddish)).toEqual([]);
    await expect(piece(page, "1,2").locator(".seal")).toBeHidden();
    await expect.poll(() => site.requests.join()).toContain("red-mage_female.png");
    await planned(page);
    await button(page, /^Spearman/).click();
    await colorsOf(card(page, "The unit").locator(".weapon-icon canvas").first());
    expect(site.requests.join()).toContain("attacks/spear.png");
    expect(site.requests.filter((request) => request.endsWith(".png")).length).toBeLessThan(30);
  });

  test("a widget has sprites under a strict policy, and so has a sandboxed frame", async ({ page, host, site }) => {
    const errors = consoleErrors(page);
    await host(widget("view=game"));
    await colorsOf(piece(page, "8,5").locator("canvas"));
    await host(`<iframe sandbox="allow-scripts" width="900" height="700" src="${site.url}#view=game"></iframe>`);
    await colorsOf(piece(page.frameLocator("iframe"), "8,5").locator("canvas"));
    expect(errors).toEqual([]);
  });

  test("the calculator's cards, pickers and tables show each unit's own sprite", async ({ page, open, site }) => {
    await open("attacker=Mage&defender=Dark+Adept");
    const [mage, adept] = ["Attacker", "Defender"].map((name) => card(page, name).locator(".sprite canvas").first());
    expect(await colorsOf(mage)).not.toEqual(await colorsOf(adept));
    await colorsOf(card(page, "Attacker").locator(".weapon-icon canvas").first());
    await page.locator("#attacker").fill("Lich");
    await colorsOf(page.getByRole("option").first().locator("canvas"));
    await open("view=matchups&attackers=Horseman,Ghost&defenders=Troll,Bowman");
    await expect(page.locator(".heat canvas[data-drawn]")).toHaveCount(4);
    const [troll, bowman] = await Promise.all(
      (await page.locator(".heat thead canvas").all()).map((sprite) => sprite.boundingBox()),
    );
    expect(bowman.y, "the headings stand side by side").toBe(troll.y);
    for (const file of ["/mage.png", "/adept.png", "/lich.png", "/horseman.png", "/ghost-base.png"]) {
      expect(site.requests.join()).toContain(file);
    }
  });

  test("a fight and a unit's card have their sprites as widgets", async ({ page, host }) => {
    await host(widget("attacker=Mage&defender=Ghost&size=compact", "fight") + widget("view=unit&unit=Lich", "card"));
    await expect(page.locator("#fight .sprite canvas[data-drawn]")).toHaveCount(2);
    await page.locator("#card").scrollIntoViewIfNeeded();
    await colorsOf(page.locator("#card .sprite canvas").first());
  });

  test("an exported picture holds its sprites, and credits their artists", async ({ page, open }) => {
    for (const [link, count] of Object.entries({
      "attacker=Mage&defender=Ghost": 2,
      "view=unit&unit=Lich": 1,
      "view=matchups&attackers=Horseman,Ghost&defenders=Troll,Bowman,Mage": 5,
    })) {
      await open(link);
      await settled(page);
      const svg = await shared(page, "SVG chart");
      expect(svg.match(/href="data:image\/png/g), link).toHaveLength(count);
      expect(svg).toContain("CC BY-SA 4.0");
    }
  });

  test("a pasted unit wears the sprite of its base", async ({ page, open, site }) => {
    await open("view=library");
    await drop(page, { "boy.cfg": "[unit_type]\nid=Boy\n[base_unit]\nid=Pikeman\n[/base_unit]\n[/unit_type]" });
    await colorsOf(card(page, "Add-ons").locator("canvas"));
    expect(site.requests.join()).toContain("pikeman.png");
  });
});

test("without art, units keep their emblems and names, and nothing fails", async ({ page, open, site }) => {
  const errors = consoleErrors(page);
  withoutArt(site);
  await open("view=game");
  await searched(page);
  await expect.poll(() => site.requests.join()).toContain("art/index.json");
  await page.waitForLoadState("networkidle");
  await expect(piece(page, "8,5").locator(".seal")).toBeVisible();
  await expect(piece(page, "8,5").getByText("Whelp")).toBeVisible();
  await expect(page.locator("[data-drawn]")).toHaveCount(0);
  expect([...errors, ...site.requests.filter((request) => request.endsWith(".png"))]).toEqual([]);
});

test("the board does not wait for its art", async ({ page, open }) => {
  await page.route(/\/art(\.js|\/)/, () => {});
  await open("view=game");
  await searched(page);
  await expect(page.locator(".turn")).toContainText("The best plan: kill");
});

test("an add-on's sprite is kept with it, and takes its side's colour", async ({ page, open, site }) => {
  withoutArt(site);
  await open("view=library");
  const square = async (color) => {
    const url = await page.evaluate((color) => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 72, height: 72 });
      Object.assign(canvas.getContext("2d"), { fillStyle: `#${color}` }).fillRect(20, 20, 20, 20);
      return canvas.toDataURL();
    }, color);
    return Buffer.from(url.split(",")[1], "base64");
  };
  const type = '[unit_type]\nid=Cube\nhitpoints=30\nimage="units/cube.png~BLIT(hat.png~CS(1,2,3),0,-15)"\n[/unit_type]';
  const files = [
    ["Cubes/_main.cfg", Buffer.from(`[units]${type}[/units]`)],
    ["Cubes/images/units/cube.png", await square(MAGENTA)],
    ["Cubes/images/hat.png", await square("102030")],
  ];
  await drop(page, { "cubes.zip": zip(new Map(files)) });
  expect(await colorsOf(card(page, "Add-ons").locator("canvas"))).toEqual(["112233", RED]);
  await button(page, "Remove Cubes").click();
  await button(card(page, "Add-ons"), "Undo").click();
  await expect(button(page, "Remove Cubes")).toBeVisible();

  await open("view=game");
  await openSave(page, FORD.replace('"Orcish Grunt"', "Cube"));
  await expect(page.locator(".turn")).toContainText("ford");
  expect(await colorsOf(piece(page, "3,2").locator("canvas"))).toEqual(["000000", "112233", BLUE]);
});
