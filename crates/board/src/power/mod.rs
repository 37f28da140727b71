//! A weapon special or an ability, read from markup: rules for the evaluator, and the conditions on them.

mod arithmetic;

pub(crate) use arithmetic::{is_special, quantity};

use crate::filter::{Around, LocationFilter, UnitFilter, Unsupported, WeaponFilter};
use crate::hex::{Ranges, directions};
use crate::{Note, without_prose};
use arithmetic::{Rules, rules};
use skirmish_combat::MAX_ROUNDS;
use skirmish_combat::rules::{Quantity, Target, Whose};
use skirmish_text::shorten;
use skirmish_wml::Node;
use std::rc::Rc;

/// No rule of the game's comes near it, which bounds the work of one.
const MAX_TAGS: usize = 400;

/// A way between hexes that are not adjacent.
#[derive(Debug)]
pub(crate) struct Tunnel {
    pub traveller: UnitFilter,
    pub source: LocationFilter,
    pub target: LocationFilter,
    pub is_always_visible: bool,
    pub passes_allies: bool,
    pub node: Node,
}

impl Tunnel {
    pub fn read(node: &Node) -> Self {
        let empty = Node::default();
        let part = |tag| node.child(tag).unwrap_or(&empty);
        let [source, target] = if node.is("reversed") { ["target", "source"] } else { ["source", "target"] };
        Self {
            traveller: UnitFilter::read(part("filter")),
            source: LocationFilter::read(part(source)),
            target: LocationFilter::read(part(target)),
            is_always_visible: node.is("always_visible"),
            passes_allies: node.flag("pass_allied_units") != Some(false),
            node: node.clone(),
        }
    }
}

#[derive(Debug)]
pub struct Power {
    pub id: String,
    /// What the game shows. A hidden one has none.
    pub name: String,
    /// Without its names.
    pub(crate) node: Node,
    pub(crate) changes: Quantity,
    pub(crate) rules: Rules,
    pub(crate) unsupported: Option<Unsupported>,
    /// Its conditions read what a strike can change.
    pub(crate) is_unsteady: bool,
    /// For an ability: what its owner must pass for it to work at all, and for it to work on the owner.
    pub(crate) owner: Option<UnitFilter>,
    pub(crate) own: Option<UnitFilter>,
    /// For an ability: the neighbours that it reaches, by the direction in which they see its owner.
    pub(crate) reaches: Vec<(Vec<usize>, Option<UnitFilter>)>,
    pub(crate) units_around: Vec<Around<UnitFilter>>,
    pub(crate) hexes_around: Vec<Around<LocationFilter>>,
    pub(crate) fighters: Vec<(Whose, UnitFilter)>,
    pub(crate) weapons: Vec<(Whose, WeaponFilter)>,
    pub(crate) tunnels: Vec<Tunnel>,
}

fn size(node: &Node) -> usize {
    node.children.iter().map(size).sum::<usize>() + 1
}

fn is_unsteady(node: &Node) -> bool {
    node.pairs().any(|(key, value)| match key {
        "status" => value.contains("slowed") || value.contains("poisoned"),
        _ => key != "id" && value.matches("hitpoints").count() > value.matches("max_hitpoints").count(),
    })
}

impl Power {
    pub(crate) fn read(given: &Node, is_ability: bool) -> Self {
        let (mut node, changes) = (without_prose(given), quantity(given));
        let is_too_large = size(&node) > MAX_TAGS;
        let rules = if is_too_large { Err(Unsupported(node.tag.to_string())) } else { rules(&node, changes) };
        node.retain_keys(|key| key != "name");
        node.children.retain(|_| !is_too_large);
        let unit = |node: &Node, tag| node.child(tag).map(UnitFilter::read);
        let mut power = Self {
            id: shorten(node.text("id"), 200),
            name: shorten(given.text("name"), 200),
            changes,
            unsupported: rules.as_ref().err().cloned(),
            rules: rules.unwrap_or_default(),
            is_unsteady: !matches!(changes, Quantity::Healing | Quantity::Regeneration) && node.any(&is_unsteady),
            owner: unit(&node, "filter").filter(|_| is_ability),
            own: unit(&node, "filter_self").filter(|_| is_ability),
            reaches: (node.all("affect_adjacent"))
                .map(|part| (part.get("adjacent").map_or_else(|| (0..6).collect(), directions), unit(part, "filter")))
                .collect(),
            units_around: node.all("filter_adjacent").map(|part| strictly(part, UnitFilter::read(part))).collect(),
            hexes_around: (node.all("filter_adjacent_location"))
                .map(|part| strictly(part, LocationFilter::read(part)))
                .collect(),
            fighters: Vec::new(),
            weapons: Vec::new(),
            tunnels: node.all("tunnel").map(Tunnel::read).collect(),
            node,
        };
        power.read_fighters(if is_ability { "filter_student" } else { "filter_self" });
        power
    }

