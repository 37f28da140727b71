//! Drops the parts of the game's markup that hold only prose, pictures and sounds.

use skirmish_wml::Node;

const PROSE: [&str; 22] = [
    "description",
    "description_inactive",
    "female_description",
    "female_description_inactive",
    "male_description",
    "name_inactive",
    "female_name",
    "female_name_inactive",
    "help_text",
    "special_note",
    "image",
    "icon",
    "halo",
    "halo_image",
    "halo_image_self",
    "overlay_image_self",
    "overlay_image",
    "portrait",
    "small_portrait",
    "always_display",
    "major_amla",
    "generate_description",
];
pub(crate) const COSMETIC_EFFECTS: [&str; 6] = ["profile", "image_mod", "new_animation", "ellipse", "halo", "overlay"];

/// Strips a rule, a weapon or a modification down to its names and what affects play.
pub fn drop_prose(node: &mut Node) {
    // The game keeps a weapon's displayed name under `description`.
    let is_weapon = &*node.tag == "attack" || node.text("apply_to") == "new_attack";
    node.retain_keys(|key| !PROSE.contains(&key) || is_weapon && key == "description");
    node.children.retain(|child| {
        let is_art = child.tag.ends_with("anim") || COSMETIC_EFFECTS.contains(&child.text("apply_to"));
        !is_art && !PROSE.contains(&&*child.tag)
    });
    node.children.iter_mut().for_each(drop_prose);
}

/// A copy of a node after [`drop_prose`].
pub fn without_prose(node: &Node) -> Node {
    let mut node = node.clone();
    drop_prose(&mut node);
    node
}

/// Whether a key of a race holds the names of its units, or the grammar that makes them.
pub fn is_name_list(key: &str) -> bool {
    let list = key.strip_prefix("male_").or(key.strip_prefix("female_")).unwrap_or(key);
    ["names", "name_generator"].contains(&list)
}

/// Drops a race's names but keeps their keys, which tell how many random numbers a recruit's name takes.
pub fn drop_names(race: &mut Node) {
    let lists = race.pairs().filter(|(key, names)| is_name_list(key) && !names.is_empty());
    for key in lists.map(|(key, _)| key.to_owned()).collect::<Vec<_>>() {
        race.set(&key, "yes");
    }
}
