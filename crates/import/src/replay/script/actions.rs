//! The actions that steer an event and set its variables.

use super::conditions::{number, without};
use super::harmless::changes_nothing;
use super::variables::{partial, stored_hex, stored_unit};
use super::{Trigger, lua};
use crate::replay::follower::Follower;
use crate::replay::planned;
use crate::replay::reason::{Followed, Reason};
use skirmish_rules::Note;
use skirmish_text::message;
use skirmish_wml::{Node, items};

/// The keys of `[set_variable]` that are understood, in the order in which the game applies them.
const OPERATIONS: [&str; 9] = ["value", "literal", "to_variable", "add", "sub", "multiply", "divide", "modulo", "rand"];

/// The tag of an action that stands for Lua code which changes the game. No author's tag has a space.
const UNFOLLOWED: &str = "unfollowed code";

pub(super) fn not_understood<T>(action: &Node) -> Followed<T> {
    Err(Reason::Script(format!("[{}]", action.tag)))
}

impl Follower<'_> {
    pub(super) fn run(&mut self, action: &Node) -> Followed {
        self.game.work += 100;
        self.check_work()?;
        match &*action.tag {
            "command" => self.run_all(action),
            "if" => self.choose_branch(action),
            "switch" => self.switch(action),
            "foreach" => self.for_each(action),
            "lua" => self.run_lua(action),
            "event" if action.flag("delayed_variable_substitution") == Some(false) => {
                let event = self.filled(action);
                self.script.add_handler(event)
            }
            "event" => self.script.add_handler(action.clone()),
            "remove_event" => {
                self.script.remove_handlers(|own| action.list("id").any(|id| id == own.markup.text("id")));
                Ok(())
            }
            "set_menu_item" => self.script.add_menu_item(action),
            "fire_event" => self.fire_event(action),
            "set_variable" => self.set_variable(action),
            "clear_variable" => {
                let names = self.text_of(action, "name")?;
                Ok(items(&names).try_for_each(|name| self.script.variables.clear(name))?)
            }
            "store_locations" | "store_starting_location" | "store_unit" | "store_side" => self.store(action),
            "message" if ["option", "text_input"].iter().all(|tag| action.child(tag).is_none()) => Ok(()),
            "message" => self.take_option(action),
            UNFOLLOWED => Err(Reason::Script(format!("[lua] {}", action.text("part")))),
            "redraw" => self.redraw(action),
            tag if changes_nothing(tag) => Ok(()),
            _ => self.change_board(action),
        }
    }

    /// The value of an action's key, with its variables filled in.
    pub(super) fn text_of(&mut self, action: &Node, key: &str) -> Followed<String> {
        let text = action.text(key);
        self.game.work += text.len() / 4 + (1 + text.matches('$').count()) * (self.script.variables.size() + 100);
        Ok(self.script.variables.fill(text)?)
    }

    fn choose_branch(&mut self, action: &Node) -> Followed {
        for branch in [action].into_iter().chain(action.all("elseif")) {
            if self.holds(branch)? {
                return branch.all("then").try_for_each(|actions| self.run_all(actions));
            }
        }
        action.all("else").try_for_each(|actions| self.run_all(actions))
    }

    /// Runs the option of a message that the player chose. The record does not say which question an answer belongs
    /// to, so this works only where a command has a single answer.
    fn take_option(&mut self, message: &Node) -> Followed {
        if message.child("show_if").map(|condition| self.holds(condition)).transpose()? == Some(false) {
            return Ok(());
        }
        let (mut answers, mut options) = (self.answers(), Vec::new());
        let is_first_question = !std::mem::replace(&mut self.has_asked, true);
        let (Some(answer), None, true) = (answers.next(), answers.next(), is_first_question) else {
            return not_understood(message);
        };
        for option in message.all("option") {
            let is_shown = option.child("show_if").map_or(Ok(true), |condition| self.holds(condition))?;
            options.extend(is_shown.then_some(option));
        }
        let number = answer.int("value").unwrap_or(0);
        let chosen = options.get((number as usize).wrapping_sub(1)).filter(|_| message.child("text_input").is_none());
        let Some(&chosen) = chosen else { return not_understood(message) };
        if message.given("variable").is_some() {
            let value = if chosen.get("value").is_some() { self.text_of(chosen, "value")? } else { number.to_string() };
            let name = self.text_of(message, "variable")?;
            self.script.variables.set(&name, &value)?;
        }
        chosen.all("command").try_for_each(|actions| self.run_all(actions))
    }

    fn switch(&mut self, action: &Node) -> Followed {
        let name = self.text_of(action, "variable")?;
        let value = self.script.variables.get(&name)?;
        for case in action.all("case") {
            if items(&self.text_of(case, "value")?).any(|own| own == value) {
                return self.run_all(case);
            }
        }
        action.all("else").try_for_each(|actions| self.run_all(actions))
    }

    fn for_each(&mut self, action: &Node) -> Followed {
        let (array, item) = (self.text_of(action, "array")?, action.given("variable").unwrap_or("this_item"));
        let list: Vec<Node> = self.script.variables.list(&array)?.into_iter().cloned().collect();
        let (counter, mut changed) = (action.given("index_var").unwrap_or("i"), Vec::new());
        if list.is_empty() {
            return Ok(());
        }
        let (old_count, old_item) = (self.script.variables.get(counter), self.script.variables.list(item));
        let old_item = old_item.map(|items| items.into_iter().cloned().collect());
        for (own, index) in list.into_iter().zip(0..) {
            self.game.work += 200 + 4 * self.script.variables.size();
            self.check_work()?;
            self.script.variables.set_list(item, vec![own])?;
            self.script.variables.set_number(counter, index)?;
            action.all("do").try_for_each(|actions| self.run_all(actions))?;
            changed.push(self.script.variables.list(item).ok().and_then(|own| own.first().copied().cloned()));
        }
        // The loop writes each item back, and leaves its own two variables as it found them.
        let variables = &mut self.script.variables;
        match changed.into_iter().collect() {
            _ if action.is("readonly") => {}
            Some(items) => variables.set_list(&array, items)?,
            None => variables.forget(&array),
        }
        old_count.and_then(|old| variables.set(counter, &old)).unwrap_or_else(|_| variables.forget(counter));
        old_item.and_then(|old| variables.set_list(item, old)).unwrap_or_else(|_| variables.forget(item));
        Ok(())
    }

    fn fire_event(&mut self, action: &Node) -> Followed {
        if action.given("id").is_some() || action.children.iter().any(|child| !child.tag.ends_with("_unit")) {
            return not_understood(action);
        }
        let mut trigger = Trigger::default();
        for (hex, tag) in trigger.hexes.iter_mut().zip(["primary_unit", "secondary_unit"]) {
            let units = action.child(tag).map(|filter| self.units_passing(filter)).transpose()?;
            *hex = units.and_then(|units| Some(units.first()?.hex));
        }
        let name = self.text_of(action, "name")?;
        self.fire(&name.replace(' ', "_"), trigger).map(drop)
    }

    /// Draws one item of a list such as `elf,orc` or `1..6`.
    fn draw_from(&mut self, list: &str) -> String {
        let range = |item: &str| {
            let (one, other) = item.split_once("..")?;
            let [one, other] = [one.parse::<i16>().ok()?, other.parse().ok()?].map(i32::from);
            Some(one.min(other)..=one.max(other))
        };
        let count = |item| range(item).map_or(1, |range| (range.end() - range.start()) as usize + 1);
        let mut left = self.random.below(items(list).map(count).sum());
        for item in items(list) {
            match left.checked_sub(count(item)) {
                Some(rest) => left = rest,
                None => return range(item).map_or(item.to_owned(), |range| (range.start() + left as i32).to_string()),
            }
        }
        String::new()
    }

    fn set_variable(&mut self, action: &Node) -> Followed {
        if !action.children.is_empty() || action.pairs().any(|(key, _)| key != "name" && !OPERATIONS.contains(&key)) {
            return not_understood(action);
        }
        let name = self.text_of(action, "name")?;
        for key in OPERATIONS.into_iter().filter(|key| action.get(key).is_some()) {
            let given = if key == "literal" { action.text(key).to_owned() } else { self.text_of(action, key)? };
            let old = || self.script.variables.get(&name).map(|own| number(&own));
            let value = match key {
                "to_variable" => self.script.variables.get(&given)?,
                "add" => (old()? + number(&given)).to_string(),
                "sub" => (old()? - number(&given)).to_string(),
                "multiply" => (old()? * number(&given)).to_string(),
                "divide" if number(&given) != 0.0 => (old()? / number(&given)).to_string(),
                "modulo" if number(&given) > 0.0 => old()?.rem_euclid(number(&given)).to_string(),
                "divide" | "modulo" => return not_understood(action),
                "rand" => self.draw_from(&given),
                _ => given,
            };
            self.script.variables.set(&name, &value)?;
        }
        Ok(())
    }

    fn store(&mut self, action: &Node) -> Followed {
        if action.is("kill") || action.given("mode").is_some_and(|mode| mode != "always_clear") {
            return not_understood(action);
        }
        let filter = without(action, &["variable", "mode", "kill"]);
        let (usual_name, stored) = match &*action.tag {
            "store_unit" => {
                let Some(filter) = action.child("filter") else { return not_understood(action) };
                let units = [self.units_passing(filter)?, self.waiting_units_passing(filter)?].concat();
                ("unit", units.iter().map(stored_unit).collect())
            }
            "store_side" => {
                let sides = self.sides_passing(&filter)?.into_iter().map(|side| {
                    let gold = self.game.sides()[side - 1].economy.as_ref().map_or(0, |own| own.gold);
                    let faction = self.sides[side - 1].text("faction").to_owned();
                    partial(&[("side", side.to_string()), ("gold", gold.to_string()), ("faction", faction)])
                });
                ("side", sides.collect())
            }
            "store_starting_location" => {
                let sides = self.sides_passing(&filter)?;
                (
                    "location",
                    sides.iter().filter_map(|side| self.starts.get(&side.to_string())).map(stored_hex).collect(),
                )
            }
            _ => ("location", Vec::from_iter(self.hexes_passing(&filter)?.iter().map(stored_hex))),
        };
        self.game.work += 100 * stored.len();
        let name =
            if action.given("variable").is_some() { self.text_of(action, "variable")? } else { usual_name.into() };
        Ok(self.script.variables.set_list(&name, stored)?)
    }

    pub(super) fn run_lua(&mut self, action: &Node) -> Followed {
        let code = action.text("code");
        self.game.work += code.len();
        match lua::recognise(code) {
            Some(lua::Known::QuickLeaders) => self.make_leaders_quick(action),
            Some(lua::Known::Factions(start, end)) => {
                for (side, number) in self.sides.iter().zip(1..) {
                    self.script.variables.set(&format!("{start}{number}{end}"), side.text("faction"))?;
                }
                Ok(())
            }
            Some(lua::Known::Harmless) => Ok(()),
            None if code.contains(planned::LUA_NAME) && code.contains("unit_override") => Ok(()),
            None => {
                let changes = lua::read(code, &mut self.script.lua);
                changes.now.map_or(Ok(()), |part| Err(Reason::Script(format!("[lua] {part}"))))?;
                for (name, part) in changes.on_events {
                    let (mut event, mut stand_in) = (Node::new("event"), Node::new(UNFOLLOWED));
                    event.set("name", &name);
                    stand_in.set("part", &part);
                    event.children.push(stand_in);
                    self.script.add_handler(event)?;
                }
                self.leave_lua_unrun(code);
                Ok(())
            }
        }
    }

    /// Takes account of code that is not run, although it may set variables, draw numbers or load more code.
    pub(super) fn leave_lua_unrun(&mut self, code: &str) {
        if lua::recognise(code).is_none() {
            self.game.work += code.len();
            self.script.has_unknown_code = true;
            lua::written_variables(code).iter().for_each(|start| self.script.variables.forget_all_from(start));
            if lua::loads_addon_files(code) {
                self.note(Note::Unread(message!(
                    "This game loads an add-on's scripts, which are not run. Each step agrees with the record."
                )));
            }
        }
    }
}
