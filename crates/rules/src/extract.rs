//! Takes some unit types out of a ruleset, with all that they need, so that they can travel in a link.

use crate::layer::Listed;
use crate::{Id, Layer, Ruleset, UnitType};
use std::sync::Arc;

/// Copies the rule or AMLA with this name into `taken`, unless it is the core's. It gets a name that no campaign uses,
/// so that neither replaces the other, and `name` is updated to match.
fn take<T: Listed>(name: &mut Id, [known, core]: [&[Arc<T>]; 2], taken: &mut Vec<Arc<T>>) {
    let is_core = |thing: &Arc<T>| core.iter().any(|own| Arc::ptr_eq(own, thing));
    let Some(thing) = known.iter().find(|thing| thing.name() == name && !is_core(thing)) else { return };
    while !name.ends_with("_own")
        || taken.iter().any(|other| other.name() == name && **other != thing.renamed(name.clone()))
    {
        *name = format!("{name}_own").into();
    }
    taken.extend(taken.iter().all(|other| other.name() != name).then(|| thing.renamed(name.clone()).into()));
}

/// Adds to `taken` each needed item of `all` that is neither there already nor in `core`.
pub(crate) fn add<T: Clone + PartialEq>(taken: &mut Vec<T>, all: &[T], core: &[T], is_needed: impl Fn(&T) -> bool) {
    let new: Vec<T> =
        all.iter().filter(|item| is_needed(item) && !core.contains(item) && !taken.contains(item)).cloned().collect();
    taken.extend(new);
}

impl Layer {
    /// Adds these types of `rules` and those that they advance to, with all that they need and the core lacks. Whatever
    /// this layer has already stays.
    pub fn extract(&mut self, ids: &[Id], rules: &Ruleset, core: &Ruleset) {
        let (mut ids, mut next) = (ids.to_vec(), 0);
        while let Some(id) = ids.get(next).cloned() {
            next += 1;
            let is_new = |kind: &&Arc<UnitType>| core.unit(&id).is_none_or(|own| !Arc::ptr_eq(own, kind));
            let Some(first) = rules.unit(&id).filter(is_new).filter(|_| self.units.iter().all(|own| own.id != id))
            else {
                continue;
            };
            for kind in std::iter::once(first).chain(rules.variations(&id)) {
                ids.extend(kind.advances_to.iter().cloned());
                let kind = self.extract_type(kind, rules, core);
                self.units.push(kind);
            }
        }
        let Self { units, movetypes, races, damage_types, ranges, terrains, .. } = self;
        let is_used = |uses: &dyn Fn(&UnitType) -> bool| {
            units.iter().any(|kind| uses(kind) || kind.female.as_deref().is_some_and(uses))
        };
        // An add-on with a damage type of its own gives the core's movetypes a resistance to it.
        add(movetypes, &rules.movetypes, &core.movetypes, |(id, _)| {
            core.movetype(id).is_some() || is_used(&|kind| kind.movetype == *id)
        });
        add(races, &rules.races, &core.races, |race| is_used(&|kind| kind.race == race.id));
        add(damage_types, &rules.damage_types, &core.damage_types, |_| true);
        add(ranges, &rules.ranges, &core.ranges, |_| true);
        add(terrains, &rules.terrains, &core.terrains, |_| true);
    }

    fn extract_type(&mut self, kind: &UnitType, rules: &Ruleset, core: &Ruleset) -> Arc<UnitType> {
        let mut kind = kind.clone();
        kind.abilities.iter_mut().for_each(|name| take(name, [&rules.abilities, &core.abilities], &mut self.abilities));
        kind.amlas.iter_mut().for_each(|name| take(name, [&rules.amlas, &core.amlas], &mut self.amlas));
        for name in kind.weapons.iter_mut().flat_map(|weapon| &mut weapon.specials) {
            take(name, [&rules.specials, &core.specials], &mut self.specials);
        }
        // A fighter's spec names its traits, so these keep their names.
        let is_used = |name: &Id| kind.traits.contains(name) || kind.optional_traits.contains(name);
        add(&mut self.traits, &rules.traits, &core.traits, |one| is_used(&one.name));
        kind.female = kind.female.as_ref().map(|female| self.extract_type(female, rules, core));
        kind.into()
    }

    /// Adds these specials, abilities and traits of `rules`, where the core lacks them.
    pub fn extract_named(&mut self, [specials, abilities, traits]: [&[Id]; 3], rules: &Ruleset, core: &Ruleset) {
        add(&mut self.specials, &rules.specials, &core.specials, |rule| specials.contains(&rule.name));
        add(&mut self.abilities, &rules.abilities, &core.abilities, |rule| abilities.contains(&rule.name));
        add(&mut self.traits, &rules.traits, &core.traits, |one| traits.contains(&one.name));
    }
}
