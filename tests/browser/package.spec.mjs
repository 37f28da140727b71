import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { serve } from "../../scripts/lib/server.mjs";
import { answer, button, expect, test, widget } from "./fixtures.mjs";

const ROOT = path.resolve(import.meta.dirname, "../..");

const PROGRAM = `// @ts-check
import fs from "node:fs";
import init, { battle, fight } from "skirmish-calculator";
await init({ module_or_path: fs.readFileSync(new URL(import.meta.resolve("skirmish-calculator/skirmish_bg.wasm"))) });
const odds = fight({ attacker: { unit: "Spearman" }, defender: { unit: "Orcish Grunt", hp: 21 } });
// @ts-expect-error The types know the keys.
odds.defender.dyes;
console.log(battle({ pHP: 12, pATT: 10, pDEF: 10, pPOT: 0, mHP: 20, mATT: 6, mDEF: 14 }), odds.defender.dies.toFixed(3));
`;

const TYPED_PROGRAM = `import init, { fight, type InitInput, initSync, styles, type Widget } from "skirmish-calculator";
const bytes: InitInput = new Uint8Array();
export const size: number = (await init({ module_or_path: bytes })).memory.buffer.byteLength;
initSync({ module: new ArrayBuffer(0) });
export const dies: number = fight({ attacker: "Mage", defender: "Troll" }).defender.dies;
export const sheet: string = styles();
export const takeDown = (widget: Widget): void => widget.free();
`;

const TYPED_PAGE = `import init, { mountApp, mountWidget } from "skirmish-calculator";
export const memory: WebAssembly.Memory = (await init({ module_or_path: fetch("skirmish_bg.wasm") })).memory;
await init({ module_or_path: new URL("skirmish_bg.wasm", location.href) });
mountWidget(document.body, "", "index.html").free();
// @ts-expect-error A selector is no element.
mountApp("#app");
`;

const TYPED_DISPOSAL = `import { mountWidget } from "skirmish-calculator";
using widget = mountWidget(document.body, "", "index.html");
`;

test("the packed package and archive work outside the checkout", async ({ page }) => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "skirmish-package-"));
  const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8" });
  const compile = (name, source, ...flags) => {
    fs.writeFileSync(path.join(folder, name), source);
    run(path.join(ROOT, "node_modules/.bin/tsc"), "--noEmit", "--strict", ...flags, name);
  };
  const packed = run(path.join(ROOT, "scripts/pack"), "--no-build")
    .trim()
    .split("\n")
    .map((file) => path.join(ROOT, file));
  fs.writeFileSync(path.join(folder, "package.json"), "{}");
  fs.writeFileSync(path.join(folder, "program.mjs"), PROGRAM);
  run(
    "npm",
    "install",
    "--offline",
    packed.find((file) => file.endsWith(".tgz")),
  );
  run(
    "tar",
    "xzf",
    packed.find((file) => file.endsWith(".tar.gz")),
  );
  expect(run("node", "program.mjs")).toBe("Victory in 4 rounds 0.216\n");
  const types = ["--typeRoots", path.join(ROOT, "node_modules/@types"), "--types", "node"];
  compile("program.mjs", PROGRAM, "--allowJs", "--module", "nodenext", ...types);
  compile("program.mts", TYPED_PROGRAM, "--target", "es2022");
  compile("program.mts", TYPED_PROGRAM, "--target", "es2022", "--lib", "es2022");
  compile("program.mts", TYPED_PROGRAM, "--target", "es2022", "--lib", "es2022", ...types);
  compile("page.mts", TYPED_PAGE, "--target", "es2022");
  compile("disposal.mts", TYPED_DISPOSAL, "--target", "esnext");

  const site = await serve(folder);
  const script = `<script type="module" src="${site.url}node_modules/skirmish-calculator/embed.js"></script>`;
  site.pages.set("/page.html", { body: widget("attacker=Spearman&defender=Orcish+Grunt&defender-hp=21") + script });
  await page.goto(`${site.origin}/page.html`);
  await expect(answer(page)).toContainText("21.6%");
  await page.goto(`${site.url}skirmish/index.html#view=hero`);
  await expect(answer(page)).toContainText("rounds");
  site.close();
  fs.rmSync(folder, { recursive: true });
});

test("skirmish.js mounts widgets from another origin, and fetches the page only then", async ({ page, host, site }) => {
  await host('<div id="kept"></div><div id="freed"></div>');
  const api = await page.evaluateHandle(async (url) => {
    const api = await import(`${url}skirmish.js`);
    await api.default();
    return { ...api };
  }, site.url);
  const sheet = await api.evaluate((api) => api.styles());
  expect(site.requests.filter((request) => request.includes("/app"))).toEqual([]);

  const kept = await api.evaluateHandle((api) => {
    const link = "attacker=Spearman&defender=Orcish+Grunt&defender-hp=21";
    api.mountWidget(document.querySelector("#freed"), link, "index.html").free();
    return api.mountWidget(document.querySelector("#kept"), link, "index.html");
  });
  await expect(answer(page.locator("#kept"))).toContainText("21.6%");
  await expect(page.locator("#freed > *")).toHaveCount(0);
  expect(await page.evaluate(async (url) => (await import(`${url}app.js`)).styles(), site.url)).toBe(sheet);
  await kept.evaluate((widget) => widget.free());
  await expect(page.locator("#kept > *")).toHaveCount(0);
});

test("a chunk that fails to download can be tried again", async ({ page, open }) => {
  await page.route("**/split_*.wasm", (route) => route.abort());
  await open("view=hero");
  await expect(button(page, "Try again").first()).toBeVisible();
  await page.unrouteAll();
  await button(page, "Try again").first().click();
  await expect(answer(page)).toContainText("rounds");
});

test("chunks load from a host that does not know wasm's media type", async ({ page, open }) => {
  await page.route("**/*.wasm", async (route) =>
    route.fulfill({ response: await route.fetch(), contentType: "application/octet-stream" }),
  );
  await open("view=hero");
  await expect(answer(page)).toContainText("rounds");
});
