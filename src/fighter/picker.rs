//! Picks a unit by typing a few letters, or by browsing a faction or a race.

use super::edits::pick_unit;
use crate::browser;
use crate::controls::{Choice, button, group, labelled, text};
use crate::page::Page;
use skirmish_engine::wesnoth::{UnitType, factions};
use skirmish_notation::flat::{self, Owner};
use skirmish_text::{fold, nearest};
use yew::prelude::*;

const MOST_MATCHES: usize = 8;

/// Best first: the name itself, then recruits before other units, and a word's start before its middle.
fn matches(query: &str) -> Vec<&'static UnitType> {
    let (whole, words) = (fold(query), query.split_whitespace().map(fold).collect::<Vec<_>>());
    let mut ranks: [Vec<&UnitType>; 6] = Default::default();
    for kind in UnitType::without_variations() {
        let name = fold(kind.name);
        let is_rare = || usize::from(!factions().iter().any(|faction| faction.recruits.contains(&kind.id)));
        let starts = |word: &String| kind.name.split(' ').any(|own| fold(own).starts_with(word));
        let rank = match name.find(&whole) {
            _ if name == whole => 0,
            Some(0) => 1 + 2 * is_rare(),
            _ if words.iter().all(|word| name.contains(word)) && words.iter().all(starts) => 2 + 2 * is_rare(),
            Some(_) => 5,
            None => continue,
        };
        ranks[rank].push(kind);
    }
    let mut found: Vec<&UnitType> = ranks.into_iter().flatten().take(MOST_MATCHES).collect();
    if found.is_empty() {
        let ids: Vec<&str> = UnitType::without_variations().map(|kind| kind.id).collect();
        found.extend(nearest(query, &ids).and_then(|id| UnitType::find(id).ok()));
    }
    found
}

fn describe(kind: &UnitType) -> Html {
    html! { <>{ kind.name }{ " " }{ text("small", "", &format!("{} · level {}", kind.race, kind.level)) }</> }
}

#[derive(PartialEq, Properties)]
struct Props {
    page: Page,
    owner: Owner,
}

/// What has been typed since the last pick, and which match is highlighted.
#[derive(Clone, PartialEq)]
struct Search {
    query: String,
    active: usize,
}

#[component]
fn Combobox(Props { page, owner }: &Props) -> Html {
    let search = use_state(|| None::<Search>);
    let (owner, key) = (*owner, owner.key(""));
    let found = search
        .as_ref()
        .filter(|search| !search.query.trim().is_empty())
        .map(|search| matches(&search.query))
        .unwrap_or_default();
    let active = search.as_ref().map_or(0, |search| search.active);
    let (picking, closing) = (page.clone(), search.setter());
    let pick = Callback::from(move |kind: &'static UnitType| {
        picking.edit("", move |params| pick_unit(params, owner, kind));
        closing.set(None);
    });

    let (keyed, choices, picked) = (search.clone(), found.clone(), pick.clone());
    let onkeydown = move |event: KeyboardEvent| {
        let (Some(now), Some(&kind)) = (keyed.as_ref(), choices.get(active)) else { return };
        let highlight =
            |offset: usize| keyed.set(Some(Search { active: (active + offset) % choices.len(), ..now.clone() }));
        match event.key().as_str() {
            "Tab" if fold(kind.name).contains(&fold(&now.query)) => return picked.emit(kind),
            "Enter" => picked.emit(kind),
            "ArrowDown" => highlight(1),
            "ArrowUp" => highlight(choices.len() - 1),
            "Escape" => keyed.set(None),
            _ => return,
        }
        event.prevent_default();
    };
    let typing = search.setter();
    let oninput = move |event: InputEvent| typing.set(Some(Search { query: browser::value_of(&event), active: 0 }));
    let (left, leaving, picked) = (search.clone(), page.clone(), pick.clone());
    let onblur = move |_| {
        let Some(query) = left.as_ref().map(|search| search.query.clone()) else { return };
        left.set(None);
        match UnitType::find(&query) {
            Ok(kind) => picked.emit(kind),
            Err(_) if query.trim().is_empty() => {}
            // Kept as typed, so that its error can show.
            Err(_) => leaving.edit("", move |params| params.set(&owner.key(""), &query)),
        }
    };

    let option = |(index, &kind): (usize, &&'static UnitType)| {
        let pick = pick.clone();
        // On the press, since the release would come after the field's blur.
        let onmousedown = move |event: MouseEvent| {
            event.prevent_default();
            pick.emit(kind);
        };
        html! {
            <li id={format!("{key}-option{index}")} role="option" aria-selected={(index == active).to_string()} {onmousedown}>
                { describe(kind) }
            </li>
        }
    };
    let (is_open, is_bad) = (!found.is_empty(), page.error(&key).is_some());
    let saved = page.get(&key).map(|typed| UnitType::find(typed).map_or(typed, |kind| kind.name));
    html! {
        <div class="combobox">
            <input
                id={key.clone()}
                type="text"
                role="combobox"
                autocomplete="off"
                spellcheck="false"
                placeholder="Type a unit's name"
                value={search.as_ref().map(|search| &search.query[..]).or(saved).unwrap_or_default().to_owned()}
                disabled={page.is_locked(&key)}
                aria-autocomplete="list"
                aria-expanded={is_open.to_string()}
                aria-controls={is_open.then(|| format!("{key}-options"))}
                aria-activedescendant={is_open.then(|| format!("{key}-option{active}"))}
                aria-invalid={is_bad.then_some("true")}
                aria-describedby={is_bad.then(|| format!("{key}-error"))}
                onfocus={|event: FocusEvent| browser::select_text(&event)}
                {oninput}
                {onkeydown}
                {onblur}
            />
            if is_open {
                <ul id={format!("{key}-options")} role="listbox" aria-label="Units">{ for found.iter().enumerate().map(option) }</ul>
            }
        </div>
    }
}

