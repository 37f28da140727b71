import { answer, button, expect, shared, test, widget } from "./fixtures.mjs";

const GRUNT = "attacker=Spearman&defender=Orcish+Grunt&defender-hp=21";

test("twenty widgets share one download, stay independent, and wait until they are near @main", async ({
  page,
  host,
  site,
}) => {
  const widgets = Array.from({ length: 20 }, (_, index) => widget(GRUNT, `w${index}`));
  await host(widgets.join(""), ".skirmish { min-height: 600px }");
  const globals = await page.evaluate(() => Object.keys(window));
  await page.locator("#w0 #defender-hp").fill("14");
  await expect(answer(page.locator("#w0"))).toContainText("64.8%");
  await expect(page.locator("#w19")).toHaveText("Fallback");
  for (const index of widgets.keys()) {
    await page.locator(`#w${index}`).scrollIntoViewIfNeeded();
    await expect(answer(page.locator(`#w${index}`))).toContainText(index ? "21.6%" : "64.8%");
  }
  expect(site.requests.filter((path) => path.endsWith(".wasm"))).toHaveLength(1);
  expect(await page.evaluate(() => [location.hash, document.adoptedStyleSheets.length, Object.keys(window)])).toEqual([
    "",
    0,
    globals,
  ]);
  await expect(page.locator("#w0 .open-app")).toHaveAttribute("href", /index\.html#.*defender-hp=14/);
});

test("a widget added later is picked up, once, and survives being put back", async ({ page, host, site }) => {
  await host("");
  await page.evaluate(
    (html) => document.querySelector("main").insertAdjacentHTML("beforeend", html),
    widget(GRUNT, "late"),
  );
  await expect(answer(page)).toContainText("21.6%");
  await page.evaluate(async (url) => {
    (await import(`${url}embed.js?again`)).scan();
    const late = document.getElementById("late");
    late.remove();
    await new Promise(requestAnimationFrame);
    document.body.append(late);
  }, site.url);
  await page.locator("#defender-hp").fill("14");
  await expect(answer(page)).toHaveText([/64\.8%/]);
});

test("a wrong parameter is named in its own box, and text stays text", async ({ page, host }) => {
  const links = ["attacker=Spearmen&hide=form", "atacker-hp=3&hero-hp=4", `${GRUNT}&attacker-name=<img src=x>"`];
  await host(
    links.map((link, index) => widget(`hide=form,times,chart&${link.replace("&hide=form", "")}`, `w${index}`)).join(""),
  );
  await expect(page.locator("#w0 .answer-notes")).toContainText(/attacker: “Spearmen”.*“Spearman”/);
  await expect(page.locator("#w1 .notice li")).toHaveText([/atacker-hp.*“attacker-hp”/, /hero-hp.*view=hero/]);
  await expect(answer(page.locator("#w2"))).toHaveText('<img src=x>" kills 21.6% of the time and never dies.');
  await expect(page.locator("img")).toHaveCount(0);
});

test("a locked side stays while the reader picks its opponent", async ({ page, host }) => {
  await host(widget("attacker=Mage&lock=attacker,time,defender-hp&hide=log,times"));
  await page.locator("#defender").fill("vamp");
  await page.getByRole("option", { name: /Vampire Bat/ }).click();
  await expect(answer(page)).toContainText("The Mage kills 34.3%");
  await expect(page.locator(".fighter.attacker input, .times, .fold.log")).toHaveCount(0);
  await expect(page.locator("#time")).toBeDisabled();
  await expect(page.locator("#defender-hp")).toBeDisabled();
});

test("it takes the host's font, theme and variables", async ({ page, host }) => {
  await host(
    widget(GRUNT),
    "body { font-family: serif; --skirmish-attacker: rgb(1, 2, 3) } .night { color: #eee; background: #111 }",
  );
  await expect(answer(page)).toHaveCSS("font-family", "serif");
  await expect(page.locator(".attacker .role")).toHaveCSS("color", "rgb(1, 2, 3)");
  await expect(page.locator(".answer")).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await page.evaluate(() => document.documentElement.classList.add("night"));
  await expect(page.locator(".answer")).toHaveCSS("background-color", "rgb(26, 31, 42)");
});

test("the fallback stays if the wasm cannot load", async ({ page, host }) => {
  await page.route("**/*.wasm", (route) => route.abort());
  const warned = page.waitForEvent("console", (message) => message.text().includes("could not load"));
  await host(widget(GRUNT));
  await warned;
  expect(await page.locator(".skirmish").evaluate((div) => [div.textContent, div.shadowRoot])).toEqual([
    "Fallback",
    null,
  ]);
});

test("the Share panel's div and iframe work, the iframe in a sandbox too", async ({ page, open, host }) => {
  await open(GRUNT);
  const [div, iframe] = [await shared(page, "HTML div"), await shared(page, "Iframe")];
  await host(div);
  await expect(answer(page)).toContainText("21.6%");
  await page.addInitScript(() => addEventListener("message", ({ data }) => Object.assign(window, { reported: data })));
  await host(iframe.replace("<iframe", '<iframe sandbox="allow-scripts"'));
  const frame = page.frameLocator("iframe");
  await frame.locator("#defender-hp").fill("14");
  await expect(answer(frame)).toContainText("64.8%");
  await button(frame, /^Working/).click();
  await expect(frame.locator(".steps").first()).toBeVisible();
  const height = await frame.locator("#app").evaluate((app) => Math.ceil(app.getBoundingClientRect().height));
  await expect.poll(() => page.evaluate(() => window.reported)).toEqual({ type: "skirmish:height", height });
});

test("a name stays text in the SVG and the tables of every view", async ({ page, open }) => {
  const name = "=1+1<b>|}}";
  for (const link of [
    "attacker=Mage&attacker-name",
    "view=assault&defender=Mage&defender-name",
    "view=matchups&attacker=Mage&attacker-name",
    "view=hero&monster-hp=9&monster-att=99&monster-def=9&monster-name",
  ]) {
    await open(`${link}=${encodeURIComponent(name)}`);
    const drawn = await page.evaluate(
      (svg) => {
        const picture = new DOMParser().parseFromString(svg, "image/svg+xml");
        return { strays: picture.querySelectorAll("b, parsererror").length, text: picture.documentElement.textContent };
      },
      await shared(page, "SVG chart"),
    );
    expect(drawn).toEqual({ strays: 0, text: expect.stringContaining(name) });
    expect(await shared(page, "Wikitext table")).toContain("&#61;1+1&#60;b&#62;&#124;&#125;&#125;");
    expect(await shared(page, "CSV")).not.toMatch(/(^|,)"?=/m);
  }
});
