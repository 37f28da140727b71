//! Shares the work among the parts of a search, and puts its answer together.

use super::cast::Cast;
use super::line::{Act, Line};
use super::moves::Moves;
use super::posts::Posts;
use super::replay::{Replay, replay};
use super::search::Search;
use super::tidy::{shorter, tidy};
use super::work::{MILLISECOND, Spent};
use super::{Fewer, Plan};
use crate::scene::Placed;
use crate::{Note, Problem};

/// What any effort may spend on a first plan, and on the chances of the last. Only a forged board comes near it.
const GRACE: u64 = 500 * MILLISECOND;
const WORK_TO_SHORTEN: u64 = 5 * MILLISECOND;
/// A replay that differs from the search by more has met something that the search leaves out.
const AGREEMENT: f64 = 1e-10;

struct Found {
    replay: Replay,
    is_exact: bool,
}

pub fn best_plan(cast: &Cast) -> Result<Plan, Problem> {
    let effort = u64::from(cast.wishes.effort.work) * MILLISECOND;
    cast.memory.trim();
    cast.work.allow(2 * effort + GRACE);
    let mut search = Moves::new(Posts::new(cast)).and_then(Search::new).map_err(|Spent| Problem::TooManyAttacks)?;
    let most = cast.wishes.most_attackers.unwrap_or(usize::MAX).min(search.moves.posts.attackers.len());
    // The comparison counts attacks as attackers.
    let compares = cast.wishes.effort.compares && search.moves.posts.all.iter().all(|post| post.earlier == 0);
    let mut find =
        |most, effort, tidies| find(&mut search, most, effort, tidies).map_err(|Spent| Problem::FightTooLarge);
    let mut best = find(most, effort, cast.wishes.effort.tidies)?;

    let (count, mut fewer) = (if compares { best.replay.line.attacks() } else { 0 }, Vec::new());
    for attackers in 1..count {
        let Found { replay: Replay { line, .. }, is_exact } = find(attackers, effort / count as u64, false)?;
        if line.value(cast) >= best.replay.line.value(cast) {
            let found = find(attackers, effort / count as u64, cast.wishes.effort.tidies)?;
            if found.replay.line.value(cast) >= best.replay.line.value(cast) {
                best.replay = found.replay;
                break;
            }
        }
        fewer.push(Fewer { attackers, chance: line.chance(), expected_kills: line.expected_kills(), exact: is_exact });
    }

    let (Found { replay: Replay { line, steps, mut notes }, is_exact }, posts) = (best, &search.moves.posts);
    fewer.truncate(line.attacks().saturating_sub(1));
    let movers = || posts.attackers.iter().copied().chain(line.acts.iter().map(|act| act.unit));
    notes.extend(movers().chain(cast.targets.iter().copied()).flat_map(|unit| cast.piece(unit).notes.iter().cloned()));
    // What is left out of a unit's reach or of an attack might allow a better plan than this one.
    notes.extend(cast.actors().flat_map(|unit| cast.board(unit).reach(unit).notes.iter().cloned()));
    for post in posts.all.iter().filter(|post| post.earlier == 0) {
        let (board, target) = (cast.board(post.unit), cast.targets[post.target]);
        let fighters = [Placed { piece: cast.piece(post.unit), hex: post.via }, Placed::at_home(&board.pieces[target])];
        board.world.budget.renew();
        notes.append(&mut board.situation(fighters).notes);
    }
    // An event that comes before the blows are over can decide the kill, so a plan repeats its note.
    let deciding = cast.phases[0].board.scripts.iter().filter(|script| script.is_general && !script.is_afterwards);
    notes.extend(deciding.filter(|_| !posts.all.is_empty()).map(|script| script.note.clone()));
    // A unit of an unknown type has no known weapons or moves, and so is never among the attackers.
    let unknown = cast.actors().map(|unit| cast.piece(unit)).filter(|piece| !piece.is_known);
    notes.extend(unknown.map(|piece| Note::UnknownType(piece.kind_name.clone())));
    notes.extend(posts.fights.has_refused.then_some(Note::TooMuchWork));
    Ok(Plan {
        steps,
        chance: line.chance(),
        chances: (0..cast.targets.len()).map(|target| line.chance_against(target)).collect(),
        expected_kills: line.expected_kills(),
        exact: is_exact || line.chance() == 1.0,
        fewer,
        notes,
    })
}

fn find(search: &mut Search, most_attackers: usize, effort: u64, tidies: bool) -> Result<Found, Spent> {
    let cast = search.moves.posts.fights.cast;
    search.restart(most_attackers);
    cast.work.allow(effort + GRACE / 25);
    // Running out of work leaves the best line so far, here and below.
    let _ = search.plunge();
    cast.work.allow(effort);
    let is_finished = search.exhaust().unwrap_or(false);
    let promised = search.best.value(cast);

    let (moves, mut acts) = (&mut search.moves, search.best.acts.clone());
    acts.sort_by_key(|act| cast.phase(act.unit));
    cast.work.allow(GRACE);
    let mut line = moves.play(&acts)?.unwrap_or(Line { acts, ..search.best.clone() });
    cast.work.allow(WORK_TO_SHORTEN);
    let _ = tidy(moves, &mut line, None);
    if (tidies || !is_finished) && promised > 0.0 {
        cast.work.allow(effort / 2);
        let _ = tidy(moves, &mut line, Some(most_attackers));
    }

    cast.work.allow(2 * GRACE);
    let mut played = replay(&mut moves.posts, &line.acts)?;
    if played.line.value(cast) < line.value(cast) - AGREEMENT {
        let _ = move_first(moves, &mut played);
    }
    if played.line.value(cast) == 0.0 {
        played = replay(&mut moves.posts, &[])?;
    }
    let agrees = (played.line.value(cast) - promised).abs() <= AGREEMENT;
    Ok(Found { replay: played, is_exact: is_finished && agrees && cast.is_complete.get() && !moves.posts.is_cut })
}

/// Where a fight can bar a later move, the moves may be made before the fights.
fn move_first(moves: &mut Moves, best: &mut Replay) -> Result<(), Spent> {
    let (cast, acts) = (moves.posts.fights.cast, &best.line.acts);
    let is_move = |&(done, act): &(usize, &Act)| {
        act.via != cast.home(act.unit) && acts[..done].iter().all(|earlier| earlier.unit != act.unit)
    };
    let approaches = acts.iter().enumerate().filter(is_move).map(|(_, act)| Act { blow: None, ..*act });
    let mut hoisted: Vec<Act> = approaches.chain(acts.iter().copied().filter(|act| act.blow.is_some())).collect();
    hoisted.sort_by_key(|act| cast.phase(act.unit));
    let (mut tries, mut to_match) = (vec![hoisted], best.line.value(cast) + 2.0 * AGREEMENT);
    while let Some(acts) = tries.pop() {
        if moves.play(&acts)?.is_none() || !super::replay::are_ways_open(cast, &acts)? {
            continue;
        }
        let played = replay(&mut moves.posts, &acts)?;
        if played.line.value(cast) >= to_match {
            (tries, to_match) = (shorter(&acts), to_match.max(played.line.value(cast) - AGREEMENT / 100.0));
            *best = played;
        }
    }
    Ok(())
}
