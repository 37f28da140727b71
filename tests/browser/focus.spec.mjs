// When the control that was used goes away, the focus stays near its place.
import { answer, button, expect, test } from "./fixtures.mjs";
import { card, drawSlowly, GAUNTLET, settled } from "./steps.mjs";

const GRUNT = "attacker=Spearman&attacker-hp=18&defender=Orcish+Grunt&defender-hp=14";
const ASSAULT = "view=assault&attacker=Mage&attacker2=Thief&defender=Troll&defender-hp=20";
const MAGE = "view=matchups&attacker=Mage&defenders=all";

// A link, the name of a button that goes when it is pressed, and what must hold the focus then.
const GOING = [
  [`${GRUNT}&attacker-weapon1-strikes=5`, /^Undo Strikes/, "#attacker-strikes"],
  [`${GRUNT}&attacker-weapon1-strikes=5`, "Undo the changes to Spear", ".attacker .weapons"],
  [`${GRUNT}&attacker-weapon=javelin`, "Let the game choose", ".attacker .weapons"],
  [`${GRUNT}&open=what-if&pin=${encodeURIComponent(GRUNT)}`, "Unpin", ".what-if"],
  ["atacker=Mage&defender=Troll", "Use “attacker”", "main"],
  ["atacker=Mage&defender=Troll", "Dismiss", "main"],
  [`${GRUNT}&attacker-xp=lots`, "Clear it", "main"],
  [GRUNT, "Other values", ".setting"],
  [ASSAULT, "Remove attacker 2", ".fighters"],
  [`${GRUNT}&enemy=Troll&open=next-turn`, "Remove enemy 1", ".next-turn"],
  [GAUNTLET, "Remove monster 3", ".monsters"],
  [`${GAUNTLET}&hero2-hp=9&hero2-att=9&hero2-def=9&hero2-pot=0&open=builds`, "Remove Build 2", ".fold.builds"],
];

// Each move must wait for the drawing, however long that takes.
test.beforeEach(({ page }) => drawSlowly(page));

async function press(control) {
  await control.focus();
  await control.press("Enter");
}

for (const [link, name, near] of GOING) {
  test(`the focus stays near after ${name}`, async ({ page, open }) => {
    await open(link);
    await press(button(page, name));
    await expect(button(page, name)).toHaveCount(0);
    await expect(page.locator(`${near}:focus-within`)).toHaveCount(1);
  });
}

test("mending a unit's name focuses its field", async ({ page, open }) => {
  await open("attacker=Speerman&defender=Troll");
  await press(button(card(page, "Attacker"), "Use “Spearman”"));
  await expect(page.locator("#attacker")).toHaveValue("Spearman");
  await expect(page.locator("#attacker")).toBeFocused();
});

test("the focus stays in the best order after it is used", async ({ page, open }) => {
  await open(ASSAULT);
  await settled(page);
  await press(button(page, "Use this order"));
  await expect(page.getByText("No order kills more often than yours.")).toBeVisible();
  await expect(button(page, "Use this order")).toBeFocused();
});

test("the focus stays in a pager at its end", async ({ page, open }) => {
  await open(MAGE);
  await press(button(page, "Later opponents"));
  await press(button(page, "Earlier opponents"));
  await expect(button(page, "Earlier opponents")).toBeDisabled();
  await expect(button(page, "Later opponents")).toBeFocused();
});

test("the focus stays in the card after going on from an outcome", async ({ page, open }) => {
  await open("attacker=Spearman&defender=Orcish+Grunt");
  await press(button(card(page, "Defender"), "24 HP"));
  await press(page.getByRole("group", { name: "Continue from here" }).getByRole("button").first());
  await expect(page.locator("#defender-hp")).toHaveValue("24");
  await settled(page);
  await expect(card(page, "Defender").locator(":focus")).toHaveCount(1);
});

test("after a cell has opened its fight, and after the way back, Space presses nothing", async ({ page, open }) => {
  await open("view=matchups&attackers=Loyalists&defenders=Northerners");
  for (const [control, told] of [
    [/Bowman attacks Troll Whelp/, "Troll Whelp"],
    [/Back to the matchups/, "Best against Northerners"],
  ]) {
    await press(button(page, control));
    await expect(answer(page)).toContainText(told);
    await expect(page.locator("main")).toBeFocused();
    await page.keyboard.press("Space");
    await expect(answer(page)).toContainText(told);
  }
});

const ADDING = {
  "an assault": [ASSAULT, "Add another attacker", "#attacker3"],
  "a fight": [GRUNT, "Add another attacker", "#attacker2"],
  "the next turn": [`${GRUNT}&open=next-turn`, "Add an enemy", "#enemy"],
  "a gauntlet": [GAUNTLET, "Add another monster", "#monster4-hp"],
};
for (const [where, [link, name, field]] of Object.entries(ADDING)) {
  test(`a fighter added to ${where} takes the focus`, async ({ page, open }) => {
    await open(link);
    await press(button(page, name));
    await expect(page.locator(field)).toBeFocused();
  });
}

test("the focus follows an attacker that is moved", async ({ page, open }) => {
  await open(ASSAULT);
  await press(button(page, "Move attacker 1 later"));
  await expect(page.locator("#attacker2")).toHaveValue("Mage");
  await expect(button(page, "Move attacker 2 earlier")).toBeFocused();
});

test("Escape closes Browse, from its button and from within", async ({ page, open }) => {
  await open(GRUNT);
  const [browse, shelf] = [button(card(page, "Attacker"), "Browse"), page.getByLabel("Faction or race")];
  for (const from of [browse, shelf]) {
    await press(browse);
    await expect(shelf).toBeVisible();
    await from.press("Escape");
    await expect(shelf).toHaveCount(0);
    await expect(browse).toBeFocused();
  }
});

test("Browse closes when the focus goes elsewhere, and leaves it there", async ({ page, open }) => {
  await open(GRUNT);
  await button(card(page, "Attacker"), "Browse").click();
  await expect(page.getByLabel("Faction or race")).toBeVisible();
  await page.locator("#defender-hp").click();
  await expect(page.getByLabel("Faction or race")).toHaveCount(0);
  await expect(page.locator("#defender-hp")).toBeFocused();
});
