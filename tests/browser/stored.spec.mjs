// What users have stored must show the same in every later build. Add entries to stored.json; do not edit them.
import fs from "node:fs";
import { expect, test } from "./fixtures.mjs";

const STORED = JSON.parse(fs.readFileSync(new URL("../stored.json", import.meta.url), "utf8"));

for (const where of ["app", "widget"]) {
  for (const view of ["fight", "assault", "matchups", "game", "hero", "unit", "balance"]) {
    test(`stored ${view} links, in the ${where}`, async ({ page, show }) => {
      await page.setViewportSize({ width: 1280, height: 4000 });
      const entries = STORED.filter(({ link }) => (new URLSearchParams(link).get("view") ?? "fight") === view);
      expect(entries.length).toBeGreaterThan(0);
      for (const { link, shows } of entries) {
        await show(where, link);
        for (const [selector, texts] of Object.entries(shows))
          await expect(page.locator(selector), link).toHaveText(texts);
        await expect(page.locator(".notice, .error"), link).toHaveCount(0);
      }
    });
  }
}
