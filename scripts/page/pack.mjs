// node scripts/page/pack.mjs LOADER FOLDER: joins the files that a view needs into one, which web/chunks.js fetches
// in their place, and prints how many each holds. The splitter makes a file for each set of chunks that shares some
// code, and dozens of small files gzip badly.
import fs from "node:fs";
import path from "node:path";
import { customSection, HEADER } from "./sections.mjs";

/** The chunks that a first visit can ask for. */
const PACKED = ["plots", "compact", "assault", "matchups", "game", "hero", "unit"];

const [loader = "", folder = ""] = process.argv.slice(2);
const shared = [...fs.readFileSync(loader, "utf8").matchAll(/\/\* (.*) \*\/\nconst __(chunk_\d+) /g)];
if (!shared.length) throw new Error(`${loader} does not say which chunks share each file.`);

const counts = PACKED.map((chunk) => {
  const needed = shared.filter(([, users]) => users?.split(", ").includes(chunk)).map(([, , name]) => name);
  const names = [...needed, `split_${chunk}`].map((name) => `${name}.wasm`);
  const files = names.map((name) => customSection(name, fs.readFileSync(path.join(folder, name))));
  fs.writeFileSync(path.join(folder, `pack_${chunk}.wasm`), Buffer.concat([HEADER, ...files]));
  return [`split_${chunk}.wasm`, names.length];
});
console.log(JSON.stringify(Object.fromEntries(counts)));
