//! Writes a special, an ability or a weapon in the game's markup.

use super::markup::{Markup, is_word};
use skirmish_combat::Role;
use skirmish_combat::rules::{
    Affects, Filter, Operand, Operation, Overwrites, PlaceTest, PoisonTreatment, Quantity, Rule, Target,
};
use skirmish_combat::rules::{Tunnel, UnitFilter, UnitTest, Weapon, Whose};
use skirmish_text::message;
use std::sync::Arc;

impl Markup {
    fn arithmetic(&mut self, rule: &Rule) {
        for (operation, operand) in &rule.operations {
            let key = Operation::KEYS.iter().find(|(_, own)| own == operation).map_or("", |(key, _)| key);
            match operand {
                Operand::Number(number) => self.key(key, number),
                Operand::Formula(formula) => self.key(key, format!("({formula})")),
            }
        }
        let is_swarm = rule.changes == Quantity::Swarm;
        self.key_if(if is_swarm { "swarm_attacks_min" } else { "min_value" }, rule.min);
        self.key_if(if is_swarm { "swarm_attacks_max" } else { "max_value" }, rule.max);
        self.key_if("cumulative", rule.cumulative.then_some("yes"));
        self.list("apply_to", &rule.damage_types);
        self.key_if("replacement_type", rule.replacement_type.as_ref());
        self.key_if("alternative_type", rule.alternative_type.as_ref());
        self.key_if("type", rule.raises.as_ref());
        self.key_if("poison", rule.poison.map(|care| if care == PoisonTreatment::Cures { "cured" } else { "slowed" }));
        self.key_if(
            "overwrite_specials",
            rule.overwrites.map(|whose| if whose == Overwrites::OneSide { "one_side" } else { "both_sides" }),
        );
        self.key_if("active_on", rule.active_on.map(|role| if role == Role::Attacker { "offense" } else { "defense" }));
        match rule.apply_to {
            Target::Own => {}
            Target::Opponent => self.key("apply_to", "opponent"),
            Target::Both => self.key("apply_to", "both"),
            Target::Attacker => self.key("apply_to", "attacker"),
            Target::Defender => self.key("apply_to", "defender"),
        }
        if let Some([least, most]) = rule.base_within {
            self.block("filter_base_value", |out| {
                out.key_if("greater_than_equal_to", (least != i32::MIN).then_some(least));
                out.key_if("less_than_equal_to", (most != i32::MAX).then_some(most));
            });
        }
    }

    /// The tests of a unit's neighbours that stand directly in a rule.
    fn surroundings(&mut self, filter: &UnitFilter) {
        let Filter::All(parts) = filter else { return };
        for part in parts {
            match part {
                Filter::Is(UnitTest::Place(PlaceTest::Neighbours(around))) if around.needs_all => {
                    self.around("filter_adjacent", around)
                }
                Filter::Is(UnitTest::Place(PlaceTest::NeighbouringHexes(around))) => {
                    self.around("filter_adjacent_location", around)
                }
                _ => {}
            }
        }
    }

    /// Writes a rule's conditions on the fighters and their weapons. `own_tag` is the tag of the filter for its holder.
    fn fighters(&mut self, rule: &Rule, own_tag: &str) {
        let weapons =
            |whose| rule.weapons.iter().filter(move |(own, _)| *own == whose).map(|(_, filter)| filter.clone());
        let weapon = |out: &mut Self, tag, whose| {
            weapons(whose).reduce(|one, other| Filter::All(vec![one, other])).inspect(|all| out.filter_tag(tag, all))
        };
        if !rule.changes.is_special() {
            self.has_gap |= !rule.fighters.is_empty();
            weapon(self, "filter_weapon", Whose::Own);
            weapon(self, "filter_second_weapon", Whose::Opponent);
            return;
        }
        let tags = [
            (Whose::Own, own_tag),
            (Whose::Opponent, "filter_opponent"),
            (Whose::Attacker, "filter_attacker"),
            (Whose::Defender, "filter_defender"),
        ];
        for (whose, tag) in tags {
            let filters = rule.fighters.iter().filter(|(own, _)| *own == whose).map(|(_, filter)| filter.clone());
            self.tag(tag, |out| {
                out.filter(&Filter::All(filters.collect()));
                weapon(out, "filter_weapon", whose);
            });
        }
    }

