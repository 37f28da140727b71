// The page's modules use each other in one direction only, which src/lib.rs describes.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "@playwright/test";

const SRC = path.resolve(import.meta.dirname, "../../src");
const LAYERS = "browser rules words edits env loading work library components views shell".split(" ");

// Each source file's path, in parts, with the first two parts of each `crate::` path in it.
const FILES = fs
  .readdirSync(SRC, { recursive: true })
  .filter((file) => file.endsWith(".rs") && file !== "lib.rs")
  .map((file) => ({
    parts: file.replace(/\.rs$/, "").split(path.sep),
    uses: [...fs.readFileSync(path.join(SRC, file), "utf8").matchAll(/\bcrate::(\w+)(?:::(\w+))?/g)],
  }));

const faults = (isWrong) =>
  FILES.flatMap(({ parts, uses }) =>
    uses.filter((use) => isWrong(parts, use)).map(([use]) => `${parts.join("/")} uses ${use}`),
  );

test("each module of the page uses only those before it", () => {
  expect([...new Set(FILES.map(({ parts }) => parts[0]))].sort()).toEqual(LAYERS.toSorted());
  expect(faults(([own], [, used]) => LAYERS.indexOf(used) > LAYERS.indexOf(own))).toEqual([]);
});

test("no view uses another", () => {
  const views = new Set(FILES.filter(({ parts }) => parts[0] === "views" && parts[2]).map(({ parts }) => parts[1]));
  expect(views.size).toBeGreaterThan(1);
  const isOther = ([layer, own], [, used, view]) =>
    layer === "views" && used === "views" && views.has(view) && view !== own;
  expect(faults(isOther)).toEqual([]);
});
