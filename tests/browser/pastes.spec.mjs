// A paste or a link is read rightly, or its fault is named.
import { answer, button, expect, rows, test } from "./fixtures.mjs";
import { settled } from "./steps.mjs";

const columns = (page) => page.locator("[id^=paste-column] option:checked");

async function expectMonster(page, values) {
  for (const [index, key] of ["name", "hp", "att", "def"].entries()) {
    await expect(page.locator(`#monster-${key}`)).toHaveValue(values[index]);
  }
}

test.describe("pasted monsters", () => {
  test.beforeEach(({ open }) => open("view=hero&open=paste"));

  test("are read by their header, which is shown and can be overruled", async ({ page }) => {
    await page.locator("#paste").fill("Name,Armor,Damage,HP\nRat,14,6,20");
    await expectMonster(page, ["Rat", "20", "6", "14"]);
    await expect(columns(page)).toHaveText(["Name", "DEF", "ATT", "HP"]);
    await page.getByLabel("Column 2: Armor").selectOption("ATT");
    await expect(columns(page)).toHaveText(["Name", "ATT", "DEF", "HP"]);
    await expectMonster(page, ["Rat", "20", "14", "6"]);
  });

  test("wait for the meaning of headings that are not known", async ({ page }) => {
    const before = await settled(page);
    await page.locator("#paste").fill("Nimi,Puolustus,Hyökkäys,Elämä\nRat,14,6,20");
    await expect(page.locator("#paste-message .error")).toContainText("Puolustus");
    await expect(answer(page)).toHaveText(before);
    for (const [heading, meaning] of Object.entries({ Nimi: "name", Puolustus: "DEF", Hyökkäys: "ATT", Elämä: "HP" })) {
      await page.getByLabel(heading).selectOption(meaning);
    }
    await expectMonster(page, ["Rat", "20", "6", "14"]);
  });

  test("may lie on their side", async ({ page }) => {
    await page.locator("#paste").fill("Name,Rat,Ogre\nHP,20,45\nDEF,8,9\nATT,6,7");
    await expectMonster(page, ["Rat", "20", "6", "8"]);
    await expect(rows(page, "Each monster's outcome").locator("th")).toHaveText(["Rat", "Ogre"]);
  });

  test("may be named Patt, or have slashes between their stats", async ({ page }) => {
    await page.locator("#paste").fill("Patt 30/8/12");
    await expectMonster(page, ["Patt", "30", "8", "12"]);
  });

  test("change nothing while a line is in doubt, and the line is named", async ({ page }) => {
    const before = await settled(page);
    const doubts = {
      "Rat,20,6,8\nDragon,,,": /Line 2, HP: This value is missing/,
      "Rat,TBD,TBD,TBD\nOgre,45,7,9": /Line 1, HP: Must be a whole number/,
      "Name,HP,ATT,DEF,Notes\nDragon,1,200,60,40,": /Line 2.*“1,200” could be one number or two/,
      "Rat\t20\t\t8\t5": /Line 1, ATT: This value is missing/,
      "Rat,20,6,8\nGrand Total,20,6,8": /Line 2.*looks like a total/,
    };
    for (const [text, message] of Object.entries(doubts)) {
      await page.locator("#paste").fill(text);
      await expect(page.locator("#paste-message .error")).toHaveText(message);
      await expect(answer(page)).toHaveText(before);
    }
  });
});

test.describe("pasted fighters", () => {
  test.beforeEach(({ open }) => open("open=paste"));

  test("are read by their header, which can be overruled", async ({ page }) => {
    await page.locator("#paste").fill("Unit,Life,Damage,Swings,Accuracy\nrifleman,20,20,1,50\nshaman,15,10,2,60");
    await expect(answer(page)).toHaveText("rifleman kills 50% of the time and dies 18% of the time.");
    await page.getByLabel("Column 2: Life").selectOption("damage");
    await expect(page.locator("#defender-hp")).toHaveValue("10");
    await expect(page.locator("#defender-damage")).toHaveValue("15");
  });

  test("have their fault told in the user's words", async ({ page }) => {
    await page.locator("#paste").fill("Unit,Life,Damage,Swings,Accuracy\nrifleman,20,20,1,150\nshaman,15,10,2,60");
    await expect(page.locator("#paste-message .error")).toHaveText(/^Line 2, Accuracy: /);
  });
});

test.describe("a link", () => {
  const LINK = "defender=Orcish+Grunt&defender-hp=14&attacker-traits=strong,quick&attacker=Mage";

  async function expectRead(page) {
    await expect(answer(page)).toContainText("The Mage kills");
    await expect(page.getByText(/^Mage: strong, quick/)).toBeVisible();
    await expect(page.locator("#defender-hp")).toHaveValue("14");
    await expect(page.locator(".notice, p.error")).toHaveCount(0);
  }

  test("is read from the query, and an edit of it survives a reload", async ({ page, site }) => {
    await page.goto(`${site.url}?${LINK}`);
    await expectRead(page);
    await page.locator("#defender-hp").fill("9");
    await expect(page).toHaveURL(/#.*defender-hp=9/);
    await page.reload();
    await expect(page.locator("#defender-hp")).toHaveValue("9");
    await expect(page.locator("#attacker")).toHaveValue("Mage");
  });

  const DAMAGED = {
    "a closing bracket": `${LINK}>`,
    "a curly quote": `${LINK}”`,
    "an ellipsis": `${LINK}…`,
    "a tracker": `${LINK}&utm_source=chat`,
    "a blog's ampersands": LINK.replaceAll("&", "&#038;"),
    "one escaped ampersand": LINK.replace("&", "%26"),
    "a comma escaped twice": LINK.replace(",", "%252c"),
    "two rounds of escaping": encodeURIComponent(encodeURIComponent(LINK)),
  };
  for (const [damage, link] of Object.entries(DAMAGED)) {
    test(`survives ${damage}`, async ({ page, open }) => {
      await open(link);
      await expectRead(page);
    });
  }

  test("with a misspelt key is mended by one click", async ({ page, open }) => {
    await open(LINK.replace("attacker=", "atacker="));
    await button(page.getByRole("alert"), "Use “attacker”").click();
    await expectRead(page);
    await expect(page).toHaveURL(/[#&]attacker=Mage/);
  });

  test("keeps a misspelt key's value through an edit and a reload", async ({ page, open }) => {
    await open("atacker=Mage&defender=Troll");
    await page.locator("#defender-hp").fill("9");
    await expect(page).toHaveURL(/defender-hp=9/);
    await page.reload();
    await button(page.getByRole("alert"), "Use “attacker”").click();
    await expect(page.locator("#attacker")).toHaveValue("Mage");
    await expect(page.locator("#defender-hp")).toHaveValue("9");
    await expect(page.locator("#attacker-hp")).toHaveValue("24");
  });
});
