// node scripts/art.mjs SITE [DATA]: copies the pictures that data/art.json names from the game's data folder into
// SITE/art, with their index and their credit. Without that folder, it writes an index of no pictures.
import fs from "node:fs";
import path from "node:path";
import { filesOf, sitePath } from "../web/art/paths.js";

const CREDIT = `The sprites and icons in this folder are from The Battle for Wesnoth 1.18, https://www.wesnoth.org/.
They are copyright its artists, who are named at https://wiki.wesnoth.org/Credits, and are copied here unchanged.

Each is under the GNU General Public License, version 2 or later (see ../LICENSE), or under Creative Commons
Attribution-ShareAlike 4.0 (https://creativecommons.org/licenses/by-sa/4.0/). The game's source gives the author and
the licence of each file in copyrights.csv: https://github.com/wesnoth/wesnoth/tree/1.18
`;

const [site = "dist", data] = process.argv.slice(2);

/** @type {import("../web/art/types.js").ArtIndex} The lists of files are added below. */
const { colors, sources } = JSON.parse(fs.readFileSync(path.join(import.meta.dirname, "../data/art.json"), "utf8"));

/**
 * @param {string} name
 * @param {string | Buffer} content
 */
function write(name, content) {
  const file = path.join(site, "art", name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
}

if (data) {
  // One campaign's types may wear another's pictures or the core's, so every folder is searched for all of them.
  const named = sources.flatMap(({ types }) => [...filesOf(types)]);
  for (const source of sources) {
    const images = path.join(data, source.folder, "images");
    const has = (/** @type {string} */ file) => fs.existsSync(path.join(images, file));
    // A weapon without an icon of its own takes the one that has its name, and add-ons use these icons too.
    const icons = has("attacks") ? fs.readdirSync(path.join(images, "attacks")).map((name) => `attacks/${name}`) : [];
    source.files = [...new Set([...named, ...icons])].filter((file) => file.endsWith(".png") && has(file)).sort();
    for (const file of source.files) write(sitePath(source.folder, file), fs.readFileSync(path.join(images, file)));
  }
  if (!sources[0]?.files.length) throw new Error(`${data} is not the data folder of Battle for Wesnoth.`);
  write("CREDITS.txt", CREDIT);
}
write("index.json", JSON.stringify({ colors, sources: data ? sources : [] }));
