//! The Balance view's state: one unit against an era's recruits.

use super::ViewState;
use crate::flat::{FlatKey, Keys, Kind, Opt, Writer, options, slug};
use crate::state::{FighterForm, Part, Roster};
use skirmish_combat::rules::Id;
use std::rc::Rc;

pub const MOST_WEIGHT: i64 = 100;

/// Each kind of hex, by the terrains that it counts as, with its weight.
pub type Mix = Vec<(Vec<Id>, u32)>;

#[derive(Clone, Debug, PartialEq)]
pub struct BalanceState {
    pub roster: Roster,
    pub fighter: Rc<FighterForm>,
    /// The era's name is kept as typed, since it may be an add-on's. Without one, the core's first era is used.
    pub era: Option<String>,
    /// The mix of terrain that takes the place of the usual one.
    pub mix: Option<Mix>,
    pub open: Vec<Part>,
}

impl ViewState for BalanceState {
    fn uses(key: &FlatKey, _: &Keys) -> bool {
        match key {
            FlatKey::Fighter(owner, _) => owner.kind == Kind::Unit,
            _ => matches!(key, FlatKey::Option(Opt::Era | Opt::Mix | Opt::Campaign | Opt::Units)),
        }
    }

    fn read(keys: &mut Keys) -> Self {
        let rules = keys.roster.rules.clone();
        Self {
            roster: keys.roster.clone(),
            fighter: keys.fighter(Kind::Unit.into()),
            era: keys.get(&FlatKey::Option(Opt::Era)).map(str::to_owned),
            mix: keys
                .list(FlatKey::Option(Opt::Mix), &|item| options::weighted_terrain(item, &rules))
                .filter(|mix| !mix.is_empty()),
            open: keys.parts(Opt::Open).unwrap_or_default(),
        }
    }

    fn write(&self, writer: &mut Writer) {
        writer.fighter(Kind::Unit.into(), &self.fighter);
        writer.option(Opt::Era, self.era.clone());
        let spelt = |ground: &[Id]| ground.iter().map(|id| slug(id)).collect::<Vec<_>>().join("/");
        let weights = self.mix.iter().flatten().map(|(ground, weight)| format!("{}:{weight}", spelt(ground)));
        writer.option(Opt::Mix, Some(weights.collect::<Vec<_>>().join(",")));
        writer.open(&self.open, &[]);
    }

    fn roster(&self) -> Option<&Roster> {
        Some(&self.roster)
    }

    fn fighters(&self) -> Vec<&Rc<FighterForm>> {
        vec![&self.fighter]
    }

    fn roster_and_fighters_mut(&mut self) -> Option<(&mut Roster, Vec<&mut Rc<FighterForm>>)> {
        Some((&mut self.roster, vec![&mut self.fighter]))
    }

    fn reset_display(&mut self) {
        self.open.clear();
    }
}
