import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/lib/browser.mjs";

export default defineConfig({
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 10_000 },
  reporter: "dot",
  projects: [
    { name: "node", testDir: "tests/node" },
    { name: "chromium", testDir: "tests/browser", use: { launchOptions } },
    { name: "wiki", testDir: "tests/wiki", fullyParallel: false, use: { launchOptions } },
    {
      name: "firefox",
      testDir: "tests/browser",
      grep: /@main/,
      // This channel drives a stock Firefox, over WebDriver BiDi.
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: { executablePath: process.env.FIREFOX },
      },
    },
  ],
});
