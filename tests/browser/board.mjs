// What a user does on the board.
import fs from "node:fs";
import { expect } from "./fixtures.mjs";

export const FORD = fs.readFileSync(new URL("../saves/ford.cfg", import.meta.url), "utf8");

export const piece = (scope, hex) => scope.locator(`.piece[data-hex="${hex}"]`);
export const badge = (scope, hex) => scope.locator(`.dies[data-hex="${hex}"]`);
export const plan = (scope) => scope.locator(".plan .lead");

export async function searched(scope) {
  await expect(scope.locator(".turn")).toHaveAttribute("aria-busy", "false");
  await expect(scope.locator(".game")).toHaveAttribute("aria-busy", "false");
}

// Waits until the plan for the turn is final.
export async function planned(scope) {
  await searched(scope);
  const searching = scope.locator('.advice[aria-busy="true"]').or(scope.getByText("Still improving…"));
  await expect(searching).toHaveCount(0, { timeout: 40_000 });
}

export function openSave(page, content, name = "ford") {
  return page.locator("#save-file").setInputFiles({ name, mimeType: "", buffer: Buffer.from(content) });
}

// Where a hex's centre is: on the screen, and within the map's frame.
async function centreOf(page, hex) {
  await page.locator(".frame").scrollIntoViewIfNeeded();
  return page.locator(".sheet > svg").evaluate((map, [column, row]) => {
    const { x, y } = new DOMPoint(54 * column, 72 * row + (column % 2 ? 0 : 36)).matrixTransform(map.getScreenCTM());
    const corner = map.closest(".frame").getBoundingClientRect();
    return { onScreen: [x, y], inFrame: { x: x - corner.x, y: y - corner.y } };
  }, hex.split(",").map(Number));
}

export const pointOf = async (page, hex) => (await centreOf(page, hex)).onScreen;

// The click is placed within the frame, since that moves down if a better plan needs a longer headline.
export async function clickHex(page, hex) {
  await page.locator(".frame").click({ position: (await centreOf(page, hex)).inFrame });
}
