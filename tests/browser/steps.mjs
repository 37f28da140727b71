// What a user does on the page, for tests that do it often.
import { answer, button, expect } from "./fixtures.mjs";

export const GAUNTLET = [
  "view=hero&hero-hp=40&hero-att=9&hero-def=8&hero-pot=3",
  "monster-name=Rat&monster-hp=20&monster-att=6&monster-def=8",
  "monster2-name=Ogre&monster2-hp=45&monster2-att=7&monster2-def=9",
  "monster3-name=Dragon&monster3-hp=60&monster3-att=9&monster3-def=10",
].join("&");

export const card = (page, name) => page.getByRole("region", { name, exact: true });
export const tab = (page, name) => button(page.getByRole("navigation", { name: "Views" }), name);
export const figure = (scope, name) => scope.locator(`.figures div:has(dt:text-is("${name}")) dd`);
// A figure of the table that holds a chart's numbers.
export const chartFigure = (scope, name) => scope.locator(`.hp tr:has(th:text-is("${name}")) td:first-of-type`);
export const numberIn = (text) => Number(text.replace("−", "-").match(/-?\d+(\.\d+)?/)[0]);

export async function pick(page, id, unit) {
  await page.locator(`#${id}`).fill(unit);
  await page.keyboard.press("Enter");
  await expect(page.locator(`#${id}`)).toHaveAttribute("aria-expanded", "false");
}

// Unfolds a card's rarer fields, and gives the card.
export async function more(page, name) {
  await button(card(page, name), /^More/).click();
  await card(page, name).getByText("Resistance %").waitFor();
  return card(page, name);
}

// Waits until no result is behind the form, and gives the answer.
export async function settled(page) {
  await expect(answer(page)).not.toHaveText("Calculating…");
  await expect(page.locator(".behind, .stale")).toHaveCount(0);
  return answer(page).textContent();
}

// Has Yew pause every drawing at each chance, as on a slow device. It does so once its clock has gone 16 ms on.
export const drawSlowly = (page) =>
  page.addInitScript(() => {
    const now = Date.now;
    let ahead = 0;
    Date.now = () => {
      ahead += 17;
      return now() + ahead;
    };
  });

// Drops files on the page, each a name with its text or its bytes.
export async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const data = new DataTransfer();
      for (const [name, bytes] of files) data.items.add(new File([new Uint8Array(bytes)], name));
      return data;
    },
    Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
  );
  await page.locator("h1").dispatchEvent("drop", { dataTransfer });
}
