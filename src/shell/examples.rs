use crate::browser;
use crate::edits::Action;
use crate::env::use_env;
use crate::views::page;
use skirmish_notation::state::View;
use skirmish_text::t;
use yew::prelude::*;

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
            // This answer is far below the fight's own.
            if link.ends_with("open=next-turn") {
                browser::focus_soon(&event, ".next-turn button".to_owned());
            }
            Action::Load(link.into())
        })
    };
    html! {
        if is_offered {
            <div class="presets" role="group" aria-label={t!(lang, "Examples")}>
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
    use skirmish_notation::flat::{Opened, Source};

    #[test]
    fn every_example_is_a_sound_link_to_its_view() {
        for view in View::CALCULATORS {
            for (name, link) in page(view).examples {
                let opened = Opened::from_link(link, Source::Attributes, crate::rules::core());
                assert_eq!((opened.notices, opened.state.view), (vec![], view), "{name}");
            }
        }
    }
}
