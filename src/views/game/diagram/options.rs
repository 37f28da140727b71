//! The choice of a tool, and what there is to choose for the one in hand.

use super::boards::Change;
use super::edits::{DiagramAction, Step};
use super::tools::{Tool, Tools};
use super::unit_form::side_choices;
use crate::components::controls::{Chip, Chips, Segmented, Select, TextField, picking};
use crate::components::sprite::Sprite;
use crate::env::{sending, sending_some, use_lang};
use crate::views::game::colors::side_color;
use crate::views::game::context::{use_answer, use_game_context};
use crate::views::game::map::swatch;
use crate::views::game::what_if::{art_of_type, matching_types};
use skirmish_session::{Form, Ink, MAX_LABEL, Paint, Palette, Recruit, Recruits};
use skirmish_text::{Locale, Named, Word, inline, mark, t};
use yew::prelude::*;

const TOOLS: [(Tool, &str); 6] = [
    (Tool::Terrain, mark!("Terrain")),
    (Tool::Units, mark!("Units")),
    (Tool::Arrows, mark!("Arrows")),
    (Tool::Marks, mark!("Marks")),
    (Tool::Erase, mark!("Erase")),
    (Tool::Crop, mark!("Crop")),
];

/// The types that are offered before the author has typed a name.
const USUAL_TYPES: [&str; 6] =
    ["Spearman", "Elvish Archer", "Dwarvish Fighter", "Orcish Grunt", "Skeleton", "Drake Burner"];

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub tools: Tools,
    pub step: Step,
    pub on_tools: Callback<Tools>,
    pub act: Callback<DiagramAction>,
}

/// What to do on the map with the tool in hand.
fn hint(tools: &Tools, lang: Locale) -> &'static str {
    match (tools.tool, tools.anchor.is_some()) {
        (Tool::Terrain, _) => t!(lang, "Pick a hex to paint it, or drag over several."),
        (Tool::Units, false) => t!(lang, "Pick an empty hex to place a unit. Pick a unit to change it, or drag it."),
        (Tool::Units, true) => t!(lang, "Now pick the hex that it moves to."),
        (Tool::Arrows, false) => t!(lang, "Drag from one hex to another, or pick one and then the other."),
        (Tool::Arrows, true) => t!(lang, "Now pick the hex that the arrow points to."),
        (Tool::Marks, _) if tools.mark == Form::Label(String::new()) => {
            t!(lang, "Type the label, and then pick a hex.")
        }
        (Tool::Marks, _) => t!(lang, "Pick a hex to mark it, and again to take the mark away."),
        (Tool::Erase, _) => t!(lang, "Pick a hex to erase its arrows and marks, or else its unit."),
        (Tool::Crop, false) => t!(lang, "Drag over the part to keep, or pick two opposite corners."),
        (Tool::Crop, true) => t!(lang, "Now pick the opposite corner."),
    }
}

#[component]
fn Paints(Props { tools, on_tools, .. }: &Props) -> Html {
    let (lang, paints) = (use_lang(), use_answer(Some(Palette)).last);
    let forest = paints.iter().flat_map(|all| all.iter()).find(|paint| paint.ground.code == "Gg^Fp");
    let first = forest.filter(|_| tools.ground.is_none()).map(|own| own.ground.clone());
    let (chosen, choose) = (tools.clone(), on_tools.clone());
    use_effect_with(first, move |first| {
        first.iter().for_each(|ground| choose.emit(Tools { ground: Some(ground.clone()), ..chosen.clone() }));
    });
    let button = |Paint { ground, tile, base_name }: &Paint| {
        let names = base_name.iter().chain([&tile.name]).map(|name| lang.name(Named::Ground, name));
        html! {
            <button
                type="button"
                aria-pressed={(tools.ground.as_ref() == Some(ground)).to_string()}
                onclick={sending(on_tools, Tools { ground: Some(ground.clone()), ..tools.clone() })}
            >
                { swatch(tile) }
                { lang.list(names) }
            </button>
        }
    };
    html! {
        <div class="chips paints" role="group" aria-label={t!(lang, "Terrain")}>
            { for paints.iter().flat_map(|all| all.iter()).map(button) }
        </div>
    }
}

