import { answer, button, expect, settled, shared, test, widget } from "./fixtures.mjs";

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
  expect(await page.evaluate(() => [location.hash, document.adoptedStyleSheets.length])).toEqual(["", 0]);
  // In Firefox, Playwright adds a global of its own at some point.
  const isPages = (name) => !name.startsWith("__pw_");
  expect((await page.evaluate(() => Object.keys(window))).filter(isPages)).toEqual(globals.filter(isPages));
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
  await expect(page.locator(".fighter.attacker input, .times, .battle-log")).toHaveCount(0);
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
  await button(frame, /^How it adds up/).click();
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

const append = (page, html) =>
  page.evaluate((html) => document.querySelector("main").insertAdjacentHTML("beforeend", html), html);
const warning = (page) => page.waitForEvent("console", (message) => message.text().includes("could not load"));

for (const file of ["app.js", "app_bg.wasm"]) {
  test(`after ${file} fails once, a later widget starts, and so does the first`, async ({ page, host }) => {
    await page.route(`**/${file}`, (route) => route.abort(), { times: 1 });
    await Promise.all([warning(page), host(widget(GRUNT, "first"))]);
    await append(page, widget(`${GRUNT}&open=working`, "later"));
    await expect(answer(page)).toHaveText([/21\.6%/, /21\.6%/]);
    await expect(page.locator("#later .steps").first()).toBeVisible();
  });
}

test("a widget starts when the connection returns", async ({ page, host, context }) => {
  await host("");
  await context.setOffline(true);
  await Promise.all([warning(page), append(page, widget(GRUNT))]);
  await context.setOffline(false);
  await expect(answer(page)).toContainText("21.6%");
});

for (const file of ["app.js", "app_bg.wasm"]) {
  test(`the page says so when ${file} fails`, async ({ page, site }) => {
    await page.route(`**/${file}`, (route) => route.abort());
    await page.goto(site.url);
    await expect(page.locator(".loading > p")).toHaveText([/could not load/]);
  });
}

test("the page says so, after a wait, when boot.js fails", async ({ page, site }) => {
  await page.route("**/boot.js", (route) => route.abort());
  await page.goto(site.url);
  const advice = page.getByText("Check your connection and reload");
  await expect(advice).toBeHidden();
  await expect(advice).toBeVisible({ timeout: 20_000 });
});

for (const where of ["the document", "a shadow root"]) {
  test(`a widget removed from ${where} is freed`, async ({ page, host, site }) => {
    await host('<div id="outer"></div>');
    await page.evaluate(
      async ([url, html, inShadow]) => {
        const outer = document.getElementById("outer");
        window.holder = inShadow ? outer.attachShadow({ mode: "open" }) : outer;
        if (inShadow) (await import(`${url}embed.js`)).scan(window.holder);
        window.holder.innerHTML = html;
        window.removed = new WeakRef(window.holder.firstChild);
      },
      [site.url, widget(GRUNT), where === "a shadow root"],
    );
    // A locator would keep the element alive.
    await expect.poll(() => page.evaluate(() => window.removed.deref().shadowRoot?.textContent)).toContain("21.6%");
    await page.evaluate(() => window.holder.replaceChildren());
    const isKept = () => page.requestGC().then(() => page.evaluate(() => Boolean(window.removed.deref())));
    await expect.poll(isKept).toBe(false);
  });
}

test("widgets that a preview replaces give their memory back", async ({ page, host, site }) => {
  await host('<div id="preview"></div>');
  const memoryAfter = (rounds, replaces) =>
    page.evaluate(
      async ([url, html, rounds, replaces]) => {
        const preview = document.getElementById("preview");
        for (let round = 0; round < rounds; round++) {
          if (replaces) preview.replaceChildren();
          preview.insertAdjacentHTML("afterbegin", html);
          scrollTo(0, 0);
          while (!preview.firstChild.shadowRoot?.textContent) await new Promise(requestAnimationFrame);
        }
        return (await (await import(`${url}app.js`)).default()).memory.buffer.byteLength;
      },
      [site.url, widget(GRUNT), rounds, replaces],
    );
  const [atFirst, replaced, kept] = [
    await memoryAfter(5, true),
    await memoryAfter(30, true),
    await memoryAfter(30, false),
  ];
  // Yew keeps a few kilobytes of listeners for each root.
  expect(replaced - atFirst).toBeLessThan((kept - replaced) / 10);
});

test("a widget returns with the component whose shadow root holds it", async ({ page, host, site }) => {
  await host('<div id="outer"></div>');
  await page.evaluate(
    async ([url, html]) => {
      const shadow = document.getElementById("outer").attachShadow({ mode: "open" });
      shadow.innerHTML = html;
      (await import(`${url}embed.js`)).scan(shadow);
    },
    [site.url, widget(GRUNT)],
  );
  await expect(answer(page)).toContainText("21.6%");
  await page.evaluate(async () => {
    const outer = document.getElementById("outer");
    outer.remove();
    await new Promise((resolve) => setTimeout(resolve, 100));
    document.body.append(outer);
  });
  await page.locator("#defender-hp").fill("14");
  await expect(answer(page)).toContainText("64.8%");
});

