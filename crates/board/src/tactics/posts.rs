//! The hexes to attack from, and for each the units that can change its fight by where they stand.
//!
//! No rule is known by name. A fight's situation is worked out with a trace of the hexes that it looked at, then again
//! with each unit that could stand on one of them, until nothing new turns up.

use super::cast::{Cast, Fate};
use super::fights::{Fights, SettingId};
use super::victim::chooses_reply;
use super::work::{MILLISECOND, Spent};
use crate::Hex;
use crate::scene::{Placed, Trace};
use rustc_hash::{FxHashMap, FxHashSet};
use skirmish_combat::rules::Quantity;
use std::collections::VecDeque;
use std::rc::Rc;

/// One bit for each attacker.
pub type Group = u64;

const WORK_PER_SITUATION: usize = 2500;
const WORK_PER_FILTER_STEP: usize = 30;
/// Of the ways to stand around one fight.
const MAX_LAYOUTS: usize = 5000;
/// Bounds the memory.
const MAX_SETTINGS: usize = 5000;
/// Of one unit's attacks in a turn.
const MAX_ATTACKS: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Spot {
    pub unit: usize,
    pub hex: Hex,
    pub fate: Fate,
}

#[derive(Clone, Copy)]
pub struct Post {
    pub unit: usize,
    /// Its place among the attackers. A unit that can attack several times has a place for each attack.
    pub attacker: usize,
    /// How many attacks the unit has made before this one, all from the same hex.
    pub earlier: usize,
    pub via: Hex,
    /// Its place among the targets.
    pub target: usize,
    /// Which of the target's neighbours `via` is.
    pub seat: usize,
}

/// A post against one stage of its target.
#[derive(Default)]
pub struct View {
    /// In order.
    pub matters: Vec<(usize, Hex)>,
    pub settings: Vec<SettingId>,
}

pub struct Posts<'a> {
    pub fights: Fights<'a>,
    pub all: Vec<Post>,
    pub attackers: Vec<usize>,
    /// The attackers whose fights a unit on a hex can change.
    pub watchers: FxHashMap<(usize, Hex), Group>,
    /// Some ways to stand were not looked at.
    pub is_cut: bool,
    watched: FxHashSet<usize>,
    /// By post and stage.
    views: FxHashMap<(usize, usize), Rc<View>>,
    known: FxHashMap<(usize, usize, Vec<Spot>), SettingId>,
    /// Each unit that the plan can change, in each form that it can take.
    forms: Vec<(usize, Fate, bool)>,
}

impl<'a> Posts<'a> {
    pub fn new(cast: &'a Cast<'a>) -> Self {
        let (mut all, mut attackers, mut watchers, mut is_cut) = (Vec::new(), Vec::new(), FxHashMap::default(), false);
        for unit in cast.actors().filter(|&unit| cast.piece(unit).attacks_left > 0) {
            let (piece, mut places) = (cast.piece(unit), Vec::new());
            for (target, &victim) in cast.targets.iter().enumerate() {
                let seats = cast.home(victim).neighbours().into_iter().enumerate();
                let is_open = |&(_, via): &(usize, Hex)| !piece.weapons.is_empty() && cast.can_stop(unit, via);
                places.extend(seats.filter(is_open).map(|(seat, via)| (target, seat, via)));
            }
            if places.is_empty() {
                continue;
            }
            let cheapest = piece.weapons.iter().map(|arm| arm.attacks_used.max(0) as usize).min().unwrap_or(1);
            let possible = if cheapest == 0 { usize::MAX } else { (piece.attacks_left as usize).div_ceil(cheapest) };
            let attacks = possible.min(MAX_ATTACKS).min(Group::BITS as usize - attackers.len());
            if attacks < possible || piece.weapons.iter().any(|arm| arm.movement_used < piece.moves) {
                cast.is_complete.set(false);
            }
            is_cut |= attacks > 1 && may_gain_by_fighting(cast, unit, attacks);
            for earlier in 0..attacks {
                let attacker = attackers.len();
                for &(target, seat, via) in &places {
                    all.push(Post { unit, attacker, earlier, via, target, seat });
                    if earlier > 0 {
                        // What its earlier fights made of the unit bears on this one.
                        *watchers.entry((unit, via)).or_default() |= 1 << attacker;
                    }
                }
                attackers.push(unit);
            }
        }
        let (watched, views, known) =
            (watchers.keys().map(|&(unit, _)| unit).collect(), Default::default(), Default::default());
        let forms = if all.is_empty() { Vec::new() } else { forms(cast, &attackers) };
        Self { fights: Fights::new(cast), all, attackers, watchers, watched, is_cut, views, known, forms }
    }

