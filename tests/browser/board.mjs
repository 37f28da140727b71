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

export function openSave(page, content, name = "ford") {
  return page.locator("#save-file").setInputFiles({ name, mimeType: "", buffer: Buffer.from(content) });
}

// Where a hex's centre is on the screen.
export async function pointOf(page, hex) {
  await page.locator(".frame").scrollIntoViewIfNeeded();
  return page.locator(".sheet > svg").evaluate((map, [x, y]) => {
    const point = new DOMPoint(54 * x, 72 * y + (x % 2 ? 0 : 36)).matrixTransform(map.getScreenCTM());
    return [point.x, point.y];
  }, hex.split(",").map(Number));
}

export async function clickHex(page, hex) {
  await page.mouse.click(...(await pointOf(page, hex)));
}