#[component]
fn Types(Props { tools, step, on_tools, .. }: &Props) -> Html {
    let (context, query, types) = (use_game_context(), use_state_eq(String::new), use_answer(Some(Recruits)).last);
    let (lang, side, all) = (context.lang, tools.side_for(step), types.as_deref().map_or(&[][..], |all| all));
    let with_id = |id: &str| all.iter().find(|own| own.id == id);
    let mut offered = matching_types(all, &query, lang);
    let is_missing = offered.is_empty() && !query.is_empty() && types.is_some();
    let choosing = |own: &Recruit| Tools { kind: own.id.clone(), ..tools.clone() };
    let first = offered.first().map(|own| choosing(own));
    if query.is_empty() {
        offered.extend(USUAL_TYPES.into_iter().filter_map(with_id));
    }
    // The type in hand stays in sight, whatever is typed.
    offered.extend(with_id(&tools.kind).filter(|own| !offered.contains(own)));
    let on_enter = sending_some(on_tools, move |event: KeyboardEvent| first.clone().filter(|_| event.key() == "Enter"));
    let (typing, color, held) = (query.setter(), side_color(context.color(side), side).name, tools.clone());
    html! {
        <div class="stack">
            <div class="pair">
                <div onkeydown={on_enter}>
                    <TextField
                        id="diagram-type"
                        label={t!(lang, "Unit to place")}
                        placeholder={t!(lang, "Type its name")}
                        value={(*query).clone()}
                        on_input={move |typed: String| typing.set(inline(&typed))}
                    />
                </div>
                <Select
                    id="diagram-side"
                    label={t!(lang, "side^For")}
                    choices={side_choices(&context)}
                    current={side - 1}
                    on_pick={on_tools.reform(move |index: usize| Tools { side: index + 1, ..held.clone() })}
                />
            </div>
            <div class="chips">
                for own in offered {
                    <button
                        key={own.id.clone()}
                        type="button"
                        aria-pressed={(own.id == tools.kind).to_string()}
                        onclick={sending(on_tools, choosing(own))}
                    >
                        <Sprite unit={art_of_type(own, &context)} {color} />
                        { lang.name(Named::Unit, &own.name) }
                    </button>
                }
            </div>
            if is_missing { <p class="note">{ t!(lang, "No unit of this game has such a name.") }</p> }
        </div>
    }
}

fn inks(Props { tools, on_tools, .. }: &Props, lang: Locale) -> Html {
    let button = |&ink: &Ink| {
        let name = match ink {
            Ink::Yellow => t!(lang, "colour^Yellow"),
            Ink::Red => t!(lang, "colour^Red"),
            Ink::Blue => t!(lang, "colour^Blue"),
            Ink::Green => t!(lang, "colour^Green"),
            Ink::White => t!(lang, "colour^White"),
        };
        html! {
            <button
                type="button"
                aria-pressed={(ink == tools.ink).to_string()}
                onclick={sending(on_tools, Tools { ink, ..tools.clone() })}
            >
                <span class={classes!("drawn", "ink", ink.id())} />
                { name }
            </button>
        }
    };
    html! { <div class="chips" role="group" aria-label={t!(lang, "Colour")}>{ for Ink::ALL.iter().map(button) }</div> }
}

fn marks(Props { tools, on_tools, .. }: &Props, lang: Locale) -> Html {
    let label = if let Form::Label(label) = &tools.mark { Some(label.clone()) } else { None };
    let forms = [
        (t!(lang, "mark^Ring"), Form::Ring),
        (t!(lang, "mark^Cross"), Form::Cross),
        (t!(lang, "mark^Tint"), Form::Shade),
        (t!(lang, "mark^Label"), Form::Label(label.clone().unwrap_or_else(|| "A".to_owned()))),
    ];
    let chips: Vec<_> = forms.iter().map(|(name, form)| Chip::new(*name, *form == tools.mark)).collect();
    let on_toggle = picking(on_tools, forms.map(|(_, mark)| Tools { mark, ..tools.clone() }));
    let held = tools.clone();
    let on_input = on_tools.reform(move |typed: String| {
        let label = inline(&inline(&typed).chars().take(MAX_LABEL).collect::<String>());
        Tools { mark: Form::Label(label), ..held.clone() }
    });
    html! {
        <div class="stack">
            <Chips label={t!(lang, "Mark")} {chips} {on_toggle} />
            <div>
                if let Some(value) = label {
                    <TextField
                        id="diagram-label"
                        label={t!(lang, "Its text, of up to {most} characters", most = MAX_LABEL)}
                        {value}
                        {on_input}
                    />
                }
            </div>
        </div>
    }
}

#[component]
pub fn ToolOptions(props: &Props) -> Html {
    let (lang, Props { tools, step, on_tools, act }) = (use_lang(), props);
    let taking = TOOLS.map(|(tool, _)| Tools { tool, unit: None, anchor: None, ..tools.clone() });
    let options = match tools.tool {
        Tool::Terrain => html! { <Paints ..props.clone() /> },
        Tool::Units => html! { <Types ..props.clone() /> },
        Tool::Arrows => inks(props, lang),
        Tool::Marks => html! { <>{ marks(props, lang) }{ inks(props, lang) }</> },
        Tool::Erase => Html::default(),
        Tool::Crop => html! {
            <>
                <p class="note">
                    { t!(lang, "Units outside the crop are left out, which can change kills and dangers.") }
                </p>
                <button
                    type="button"
                    class="small"
                    disabled={step.boards.crop.is_none()}
                    onclick={sending(act, DiagramAction::Change(Change::Crop(None)))}
                >
                    { t!(lang, "Keep the whole board") }
                </button>
            </>
        },
    };
    html! {
        <div class="card stack tool-options">
            <Segmented
                label={t!(lang, "Tool")}
                options={TOOLS.map(|(_, name)| lang.text(name).to_owned()).to_vec()}
                current={TOOLS.iter().position(|(tool, _)| *tool == tools.tool)}
                on_pick={picking(on_tools, taking)}
            />
            <p class="note tool-hint" role="status">{ hint(tools, lang) }</p>
            <div class="stack">{ options }</div>
        </div>
    }
}
