// The gettext files of locales/.
import fs from "node:fs";
import path from "node:path";
import { po } from "gettext-parser";
import { ROOT } from "./extract.mjs";

/** @typedef {import("gettext-parser").GetTextTranslations} Catalogue */
/** @typedef {import("gettext-parser").GetTextTranslation} Entry */
/** @typedef {import("./extract.mjs").Message} Message */

const FOLDER = path.join(ROOT, "locales");

export const fileOf = (/** @type {string} */ code) => path.join(FOLDER, `${code}.po`);

/** @returns {string[]} As data/languages.txt spells them. */
export const codes = () => fs.readdirSync(FOLDER).flatMap((name) => name.match(/^(.+)\.po$/)?.[1] ?? []);

export const read = (/** @type {string} */ code) => po.parse(fs.readFileSync(fileOf(code), "utf8"));

/**
 * @param {Catalogue} catalogue
 * @param {Message} message
 * @returns {Entry | undefined}
 */
export const entryOf = ({ translations }, { context, text }) => translations[context]?.[text];

const isFuzzy = (/** @type {Entry} */ entry) => /\bfuzzy\b/.test(entry.comments?.flag ?? "");

/**
 * @param {Catalogue} catalogue
 * @returns {{count: number, formFor: (n: number) => number}} Its plural forms, from its header.
 */
export function plurals({ headers }) {
  const header = headers["Plural-Forms"]?.match(/^nplurals=(\d); *plural=([n\d\s%<>=!&|?:()]+);?$/);
  if (!header) throw new Error(`The header has no Plural-Forms that can be read: ${headers["Plural-Forms"]}`);
  // The pattern lets only arithmetic through, which C and JavaScript spell alike.
  const rule = new Function("n", `return ${header[2]}`);
  return { count: Number(header[1]), formFor: (n) => Number(rule(n)) };
}

const slotsOf = (/** @type {string} */ text) => [...new Set(text.match(/\{[^{}]*\}|[{}]/g))].sort();

/**
 * @param {Catalogue} catalogue
 * @param {Message} message
 * @returns {string | undefined} Why its translation cannot be used.
 */
export function faultOf(catalogue, message) {
  const entry = entryOf(catalogue, message);
  if (!entry?.msgstr.some(Boolean)) return "missing";
  if (isFuzzy(entry) || entry.msgid_plural !== message.plural) return "stale";
  const { count, formFor } = plurals(catalogue);
  if (entry.msgstr.length !== (message.plural ? count : 1) || !entry.msgstr.every(Boolean)) return "a form is missing";
  if (entry.msgstr.some((form) => /[\t\r\n]/.test(form))) return "a tab or a line break";
  // A form that is for one alone may spell the number out.
  const isForOneAlone = (/** @type {number} */ index) => [0, 2, 21, 101].every((n) => formFor(n) !== index);
  const fits = (/** @type {string} */ form, /** @type {number} */ index) =>
    `${slotsOf(form + (message.plural && isForOneAlone(index) ? "{n}" : ""))}` ===
    `${slotsOf(message.plural ?? message.text)}`;
  return entry.msgstr.every(fits) ? undefined : "other {slots} than the English";
}

/**
 * @param {Catalogue} catalogue
 * @param {Message[]} messages
 * @returns {string[]} A line for each message that is missing or wrong, and for each entry that nothing uses.
 */
export function faults(catalogue, messages) {
  const used = new Set(messages.map((message) => entryOf(catalogue, message)));
  const entries = Object.values(catalogue.translations).flatMap((context) => Object.values(context));
  return [
    ...messages.flatMap((message) => [faultOf(catalogue, message) ?? []].flat().map((why) => `${why}: ${message.key}`)),
    ...entries.filter((entry) => entry.msgid && !used.has(entry)).map((entry) => `unused: ${entry.msgid}`),
  ];
}
