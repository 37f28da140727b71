import fs from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { clickHex, openSave, piece, plan, searched } from "./board.mjs";
import { button, cells, expect, rows, shared, test } from "./fixtures.mjs";

const read = (path) => fs.readFileSync(new URL(path, import.meta.url), "utf8");
const EXAMPLE = read("../../crates/session/example-replay.cfg");

const happening = (page) => page.locator(".happening");
const timeline = (page) => page.getByRole("slider", { name: "Timeline" });

async function watchExample(page, open) {
  await open("view=game");
  await button(page, "Watch an example replay").click();
  await expect(happening(page)).toHaveText("West (side 1) begins turn 1.");
}

async function watchFile(page, open, content) {
  await open("view=game");
  await searched(page);
  await openSave(page, content);
  await expect(happening(page)).toBeVisible();
}

async function press(page, name, times = 1) {
  for (let count = 0; count < times; count++) await button(page, name).click();
  await expect(page.locator(".watching")).toHaveAttribute("aria-busy", "false");
}

// Steps from the start of a turn to its first fight.
async function stepToFight(page) {
  while (!(await happening(page).textContent()).includes("attacks")) await press(page, "Next action");
}

test("a fight can be stepped through in both directions @main", async ({ page, open }) => {
  await watchExample(page, open);
  await press(page, "Next turn", 2);
  await stepToFight(page);
  const showsFight = async () => {
    await expect(happening(page)).toHaveText("Cavalryman attacks Troll Whelp.");
    await expect(rows(page, "Strikes").locator(".words")).toHaveText([
      "Cavalryman hits for 6",
      "Troll Whelp hits for 4",
      "Cavalryman hits for 6",
      "Troll Whelp misses",
      "Cavalryman hits for 6",
    ]);
    // Three hits of three at 60%, and one of two.
    await expect(page.locator(".ending")).toContainText(/Troll Whelp ends at 23 HP.*this ending is 10.4%/);
    await expect(page.locator(".played-fight .rolled")).toHaveCount(2);
    await expect(page.locator(".trail.latest.strike")).toHaveCount(1);
  };
  const health = () => piece(page, "13,5").locator(".hp-left rect").last().getAttribute("height");
  await showsFight();
  const wounded = await health();
  await press(page, "Previous action");
  await expect(happening(page)).toHaveText(/^Cavalryman moves from .* to 12,5.$/);
  await expect(page.locator(".battle-log")).toHaveCount(0);
  await expect(page.locator(".trail.latest .way")).toHaveCount(1);
  expect([Number(wounded) < 40, await health()]).toEqual([true, "40"]);
  await press(page, "Next action", 2);
  await press(page, "Previous action");
  await showsFight();
  expect(await health()).toBe(wounded);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

test("it plays, pauses, and follows the keyboard and the timeline", async ({ page, open }) => {
  await watchExample(page, open);
  await button(page, "Play").click();
  await expect(happening(page)).toContainText("Cavalryman is recruited");
  await button(page, "Pause").click();
  await expect(button(page, "Play")).toBeVisible();
  for (const [key, words] of [
    ["End", "The game ends in victory for West (side 1)."],
    ["ArrowLeft", "Mage attacks Orcish Warrior."],
    ["PageUp", "West (side 1) begins turn 17."],
    ["Shift+ArrowLeft", "East (side 2) begins turn 16."],
    ["Home", "West (side 1) begins turn 1."],
    ["ArrowRight", "Bowman is recruited on 2,4."],
    ["PageDown", "East (side 2) begins turn 1."],
  ]) {
    await timeline(page).press(key);
    await expect(happening(page)).toHaveText(words);
  }
  const { x, y, width, height } = await timeline(page).boundingBox();
  await page.mouse.move(x + 20, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width, y + height / 2, { steps: 8 });
  await page.mouse.up();
  await expect(happening(page)).toContainText("victory");
});

test("a side's view hides what it did not see, and chat comes at its turn as text", async ({ page, open }) => {
  await watchFile(page, open, EXAMPLE.replace("Good luck!", "<img src=x>"));
  await expect(cells(rows(page, "Players").first())).toHaveText(["West Loyalists", "80", "+2", "0"]);
  await expect(page.locator(".piece")).toHaveCount(2);
  await expect(page.locator(".chat li")).toHaveText(["Turn 1 West <img src=x>"]);
  await page.getByLabel("Show", { exact: true }).selectOption("2");
  await expect(page.locator(".piece")).toHaveCount(1);
  await expect(rows(page, "Players").first()).toContainText("hidden by fog");
  // The recruits of the other side are under fog, so there is no step for them.
  await press(page, "Next action");
  await expect(happening(page)).toHaveText("East (side 2) begins turn 1.");
  await expect(page.locator(".chat li")).toHaveCount(2);
});

test("the charts and the units' lives lead to their turns", async ({ page, open }) => {
  await watchExample(page, open);
  await button(page, /^Over the turns/).click();
  await expect(cells(rows(page, "Gold").last())).toHaveText(
    ["17", "6", "-1"].map((own) => RegExp(own.replace("-", "."))),
  );
  const chart = page.getByRole("img", { name: "Army value" });
  await chart.click();
  await expect(happening(page)).toHaveText(/West \(side 1\) begins turn [89]./);
  await button(page, /^Each unit's life/).click();
  const leader = rows(page, "Each unit's life").filter({ hasText: "Orcish Warrior" }).first();
  await button(leader, "Turn 17").click();
  await expect(page.locator(".ending")).toContainText("Orcish Warrior dies");
});

test("any moment opens as an analysis board, and leads back to the game", async ({ page, open }) => {
  await watchExample(page, open);
  await press(page, "Next turn", 4);
  await clickHex(page, "12,5");
  const analysis = page.locator(".analysis");
  await searched(page);
  await expect(plan(analysis)).toContainText("Cavalryman");
  await analysis.getByLabel("What if its HP were").fill("30");
  await button(analysis, "Set HP").click();
  await expect(analysis.locator(".tried")).toContainText("has 30 HP");
  const link = await shared(page, "Link");
  await button(page, "Back to the game").click();
  await expect(happening(page)).toHaveText("West (side 1) begins turn 3.");
  await expect(timeline(page)).toBeFocused();
  await open(link.split("#")[1]);
  await expect(page.locator(".turn")).toContainText("Turn 3");
  await expect(page.locator(".token-card")).toContainText("30 of 32 HP");
});

test("a moment is shared as a position, and a turn as a widget that plays @main", async ({ page, open, show }) => {
  await watchExample(page, open);
  await press(page, "Next turn", 2);
  await expect.poll(() => shared(page, "Link")).toMatch(/position=2/);
  await button(page, "Turns that play").click();
  await expect.poll(() => shared(page, "Link")).toMatch(/position=3/);
  const link = (await shared(page, "Link")).split("#")[1];
  await expect.poll(() => shared(page, "HTML div")).toContain("A replay of “The Ford”, turn 2.");
  for (const where of ["app", "widget"]) {
    await show(where, link);
    await expect(happening(page)).toHaveText("West (side 1) begins turn 2.");
    await expect(rows(page, "Players")).toHaveCount(2);
    await expect(page.locator(".chat li")).toHaveCount(0);
    await button(page, "Play").click();
    await expect(happening(page)).toContainText("moves");
    await timeline(page).press("Home");
    await expect(happening(page)).toContainText("begins");
    await stepToFight(page);
    await expect(page.locator(".ending")).toContainText("10.4%");
  }
});

test("a record that stops says so, and one that cannot start leaves the open game", async ({ page, open }) => {
  await watchFile(page, open, EXAMPLE.replace("tod=morning", "tod=dusk"));
  await expect(page.locator(".replay .notice")).toHaveText(/only as far as turn 2 of West .* another turn or time/);
  await openSave(page, EXAMPLE.replace("[init_side]side_number=1", "[init_side]side_number=7"), "broken");
  await expect(page.getByRole("alert")).toContainText("“broken” was not opened. The record does not fit the board");
  await expect(happening(page)).toHaveText("West (side 1) begins turn 1.");
});

test("an add-on is asked for only when a unit type is missing", async ({ page, open }) => {
  const withAddon = `${EXAMPLE}[multiplayer][addon]id=Ladder\n[/addon][/multiplayer]`;
  const asking = button(page, "Add the add-on that this save needs");
  await watchFile(page, open, withAddon);
  await expect(asking.or(page.locator(".notice, .caveats"))).toHaveCount(0);
  await openSave(page, withAddon.replace("[recruit]type=Cavalryman", "[recruit]type=Marsh Wader"));
  await expect(page.locator(".replay .notice")).toContainText(
    "“Marsh Wader” needs an add-on that is not loaded: Ladder",
  );
  await expect(asking).toBeVisible();
});

test("a save from the middle of a game shows its own side's history", async ({ page, open }) => {
  const start = EXAMPLE.slice(EXAMPLE.indexOf("[scenario]"), EXAMPLE.indexOf("[replay]"));
  const snapshot = start
    .replace("type=Lieutenant", "[unit]type=Lieutenant\nx,y=3,5\n[/unit]")
    .replace('type="Orcish Warrior"', "[unit]type=Orcish Warrior\nx,y=14,5\n[/unit]");
  const parts = [start.replaceAll("scenario]", "replay_start]"), snapshot.replaceAll("scenario]", "snapshot]")];
  await open("view=game");
  await openSave(page, `version=1.18.5\n${parts.join("")}[replay][command][init_side][/init_side][/command][/replay]`);
  await button(page, "Watch the game so far").click();
  await expect(happening(page)).toHaveText("West (side 1) begins turn 1.");
  await expect(page.locator(".watching .piece")).toHaveCount(1);
  await expect(page.locator("#replay-view, .replay .notice")).toHaveCount(0);
  await button(page, "Back to the saved position").click();
  await expect(page.locator(".turn")).toBeVisible();
});
