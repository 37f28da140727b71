//! A small interpreter for a scenario's events.
//!
//! It carries out the actions that maps commonly use. An action that it cannot carry out is skipped if it can only show
//! something or set variables, and those variables then count as unknown. Any other stops the history.

mod actions;
mod board;
mod conditions;
mod harmless;
mod lua;
mod variables;

pub(super) use variables::Variables;

use super::follower::Follower;
use super::reason::{Followed, Reason};
use skirmish_game::Hex;
use skirmish_rules::{Answer, unsupported};
use skirmish_wml::Node;
use std::cell::Cell;
use std::collections::BTreeSet;
use std::rc::Rc;

/// Limits how deep events and blocks of actions lie within each other.
const MAX_NESTING: usize = 60;
const MAX_HANDLERS: usize = 5000;

/// What an event is about: its first and its second hex, and in a fight the weapons of the units on them.
#[derive(Clone, Copy, Default)]
pub(super) struct Trigger {
    pub hexes: [Option<Hex>; 2],
    pub weapons: [Option<usize>; 2],
}

impl Trigger {
    pub fn at(hex: Hex) -> Self {
        Self { hexes: [Some(hex), None], ..Self::default() }
    }

    pub fn between(hexes: [Hex; 2]) -> Self {
        Self { hexes: hexes.map(Some), ..Self::default() }
    }

    pub fn reversed(mut self) -> Self {
        self.hexes.reverse();
        self.weapons.reverse();
        self
    }
}

/// One `[event]`.
struct Handler {
    /// The names that it answers to, with underscores for spaces.
    names: Vec<String>,
    markup: Node,
    priority: f64,
    is_removed: Cell<bool>,
}

pub(super) struct Script {
    pub variables: Variables,
    /// Whether the game has loaded Lua code that is not run here.
    pub has_unknown_code: bool,
    /// Whether leaders with four moves become quick, unless a variable says otherwise.
    is_single_match: bool,
    handlers: Vec<Rc<Handler>>,
    lua: lua::Definitions,
    /// The ids of the objects that can be taken only once, and have been.
    used_objects: BTreeSet<String>,
    /// What the running event is about.
    trigger: Trigger,
    nesting: usize,
}

impl Script {
    pub fn new(variables: Variables, is_single_match: bool) -> Self {
        let (has_unknown_code, handlers, lua, used_objects, trigger, nesting) = Default::default();
        Self { variables, has_unknown_code, is_single_match, handlers, lua, used_objects, trigger, nesting }
    }

    pub fn has_code_that_changes_game(&self) -> bool {
        !self.lua.changing.is_empty()
    }

    fn remove_handlers(&mut self, is_removed: impl Fn(&Handler) -> bool) {
        self.handlers.iter().filter(|own| is_removed(own)).for_each(|own| own.is_removed.set(true));
        self.handlers.retain(|own| !own.is_removed.get());
    }

    fn add_handler(&mut self, markup: Node) -> Followed {
        let id = markup.given("id");
        if markup.is("remove") {
            self.remove_handlers(|own| markup.list("id").any(|id| id == own.markup.text("id")));
        } else if self.handlers.len() == MAX_HANDLERS {
            return Err(Reason::Script("[event]".to_owned()));
        } else if id.is_none() || self.handlers.iter().all(|own| own.markup.given("id") != id) {
            let names = markup.list("name").take(50).map(|name| name.replace(' ', "_")).collect();
            let priority = markup.number("priority").unwrap_or(0.0);
            let place = self.handlers.partition_point(|own| own.priority >= priority);
            self.handlers.insert(place, Handler { names, markup, priority, is_removed: false.into() }.into());
        }
        Ok(())
    }

    /// Adds the event that a menu item fires.
    fn add_menu_item(&mut self, item: &Node) -> Followed {
        let Some(mut event) = item.child("command").cloned() else { return Ok(()) };
        let name = format!("menu item {}", item.text("id"));
        self.remove_handlers(|own| own.markup.text("id") == name);
        for (key, value) in [("name", &name[..]), ("id", &name), ("first_time_only", "no")] {
            event.set(key, value);
        }
        self.add_handler(event)
    }
}

