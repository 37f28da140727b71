//! The keys that frame a widget, as controls: its theme, language, size, locks and hidden parts.

use super::Sharing;
use crate::components::controls::{Chip, Chips, Segmented, picking};
use crate::env::use_lang;
use skirmish_notation::flat::{Opt, Pairs, slug};
use skirmish_notation::state::{Part, Size, Theme};
use skirmish_text::{Language, Word, mark, t};
use yew::prelude::*;

pub fn value(pairs: &Pairs, option: Opt) -> &str {
    pairs.iter().find(|(key, _)| key == option.id()).map_or("", |(_, value)| value)
}

/// Gives the pairs with another value for one key. An empty value takes the key away.
pub fn with(pairs: &Pairs, option: Opt, value: &str) -> Pairs {
    let others = pairs.iter().filter(|(key, _)| key != option.id()).cloned();
    others.chain((!value.is_empty()).then(|| (option.id().to_owned(), value.to_owned()))).collect()
}

fn label(part: Part) -> &'static str {
    match part {
        Part::Form => mark!("form"),
        Part::Answer => mark!("answer"),
        Part::Weapons => mark!("weapons"),
        Part::Chart => mark!("chart"),
        Part::ToTheDeath => mark!("to the death"),
        Part::Times => mark!("times"),
        Part::Setting => mark!("setting"),
        Part::Working => mark!("how it adds up"),
        Part::Log => mark!("battle log"),
        Part::NextTurn => mark!("next turn"),
        Part::WhatIf => mark!("what if"),
        Part::Plan => mark!("plan"),
        Part::Export => mark!("export"),
        Part::Changes => mark!("changes"),
        Part::Units => mark!("units"),
        Part::Map => mark!("map"),
        Part::Builds => mark!("builds"),
        Part::Defenses => mark!("defenses"),
        Part::Opponents => mark!("opponents"),
        Part::Trial => mark!("trial"),
        other => other.id(),
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub pairs: Pairs,
    pub sharing: Sharing,
    /// A plain link takes only a theme and a language.
    pub is_embed: bool,
    pub on_change: Callback<(Opt, String)>,
}

#[component]
pub fn Framing(Props { pairs, sharing, is_embed, on_change }: &Props) -> Html {
    let lang = use_lang();
    let all = (!sharing.locks.is_empty()).then_some(("all", mark!("all")));
    let locks = sharing.locks.iter().copied().chain(all).collect();
    let toggles = |label: &'static str, option: Opt, items: Vec<(&str, &str)>| {
        let listed: Vec<&str> = value(pairs, option).split(',').filter(|item| !item.is_empty()).collect();
        let toggled = |(item, _): &(&str, &str)| {
            let others = listed.iter().filter(|own| *own != item);
            let all: Vec<&str> = others.chain((!listed.contains(item)).then_some(item)).copied().collect();
            (option, all.join(","))
        };
        let chips: Vec<Chip> =
            items.iter().map(|(item, name)| Chip::new(lang.text(name), listed.contains(item))).collect();
        html! {
            if !chips.is_empty() { <Chips {label} {chips} on_toggle={picking(on_change, items.iter().map(toggled))} /> }
        }
    };
    let own_language = Language::all().find(|(code, _)| *code == lang.code()).map_or("", |(_, name)| name);
    let size = Size::parse(value(pairs, Opt::Size)).unwrap_or_default();
    html! {
        <div class="embed-options">
            <Segmented
                label={t!(lang, "Theme")}
                options={
                    [t!(lang, "theme^The reader's"), t!(lang, "theme^Light"), t!(lang, "theme^Dark")]
                        .map(str::to_owned)
                        .to_vec()
                }
                current={Theme::parse(value(pairs, Opt::Theme)).unwrap_or_default().index()}
                on_pick={
                    picking(
                        on_change,
                        ["", Theme::Light.id(), Theme::Dark.id()].map(|theme| (Opt::Theme, theme.to_owned())),
                    )
                }
            />
            <Segmented
                label={t!(lang, "Language")}
                options={vec![t!(lang, "language^The reader's").to_owned(), own_language.to_owned()]}
                current={usize::from(!value(pairs, Opt::Lang).is_empty())}
                on_pick={picking(on_change, [String::new(), slug(lang.code())].map(|code| (Opt::Lang, code)))}
            />
            if *is_embed && value(pairs, Opt::View).is_empty() {
                <Segmented
                    label={t!(lang, "Size")}
                    options={vec![t!(lang, "size^Full").to_owned(), t!(lang, "size^Compact").to_owned()]}
                    current={size.index()}
                    on_pick={picking(on_change, ["", Size::Compact.id()].map(|size| (Opt::Size, size.to_owned())))}
                />
            }
            if *is_embed {
                { toggles(t!(lang, "Lock"), Opt::Lock, locks) }
                {
                    toggles(
                        t!(lang, "Hide"),
                        Opt::Hide,
                        sharing.parts.iter().map(|&part| (part.id(), label(part))).collect(),
                    )
                }
            }
        </div>
    }
}
