import { load } from "../../scripts/lib/build.mjs";
import { answer, button, expect, settled, shared, test, widget } from "./fixtures.mjs";

const AT_700 = ".skirmish { width: 700px }";
const part = (page, name) => page.getByRole("group", { name, exact: true });
const height = async (locator) => (await locator.boundingBox()).height;

test("a card has the game's numbers @main", async ({ page, open }) => {
  await open("unit=Horseman");
  await expect(page.locator(".unit-head dd")).toHaveText(["38", "8", "54", "24"]);
  await expect(page.getByRole("list", { name: "Weapons" })).toHaveText(/Spear 9×2\s*melee\s*pierce\s*charge/);
  await expect(part(page, "Resistances").locator("dd")).toHaveText(["+20%", "−20%", "+30%", "0%", "0%", "+10%"]);
  const ground = (name) => page.locator(".footings > div", { hasText: name });
  await expect(ground("Forest")).toHaveText("Forest30%* defensemove cost 3");
  await expect(ground("Mountains")).toContainText("no entry");
  await button(page, "Knight").click();
  await expect(page.locator(".lineage")).toHaveText(/Advances from\s*Horseman\s*Advances to\s*Paladin\s*Grand Knight/);
  await expect(page).toHaveURL(/#view=unit&unit=Knight$/);
});

test("its opponents' figures are the engine's, and each leads to its fight", async ({ page, open }) => {
  const { api } = await load();
  await open("unit=Spearman");
  const worst = part(page, "Worst against").getByRole("button").first();
  const name = await worst.locator(".who").textContent();
  const lost = (side, hp) => hp - side.meanHp;
  const traded = ["dawn", "morning", "first watch"].map((time) => {
    const [attack, defense] = [
      api.fight({ attacker: "Spearman", defender: name, time }),
      api.fight({ attacker: name, defender: "Spearman", time }),
    ];
    const theirs = attack.defender.maxHp;
    return (
      lost(attack.defender, theirs) +
      lost(defense.attacker, theirs) -
      lost(attack.attacker, 36) -
      lost(defense.defender, 36)
    );
  });
  const shown = Number((await worst.locator("b").textContent()).replace("−", "-"));
  expect(shown).toBeCloseTo(traded.reduce((sum, one) => sum + one) / 3, 1);

  await worst.click();
  await expect(page.locator("#opponent")).toHaveValue(name);
  await page.locator(".trials tbody tr").last().getByRole("button").last().click();
  await expect(page.locator("#attacker")).toHaveValue(name);
  await expect(page.locator(".answer-notes")).toContainText("First watch");
  await button(page, /Back to the unit/).click();
  await expect(page.locator("#opponent")).toHaveValue(name);
});

test("a fighter's sprite opens its card, with its campaign", async ({ page, open }) => {
  await open("campaign=Heir_To_The_Throne&attacker=Delfador&attacker-hp=9&defender=Troll");
  await button(page, "Unit card of Delfador").click();
  await expect(page.locator(".unit-card").getByRole("list", { name: "Weapons" })).toContainText("14×4");
  await expect(page).toHaveURL(/view=unit&unit=Delfador&campaign=/);
  await button(page, /Back to the fight/).click();
  await expect(page.locator("#attacker-hp")).toHaveValue("9");
});

test("a misspelt unit gets no card, but its mend", async ({ page, host }) => {
  await host(widget("unit=Speerman"));
  await expect(page.locator(".error").first()).toContainText("Speerman");
  await expect(page.locator(".footings")).toHaveCount(0);
  await button(page, "Use “Spearman”").first().click();
  await expect(page.locator(".rival")).toHaveCount(8);
});

test("a locked card keeps its unit, and hides what it is told to", async ({ page, host }) => {
  await host(widget("unit=Spearman&lock=unit&hide=opponents,defenses"));
  await expect(page.locator("#opponent")).toBeEnabled();
  await expect(page.locator("#unit, .lineage button, .rival, .footings, .notice")).toHaveCount(0);
});

test("the fullest cards are at most 900 px tall at 700 px", async ({ page, host }) => {
  const links = [
    "Spearman",
    "Elvish Sylph",
    "Drake Enforcer",
    "Soulless",
    "Dune Skirmisher",
    "Boat",
    "Fire Dragon",
  ].map((unit) => `unit=${unit}`);
  links.push("unit=Kaleh&campaign=Under_the_Burning_Suns", "unit=Battle Princess&campaign=Heir_To_The_Throne");
  await page.setViewportSize({ width: 800, height: 9000 });
  await host(links.map((link) => widget(link)).join(""), AT_700);
  await expect(page.locator(".rival")).toHaveCount(8 * links.length);
  await expect(page.locator(".stale, .error")).toHaveCount(0);
  for (const [index, link] of links.entries()) {
    expect(await height(page.locator(".skirmish").nth(index)), link).toBeLessThanOrEqual(900);
  }
});

test("a compact fight is at most 480 px tall at 700 px, and expands", async ({ page, host }) => {
  const links = [
    "attacker=Spearman&defender=Orcish Grunt&defender-hp=21",
    "attacker=Spearman&defender=Orcish Grunt&lock=attacker",
    "attacker=Dwarvish Berserker&attacker-traits=strong,resilient&defender=Dread Bat&defender-xp=99&time=midnight",
    "attacker=Thief&attacker-flanking=true&attacker-leader-level=3&defender=Spearman&defender-hp=20",
    "attacker=Elvish Shyde&attacker-weapon=2&defender=Orcish Nightblade&defender-terrain=hills,village",
  ];
  await page.setViewportSize({ width: 800, height: 2400 });
  await host(links.map((link) => widget(`${link}&size=compact`)).join(""), AT_700);
  await expect(page.locator(".hp-columns")).toHaveCount(2 * links.length);
  for (const [index, link] of links.entries()) {
    expect(await height(page.locator(".skirmish").nth(index)), link).toBeLessThanOrEqual(480);
  }
  const first = page.locator(".skirmish").first();
  await expect(first.locator(".defender .hp-columns .death")).toContainText("21.6%");
  await first.locator("#defender-hp").fill("14");
  await button(first, "Show more").click();
  await expect(first.locator(".times")).toBeVisible();
  await expect(answer(first)).toContainText("64.8%");
  await expect(button(first, "Show less")).toBeFocused();
  expect(await first.locator(".open-app").getAttribute("href")).not.toContain("size");
});

test("the Share panel previews the widget that it writes", async ({ page, open, site }) => {
  await open("attacker=Mage&defender=Troll");
  await settled(page);
  await shared(page, "Wiki template");
  const preview = part(page, "Preview");
  await expect(preview.locator(".times")).toBeVisible();
  await button(part(page, "Size"), "Compact").click();
  await button(part(page, "Lock"), "attacker").click();
  await button(part(page, "Hide"), "weapons").click();
  const call = `{{Skirmish|link=${site.url}#attacker=Mage&defender=Troll&size=compact&lock=attacker&hide=weapons}}`;
  await expect(page.locator("#shared")).toHaveValue(call);
  await expect(preview.locator(".attacker .name")).toHaveText("Mage");
  await expect(preview.locator(".hp-columns")).toHaveCount(2);
  await expect(preview.locator(".in-hand, .notice")).toHaveCount(0);
  await preview.locator("#defender-hp").fill("5");
  expect(await shared(page, "HTML div")).toContain('data-defender="Troll" data-size="compact"');
  expect(await shared(page, "Link")).toMatch(/#attacker=Mage&defender=Troll$/);
});

test("a card and a fight leave as Markdown, BBCode and PNG", async ({ page, open }) => {
  await open("unit=Spearman");
  await expect(page.locator(".rival")).toHaveCount(8);
  expect(await shared(page, "Markdown")).toContain("| Spear | 7×3 | melee | pierce | first strike |");
  expect(await shared(page, "BBCode")).toMatch(/\[code\].*\nMountains +60% +3\n.*\[\/code\]\n\[url=.*unit=Spearman\]/s);
  for (const link of ["unit=Spearman", "attacker=Mage&defender=Troll"]) {
    await open(link);
    await button(page, "Share").click();
    await button(page, "PNG").click();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Download" }).click(),
    ]);
    const png = Buffer.concat(await (await download.createReadStream()).toArray());
    expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 1520]);
    // A blank sheet of this size is a tenth of that.
    expect(png.length).toBeGreaterThan(40_000);
  }
});

