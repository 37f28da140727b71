// The plan for a whole turn, the lines that are tried with it, and what a player needs to know beside it.
import AxeBuilder from "@axe-core/playwright";
import { badge, clickHex, openSave, piece, plan, planned } from "./board.mjs";
import { answer, button, cells, expect, rows, shared, test } from "./fixtures.mjs";
import { card, numberIn } from "./steps.mjs";

const unit = (type, hex, more = "") => `[unit]\ntype="${type}"\n${hex ? `x,y=${hex}\n` : ""}${more}\n[/unit]\n`;

// A save of a meadow of 12 by 7 hexes, with a keep on 1,4 and two castle hexes beside it.
function meadow(ours, theirs) {
  const map = Array.from({ length: 9 }, () => Array(14).fill("Gg"));
  [map[3][1], map[4][1], map[5][1]] = ["Ch", "Kh", "Ch"];
  const data = map.map((row) => row.join(", ")).join("\n");
  const sides = `[side]\ncontroller=human\n${ours}[/side]\n[side]\n${theirs}[/side]\n`;
  return `version=1.18.5\n[snapshot]\nturn_at=4\nturns=20\nmap_data="${data}"\n${sides}[/snapshot]`;
}

// Each of two spearmen stands beside a wounded grunt, too far from the other to help it.
const DUELS = meadow(
  `gold=5\n${unit("Spearman", "4,1")}${unit("Spearman", "11,7")}`,
  unit("Orcish Grunt", "3,1", "hitpoints=6") + unit("Orcish Grunt", "12,7", "hitpoints=6") + unit("Troll", "1,7"),
);

const advice = (page) => card(page, "The plan for the turn");
const steps = (page) => advice(page).getByRole("listitem");
const tried = (page) => page.locator(".steps-taken button");
const limits = (page) => page.getByRole("group", { name: "Limits" });
const link = (scope, name) => scope.getByRole("link", { name, exact: typeof name === "string" });

async function openBoard(page, open, save) {
  await open("view=game");
  if (save) {
    await openSave(page, save, "meadow");
    await expect(page.locator(".turn")).toContainText("meadow");
  }
  await planned(page);
}

// Follows the plan to its next fight, and says that the target died and the attacker was not hurt.
async function winNextFight(page) {
  await button(page, "Follow it").click();
  await expect(answer(page)).toContainText(/^Next, Spearman.* attacks Orcish Grunt/);
  await expect(page.locator(".arrow")).toHaveCount(1);
  const [fight, before] = [card(page, "The fight"), await page.locator(".piece").count()];
  await button(fight.getByRole("group", { name: "Orcish Grunt" }), /^Dies/).click();
  // Where the target cannot strike back, its end tells the attacker's.
  const unhurt = button(fight.getByRole("group", { name: "Spearman" }), /^36 HP/);
  await expect(unhurt.or(advice(page))).toBeVisible();
  if (await unhurt.isVisible()) await unhurt.click();
  await expect(page.locator(".piece")).toHaveCount(before - 1);
  await planned(page);
}

test("a plan is followed through two fights, the end of the turn and the reply", async ({ page, open }) => {
  await openBoard(page, open, DUELS);
  await expect(page.locator(".turn")).toContainText("Turn 4 of 20 · Side 1 to move · 5 gold, income 0");
  await expect(answer(page)).toContainText(/^The best plan: kill Orcish Grunt at \S+ \(\S+%\) and Orcish Grunt at/);
  await expect(steps(page)).toHaveText(Array(2).fill(/Spearman attacks Orcish Grunt goes for the kill.*\d×\d at 60%/));
  await expect(page.locator(".arrow .blow")).toHaveCount(2);
  await expect(advice(page)).toContainText("This is the best found, not a proof.");

  await winNextFight(page);
  await expect(answer(page)).toContainText(/^The best plan: kill Orcish Grunt \(\S+%\)\./);
  await winNextFight(page);
  await expect(answer(page)).toContainText("Nothing better was found than to end the turn.");
  await expect(button(page, "Follow it")).toBeHidden();

  await button(page, "End the turn").click();
  await expect(page.locator(".turn")).toContainText("Turn 4 of 20 · Side 2 to move · as Side 1 sees it");
  await planned(page);
  await expect(advice(page)).toContainText("The best plan found for Side 2");
  await button(page, "Follow it").click();
  await expect(piece(page, "1,7")).toHaveCount(0);
  await button(page, "End the turn").click();
  await expect(page.locator(".turn")).toContainText("Turn 5 of 20 · Side 1 to move");
  await expect(tried(page)).toHaveText([
    "Start",
    /Orcish Grunt dies$/,
    /Orcish Grunt dies$/,
    "Side 1 ends the turn",
    /^Troll to/,
    "Side 2 ends the turn",
  ]);
});

