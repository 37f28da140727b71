//! The notice that says what was replaced or removed, and offers Undo.

use crate::browser;
use crate::controls::icon_button;
use crate::env::{sending, use_env};
use crate::icons::Icon;
use crate::labels::numbered;
use crate::store::{Action, Loss};
use skirmish_notation::state::View;
use skirmish_text::{Locale, t};
use yew::prelude::*;

fn replaced_view(view: View, lang: Locale) -> &'static str {
    match view {
        View::Fight => t!(lang, "Replaced your earlier fight."),
        View::Assault => t!(lang, "Replaced your earlier assault."),
        View::Matchups => t!(lang, "Replaced your earlier matchups."),
        View::Hero => t!(lang, "Replaced your hero and monsters."),
        _ => t!(lang, "Replaced your earlier unit."),
    }
}

fn words(loss: &Loss, view: View, lang: Locale) -> String {
    match loss {
        Loss::View => replaced_view(view, lang).to_owned(),
        Loss::Pasted => t!(lang, "The paste replaced what the form held.").to_owned(),
        Loss::Continued if view == View::Assault => {
            t!(lang, "Removed the first attacker, and set the defender as it was left.").to_owned()
        }
        Loss::Continued => t!(lang, "Set both fighters as the fight left them.").to_owned(),
        Loss::Fighter(name) => t!(lang, "Replaced {name}.", name),
        Loss::Removed(owner) => t!(lang, "Removed {name}.", name = numbered(*owner, lang)),
        Loss::Weapon => t!(lang, "Removed the weapon.").to_owned(),
        Loss::WeaponChanges => t!(lang, "Removed your changes to the weapon.").to_owned(),
        Loss::Order => t!(lang, "Replaced your order and your choice of weapons.").to_owned(),
        Loss::Pin => t!(lang, "Removed the earlier pin.").to_owned(),
        Loss::List => t!(lang, "Replaced your list of units.").to_owned(),
        Loss::Mix => t!(lang, "Replaced your mix of terrain.").to_owned(),
        Loss::Stats => t!(lang, "Replaced the stats that you had set.").to_owned(),
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub loss: Option<Loss>,
}

/// Stays at the foot of the window, since the action may have been taken anywhere on a long page.
#[component]
pub fn UndoNotice(Props { loss }: &Props) -> Html {
    let env = use_env();
    let lang = env.lang;
    // The frame outlives the buttons and takes their focus, so that the page does not scroll to another control.
    let send = |action: Action| {
        let act = sending(&env.send, action);
        act.reform(|event: MouseEvent| browser::focus_soon(&event, ":scope > .undo-notice".to_owned()))
    };
    html! {
        <div class="undo-notice" tabindex="-1" aria-live="polite">
            if let Some(loss) = loss {
                <div role="region" aria-label={t!(lang, "Last change")}>
                    <p>{ words(loss, env.view, lang) }</p>
                    <button type="button" class="small" onclick={send(Action::Undo)}>{ t!(lang, "Undo") }</button>
                    { icon_button(Icon::Remove, t!(lang, "Dismiss"), Some(send(Action::DismissUndo))) }
                </div>
            }
        </div>
    }
}
