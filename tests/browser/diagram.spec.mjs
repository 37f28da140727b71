import AxeBuilder from "@axe-core/playwright";
import { badge, clickHex, FORD, openSave, piece, pointOf, searched } from "./board.mjs";
import { button, downloaded, expect, shared, test, widget } from "./fixtures.mjs";

const CAPTION = `<b>Hold</b> the "ford" & {{win}} </text><script>alert(1)</script> 100%25`;
const GRASS = [180, 208, 134];
const WATER = [78, 134, 192];

const editor = (page) => page.locator(".diagram");
const drawn = (scope, form) => scope.locator(`.frame .drawn.${form}`).filter({ visible: true });
const unit = (page, hex) => piece(editor(page), hex).filter({ visible: true });
const idle = (page) => expect(editor(page)).toHaveAttribute("aria-busy", "false");
const tool = (page, name) => button(page.getByRole("group", { name: "Tool", exact: true }), name).click();
// The game behind the editor has a map too.
const map = (page) => ({ locator: (selector) => editor(page).locator(selector).first(), mouse: page.mouse });

async function pick(page, hex) {
  await clickHex(map(page), hex);
  await idle(page);
}

async function drag(page, from, to) {
  await page.mouse.move(...(await pointOf(map(page), from)));
  await page.mouse.down();
  await page.mouse.move(...(await pointOf(map(page), to)));
  await page.mouse.up();
  await idle(page);
}

async function startDrawing(page) {
  await searched(page);
  await button(page, "Draw a diagram").click();
  await idle(page);
}

async function startBlank(page, open) {
  await open("view=game");
  await startDrawing(page);
  await button(page, "New or saved").click();
  await page.getByRole("spinbutton", { name: "Width" }).fill("8");
  await page.getByRole("spinbutton", { name: "Height" }).fill("5");
  await button(page, "Start a blank board").click();
  await expect(editor(page).locator(".piece")).toHaveCount(0);
}

// A strong Spearman faces a Grunt with 8 HP, with a river behind it.
async function drawDuel(page, open) {
  await startBlank(page, open);
  await button(page, "Deep Water").click();
  await drag(page, "6,1", "6,5");
  await tool(page, "Units");
  await pick(page, "2,3");
  await button(page, "strong").click();
  await page.locator("#diagram-type").fill("grunt");
  await button(editor(page), "Orcish Grunt").click();
  await page.locator("#diagram-side").selectOption("2");
  await pick(page, "5,3");
  await page.locator("#unit-hp").fill("8");
  await tool(page, "Arrows");
  await button(page, "Red").click();
  await drag(page, "2,3", "4,3");
  await tool(page, "Marks");
  await pick(page, "5,3");
  await page.locator("#diagram-caption").fill(CAPTION);
}

// What a browser finds in an exported SVG.
const contents = (page, svg) =>
  page.evaluate((text) => {
    const file = new DOMParser().parseFromString(text, "image/svg+xml");
    const count = (selector) => file.querySelectorAll(selector).length;
    return {
      faults: count("parsererror, script, b, style"),
      units: count(".sprite"),
      sprites: count('image[href^="data:image/png"]'),
      arrows: [...file.querySelectorAll(".pointer")].map((arrow) => arrow.getAttribute("fill")),
      trails: count(".trail"),
      hp: [...file.querySelectorAll(".hp-left rect:not(.empty)")].map((bar) => Number(bar.getAttribute("height"))),
      wounds: [...file.querySelectorAll(".hp-figure")].map((figure) => figure.textContent),
      hexes: [...file.querySelectorAll(".grounds path")].flatMap((path) => path.getAttribute("d").match(/M/g)).length,
      words: [...file.querySelectorAll(":root > text")].map((line) => line.textContent).join(""),
    };
  }, svg);

// The PNG's colour in its corner, and at the middle of each of these hexes' upper halves.
async function pixels(page, hexes) {
  const svg = await shared(page, "SVG chart");
  await button(page.locator(".share"), "PNG").click();
  return page.locator(".share .preview img").evaluate(
    async (image, [text, places]) => {
      await image.decode();
      const file = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
      const { x, y, width, viewBox } = file.querySelector("svg");
      const [zoom, scale] = [
        image.naturalWidth / file.viewBox.baseVal.width,
        width.baseVal.value / viewBox.baseVal.width,
      ];
      const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext("2d");
      canvas.drawImage(image, 0, 0);
      const points = places.map(([column, row]) => [
        zoom * (x.baseVal.value + scale * (54 * column - viewBox.baseVal.x)),
        zoom * (y.baseVal.value + scale * (72 * row + (column % 2 ? 0 : 36) - 26 - viewBox.baseVal.y)),
      ]);
      return [[0, 0], ...points].map((point) => [...canvas.getImageData(...point, 1, 1).data.slice(0, 3)]);
    },
    [svg, hexes.map((hex) => hex.split(",").map(Number))],
  );
}

