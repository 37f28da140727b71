//! The edits that the Matchups view makes.

use crate::edits::refit;
use crate::edits::{Edit, FighterAction, Loss, Scope, SettingAction};
use skirmish_combat::rules::Id;
use skirmish_combat::spec::{Change, EnemyOrder, Key, Stat};
use skirmish_combat::{FighterSpec, Role, Ruleset};
use skirmish_notation::flat::Kind;
use skirmish_notation::state::{FightState, FighterForm, Matchup, MatchupsState, Metric, Part, Sort, State, View};
use skirmish_text::mark;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum SideAction {
    /// Chooses a list from the menu. `None` is the single fighter.
    List(Option<String>),
    /// The text of the list's own field.
    TypeList(String),
    Levels(Vec<u32>),
    Ground(Vec<Id>),
    /// Sets one of the keys that hold for the whole list.
    Shared(Key, String),
    Single(FighterAction),
}

#[derive(Clone, Debug, PartialEq)]
pub enum MatchupsAction {
    Side(Role, SideAction),
    Setting(SettingAction),
    Metric(Metric),
    Sort(Option<Sort>),
    WholeDay(bool),
    /// The index of the first row, or of the first column, to show.
    Page(Role, usize),
    OpenFight(Box<[FighterSpec; 2]>),
}

impl Edit for MatchupsAction {
    fn loss(&self, all: &State, rules: &Ruleset) -> Option<Loss> {
        let state = &all.matchups;
        match self {
            Self::Side(role, SideAction::Single(action)) => {
                action.loss(&state.sides[*role].single, Kind::of(*role).into(), rules)
            }
            // The menu offers single names, so a list of several was typed.
            Self::Side(role, SideAction::List(_)) => state.sides[*role]
                .list
                .as_ref()
                .filter(|(names, _)| names.contains(','))
                .map(|_| Loss::Other(mark!("Replaced your list of units."))),
            Self::OpenFight(_) => Some(Loss::View),
            _ => None,
        }
    }

    fn apply(&self, all: &mut State, scope: &Scope) {
        let state = Rc::make_mut(&mut all.matchups);
        // After a change of the rows or of their order, the table starts from its first page.
        if matches!(
            self,
            Self::Side(_, SideAction::List(_) | SideAction::TypeList(_) | SideAction::Levels(_))
                | Self::Sort(_)
                | Self::Metric(_)
        ) {
            state.first_shown = [0; 2];
        }
        match self.clone() {
            Self::Side(role, action) => action.apply(state, role, scope),
            Self::Setting(action) => {
                action.apply(&mut state.setting);
                for (side, role) in state.sides.iter_mut().zip(Role::BOTH) {
                    refit(&mut side.single, Kind::of(role).into(), &state.setting.setting, scope.rules);
                }
            }
            Self::Metric(metric) => state.metric = metric,
            Self::Sort(sort) => state.sort = sort,
            Self::WholeDay(is_on) => state.is_whole_day = is_on,
            Self::Page(role, first) => state.first_shown[role] = first,
            Self::OpenFight(specs) => (all.fight, all.view) = (Rc::new(fight_of(state, *specs, scope)), View::Fight),
        }
    }
}

fn fight_of(state: &MatchupsState, specs: [FighterSpec; 2], scope: &Scope) -> FightState {
    let mut setting = state.setting.clone();
    SettingAction::EnemyOrder(EnemyOrder::Worst).apply(&mut setting);
    if state.is_whole_day && state.metric == Metric::Duel {
        SettingAction::Cycle(true).apply(&mut setting);
    }
    let fighters = specs.map(|spec| {
        let mut form = FighterForm::from(spec);
        form.settle_weapons(scope.rules);
        Rc::new(form)
    });
    let open = if state.metric == Metric::Duel { vec![Part::ToTheDeath] } else { Vec::new() };
    let (roster, matchup) = (state.roster.clone(), Matchup { fighters, setting });
    FightState { roster, matchup, enemies: Vec::new(), seed: None, sweep: None, pin: None, open }
}

impl SideAction {
    fn apply(self, state: &mut MatchupsState, role: Role, scope: &Scope) {
        let side = &mut state.sides[role];
        match self {
            Self::List(names) => side.list = names.map(|names| (names.clone(), scope.rules.group(&names))),
            Self::TypeList(names) => Self::List(Some(names)).apply(state, role, scope),
            Self::Levels(levels) => side.levels = levels,
            Self::Ground(ground) => {
                let shared = Rc::make_mut(&mut side.shared);
                shared.apply(Change::Terrain(ground));
                shared.apply(Change::Number(Stat::Defense, None));
            }
            Self::Shared(key, text) => Rc::make_mut(&mut side.shared).enter(key, &text, scope.rules),
            Self::Single(action) => {
                action.apply(&mut side.single, Kind::of(role).into(), &state.setting.setting, scope)
            }
        }
    }
}
