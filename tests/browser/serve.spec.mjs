import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { DIST } from "../../scripts/lib/build.mjs";
import { readFolder, zip } from "../../scripts/lib/zip.mjs";
import { FORD, openSave, piece, searched } from "./board.mjs";
import { answer, expect, test } from "./fixtures.mjs";
import { card } from "./steps.mjs";

const ROOT = path.resolve(import.meta.dirname, "../..");

async function freePort() {
  const server = net.createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

test("scripts/serve serves the release, which opens a save and an add-on", async ({ page }) => {
  test.setTimeout(900_000);
  const [port, folder] = [await freePort(), fs.mkdtempSync(path.join(os.tmpdir(), "skirmish-serve-"))];
  // The other tests are reading dist/, so this site goes elsewhere.
  const flags = ["--port", String(port), "--dist", folder, "--open=false"];
  const server = spawn(path.join(ROOT, "scripts/serve"), flags, { detached: true });
  try {
    await new Promise((resolve, reject) => {
      let output = "";
      const read = (text) => {
        output += text;
        if (output.includes("server listening")) resolve();
      };
      server.stdout.on("data", read);
      server.stderr.on("data", read);
      server.on("exit", () => reject(new Error(output)));
    });
    const url = `http://127.0.0.1:${port}/`;
    for (const name of ["index.html", "app_bg.wasm", "game_bg.wasm", "skirmish_bg.wasm", "sw.js"]) {
      const served = Buffer.from(await (await fetch(url + name)).arrayBuffer());
      expect(served.equals(fs.readFileSync(path.join(DIST, name))), `${name} is the release's`).toBe(true);
    }
    expect((await fetch(`${url}missing.js`)).status).toBe(404);

    await page.goto(url);
    await expect(answer(page)).toContainText("Spearman");
    await page.goto(`${url}#view=game`);
    await openSave(page, FORD);
    await searched(page);
    await expect(piece(page, "3,2")).toBeVisible();
    await openSave(page, zip(readFolder(path.join(ROOT, "tests/addons/Marsh_Folk"))), "marsh.zip");
    await expect(card(page, "Add-ons").locator(".few-types .what")).toHaveText(["Wader", "Warden", "Wisp"]);
  } finally {
    if (server.exitCode === null) process.kill(-server.pid);
    fs.rmSync(folder, { recursive: true, force: true });
  }
});