test("the headline warns first of losing the game, and its names lead to their units", async ({ page, open }) => {
  const leader = unit("Lieutenant", "6,4", "canrecruit=yes\nname=Aldric\nhitpoints=8");
  const ours = leader + unit("Peasant", "6,2", "hitpoints=1");
  await openBoard(page, open, meadow(ours, unit("Orcish Grunt", "9,4")));
  // The peasant is likelier to die.
  expect(numberIn(await badge(page, "6,4").textContent())).toBe(84);
  await expect(answer(page)).toContainText(
    /^You could lose the game: Aldric can be killed 84% of the time\. The best plan: .* It should avoid that danger\./,
  );
  await expect(page.getByRole("group", { name: "Your units" }).getByRole("listitem").first()).toContainText(
    /Aldric.*must survive/,
  );
  await link(answer(page), "Aldric").click();
  await expect(card(page, "The unit")).toContainText("Aldric");
});

test("kills are ranked by their worth, and not by their chance alone", async ({ page, open }) => {
  const theirs = unit("Goblin Spearman", "5,4", "hitpoints=1") + unit("Orcish Warlord", "7,4", "hitpoints=14");
  await openBoard(page, open, meadow(unit("Spearman", "6,4"), theirs));
  const [goblin, warlord] = await Promise.all(["5,4", "7,4"].map((hex) => badge(page, hex).textContent()));
  expect(numberIn(goblin)).toBeGreaterThan(numberIn(warlord));
  await expect(page.getByRole("group", { name: "Enemies" }).locator("b")).toHaveText([
    "Orcish Warlord",
    "Goblin Spearman",
  ]);
});

test("another plan attacks other enemies, and is drawn in place of the best", async ({ page, open }) => {
  await openBoard(page, open);
  const targets = async () => new Set(await advice(page).locator("li .defender").allTextContents());
  await button(page, /^Show all \d+ steps/).click();
  const [best, value] = [await targets(), await advice(page).locator(".spread .figure").textContent()];
  await page.getByRole("group", { name: "Other plans" }).getByRole("button").first().click();
  await expect(advice(page).getByRole("heading")).not.toHaveText("The best plan found");
  expect(await targets()).not.toEqual(best);
  await expect(page.locator(".arrow .blow")).toHaveCount(await advice(page).locator("li .defender").count());
  await expect(page.getByRole("group", { name: "Other plans" }).locator(".figure").first()).toHaveText(value);
});

test("a device with more cores searches in more workers", async ({ page, open }) => {
  const workers = () => page.workers().filter((worker) => worker.url().includes("game-worker")).length;
  for (const [cores, expected] of [
    [2, 2],
    [4, 3],
  ]) {
    await page.addInitScript((value) => {
      Object.defineProperty(navigator, "hardwareConcurrency", { value, configurable: true });
    }, cores);
    await openBoard(page, open, DUELS);
    await expect.poll(workers).toBe(expected);
  }
});

test("limits stay beside the answers that they change, travel in a link and clear", async ({ page, open, show }) => {
  await openBoard(page, open);
  await clickHex(page, "5,6");
  await page.getByLabel("Hold it back from all plans").check();
  await button(page, "Close").click();
  await planned(page);
  await expect(answer(page)).toContainText("1 unit is held back.");
  await expect(limits(page)).toHaveText("Hold back: Mage");
  await expect(page.locator(".turn-steps")).not.toContainText("Mage attacks");
  await page.reload();
  await planned(page);
  await expect(limits(page)).toHaveText("Hold back: Mage");

  await clickHex(page, "8,5");
  await button(page, "More targets and limits").click();
  await page.getByLabel("Use at most").selectOption("1 attacker");
  await expect(page.locator(".plan")).toContainText("Without these limits: 97.5%.");
  await expect(page.locator(".plan-steps li .odds")).toHaveCount(1);
  const [limited, keys] = [await plan(page).textContent(), (await shared(page, "Link")).split("#")[1]];
  expect(keys).toContain("hex=8,5&hold-back=5,6&most-attackers=1&position=");

  await show("widget", `${keys}&lock=all`);
  await expect(plan(page)).toHaveText(limited);
  await expect(limits(page)).toContainText("Use at most: 1 attacker");
  await expect(limits(page).getByRole("button").or(button(page, "More targets and limits"))).toHaveCount(0);
  await open(keys);
  await expect(plan(page)).toHaveText(limited);
  await button(page, "Clear all").click();
  await expect(plan(page)).toHaveText("You kill Troll Whelp 97.5% of the time.");
  await expect(limits(page)).toBeHidden();
});

