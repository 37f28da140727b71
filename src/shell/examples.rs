//! The row of examples above a view.

use crate::browser;
use crate::edits::Action;
use crate::env::use_env;
use crate::views::page;
use skirmish_notation::flat::to_link;
use skirmish_notation::state::View;
use skirmish_text::{Locale, mark, t};
use yew::prelude::*;

/// The names that the examples give their fighters.
const NAMES: [&str; 5] = [mark!("rifleman"), mark!("shaman"), mark!("Rat"), mark!("Ogre"), mark!("Dragon")];

/// Gives an example's link, with its fighters named in the reader's language.
fn with_names_in(link: &str, lang: Locale) -> String {
    let spelt = |name: &str| to_link(&[("name".to_owned(), name.to_owned())]) + "&";
    NAMES.iter().fold(link.to_owned(), |link, name| link.replace(&spelt(name), &spelt(lang.text(name))))
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: View,
    pub send: Callback<Action>,
}

#[component]
pub fn Examples(Props { view, send }: &Props) -> Html {
    let env = use_env();
    let lang = env.lang;
    let is_offered = env.can_start_over() && !page(*view).examples.is_empty();
    let load = |link: &'static str| {
        send.reform(move |event: MouseEvent| {
            // The next turn's answer is far below the fight's own, so the focus brings it into sight.
            if link.ends_with("open=next-turn") {
                browser::focus_soon(&event, ".next-turn button".to_owned());
            }
            Action::Load(with_names_in(link, lang).into())
        })
    };
    html! {
        if is_offered {
            <div class="examples" role="group" aria-label={t!(lang, "Examples")}>
                <span class="muted">{ t!(lang, "examples^Try") }</span>
                for &(name, link) in page(*view).examples {
                    <button type="button" onclick={load(link)}>{ lang.text(name) }</button>
                }
            </div>
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::views::Place;
    use skirmish_notation::flat::{Opened, Source};

    #[test]
    fn every_example_is_a_sound_link_to_its_view() {
        for view in View::CALCULATORS {
            for (name, link) in page(view).examples {
                let opened = Opened::from_link(link, Source::Attributes, crate::rules::core());
                assert_eq!(opened.notices, [], "{name}");
                assert!(opened.state.view == view || page(opened.state.view).place == Place::Within(view), "{name}");
            }
        }
    }
}
