use super::analysis::SIDES;
use crate::controls::{Choice, card, group, select, text, text_field};
use crate::fighter::{Form, terrain_choices};
use crate::format::{slug, title};
use crate::page::Page;
use skirmish_engine::wesnoth::factions;
use skirmish_notation::flat::{Owner, Params, races};
use skirmish_text::same_name;
use std::rc::Rc;
use yew::prelude::*;

const OWN_LIST: &str = "Spearman, Bowman, Mage";

fn side(page: &Page, one: Owner, many: Owner) -> Html {
    let mut choices = Choice::list(&[("", "One unit"), ("all", "The whole roster")]);
    choices.extend(factions().iter().map(|faction| Choice::new(faction.name, &format!("Faction: {}", faction.name))));
    let is_faction = |race: &&str| factions().iter().any(|faction| faction.name == *race);
    choices.extend(
        races().into_iter().filter(|race| !is_faction(race)).map(|race| Choice::new(race, &format!("Race: {race}"))),
    );
    // While a list is being retyped, it stays a list.
    let typed = page.params().typed(many.kind);
    let known = typed
        .and_then(|typed| choices[1..].iter().find(|choice| same_name(&choice.value, typed)))
        .map(|choice| choice.value.clone());
    let current = typed.map_or_else(String::new, |_| known.unwrap_or_else(|| OWN_LIST.to_owned()));
    choices.push(Choice::new(OWN_LIST, "A list of my own"));
    let apply = move |params: &mut Params, value: &str| {
        params.put(many.kind, value);
        if value.is_empty() && params.get(&one.key("")).is_none() && params.get(&one.key("hp")).is_none() {
            params.set(&one.key(""), "Spearman");
        }
    };
    let (page_for_list, id) = (page.clone(), many.key("kind"));
    let on_pick = Callback::from(move |value: String| page_for_list.edit("", move |params| apply(params, &value)));
    let list = Choice::list_box(&id, &choices, &current, page.is_locked(many.kind), on_pick);
    let mut fields = vec![crate::controls::labelled(page, &id, &id, "Who", "wide", vec![list])];
    if typed.is_some() {
        let shared = page.params().shared_parts(one, many);
        let terrain = shared.iter().find(|(_, part, _)| *part == "terrain").map_or("flat", |(_, _, value)| value);
        let apply = Rc::new(move |params: &mut Params, value: &str| {
            params.remove(&many.key("defense"));
            params.set(&many.key("terrain"), value);
        });
        fields.push(select(
            page,
            &many.key("terrain"),
            "Terrain",
            &terrain_choices(&|_| None),
            &slug(terrain),
            Some(apply),
        ));
    }
    let details = match typed {
        None => Form { page, owner: one, side: None, is_compact: true }.view(),
        Some(_) if current == OWN_LIST => {
            text_field(page, many.kind, "Units, factions or races, separated by commas", OWN_LIST)
        }
        Some(_) => Html::default(),
    };
    let name = title(many.kind);
    card(
        &format!("fighter {}", one.kind),
        &name,
        vec![text("h2", "role", &name), group("div", "fields", fields), details],
    )
}

pub fn view(page: &Page) -> Html {
    group("div", "columns-2", SIDES.map(|(one, many)| side(page, one, many)).into())
}
