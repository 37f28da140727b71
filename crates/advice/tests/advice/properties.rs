//! What must hold of every plan, on random boards. `BOARDS` sets how many are tried.

use crate::advice;
use crate::field::{Field, hex};
use crate::random::{SIZE, random_field, random_unit};
use fastrand::Rng;
use skirmish_advice::{Order, TurnPlan};
use skirmish_game::{Command, Hex, Obstacle, View};
use std::collections::BTreeSet;

fn boards() -> impl Iterator<Item = (u64, Rng)> {
    let count = std::env::var("BOARDS").map_or(60, |count| count.parse().unwrap());
    (0..count).map(|seed| (seed, Rng::with_seed(seed)))
}

/// Plays a plan's steps as commands. Each attack must be possible, and is then left out, so that no death changes the
/// board. Gives the number of attacks.
fn carry_out(view: &View, plan: &TurnPlan) -> usize {
    let (mut board, mut attacks) = (view.clone(), 0);
    for step in &plan.steps {
        let command = match (&step.order, step.from) {
            (&Order::Attack { target, weapon, .. }, Some(from)) => {
                assert!(!board.outcomes(from, step.via, target, weapon).unwrap().is_empty());
                attacks += 1;
                Command::Move { from, to: step.via }
            }
            (Order::Stay, from) => {
                assert_eq!(from, Some(step.via));
                continue;
            }
            _ => step.command().unwrap(),
        };
        board = board.after(&command).unwrap_or_else(|problem| panic!("{step:?}: {problem}"));
    }
    attacks
}

#[test]
fn every_plan_is_legal() {
    let (mut attacks, mut recruits, mut recalls) = (0, 0, 0);
    for (seed, mut random) in boards() {
        println!("board {seed}");
        let view = random_field(&mut random).board();
        let advice = advice(&view);
        for plan in &advice.plans {
            attacks += carry_out(&view, plan);
            recruits += plan.steps.iter().filter(|step| matches!(step.order, Order::Recruit(_))).count();
            recalls += plan.steps.iter().filter(|step| matches!(step.order, Order::Recall(_))).count();

            let named = Vec::from_iter(plan.steps.iter().filter_map(|step| step.from));
            let can_act =
                |unit: &&skirmish_game::MapUnit| unit.moves_left + unit.attacks_left > 0 && !unit.now.petrified;
            let ours = view.units().iter().filter(|unit| unit.side == 1).filter(can_act);
            assert_eq!(BTreeSet::from_iter(named.iter().copied()), ours.map(|unit| unit.hex).collect());
            assert_eq!(BTreeSet::from_iter(&named).len(), named.len());
            assert_eq!(plan.value, plan.terms.sum());
            assert!(plan.steps.iter().all(|step| (0.0..=1.0).contains(&step.danger)));
        }
        assert!(advice.plans[0].value >= advice.if_passing.value - 1e-3);
        assert!(advice.plans.is_sorted_by(|better, worse| better.value >= worse.value));
    }
    assert!(attacks > 100 && recruits > 10 && recalls > 10, "{attacks} {recruits} {recalls}");
}

#[test]
fn a_unit_that_skirmishes_only_beside_a_friend_keeps_its_way_open() {
    let ability = "[modifications][object][effect]apply_to=new_ability\n[abilities][skirmisher]id=pack\n\
        [filter][filter_adjacent]is_enemy=no\n[/filter_adjacent][/filter]\
        [/skirmisher][/abilities][/effect][/object][/modifications]";
    for (seed, mut random) in boards() {
        println!("board {seed}");
        let mut field = Field::new(9, 5);
        let hexes = Vec::from_iter((3..=6).flat_map(|x| (1..=5).map(move |y| hex(x, y))));
        for (count, at) in random.choose_multiple(hexes, 7).into_iter().enumerate() {
            field = if count < 4 { field.unit(1, "Cavalryman", at, ability) } else { field.unit(2, "Wose", at, "") };
        }
        let villages = [hex(1, 1), hex(1, 5), hex(9, 1), hex(9, 5)];
        let view = villages.into_iter().fold(field, |field, at| field.ground(at, "Gg^Vh")).board();
        for plan in &advice(&view).plans {
            carry_out(&view, plan);
        }
    }
}

#[test]
fn nothing_hidden_changes_a_plan() {
    // The first side sees seven columns, has explored nine, and plays alone.
    let columns =
        |count: i32| (0..=count).map(|_| format!("|{}", "1".repeat(SIZE[1] as usize + 2))).collect::<String>();
    let sight = format!("fog=yes\nshroud=yes\nfog_data=\"{}\"\nshroud_data=\"{}\"", columns(7), columns(9));
    let mut differing_games = 0;
    for (seed, mut random) in boards() {
        let seen = random_field(&mut random).side(1, &sight).side(3, "share_vision=none");
        let mut secret = || -> Field {
            let mut field = seen.clone().side(2, &format!("gold={}", random.u32(..500)));
            field =
                field.side(2, ["recruit=Ghost", "recruit=Wose,Troll", "[unit]\ntype=Lich\n[/unit]"][random.usize(..3)]);
            for _ in 0..4 {
                let at = hex(random.i32(8..=SIZE[0]), random.i32(1..=SIZE[1]));
                if seen.game().game.unit_on(at).is_none() {
                    field = random_unit(field, 2, at, &mut random);
                    field = if at.x > 9 { field.ground(at, ["Gg^Vh", "Kh", "Mm"][random.usize(..3)]) } else { field };
                }
            }
            let at = hex(random.i32(1..=7), random.i32(1..=SIZE[1]));
            if seen.game().game.unit_on(at).is_none() { field.unit(2, "Troll", at, "hidden=yes") } else { field }
        };
        let [one, other] = [secret().game(), secret().game()];
        differing_games += usize::from(one.game.units() != other.game.units());
        assert_eq!(advice(&one.view), advice(&other.view), "board {seed}");
    }
    assert!(differing_games > 0);
}

#[test]
fn routes_past_obstacles_are_the_reach_with_those_units_on_the_board() {
    for (seed, mut random) in boards() {
        let view = random_field(&mut random).board();
        let ours = || view.units().iter().filter(|unit| unit.side == 1);
        let without_ours = Vec::from_iter(ours().map(|unit| (unit.hex, None)));
        let obstacle = |at: Hex| match ours()
            .filter(|unit| unit.hex == at || unit.has_zoc && !unit.now.petrified)
            .map(|unit| unit.hex.distance(at))
            .min()
        {
            Some(0) => Obstacle::Enemy,
            Some(1) => Obstacle::ZoneOfControl,
            _ => Obstacle::Nothing,
        };
        // Routes keep only the best way into each teleport, so they may miss a worse one that is still open.
        let walkers =
            view.units().iter().enumerate().filter(|(_, unit)| unit.side == 2 && unit.type_id() != "Silver Mage");
        for (index, unit) in walkers {
            let routes = view.scene().changed(&without_ours).routes(unit);
            let reached = routes.hexes().zip(routes.reached(false, obstacle)).filter(|&(_, is_reached)| is_reached);
            assert_eq!(
                BTreeSet::from_iter(reached.map(|(at, _)| at)),
                view.reach(index).passed().collect(),
                "board {seed}"
            );
        }
    }
}
