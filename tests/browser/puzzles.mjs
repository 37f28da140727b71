// What a user does with a puzzle.
import fs from "node:fs";
import { openSave } from "./board.mjs";
import { button, expect, shared } from "./fixtures.mjs";

const PUZZLE = fs.readFileSync(new URL("../saves/puzzle.cfg", import.meta.url), "utf8");

// Opens the save with the wounded Warrior, makes a puzzle of it in the Share panel, and gives the keys of its link.
export async function sharePuzzle(page, open) {
  await open("view=game");
  await page.locator(".turn").waitFor();
  await openSave(page, PUZZLE, "orcs");
  await expect(page.locator(".turn")).toContainText("orcs");
  await button(page, "Share").click();
  await button(page, "Tactics").click();
  await expect.poll(() => shared(page, "Link")).toContain("puzzle=tactics");
  return (await shared(page, "Link")).split("#")[1];
}

// Makes the first attack that is listed against the enemy with this name.
export async function attack(scope, name) {
  await scope.locator(".frame").press("Escape");
  await button(scope.locator(".unit-list"), new RegExp(`^${name}`)).click();
  await button(scope, "Attack and roll the dice").click();
  await expect(scope.locator(".puzzle-line li")).toContainText([name]);
}

export async function expectVerdict(scope, words) {
  await button(scope, "Check my line").click();
  await expect(scope.locator(".puzzle-verdict")).toHaveText(words);
}
