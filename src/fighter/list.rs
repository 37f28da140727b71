//! Several fighters in order, which can be moved, copied and removed.

use super::form::Form;
use super::sheet::Name;
use crate::browser;
use crate::controls::{Icon, button, card, group, icon, icon_button, text};
use crate::format::title;
use crate::page::Page;
use skirmish_notation::flat::{Owner, Params};
use yew::prelude::*;

fn rearrange(params: &mut Params, kind: Owner, change: &dyn Fn(&mut Vec<usize>)) {
    let mut order = (1..=params.count(kind)).collect();
    change(&mut order);
    params.arrange(kind, &order);
}

fn move_to(params: &mut Params, kind: Owner, from: usize, to: usize) {
    rearrange(params, kind, &|order| {
        if from <= order.len() && to <= order.len() {
            order.remove(from - 1);
            order.insert(to - 1, from);
        }
    });
}

/// Adds a fresh unit of the last one's type.
pub fn add_fighter(params: &mut Params, kind: Owner) {
    let count = params.count(kind);
    let last = if count == 0 { Owner::DEFENDER } else { kind.numbered(count) };
    let unit = params.get(&last.key("")).unwrap_or("Spearman").to_owned();
    params.set(&kind.numbered(count + 1).key(""), &unit);
}

fn tools(page: &Page, owner: Owner, count: usize, can_remove: bool) -> Html {
    let number = owner.number;
    let name = format!("{} {number}", owner.kind);
    let step = |to: usize, place: u32| {
        let page = page.clone();
        (1..=count).contains(&to).then(|| {
            Callback::from(move |event: MouseEvent| {
                page.edit("", move |params| move_to(params, owner, number, to));
                // The focus follows the fighter, to the other arrow if this one is now disabled.
                let place = if to == 1 {
                    2
                } else if to == count {
                    1
                } else {
                    place
                };
                browser::focus_soon(
                    &event,
                    &format!("#{} .tools button:nth-of-type({place})", owner.numbered(to).key("row")),
                );
            })
        })
    };
    let copy =
        page.on_click(move |params| rearrange(params, owner, &|order| order.insert(number.min(order.len()), number)));
    let remove = page.on_click(move |params| rearrange(params, owner, &|order| order.retain(|&other| other != number)));
    let buttons = vec![
        icon_button(Icon::Up, &format!("Move {name} earlier"), step(number - 1, 1)),
        icon_button(Icon::Down, &format!("Move {name} later"), step(number + 1, 2)),
        icon_button(Icon::Copy, &format!("Duplicate {name}"), Some(copy)),
        icon_button(Icon::Remove, &format!("Remove {name}"), can_remove.then_some(remove)),
    ];
    group("div", "tools", buttons)
}

/// At least `fewest` stay. `result` draws what follows each form, by index.
pub fn fighter_list(page: &Page, kind: Owner, fewest: usize, result: &dyn Fn(usize) -> Html) -> Html {
    let count = page.params().count(kind);
    let can_arrange = page.shows("form") && !page.locks_all_of(kind);
    let item = |number: usize| {
        let owner = kind.numbered(number);
        let ondragstart = move |event: DragEvent| {
            drop(event.data_transfer().map(|data| data.set_data("text/plain", &owner.key("row"))))
        };
        let dropping = page.clone();
        let ondrop = move |event: DragEvent| {
            let dragged = event.data_transfer().and_then(|data| data.get_data("text/plain").ok()).unwrap_or_default();
            if let Some((from, "row")) =
                Owner::of(&dragged).filter(|(from, _)| from.kind == kind.kind && from.number > 0)
            {
                event.prevent_default();
                dropping.edit("", move |params| move_to(params, kind, from.number, number));
            }
        };
        let label = format!("{} {number}", title(kind.kind));
        let grip = html! {
            <div class="grip" draggable={can_arrange.to_string()} {ondragstart}>
                if can_arrange { { icon(Icon::Grip) } }
                { text("span", "role", &label) }
            </div>
        };
        let head = group(
            "div",
            "row spread",
            vec![grip, if can_arrange { tools(page, owner, count, count > fewest) } else { Html::default() }],
        );
        let form = Form { page, owner, side: None, is_compact: true }.view();
        let name = format!("{label}, {}", Name::of(page.params(), owner).plain);
        html! {
            <li id={owner.key("row")} ondragover={|event: DragEvent| event.prevent_default()} {ondrop}>
                { card(&format!("fighter {}", kind.kind), &name, vec![head, form, result(number - 1)]) }
            </li>
        }
    };
    let add = button(
        &format!("Add {} {}", if count == 0 { "an" } else { "another" }, kind.kind),
        "add",
        page.on_click(move |params| add_fighter(params, kind)),
    );
    group(
        "div",
        "stack",
        vec![
            group("ol", "stack fighters", (1..=count).map(item).collect()),
            if can_arrange { add } else { Html::default() },
        ],
    )
}
