use crate::browser;
use crate::controls::{Icon, copy_button, icon, icon_button};
use crate::format::title;
use crate::page::Page;
use crate::share;
use skirmish_notation::flat::{ASSAULT_EXAMPLE, FIGHT_EXAMPLE, Owner, Params, View};
use yew::prelude::*;

pub fn header(page: &Page) -> Html {
    let is_dark =
        page.get("theme").filter(|&theme| theme != "auto").map_or_else(browser::prefers_dark, |theme| theme == "dark");
    let other_theme = if is_dark { "light" } else { "dark" };
    html! {
        <header>
            <h1>{ icon(Icon::Swords) }{ "Skirmish" }</h1>
            <nav aria-label="Views">
                for view in View::ALL {
                    <button
                        type="button"
                        aria-current={(page.params().view() == view).then_some("page")}
                        disabled={page.is_locked("view")}
                        onclick={page.on_click(move |params| switch_view(params, view))}
                    >
                        { title(view.id()) }
                    </button>
                }
            </nav>
            <div class="row">
                { copy_button(page, "Copy link", share::link(page.params()).into()) }
                <button type="button" class="primary" aria-expanded={page.local("share").is_some().to_string()} onclick={page.on_click_toggle("share")}>
                    { "Share" }
                </button>
                { icon_button(Icon::Theme, &format!("Use the {other_theme} theme"), Some(page.on_click_put("theme", other_theme))) }
            </div>
        </header>
    }
}

/// Every view's keys stay. Only an untouched example gives way to the next view's own.
pub fn switch_view(params: &mut Params, view: View) {
    let fighters = |params: &Params| {
        let mut own = params.clone();
        own.retain(&|key| {
            Owner::of(key).is_some_and(|(owner, _)| matches!(owner.kind, "attacker" | "defender" | "enemy"))
        });
        own
    };
    let untouched = fighters(params);
    let leaves = match view {
        View::Fight => Some(ASSAULT_EXAMPLE),
        View::Assault => Some(FIGHT_EXAMPLE),
        _ => None,
    };
    if leaves.is_some_and(|example| fighters(&Params::from_link(example)) == untouched) {
        params.retain(&|key| untouched.typed(key).is_none());
    }
    params.put("view", if view == View::Fight { "" } else { view.id() });
    if view == View::Matchups && params.get("attackers").is_none() && params.get("defenders").is_none() {
        params.merge(&Params::from_link("attackers=Loyalists&defenders=Northerners"));
    }
    params.add_examples();
}
