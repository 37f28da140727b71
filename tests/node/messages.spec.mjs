import { expect, test } from "@playwright/test";
import { po } from "gettext-parser";
import { codes, faults, read } from "../../scripts/messages/catalogues.mjs";
import { extract } from "../../scripts/messages/extract.mjs";

const messages = extract();

test("the source's messages are found, with their plurals, contexts and notes", () => {
  const find = (key) => messages.find((message) => message.key === key);
  expect(find("Victory in {n} round").plural).toBe("Victory in {n} rounds");
  expect(find("healer^None")).toMatchObject({ context: "healer", text: "None" });
  expect([...find("{name} {kills} and {dies}.").notes]).toEqual([expect.stringContaining("never kills")]);
  const { files } = find("The file, or what it holds, is larger than 1 GB.");
  expect([...files]).toEqual(["crates/archive/src/problem.rs", "web/game/examine.js"]);
});

test("the promised languages are there", () => {
  expect(codes()).toEqual(expect.arrayContaining(["de", "es", "fr", "pl", "pt_BR", "ru", "zh_CN"]));
});

for (const code of codes()) {
  test(`${code} has every message, and no other`, () => {
    expect(faults(read(code), messages), "Run scripts/update-messages, and translate these").toEqual([]);
  });
}

test("each kind of fault in a catalogue is found", () => {
  const catalogue = po.parse(String.raw`
msgid ""
msgstr "Plural-Forms: nplurals=2; plural=(n != 1);\n"

msgid "Empty"
msgstr ""

#, fuzzy
msgid "Doubtful"
msgstr "Zweifelhaft"

msgid "Hits {damage}"
msgstr "Trifft {Schaden}"

msgid "{n} turn"
msgid_plural "{n} turns"
msgstr[0] "{n} Runde"

msgid "{n} row"
msgid_plural "{n} rows"
msgstr[0] "eine Zeile"
msgstr[1] "{n} Zeilen"

msgid "{n} foe"
msgid_plural "{n} foes"
msgstr[0] "{n} Feind"
msgstr[1] "{n} Feinde"

msgid "Reworded"
msgstr "Umformuliert"
`);
  const source = [["New"], ["Empty"], ["Doubtful"], ["Hits {damage}"]];
  source.push(["{n} turn", "{n} turns"], ["{n} row", "{n} rows"], ["{n} foe", "{n} enemies"]);
  const wanted = source.map(([text, plural]) => ({ key: text, context: "", text, plural }));
  expect(faults(catalogue, wanted)).toEqual([
    "missing: New",
    "missing: Empty",
    "stale: Doubtful",
    "other {slots} than the English: Hits {damage}",
    "a form is missing: {n} turn",
    "stale: {n} foe",
    "unused: Reworded",
  ]);
});