    /// Whether a unit can change any fight from any hex.
    pub fn is_watched(&self, unit: usize) -> bool {
        self.watched.contains(&unit)
    }

    pub fn view(&mut self, post: usize, stage: usize) -> Result<Rc<View>, Spent> {
        if let Some(known) = self.views.get(&(post, stage)) {
            return Ok(known.clone());
        }
        let view = Rc::new(self.explore(post, stage)?);
        for &place in &view.matters {
            let (watchers, bit) = (self.watchers.entry(place).or_default(), 1 << self.all[post].attacker);
            // The search has already taken the first stage's word for who matters.
            self.is_cut |= stage > 0 && *watchers & bit == 0;
            *watchers |= bit;
            self.watched.insert(place.0);
        }
        self.views.insert((post, stage), view.clone());
        Ok(view)
    }

    /// `layout` holds those of the view's `matters` that stand there, in that order, and then the attacker itself if
    /// it has fought before.
    pub fn setting(&mut self, post: usize, stage: usize, layout: Vec<Spot>) -> Result<SettingId, Spent> {
        let key = (post, stage, layout);
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        let (setting, _) = self.look(post, stage, &key.2)?;
        let has_fought = key.2.last().is_some_and(|spot| spot.unit == self.all[post].unit);
        self.is_cut |= !has_fought && !self.view(post, stage)?.settings.contains(&setting);
        self.known.insert(key, setting);
        Ok(setting)
    }

    fn look(&mut self, post: usize, stage: usize, layout: &[Spot]) -> Result<(SettingId, Trace), Spent> {
        let (cast, Post { unit, via, target, .. }) = (self.fights.cast, self.all[post]);
        let (board, victim) = (cast.board(unit), self.fights.victims[target].stages[stage].clone());
        let fate = layout.last().filter(|spot| spot.unit == unit).map_or(Fate::Whole, |spot| spot.fate);
        let attacker = cast.form(unit, fate).ok_or(Spent)?;
        let fighters = [Placed { piece: &attacker, hex: via }, Placed::at_home(&victim)];
        let forms: Vec<_> = layout.iter().map(|spot| (spot.hex, cast.form(spot.unit, spot.fate))).collect();
        let others = forms.iter().map(|(hex, form)| (*hex, form.as_deref()));
        let changes: Vec<_> = others.chain(fighters.map(|fighter| (fighter.hex, Some(fighter.piece)))).collect();
        let trace = Trace::default();
        board.world.budget.renew();
        let situation = board.situation_in(cast.fixtures(unit).changed(&changes).traced(&trace), fighters);
        cast.work.spend(WORK_PER_SITUATION + WORK_PER_FILTER_STEP * board.world.budget.spent())?;
        Ok((self.fights.setting((unit, &attacker), target, stage, situation)?, trace))
    }

    fn explore(&mut self, post: usize, stage: usize) -> Result<View, Spent> {
        let (cast, mut view, mut seen) = (self.fights.cast, View::default(), FxHashSet::default());
        let size = |trace: &Trace| trace.bodies.borrow().len() + trace.auras.borrow().len() + trace.offers.get();
        let share = cast.work.spent() + 2 * u64::from(cast.wishes.effort.work) * MILLISECOND / self.all.len() as u64;
        let mut explored = Vec::new();
        let mut open = VecDeque::from([(Vec::new(), self.look(post, stage, &[])?)]);
        while let Some((layout, (setting, trace))) = open.pop_front() {
            view.settings.extend(Some(setting).filter(|setting| !view.settings.contains(setting)));
            cast.work.spend(20 * self.forms.len())?;
            for (spot, is_body) in self.additions(self.all[post], &layout, &trace) {
                let mut longer = [&layout[..], &[spot]].concat();
                longer.sort_unstable();
                let is_full = seen.len() > MAX_LAYOUTS || self.fights.settings.len() > MAX_SETTINGS;
                if !layout.is_empty() && (is_full || cast.work.spent() > share) {
                    self.is_cut = true;
                    break;
                } else if seen.insert(longer.clone()) {
                    let found = self.look(post, stage, &longer)?;
                    if is_body || size(&found.1) != size(&trace) || found.0 != setting {
                        open.push_back((longer, found));
                    }
                }
            }
            self.known.insert((post, stage, layout.clone()), setting);
            explored.push((layout, setting));
        }
        for (layout, setting) in explored.into_iter().filter(|_| view.settings.len() > 1) {
            for (place, spot) in layout.iter().enumerate() {
                let Err(rank) = view.matters.binary_search(&(spot.unit, spot.hex)) else { continue };
                let key = (post, stage, [&layout[..place], &layout[place + 1..]].concat());
                let without = match self.known.get(&key) {
                    Some(&known) => known,
                    None => self.look(post, stage, &key.2)?.0,
                };
                if without != setting {
                    view.matters.insert(rank, (spot.unit, spot.hex));
                }
            }
        }
        Ok(view)
    }

