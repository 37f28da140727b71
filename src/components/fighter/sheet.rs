//! What a fighter's card may do with its sheet on this page: locks, and errors with the means to correct them.

use crate::components::controls::Fault;
use crate::edits::{FighterAction, Sheet};
use crate::env::{Env, use_env};
use skirmish_combat::spec::Key;
use skirmish_combat::{Role, Setting};
use skirmish_notation::flat::{Kind, Owner};
use skirmish_notation::state::{FighterForm, Part};
use std::rc::Rc;
use yew::prelude::*;

impl Sheet {
    /// The side whose colour this fighter wears.
    pub fn role(&self) -> Role {
        if matches!(self.owner.kind, Kind::Attacker | Kind::Unit) { Role::Attacker } else { Role::Defender }
    }

    pub fn is_locked(&self, key: &Key, env: &Env) -> bool {
        env.is_locked(&self.owner.key(key.clone()))
    }

    /// Whether the card only shows the fighter, and has no fields.
    pub fn is_read_only(&self, env: &Env) -> bool {
        !env.shows(Part::Form) || env.locks.covers(self.owner)
    }

    pub fn fault(&self, key: &Key, env: &Env, send: &Callback<FighterAction>) -> Option<Fault> {
        let error = self.error(key)?.clone().at(&self.owner.key(key.clone()).to_string());
        let typed = self.form.typo(key).map_or_else(|| self.form.spec.get(key).text(), |typo| typo.text.clone());
        let edited = key.clone();
        let retype = send.reform(move |text| FighterAction::Type(edited.clone(), text));
        Some(Fault { error, retype: (!self.is_locked(key, env)).then_some((typed, retype)) })
    }

    pub fn faults(&self, env: &Env, send: &Callback<FighterAction>) -> Vec<Fault> {
        self.errors.iter().filter_map(|(key, _)| self.fault(key, env, send)).collect()
    }
}

/// Gives the sheet of each form. Only those whose forms have changed are made anew.
#[hook]
pub fn use_sheets(kind: Kind, forms: &[Rc<FighterForm>], setting: &Setting) -> Vec<Rc<Sheet>> {
    let (env, known) = (use_env(), use_mut_ref(Vec::<Rc<Sheet>>::new));
    let sheet = |(index, form): (usize, &Rc<FighterForm>)| {
        let owner = Owner::at(kind, index);
        let kept = known
            .borrow()
            .get(index)
            .filter(|sheet| sheet.is_of(form, owner, setting.xp_modifier, &env.rules))
            .cloned();
        kept.unwrap_or_else(|| Rc::new(Sheet::new(form.clone(), owner, setting, &env.rules)))
    };
    let sheets: Vec<_> = forms.iter().enumerate().map(sheet).collect();
    known.replace(sheets.clone());
    sheets
}
