// Brings each catalogue in step with the source, and lists what is left to translate.
import fs from "node:fs";
import { po } from "gettext-parser";
import { codes, entryOf, faults, fileOf, plurals, read } from "./catalogues.mjs";
import { extract } from "./extract.mjs";

/** @typedef {import("./catalogues.mjs").Catalogue} Catalogue */

const messages = extract();

/**
 * @param {Catalogue} old
 * @returns {Catalogue}
 */
function merged(old) {
  /** @type {Catalogue["translations"]} */
  const translations = { "": { "": old.translations[""]?.[""] ?? { msgid: "", msgstr: [] } } };
  for (const message of messages) {
    const { context, text, plural, files, notes } = message;
    const entry = entryOf(old, message);
    const isStale = entry && entry.msgid_plural !== plural;
    translations[context] ??= {};
    translations[context][text] = {
      ...(context && { msgctxt: context }),
      msgid: text,
      ...(plural && { msgid_plural: plural }),
      msgstr: Array.from({ length: plural ? plurals(old).count : 1 }, (_, index) => entry?.msgstr[index] ?? ""),
      comments: {
        ...entry?.comments,
        ...(isStale && { flag: "fuzzy" }),
        extracted: [...notes].join("\n"),
        reference: [...files].slice(0, 3).join(" "),
      },
    };
  }
  return { ...old, translations };
}

const wanted = process.argv.slice(2);
for (const code of wanted.length ? wanted : codes()) {
  const catalogue = merged(read(code));
  fs.writeFileSync(fileOf(code), po.compile(catalogue, { foldLength: 0 }));
  const left = faults(catalogue, messages);
  console.log([`${code}: ${messages.length - left.length} of ${messages.length}`, ...left].join("\n  "));
}
