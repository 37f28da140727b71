use crate::field::{Field, at, attacked, hex};
use skirmish_game::{Command, End, Hex, Problem, View};

const ATTACK: [Hex; 3] = [Hex { x: 1, y: 1 }, Hex { x: 2, y: 1 }, Hex { x: 3, y: 1 }];

fn duel([attacker, own]: [&str; 2], [defender, other]: [&str; 2]) -> Field {
    Field::new(6, 3).unit(1, attacker, ATTACK[0], own).unit(2, defender, ATTACK[2], other)
}

fn moved(board: &View, from: Hex, to: Hex) -> Result<View, Problem> {
    board.after(&Command::Move { from, to })
}

#[test]
fn a_move_spends_what_the_game_would() {
    let field = Field::new(8, 3).ground(hex(2, 1), "Hh").ground(hex(1, 3), "Gg^Vh");
    let board = field.unit(1, "Spearman", hex(1, 1), "").unit(2, "Orcish Grunt", hex(4, 3), "").board();
    let left = |to| at(&moved(&board, hex(1, 1), to).unwrap(), to).moves_left;
    assert_eq!([hex(1, 2), hex(2, 1), hex(3, 3), hex(1, 3)].map(left), [4, 3, 0, 0]);
    assert_eq!(moved(&board, hex(1, 1), hex(1, 3)).unwrap().owner(hex(1, 3)), Some(1));
    assert_eq!(board.owner(hex(1, 3)), None);
    assert_eq!(moved(&board, hex(1, 1), hex(8, 1)).err(), Some(Problem::OutOfReach { from: hex(1, 1), to: hex(8, 1) }));
    assert_eq!(moved(&board, hex(2, 2), hex(2, 1)).err(), Some(Problem::NoUnit(hex(2, 2))));
}

#[test]
fn a_move_reveals_nothing() {
    let field = Field::new(5, 1).ground(hex(3, 1), "Gg^Fp").unit(1, "Spearman", hex(1, 1), "");
    let board = field.clone().unit(2, "Elvish Ranger", hex(3, 1), "").board();
    assert_eq!(moved(&board, hex(1, 1), hex(2, 1)).unwrap().units().len(), 1);

    let board = field.side(1, "shroud=yes\nshroud_data=\"|000|010|010\"").board();
    assert_eq!(moved(&board, hex(1, 1), hex(3, 1)).err(), Some(Problem::NotFree(hex(3, 1))));
    let board = board.after(&Command::Add { hex: hex(2, 1), side: 1, kind: "Cavalryman".into() }).unwrap();
    assert_eq!(board.reach(1).hexes, [hex(2, 1)]);
}

#[test]
fn outcomes_add_up_to_the_charts_of_the_fight() {
    for (attacker, defender, weapon) in [
        (["Ghost", "hitpoints=9\nexperience=25"], ["Spearman", "hitpoints=8"], 0),
        (["Necrophage", "hitpoints=20"], ["Orcish Grunt", "hitpoints=14\nexperience=41"], 0),
        (["Elvish Shaman", ""], ["Orcish Assassin", ""], 1),
        (["Dwarvish Ulfserker", ""], ["Wraith", "experience=149"], 0),
    ] {
        let board = duel(attacker, defender).board();
        let [from, via, target] = ATTACK;
        let outcomes = board.outcomes(from, via, target, weapon).unwrap();
        let fight = board
            .fight([from, via, target], Some(weapon), skirmish_data::core_rules())
            .unwrap()
            .fight(skirmish_data::core_rules())
            .unwrap()
            .finish()
            .unwrap();
        for (side, fate) in [fight.attacker.fate, fight.defender.fate].into_iter().enumerate() {
            let chance = |test: &dyn Fn(End) -> bool| -> f64 {
                outcomes.iter().filter(|one| test(one.ends[side])).map(|one| one.chance).sum()
            };
            let mut pairs: Vec<_> = fate.hp.iter().map(|&(hp, own)| (own, chance(&|end| end.hp == hp))).collect();
            pairs.push((fate.slowed, chance(&|end| end.slowed)));
            pairs.push((fate.poisoned, chance(&|end| end.poisoned)));
            pairs.push((fate.advances, chance(&|end| end.advanced)));
            assert!(pairs.iter().all(|(one, other)| (one - other).abs() < 1e-12), "{attacker:?}: {pairs:?}");
        }
    }
}

