// Finds the messages in the source: `t!`, `phrase!`, `message!` and `mark!` in Rust, and the errors of reading files.
import fs from "node:fs";
import path from "node:path";

/**
 * @typedef {object} Message
 * @property {string} key The literal, with its context: what the page looks up.
 * @property {string} context
 * @property {string} text
 * @property {string} [plural]
 * @property {Set<string>} files
 * @property {Set<string>} notes For translators.
 */

export const ROOT = path.join(import.meta.dirname, "../..");

const LITERAL = String.raw`"((?:[^"\\]|\\.)*)"`;
const IN_RUST = new RegExp(
  String.raw`\b(?:(?:t|phrase)!\(\s*[\w.()]+,|(?:message|mark)!\()\s*${LITERAL}(?:\s*\|\s*${LITERAL})?`,
  "g",
);
const IN_SCRIPTS = new RegExp(String.raw`new Error\(${LITERAL}\)`, "g");
/** The page shows their errors. Those of the other scripts are for programs. */
const SCRIPTS = ["web/game/uploads.js", "web/game/examine.js"];
const DOC_COMMENT = /^\s*\/\/[/!].*$/gm;
/** A backslash at the end of a line continues a Rust string, without the indent of the next line. */
const CONTINUATION = /\\\r?\n\s*/g;
/** A comment of one line, for the next message. */
const NOTE = /\/\/ Translators: (.*)/g;

/** @returns {string[]} */
function rustFiles() {
  const folders = ["src", ...fs.readdirSync(path.join(ROOT, "crates")).map((name) => `crates/${name}/src`)];
  const within = (/** @type {string} */ folder) =>
    fs.readdirSync(path.join(ROOT, folder), { recursive: true, encoding: "utf8" }).map((name) => `${folder}/${name}`);
  return folders.flatMap((folder) => within(folder).sort()).filter((file) => file.endsWith(".rs"));
}

/** @returns {Message[]} In the order of the source. */
export function extract() {
  /** @type {Map<string, Message>} */
  const messages = new Map();
  for (const file of [...rustFiles(), ...SCRIPTS]) {
    const source = fs.readFileSync(path.join(ROOT, file), "utf8").replace(DOC_COMMENT, "").replace(CONTINUATION, "");
    let start = 0;
    for (const { 1: literal, 2: plural, index } of source.matchAll(file.endsWith(".rs") ? IN_RUST : IN_SCRIPTS)) {
      const key = JSON.parse(`"${literal}"`);
      const [, context = "", text = ""] = key.match(/^(?:([a-z]+)\^)?(.*)$/s);
      const message = messages.get(key) ?? { key, context, text, plural, files: new Set(), notes: new Set() };
      if (message.plural !== plural) throw new Error(`${file}: “${key}” has another plural elsewhere`);
      message.files.add(file.replaceAll("\\", "/"));
      for (const [, note = ""] of source.slice(start, index).matchAll(NOTE)) message.notes.add(note);
      messages.set(key, message);
      start = index;
    }
  }
  return [...messages.values()];
}
