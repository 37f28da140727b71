use crate::controls::{Icon, Number, button, card, group, icon_button, note, paste_box, segmented, text, text_field};
use crate::page::Page;
use crate::state::Edit;
use skirmish_engine::Result;
use skirmish_engine::hero::Stat;
use skirmish_notation::flat::{Owner, Params, stat_key};
use skirmish_notation::paste::{self, Fields, MAX_MONSTERS};
use std::rc::Rc;
use yew::prelude::*;

fn number(page: &Page, stat: Stat, monster: usize, label: &str) -> Html {
    let field = Number::new(&stat_key(stat, monster), label, stat.range());
    match stat.default_value() {
        Some(default) => field.or(default).overriding(true),
        None => field,
    }
    .view(page)
}

fn hero(page: &Page) -> Html {
    let stats = [
        (Stat::HeroHp, "HP"),
        (Stat::HeroAttack, "ATT"),
        (Stat::HeroDefense, "DEF"),
        (Stat::Potions, "Potions"),
        (Stat::PotionHeal, "Potion heals"),
        (Stat::PotionAt, "Drinks at HP"),
    ];
    let parts = vec![
        group("div", "row", vec![text("h2", "role", "Hero")]),
        group("div", "fields thirds", stats.map(|(stat, label)| number(page, stat, 1, label)).into()),
        note(
            "A blow deals 2 × ATT − DEF. From round 2, a hero low on HP must drink instead of attacking, and takes half a blow.",
        ),
    ];
    card("fighter attacker", "Hero", parts)
}

fn monster(page: &Page, position: usize, total: usize) -> Html {
    let name = if total > 1 { format!("Monster {position}") } else { "Monster".to_owned() };
    let fields: Vec<Html> = [(Stat::MonsterHp, "HP"), (Stat::MonsterAttack, "ATT"), (Stat::MonsterDefense, "DEF")]
        .map(|(stat, label)| number(page, stat, position, label))
        .into();
    let mut head = vec![text("h2", "role", &name)];
    if total > 1 {
        let remove = move |params: &mut Params| {
            params.arrange(Owner::MONSTER, &(1..=total).filter(|&other| other != position).collect::<Vec<_>>())
        };
        head.push(text_field(page, &Owner::MONSTER.numbered(position).key("name"), "Name", "Name"));
        head.push(icon_button(
            Icon::Remove,
            &format!("Remove monster {position}"),
            (!page.has_locks()).then(|| page.on_click(remove)),
        ));
    }
    card(
        "fighter defender monster",
        &name,
        vec![group("div", "row spread", head), group("div", "fields thirds", fields)],
    )
}

pub fn view(page: &Page) -> Html {
    let total = page.params().count(Owner::MONSTER).max(1);
    let pages = crate::controls::Pages::new(page, "monsters", total as u64, 8);
    let mut monsters: Vec<Html> = pages.shown.clone().map(|index| monster(page, index as usize + 1, total)).collect();
    monsters.push(pages.controls(page, "monsters"));
    if total < MAX_MONSTERS && !page.locks_all_of(Owner::MONSTER) {
        let page = page.clone();
        let add = move |_| {
            page.set_local("monsters", &(total + 1).to_string());
            page.edit("", move |params| {
                params.arrange(Owner::MONSTER, &(1..=total).chain([total]).collect::<Vec<_>>());
                params.remove(&Owner::MONSTER.numbered(total + 1).key("name"));
            });
        };
        monsters.push(button("Add another monster", "add", add.into()));
    }
    let runs = [("", "Gauntlet"), ("restored", "Hero restored")];
    let run = (total > 1).then(|| {
        segmented(
            page,
            "run",
            "Between monsters",
            &runs,
            page.get("run").filter(|&run| run == "restored").unwrap_or_default(),
        )
    });
    group(
        "div",
        "columns-2",
        vec![group("div", "stack", vec![hero(page), run.unwrap_or_default()]), group("div", "stack", monsters)],
    )
}

fn fill(params: &mut Params, fields: &Fields, monster: usize) {
    for (key, value) in fields {
        let stat = Stat::ALL.iter().find(|stat| stat.key() == *key);
        params.set(
            &stat.map_or_else(|| Owner::MONSTER.numbered(monster).key("name"), |&stat| stat_key(stat, monster)),
            value,
        );
    }
}

fn read(pasted: &str) -> Result<Edit> {
    let battles =
        if paste::is_dictionary(pasted) { vec![paste::dictionary(pasted)?.fields] } else { paste::monsters(pasted)? };
    Ok(Rc::new(move |params| {
        params.arrange(Owner::MONSTER, &[]);
        battles.iter().zip(1..).for_each(|(fields, monster)| fill(params, fields, monster));
    }))
}

pub fn paste(page: &Page) -> Html {
    let example = "{\"pHP\": 12, \"pATT\": 10, \"pDEF\": 10, \"pPOT\": 0, \"mHP\": 20, \"mATT\": 6, \"mDEF\": 14}";
    paste_box(page, "The seven stats, or a row for each monster: name, HP, ATT, DEF", example, read)
}
