use crate::browser;
use crate::env::use_env;
use crate::store::Action;
use skirmish_notation::flat::{ASSAULT_EXAMPLE, RIFLEMAN_EXAMPLE};
use skirmish_notation::state::View;
use skirmish_text::{mark, t};
use yew::prelude::*;

const FIGHTS: &[(&str, &str)] = &[
    (mark!("Two healthy units"), "attacker=Spearman&defender=Orcish+Grunt&enemy-order=worst"),
    (
        mark!("Backstab at night"),
        "attacker=Thief&attacker-flanking=true&defender=Spearman&defender-hp=28&defender-terrain=flat,village\
        &time=first-watch&enemy-order=worst",
    ),
    (
        mark!("Berserk against drain"),
        "attacker=Dwarvish+Ulfserker&attacker-terrain=hills&defender=Blood+Bat&time=first-watch&enemy-order=worst&open=log",
    ),
    (
        mark!("A kill from levelling"),
        "attacker=Elvish+Fighter&attacker-hp=12&attacker-xp=33&attacker-terrain=flat,forest\
        &defender=Orcish+Grunt&defender-hp=13&enemy-order=worst",
    ),
    (
        mark!("Do I survive their turn?"),
        "attacker=Horseman&defender=Orcish+Grunt&defender-hp=30&enemy=Orcish+Archer&enemy2=Wolf+Rider&time=afternoon&time-passes=true&enemy-order=worst&open=next-turn",
    ),
    (mark!("Rifleman and shaman"), RIFLEMAN_EXAMPLE),
];

const ASSAULTS: &[(&str, &str)] = &[
    (mark!("Three on a Grunt"), ASSAULT_EXAMPLE),
    (
        mark!("Six on a Troll Warrior"),
        "view=assault&attacker=Elvish+Fighter&attacker2=Elvish+Archer&attacker3=Mage&attacker4=Elvish+Shaman&attacker5=Red+Mage&attacker6=Elvish+Captain&defender=Troll+Warrior&defender-terrain=mountains&time=morning",
    ),
    (
        mark!("It may level mid-way"),
        "view=assault&attacker=Skeleton&attacker-hp=9&attacker2=Dark+Adept&attacker3=Ghoul&defender=Spearman&defender-hp=24&defender-xp=35&time=first-watch",
    ),
];

const MATCHUPS: &[(&str, &str)] = &[
    (mark!("Loyalists and Northerners"), "view=matchups&attackers=Loyalists&defenders=Northerners"),
    (
        mark!("What beats the Undead?"),
        "view=matchups&attackers=Loyalists&defenders=Undead&metric=to-the-death&sort=-total",
    ),
    (mark!("Undead at night, in gold"), "view=matchups&attackers=Undead&defenders=Drakes&time=first-watch&metric=gold"),
    (mark!("A Mage against everyone"), "view=matchups&attacker=Mage&defenders=all"),
];

const HEROES: &[(&str, &str)] = &[
    (
        mark!("A quick win"),
        "view=hero&hero-hp=12&hero-att=10&hero-def=10&hero-pot=0&monster-hp=20&monster-att=6&monster-def=14",
    ),
    (
        mark!("Saved by a potion"),
        "view=hero&hero-hp=10&hero-att=10&hero-def=10&hero-pot=2&monster-hp=10&monster-att=8&monster-def=14",
    ),
    (
        mark!("Game over"),
        "view=hero&hero-hp=12&hero-att=7&hero-def=6&hero-pot=2&monster-hp=30&monster-att=8&monster-def=10",
    ),
    (
        mark!("A gauntlet"),
        "view=hero&hero-hp=40&hero-att=9&hero-def=8&hero-pot=3&monster-name=Rat&monster-hp=20&monster-att=6&monster-def=8&monster2-name=Ogre&monster2-hp=45&monster2-att=7&monster2-def=9&monster3-name=Dragon&monster3-hp=60&monster3-att=9&monster3-def=10",
    ),
    (
        mark!("A million rounds"),
        "view=hero&hero-hp=1000000&hero-att=1&hero-def=1&hero-pot=10000&monster-hp=1000000&monster-att=1&monster-def=1",
    ),
];

fn of(view: View) -> &'static [(&'static str, &'static str)] {
    match view {
        View::Fight => FIGHTS,
        View::Assault => ASSAULTS,
        View::Matchups => MATCHUPS,
        View::Hero => HEROES,
        View::Game | View::Unit | View::Balance | View::Library | View::Help => &[],
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: View,
    pub send: Callback<Action>,
}

#[component]
pub fn Presets(Props { view, send }: &Props) -> Html {
    let env = use_env();
    let lang = env.lang;
    let is_offered = env.can_start_over() && !of(*view).is_empty();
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
                for &(name, link) in of(*view) {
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
    fn every_preset_is_a_sound_link_to_its_view() {
        for view in View::CALCULATORS {
            for (name, link) in of(view) {
                let opened = Opened::from_link(link, Source::Attributes, crate::rules::core());
                assert_eq!((opened.notices, opened.state.view), (vec![], view), "{name}");
            }
        }
    }
}
