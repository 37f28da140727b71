//! Finds the events that run during a fight and may change its units.

use crate::filter::{unit_filter_in, weapon_filter};
use skirmish_game::{EventFilter, FightEvent};
use skirmish_rules::Note;
use skirmish_wml::Node;

/// The events of an attack. Their first unit is the attacker.
const OF_THE_ATTACK: &str = "pre_attack attack attack_end attacker_hits attacker_misses defender_hits defender_misses";
/// The events of one fighter. Their first unit may be the attacker or the defender.
const OF_A_FIGHTER: &str = "last_breath die petrified unit_hits unit_misses pre_advance advance post_advance";

/// The actions that hold other actions. `BRANCHES` lists the tags inside them that do the holding.
const BLOCKS: &str = "if elseif while for foreach repeat switch message unsynced command";
const BRANCHES: &str = "then else elseif do case option command";

/// The actions that only show or say something, or steer the AI or the interface.
pub(crate) const SHOWING: &str = "allow_end_turn allow_undo animate_unit change_theme chat clear_global_variable \
    clear_menu_item color_adjust delay deprecated_message disallow_end_turn endlevel floating_text item label \
    lock_view micro_ai modify_ai move_unit_fake move_units_fake music objectives on_undo open_help print \
    progress_achievement redraw remove_item remove_sound_source remove_unit_overlay screen_fade scroll scroll_to \
    scroll_to_unit select_unit set_achievement set_global_variable set_sub_achievement show_objectives sound \
    sound_source story unit_overlay unlock_view volume wml_message zoom";

/// The other actions that change no unit on the map, besides those whose names begin with `store_`. Any action that is
/// not listed may change one, since add-ons define their own.
const HARMLESS: &str = "allow_extra_recruit allow_recruit break cancel_action capture_village clear_variable continue \
    disallow_extra_recruit disallow_recruit event filter filter_attack filter_condition filter_second \
    filter_second_attack filter_side find_path get_global_variable gold lift_fog modify_side modify_turns place_shroud \
    remove_event remove_shroud reset_fog return role set_menu_item set_recruit set_variable set_variables";

pub(crate) fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|own| own == name)
}

/// Whether any action in a list may change a fighter.
fn changes_units(actions: &Node, moment: &str) -> bool {
    fn in_branches(block: &Node, moment: &str) -> bool {
        let mut branches = block.children.iter().filter(|part| is_among(BRANCHES, &part.tag));
        branches.any(|part| match &*part.tag {
            "elseif" | "option" => in_branches(part, moment),
            _ => changes_units(part, moment),
        })
    }
    let is_death = matches!(moment, "last_breath" | "die");
    actions.children.iter().any(|action| match &*action.tag {
        "command" | "unsynced" => changes_units(action, moment),
        tag if is_among(BLOCKS, tag) => in_branches(action, moment),
        "store_unit" => action.is("kill"),
        // Scenarios often remove a dying unit themselves, or put a new one on the map.
        "kill" if is_death => action.any(&|part| part.pairs().any(|(_, value)| names_the_killer(value))),
        "unit" | "recall" => false,
        tag => !is_among(SHOWING, tag) && !is_among(HARMLESS, tag) && !tag.starts_with("store_"),
    })
}

fn names_the_killer(value: &str) -> bool {
    value.contains("second_unit") || value.contains("$x2")
}

/// The notes for Lua code that asks to be called during fights. It has no filters to read, so it may concern any unit.
pub fn notes_on_lua(scenario: &Node) -> impl Iterator<Item = Note> {
    let preloaded = scenario.all("event").filter(|event| event.text("name") == "preload");
    let lua = preloaded.chain([scenario]).flat_map(|node| node.all("lua")).map(|lua| lua.text("code"));
    let quoted = lua.filter(|code| code.contains("on_event") || code.contains("game_events"));
    let names = quoted.flat_map(|code| code.split(['"', '\''])).flat_map(skirmish_wml::items);
    names.filter_map(fight_moment).map(|moment| Note::Event(moment.replace('_', " ")))
}

/// An event's name with underscores for spaces, if that event runs during a fight.
fn fight_moment(name: &str) -> Option<String> {
    Some(name.replace(' ', "_")).filter(|name| is_among(OF_THE_ATTACK, name) || is_among(OF_A_FIGHTER, name))
}

/// Reads the events that may change a fighter, once for each moment of a fight at which they run.
pub fn read_events(scenario: &Node) -> Vec<FightEvent> {
    let moments =
        |event| Node::list(event, "name").take(20).filter_map(fight_moment).map(move |moment| (event, moment));
    let read = |(event, moment): (&Node, String)| FightEvent {
        is_of_attacker: is_among(OF_THE_ATTACK, &moment),
        moment: moment.replace('_', " "),
        filters: [("filter", "filter_attack"), ("filter_second", "filter_second_attack")].map(|(unit, weapon)| {
            EventFilter { unit: unit_filter_in(event, unit), weapon: event.child(weapon).map(weapon_filter) }
        }),
        is_general: false,
    };
    scenario.all("event").flat_map(moments).filter(|(event, moment)| changes_units(event, moment)).map(read).collect()
}
