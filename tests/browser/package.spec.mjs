import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { serve } from "../../scripts/lib/server.mjs";
import { answer, button, expect, test, widget } from "./fixtures.mjs";

const ROOT = path.resolve(import.meta.dirname, "../..");
const NODE_TYPES = ["--typeRoots", path.join(ROOT, "node_modules/@types"), "--types", "node"];

const PROGRAM = `// @ts-check
import fs from "node:fs";
import init, { battle, fight } from "skirmish-calculator";
await init({ module_or_path: fs.readFileSync(new URL(import.meta.resolve("skirmish-calculator/skirmish_bg.wasm"))) });
const odds = fight({ attacker: { unit: "Spearman" }, defender: { unit: "Orcish Grunt", hp: 21 } });
// @ts-expect-error The types know the keys.
odds.defender.dyes;
console.log(battle({ pHP: 12, pATT: 10, pDEF: 10, pPOT: 0, mHP: 20, mATT: 6, mDEF: 14 }), odds.defender.dies.toFixed(3));
`;

const WHOLE_PROGRAM = `// @ts-check
import fs from "node:fs";
import init, { fight, loadCampaign, loadLanguage } from "skirmish-calculator";
import { openGame } from "skirmish-calculator/game.js";
await init();
await Promise.all([loadCampaign("Heir_To_The_Throne"), loadLanguage("ru")]);
const { dies } = fight({ attacker: "Копьеносец", defender: { unit: "Orcish Grunt", hp: 21 } }).defender;
const { damage } = fight({ attacker: "Delfador", defender: "Konrad", campaign: "Heir_To_The_Throne" }).attacker;
const [first] = (await openGame(fs.readFileSync("save.gz"))).position().units;
const hasWidget = fs.existsSync(new URL(import.meta.resolve("skirmish-calculator/embed.js")));
console.log([dies.toFixed(3), damage, first.unit, first.notes.length, hasWidget].join(" "));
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
  compile("program.mjs", PROGRAM, "--allowJs", "--module", "nodenext", ...NODE_TYPES);
  compile("program.mts", TYPED_PROGRAM, "--target", "es2022");
  compile("program.mts", TYPED_PROGRAM, "--target", "es2022", "--lib", "es2022");
  compile("program.mts", TYPED_PROGRAM, "--target", "es2022", "--lib", "es2022", ...NODE_TYPES);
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

test("the package works alike from its tarball and from a git address", async () => {
  // A real build from git takes many minutes, so by default the one in dist/ stands in for it.
  const buildsAnew = Boolean(process.env.BUILD_FROM_GIT);
  test.setTimeout(buildsAnew ? 3_600_000 : 240_000);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "skirmish-install-"));
  const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });
  const repository = path.join(folder, "repository");
  for (const file of run(ROOT, "git", "ls-files", "-z").split("\0").filter(Boolean)) {
    fs.cpSync(path.join(ROOT, file), path.join(repository, file));
  }
  if (!buildsAnew) fs.writeFileSync(path.join(repository, "scripts/build"), `#!/bin/sh\ncp -R "${ROOT}/dist" dist\n`);
  run(repository, "git", "init");
  run(repository, "git", "add", ".");
  run(repository, "git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-m", "Test");
  const packed = run(ROOT, "scripts/pack", "--no-build", folder).split("\n");

  const save = fs.readFileSync(path.join(ROOT, "tests/saves/ford.cfg"), "utf8").replace("Spearman", "Quenoth Fighter");
  for (const source of [packed.find((file) => file.endsWith(".tgz")), `git+file://${repository}`]) {
    const empty = fs.mkdtempSync(path.join(folder, "empty-"));
    run(empty, "npm", "install", "--prefix", ".", "--prefer-offline", "--no-audit", source);
    fs.writeFileSync(path.join(empty, "save.gz"), gzipSync(`campaign_define=CAMPAIGN_UNDER_THE_BURNING_SUNS\n${save}`));
    fs.writeFileSync(path.join(empty, "program.mjs"), WHOLE_PROGRAM);
    expect(run(empty, "node", "program.mjs"), source).toBe("0.216 14 Quenoth Fighter 0 true\n");
    run(
      empty,
      path.join(ROOT, "node_modules/.bin/tsc"),
      "--noEmit",
      "--strict",
      "--allowJs",
      "--module",
      "nodenext",
      ...NODE_TYPES,
      "program.mjs",
    );
  }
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
  await page.route("**/{split,pack}_*.wasm", (route) => route.abort());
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
