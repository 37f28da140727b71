//! Edits of the setting: the time of day, the XP and the dice.

use super::Entry;
use skirmish_combat::rules::Time;
use skirmish_combat::spec::{EnemyOrder, SettingKey};
use skirmish_notation::state::SettingForm;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum SettingAction {
    Time(Time),
    ReducedRng(bool),
    TimePasses(bool),
    Cycle(bool),
    EnemyOrder(EnemyOrder),
    Enter(SettingKey, Entry),
}

impl SettingAction {
    pub fn apply(self, shared: &mut Rc<SettingForm>) {
        let form = Rc::make_mut(shared);
        let setting = &mut form.setting;
        let key = match self {
            Self::Time(time) => {
                (setting.time, setting.light) = (Some(time).filter(|&time| time != Time::Dawn), None);
                form.typos.retain(|typo| typo.key != SettingKey::Light);
                SettingKey::Time
            }
            Self::ReducedRng(is_on) => {
                setting.reduced_rng = is_on;
                SettingKey::Rng
            }
            Self::TimePasses(is_on) => {
                setting.time_passes = is_on;
                SettingKey::TimePasses
            }
            Self::Cycle(is_on) => {
                setting.cycle = is_on;
                SettingKey::Cycle
            }
            Self::EnemyOrder(order) => {
                setting.enemy_order = order;
                SettingKey::EnemyOrder
            }
            Self::Enter(key, entry) => return enter(form, key, entry),
        };
        form.typos.retain(|typo| typo.key != key);
    }
}

fn enter(form: &mut SettingForm, key: SettingKey, entry: Entry) {
    let text = match entry {
        Entry::Number(number) => number.map(|number| number.to_string()).unwrap_or_default(),
        Entry::Text(text) => text,
    };
    // A light that is given as a number takes the place of the time of day.
    if key == SettingKey::Light && !text.is_empty() {
        form.enter(SettingKey::Time, "");
    }
    form.enter(key, &text);
}