    fn reach(&mut self, Affects { spares_owner, owner_if, neighbours, side, allies, enemies }: &Affects) {
        self.key_if("affect_self", spares_owner.then_some("no"));
        self.key_if(
            "affect_allies",
            (!neighbours.is_empty() && side == allies).then_some(if *side { "yes" } else { "no" }),
        );
        self.key_if("affect_enemies", enemies.then_some("yes"));
        self.tag("filter_self", |out| out.filter(owner_if));
        for reached in neighbours {
            self.block("affect_adjacent", |out| {
                out.directions(if reached.directions.len() < 6 { &reached.directions } else { &[] });
                out.tag("filter", |out| out.filter(&reached.filter));
            });
        }
    }

    fn tunnel(&mut self, tunnel: &Tunnel) {
        self.block("tunnel", |out| {
            out.flag("always_visible", tunnel.is_always_visible);
            out.flag("pass_allied_units", tunnel.passes_allies);
            out.filter_tag("filter", &tunnel.traveller);
            out.filter_tag("source", &tunnel.source);
            out.filter_tag("target", &tunnel.target);
        });
    }

    /// Writes a special or an ability. One that cannot be written whole is left out, with a note.
    fn rule(&mut self, rule: &Rule, is_ability: bool) {
        if let Some(call) = rule.macro_call.as_ref().filter(|call| call.split([' ', '.']).all(is_word)) {
            return self.line(&format!("{{{call}}}"));
        }
        let usual_tag = Quantity::TAGS.iter().find(|(_, own)| *own == rule.changes).map_or("dummy", |(tag, _)| tag);
        let (start, had_gap) = (self.text.len(), std::mem::replace(&mut self.has_gap, rule.unsupported.is_some()));
        self.block(if is_word(&rule.tag) { &rule.tag } else { usual_tag }, |out| {
            out.key("id", rule.game_id());
            out.key_if("name", (!rule.is_hidden).then(|| rule.label()));
            out.arithmetic(rule);
            if is_ability {
                out.reach(&rule.affects);
                out.tag("filter", |out| out.filter(&rule.works_if));
                out.surroundings(&rule.works_if);
            } else {
                rule.fighters.iter().for_each(|(_, filter)| out.surroundings(filter));
            }
            out.fighters(rule, if is_ability { "filter_student" } else { "filter_self" });
            rule.tunnels.iter().for_each(|tunnel| out.tunnel(tunnel));
        });
        if std::mem::replace(&mut self.has_gap, had_gap)
            || matches!(rule.changes, Quantity::LocalLight | Quantity::LiminalPeak)
        {
            self.text.truncate(start);
            self.notes.push(message!("“{rule}” is left out: copy it from where it is defined.", rule = rule.label()));
        } else if rule.changes == Quantity::Nothing {
            self.notes.extend(rule.permanent_note().map(|note| note.message()));
        }
    }

    pub(super) fn abilities(&mut self, rules: &[Arc<Rule>]) {
        self.tag("abilities", |out| rules.iter().for_each(|rule| out.rule(rule, true)));
    }

    pub(super) fn specials(&mut self, rules: &[Arc<Rule>]) {
        rules.iter().for_each(|rule| self.rule(rule, false));
    }

    /// The keys and tags of an `[attack]`.
    pub(super) fn weapon(&mut self, weapon: &Weapon) {
        let usual = <Weapon>::default();
        self.key("name", &weapon.id);
        self.key("description", weapon.name());
        self.key("type", &weapon.damage_type);
        self.key("range", &weapon.range);
        self.key("damage", weapon.damage);
        self.key("number", weapon.strikes);
        for (key, own, usual) in [
            ("accuracy", weapon.accuracy, 0),
            ("parry", weapon.parry, 0),
            ("movement_used", weapon.movement_used, usual.movement_used),
            ("attacks_used", weapon.attacks_used, usual.attacks_used),
        ] {
            self.key_if(key, (own != usual).then_some(own));
        }
        self.key_if("attack_weight", weapon.never_attacks.then_some(0));
        self.key_if("defense_weight", weapon.never_answers.then_some(0));
        self.tag("specials", |out| out.specials(&weapon.specials));
    }
}
