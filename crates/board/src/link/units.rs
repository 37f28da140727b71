//! A unit as markup that reads back as the same unit, without what the side has no way to know.

use super::tree::{bare, tag, walk};
use crate::world::World;
use crate::{Piece, Power};
use skirmish_text::Word;
use skirmish_wml::Node;
use std::collections::BTreeSet;

/// Those that the game's own rules read.
const STATUSES: &str = "slowed poisoned petrified stunned uncovered not_moved unhealable invulnerable unpoisonable \
    undrainable unplagueable unslowable unpetrifiable";

/// The words in the conditions that travel. A unit's id, role or variable goes along only if it is among them.
pub struct Asked(BTreeSet<String>);

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

impl Asked {
    pub fn by<'a>(rules: impl Iterator<Item = &'a Node>) -> Self {
        let mut asked = BTreeSet::new();
        for node in rules.flat_map(walk) {
            let is_filter = node.tag.starts_with("filter");
            let parts = walk(node).take(if is_filter { usize::MAX } else { 1 });
            for part in parts {
                asked.extend(is_filter.then_some(&*part.tag));
                for (key, value) in part.pairs().filter(|(_, value)| is_filter || value.starts_with('(')) {
                    asked.extend(words(value).chain([key]));
                }
            }
        }
        Self(asked.into_iter().map(str::to_owned).collect())
    }

    fn has(&self, text: &str) -> bool {
        words(text).next().is_some() && words(text).all(|word| self.0.contains(word))
    }
}

/// Its type, its state, and its rules where they are not those of the type.
pub fn markup(piece: &Piece) -> Node {
    let saved = &*piece.saved;
    let mut unit = tag(
        "unit",
        &[
            ("type", &piece.kind),
            ("side", &piece.side),
            ("x", &piece.hex.x),
            ("y", &piece.hex.y),
            ("name", &piece.name),
            ("gender", &piece.gender()),
            ("canrecruit", &piece.is_leader),
            ("hitpoints", &piece.hp),
            ("experience", &piece.xp),
            ("moves", &piece.moves),
            ("attacks_left", &piece.attacks_left),
            ("resting", &piece.is_resting),
        ],
    );
    let kept = ["variation", "undead_variation"].into_iter().chain((!piece.is_known).then_some("language_name"));
    kept.for_each(|key| saved.given(key).into_iter().for_each(|value| unit.set(key, value)));
    let mut items = Node::new("modifications");
    for mut item in saved.all("modifications").flat_map(|list| &list.children).map(bare) {
        item.retain_keys(|key| ["id", "duration"].contains(&key));
        item.children.retain(|part| &*part.tag == "effect");
        items.children.push(item);
    }
    unit.children.push(items);
    if saved.child("attack").is_some() {
        unit.children.extend(piece.weapons.iter().map(|arm| bare(&arm.markup())));
    }
    if saved.child("abilities").is_some() {
        unit.children.push(bare(&Power::markup("abilities", &piece.abilities)));
    }
    unit.children.extend(piece.advancements.iter().filter(|_| saved.child("advancement").is_some()).map(bare));
    if saved.given("advances_to").is_some() {
        unit.set("advances_to", &[&piece.advances_to[..], &["null".to_owned()]].concat().join(","));
    }
    unit
}

/// Adds what conditions ask about, and each number that would not read back as it is.
pub fn complete(unit: &mut Node, piece: &Piece, asked: &Asked, world: &World) {
    let saved = &*piece.saved;
    for key in ["id", "role", "usage", "facing"] {
        saved.given(key).filter(|value| asked.has(value) || key == "facing").inspect(|value| unit.set(key, value));
    }
    if let Some(variables) = saved.child("variables").filter(|_| asked.has("variables") || asked.has("wml_vars")) {
        let mut variables = variables.clone();
        variables.retain_keys(|key| asked.has(key));
        variables.children.retain(|part| asked.has(&part.tag));
        unit.children.push(variables);
    }
    let mut status = Node::new("status");
    let is_read = |id: &&String| STATUSES.split(' ').any(|known| known == *id) || asked.has(id);
    piece.statuses.iter().filter(is_read).for_each(|id| status.set(id, "yes"));
    unit.children.push(status);

    let plain = Piece::read(unit.clone().into(), piece.side, world);
    let numbers = |piece: &Piece| {
        let Piece { level, cost, max_hp, max_xp, max_moves, max_attacks, race, has_zoc, .. } = piece;
        let fields: [(&str, &dyn ToString); 9] = [
            ("level", level),
            ("cost", cost),
            ("max_hitpoints", max_hp),
            ("max_experience", max_xp),
            ("max_moves", max_moves),
            ("max_attacks", max_attacks),
            ("race", race),
            ("zoc", has_zoc),
            ("alignment", &piece.alignment.id()),
        ];
        fields.map(|(key, value)| (key, value.to_string()))
    };
    let differing = numbers(piece).into_iter().zip(numbers(&plain)).filter(|(own, read)| own != read);
    differing.for_each(|((key, value), _)| unit.set(key, &value));
    let [own, read] = [&piece.movetype, &plain.movetype].map(|own| [&own.exposure, &own.costs, &own.taken]);
    for ((own, read), name) in own.into_iter().zip(read).zip(["defense", "movement_costs", "resistance"]) {
        let mut table = Node::new(name);
        own.iter()
            .filter(|&(id, value)| read.get(id) != Some(value))
            .for_each(|(id, value)| table.set(id, &value.to_string()));
        unit.children.extend((own != read).then_some(table));
    }
}