test("a card says where its unit stands against its rivals", async ({ page, open }) => {
  await open("unit=Spearman");
  await expect(page.getByText(/^HP gained/)).toContainText("on flat ground");
  await open("unit=Spearman&unit-terrain=hills");
  await expect(page.getByText(/^HP gained/)).toContainText("units. It stands on hills with 50% defense");
  expect(await shared(page, "Markdown")).toContain("It stands on hills");
});

test("a card without fields says all that is set for its fighter", async ({ page, host }) => {
  const fight = "attacker=Thief&attacker-flanking=true&attacker-leader-level=3&defender=Troll";
  for (const [link, told] of [
    [`${fight}&defender-slowed=true&size=compact`, [/leader's level 3, ally behind the target/, /slowed/]],
    [`${fight}&lock=attacker`, ["Also set: leader's level 3"]],
    [`${fight}&view=assault&defender-resistance-blade=50&hide=form`, [/leader's level 3/, /blade resistance 50%/]],
    ["unit=Mage&opponent=Troll&opponent-hp=5&opponent-traits=strong", ["Also set: strong, 5 HP"]],
    ["view=balance&unit=Mage&unit-cost=30&unit-hp=5&lock=unit", ["Also set: cost 30"]],
  ]) {
    await host(widget(link));
    await expect(page.locator(".other-settings"), link).toHaveText(told);
  }
});
