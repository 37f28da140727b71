//! All that each unit can do, ranked by a guess at its worth, so that the search tries the likely things first.

use crate::fights::Attack;
use crate::judge::Judge;
use crate::orders::Choice;
use crate::reply::{Aim, Target};
use skirmish_game::Problem;

/// The share of the worst reply that a unit is guessed to get, since the enemies have others to attack too.
const SHARE_OF_REPLY: f32 = 0.5;

pub struct Options {
    /// Each choice with its guessed worth, the best first.
    pub ranked: Vec<(Choice, f32)>,
    /// Whether the unit can attack or be attacked.
    pub is_engaged: bool,
}

/// Lists each actor's options.
pub fn options(judge: &mut Judge) -> Result<Vec<Options>, Problem> {
    judge.reset();
    judge.begin_reply(None);
    let all = (0..judge.setup.actors.len()).map(|actor| {
        let mut options = Options { ranked: Vec::new(), is_engaged: false };
        for place in 0..judge.setup.actors[actor].places.len() {
            (!judge.setup.work.is_used_up()).then_some(()).ok_or(Problem::TooManyAttacks)?;
            options.add(judge, actor, place);
        }
        options.ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
        Ok(options)
    });
    all.collect()
}

impl Options {
    /// Adds what a unit can do on one hex, as if no other unit of ours did anything.
    fn add(&mut self, judge: &mut Judge, actor: usize, index: usize) {
        let (view, weights, actor) = (judge.setup.view, judge.setup.weights, &judge.setup.actors[actor]);
        let (unit, place, state) = (actor.unit, &actor.places[index], judge.starts[actor.unit]);
        let displaced = judge.placement.occupants[place.hex];
        judge.placement.shift(actor.start, place.hex);

        let target = Target { unit, hex: place.hex, fate: judge.fates[unit] };
        let mut guess = place.village + place.position + place.prospects.first().map_or(0.0, |&(_, worth)| worth);
        let aim = Aim::Gain { caution: weights.caution };
        if let Some(assault) = judge.reply.assault(&mut judge.fights, &mut judge.placement, target, aim) {
            let worth = |fate| judge.fights.fates.fate(fate).worth;
            guess -= SHARE_OF_REPLY * weights.reply * (worth(target.fate) - worth(assault.fate) - assault.losses);
            self.is_engaged = true;
        }
        if actor.must_survive {
            guess -= weights.breakthrough * weights.defeat * judge.danger(target, Aim::Kill);
        }
        self.ranked.push((Choice { place: index, attack: None }, guess));

        let beside =
            place.hex.neighbours().into_iter().filter_map(|hex| view.index_at(hex)).filter(|_| actor.can_attack);
        let is_target = |other| view.is_target_of(&view.units()[unit], other) && !view.must_be_spared(other);
        for enemy in beside.filter(|&other| is_target(&view.units()[other])) {
            let fights = &mut judge.fights;
            let pairing =
                fights.pairings.find(view, &judge.placement, [unit, enemy], [place.hex, view.units()[enemy].hex]);
            for weapon in fights.pairings.get(pairing).weapons.clone() {
                let attack = Attack { pairing, weapon: weapon as u8, attacker: state };
                let gain = fights.gain(attack, judge.starts[enemy], 1.0);
                self.ranked.push((Choice { place: index, attack: Some((enemy, attack.weapon)) }, guess + gain));
                self.is_engaged = true;
            }
        }
        judge.placement.shift(place.hex, actor.start);
        judge.placement.occupants[place.hex] = displaced;
    }
}
