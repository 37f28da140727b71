import { test as base, expect } from "@playwright/test";
import { serve } from "../../scripts/lib/server.mjs";

// Allows no inline script or style, and no eval.
const strictPolicy = (origin) =>
  `default-src 'none'; script-src ${origin} 'wasm-unsafe-eval'; connect-src ${origin}; style-src 'self'; img-src 'self'; frame-src ${origin}`;

// biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
async function server({}, use) {
  const site = await serve();
  await use(site);
  site.close();
}

export const test = base.extend({
  site: server,
  otherOrigin: server,
  // A service worker would answer requests that a test routes, and add to those that it counts.
  hasServiceWorkers: [false, { option: true }],
  // Any test fails on a panic or an uncaught error.
  page: async ({ page, hasServiceWorkers }, use) => {
    if (!hasServiceWorkers) await page.context().addInitScript(() => delete Navigator.prototype.serviceWorker);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use(page);
    expect(errors).toEqual([]);
  },
  open: ({ page, site }, use) =>
    use(async (fragment = "") => {
      await page.goto("about:blank");
      await page.goto(`${site.url}#${fragment}`);
      await page.locator(".sk").waitFor();
    }),
  // Opens a page on another origin, under a strict policy, that loads embed.js.
  host: ({ page, site, otherOrigin }, use) =>
    use(async (body, css = "") => {
      otherOrigin.pages.set("/host.css", { body: css });
      otherOrigin.pages.set("/host.html", {
        headers: { "Content-Security-Policy": strictPolicy(site.origin) },
        body: `<!doctype html><html lang="en"><title>Host</title><link rel="stylesheet" href="host.css">
          <script type="module" src="${site.url}embed.js"></script><main><h1>Host</h1>${body}</main></html>`,
      });
      await page.goto(`${otherOrigin.origin}/host.html`);
    }),
  // Shows a link's keys in the app or in a widget.
  show: ({ open, host }, use) => use((where, link) => (where === "app" ? open(link) : host(widget(link)))),
});

export { expect };

export function widget(link, id = "") {
  const attributes = [...new URLSearchParams(link)].map(
    ([key, value]) => ` data-${key}="${value.replaceAll('"', "&quot;")}"`,
  );
  return `<div class="skirmish" id="${id}"${attributes.join("")}>Fallback</div>`;
}

export const answer = (scope) => scope.locator(".sentence");
export const button = (scope, name) => scope.getByRole("button", { name, exact: typeof name === "string" });
export const rows = (scope, name) => scope.getByRole("table", { name }).locator("tbody tr");
export const cells = (row) => row.locator("th, td");

export async function shared(page, form) {
  if (!(await page.locator(".share").count())) await button(page, "Share").click();
  await button(page.locator(".share"), form).click();
  await expect(page.locator("#shared")).toHaveAttribute("aria-label", form);
  return page.locator("#shared").inputValue();
}

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
}

// Waits until every chunk has come and every job has answered.
export async function settled(page) {
  await page.locator(".sentence, .help, .unit-card, .library").first().waitFor();
  await page.waitForLoadState("networkidle");
  await expect(page.locator(".chunk-loading, progress, .sk:not(:has(.error)) .stale")).toHaveCount(0);
}