test("Undo brings back a target that has died, with its other targets", async ({ page, open }) => {
  await openBoard(page, open);
  await clickHex(page, "7,6");
  await button(page, "More targets and limits").click();
  await button(page.getByRole("group", { name: "Also kill" }), /^Troll Whelp/).click();
  await expect(plan(page)).toContainText("You kill Orcish Grunt and Troll Whelp");
  const both = await plan(page).textContent();
  await button(page, "Remove unit").click();
  await expect(plan(page)).toContainText("You kill Troll Whelp");
  await button(page, "Undo").click();
  await expect(plan(page)).toHaveText(both);
});

test("lines form a tree, have values, survive a reload, and can be removed", async ({ page, open }) => {
  await openBoard(page, open, DUELS);
  for (const hex of ["4,1", "3,1"]) {
    await clickHex(page, hex);
    await button(page, "Remove unit").click();
    await expect(piece(page, hex)).toHaveCount(0);
    if (hex === "4,1") await button(page, "Undo").click();
    await planned(page);
  }
  await page.reload();
  await expect(tried(page)).toHaveText(["Start", "Orcish Grunt on 3,1 is removed"]);
  await expect(page.locator(".piece")).toHaveCount(4);
  await button(page, "2 lines").click();
  const lines = page.getByRole("group", { name: "Lines" });
  await expect(lines.locator(".figure")).toHaveCount(3);
  const values = await lines.locator(".figure").allTextContents();
  const [start, withoutOurs, withoutTheirs] = values.map((text) => Number.parseFloat(text.replace("−", "-")));
  expect(withoutOurs).toBeLessThan(start);
  expect(withoutTheirs).toBeGreaterThan(withoutOurs);

  await button(lines, /^Spearman on 4,1/).click();
  await expect(piece(page, "3,1")).toBeAttached();
  await expect(piece(page, "4,1")).toHaveCount(0);
  await button(lines, /^Remove Spearman/).click();
  await expect(page.locator(".piece")).toHaveCount(5);
  await expect(button(page, "1 line")).toBeVisible();
  await button(page, "Put it back").click();
  await expect(button(page, "2 lines")).toBeVisible();

  await button(page, "Forget this file").click();
  await expect(page.locator(".turn")).toContainText("An example");
  expect(await page.evaluate(() => localStorage.getItem("skirmish:lines:1"))).toBeNull();
  await button(page, "Undo").click();
  await expect(button(page, "2 lines")).toBeVisible();
});

test("lines stored in the first format open, without a change that the game refuses", async ({ page, open }) => {
  const hex = (x, y) => ({ x, y });
  const units = [[hex(6, 4), "Spearman", [36, 0, 5]]];
  const changes = [
    [0, [{ Move: { from: hex(6, 4), to: hex(7, 4) } }]],
    [1, ["EndTurn"]],
    [0, [{ Remove: { hex: hex(2, 2) } }]],
  ];
  const stored = [{ start: { turn: 4, playing: 1, viewer: 1, gold: 7, units }, changes, now: 1 }];
  await open();
  await page.evaluate((text) => localStorage.setItem("skirmish:lines:1", text), JSON.stringify(stored));
  await openBoard(page, open, meadow(`gold=7\n${unit("Spearman", "6,4")}`, ""));
  await expect(tried(page)).toHaveText(["Start", "Spearman to 7,4", "Side 1 ends the turn"]);
  await expect(piece(page, "7,4")).toBeAttached();
  await expect(page.getByRole("alert")).toHaveText("Some of your earlier lines could not be played again.");
});

