use crate::controls::button;
use crate::page::Page;
use skirmish_notation::flat::{ASSAULT_EXAMPLE, Params, View};
use yew::prelude::*;

const FIGHTS: &[(&str, &str)] = &[
    (
        "Backstab at night",
        "attacker=Thief&attacker-flanking=true&defender=Spearman&defender-hp=28&defender-terrain=village&time=first-watch",
    ),
    (
        "Berserk against drain",
        "attacker=Dwarvish+Ulfserker&attacker-terrain=hills&defender=Blood+Bat&time=first-watch&open=log",
    ),
    (
        "A kill from levelling",
        "attacker=Elvish+Fighter&attacker-hp=12&attacker-xp=33&attacker-terrain=forest&defender=Orcish+Grunt&defender-hp=13",
    ),
    (
        "Do I survive their turn?",
        "attacker=Horseman&defender=Orcish+Grunt&defender-hp=30&enemy=Orcish+Archer&enemy2=Wolf+Rider&time=afternoon&time-passes=true&open=next-turn",
    ),
    (
        "Rifleman and shaman",
        "attacker-name=rifleman&attacker-hp=20&attacker-strikes=1&attacker-to-hit=50&attacker-damage=20&defender-name=shaman&defender-hp=15&defender-strikes=2&defender-to-hit=60&defender-damage=10",
    ),
];

const ASSAULTS: &[(&str, &str)] = &[
    ("Three on a Grunt", ASSAULT_EXAMPLE),
    (
        "Six on a Troll Warrior",
        "view=assault&attacker=Elvish+Fighter&attacker2=Elvish+Archer&attacker3=Mage&attacker4=Elvish+Shaman&attacker5=Red+Mage&attacker6=Elvish+Captain&defender=Troll+Warrior&defender-terrain=mountains&time=morning",
    ),
    (
        "It may level mid-way",
        "view=assault&attacker=Skeleton&attacker-hp=9&attacker2=Dark+Adept&attacker3=Ghoul&defender=Spearman&defender-hp=24&defender-xp=35&time=first-watch",
    ),
];

const MATCHUPS: &[(&str, &str)] = &[
    ("Loyalists and Northerners", "view=matchups&attackers=Loyalists&defenders=Northerners"),
    ("Undead at night, in gold", "view=matchups&attackers=Undead&defenders=Drakes&time=first-watch&metric=gold"),
    ("A Mage against everyone", "view=matchups&attacker=Mage&defenders=all"),
];

const HEROES: &[(&str, &str)] = &[
    (
        "A quick win",
        "view=hero&hero-hp=12&hero-att=10&hero-def=10&hero-pot=0&monster-hp=20&monster-att=6&monster-def=14",
    ),
    (
        "Saved by a potion",
        "view=hero&hero-hp=10&hero-att=10&hero-def=10&hero-pot=2&monster-hp=10&monster-att=8&monster-def=14",
    ),
    ("Game over", "view=hero&hero-hp=12&hero-att=7&hero-def=6&hero-pot=2&monster-hp=30&monster-att=8&monster-def=10"),
    (
        "A gauntlet",
        "view=hero&hero-hp=40&hero-att=9&hero-def=8&hero-pot=3&monster-name=Rat&monster-hp=20&monster-att=6&monster-def=8&monster2-name=Ogre&monster2-hp=45&monster2-att=7&monster2-def=9&monster3-name=Dragon&monster3-hp=60&monster3-att=9&monster3-def=10",
    ),
    (
        "A million rounds",
        "view=hero&hero-hp=1000000&hero-att=1&hero-def=1&hero-pot=10000&monster-hp=1000000&monster-att=1&monster-def=1",
    ),
];

fn of(view: View) -> &'static [(&'static str, &'static str)] {
    match view {
        View::Fight => FIGHTS,
        View::Assault => ASSAULTS,
        View::Matchups => MATCHUPS,
        View::Hero => HEROES,
    }
}

/// Replaces the current view's keys, and leaves the others.
fn load(params: &mut Params, link: &str) {
    let before = params.clone();
    params.retain(&|key| matches!(key, "theme" | "hide") || !before.is_used_in(before.view(), key));
    let preset = Params::from_link(link);
    params.retain(&|key| matches!(key, "theme" | "hide") || !preset.is_used_in(preset.view(), key));
    params.merge(&preset);
}

fn on_pick(page: &Page, link: &'static str) -> Callback<MouseEvent> {
    page.on_click(move |params| load(params, link)).reform(move |event: MouseEvent| {
        // This answer is far below the fight's own.
        if link.ends_with("open=next-turn") {
            crate::browser::focus_soon(&event, ".next-turn button");
        }
        event
    })
}

pub fn presets(page: &Page) -> Html {
    if !page.can_start_over() {
        return Html::default();
    }
    html! {
        <div class="presets" role="group" aria-label="Examples">
            <span class="muted">{ "Try" }</span>
            for &(name, link) in of(page.params().view()) {
                { button(name, "chip", on_pick(page, link)) }
            }
        </div>
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use skirmish_notation::flat::Opened;

    #[test]
    fn every_preset_is_a_sound_link_to_its_view() {
        for view in View::ALL {
            for (name, link) in of(view) {
                let opened = Opened::from_link(link);
                assert_eq!(
                    (opened.notices, opened.params.view(), opened.params.unused()),
                    (vec![], view, vec![]),
                    "{name}"
                );
            }
        }
    }
}
