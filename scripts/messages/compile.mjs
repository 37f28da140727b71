// node scripts/messages/compile.mjs FOLDER: writes the translations into a built site.
// What the first download can say joins the language's file, and the rest is messages/CODE.txt.
// crates/text/src/catalogue.rs reads both.
import fs from "node:fs";
import path from "node:path";
import { codes, entryOf, faultOf, plurals, read } from "./catalogues.mjs";
import { extract, ROOT } from "./extract.mjs";

/** @typedef {import("./catalogues.mjs").Catalogue} Catalogue */
/** @typedef {import("./extract.mjs").Message} Message */

const folder = process.argv[2] ?? "dist";
/** The code that can speak without first waiting for the rest, as a lazy component does. */
const EAGER = ["app_bg.wasm", "split_layers.wasm"].map((name) => path.join(folder, name));

/** FNV-1a. */
const hash = (/** @type {string} */ key) =>
  Buffer.from(key).reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193) >>> 0, 0x811c9dc5);

/**
 * @param {Catalogue} catalogue
 * @returns {string[]} Its number formats, from the Unicode CLDR, and its plural rule as a table.
 */
function conventions(catalogue) {
  const tag = String(catalogue.headers.Language).replaceAll("_", "-");
  const format = (/** @type {Intl.NumberFormatOptions} */ options) =>
    new Intl.NumberFormat(tag, { numberingSystem: "latn", ...options });
  const mark = (/** @type {string} */ type, /** @type {number} */ value) =>
    format({})
      .formatToParts(value)
      .find((part) => part.type === type)?.value;
  const { formFor } = plurals(catalogue);
  return [
    "[conventions]",
    `tag\t${tag}`,
    `decimal mark\t${mark("decimal", 0.5)}`,
    `group mark\t${mark("group", 1e6)}`,
    `least grouped\t${mark("group", 1000) ? 1000 : 10_000}`,
    `percent\t${format({ style: "percent" }).format(0).replace("0", "#")}`,
    `plurals\t${Array.from({ length: 200 }, (_, n) => formFor(n)).join("")}`,
  ];
}

/**
 * @param {Catalogue} catalogue
 * @param {Message[]} messages
 * @returns {string[]} What is not soundly translated is left out, and so is shown in English.
 */
function section(catalogue, messages) {
  const line = (/** @type {Message} */ message) =>
    [hash(message.key).toString(16), ...(entryOf(catalogue, message)?.msgstr ?? [])].join("\t");
  return ["[messages]", ...messages.filter((message) => !faultOf(catalogue, message)).map(line)];
}

const messages = extract().sort((one, other) => hash(one.key) - hash(other.key));
const twin = messages.find(({ key }, index) => hash(key) === hash(messages[index + 1]?.key ?? ""));
if (twin) throw new Error(`Another message has the hash of “${twin.key}”. Reword one of them.`);
const eager = Buffer.concat(EAGER.filter(fs.existsSync).map((file) => fs.readFileSync(file)));
const first = messages.filter(({ key }) => eager.includes(key));
const rest = messages.filter((message) => !first.includes(message));

fs.mkdirSync(path.join(folder, "messages"), { recursive: true });
for (const code of codes()) {
  const catalogue = read(code);
  const names = fs.readFileSync(path.join(ROOT, `data/languages/${code}.txt`), "utf8");
  const own = [...conventions(catalogue), ...section(catalogue, first)];
  fs.writeFileSync(path.join(folder, `languages/${code}.txt`), `${names}${own.join("\n")}\n`);
  fs.writeFileSync(path.join(folder, `messages/${code}.txt`), `${section(catalogue, rest).join("\n")}\n`);
}