test("recruits and recalls are ranked in one sortable table, and a plan buys them", async ({ page, open }) => {
  const waiting = unit("Swordsman", "", "name=Bert\nexperience=9") + unit("Bowman", "", "name=Cole\nexperience=30");
  const ours = `gold=45\nrecruit=Heavy Infantryman,Spearman\n${unit("Lieutenant", "1,4", "canrecruit=yes")}${waiting}`;
  await openBoard(page, open, meadow(ours, unit("Skeleton", "12,2") + unit("Skeleton", "12,6")));
  await button(page, /^Recruits and recalls/).click();
  const table = rows(page, "Recruits and recalls");
  const names = () => table.locator("b").allTextContents();
  await expect(table).toHaveCount(4);
  // Skeletons shrug off spears and arrows, and break under a mace.
  expect((await names()).indexOf("Heavy Infantryman")).toBeLessThan((await names()).indexOf("Spearman"));
  await button(page, "XP").click();
  await expect(cells(table.first())).toHaveText([/Bowman Cole/, /^\d+%$/, "20", "30/35", "1", "33", "Skeleton"]);
  await button(page, "Cost").click();
  await button(page, "Cost").click();
  await expect(table.first()).toContainText("Spearman new recruit");
  await button(table, /^Swordsman/).click();
  await expect(page.getByRole("group", { name: "Open Swordsman in" })).toBeVisible();

  await expect(answer(page)).toContainText("bring in 2 units");
  await button(page, "Follow it").click();
  await expect(page.locator(".piece")).toHaveCount(5);
  await expect(page.locator(".turn")).toContainText(/ · \d+ gold/);
  await expect(page.locator(".turn")).not.toContainText("45 gold");
});

test("who would advance is named, and takes the type that is chosen", async ({ page, open }) => {
  const ours = unit("Spearman", "6,4", "experience=36") + unit("Bowman", "1,1");
  await openBoard(page, open, meadow(ours, unit("Orcish Grunt", "7,4", "hitpoints=6")));
  await clickHex(page, "7,4");
  await expect(page.locator(".advancing")).toHaveText("Would advance by this kill: Spearman.");
  await link(page.locator(".advancing"), "Spearman").click();
  await button(page, "Advancements").click();
  const table = page.getByRole("table", { name: "Advancements" });
  await expect(table.locator("thead b")).toHaveText(["Javelineer", "Pikeman", "Swordsman"]);
  await expect(cells(table.locator("tbody tr").first())).toHaveText(["HP", "48", "55", "55"]);
  await expect(table.getByText("Plans choose this")).toHaveCount(1);

  await button(page, "Close").click();
  await planned(page);
  await expect(steps(page).first()).toContainText("may advance to");
  await button(page, "Follow it").click();
  const fight = card(page, "The fight");
  await button(fight, "Javelineer").click();
  await expect(button(fight, "Javelineer")).toHaveAttribute("aria-pressed", "true");
  await button(fight.getByRole("group", { name: "Orcish Grunt" }), /^Dies/).click();
  await expect(button(card(page, "Units"), /^Javelineer/)).toContainText("48 of 48 HP");
});

test("a widget plans without a worker, and a puzzle gives no advice", async ({ page, show }) => {
  await show("widget", "view=game");
  await expect(answer(page)).toContainText("The best plan: kill");
  expect(page.workers()).toEqual([]);
  await show("widget", "view=game&hide=plan");
  await button(page, /^Orcish Grunt/).click();
  await button(page, "Remove unit").click();
  await button(page, "1 line").click();
  await expect(page.getByRole("group", { name: "Lines" }).getByRole("listitem")).toHaveCount(2);
  await expect(page.locator(".advice, .arrow, .sentence, .line-list .figure")).toHaveCount(0);
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

for (const colorScheme of ["light", "dark"]) {
  test(`the plan is accessible and fits a phone in the ${colorScheme} theme`, async ({ page, open }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 360, height: 740 });
    const expectSound = async () => {
      expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
    };
    await openBoard(page, open);
    await button(page, /^Recruits and recalls/).click();
    await expect(rows(page, "Recruits and recalls")).toHaveCount(8);
    await expectSound();
    await button(page, "Follow it").click();
    await expect(button(page, "Roll the dice")).toBeEnabled();
    await expectSound();
    await button(page, "Roll the dice").click();
    await expect(tried(page).last()).toHaveText(/^From/);
    await button(page, "1 line").click();
    await planned(page);
    await expect(page.locator(".line-list .figure")).toHaveCount(2);
    await expectSound();
  });
}