    fn read_fighters(&mut self, own_tag: &str) {
        use Whose::{Attacker, Defender, Opponent, Own};
        let node = &self.node;
        if !is_special(self.changes) {
            let tags = [(Own, "filter_weapon"), (Opponent, "filter_second_weapon")];
            self.weapons.extend(
                tags.into_iter().filter_map(|(whose, tag)| Some((whose, WeaponFilter::read(node.child(tag)?)))),
            );
            return;
        }
        for (whose, tag) in [
            (Own, own_tag),
            (Opponent, "filter_opponent"),
            (Attacker, "filter_attacker"),
            (Defender, "filter_defender"),
        ] {
            let Some(filter) = node.child(tag) else { continue };
            self.fighters.push((whose, UnitFilter::read(filter)));
            self.weapons.extend(filter.child("filter_weapon").map(|weapon| (whose, WeaponFilter::read(weapon))));
        }
        if node.is("backstab") {
            let mut flanked = Node::default();
            flanked.set(
                "formula",
                "enemy_of(self, it) and not it.petrified where it = unit_at(direction_from(loc, other.facing))",
            );
            self.fighters.push((Opponent, UnitFilter::read(&flanked)));
        }
    }

    /// A list that reads back as the same rules.
    pub(crate) fn markup(tag: &str, powers: &[Rc<Self>]) -> Node {
        let mut list = Node::new(tag);
        for power in powers {
            list.children.push(power.node.clone());
            list.children.last_mut().into_iter().for_each(|node| node.set("name", &power.name));
        }
        list
    }

    pub fn label(&self) -> &str {
        [&self.name[..], &self.id].into_iter().find(|label| !label.is_empty()).unwrap_or(&self.node.tag)
    }

    pub(crate) fn id_or_tag(&self, wants_id: bool) -> &str {
        if wants_id { &self.id } else { &self.node.tag }
    }

    /// Whether it is a berserk of more rounds than are followed. The game never ends one of less than one round.
    fn is_endless(&self) -> bool {
        let is_endless =
            |rounds: i32, target| !(0..=MAX_ROUNDS).contains(&rounds) || rounds == 0 && target == Target::Both;
        self.changes == Quantity::Berserk
            && self
                .node
                .int("value")
                .is_some_and(|rounds| self.rules.iter().any(|(rule, _)| is_endless(rounds, rule.apply_to)))
    }

    /// Whether, as a weapon's special, it is the same wherever its unit stands and whoever it fights.
    pub(crate) fn is_plain(&self) -> bool {
        self.fighters.is_empty()
            && self.units_around.is_empty()
            && self.hexes_around.is_empty()
            && self.unsupported.is_none()
            && self.changes != Quantity::Nothing
            && self.rules.iter().all(|(_, formula)| formula.is_none())
    }

    pub(crate) fn note(&self, Unsupported(part): Unsupported) -> Note {
        Note::Unsupported { rule: shorten(self.label(), 60), part }
    }

    /// What is amiss with it in any situation.
    pub(crate) fn standing_note(&self) -> Option<Note> {
        let scripted = || (self.changes == Quantity::Nothing).then(|| Note::Scripted(shorten(self.label(), 60)));
        let endless = || self.is_endless().then(|| Note::EndlessFight(shorten(self.label(), 60)));
        scripted().or_else(endless).or_else(|| self.unsupported.clone().map(|part| self.note(part)))
    }
}

/// Directly in a rule, the game gives `adjacent` and `count` no defaults.
fn strictly<F>(node: &Node, filter: F) -> Around<F> {
    let around = Around::read(node, filter);
    let count = if node.given("count").is_some() { around.count } else { Ranges::default() };
    Around { directions: directions(node.text("adjacent")), count, ..around }
}