test("keys stay in the widget, but for Tab and an idle Escape", async ({ page, host }) => {
  await host(widget(GRUNT));
  await page.evaluate(() => {
    window.heard = [];
    document.addEventListener("keydown", ({ key }) => window.heard.push(key));
    for (const type of ["keypress", "keyup"]) {
      document.addEventListener(type, ({ key }) => key.length === 1 && window.heard.push(key));
    }
  });
  const heard = () => page.evaluate(() => window.heard);
  await page.locator("#defender").fill("");
  await page.keyboard.type("vamp");
  await expect(page.getByRole("option", { name: /Vampire Bat/ })).toBeVisible();
  await page.keyboard.press("Escape");
  await page.locator("#defender-hp").press("ArrowDown");
  await expect(page.locator("#defender-hp")).toHaveValue("20");
  expect(await heard()).toEqual([]);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  expect(await heard()).toEqual(["Escape", "Tab"]);
});

test("the Escape that closes Browse stays in the widget", async ({ page, host }) => {
  await host(widget(GRUNT));
  await page.evaluate(() => document.addEventListener("keydown", ({ key }) => Object.assign(window, { heard: key })));
  await page.locator("#defender-browse").click();
  await page.keyboard.press("Escape");
  await expect(page.locator("#defender-browse")).toHaveAttribute("aria-expanded", "false");
  expect(await page.evaluate(() => window.heard)).toBeUndefined();
});

test("data-app on the script says where the app is", async ({ page, site, otherOrigin }) => {
  for (const [given, address] of [
    ["https://example.org/app/", "https://example.org/app/"],
    ["/calc/index.html#old", `${otherOrigin.origin}/calc/index.html`],
    ["", `${site.url}index.html`],
    ["https://", `${site.url}index.html`],
  ]) {
    const script = `<script type="module" src="${site.url}embed.js" data-app="${given}"></script>`;
    otherOrigin.pages.set("/app.html", { body: `<!doctype html>${script}${widget(GRUNT)}` });
    await page.goto(`${otherOrigin.origin}/app.html`);
    const [base, fragment] = (await page.locator(".open-app").getAttribute("href")).split("#");
    expect([base, fragment]).toEqual([address, expect.stringContaining("defender-hp=21")]);
  }
});

const BOXES = {
  "a table cell": (html) => `<table><tr><td>Mage</td><td>${html}</td></tr></table>`,
  "a flex row": (html) => `<div class="flex"><p>Mage</p>${html}</div>`,
  "a float": (html) => `<div class="float">${html}</div><p>Mage</p>`,
};

for (const [name, box] of Object.entries(BOXES)) {
  test(`in ${name} a widget is readable, and fits the screen`, async ({ page, host }) => {
    await host(box(widget(GRUNT)), ".flex { display: flex } .float { float: right }");
    await expect(answer(page)).toContainText("21.6%");
    for (const [screen, least] of [
      [1280, 600],
      [390, 300],
    ]) {
      await page.setViewportSize({ width: screen, height: 900 });
      await page.screenshot({ path: test.info().outputPath(`${screen}.png`), fullPage: true });
      const { x, width, height } = await page.locator(".sk").boundingBox();
      expect(width).toBeGreaterThanOrEqual(least);
      expect(height).toBeLessThan(2000);
      expect(x).toBeGreaterThanOrEqual(0);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(screen);
    }
  });
}

test("what wikis and tools add is no error", async ({ page, host }) => {
  await host(widget(`${GRUNT}&mw={"parts":[]}&parsoid={"dsr":[0,9]}&ooui=1&testid=odds&mw-section-id=2`));
  await expect(answer(page)).toContainText("21.6%");
  await expect(page.locator(".notice")).toHaveCount(0);
});

test("two bare units are the sides, and a missing pipe is named", async ({ page, host }) => {
  const links = ["unnamed-1=Spearman&unnamed-2=Orcish+Grunt", "attacker=Spearman defender%3DOrcish+Grunt"];
  await host(links.map((link, index) => widget(`${link}&defender-hp=21&hide=form`, `w${index}`)).join(""));
  await expect(answer(page)).toHaveText([/21\.6%/, /21\.6%/]);
  await expect(page.locator("#w0 .notice")).toHaveCount(0);
  await expect(page.locator("#w1 .notice li")).toHaveText(/“\|” is missing before “defender”/);
});

test("a bad enemy is named while its section is folded", async ({ page, host }) => {
  await host(widget(`${GRUNT}&enemy=Trol&open=none`));
  await expect(button(page, /^Next turn/)).toHaveAttribute("aria-expanded", "false");
  await expect(page.getByText(/enemy: “Trol”.*“Troll”/)).toBeVisible();
});

test("lock=attacker holds the matchups' attackers", async ({ page, host }) => {
  for (const side of ["attacker=Mage", "attackers=Drakes"]) {
    await host(widget(`view=matchups&${side}&defenders=Undead&lock=attacker`));
    await expect(page.locator("#defenders-kind")).toBeEnabled();
    await expect(page.locator("#attackers-kind")).toBeDisabled();
    await expect(page.locator(".fighter.attacker :is(input, select):enabled")).toHaveCount(0);
  }
});

