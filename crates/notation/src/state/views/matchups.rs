//! The Matchups view's state: many attackers against many defenders.

use super::ViewState;
use crate::flat::{FACTIONS, FlatKey, Keys, Kind, Opt, Owner, Writer, options};
use crate::state::{FighterForm, Roster, SettingForm, View};
use skirmish_combat::rules::Id;
use skirmish_combat::spec::{Key, Stat};
use skirmish_combat::{MAX_MATCHUPS, Result, Role, Ruleset};
use skirmish_text::{self as text, Word, words};
use std::rc::Rc;

words! {
    /// What a cell of the matchups shows.
    #[derive(Default)]
    Metric { #[default] Hp = "hp", Kill = "kill", Gold = "gold", Duel = "to-the-death" }
}

words! {
    /// What the matchups are sorted by. A table of many against many knows only the name and the total.
    Column {
        Name = "name", Attack = "attack", AttackKill = "attack-kill", AttackDies = "attack-dies", Defend = "defend",
        DefendKill = "defend-kill", DefendDies = "defend-dies", Total = "total",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sort {
    pub column: Column,
    pub is_descending: bool,
}

fn is_ground(key: &Key) -> bool {
    matches!(key, Key::Terrain | Key::Number(Stat::Defense))
}

/// One side of the matchups: a list of units, or else one fighter.
#[derive(Clone, Debug, PartialEq)]
pub struct MatchupSide {
    /// The factions, eras, races and units as typed, and the units that they make.
    pub list: Option<(String, Result<Vec<Id>>)>,
    /// Only the units that have one of these levels count. An empty list lets all of them count.
    pub levels: Vec<u32>,
    /// What holds for every unit of the list.
    pub shared: Rc<FighterForm>,
    pub single: Rc<FighterForm>,
}

impl MatchupSide {
    fn read(keys: &mut Keys, role: Role) -> Self {
        let (one, many) = (Owner::from(Kind::of(role)), Owner::from(Kind::list_of(role)));
        let list = keys.get(&many.key(Key::Unit)).or((!keys.describes(one)).then_some(FACTIONS[role]));
        let list = list.map(|typed| (typed.to_owned(), keys.roster.rules.group(typed)));
        // A list stands on the ground given for the single fighter, unless it has its own.
        let borrows_ground = list.is_some() && !keys.keys_of(many).any(|(key, _)| is_ground(key));
        let ground = keys.keys_of(one).filter(|(key, _)| borrows_ground && is_ground(key));
        let mut shared = keys.form(keys.keys_of(many).filter(|(key, _)| **key != Key::Unit).chain(ground));
        shared.settle_names(&keys.roster.rules);
        let single = if list.is_some() { keys.of_link("").fighter(one) } else { keys.fighter(one) };
        let levels = keys.list(FlatKey::Levels(many), &|typed| Ok(text::whole(typed, 0..=99)? as u32));
        Self { list, levels: levels.unwrap_or_default(), shared: Rc::new(shared), single }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct MatchupsState {
    pub roster: Roster,
    pub sides: [MatchupSide; 2],
    pub setting: Rc<SettingForm>,
    pub metric: Metric,
    pub sort: Option<Sort>,
    /// Whether each figure is the mean over the day's cycle.
    pub is_whole_day: bool,
    /// The first row and the first column in view, by index.
    pub first_shown: [usize; 2],
}

impl ViewState for MatchupsState {
    fn uses(key: &FlatKey, keys: &Keys) -> bool {
        use Opt::{Campaign, FirstColumn, FirstRow, Metric, Sort, Units, WholeDay};
        let has_list = |kind| keys.get(&Owner::from(kind).key(Key::Unit)).is_some();
        match key {
            FlatKey::Option(option) => {
                matches!(option, Metric | Sort | WholeDay | FirstRow | FirstColumn | Campaign | Units)
            }
            FlatKey::Levels(_) => true,
            FlatKey::Fighter(owner, key) => match owner.kind {
                Kind::Attacker => owner.number == 1 && (!has_list(Kind::Attackers) || is_ground(key)),
                Kind::Defender => !has_list(Kind::Defenders) || is_ground(key),
                Kind::Attackers | Kind::Defenders => {
                    has_list(owner.kind) || !keys.describes(owner.kind.single_fighter().into())
                }
                _ => false,
            },
            _ => key.is_setting_of_one_turn(),
        }
    }

    fn read(keys: &mut Keys) -> Self {
        Self {
            roster: keys.roster.clone(),
            sides: Role::BOTH.map(|role| MatchupSide::read(keys, role)),
            setting: Rc::new(keys.setting(View::Matchups)),
            metric: keys.option(Opt::Metric, Metric::parse).unwrap_or_default(),
            sort: keys.option(Opt::Sort, options::sort),
            is_whole_day: keys.option(Opt::WholeDay, text::switch) == Some(true),
            first_shown: [Opt::FirstRow, Opt::FirstColumn]
                .map(|key| keys.option(key, |typed| options::index(typed, MAX_MATCHUPS)).unwrap_or(0)),
        }
    }

    fn write(&self, writer: &mut Writer) {
        for role in Role::BOTH {
            let (side, many) = (&self.sides[role], Owner::from(Kind::list_of(role)));
            let Some((names, _)) = &side.list else {
                writer.fighter(Kind::of(role).into(), &side.single);
                continue;
            };
            writer.put(many.key(Key::Unit), &self.roster.rules.group_in_english(names));
            writer.put(FlatKey::Levels(many), &side.levels.iter().map(u32::to_string).collect::<Vec<_>>().join(","));
            writer.fighter(many, &side.shared);
        }
        writer.setting(&self.setting);
        writer.word(Opt::Metric, self.metric != Metric::Hp, self.metric.id());
        writer.option(
            Opt::Sort,
            self.sort.map(|sort| [if sort.is_descending { "-" } else { "" }, sort.column.id()].concat()),
        );
        writer.word(Opt::WholeDay, self.is_whole_day, "true");
        for (option, index) in [Opt::FirstRow, Opt::FirstColumn].into_iter().zip(self.first_shown) {
            writer.word(option, index > 0, &(index + 1).to_string());
        }
    }

    fn roster(&self) -> Option<&Roster> {
        Some(&self.roster)
    }

    fn fighters(&self) -> Vec<&Rc<FighterForm>> {
        self.sides.iter().map(|side| &side.single).collect()
    }

    fn roster_and_fighters_mut(&mut self) -> Option<(&mut Roster, Vec<&mut Rc<FighterForm>>)> {
        Some((&mut self.roster, self.sides.iter_mut().map(|side| &mut side.single).collect()))
    }

    fn reset_display(&mut self) {
        self.first_shown = [0; 2];
    }

    fn put_lists_in_english(&mut self, rules: &Ruleset) {
        for (names, _) in self.sides.iter_mut().filter_map(|side| side.list.as_mut()) {
            *names = rules.group_in_english(names);
        }
    }
}
