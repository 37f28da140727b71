//! Tells which actions can be skipped, since they change nothing on the board.

use super::lua;
use crate::event::{SHOWING, is_among};
use crate::filter::size;
use crate::replay::follower::Follower;
use crate::replay::reason::{Followed, Reason};
use skirmish_wml::Node;

/// The actions, besides those that only show something, whose results the record holds by itself or does not need.
const UNNEEDED: &str = "allow_extra_recruit disallow_extra_recruit end_turn inspect set_extra_recruit";
const LOOPS: &str = "while for foreach repeat";
/// The actions that hold others, and the tags inside them that do the holding.
const BLOCKS: &str = "if switch message command unsynced";
const BRANCHES: &str = "then else elseif do case option command";
/// The actions that set the variables which their `name` or `variable` names.
const SETTING: &str = "set_variable set_variables clear_variable get_global_variable find_path";

/// Whether an action with this tag changes nothing that a history holds, whatever its keys.
pub(super) fn changes_nothing(tag: &str) -> bool {
    is_among(SHOWING, tag) || is_among(UNNEEDED, tag)
}

pub(super) fn sets_variables(tag: &str) -> bool {
    is_among(SETTING, tag) || tag.starts_with("store_")
}

impl Follower<'_> {
    /// Whether the actions in a tag can only show something or set variables. `may_leave` tells whether an action that
    /// leaves a loop or the event stays within what is being judged.
    fn are_harmless(&self, block: &Node, may_leave: bool) -> bool {
        block.children.iter().all(|action| action.tag.starts_with("filter") || self.is_harmless(action, may_leave))
    }

    fn is_harmless(&self, action: &Node, may_leave: bool) -> bool {
        let branches = |may_leave| {
            action.children.iter().filter(|part| is_among(BRANCHES, &part.tag)).all(|part| match &*part.tag {
                "elseif" | "option" => self.is_harmless(part, may_leave),
                _ => self.are_harmless(part, may_leave),
            })
        };
        match &*action.tag {
            "break" | "continue" | "return" => may_leave,
            "command" | "unsynced" | "event" => self.are_harmless(action, may_leave),
            "lua" => lua::is_harmless(action.text("code"), &self.script.lua),
            "store_unit" => !action.is("kill"),
            tag if is_among(LOOPS, tag) => branches(may_leave || !action.any(&|part| &*part.tag == "return")),
            tag if is_among(BLOCKS, tag) || is_among(BRANCHES, tag) => branches(may_leave),
            tag => changes_nothing(tag) || sets_variables(tag) || self.script.lua.is_harmless_action(tag),
        }
    }

    /// Goes on without an event that cannot be run, if that is harmless.
    pub(super) fn skip_event(&mut self, event: &Node, reason: Reason) -> Followed {
        let is_harmless = self.are_harmless(event, true);
        self.skip(event, is_harmless, reason)
    }

    /// Goes on without an action that cannot be carried out, if that is harmless.
    pub(super) fn skip_action(&mut self, action: &Node, reason: Reason) -> Followed {
        let is_harmless = self.is_harmless(action, false);
        self.skip(action, is_harmless, reason)
    }

    fn skip(&mut self, markup: &Node, is_harmless: bool, reason: Reason) -> Followed {
        self.game.work += 100 * size(markup);
        if !is_harmless || !matches!(reason, Reason::Script(_)) {
            return Err(reason);
        }
        self.forget_results_of(markup);
        self.check_work()
    }

    /// Makes all unknown that the actions in some markup could have set or drawn.
    fn forget_results_of(&mut self, markup: &Node) {
        let variables = &mut self.script.variables;
        if sets_variables(&markup.tag) && markup.given("name").or(markup.given("variable")).is_none() {
            // Such an action then uses a name of its own, which is the end of its tag or close to that.
            ["unit", "side", "location", "gold", "turns", "time_of_day", "map_size", "path", "items"]
                .into_iter()
                .for_each(|name| variables.forget(name));
        }
        let keys: &[&str] = match &*markup.tag {
            tag if sets_variables(tag) => &["name", "variable", "to_local"],
            "foreach" => &["array"],
            _ => &["variable"],
        };
        let is_written = sets_variables(&markup.tag)
            || ["message", "text_input", "for"].contains(&&*markup.tag)
            || &*markup.tag == "foreach" && markup.any(&|part| part.text("name").starts_with("this_item"));
        keys.iter().filter(|_| is_written).flat_map(|key| markup.list(key)).for_each(|name| variables.forget(name));
        if markup.given("rand").is_some() {
            self.random.lose_track();
        } else if &*markup.tag == "lua" {
            self.leave_lua_unrun(markup.text("code"));
        }
        markup.children.iter().for_each(|child| self.forget_results_of(child));
    }
}