test("a diagram from a blank board exports as a picture, cropped, with its caption as text", async ({ page, open }) => {
  await drawDuel(page, open);
  await tool(page, "Crop");
  await drag(page, "7,4", "2,2");
  await button(page, "Export").click();
  await expect(page.locator(".share")).toBeVisible();
  const svg = await shared(page, "SVG chart");
  const found = await contents(page, svg);
  expect(found).toMatchObject({ faults: 0, units: 2, arrows: ["rgb(229, 37, 42)"], hp: [40, 9], hexes: 18 });
  expect(found.wounds).toEqual(["8"]);
  expect(found.words).toContain(CAPTION);
  expect(found.words.includes("Art: Battle for Wesnoth")).toBe(found.sprites === 2);
  expect(found.sprites).toBe(process.env.SKIRMISH_ART === "none" ? 0 : 2);
  expect(await downloaded(page, "Download")).toBe(svg);
  expect(await pixels(page, ["3,2", "6,2"])).toEqual([[255, 255, 255], GRASS, WATER]);

  await button(page.locator(".share"), "Dark").click();
  const [paper, grass] = await pixels(page, ["3,2"]);
  expect([paper, grass]).toEqual([
    [26, 31, 42],
    [132, 153, 105],
  ]);
});

test("a picture has room for a long label at the map's edge, and a text has the caption", async ({ page, open }) => {
  await drawDuel(page, open);
  const keys = new URLSearchParams((await shared(page, "Link")).split("#")[1]);
  keys.set("drawing", "1;label red 1,3 Attack here!");
  await open(keys.toString());
  await searched(page);
  const [left, pill] = await page.evaluate(
    (text) => {
      const file = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
      return [file.querySelector("svg").viewBox.baseVal.x, file.querySelector(".text rect").width.baseVal.value];
    },
    await shared(page, "SVG chart"),
  );
  // The first column's middle is at 54, and a label is drawn 1.15 times as large as its pill.
  expect(left).toBeLessThan(54 - (1.15 * pill) / 2);
  expect(await shared(page, "Sentence")).toContain(CAPTION);
});

test("without the game's art, a picture has emblems and their credit", async ({ page, open }) => {
  await page.route(/\/art\/index.json/, (route) => route.fulfill({ body: '{"sources":[]}' }));
  await drawDuel(page, open);
  const found = await contents(page, await shared(page, "SVG chart"));
  expect(found).toMatchObject({ units: 2, sprites: 0 });
  expect(found.words).toContain("game-icons.net");
  expect(found.words).not.toContain("Art: Battle for Wesnoth");
});

test("the figures follow the edited board, and every edit can be undone", async ({ page, open }) => {
  await drawDuel(page, open);
  await page.getByLabel("Show the chance that each unit can be killed").check();
  // One of three strikes must hit: at 60% on grass, and at 40% on mountains.
  await expect(badge(editor(page), "5,3")).toHaveText("94%");
  await tool(page, "Terrain");
  await button(editor(page), "Mountains").click();
  await pick(page, "5,3");
  await expect(badge(editor(page), "5,3")).toHaveText("78%");
  await tool(page, "Erase");
  await pick(page, "5,3");
  await expect(drawn(page, "ring")).toHaveCount(0);
  await pick(page, "5,3");
  await expect(unit(page, "5,3")).toHaveCount(0);
  for (let step = 0; step < 3; step++) await page.keyboard.press("Control+z");
  await expect(drawn(page, "ring")).toHaveCount(1);
  await expect(badge(editor(page), "5,3")).toHaveText("94%");
  await button(editor(page), "Redo").click();
  await button(page, "Analyse").click();
  await expect(badge(editor(page), "5,3").filter({ visible: true })).toHaveText("78%");
  await expect(editor(page).locator(".caption")).toHaveText(CAPTION);
});

