//! Plays a plan on the whole board, with none of the search's short cuts. This gives the chances that are shown.

use super::cast::{Cast, Fate};
use super::line::{Act, Branch, FateTest, Line, Settings, moved_to};
use super::posts::Posts;
use super::work::Spent;
use super::{Blow, Step};
use crate::scene::{Placed, Scene};
use crate::{Hex, Notes, Piece};
use skirmish_combat::rules::Quantity;
use std::rc::Rc;

const WORK_PER_FILTER_STEP: usize = 30;
const WORK_PER_LOOK: usize = 3000;

pub struct Replay {
    pub line: Line,
    pub steps: Vec<Step>,
    pub notes: Notes,
}

/// Looks at a unit's board as some acts leave it in one branch, and then with `more` changes.
fn look<T>(
    cast: &Cast,
    unit: usize,
    (acts, branch): (&[Act], &Branch),
    more: &[(Hex, Option<&Piece>)],
    question: impl FnOnce(Scene) -> T,
) -> Result<T, Spent> {
    let movers = || acts.iter().filter(|act| branch.fate(act.unit) != Fate::Stayed);
    let left = movers().map(|act| (cast.home(act.unit), None));
    let targets = cast.targets.iter().map(|&target| (target, cast.home(target)));
    let standing = movers().map(|act| (act.unit, act.via)).chain(targets);
    let forms: Vec<(Hex, Option<Rc<Piece>>)> =
        left.chain(standing.map(|(unit, hex)| (hex, cast.form(unit, branch.fate(unit))))).collect();
    let changes: Vec<_> = forms.iter().map(|(hex, form)| (*hex, form.as_deref())).chain(more.iter().copied()).collect();
    let board = cast.board(unit);
    board.world.budget.renew();
    let answer = question(board.scene().changed(&changes));
    cast.work.spend(WORK_PER_LOOK + WORK_PER_FILTER_STEP * board.world.budget.spent()).map(|()| answer)
}

fn is_way_open(cast: &Cast, before: &[Act], branch: &Branch, act: Act) -> Result<bool, Spent> {
    if moved_to(before, act.unit).is_some() || act.via == cast.home(act.unit) {
        return Ok(true);
    }
    look(cast, act.unit, (before, branch), &[], |scene| scene.reach(cast.piece(act.unit)).left_on(act.via).is_some())
}

/// Whether the units whose reach the plan can change get where it sends them, if nobody dies.
pub fn are_ways_open(cast: &Cast, acts: &[Act]) -> Result<bool, Spent> {
    let branch = Branch { fates: Vec::new(), spreads: Vec::new() };
    for (done, &act) in acts.iter().enumerate().filter(|(_, act)| cast.is_unsteady(act.unit)) {
        // A move of an earlier side may be listed late.
        let is_earlier =
            |&(place, other): &(usize, &Act)| (cast.phase(other.unit), place) < (cast.phase(act.unit), done);
        let before: Vec<Act> = acts.iter().enumerate().filter(is_earlier).map(|(_, other)| *other).collect();
        if !is_way_open(cast, &before, &branch, act)? {
            return Ok(false);
        }
    }
    Ok(true)
}

pub fn replay(posts: &mut Posts, acts: &[Act]) -> Result<Replay, Spent> {
    let (cast, mut line, mut steps, mut notes) = (posts.fights.cast, Line::start(posts), Vec::new(), Notes::new());
    let mut fighters = acts.iter().map(|act| act.unit).chain(cast.targets.iter().copied());
    let follows_all =
        posts.is_cut || fighters.any(|unit| cast.is_unsteady(unit) || cast.may_inflict(unit, Quantity::Plague));
    for (done, &act) in acts.iter().enumerate() {
        line.branches = bar_ways(posts, &line, &acts[..done], act)?.into();
        let mut step = Step { from: cast.home(act.unit), via: act.via, blow: None };
        if let Some(blow @ (index, weapon)) = act.blow {
            let (post, settings) = (posts.all[index], settings(posts, &line, &acts[..=done], index, &mut notes)?);
            let victim = cast.targets[post.target];
            let tells_apart = [(act.unit, act.via), (victim, cast.home(victim))].map(|place| -> Option<FateTest> {
                match follows_all || posts.watchers.contains_key(&place) {
                    true => Some(|fate| fate != Fate::Whole),
                    // A target that advances can gain a zone of control.
                    false if place.0 == victim => Some(|fate| fate == Fate::Grown),
                    false => None,
                }
            });
            let odds = line.strike(posts, blow, &settings, tells_apart)?;
            line = line.then(posts, Vec::new(), index, &odds);
            let kill_so_far = line.chance_against(post.target);
            step.blow = Some(Blow { target: cast.home(victim), weapon, risk: odds.risk, kill_so_far });
        }
        steps.push(step);
    }
    Ok(Replay { line: Line { acts: acts.to_vec(), ..line }, steps, notes })
}

/// A corpse, or a target that has advanced, can stand in a unit's way. It then stays at home.
fn bar_ways(posts: &Posts, line: &Line, before: &[Act], act: Act) -> Result<Vec<Branch>, Spent> {
    let (cast, mut branches) = (posts.fights.cast, line.branches.to_vec());
    let may_bar = |&(unit, fate): &(usize, Fate)| match fate {
        Fate::Risen(_) => cast.is_actor(unit),
        Fate::Grown => !cast.is_actor(unit) && !cast.piece(unit).has_zoc,
        _ => fate == Fate::Stayed,
    };
    for branch in &mut branches {
        if (cast.is_unsteady(act.unit) || branch.fates.iter().any(may_bar)) && !is_way_open(cast, before, branch, act)?
        {
            branch.fates.push((act.unit, Fate::Stayed));
        }
    }
    Ok(branches)
}

fn settings(posts: &mut Posts, line: &Line, acts: &[Act], post: usize, notes: &mut Notes) -> Result<Settings, Spent> {
    let (cast, post, mut settings) = (posts.fights.cast, posts.all[post], Settings::new());
    for (index, branch) in line.branches.iter().enumerate().filter(|(_, one)| one.fate(post.unit).can_attack()) {
        let attacker = cast.form(post.unit, branch.fate(post.unit)).ok_or(Spent)?;
        for stage in branch.stages(posts, post.target) {
            let victim = posts.fights.victims[post.target].stages[stage].clone();
            let fighters = [Placed { piece: &attacker, hex: post.via }, Placed::at_home(&victim)];
            let more = fighters.map(|fighter| (fighter.hex, Some(fighter.piece)));
            let mut situation = look(cast, post.unit, (acts, branch), &more, |scene| {
                cast.board(post.unit).situation_in(scene, fighters)
            })?;
            notes.append(&mut situation.notes);
            notes.extend(victim.notes.iter().cloned());
            settings.push((index, stage, posts.fights.setting((post.unit, &attacker), post.target, stage, situation)?));
        }
    }
    Ok(settings)
}
