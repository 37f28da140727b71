//! The search against every plan there is, played with the board's own moves and attacks.

use crate::field::{Ask, DISTRACT, Field, at, hex};
use fastrand::Rng;
use rustc_hash::{FxHashMap as HashMap, FxHashSet as HashSet};
use skirmish_game::{Command, End, Hex, MapUnit, View};
use skirmish_tactics::{Effort, Goal, Plan, PlanRequest};
use std::collections::BTreeMap;
use std::rc::Rc;

const OURS: [&str; 14] = [
    "Thief",
    "Thief",
    "Lieutenant",
    "Sergeant",
    "Peasant",
    "Mage of Light",
    "Elvish Shaman",
    "Walking Corpse",
    "Orcish Grunt",
    "Elvish Fighter",
    "Silver Mage",
    "Goblin Spearman",
    "Dwarvish Thunderer",
    "Vampire Bat",
];
const THEIRS: [&str; 10] = [
    "Orcish Grunt",
    "Ghost",
    "Walking Corpse",
    "Elvish Shaman",
    "Peasant",
    "Necrophage",
    "Lieutenant",
    "Mage of Light",
    "Dwarvish Guardsman",
    "Dwarvish Ulfserker",
];

/// A unit, by the hex that it started on, goes to a hex or attacks one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Order {
    Move(Hex, Hex),
    Attack { unit: Hex, via: Hex, target: Hex, weapon: usize },
}

/// The chance of each position, by number.
type Spread = BTreeMap<usize, f64>;
/// Each position that an order leads to, with its chance, and the chance that the attacker dies.
type Sequel = Rc<(Spread, f64)>;

/// The rehearsal, who has attacked, and the chances to some twelve digits.
type Moment = (usize, Vec<Hex>, Vec<(usize, u64)>);

struct Player<'a> {
    request: &'a PlanRequest,
    /// The positions met so far, each with whether the wrong unit has killed the first target.
    positions: Vec<(Rc<View>, bool)>,
    numbers: HashMap<String, usize>,
    sequels: HashMap<(usize, Order), Sequel>,
    tried: HashSet<Moment>,
    /// The best value for each number of attackers.
    best: Vec<f64>,
}

fn find(board: &View, unit: Hex) -> Option<Hex> {
    let name = [b'0' + unit.x as u8, b'/', b'0' + unit.y as u8];
    board.units().iter().find(|piece| piece.identity.name.as_bytes() == name).map(|piece| piece.hex)
}

