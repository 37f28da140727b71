// The board shows only what its viewer may see, and claims no more than its figures.

import { FORD, openSave, piece, planned, searched } from "./board.mjs";
import { button, expect, shared, test } from "./fixtures.mjs";

// The ford, with these keys for its two sides.
const ford = (north, south) =>
  FORD.replace("team_name=north", `team_name=north\n${north}`).replace("team_name=south", `team_name=south\n${south}`);
// The south sees all but the first column, where both units of the north stand.
const FOG = `fog=yes\nfog_data="${"|00000".repeat(2)}${"|11111".repeat(5)}"`;

async function openBoard(page, content, name) {
  await openSave(page, content, name);
  await expect(page.locator(".turn")).toContainText(name);
  await searched(page);
}

test("a save made in the AI's turn has the person's view", async ({ page, open }) => {
  await open("view=game");
  await openBoard(page, ford("controller=ai", `controller=human\n${FOG}`), "waiting");
  await expect(page.locator(".turn")).toContainText("Side 1 to move · as Side 2 sees it");
  await expect(page.locator(".turn")).toContainText("No enemy is in sight.");
  await expect(page.locator(".piece")).toHaveCount(2);
  await expect(piece(page, "5,1")).toBeVisible();
  await openBoard(page, ford("controller=ai", "controller=human"), "clear");
  await expect(page.locator(".turn")).toContainText("It is not your turn.");
});

test("the page asks which of two people the user is, remembers, and can be corrected", async ({ page, open }) => {
  const between = (north) =>
    ford(`controller=human\ncurrent_player="${north}"`, `controller=human\ncurrent_player=Bo\n${FOG}`);
  const question = page.getByRole("group", { name: "Which side do you play?" });
  await open("view=game");
  await openSave(page, between("<b>Al"), "duel");
  await expect(question.getByRole("button")).toHaveText(["<b>Al (side 1)", "Bo (side 2)"]);
  await expect(page.locator(".piece")).toHaveCount(0);
  await button(question, "Bo (side 2)").click();
  await expect(page.locator(".turn")).toContainText("as Bo (side 2) sees it");
  await expect(page.locator(".piece")).toHaveCount(2);

  await page.reload();
  await expect(page.locator(".turn")).toContainText("as Bo (side 2) sees it");
  await openBoard(page, between("<b>Al"), "next turn");
  await expect(page.locator(".piece")).toHaveCount(2);
  await page.getByText("You play Bo (side 2). Not you?").click();
  await button(page, "<b>Al (side 1)").click();
  await expect(piece(page, "1,2")).toBeVisible();
  await expect(piece(page, "5,1")).toHaveCount(0);

  await openSave(page, between("Cy"), "another opponent");
  await expect(question).toBeVisible();
});

test("a headline is no surer than its figures", async ({ page, open }) => {
  await open("view=game");
  await openBoard(page, FORD, "known");
  await expect(page.locator(".turn")).toContainText("No enemy in sight can kill any of yours.");
  await openBoard(page, FORD.replace('"Orcish Grunt"', "Stranger"), "unknown");
  await expect(page.locator(".turn")).toContainText("No danger was found. Not everything could be counted");
});

test("the text of a small board names only what is on it", async ({ page, open }) => {
  const row = `${"Gg, ".repeat(31)}Gg`;
  const unit = (type, x, hp) => `[unit]\ntype="${type}"\nx,y=${x},1\nhitpoints=${hp}\n[/unit]`;
  const sides = `[side]\n${unit("Spearman", 1, 36)}${unit("Spearman", 29, 36)}[/side][side]\n${unit("Orcish Grunt", 2, 1)}[/side]`;
  await open("view=game");
  await openBoard(page, `version=1.18.5\n[snapshot]\nmap_data="${row}\n${row}\n${row}"\n${sides}[/snapshot]`, "wide");
  expect(await shared(page, "Sentence")).toContain("Your best kill is Orcish Grunt");
  await page.getByLabel("Share only a small board").check();
  await expect(page.getByRole("group", { name: "What is shared" })).toContainText("It keeps what lies around 2,1");
  await expect(page.locator("#shared")).toHaveValue(/Your best kill is Orcish Grunt/);
  await planned(page);
  await button(page, /^Spearman.*29,1/).click();
  await expect(page.locator("#shared")).toHaveValue(/No enemy is in sight/);
});

test("a file without a position says that a link cannot hold it", async ({ page, open }) => {
  const statistics = FORD.match(/\[statistics\].*\[\/statistics\]/s)[0];
  await open("view=game");
  await openSave(page, `version=1.18.5\n${statistics}[carryover_sides_start][side][/side][/carryover_sides_start]`);
  await expect(page.getByText("A save from the start of a scenario")).toBeVisible();
  await button(page, /^Luck/).click();
  await expect(page.locator(".luck")).toContainText("Previous scenario");
  await button(page, "Share").click();
  await expect(page.getByRole("group", { name: "Share" })).toContainText("this file has none");
  await button(page, "Copy link").click();
  await expect(page.getByText("Copied, without your game")).toBeVisible();
});
