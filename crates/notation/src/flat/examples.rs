//! What stands in for a side that a link or an embed leaves out. Stored links rely on these, so they never change.

use super::key::Owner;
use super::options::View;
use super::params::Params;

pub const FIGHT_EXAMPLE: &str = "attacker=Spearman&attacker-hp=18&defender=Orcish+Grunt&defender-hp=14";
pub const ASSAULT_EXAMPLE: &str = "view=assault&attacker=Horseman&attacker-hp=20&attacker2=Spearman&attacker2-hp=18\
    &attacker3=Elvish+Shaman&defender=Orcish+Grunt&defender-hp=30";
const HERO_EXAMPLE: &str = "hero-hp=30&hero-att=9&hero-def=8&hero-pot=2&monster-hp=50&monster-att=7&monster-def=11";

impl Params {
    /// Fills in whatever the current view needs and has no keys for.
    pub fn add_examples(&mut self) {
        match self.view() {
            View::Hero => self.fill_owners(HERO_EXAMPLE, [Owner::HERO, Owner::MONSTER]),
            View::Matchups => {
                for (one, group, faction) in
                    [(Owner::ATTACKER, "attackers", "Loyalists"), (Owner::DEFENDER, "defenders", "Northerners")]
                {
                    if self.get(group).is_none() && !self.describes(one) {
                        self.set(group, faction);
                    }
                }
            }
            view @ (View::Fight | View::Assault) => {
                let sides = [(Owner::ATTACKER, "Spearman"), (Owner::DEFENDER, "Orcish Grunt")];
                if self.count(Owner::ATTACKER) == 0 && !self.has(Owner::DEFENDER) {
                    return self.merge(&Self::from_link(if view == View::Fight {
                        FIGHT_EXAMPLE
                    } else {
                        ASSAULT_EXAMPLE
                    }));
                }
                for (side, unit) in sides {
                    if !self.describes(side) {
                        self.set(&side.key(""), unit);
                    }
                }
            }
        }
    }

    /// Whether the keys say who the fighter is, and not only where it stands.
    fn describes(&self, fighter: Owner) -> bool {
        self.parts(fighter).iter().any(|(part, _)| !matches!(*part, "terrain" | "traits"))
    }

    fn fill_owners(&mut self, example: &str, owners: [Owner; 2]) {
        let example = Self::from_link(example);
        for owner in owners {
            if !self.has(owner) {
                self.copy_from(&example, owner, owner);
            }
        }
    }
}