impl Follower<'_> {
    pub(in crate::replay) fn load_scripts(&mut self, scenario: &Node) -> Followed {
        let used = scenario.all("used_items").flat_map(Node::pairs);
        self.script.used_objects.extend(used.map(|(id, _)| id.to_owned()));
        scenario.children.iter().try_for_each(|child| match &*child.tag {
            "event" => self.script.add_handler(child.clone()),
            "menu_item" => self.script.add_menu_item(child),
            "lua" => self.run_lua(child),
            _ => Ok(()),
        })
    }

    fn handlers_of(&mut self, name: &str) -> Vec<Rc<Handler>> {
        let Script { handlers, variables, .. } = &self.script;
        let is_named = |own: &String| {
            own == name || own.contains('$') && variables.fill(own).is_ok_and(|own| own.replace(' ', "_") == name)
        };
        self.game.work += handlers.len();
        handlers.iter().filter(|own| own.names.iter().any(is_named)).cloned().collect()
    }

    /// Runs the events with this name. Returns whether there was any whose filters passed.
    pub(in crate::replay) fn fire(&mut self, name: &str, trigger: Trigger) -> Followed<bool> {
        let (outer, mut has_run) = (self.script.trigger, false);
        for handler in self.handlers_of(name) {
            if handler.is_removed.get() {
                continue;
            }
            self.set_trigger(trigger)?;
            let passes = self.event_passes(&handler.markup);
            if passes == Ok(true) && handler.markup.flag("first_time_only") != Some(false) {
                self.script.remove_handlers(|own| std::ptr::eq(own, &*handler));
            }
            has_run |= passes == Ok(true);
            let run = passes.map_err(Reason::from).and_then(|passes| match passes {
                true => self.run_all(&handler.markup),
                false => Ok(()),
            });
            run.or_else(|reason| self.skip_event(&handler.markup, reason))?;
        }
        if self.script.nesting > 0 {
            self.set_trigger(outer)?;
        }
        self.check_work().map(|()| has_run)
    }

    /// Deals with events that the game runs at a moment which is not modelled, such as between two strikes. They are
    /// skipped if that is harmless, unless their filters rule them out.
    pub(in crate::replay) fn fire_out_of_step(&mut self, name: &str, trigger: Option<Trigger>) -> Followed {
        for handler in self.handlers_of(name) {
            let may_pass: Answer = match trigger {
                Some(trigger) => self.set_trigger(trigger).map(|()| self.event_passes(&handler.markup))?,
                None => unsupported(name),
            };
            if may_pass != Ok(false) {
                self.skip_event(&handler.markup, Reason::Script(name.replace('_', " ")))?;
            }
        }
        self.check_work()
    }

    /// Deals with the events of the hexes that a unit has left and entered. It stands on the last of them by now.
    pub(in crate::replay) fn pass_over(&mut self, path: &[Hex]) -> Followed {
        for (name, hexes) in [("exit_hex", &path[..path.len() - 1]), ("enter_hex", &path[1..])] {
            for handler in self.handlers_of(name) {
                if hexes.iter().any(|&hex| self.may_pass_on(&handler.markup, path[path.len() - 1], hex)) {
                    self.skip_event(&handler.markup, Reason::Script(name.replace('_', " ")))?;
                }
            }
        }
        Ok(())
    }

    /// Deals with the events that run when one unit sights another. When that happens is not worked out, so each that
    /// could concern a unit in another side's sight counts as one that may run.
    pub(in crate::replay) fn notice_sightings(&mut self) -> Followed {
        for handler in self.handlers_of("sighted") {
            if self.may_be_sighted(&handler.markup) {
                self.skip_event(&handler.markup, Reason::Script("sighted".to_owned()))?;
            }
        }
        Ok(())
    }

    /// Sets the variables that tell an event what it is about.
    fn set_trigger(&mut self, trigger: Trigger) -> Followed {
        self.script.trigger = trigger;
        for (hex, [x, y, unit]) in trigger.hexes.into_iter().zip([["x1", "y1", "unit"], ["x2", "y2", "second_unit"]]) {
            let variables = &mut self.script.variables;
            variables.set_number(x, hex.unwrap_or_default().x)?;
            variables.set_number(y, hex.unwrap_or_default().y)?;
            let stored = hex.and_then(|hex| self.game.unit_on(hex)).map(variables::stored_unit);
            variables.set_list(unit, Vec::from_iter(stored))?;
        }
        self.game.work += 200;
        Ok(())
    }

    /// Runs the actions in a tag.
    fn run_all(&mut self, block: &Node) -> Followed {
        if self.script.nesting == MAX_NESTING {
            return Err(Reason::Script(format!("[{}]", block.tag)));
        }
        self.script.nesting += 1;
        let mut actions = block.children.iter().filter(|action| !action.tag.starts_with("filter"));
        let result = actions.try_for_each(|action| self.run(action).or_else(|reason| self.skip_action(action, reason)));
        self.script.nesting -= 1;
        result
    }
}