    /// Who could also stand where the trace looked, and whether any body would count there.
    fn additions(&self, post: Post, layout: &[Spot], trace: &Trace) -> Vec<(Spot, bool)> {
        let (cast, mut additions) = (self.fights.cast, Vec::new());
        let (bodies, victim) = (trace.bodies.borrow(), cast.targets[post.target]);
        let mut hexes = bodies.clone();
        hexes.extend(trace.auras.borrow().iter().filter(|_| self.forms.iter().any(|&(.., has_aura)| has_aura)));
        hexes.sort_unstable();
        hexes.dedup();
        hexes.retain(|&hex| hex != post.via && hex != cast.home(victim) && layout.iter().all(|spot| spot.hex != hex));
        for &(unit, fate, has_aura) in &self.forms {
            let is_placed = unit == post.unit || unit == victim || layout.iter().any(|spot| spot.unit == unit);
            if is_placed || cast.phase(unit) > cast.phase(post.unit) {
                continue;
            }
            let fights_on = |hex| !cast.is_actor(unit) || self.all.iter().any(|own| (own.unit, own.via) == (unit, hex));
            for &hex in hexes.iter().filter(|hex| has_aura || bodies.contains(hex)) {
                if cast.can_stop(unit, hex) && (fate == Fate::Whole || fights_on(hex)) {
                    additions.push((Spot { unit, hex, fate }, bodies.contains(&hex)));
                }
            }
        }
        additions
    }
}

/// Whether a unit's later attacks might do better than its first, which the bounds do not allow for.
fn may_gain_by_fighting(cast: &Cast, unit: usize, attacks: usize) -> bool {
    use Quantity::{Drains, Feeding, HealOnHit};
    let (piece, mut targets) = (cast.piece(unit), cast.targets.iter().map(|&target| cast.piece(target)));
    let kills = cast.targets.len() > 1;
    piece.powers().any(|power| power.is_unsteady || matches!(power.changes, Drains | HealOnHit | Feeding))
        || targets.any(|target| {
            // The target may have gained a level by then.
            let most_xp = (attacks as i32 - 1) * (target.worth(kills) + if kills { 8 } else { 1 });
            piece.xp + most_xp >= piece.max_xp
                || chooses_reply(target)
                || target.powers().any(|power| power.is_unsteady)
        })
}

fn forms(cast: &Cast, attackers: &[usize]) -> Vec<(usize, Fate, bool)> {
    let has_several = cast.targets.len() > 1;
    let mut forms: Vec<_> = cast.actors().map(|unit| (unit, Fate::Whole)).collect();
    let targets = cast.targets.iter().filter(|_| has_several);
    forms.extend(targets.clone().map(|&unit| (unit, Fate::Whole)));
    let fighters =
        attackers.iter().map(|&unit| (unit, &cast.targets[..])).chain(targets.map(|&unit| (unit, attackers)));
    for (unit, enemies) in fighters {
        let (piece, inflict) = (cast.piece(unit), |effect| enemies.iter().find(|&&one| cast.may_inflict(one, effect)));
        // A target may have gained a level by then.
        let earns = |&enemy: &usize| cast.piece(enemy).worth(has_several) + if has_several { 8 } else { 1 };
        let may_grow = !cast.is_actor(unit) || enemies.iter().any(|enemy| piece.xp + earns(enemy) >= piece.max_xp);
        forms.extend((may_grow && !piece.advances_to.is_empty()).then_some((unit, Fate::Grown)));
        forms.extend(inflict(Quantity::Petrifies).map(|_| (unit, Fate::Stone)));
        forms.extend(inflict(Quantity::Plague).map(|&by| (unit, Fate::Risen(by))));
    }
    let has_aura = |unit, fate| match fate {
        Fate::Whole => cast.piece(unit).has_aura(),
        _ => cast.form(unit, fate).is_some_and(|form| form.has_aura() && !form.is_petrified),
    };
    let mut met = FxHashSet::default();
    forms.into_iter().filter(|&form| met.insert(form)).map(|(unit, fate)| (unit, fate, has_aura(unit, fate))).collect()
}
