//! The edits that the Hero view makes.

use crate::edits::{Arrange, Edit, Entry, Loss, Scope, toggle};
use skirmish_combat::Ruleset;
use skirmish_hero::Stat;
use skirmish_notation::flat::Kind;
use skirmish_notation::state::{
    HERO_STATS, HeroState, MAX_BUILDS, MAX_MONSTERS, MONSTER_STATS, POTION_STATS, Part, StatForm, State,
};
use skirmish_text::mark;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum StatAction {
    Name(String),
    Enter(Stat, Entry),
}

#[derive(Clone, Debug, PartialEq)]
pub enum HeroAction {
    /// The hero who fights is at index 0, and the other builds follow.
    Hero(usize, StatAction),
    Monster(usize, StatAction),
    Builds(Arrange),
    Monsters(Arrange),
    AddMonster,
    /// Sets some stats: the hero's, or those of the monster at this index, which stays the one analysed.
    Try(usize, Vec<(Stat, i64)>),
    Restored(bool),
    Against(usize),
    /// Chooses the stat for an axis of the map: 0 is the horizontal one, and 1 the vertical.
    MapAxis(usize, Stat),
    PastePuzzle(Box<StatForm>),
    PasteMonsters(Vec<StatForm>),
    Toggle(Part),
}

impl StatAction {
    fn apply(self, form: &mut Rc<StatForm>) {
        match self {
            Self::Name(name) => Rc::make_mut(form).name = name,
            Self::Enter(stat, Entry::Number(value)) => Rc::make_mut(form).set(stat, value),
            Self::Enter(stat, Entry::Text(text)) => Rc::make_mut(form).enter(stat, &text),
        }
    }
}

fn part_of(whole: &StatForm, stats: &[Stat]) -> Rc<StatForm> {
    let mut part = StatForm::default();
    stats.iter().for_each(|&stat| part.set(stat, whole.value(stat)));
    Rc::new(part)
}

impl Edit for HeroAction {
    fn loss(&self, _: &State, _: &Ruleset) -> Option<Loss> {
        match self {
            Self::Builds(arrange) => arrange.loss(Kind::Hero),
            Self::Monsters(arrange) => arrange.loss(Kind::Monster),
            Self::Try(..) => Some(Loss::Repeated(mark!("Replaced the stats that you had set."))),
            Self::PastePuzzle(_) | Self::PasteMonsters(_) => Some(Loss::PASTED),
            _ => None,
        }
    }

    fn apply(&self, all: &mut State, _: &Scope) {
        self.clone().apply_to(Rc::make_mut(&mut all.hero));
    }
}

impl HeroAction {
    fn apply_to(self, state: &mut HeroState) {
        match self {
            Self::Hero(_, action @ StatAction::Enter(Stat::PotionHeal | Stat::PotionAt, _)) => {
                action.apply(&mut state.potions)
            }
            Self::Hero(index, action) if index < state.heroes.len() => action.apply(&mut state.heroes[index]),
            Self::Monster(index, action) if index < state.monsters.len() => action.apply(&mut state.monsters[index]),
            Self::Hero(..) | Self::Monster(..) => {}
            Self::Builds(arrange) => {
                arrange.apply(&mut state.heroes);
                state.heroes.truncate(MAX_BUILDS);
            }
            Self::Monsters(arrange) => {
                state.against = state.against.and_then(|index| arrange.follow(index, state.monsters.len()));
                arrange.apply(&mut state.monsters);
                state.monsters.truncate(MAX_MONSTERS);
            }
            Self::AddMonster => state.monsters.extend(state.monsters.last().map(|last| part_of(last, MONSTER_STATS))),
            Self::Try(monster, values) => {
                state.against = (state.monsters.len() > 1).then_some(monster);
                for (stat, value) in values {
                    let action = StatAction::Enter(stat, Entry::Number(Some(value)));
                    if stat.is_monsters() { Self::Monster(monster, action) } else { Self::Hero(0, action) }
                        .apply_to(state);
                }
            }
            Self::Restored(is_on) => state.is_restored = is_on,
            Self::Against(index) => state.against = Some(index),
            Self::MapAxis(axis, stat) => state.map[axis] = Some(stat),
            Self::PastePuzzle(whole) => {
                (state.heroes[0], state.potions) = (part_of(&whole, HERO_STATS), part_of(&whole, POTION_STATS));
                (state.monsters, state.against) = (vec![part_of(&whole, MONSTER_STATS)], None);
            }
            Self::PasteMonsters(monsters) => {
                (state.monsters, state.against) = (monsters.into_iter().map(Rc::new).collect(), None)
            }
            Self::Toggle(part) => toggle(&mut state.open, part),
        }
    }
}