test("a diagram survives a reload and a new one, and shows in a link and a widget", async ({ page, open, host }) => {
  await drawDuel(page, open);
  await page.reload();
  await expect(page.locator("#diagram-caption")).toHaveValue(CAPTION);
  await expect(unit(page, "5,3")).toHaveCount(1);
  await button(page, "Close the diagram").click();
  await startDrawing(page);
  await expect(drawn(page, "pointer")).toHaveCount(0);
  await button(page, "New or saved").click();
  await button(page, /^<b>Hold/).click();
  await expect(drawn(page, "pointer")).toHaveCount(1);
  await expect.poll(() => shared(page, "Link")).toContain("drawing=");
  const link = (await shared(page, "Link")).split("#")[1];
  expect(await shared(page, "Wiki template")).not.toMatch(/<b>|\{\{win/);

  const showsDiagram = async () => {
    await expect(page.locator(".caption")).toHaveText(CAPTION);
    await expect(drawn(page, "pointer")).toHaveCount(1);
    await expect(drawn(page, "ring")).toHaveCount(1);
    await expect(editor(page)).toHaveCount(0);
  };
  await open(link);
  await showsDiagram();
  await expect(badge(page, "5,3")).toHaveText("94%");
  await host(widget(`${link}&hide=plan`));
  await showsDiagram();
  await expect(page.locator(".dies")).toHaveCount(0);
  await expect(button(page, "Draw a diagram")).toHaveCount(0);

  await open(`${link.replace("ring", "star")}&lock=all`);
  await expect(page.getByRole("alert")).toContainText("“star red 5,3” is no arrow or mark.");
  await expect(piece(page, "5,3")).toBeVisible();
  await expect(button(page, "Draw a diagram")).toHaveCount(0);
});

test("the keyboard alone places and moves a unit, draws an arrow and crops", async ({ page, open }) => {
  await startBlank(page, open);
  const keys = async (name, ...pressed) => {
    await button(editor(page), name).press("Enter");
    await editor(page).locator(".frame").focus();
    for (const key of pressed) {
      await page.keyboard.press(key);
      await idle(page);
    }
  };
  await page.mouse.move(0, 0);
  await keys("Units", ...Array(8).fill("ArrowLeft"), ...Array(5).fill("ArrowUp"), "Enter");
  await expect(unit(page, "1,1")).toHaveCount(1);
  await keys("Move unit", "ArrowDown", "Enter");
  await expect(unit(page, "1,2")).toHaveCount(1);
  await keys("Arrows", "Enter", "ArrowRight", "ArrowRight", "Enter");
  await keys("Crop", "Enter", "ArrowLeft", "ArrowLeft", "ArrowUp", "Enter");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  const found = await contents(page, await shared(page, "SVG chart"));
  expect(found).toMatchObject({ units: 1, hexes: 6, arrows: ["rgb(255, 210, 31)"] });
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 700 } });

  test("a finger draws an arrow by a drag or by two taps", async ({ page, open }) => {
    await startBlank(page, open);
    await tool(page, "Arrows");
    const device = await page.context().newCDPSession(page);
    for (const [type, hex] of [["touchStart", "2,2"], ["touchMove", "5,2"], ["touchEnd"]]) {
      const [x, y] = hex ? await pointOf(map(page), hex) : [];
      await device.send("Input.dispatchTouchEvent", { type, touchPoints: hex ? [{ x, y }] : [] });
    }
    for (const hex of ["3,4", "6,4"]) await page.touchscreen.tap(...(await pointOf(map(page), hex)));
    await expect(drawn(page, "pointer")).toHaveCount(2);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await expect
      .poll(async () => new URLSearchParams(await shared(page, "Link")).get("drawing"))
      .toBe("1;arrow yellow 2,2 5,2;arrow yellow 3,4 6,4");
  });
});

test("a save's board and a replay's moment export as pictures of their maps", async ({ page, open }) => {
  await open("view=game");
  await openSave(page, FORD);
  await expect(page.locator(".turn .note")).toContainText("ford");
  await searched(page);
  const board = await contents(page, await shared(page, "SVG chart"));
  expect(board.units).toBe(await page.locator(".frame .piece").count());
  expect(board.words).toContain("Your best kill is");

  await button(page, "Forget this file").click();
  await button(page, "Watch an example replay").click();
  await expect(page.locator(".happening")).toBeVisible();
  while (!(await page.locator(".frame .trail").count())) await button(page, "Next action").click();
  await expect(page.locator(".watching")).toHaveAttribute("aria-busy", "false");
  const moment = await contents(page, await shared(page, "SVG chart"));
  expect(moment.trails).toBeGreaterThan(0);
  expect(moment.words).toContain(await page.locator(".happening").textContent());
});
