//! Finds the simplest way to describe a board's units to the calculator, which gives a short link and a form that can
//! be edited. Each guess is checked against the board's own figures, and dropped if any of them differs.

use crate::Hex;
use skirmish_combat::rules::{Id, Profile, Rule, Status, Time};
use skirmish_combat::spec::WeaponChoice;
use skirmish_combat::{Fighter, FighterSpec, Ruleset, Setting, Side, fight};
use skirmish_game::{Fighters, MapUnit, View};
use skirmish_text::{Word, same_name};
use std::collections::BTreeSet;
use std::sync::Arc;

/// One guess at how to describe some units.
pub(crate) struct Candidate {
    pub specs: Vec<FighterSpec>,
    pub rules: Ruleset,
    pub setting: Setting,
}

impl Candidate {
    pub fn of(Fighters { specs, layer, setting }: &Fighters, core: &Ruleset) -> Self {
        Self { specs: specs.clone(), rules: core.with(layer.clone()), setting: *setting }
    }

    fn unit(&self, index: usize) -> Option<Fighter> {
        Fighter::new(&self.specs[index], &self.rules, &self.setting).ok()
    }

    /// Gives a fighter this defense. It is written into the spec only if the terrain gives another.
    fn set_defense(&mut self, index: usize, defense: Option<i32>) -> Option<()> {
        self.specs[index].defense = None;
        let own = self.unit(index)?.defense as i32;
        self.specs[index].defense = defense.filter(|&defense| defense != own);
        Some(())
    }

    fn odds(&self, weapon: usize) -> Option<[Side; 2]> {
        let attacker = FighterSpec { weapon: Some(WeaponChoice::Index(weapon)), ..self.specs[0].clone() };
        let odds = fight(&self.rules, [&attacker, &self.specs[1]], &self.setting).finish().ok()?;
        Some([odds.attacker, odds.defender])
    }
}

fn is_same(one: &Profile, other: &Profile) -> bool {
    let labels = |rules: &[Arc<Rule>]| rules.iter().map(|rule| rule.label().to_owned()).collect::<BTreeSet<_>>();
    let numbers = |own: &Profile| {
        let types = one.rules.damage_types.iter().chain(one.movetype.taken.keys()).chain(other.movetype.taken.keys());
        let defenses = one.rules.terrains.iter().map(|ground| own.movetype.defense(std::slice::from_ref(&ground.id)));
        let weapons = own.weapons.iter().map(|weapon| {
            let kinds = [weapon.range.clone(), weapon.damage_type.clone()];
            (weapon.damage, weapon.strikes, weapon.accuracy, weapon.parry, kinds, labels(&weapon.specials))
        });
        (
            (own.level, own.alignment, own.max_hp, own.max_xp, labels(&own.abilities)),
            types.map(|kind| own.resistance(kind)).collect::<Vec<_>>(),
            defenses.collect::<Vec<_>>(),
            weapons.collect::<Vec<_>>(),
        )
    };
    let has_all = |these: &Profile, those: &Profile| {
        these.statuses.iter().all(|status| those.has(status) || matches!(status, Status::Loyal | Status::Other(_)))
    };
    numbers(one) == numbers(other) && has_all(one, other) && has_all(other, one)
}

/// The setting with the board's time of day by name, if a time of that name has the same light.
pub(crate) fn by_name(setting: Setting, board: &View) -> Setting {
    let fits = |time: &&Time| same_name(time.id(), &board.time(None).name) && time.light() == setting.light();
    Time::ALL.iter().find(fits).map_or(setting, |&time| Setting { time: Some(time), light: None, ..setting })
}

/// Describes the units of `whole` as types of `rules` with traits, if that gives the same numbers.
pub(crate) fn plain(units: &[&MapUnit], whole: Candidate, rules: &Ruleset, xp_percent: i32) -> Option<Candidate> {
    let setting = Setting { xp_modifier: Some(xp_percent).filter(|&percent| percent != 100), ..whole.setting };
    let mut plain = Candidate { specs: Vec::new(), rules: rules.clone(), setting };
    for (index, unit) in units.iter().enumerate() {
        let kind = rules.unit(&unit.type_id().into())?;
        let is_optional = |name: &&Id| rules.trait_named(name).is_some() && !kind.traits.contains(name);
        plain.specs.push(FighterSpec {
            unit: Some(kind.id.clone()),
            variation: Some(unit.identity.variation.clone()).filter(|own| rules.find_variation(kind, own).is_ok()),
            traits: unit.trait_ids().filter(is_optional).cloned().collect(),
            hp: whole.specs[index].hp.filter(|&hp| hp != unit.max_hp as i32),
            xp: whole.specs[index].xp.filter(|&xp| xp > 0),
            ..whole.specs[index].clone()
        });
        plain.set_defense(index, whole.specs[index].defense)?;
        is_same(plain.unit(index)?.profile(), whole.unit(index)?.profile()).then_some(())?;
    }
    Some(plain)
}

/// Puts two fighters on these hexes, and looks for the form's switches that give the odds of `exact` with every weapon.
pub(crate) fn placed(
    mut candidate: Candidate,
    exact: &Candidate,
    board: &View,
    units: [&MapUnit; 2],
    hexes: [Hex; 2],
) -> Option<Candidate> {
    let wanted: Vec<_> = (0..units[0].weapons.len()).map(|weapon| exact.odds(weapon)).collect();
    wanted.iter().any(Option::is_some).then_some(())?;
    for index in [0, 1] {
        let mut terrain = board.ground(hexes[index])?.kinds();
        terrain.retain(|id| candidate.rules.terrains.iter().any(|known| known.id == *id));
        candidate.specs[index].terrain = terrain;
        candidate.specs[index].weapon.clone_from(&exact.specs[index].weapon);
        candidate.set_defense(index, exact.specs[index].defense)?;
    }
    let leaders = [0, 1].map(|index| {
        let beside = hexes[index].neighbours().into_iter().filter_map(|hex| Some(&board.units()[board.index_at(hex)?]));
        let leads = |other: &&MapUnit| {
            other.side == units[index].side && other.level > units[index].level && !other.abilities.is_empty()
        };
        beside.filter(leads).map(|leader| Some(leader.level as i32)).chain([None]).collect::<BTreeSet<_>>()
    });
    let lights = BTreeSet::from([(0, board.time(None).light), (1, exact.setting.light())]);
    let switches = [[false; 3], [true, false, false], [false, true, false], [false, false, true], [false, true, true]];
    for (_, light) in lights {
        candidate.setting = by_name(Setting { light: Some(light), time: None, ..candidate.setting }, board);
        for [flanking, attacker_lit, defender_lit] in switches {
            for levels in leaders[0].iter().flat_map(|&own| leaders[1].iter().map(move |&theirs| [own, theirs])) {
                let [attacker, defender] = &mut candidate.specs[..] else { return None };
                (attacker.flanking, attacker.illuminated, defender.illuminated) =
                    (flanking, attacker_lit, defender_lit);
                [attacker.leader_level, defender.leader_level] = levels;
                if wanted.iter().enumerate().all(|(weapon, wanted)| candidate.odds(weapon) == *wanted) {
                    return Some(candidate);
                }
            }
        }
    }
    None
}
