//! Events that run during a fight and may change its units. They are noted, never run.

use crate::filter::{UnitFilter, WeaponFilter};
use crate::scene::{Placed, Scene};
use crate::{Note, Power};
use skirmish_combat::Role;
use skirmish_wml::Node;

/// The events of an attack. Their first unit is the attacker.
const OF_THE_ATTACK: &str = "pre_attack attack attack_end attacker_hits attacker_misses defender_hits defender_misses";
/// The events of one fighter. Their first unit may be the attacker or the defender.
const OF_A_FIGHTER: &str = "last_breath die petrified unit_hits unit_misses pre_advance advance post_advance";

/// The actions that hold other actions, and the parts of them that do.
const BLOCKS: &str = "if elseif while for foreach repeat switch message unsynced command";
const BRANCHES: &str = "then else elseif do case option command";

/// The actions that change no unit on the map, besides those whose names begin with `store_`. Any other may, since
/// add-ons define actions of their own.
const HARMLESS: &str = "allow_end_turn allow_extra_recruit allow_recruit allow_undo animate_unit break cancel_action \
    capture_village change_theme chat clear_global_variable clear_menu_item clear_variable color_adjust continue delay \
    deprecated_message disallow_end_turn disallow_extra_recruit disallow_recruit endlevel event filter filter_attack \
    filter_condition filter_second filter_second_attack filter_side find_path floating_text get_global_variable gold \
    item label lift_fog lock_view micro_ai modify_ai modify_side modify_turns move_unit_fake move_units_fake music \
    objectives on_undo open_help place_shroud print progress_achievement redraw remove_event remove_item remove_shroud \
    remove_sound_source remove_unit_overlay reset_fog return role screen_fade scroll scroll_to scroll_to_unit \
    select_unit set_achievement set_global_variable set_menu_item set_recruit set_sub_achievement set_variable \
    set_variables show_objectives sound sound_source story unit_overlay unlock_view volume wml_message zoom";

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|own| own == name)
}

pub(crate) struct Script {
    pub note: Note,
    /// It concerns all units alike, so its note stands on the position and not on each attack.
    pub is_general: bool,
    /// It runs once the blows are over.
    pub is_afterwards: bool,
    /// The roles that its first unit can have.
    first_roles: &'static [Role],
    /// Whether a filter asks where a unit stands, or what state it is in.
    is_fickle: bool,
    /// For its first unit, then its second.
    filters: [(Option<UnitFilter>, Option<WeaponFilter>); 2],
}

fn is_fickle(filter: &Node) -> bool {
    ["filter_location", "filter_adjacent", "filter_wml"].contains(&&*filter.tag)
        || ["x", "y", "formula", "status", "defense", "movement_cost", "ability_id_active", "ability_type_active"]
            .iter()
            .any(|key| filter.get(key).is_some())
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
        tag => !is_among(HARMLESS, tag) && !tag.starts_with("store_"),
    })
}

fn names_the_killer(value: &str) -> bool {
    value.contains("second_unit") || value.contains("$x2")
}

/// The notes for Lua that asks to be called during fights. It has no filters to read.
pub(crate) fn notes_on_lua(scenario: &Node) -> impl Iterator<Item = Note> {
    let preloaded = scenario.all("event").filter(|event| event.text("name") == "preload");
    let lua = preloaded.chain([scenario]).flat_map(|node| node.all("lua")).map(|lua| lua.text("code"));
    let quoted = lua.filter(|code| code.contains("on_event") || code.contains("game_events"));
    let names = quoted.flat_map(|code| code.split(['"', '\''])).flat_map(skirmish_wml::items);
    names.filter_map(fight_moment).map(|moment| Note::Event(moment.replace('_', " ")))
}

/// An event's name with underscores, if it is one of a fight.
fn fight_moment(name: &str) -> Option<String> {
    Some(name.replace(' ', "_")).filter(|name| is_among(OF_THE_ATTACK, name) || is_among(OF_A_FIGHTER, name))
}

impl Script {
    /// One for each moment of a fight at which an event runs. The scene holds the units in sight.
    pub fn read_all(scenario: &Node, scene: Scene) -> Vec<Self> {
        let moments = scenario
            .all("event")
            .flat_map(|event| event.list("name").take(20).filter_map(fight_moment).map(move |moment| (event, moment)));
        moments
            .filter(|(event, moment)| changes_units(event, moment))
            .map(|(event, moment)| {
                let is_general = Self::concerns_all(event, &moment, scene);
                Self { is_general, ..Self::read(event, &moment, UnitFilter::read) }
            })
            .collect()
    }

    fn read(event: &Node, moment: &str, read_filter: impl Fn(&Node) -> UnitFilter) -> Self {
        let side = |(unit, weapon)| (event.child(unit).map(&read_filter), event.child(weapon).map(WeaponFilter::read));
        Self {
            note: Note::Event(moment.replace('_', " ")),
            is_general: false,
            is_afterwards: moment == "attack_end",
            first_roles: if is_among(OF_THE_ATTACK, moment) { &[Role::Attacker] } else { &Role::BOTH },
            is_fickle: event.all("filter").chain(event.all("filter_second")).any(|filter| filter.any(&is_fickle)),
            filters: [("filter", "filter_attack"), ("filter_second", "filter_second_attack")].map(side),
        }
    }

    /// Whether its filters rule out no unit in sight, except by its side.
    fn concerns_all(event: &Node, moment: &str, scene: Scene) -> bool {
        let script = Self::read(event, moment, |filter| {
            let mut filter = filter.clone();
            filter.retain_keys(|key| key != "side");
            UnitFilter::read(&filter)
        });
        let mut units = scene.pieces.iter().map(Placed::at_home);
        units.all(|unit| [0, 1].into_iter().all(|place| script.may_take(scene, unit, place, true)))
    }

    pub fn may_run<'a>(&self, scene: Scene<'a>, fighters: [Placed<'a>; 2]) -> bool {
        self.first_roles.iter().any(|&first| {
            self.may_take(scene, fighters[first], 0, true) && self.may_take(scene, fighters[first.other()], 1, true)
        })
    }

    /// Some units, of which one takes part in any fight that it may run in, wherever they go.
    pub fn concerns(&self, scene: Scene) -> Vec<usize> {
        let [firsts, seconds] = [0, 1].map(|place| {
            let may_take =
                |&index: &usize| self.may_take(scene, Placed::at_home(&scene.pieces[index]), place, !self.is_fickle);
            (0..scene.pieces.len()).filter(may_take).collect::<Vec<_>>()
        });
        std::cmp::min_by_key(firsts, seconds, Vec::len)
    }

    /// Whether a fighter may be the event's first unit, for `place` 0, or its second.
    fn may_take<'a>(&self, scene: Scene<'a>, fighter: Placed<'a>, place: usize, tests_unit: bool) -> bool {
        let (unit, weapon) = &self.filters[place];
        let has_weapon = |filter: &WeaponFilter| {
            let offers = if filter.asks_what_is_active() { scene.offers(fighter, |_| true) } else { Vec::new() };
            let abilities: Vec<&Power> = offers.iter().map(|offer| offer.power).collect();
            fighter.piece.weapons.iter().any(|arm| filter.passes(scene.world, arm, &abilities) != Ok(false))
        };
        weapon.as_ref().is_none_or(has_weapon)
            && unit.as_ref().is_none_or(|filter| !tests_unit || filter.passes(scene, fighter, None) != Ok(false))
    }
}
