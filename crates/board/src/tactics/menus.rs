//! All that each attacker might do to a target, wherever it and the others stand.

use super::fights::{Effect, SettingId};
use super::posts::Posts;
use super::victim::StateId;
use super::work::Spent;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Every attack that one unit might make on one stage of a target.
pub struct Menu {
    pub attacks: Vec<(SettingId, usize)>,
    /// The most damage that it can deal, and the most XP that it can give.
    pub limits: [i64; 2],
}

type Choices = Rc<[Rc<Effect>]>;

pub struct Menus {
    /// By target, attacker and stage.
    menus: FxHashMap<[usize; 3], Rc<Menu>>,
    /// By target, attacker and state: its attacks that differ in their effect.
    choices: Vec<Vec<Vec<Option<Choices>>>>,
}

impl Menus {
    pub fn new(posts: &Posts) -> Self {
        let choices = vec![vec![Vec::new(); posts.attackers.len()]; posts.fights.victims.len()];
        Self { menus: FxHashMap::default(), choices }
    }

    pub fn menu(&mut self, posts: &mut Posts, key @ [target, attacker, stage]: [usize; 3]) -> Result<Rc<Menu>, Spent> {
        if let Some(known) = self.menus.get(&key) {
            return Ok(known.clone());
        }
        let mut settings = Vec::new();
        for post in 0..posts.all.len() {
            if (posts.all[post].target, posts.all[post].attacker) == (target, attacker) {
                settings.extend_from_slice(&posts.view(post, stage)?.settings);
            }
        }
        settings.sort_unstable();
        settings.dedup();
        let (piece, mut menu) =
            (posts.fights.cast.piece(posts.attackers[attacker]), Menu { attacks: Vec::new(), limits: [0; 2] });
        let has_fought = posts.attackers[..attacker].last() == Some(&posts.attackers[attacker]);
        for setting in settings {
            for (weapon, most) in posts.fights.settings[setting].pairing.most_damage.iter().enumerate() {
                let Some([dealt, taken]) = *most else { continue };
                let xp = piece.worth(has_fought || taken >= piece.bounded_hp()[0]);
                menu.limits = [menu.limits[0].max(dealt.into()), menu.limits[1].max(xp.into())];
                menu.attacks.push((setting, weapon));
            }
        }
        Ok(self.menus.entry(key).or_insert(menu.into()).clone())
    }

    pub fn choices(
        &mut self,
        posts: &mut Posts,
        [target, attacker]: [usize; 2],
        state: StateId,
    ) -> Result<Choices, Spent> {
        if let Some(Some(known)) = self.choices[target][attacker].get(state) {
            return Ok(known.clone());
        }
        let (stage, mut choices) = (posts.fights.victims[target].states[state].stage, Vec::<Rc<Effect>>::new());
        let is_alike = |one: &Effect, other: &Effect| {
            let pairs = || one.leads_to.iter().zip(&other.leads_to);
            one.leads_to.len() == other.leads_to.len()
                && pairs().all(|(one, other)| one.0 == other.0 && (one.1 - other.1).abs() <= one.1 * 1e-14)
        };
        for &(setting, weapon) in &self.menu(posts, [target, attacker, stage])?.attacks {
            let effect = posts.fights.effect(setting, weapon, state)?;
            choices.extend(effect.filter(|new| !choices.iter().any(|old| is_alike(old, new))));
        }
        let known = &mut self.choices[target][attacker];
        known.resize(known.len().max(state + 1), None);
        Ok(known[state].insert(choices.into()).clone())
    }
}
