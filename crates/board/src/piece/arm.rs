use super::{MAX_LIST, increased};
use crate::Power;
use skirmish_combat::rules::Id;
use skirmish_wml::Node;
use std::rc::Rc;

const ALL_MOVES: i32 = 100_000;

/// A unit's weapon, with its traits and items counted.
#[derive(Clone, Debug)]
pub struct Arm {
    pub id: Id,
    /// What the game shows.
    pub name: Id,
    pub range: Id,
    pub damage_type: Id,
    pub damage: i32,
    pub strikes: i32,
    pub accuracy: i32,
    pub parry: i32,
    pub specials: Vec<Rc<Power>>,
    pub(crate) attack_weight: f64,
    pub(crate) defense_weight: f64,
    pub(crate) reaches_neighbours: bool,
    pub(crate) movement_used: i32,
    pub(crate) attacks_used: i32,
}

/// One more than a unit may have, so that the excess can be noted.
pub(super) fn powers<'a>(lists: impl IntoIterator<Item = &'a Node>, are_abilities: bool) -> Vec<Rc<Power>> {
    let nodes = lists.into_iter().flat_map(|list| &list.children).take(MAX_LIST + 1);
    nodes.map(|node| Power::read(node, are_abilities).into()).collect()
}

impl Arm {
    pub(super) fn read(node: &Node) -> Self {
        let number = |key| node.int(key).unwrap_or(0);
        Self {
            id: node.text("name").into(),
            name: node.given("description").unwrap_or(node.text("name")).into(),
            range: node.text("range").into(),
            damage_type: node.text("type").into(),
            damage: number("damage"),
            strikes: number("number"),
            accuracy: number("accuracy"),
            parry: number("parry"),
            specials: powers(node.child("specials"), false),
            attack_weight: node.number("attack_weight").unwrap_or(1.0),
            defense_weight: node.number("defense_weight").unwrap_or(1.0),
            movement_used: node.int("movement_used").unwrap_or(ALL_MOVES),
            attacks_used: node.int("attacks_used").unwrap_or(1),
            reaches_neighbours: (node.int("min_range").unwrap_or(1)..=node.int("max_range").unwrap_or(1)).contains(&1),
        }
    }

    /// Markup that reads back as the same weapon.
    pub(crate) fn markup(&self) -> Node {
        let mut node = Node::new("attack");
        let Self { id, name, range, damage_type, damage, strikes, accuracy, parry, .. } = self;
        let fields: [(&str, &dyn ToString); 13] = [
            ("name", id),
            ("description", name),
            ("range", range),
            ("type", damage_type),
            ("damage", damage),
            ("number", strikes),
            ("accuracy", accuracy),
            ("parry", parry),
            ("attack_weight", &self.attack_weight),
            ("defense_weight", &self.defense_weight),
            ("movement_used", &self.movement_used),
            ("attacks_used", &self.attacks_used),
            ("max_range", &i32::from(self.reaches_neighbours)),
        ];
        fields.into_iter().for_each(|(key, value)| node.set(key, &value.to_string()));
        node.children.push(Power::markup("specials", &self.specials));
        node
    }

    /// `specials` are those of the effect's `[set_specials]`.
    pub(super) fn modify(&mut self, effect: &Node, specials: &[Rc<Power>]) {
        let Self { id, name, range, damage_type, .. } = self;
        for (own, key) in [(id, "set_name"), (name, "set_description"), (range, "set_range"), (damage_type, "set_type")]
        {
            effect.given(key).inspect(|&text| *own = text.into());
        }
        self.specials.retain(|power| !effect.list("remove_specials").take(MAX_LIST).any(|id| id == power.id));
        if effect.child("set_specials").is_some_and(|set| set.text("mode") != "append") {
            self.specials.clear();
        }
        self.specials.extend_from_slice(specials);
        self.specials.truncate(MAX_LIST + 1);
        for (own, set, increase, [least_set, least]) in [
            (&mut self.damage, "set_damage", "increase_damage", [0, 0]),
            (&mut self.strikes, "set_attacks", "increase_attacks", [0, 1]),
            (&mut self.accuracy, "set_accuracy", "increase_accuracy", [i32::MIN; 2]),
            (&mut self.parry, "set_parry", "increase_parry", [i32::MIN; 2]),
            (&mut self.movement_used, "set_movement_used", "increase_movement_used", [i32::MIN, 1]),
            (&mut self.attacks_used, "set_attacks_used", "increase_attacks_used", [i32::MIN, 1]),
        ] {
            effect.int(set).inspect(|&value| *own = value.max(least_set));
            effect.given(increase).inspect(|amount| *own = increased(*own, amount).max(least));
        }
        self.attack_weight = effect.number("attack_weight").unwrap_or(self.attack_weight);
        self.defense_weight = effect.number("defense_weight").unwrap_or(self.defense_weight);
    }
}