test("lock=hero holds the potions", async ({ page, host }) => {
  const potions = page.locator(":is(#hero-pot, #potion-heal, #potion-at):enabled");
  await host(widget("view=hero"));
  await expect(potions).toHaveCount(3);
  await host(widget("view=hero&lock=hero"));
  await expect(page.locator("#monster-hp")).toBeEnabled();
  await expect(potions).toHaveCount(0);
});

test("a locked unit keeps its place while the others are moved and removed", async ({ page, host }) => {
  await host(widget("view=assault&attacker=Mage&attacker2=Thug&attacker3=Bowman&defender=Troll&lock=attacker-unit"));
  const units = () =>
    page.locator("#attacker, #attacker2, #attacker3").evaluateAll((fields) => fields.map(({ value }) => value));
  await expect(button(page, "Move attacker 2 earlier")).toBeDisabled();
  await expect(button(page, /(Move|Remove) attacker 1/)).toHaveCount(0);
  await button(page, "Move attacker 3 earlier").click();
  await expect.poll(units).toEqual(["Mage", "Bowman", "Thug"]);
  await button(page, "Remove attacker 2").click();
  await expect.poll(units).toEqual(["Mage", "Thug"]);
});

test("a misspelt lock is named, and the others hold", async ({ page, host }) => {
  await host(widget(`${GRUNT}&lock=attacker,tme`));
  await expect(page.locator(".notice li")).toHaveText(/tme.*“time”/);
  await expect(page.locator("#defender-hp")).toBeEnabled();
  await expect(page.locator(".fighter.attacker input, .notice button")).toHaveCount(0);
});

test("locked cells are not buttons", async ({ page, host }) => {
  for (const [link, lock, part] of [
    ["view=matchups&attackers=Drakes&defenders=Undead", "attacker", ".grid"],
    ["view=hero&open=map", "hero", ".grid"],
    [GRUNT, "time", ".times"],
  ]) {
    await host(widget(link));
    await expect(page.locator(`${part} button`).first()).toBeVisible();
    await host(widget(`${link}&lock=${lock}`));
    await expect(page.locator(part).first()).toContainText(/\d/);
    await expect(page.locator(`${part} button:enabled`)).toHaveCount(0);
  }
});

test("a locked card opens no fight", async ({ page, host }) => {
  await host(widget("unit=Spearman"));
  await expect(page.locator(".trials button")).toHaveCount(6);
  for (const lock of ["unit", "opponent", "unit-traits"]) {
    await host(widget(`unit=Spearman&lock=${lock}`));
    await expect(page.locator(".trials .odds")).toHaveCount(6);
    await expect(page.locator(".trials button")).toHaveCount(0);
  }
});

test("a locked frame leads to no other view", async ({ page, host, site }) => {
  for (const link of ["unit=Spearman&lock=unit", `${GRUNT}&lock=attacker`]) {
    await host(`<iframe src="${site.url}#${link}" width="1000" height="900"></iframe>`);
    const frame = page.frameLocator("iframe");
    for (const tab of ["Fight", "Matchups", "Open my save", "Hero", "Help"])
      await expect(button(frame, tab)).toBeDisabled();
    await expect(frame.locator(".fighter").first()).toBeVisible();
    await expect(frame.locator("button.portrait, .trials button")).toHaveCount(0);
  }
});

test("the compact size names a bad enemy and a bad pin", async ({ page, host }) => {
  await host(widget(`${GRUNT}&size=compact&enemy=Trol&enemy2=Wolf&enemy2-hp=x&pin=attacker%3DMgae`));
  await expect(answer(page)).toContainText("21.6%");
  await expect(page.locator(".answer-notes .error")).toHaveText([/^enemy: “Trol”.*“Troll”/, /^enemy2-hp: /]);
  await expect(page.getByText(/pinned fight/)).toBeVisible();
});

test("a widget looks the same whatever text styles are around it", async ({ page, host }) => {
  const around = `.odd { white-space: pre; letter-spacing: 3px; word-spacing: 9px; text-transform: uppercase;
    text-indent: 2em; text-align: center; text-align-last: right; text-shadow: 1px 1px red; font-style: italic;
    font-weight: bold; font-variant: small-caps; line-height: 3; word-break: break-all; hyphens: auto;
    caption-side: bottom; border-spacing: 9px; cursor: wait; -webkit-text-fill-color: red }`;
  // Sprites come when they come into sight, which may be during a screenshot.
  await page.route("**/art.js", (route) => route.abort());
  for (const link of [GRUNT, "unit=Spearman&hide=opponents,trial"]) {
    const pictures = [];
    for (const wrapper of ["<div>", '<div class="odd" dir="rtl">']) {
      await host(`${wrapper}${widget(link)}</div>`, around);
      await settled(page);
      pictures.push(await page.locator(".sk").screenshot());
    }
    expect(pictures[1].equals(pictures[0])).toBe(true);
  }
});
