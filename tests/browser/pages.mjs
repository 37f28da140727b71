// A link to each kind of page.
export const PAGES = {
  fight:
    "attacker=Dwarvish+Ulfserker&attacker-damage=5&attacker-traits=strong&defender=Blood+Bat&enemy=Ghoul&pin=attacker%3DMage%26defender%3DThug&open=to-the-death,working,log,next-turn,what-if,paste",
  healthy: "attacker=Spearman&defender=Orcish+Grunt",
  faulty: "attacker=Spearman&attacker-hp=x&defender-hp=9&wrong=1",
  assault: "view=assault",
  heat: "view=matchups&attackers=Undead&defenders=Drakes&time=midnight",
  ranking: "view=matchups&attacker=Mage&defenders=all",
  hero: "view=hero&monster-hp=50&monster-att=7&monster-def=11&monster2-hp=90&monster2-att=9&monster2-def=3&open=log,changes,map,builds,paste",
  unit: "unit=Horseman&opponent=Ghoul",
  compact: "attacker=Dwarvish+Ulfserker&defender=Spearman&size=compact",
  help: "view=help",
};
