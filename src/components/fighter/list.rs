//! Several fighters in order, which can be moved, copied and removed.

use super::StatForm;
use crate::browser;
use crate::components::controls::Tools;
use crate::components::icons::Icon;
use crate::edits::Sheet;
use crate::edits::{Arrange, ListAction};
use crate::env::{sending_some, use_env, use_lang, use_relay};
use crate::words::labels::numbered;
use skirmish_notation::flat::{Kind, Owner};
use skirmish_notation::state::Part;
use skirmish_text::{Word, t};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub kind: Kind,
    pub sheets: Vec<Rc<Sheet>>,
    pub fewest: usize,
    pub most: usize,
    /// The result to show under each form.
    #[prop_or_default]
    pub results: Vec<Html>,
    pub send: Callback<ListAction>,
}

#[component]
pub fn FighterList(&Props { kind, ref sheets, fewest, most, ref results, ref send }: &Props) -> Html {
    let (env, count) = (use_env(), sheets.len());
    let lang = env.lang;
    // Locks go by position, so the fighters up to the last locked one must keep their places.
    let first_free = (0..=count)
        .find(|&index| env.shows(Part::Form) && env.locks.lets_move(kind, index, count))
        .unwrap_or(count + 1);
    let invitation = match kind {
        Kind::Enemy if count == 0 => t!(lang, "Add an enemy"),
        Kind::Enemy => t!(lang, "Add another enemy"),
        _ => t!(lang, "Add another attacker"),
    };
    let on_add = send.reform(move |event: MouseEvent| {
        browser::focus_soon(&event, format!("#{}", Owner::at(kind, count)));
        ListAction::Add
    });
    html! {
        <div class="stack">
            <ol class="stack fighters">
                for (index, sheet) in sheets.iter().enumerate() {
                    <Row
                        key={index}
                        {sheet}
                        {count}
                        {first_free}
                        can_remove={count > fewest}
                        can_add={count < most}
                        result={results.get(index).cloned()}
                        {send}
                    />
                }
            </ol>
            if first_free <= count && count < most {
                <button type="button" class="add" onclick={on_add}>{ invitation }</button>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct RowProps {
    sheet: Rc<Sheet>,
    count: usize,
    first_free: usize,
    can_remove: bool,
    can_add: bool,
    result: Option<Html>,
    send: Callback<ListAction>,
}

#[component]
fn Row(&RowProps { ref sheet, count, first_free, can_remove, can_add, ref result, ref send }: &RowProps) -> Html {
    let lang = use_lang();
    let (noun, index) = (sheet.owner.kind.id(), sheet.owner.number - 1);
    let (edit, on_arrange) = (use_relay(send, index, ListAction::Edit), send.reform(ListAction::Arrange));
    let ondragstart = move |event: DragEvent| {
        drop(event.data_transfer().map(|data| data.set_data("text/plain", &format!("{noun} {index}"))))
    };
    let ondrop = sending_some(&on_arrange, move |event: DragEvent| {
        let from: usize =
            event.data_transfer()?.get_data("text/plain").ok()?.strip_prefix(noun)?.trim().parse().ok()?;
        event.prevent_default();
        (from.min(index) >= first_free).then_some(Arrange::Move { from, to: index })
    });
    html! {
        <li id={format!("{}-row", sheet.owner)} ondragover={|event: DragEvent| event.prevent_default()} {ondrop}>
            <div
                class={classes!("card", "fighter", "listed", noun)}
                role="group"
                aria-label={lang.list([&numbered(sheet.owner, lang), &sheet.name.plain])}
            >
                <StatForm {sheet} send={edit} />
                <div class="row spread">
                    { result.clone() }
                    if index >= first_free {
                        <div class="row">
                            <span class="grip" draggable="true" title={t!(lang, "Drag to reorder")} {ondragstart}>
                                { Icon::Grip.html() }
                            </span>
                            <Tools
                                kind={sheet.owner.kind}
                                {index}
                                {count}
                                {first_free}
                                {can_remove}
                                {can_add}
                                {on_arrange}
                            />
                        </div>
                    }
                </div>
            </div>
        </li>
    }
}
