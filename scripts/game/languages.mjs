// Writes data/languages/ and its list from an installed game's catalogues. crates/text/src/language.rs reads them.
import fs from "node:fs";
import path from "node:path";
import { readCatalogue } from "./catalogue.mjs";
import { allNames, DATA, SUFFIXES } from "./messages.mjs";
import { askFlag, findGame } from "./run.mjs";

/** @typedef {import("./messages.mjs").Name} Name */

/** A language is exported if it has more than this share of the core's names. */
const LEAST_SHARE = 0.5;

const game = findGame();
if (!game) throw new Error("Install Battle for Wesnoth 1.18, or set WESNOTH to its program");
const dataPath = askFlag(game, "--data-path");
const version = askFlag(game, "--simple-version");
const catalogues = ["locale", "translations"].map((name) => path.join(dataPath, name)).find(fs.existsSync);
if (!catalogues) throw new Error(`${dataPath} has no translations`);
const names = allNames(dataPath);

/** @returns {{code: string, name: string}[]} The game's languages, by the folders of their catalogues. */
function gameLanguages() {
  const [folder, codes] = [path.join(dataPath, "data/languages"), fs.readdirSync(String(catalogues))];
  return fs.readdirSync(folder).flatMap((file) => {
    const text = fs.readFileSync(path.join(folder, file), "utf8");
    const [locale = "", name = ""] = [/^\s*locale="?([\w@]+)/m, /^\s*name\s*=\s*"(.*)"/m].map(
      (line) => text.match(line)?.[1],
    );
    const code = [locale, locale.replace(/_[A-Z]+/, "")].find((code) => codes.includes(code));
    // British English has no other names. The game follows another script with a transliteration.
    const own = /^[\p{Script=Latin}\P{L}]*$/u.test(name) ? name : name.replace(/ \([a-z].*\)$/i, "");
    return code && code !== "en_GB" ? [{ code, name: own }] : [];
  });
}

/**
 * @param {string} code
 * @returns {{sections: Map<string, Map<string, Set<string>>>, share: number, translators: string[]}}
 */
function translate(code) {
  const domains = new Map(
    [...new Set(names.flatMap((name) => name.domains))].map((domain) => [
      domain,
      readCatalogue(path.join(String(catalogues), code, "LC_MESSAGES", `${domain}.mo`)),
    ]),
  );
  const formsOf = (/** @type {Name} */ name) =>
    name.messages.flatMap((message) => {
      const found = name.domains.map((domain) => domains.get(domain)?.get(message)).find(Boolean);
      // Some translators kept the context.
      const form = found?.replace(/^.*\^/, "").replace(/\s+/g, " ").trim();
      return form ? form + (SUFFIXES[name.key] ?? "") : [];
    });
  /** @type {Map<string, Map<string, Set<string>>>} */
  const sections = new Map(names.map(({ section }) => [section, new Map()]));
  for (const name of names) {
    const section = sections.get(name.section);
    section?.set(name.key, new Set([...(section.get(name.key) ?? []), ...formsOf(name)]));
  }
  const core = [
    ...new Map(names.filter((name) => name.isCore).map((name) => [name.section + name.key, name])).values(),
  ];
  const signed = [...domains.values()].map((messages) => messages.get("")?.match(/^Last-Translator: ([^<\n]*)/m)?.[1]);
  const translators = signed
    .flatMap((name) => name?.replace(/, \d{4}/, "").trim() || [])
    .filter((name) => !/FULL NAME|@|^none$|automatic/i.test(name));
  const share = core.filter((name) => formsOf(name).length > 0).length / core.length;
  return { sections, share, translators: [...new Set(translators)].sort() };
}

const folder = new URL("languages/", DATA);
fs.rmSync(folder, { recursive: true, force: true });
fs.mkdirSync(folder);
const list = ["en\tEnglish"];
for (const { code, name } of gameLanguages()) {
  const { sections, share, translators } = translate(code);
  console.log(`${code}: ${Math.round(100 * share)}%${share > LEAST_SHARE ? "" : ", left out"}`);
  if (share <= LEAST_SHARE) continue;
  const lines = [
    "skirmish-names 1",
    `# ${name}: names from Battle for Wesnoth ${version}, GPL-2.0-or-later. Written by scripts/update-roster.`,
    "# By the game's translators, all of whom its credits name.",
    ...(translators.length ? [`# Its catalogues were last edited by ${translators.join(", ")}.`] : []),
  ];
  for (const [section, entries] of sections) {
    const isTranslated = (/** @type {[string, Set<string>]} */ [, forms]) => forms.size > 0;
    lines.push(`[${section}]`, ...[...entries].filter(isTranslated).map(([key, forms]) => [key, ...forms].join("\t")));
  }
  fs.writeFileSync(new URL(`${code}.txt`, folder), `${lines.join("\n")}\n`);
  list.push(`${code}\t${name}`);
}
fs.writeFileSync(new URL("languages.txt", DATA), `${list.join("\n")}\n`);