impl Player<'_> {
    fn number(&mut self, board: View, is_stolen: bool) -> usize {
        let mut key = is_stolen.to_string();
        for piece in board.units() {
            // A unit that has attacked is never fought again.
            let state =
                (piece.side != 1 || piece.attacks_left > 0).then_some((piece.now, piece.attacks_left, &piece.statuses));
            key +=
                &format!("{} {} {} {} {state:?}", piece.identity.name, piece.type_id(), piece.hex, piece.now.petrified);
        }
        *self.numbers.entry(key).or_insert_with(|| {
            self.positions.push((board.into(), is_stolen));
            self.positions.len() - 1
        })
    }

    fn sequel(&mut self, position: usize, order: Order) -> (Spread, f64) {
        let (board, is_stolen) = self.positions[position].clone();
        let idle = (Spread::from([(position, 1.0)]), 0.0);
        let (unit, via, target, weapon) = match order {
            Order::Move(from, to) => match board.after(&Command::Move { from, to }) {
                Ok(moved) => return ([(self.number(moved, is_stolen), 1.0)].into(), 0.0),
                Err(_) => return idle,
            },
            Order::Attack { unit, via, target, weapon } => (unit, via, target, weapon),
        };
        let can_fight = find(&board, unit) == Some(via) && find(&board, target).is_some();
        let Some(outcomes) = board.outcomes(via, via, target, weapon).ok().filter(|_| can_fight) else { return idle };
        let mut alike = BTreeMap::new();
        for one in outcomes {
            let [own, theirs] = one.ends;
            let outline = End { hp: own.hp.min(1), slowed: false, poisoned: false, ..own };
            let key = (if at(&board, via).attacks_left > 1 { own } else { outline }, theirs);
            alike.entry(key).or_insert((one.ends, 0.0)).1 += one.chance;
        }
        let (mut spread, mut risk) = (Spread::new(), 0.0);
        for (outcome, chance) in alike.into_values() {
            let after = board.after(&Command::Attack { from: via, via, target, weapon, outcome }).unwrap();
            let steals = outcome[1].hp == 0
                && target == self.request.targets[0]
                && self.request.finisher.is_some_and(|own| own != unit);
            *spread.entry(self.number(after, is_stolen || steals)).or_default() += chance;
            risk += if outcome[0].hp == 0 { chance } else { 0.0 };
        }
        (spread, risk)
    }

    fn play(&mut self, spread: &Spread, order: Order) -> (Spread, f64) {
        let (mut after, mut risk) = (Spread::new(), 0.0);
        for (&position, reached) in spread {
            if !self.sequels.contains_key(&(position, order)) {
                let sequel = self.sequel(position, order).into();
                self.sequels.insert((position, order), sequel);
            }
            let (next, dies) = &*self.sequels[&(position, order)];
            next.iter().for_each(|(&to, chance)| *after.entry(to).or_default() += reached * chance);
            risk += reached * dies;
        }
        (after, risk)
    }

    fn chance(&self, spread: &Spread, targets: &[Hex]) -> f64 {
        let is_won = |(board, is_stolen): &(Rc<View>, bool)| {
            targets
                .iter()
                .all(|&target| find(board, target).is_none() && !(*is_stolen && target == self.request.targets[0]))
        };
        spread.iter().filter(|&(&position, _)| is_won(&self.positions[position])).map(|(_, chance)| chance).sum()
    }

    fn value(&self, spread: &Spread) -> f64 {
        match self.request.goal {
            Goal::KillAll => self.chance(spread, &self.request.targets),
            Goal::MostKills => self.request.targets.iter().map(|&target| self.chance(spread, &[target])).sum(),
        }
    }

    /// `rehearsal` is the position after the moves alone, in which each order must be possible.
    fn try_all(&mut self, rehearsal: usize, spread: &Spread, attacked: &[Hex]) {
        let chances = spread.iter().map(|(&position, chance)| (position, chance.to_bits() >> 8)).collect();
        if !self.tried.insert((rehearsal, attacked.to_vec(), chances)) {
            return;
        }
        self.best[attacked.len()] = self.best[attacked.len()].max(self.value(spread));
        let (board, start, request) = (self.positions[rehearsal].0.clone(), self.positions[0].0.clone(), self.request);
        let has_attack =
            |first: &MapUnit| attacked.iter().filter(|&&own| own == first.hex).count() < first.attacks_left as usize;
        let waits = |(piece, first): (&MapUnit, &MapUnit)| piece.side == 1 && has_attack(first);
        if !board.units().iter().zip(start.units()).any(waits) {
            return;
        }
        for (index, piece) in board.units().iter().enumerate().filter(|(_, piece)| piece.side == 1) {
            let (unit, via) = (start.units()[index].hex, piece.hex);
            if attacked.contains(&unit) && !has_attack(&start.units()[index])
                || request.held_back.contains(&unit)
                || Some(attacked.len()) == request.most_attackers
            {
                continue;
            }
            for &to in
                board.reach(index).hexes.iter().filter(|&&to| via == unit && to != unit && !attacked.contains(&unit))
            {
                let moved = *self.play(&[(rehearsal, 1.0)].into(), Order::Move(unit, to)).0.keys().next().unwrap();
                let (after, _) = self.play(spread, Order::Move(unit, to));
                self.try_all(moved, &after, attacked);
            }
            for &target in request.targets.iter().filter(|target| target.distance(via) == 1 && piece.attacks_left > 0) {
                for weapon in 0..piece.weapons.len() {
                    let (after, risk) = self.play(spread, Order::Attack { unit, via, target, weapon });
                    if !piece.identity.is_leader || request.leader_risk.is_none_or(|limit| risk <= limit) {
                        let mut attacked = [attacked, &[unit]].concat();
                        attacked.sort();
                        self.try_all(rehearsal, &after, &attacked);
                    }
                }
            }
        }
    }

    /// Plays a plan's steps and checks each of its figures. Returns its value.
    fn check(&mut self, plan: &Plan) -> Result<f64, String> {
        let (mut spread, mut rehearsal, mut pairs) =
            (Spread::from([(0, 1.0)]), View::clone(&self.positions[0].0), Vec::new());
        for step in &plan.steps {
            if find(&rehearsal, step.from) != Some(step.via) {
                rehearsal = rehearsal
                    .after(&Command::Move { from: step.from, to: step.via })
                    .map_err(|problem| problem.to_string())?;
                spread = self.play(&spread, Order::Move(step.from, step.via)).0;
            }
            let Some(attack) = step.attack else { continue };
            let (after, risk) = self.play(
                &spread,
                Order::Attack { unit: step.from, via: step.via, target: attack.target, weapon: attack.weapon },
            );
            pairs.extend([(attack.risk, risk), (attack.kill_so_far, self.chance(&after, &[attack.target]))]);
            spread = after;
        }
        pairs.push((plan.chance, self.chance(&spread, &self.request.targets)));
        pairs.extend(
            plan.chances
                .iter()
                .zip(&self.request.targets)
                .map(|(&own, &target)| (own, self.chance(&spread, &[target]))),
        );
        match pairs.iter().all(|(shown, played)| (shown - played).abs() < 1e-9 && (*shown == 0.0) == (*played == 0.0)) {
            true => Ok(self.value(&spread)),
            false => Err(format!("shown and played: {pairs:?}")),
        }
    }
}

