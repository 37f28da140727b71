import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { serve } from "../../scripts/lib/server.mjs";
import { answer, expect, test, widget } from "./fixtures.mjs";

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

test("the packed package and archive work outside the checkout", async ({ page }) => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "skirmish-package-"));
  const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8" });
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
  run(
    path.join(ROOT, "node_modules/.bin/tsc"),
    "--noEmit",
    "--allowJs",
    "--strict",
    "--module",
    "nodenext",
    ...types,
    "program.mjs",
  );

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
