//! The section that tells whether the attacker survives the enemy's next turn.

use super::actions::FightAction;
use super::tasks::NextTurnTask;
use crate::components::charts::HpChart;
use crate::components::controls::{Checkbox, Choice, Outdated, Phrase, Segmented, Select, phrase, picking};
use crate::components::fighter::FighterList;
use crate::components::odds::{Question, how_often_dies};
use crate::edits::Sheet;
use crate::edits::{FighterAction, SettingAction};
use crate::env::{use_env, use_relay};
use crate::words::describe::Name;
use crate::words::labels::HEALER_LABELS;
use crate::work::{Solved, use_job};
use skirmish_combat::spec::{Change, EnemyOrder, Healer, Key, SettingKey, Switch};
use skirmish_combat::{MAX_ASSAULT, MAX_PLAN, Role, Ruleset};
use skirmish_notation::flat::{FlatKey, Kind, Owner};
use skirmish_notation::state::{Part, SettingForm};
use skirmish_text::{Word, t};
use std::rc::Rc;
use yew::prelude::*;

fn result(
    Solved { task: NextTurnTask(question, enemies), output: (turn, order), .. }: &Solved<NextTurnTask>,
    rules: &Ruleset,
) -> Html {
    let lang = rules.lang();
    let [me, defender] = question.names(rules);
    let (attack, hold) = (how_often_dies(turn.attack.dies, lang), how_often_dies(turn.hold.dies, lang));
    // Translators: {attack} and {hold} are each "never dies", "always dies" or "dies … of the time".
    let sentence = phrase!(
        lang,
        "By the end of their turn {name} {attack} if it attacks now, and {hold} if it holds back.",
        name = Phrase::name(Role::Attacker, &me.object),
        attack,
        hold,
    );
    let name = |&place: &usize| {
        place.checked_sub(1).map_or(defender.plain.clone(), |index| {
            Name::new(&enemies[index], Owner::at(Kind::Enemy, index), rules).plain
        })
    };
    let note = match (question.setting.enemy_order, order) {
        (EnemyOrder::Worst, EnemyOrder::Listed) if enemies.len() >= MAX_PLAN => Some(
            t!(lang, "These are too many to search for the most dangerous order, so they attack as listed.").to_owned(),
        ),
        (EnemyOrder::Worst, EnemyOrder::Listed) => {
            Some(t!(lang, "The most dangerous order is too large to search for, so they attack as listed.").to_owned())
        }
        (_, EnemyOrder::Worst) if !enemies.is_empty() && turn.hold.dies > 0.0 => Some(t!(
            lang,
            "If it holds back, their most dangerous order is {order}.",
            order = lang.list(turn.order_if_held.iter().map(name))
        )),
        _ => None,
    };
    let choices = [(t!(lang, "If it attacks now"), &turn.attack), (t!(lang, "If it holds back"), &turn.hold)];
    html! {
        <>
            <p class="lead">{ sentence.html() }</p>
            if let Some(note) = note { <p class="order-note">{ note }</p> }
            <div class="columns-2 attacker">
                for (heading, fate) in choices {
                    <div class="chart-column">
                        <h3 class="heading">{ heading }</h3>
                        <HpChart name={me.plain.clone()} fate={fate.clone()} />
                    </div>
                }
            </div>
        </>
    }
}

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub question: Option<Question>,
    pub is_sound: bool,
    pub defender: Rc<Sheet>,
    pub enemies: Vec<Rc<Sheet>>,
    pub form: Rc<SettingForm>,
    pub send: Callback<FightAction>,
}

#[component]
pub fn NextTurn(Props { question, is_sound, defender, enemies, form, send }: &Props) -> Html {
    let (env, to_enemies) = (use_env(), use_relay(send, (), |(), action| FightAction::Enemies(action)));
    let lang = env.lang;
    let specs = enemies.iter().map(|sheet| sheet.is_known().then(|| sheet.spec.clone())).collect::<Option<_>>();
    let is_sound = *is_sound && enemies.iter().all(|sheet| sheet.errors.is_empty());
    let status =
        use_job(question.clone().zip(specs).map(|(question, enemies)| NextTurnTask(question, enemies)), is_sound);
    let shown = use_memo(status.last.clone(), |last| last.as_ref().map(|last| result(last, &env.rules)));

    let (to_setting, to_defender) = (
        send.reform(FightAction::Setting),
        send.reform(|change| FightAction::Fighter(Role::Defender, FighterAction::Set(change))),
    );
    let is_locked = |key| env.is_locked(&FlatKey::Setting(key));
    let healers = Healer::ALL.iter().zip(HEALER_LABELS.map(|label| lang.text(label)));
    html! {
        <>
            <Outdated is_current={status.is_current} progress={status.progress} error={status.error}>
                { (*shown).clone() }
            </Outdated>
            <p class="note">
                { t!(lang, "The enemy heals or suffers its poison, and the attacker's slow wears off. Then the \
                    defender, if it lives, and each enemy below attack.") }
            </p>
            if env.shows(Part::Form) {
                <div class="setting">
                    <Segmented
                        label={t!(lang, "Their order")}
                        options={vec![t!(lang, "As listed").to_owned(), t!(lang, "Most dangerous").to_owned()]}
                        current={form.setting.enemy_order.index()}
                        on_pick={
                            picking(&to_setting, EnemyOrder::ALL.iter().map(|&order| SettingAction::EnemyOrder(order)))
                        }
                        disabled={is_locked(SettingKey::EnemyOrder)}
                    />
                    <Select
                        id="next-turn-healer"
                        label={t!(lang, "Healer beside the defender")}
                        choices={healers.map(|(healer, name)| Choice::new(healer.id(), name)).collect::<Vec<_>>()}
                        current={defender.spec.healer.index()}
                        on_pick={picking(&to_defender, Healer::ALL.iter().map(|&healer| Change::Healer(healer)))}
                        disabled={defender.is_locked(&Key::Healer, &env)}
                    />
                    <Checkbox
                        id="time-passes"
                        label={t!(lang, "Their turn falls in the next time of day")}
                        is_on={form.setting.time_passes}
                        on_change={to_setting.reform(SettingAction::TimePasses)}
                        disabled={is_locked(SettingKey::TimePasses)}
                    />
                    <Checkbox
                        id="next-turn-rested"
                        label={t!(lang, "The defender rests if left alone")}
                        is_on={defender.spec.rested}
                        on_change={to_defender.reform(|is_on| Change::Switch(Switch::Rested, is_on))}
                        disabled={defender.is_locked(&Key::Switch(Switch::Rested), &env)}
                    />
                </div>
            }
            <FighterList
                kind={Kind::Enemy}
                sheets={enemies.clone()}
                fewest=0
                most={MAX_ASSAULT - 1}
                send={to_enemies}
            />
        </>
    }
}