fn random_case(dice: &mut Rng, has_wishes: bool, target_count: usize, attacks: u8) -> (Field, PlanRequest) {
    let [width, height] = dice.choice([[3, 3], [4, 2], [3, 2], [3, 2], [2, 3], [2, 4]]).unwrap();
    let mut hexes: Vec<Hex> = (1..=width).flat_map(|x| (1..=height).map(move |y| hex(x, y))).collect();
    let light = dice.choice([-25, 0, 25]).unwrap();
    let mut field = Field::new(width as usize, height as usize).with(&format!("[time]\nlawful_bonus={light}\n[/time]"));
    for &at in &hexes {
        let code = dice.choice(["Gg", "Gg", "Gg", "Hh", "Ww", "Ch", "Gg^Vh"]).unwrap();
        field = field
            .ground(at, code)
            .side(1, &if code == "Gg^Vh" { format!("[village]\nx,y={at}\n[/village]") } else { String::new() });
    }
    dice.shuffle(&mut hexes);
    let (ours, others) = hexes.split_at(if dice.u8(..8) == 0 && target_count == 1 { 4 } else { 3 });
    let theirs = &others[..target_count.max(1 + usize::from(dice.u8(..4) == 0))];
    for (side, kinds, places) in [(1, &OURS[..], ours), (2, &THEIRS[..], theirs)] {
        for &at in places {
            let (hp, moves, needed) = (dice.i32(2..=18), dice.i32(0..=2), dice.choice([1, 2, 3, 9, 40, 40]).unwrap());
            let (attacks, leads) =
                (u8::from(dice.u8(..8) > 0) * if at == ours[1] { attacks } else { 1 }, at == ours[0]);
            let markup = format!(
                "name={}/{}\nhitpoints={hp}\nmoves={moves}\nattacks_left={attacks}\nmax_experience={needed}\n\
                 canrecruit={leads}",
                at.x, at.y
            );
            field = field.unit(side, dice.choice(kinds).unwrap(), at, &markup);
        }
    }
    let goal = if dice.bool() { Goal::KillAll } else { Goal::MostKills };
    let mut request = PlanRequest {
        targets: theirs[..target_count].to_vec(),
        goal,
        effort: Effort::PLAN.times(100),
        ..PlanRequest::default()
    };
    if has_wishes {
        request.held_back.extend((dice.u8(..5) == 0).then_some(ours[2]));
        request.leader_risk = dice.bool().then(|| dice.choice([0.0, 0.107, 0.313]).unwrap());
        request.finisher = dice.bool().then(|| ours[dice.usize(..2)]);
        request.most_attackers = (dice.u8(..3) == 0).then(|| dice.usize(1..3));
    }
    (field, request)
}

/// Units in the left columns, of which one or two lend skirmisher, must pass enemies to get at a target on the right.
fn case_with_lenders(dice: &mut Rng) -> (Field, PlanRequest) {
    let target = hex(4, dice.i32(1..=2));
    let mut hexes: Vec<Hex> = (1..=3).flat_map(|x| [hex(x, 1), hex(x, 2)]).collect();
    dice.shuffle(&mut hexes);
    hexes[..4].sort_by_key(|at| at.x == 3);
    let name = |at: Hex| format!("name={}/{}\n", at.x, at.y);
    let mut field =
        Field::new(5, 2).unit(2, "Peasant", target, &format!("{}hitpoints={}", name(target), dice.i32(4..=16)));
    if dice.bool() {
        field = field.unit(2, "Orcish Grunt", hexes[3], &name(hexes[3]));
    }
    let lenders = dice.usize(1..=2);
    for (number, &at) in hexes[..3].iter().enumerate() {
        let (moves, lends) = (dice.i32(2..=4), if number + lenders >= 3 { DISTRACT } else { "" });
        let kind = dice.choice(["Thief", "Orcish Grunt", "Footpad", "Vampire Bat"]).unwrap();
        field = field.unit(1, kind, at, &format!("{}moves={moves}\n{lends}", name(at)));
    }
    (field, PlanRequest::against(target, Effort::PLAN.times(100)))
}

