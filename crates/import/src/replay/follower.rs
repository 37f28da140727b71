//! Carries out a record's commands, one by one.

use super::Source;
use super::planned::{self, PlannedAdvancements};
use super::random::Random;
use super::reason::{Followed, Reason};
use super::record::{Detail, Entry, Order};
use super::script::{Script, Trigger};
use crate::heroes::Heroes;
use skirmish_game::{
    Action, Controller, Economy, Hex, History, MapUnit, Problem, RecordedGame, Remark, Stop, StopsFor,
};
use skirmish_rules::{Identity, Note, Profile};
use skirmish_wml::Node;
use std::collections::BTreeMap;

/// The most work of one command and of a whole record, in the steps of a [`skirmish_game::Budget`]. The end of a turn
/// in a crowded game takes a hundredth of the first, and 200 turns of nine sides a tenth of the second.
const MAX_COMMAND_WORK: usize = 20_000_000;
const MAX_WORK: usize = 2_000_000_000;

pub(super) struct Follower<'a> {
    pub source: &'a Source,
    /// The entries after the present one.
    pub entries: &'a [Entry],
    /// The details of the present order.
    pub details: &'a [Detail],
    /// How many of its advancements have been taken.
    pub choices: usize,
    /// Whether a script has asked a player a question during it.
    pub has_asked: bool,
    pub game: RecordedGame,
    pub heroes: Heroes,
    pub history: History,
    pub random: Random,
    pub script: Script,
    pub planned: PlannedAdvancements,
    /// The names that are known for units, by their ids.
    pub names: BTreeMap<String, String>,
    /// The number of the newest unit.
    pub last_unit: i32,
    /// The hexes that the map names. A side's starting hex has its number for a name.
    pub starts: BTreeMap<String, Hex>,
    /// The markup of the sides as the game began.
    pub sides: Vec<Node>,
    /// Whether the start of a side's turn heals. The very first one does not.
    pub heals: bool,
    /// Whether the next side to begin is the first of its turn.
    pub is_new_turn: bool,
    /// Whether the side to move has begun its turn and not yet ended it.
    pub is_in_turn: bool,
    /// The work of all commands before the present one.
    pub work: usize,
}

impl<'a> Follower<'a> {
    pub fn follow(mut self) -> History {
        if let Err(reason) = self.follow_entries().and_then(|()| self.finish()) {
            let (turn, side) = (self.game.turn(), self.playing());
            self.history.stopped =
                Some(Stop { turn, side, lacks_type: reason.lacks_type(), reason: reason.words(self.source) });
        }
        self.history
    }

    pub fn playing(&self) -> usize {
        self.game.side_to_move().number
    }

    pub fn economy(&mut self, side: usize) -> Followed<&mut Economy> {
        Ok(self.game.side_mut(side)?.economy.get_or_insert_default())
    }

    /// Adds a note to this position and all later ones.
    pub fn note(&mut self, note: Note) {
        let notes = &self.game.scenario().notes;
        if !notes.contains(&note) && notes.len() < 100 {
            self.game.scenario_mut().notes.insert(note);
        }
    }

    pub fn check_work(&self) -> Followed {
        let is_too_much = self.game.work > MAX_COMMAND_WORK || self.work > MAX_WORK;
        if is_too_much { Err(Problem::HistoryTooLarge.into()) } else { Ok(()) }
    }

