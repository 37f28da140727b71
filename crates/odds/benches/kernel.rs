//! The inner loop, from a duel's numbers to both sides' chances by final HP.

use criterion::{Criterion, criterion_group, criterion_main};
use skirmish_odds::{Calculator, Duel, Goal, Role, Striker};
use std::hint::black_box;
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}

fn unit(hp: u32, damage: u32, strikes: u32, to_hit: u32) -> Striker {
    Striker { hp, max_hp: hp, damage, slowed_damage: damage.div_ceil(2), strikes, to_hit, ..Striker::default() }
}

fn duels(scale: u32) -> [(&'static str, Duel); 6] {
    let duel = |sides: [Striker; 2], rounds| {
        let scaled = |side: Striker| Striker {
            hp: scale * side.hp,
            max_hp: scale * side.max_hp,
            strikes: scale * side.strikes,
            ..side
        };
        Duel { sides: sides.map(scaled), first: Role::Attacker, rounds }
    };
    let (slowing, draining) = (|side| Striker { slows: true, ..side }, |side| Striker { drain_percent: 50, ..side });
    let wounded = |hp, side| Striker { hp, ..side };
    [
        ("plain", duel([unit(36, 7, 3, 60), unit(38, 9, 2, 60)], 1)),
        ("wounded", duel([wounded(20, unit(36, 7, 3, 60)), wounded(14, unit(38, 9, 2, 60))], 1)),
        ("slow", duel([slowing(unit(26, 3, 2, 60)), unit(28, 7, 3, 70)], 1)),
        ("drain", duel([draining(wounded(18, unit(25, 6, 4, 60))), wounded(30, unit(36, 7, 3, 50))], 1)),
        ("berserk", duel([unit(34, 4, 4, 60), unit(38, 9, 2, 70)], 30)),
        ("berserk-slow-drain", duel([slowing(unit(60, 7, 4, 60)), draining(unit(60, 8, 4, 60))], 30)),
    ]
}

fn measure(criterion: &mut Criterion, name: &str, duel: &Duel) {
    let mut calculator = Calculator::new(false);
    let Ok(odds) = finish(calculator.solve(duel, Goal::Endings)) else {
        return println!("{name}: refused as too large");
    };
    let name = format!("{name} ({} states)", odds.endings.len());
    let mut by_hp = duel.sides.map(|side| vec![0.0; side.max_hp as usize + 1]);
    criterion.bench_function(&name, |bencher| {
        bencher.iter(|| {
            calculator.budget.renew();
            by_hp.iter_mut().for_each(|chances| chances.fill(0.0));
            let odds = finish(calculator.solve(black_box(duel), Goal::Sides)).expect("solved above");
            for role in Role::BOTH {
                odds.seen_by(role).iter().for_each(|&(end, chance)| by_hp[role][usize::from(end.hp[role])] += chance);
            }
            black_box(&by_hp);
        });
    });
}

fn kernel(criterion: &mut Criterion) {
    for (name, duel) in duels(1) {
        measure(criterion, name, &duel);
        // The same fight on a matrix a hundred times as large.
        let stretch = |side: Striker| Striker {
            hp: 10 * side.hp,
            max_hp: 10 * side.max_hp,
            damage: 10 * side.damage,
            slowed_damage: 10 * side.slowed_damage,
            ..side
        };
        measure(criterion, &format!("{name}, 10x HP and damage"), &Duel { sides: duel.sides.map(stretch), ..duel });
    }
    for (name, duel) in duels(10) {
        measure(criterion, &format!("{name}, 10x HP and strikes"), &duel);
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .sample_size(20);
    targets = kernel
}
criterion_main!(benches);