#[test]
fn an_attack_leaves_wounds_and_spends_the_turn() {
    let board = duel(["Elvish Shaman", ""], ["Orcish Assassin", ""]).board();
    let after = attacked(&board, ATTACK, 1, |[me, enemy]| me.poisoned && enemy.slowed);
    let (shaman, orc) = (at(&after, ATTACK[1]), at(&after, ATTACK[2]));
    assert!(shaman.now.poisoned && orc.now.slowed && shaman.now.hp < shaman.max_hp && orc.now.hp < orc.max_hp);
    assert_eq!((shaman.moves_left, shaman.attacks_left, shaman.now.xp, orc.now.xp), (0, 0, 1, 1));
    assert!(after.attacks().unwrap().is_empty());

    let [from, via, target] = ATTACK;
    let both_dead = Command::Attack { from, via, target, weapon: 1, outcome: Default::default() };
    assert_eq!(board.after(&both_dead).err(), Some(Problem::NoSuchOutcome));
    assert_eq!(board.outcomes(from, via, target, 2).err(), Some(Problem::NoSuchAttack));
    assert_eq!(board.outcomes(target, via, from, 0).err(), Some(Problem::NotOurs(target)));
}

#[test]
fn a_kill_advances_feeds_and_raises_the_dead() {
    let killed = |attacker, weapon| {
        attacked(&duel(attacker, ["Orcish Grunt", "hitpoints=1"]).board(), ATTACK, weapon, |[_, enemy]| enemy.hp == 0)
    };
    let board = killed(["Spearman", "hitpoints=30\nexperience=40\n[status]\npoisoned=yes\n[/status]"], 1);
    let veteran = at(&board, ATTACK[1]);
    assert_eq!((veteran.type_id(), veteran.now.hp, veteran.now.xp, veteran.now.poisoned), ("Swordsman", 55, 6, false));
    assert_eq!((board.units().len(), veteran.moves_left), (1, 0));

    let board = killed(["Royal Guard", "hitpoints=30\nexperience=149"], 0);
    let guard = at(&board, ATTACK[1]);
    assert_eq!((guard.now.hp, guard.max_hp, guard.now.xp, guard.xp_needed()), (77, 77, 7, 180));
    assert_eq!(at(&killed(["Necrophage", ""], 0), ATTACK[1]).max_hp, 48);

    let board = killed(["Walking Corpse", ""], 0);
    let corpse = at(&board, ATTACK[2]);
    assert_eq!((corpse.type_id(), corpse.side, corpse.moves_left, corpse.attacks_left), ("Walking Corpse", 1, 0, 0));
    let village = duel(["Walking Corpse", ""], ["Orcish Grunt", "hitpoints=1"]).ground(ATTACK[2], "Gg^Vh").board();
    assert_eq!(attacked(&village, ATTACK, 0, |[_, enemy]| enemy.hp == 0).units().len(), 1);
}

#[test]
fn units_can_be_changed_added_and_removed() {
    let board = duel(["Spearman", ""], ["Orcish Grunt", ""]).board();
    assert_eq!(at(&board.after(&Command::SetHp { hex: ATTACK[2], hp: 5 }).unwrap(), ATTACK[2]).now.hp, 5);
    assert_eq!(board.after(&Command::SetHp { hex: ATTACK[2], hp: 39 }).err(), Some(Problem::BadHp { most: 38 }));
    assert!(board.after(&Command::Remove { hex: ATTACK[2] }).unwrap().attacks().unwrap().is_empty());

    let add = |hex, side, kind: &str| board.after(&Command::Add { hex, side, kind: kind.into() });
    assert!(at(&add(hex(5, 1), 2, "Skeleton").unwrap(), hex(5, 1)).has(&skirmish_rules::Status::Unpoisonable));
    assert_eq!(add(ATTACK[0], 1, "Mage").err(), Some(Problem::NotFree(ATTACK[0])));
    assert_eq!(add(hex(5, 1), 3, "Mage").err(), Some(Problem::NoSuchSide { most: 2 }));
    assert_eq!(add(hex(5, 1), 1, "Gnome").err(), Some(Problem::NoSuchType("Gnome".into())));
    assert!(board.scenario().rules.types().all(|kind| add(hex(5, 1), 1, &kind.id).is_ok()));
}