    pub fn next_order(&self) -> Option<&'a Order> {
        self.entries.iter().find_map(|entry| if let Entry::Order(order, ..) = entry { Some(order) } else { None })
    }

    fn follow_entries(&mut self) -> Followed {
        while let Some((entry, later)) = self.entries.split_first() {
            self.entries = later;
            match entry {
                Entry::Order(order, side, details) => match self.carry_out(order, *side, details) {
                    // A player often leaves through a script's menu item. Nothing is played after it, so the game
                    // ends as it stood.
                    Err(Reason::Script(_)) if matches!(order, Order::Event(..)) && self.next_order().is_none() => {
                        let last = self.history.game_at(self.history.steps().len().saturating_sub(1));
                        last.into_iter().for_each(|game| self.game.return_to(game));
                    }
                    result => result?,
                },
                Entry::Remark(remark) => self.history.remark(Remark::clone(remark))?,
                Entry::TeamLabel(label) => {
                    let is_ally = |&other: &usize| label.side.is_some_and(|side| !self.game.are_enemies(side, other));
                    let readers = Some((1..=self.game.sides().len()).filter(is_ally).collect());
                    self.history.remark(Remark { readers, ..Remark::clone(label) })?;
                }
                Entry::Rename(hex, name) => self.rename(*hex, name)?,
                Entry::Surrender(side) => self.record(Action::Surrender(*side))?,
            }
            self.game.work += 10 * self.game.units().len() + self.game.map().area() / 8;
            self.check_work()?;
            self.work += std::mem::take(&mut self.game.work);
        }
        Ok(())
    }

    /// Adds a step to the history, which starts with the first side's turn.
    fn record(&mut self, action: Action) -> Followed {
        if action == Action::TurnBegins || !self.history.steps().is_empty() {
            self.history.push(action, &self.game)?;
        }
        Ok(())
    }

    fn finish(&mut self) -> Followed {
        let winners = self.game.winners();
        match &self.source.snapshot {
            Some(snapshot) if !snapshot.agrees_with(&self.game) => return Err(Reason::OtherSnapshot),
            Some(snapshot) => self.game.return_to(snapshot.game.clone()),
            None => self.game.scenario_mut().is_over = !winners.is_empty(),
        }
        self.record(Action::End { winners: if self.game.scenario().is_over { winners } else { Vec::new() } })
    }

    /// Carries an order out, checks it against its details, and only then records it.
    fn carry_out(&mut self, order: &Order, side: Option<usize>, details: &'a [Detail]) -> Followed {
        (self.details, self.choices, self.has_asked) = (details, 0, false);
        let seeds = details.iter().filter_map(|own| if let Detail::Seed(seed) = own { Some(*seed) } else { None });
        self.random.begin_command(seeds);
        let is_in_order = match order {
            Order::Start => self.history.steps().is_empty(),
            Order::BeginTurn(_) => !self.is_in_turn,
            Order::EndTurn(_) => self.is_in_turn,
            _ => self.is_in_turn && side.is_none_or(|side| side == self.playing()),
        };
        is_in_order.then_some(()).ok_or(Reason::OutOfTurn)?;
        let action = match order {
            Order::Start => self.start_scenario().map(|()| None)?,
            Order::BeginTurn(side) => self.begin_turn(*side).map(|()| Some(Action::TurnBegins))?,
            Order::EndTurn(next) => self.end_turn(*next).map(|()| None)?,
            Order::Move(path, stops_for) => Some(self.walk(path, *stops_for)?),
            Order::Attack(attack) => Some(self.fight(attack)?),
            Order::Recruit(id, hexes) => Some(self.recruit(id, *hexes)?),
            Order::Recall(id, hexes) => Some(self.recall(id, *hexes)?),
            Order::Dismiss(id) => Some(Action::Dismiss(self.waiting_unit(id)?.type_name().to_owned())),
            Order::Event(name, hex) => self.raise(name, *hex).map(|()| Some(Action::Other))?,
            Order::DelayShroud(is_delayed) => {
                self.game.delay_shroud(*is_delayed);
                None
            }
            Order::UpdateShroud => {
                self.game.update_shroud();
                None
            }
            Order::Unknown(tag) => return Err(Reason::Script(format!("[{tag}]"))),
        };
        if !matches!(order, Order::Start) {
            self.game.free_villages_of_losers();
        }
        self.check_totals()?;
        self.check_work()?;
        action.map_or(Ok(()), |action| self.record(action))
    }

    fn check_totals(&mut self) -> Followed {
        let (mut last_count, mut all_draws, mut choices) = (None, None, 0);
        for detail in self.details {
            match *detail {
                Detail::Totals { next_unit, draws } => {
                    (last_count, all_draws) = (Some(next_unit), Some(draws.saturating_add(all_draws.unwrap_or(0))));
                }
                Detail::Choice(_) => choices += 1,
                _ => {}
            }
        }
        if last_count.is_some_and(|next| next != self.last_unit + 1) {
            return Err(Reason::OtherUnitCount);
        } else if choices > self.choices {
            return Err(Reason::OtherAdvancement);
        }
        self.random.finish_command(all_draws, self.script.has_unknown_code)
    }

    /// Fires events that concern no unit, in this order.
    fn fire_all(&mut self, names: &[&str]) -> Followed {
        names.iter().try_for_each(|name| self.fire(name, Trigger::default()).map(drop))
    }

    fn start_scenario(&mut self) -> Followed {
        self.script.variables.set_number("turn_number", self.game.turn())?;
        self.fire_all(&["preload"])?;
        for hex in Vec::from_iter(self.game.units().iter().map(|unit| unit.hex)) {
            self.fire("unit_placed", Trigger::at(hex))?;
        }
        self.fire_all(&["prestart"])?;
        (1..=self.game.sides().len()).for_each(|side| self.game.renew_fog(side));
        self.fire_all(&["start"])
    }

    fn begin_turn(&mut self, side: Option<usize>) -> Followed {
        let (side, turn) = (side.unwrap_or(self.playing()), self.game.turn());
        self.game.pass_to(side, turn)?;
        self.is_in_turn = true;
        self.script.variables.set_number("side_number", side as i32)?;
        self.script.variables.set_number("turn_number", turn)?;
        if std::mem::take(&mut self.is_new_turn) {
            self.fire_all(&[&format!("turn_{turn}"), "new_turn"])?;
        }
        let (of_side, of_both) = (format!("side_{side}_turn"), format!("side_{side}_turn_{turn}"));
        self.fire_all(&["side_turn", &of_side, &format!("side_turn_{turn}"), &of_both])?;
        if let Some(note) = self.game.start_side_turn(std::mem::replace(&mut self.heals, true)).pop_first() {
            return Err(Reason::Rule(note));
        }
        for start in ["turn", &of_side, &format!("turn_{turn}"), &of_both] {
            self.fire_all(&[&format!("{start}_refresh")])?;
        }
        self.game.renew_fog(side);
        Ok(())
    }

    fn end_turn(&mut self, next: Option<usize>) -> Followed {
        let (side, turn) = (self.playing(), self.game.turn());
        self.game.finish_side_turn();
        let (of_side, of_both) = (format!("side_{side}_turn"), format!("side_{side}_turn_{turn}"));
        for start in ["side_turn", &of_side, &format!("side_turn_{turn}"), &of_both] {
            self.fire_all(&[&format!("{start}_end")])?;
        }
        self.game.renew_fog(side);
        self.is_in_turn = false;

        let (next, sides) = (next.unwrap_or(side + 1), self.game.sides());
        let mut playing = sides.iter().filter(|own| own.controller != Controller::Nobody).map(|own| own.number);
        let by_rule = playing.clone().find(|&own| own >= next).or(playing.next()).unwrap_or(side);
        let recorded = if let Some(Order::BeginTurn(side)) = self.next_order() { Some(*side) } else { None };
        let begun = recorded.flatten().unwrap_or(by_rule);
        self.is_new_turn = begun < next;
        if self.is_new_turn {
            self.random.begin_part();
            self.fire_all(&["turn_end", &format!("turn_{turn}_end")])?;
        }
        // Without another turn in the record, the game ends as this side left it.
        if recorded.is_some() {
            let is_time_over = self.is_new_turn && self.game.is_last_turn();
            self.game.pass_to(begun, turn + i32::from(self.is_new_turn))?;
            if is_time_over {
                self.random.begin_part();
                self.fire_all(&["time_over"])?;
            }
        }
        Ok(())
    }

    fn walk(&mut self, path: &[Hex], stops_for: StopsFor) -> Followed<Action> {
        let recorded =
            self.details.iter().find_map(|own| if let Detail::MoveEnd(hex) = own { Some(*hex) } else { None });
        let owners: Vec<_> = path.iter().map(|&hex| self.game.owner(hex)).collect();
        let (path, interruption) = self.game.walk(path, stops_for, recorded)?;
        let (from, to) = (path[0], path[path.len() - 1]);
        if recorded.is_some_and(|hex| hex != to) {
            return Err(Reason::MoveEndsElsewhere(from));
        } else if self.plans().next().is_some() {
            return Err(Reason::Script(planned::LUA_NAME.to_owned()));
        }
        self.pass_over(&path)?;
        let has_event = self.game.owner(to) != owners[path.len() - 1] && self.fire("capture", Trigger::at(to))?;
        if self.fire("moveto", Trigger::between([to, from]))? || has_event {
            // An event makes the move final, and a final move always clears the shroud.
            self.game.update_shroud();
        }
        self.notice_sightings()?;
        Ok(Action::Move { path, interruption })
    }

    fn recruit(&mut self, id: &str, hexes: [Hex; 2]) -> Followed<Action> {
        let mut markup = Node::new("unit");
        markup.set("type", id);
        markup.set("random_gender", "yes");
        let unit = self.make_unit(markup, self.playing())?;
        self.check_draws()?;
        let cost = self.game.scenario().rules.unit(&id.into()).map_or(0, |kind| kind.cost as i32);
        self.planned.renew(&unit);
        self.bring_in(unit, hexes, cost, "recruit")?;
        self.follow_plans(hexes[0]);
        // Drawing a random number makes every earlier move final.
        if self.details.iter().any(|own| matches!(own, Detail::Seed(_))) {
            self.game.update_shroud();
        }
        Ok(Action::Recruit(hexes[0]))
    }

    fn waiting_unit(&mut self, id: &str) -> Followed<MapUnit> {
        Ok(self.take_from_recall_list(self.playing(), id).ok_or_else(|| Problem::NotRecruitable(id.to_owned()))?)
    }

    fn recall(&mut self, id: &str, hexes: [Hex; 2]) -> Followed<Action> {
        let unit = self.waiting_unit(id)?;
        let saved = self.sides.iter().flat_map(|side| side.all("unit")).find(|own| own.text("id") == id);
        let own_cost = saved.and_then(|own| own.int("recall_cost")).filter(|&cost| cost >= 0);
        let cost = own_cost.unwrap_or(self.economy(unit.side)?.recall_cost);
        self.bring_in(unit, hexes, cost, "recall").map(|()| Action::Recall(hexes[0]))
    }

    fn bring_in(&mut self, unit: MapUnit, hexes: [Hex; 2], cost: i32, event: &str) -> Followed {
        self.game.pay_and_place(unit, hexes[0], cost)?;
        self.fire("unit_placed", Trigger::at(hexes[0]))?;
        self.fire(&format!("pre{event}"), Trigger::between(hexes))?;
        self.fire(event, Trigger::between(hexes))?;
        self.notice_sightings()
    }

    /// A server's record can end just after a command, without the seed that belongs to it.
    pub fn check_draws(&self) -> Followed {
        self.random.check_draws().map_err(|reason| if self.next_order().is_none() { Reason::CutShort } else { reason })
    }

    /// The players' answers to the questions that scripts asked during the present order.
    pub fn answers(&self) -> impl Iterator<Item = &'a Node> + use<'a> {
        self.details.iter().filter_map(|own| if let Detail::Input(node) = own { Some(&**node) } else { None })
    }

    fn plans(&self) -> impl Iterator<Item = &'a Node> + use<'a> {
        self.answers().filter(|answer| planned::is_plan(answer))
    }

    /// Takes the present order's plans for the advancement of the unit on a hex.
    pub fn follow_plans(&mut self, hex: Hex) {
        for (answer, unit) in self.plans().filter_map(|answer| Some((answer, self.game.unit_on(hex)?))) {
            self.planned.plan(answer, unit, self.game.units());
        }
    }

    /// Fires an event that a player has raised.
    fn raise(&mut self, name: &str, hex: Hex) -> Followed {
        let name = name.replace(' ', "_");
        if name == planned::MENU_EVENT {
            self.follow_plans(hex);
        } else if !self.fire(&name, Trigger::at(hex))? && self.script.has_code_that_changes_game() {
            return Err(Reason::Script(name));
        }
        Ok(())
    }

    fn rename(&mut self, hex: Hex, name: &str) -> Followed {
        let Some(unit) = self.game.unit_on(hex) else { return Ok(()) };
        let mut profile = Profile::clone(&unit.profile);
        profile.identity = Identity { name: name.to_owned(), ..Identity::clone(&unit.identity) }.into();
        Ok(self.game.set_unit(unit.with_unit(unit.with_profile(profile)))?)
    }
}
