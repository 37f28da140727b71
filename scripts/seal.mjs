// node scripts/seal.mjs FOLDER: names the release in a built site, and writes the service worker that keeps it offline.
// Run it again after changing any of the site's files.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { buildSync } from "esbuild";

const folder = process.argv[2] ?? "dist";
const NOT_FOR_THE_PAGE = /^(sw\.js|embed\.js|skirmish(\.js|_bg\.wasm)|package\.json|README\.md|wiki\/.*|.*\.d\.ts)$/;

const digest = (/** @type {string | Buffer} */ bytes) => createHash("sha256").update(bytes).digest();

/** @param {string} [release] */
function nameRelease(release) {
  const index = path.join(folder, "index.html");
  const attribute = release ? ` data-release="${release}"` : "";
  fs.writeFileSync(index, fs.readFileSync(index, "utf8").replace(/<html( data-release="\w*")?/, `<html${attribute}`));
}

nameRelease();
const names = fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => name.replaceAll("\\", "/"));
const files = Object.fromEntries(
  names
    .filter((name) => !NOT_FOR_THE_PAGE.test(name) && fs.statSync(path.join(folder, name)).isFile())
    .sort()
    .map((name) => [name, `sha256-${digest(fs.readFileSync(path.join(folder, name))).toString("base64")}`]),
);
const id = digest(JSON.stringify(files)).toString("hex", 0, 8);
nameRelease(id);
buildSync({
  entryPoints: [path.join(import.meta.dirname, "../web/sw/index.js")],
  outfile: path.join(folder, "sw.js"),
  bundle: true,
  minify: true,
  define: { RELEASE: JSON.stringify({ id, files }) },
});