/// The factions' recruits, then the races.
fn shelves() -> Vec<(String, Vec<&'static str>)> {
    let mut shelves: Vec<_> =
        factions().iter().map(|faction| (format!("Faction: {}", faction.name), faction.recruits.clone())).collect();
    for race in flat::races() {
        shelves.push((
            format!("Race: {race}"),
            UnitType::without_variations().filter(|kind| kind.race == race).map(|kind| kind.id).collect(),
        ));
    }
    shelves
}

fn browser_panel(page: &Page, owner: Owner, id: &str, shelf: &str) -> Html {
    let shelves = shelves();
    let choices: Vec<Choice> = shelves.iter().map(|(name, _)| Choice::new(name, name)).collect();
    let (browsing, key) = (page.clone(), id.to_owned());
    let list = Choice::list_box(
        id,
        &choices,
        shelf,
        false,
        Callback::from(move |name: String| browsing.set_local(&key, &name)),
    );
    let ids = shelves.iter().find(|(name, _)| name == shelf).map_or(&[][..], |(_, ids)| ids);
    let unit = |kind: &'static UnitType| {
        let (page, id) = (page.clone(), id.to_owned());
        let onclick = Callback::from(move |event: MouseEvent| {
            page.edit("", move |params| pick_unit(params, owner, kind));
            page.set_local(&id, "");
            browser::focus_soon(&event, &format!(".picker:has(#{}) > button", owner.key("")));
        });
        button(kind.name, "", onclick)
    };
    let units = ids.iter().filter_map(|id| UnitType::find(id).ok()).map(unit).collect();
    group(
        "div",
        "browse",
        vec![labelled(page, id, id, "Faction or race", "", vec![list]), group("div", "chips", units)],
    )
}

pub fn unit_picker(page: &Page, owner: Owner, label: &str) -> Html {
    let (key, id) = (owner.key(""), owner.key("browse"));
    let shelf = page.local(&id);
    let race = page.get(&key).and_then(|unit| UnitType::find(unit).ok()).map_or("Humans", |kind| kind.race);
    let onclick = page.on_click_local(&id, &if shelf.is_some() { String::new() } else { format!("Race: {race}") });
    let control = html! {
        <div class="picker">
            <Combobox page={page.clone()} {owner} />
            if !page.is_locked(&key) {
                <button type="button" aria-expanded={shelf.is_some().to_string()} {onclick}>{ "Browse" }</button>
            }
        </div>
    };
    let panel = shelf.map(|shelf| browser_panel(page, owner, &id, shelf)).unwrap_or_default();
    labelled(page, &key, &key, label, "unit", vec![control, panel])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_letters_find_the_likeliest_unit() {
        for (query, id) in [
            ("thi", "Thief"),
            ("spear", "Spearman"),
            ("grunt", "Orcish Grunt"),
            ("el ar", "Elvish Archer"),
            ("troll", "Troll"),
            ("speerman", "Spearman"),
        ] {
            assert_eq!(matches(query)[0].id, id, "{query}");
        }
    }
}
