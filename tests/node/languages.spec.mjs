import { expect, test } from "@playwright/test";
import { load } from "../../scripts/lib/build.mjs";

test("a loaded language's names work beside the English ones", async () => {
  const { api } = await load();
  const request = { attacker: "Копьеносец", defender: { unit: "兽人咕噜兵", terrain: ["丘陵"] }, time: "前半夜" };
  expect(() => api.fight(request)).toThrow();
  await Promise.all(["ru", "zh_CN", "pt-BR", "en-US"].map((code) => api.loadLanguage(code)));
  const english = { attacker: "Spearman", defender: { unit: "Orcish Grunt", terrain: "hills" }, time: "first watch" };
  expect(api.fight(request)).toEqual(api.fight(english));
  expect(api.matchups({ attackers: "Лоялисты", defenders: "法师" })).toEqual(
    api.matchups({ attackers: "Loyalists", defenders: "Mage" }),
  );
  expect(() => api.fight({ attacker: "Лучник", defender: "Mage" })).toThrow("could mean Bowman or Orcish Archer");
});

test("languages and campaigns load in either order", async () => {
  const { api } = await load();
  const campaign = "Heir_To_The_Throne";
  await api.loadLanguage("ru");
  await api.loadCampaign(campaign);
  await api.loadLanguage("zh-Hans");
  const english = api.fight({ attacker: "Delfador", defender: "Konrad", campaign });
  expect(api.fight({ attacker: "Делфадор", defender: "科纳德", campaign })).toEqual(english);
  expect(() => api.fight({ attacker: "Делфадор", defender: "Mage" })).toThrow("Делфадор");
});

test("results and errors stay in English", async () => {
  const { api } = await load();
  const fight = () => api.fight({ attacker: "Spearman", defender: "Troll", time: "morning" });
  const refused = () => api.fight({ attacker: { unit: "Spearman", hp: 0 }, defender: "Troll" });
  const english = fight();
  await api.loadLanguage("de");
  expect(fight()).toEqual(english);
  expect(refused).toThrow("Must be a whole number from 1 to 9,999, not “0”.");
});

test("an unknown language is refused with those there are", async () => {
  const { api } = await load();
  for (const code of ["tlh", "../campaigns/Liberty", undefined]) {
    await expect(api.loadLanguage(code)).rejects.toMatchObject({
      field: "lang",
      message: expect.stringContaining("zh_CN"),
    });
  }
});
