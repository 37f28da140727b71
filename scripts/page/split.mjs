// node scripts/page/split.mjs MODULE SITE: splits the compiled page, and writes app.js, app_bg.wasm and the chunks.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { buildSync } from "esbuild";

/** The splitter's name for what app.js gives to the main module and to each chunk when it links them. */
const LINK_NAME = "__wasm_split";

const [module = "", site = ""] = process.argv.slice(2);
const parts = fs.mkdtempSync(path.join(os.tmpdir(), "skirmish-split-"));
const run = (/** @type {string} */ program, /** @type {string[]} */ flags) =>
  execFileSync(program, flags, { stdio: "inherit" });

// The parts share one memory and one table of functions, so a part of another build would corrupt both. With a name
// of this build's own, such a part fails to link. The splitter has a check for this too, but wasm-opt removes it.
// The name keeps its length, since wasm stores that before each name.
const hash = createHash("sha256").update(fs.readFileSync(module)).digest("hex");
const ownName = `_${hash}`.slice(0, LINK_NAME.length);

try {
  run("wasm-split-cli", ["--out-name", "app", module, parts]);
  const flags = ["--target", "web", "--keep-lld-exports", "--no-demangle", "--no-typescript", "--out-dir", parts];
  run("wasm-bindgen", [...flags, path.join(parts, "app.wasm")]);
  buildSync({
    entryPoints: [path.join(parts, "app.js")],
    outfile: path.join(parts, "app.js"),
    allowOverwrite: true,
    inject: [path.join(import.meta.dirname, "../../web/chunks.js")],
    bundle: true,
    minify: true,
    format: "esm",
    logOverride: { "duplicate-object-key": "silent" },
  });
  const chunks = fs.readdirSync(parts).filter((name) => /^(chunk|split)_/.test(name));
  for (const name of ["app.js", "app_bg.wasm", ...chunks]) {
    const bytes = fs.readFileSync(path.join(parts, name), "latin1");
    fs.writeFileSync(path.join(site, name), bytes.replaceAll(LINK_NAME, ownName), "latin1");
  }
} finally {
  fs.rmSync(parts, { recursive: true });
}