/// One of two attackers has three attacks to spend, on weapons that use up one, two or all of them.
fn case_with_costly_weapons(dice: &mut Rng) -> (Field, PlanRequest) {
    let mut markup = format!("name=1/1\nmoves=1\nhitpoints={}\nmax_attacks=3\nattacks_left=3\n", dice.i32(3..=20));
    for used in 1..=3 {
        let (range, damage) = (dice.choice(["melee", "ranged"]).unwrap(), used * dice.i32(2..=4));
        markup +=
            &format!("[attack]name=w{used}\nrange={range}\ndamage={damage}\nnumber=2\nattacks_used={used}\n[/attack]");
    }
    let theirs =
        format!("name=2/1\nhitpoints={}\nmax_experience={}", dice.i32(8..=22), dice.choice([3, 90, 90]).unwrap());
    let field = Field::new(2, 2).unit(1, "Spearman", hex(1, 1), &markup);
    let field = field.unit(1, dice.choice(OURS).unwrap(), hex(1, 2), "name=1/2\nmoves=1\nhitpoints=9");
    let field = field.unit(2, dice.choice(THEIRS).unwrap(), hex(2, 1), &theirs);
    (field, PlanRequest::against(hex(2, 1), Effort::PLAN.times(100)))
}

#[test]
fn it_agrees_where_units_lend_skirmisher() {
    let [count, exact, deadly] = compare(700_000, 1, case_with_lenders);
    assert!(exact * 10 >= count * 9 && deadly * 3 >= count, "of {count}, {exact} are exact and {deadly} can kill");
}

#[test]
fn it_agrees_where_weapons_use_several_attacks() {
    let [count, exact, deadly] = compare(800_000, 2, case_with_costly_weapons);
    assert!(exact * 2 >= count && deadly * 3 >= count, "of {count}, {exact} are exact and {deadly} can kill");
}

/// How many random boards to try. Set `BOARDS=1000` for more.
fn agrees(first_seed: u64, has_wishes: bool, target_count: usize) {
    let [count, exact, deadly] = compare(first_seed, 1, |dice| random_case(dice, has_wishes, target_count, 1));
    assert!(exact * 10 >= count * 9 && deadly * 3 >= count, "of {count}, {exact} are exact and {deadly} can kill");
}

/// Gives the number of boards, of exact searches, and of plans that can kill.
fn compare(first_seed: u64, attacks: u8, case: impl Fn(&mut Rng) -> (Field, PlanRequest)) -> [u64; 3] {
    // A second attack makes brute force several times slower.
    let count = std::env::var("BOARDS").map_or(20, |count| count.parse().unwrap()) / u64::from(attacks * attacks);
    let (mut exact, mut deadly) = (0, 0);
    for seed in first_seed..first_seed + count {
        let (field, request) = case(&mut Rng::with_seed(seed));
        let (positions, numbers, sequels, tried) = Default::default();
        let mut player = Player { request: &request, positions, numbers, sequels, tried, best: vec![0.0; 7] };
        let (board, start) = (field.board(), player.number(field.board(), false));
        player.try_all(start, &[(start, 1.0)].into(), &[]);
        let plan = board.kill(&request).unwrap();
        let case = format!("seed {seed}, best {:?}\n{request:?}\n{plan:?}\n{}", player.best, field.text());
        let value = player.check(&plan).unwrap_or_else(|fault| panic!("{fault}: {case}"));
        let fewer = plan.fewer.iter().map(|one| {
            (one.attackers, if request.goal == Goal::KillAll { one.chance } else { one.expected_kills }, one.exact)
        });
        assert!(plan.given_up == 0.0 || plan.chance > 0.999, "{case}");
        for (attackers, value, is_exact) in fewer.chain([(6, value + plan.given_up, plan.exact)]) {
            let best = player.best[..=attackers].iter().copied().fold(0.0, f64::max);
            assert!(value < best + 1e-9 && (!is_exact || value > best - 1e-9), "with {attackers}: {case}");
        }
        exact += u64::from(plan.exact);
        deadly += u64::from(value > 0.0);
    }
    [count, exact, deadly]
}

#[test]
fn it_agrees_where_a_unit_attacks_twice() {
    for (first_seed, target_count) in [(500_000, 1), (600_000, 2)] {
        let [count, exact, deadly] = compare(first_seed, 2, |dice| random_case(dice, false, target_count, 2));
        assert!(exact * 4 >= count && deadly * 3 >= count, "of {count}, {exact} are exact and {deadly} can kill");
    }
}

#[test]
fn the_search_agrees_with_brute_force() {
    agrees(0, false, 1);
}

#[test]
fn it_agrees_under_wishes() {
    agrees(100_000, true, 1);
}

#[test]
fn it_agrees_for_two_targets() {
    agrees(200_000, false, 2);
    agrees(300_000, true, 2);
}

#[test]
fn it_agrees_for_three_targets() {
    agrees(400_000, false, 3);
}
