//! A unit fights, advances and heals alike in the calculator and on a board.

use crate::field::{Field, at};
use fastrand::Rng;
use skirmish_combat::spec::{WeaponChoice, WeaponEdit};
use skirmish_combat::{Fighter, FighterSpec, Setting, fight, to_the_death};
use skirmish_data::core_rules;
use skirmish_game::{Command, End, Hex, View};
use skirmish_rules::{Id, usual_ground};
use skirmish_wml::Node;
use std::sync::LazyLock;

const HEXES: [Hex; 2] = [Hex { x: 1, y: 1 }, Hex { x: 2, y: 1 }];
const GROUNDS: [(&str, &str); 4] = [("Gg", "flat"), ("Hh", "hills"), ("Gs^Fp", "forest"), ("Gg^Vh", "village")];

/// The markup that a save has for one of the core's traits.
fn trait_markup(name: &Id) -> String {
    fn find<'a>(node: &'a Node, name: &str) -> Option<&'a Node> {
        let is_sought = &*node.tag == "trait" && node.text("id") == name;
        if is_sought { Some(node) } else { node.children.iter().find_map(|child| find(child, name)) }
    }
    static CORE: LazyLock<Node> =
        LazyLock::new(|| skirmish_wml::parse(include_str!("../../../../data/core.cfg")).unwrap());
    format!("[trait]\n{}[/trait]", find(&CORE, name).unwrap())
}

/// Puts a random armed unit on the field, and gives the same unit as a spec. Half of them are about to advance.
fn random_unit(dice: &mut Rng, field: &mut Field, side: usize) -> FighterSpec {
    let armed: Vec<_> = core_rules().units.iter().filter(|kind| !kind.weapons.is_empty()).collect();
    let (kind, (code, terrain)) = (dice.choice(armed).unwrap(), dice.choice(GROUNDS).unwrap());
    let mut traits = kind.optional_traits.clone();
    dice.shuffle(&mut traits);
    traits.truncate(2);
    let variation = kind.variation.as_deref().map(str::to_owned);
    let spec = FighterSpec { traits, variation, terrain: usual_ground(terrain), ..FighterSpec::of(kind.id.clone()) };
    let fresh = Fighter::new(&spec, core_rules(), &Setting::default()).unwrap().unit.now;
    let (hp, xp) = (
        dice.u32(1..=fresh.max_hp),
        if dice.bool() { fresh.max_xp.unwrap().saturating_sub(dice.u32(1..9)) } else { 0 },
    );
    let (slowed, poisoned) = (dice.u8(..5) == 0, dice.u8(..3) == 0 && kind.traits.is_empty());
    let markup = format!(
        "hitpoints={hp}\nexperience={xp}\nvariation={}\n[status]\nslowed={slowed}\npoisoned={poisoned}\n\
         [/status][modifications]{}[/modifications]",
        spec.variation.as_deref().unwrap_or_default(),
        kind.traits.iter().chain(&spec.traits).map(trait_markup).collect::<String>(),
    );
    *field = field.clone().ground(HEXES[side - 1], code).unit(side, &kind.id, HEXES[side - 1], &markup);
    FighterSpec { hp: Some(hp as i32), xp: Some(xp as i32), slowed, poisoned, ..spec }
}

/// Two units side by side, on a board and as a request.
fn random_pair(seed: u64) -> (View, [FighterSpec; 2], Setting) {
    let mut dice = Rng::with_seed(seed);
    let light = dice.choice([-25, 0, 25]).unwrap();
    let mut field = Field::new(2, 1).with(&format!("liminal_bonus=25\n[time]\nlawful_bonus={light}\n[/time]"));
    let specs = [1, 2].map(|side| random_unit(&mut dice, &mut field, side));
    (field.board(), specs, Setting { light: Some(light), ..Setting::default() })
}

fn assert_near(pairs: &[(f64, f64)], seed: u64, specs: &[FighterSpec; 2]) {
    assert!(pairs.iter().all(|(one, other)| (one - other).abs() < 1e-9), "seed {seed}: {pairs:?}\n{specs:?}");
}

#[test]
fn a_fight_ends_alike_with_its_advancements() {
    let mut advanced = 0;
    for seed in 0..400 {
        let (board, mut specs, setting) = random_pair(seed);
        let weapon = seed as usize % at(&board, HEXES[0]).weapons.len();
        specs[0].weapon = Some(WeaponChoice::Index(weapon));
        let odds = fight(core_rules(), specs.each_ref(), &setting).finish().unwrap();
        let outcomes = board.outcomes(HEXES[0], HEXES[0], HEXES[1], weapon).unwrap();
        for (side, fate) in [odds.attacker.fate, odds.defender.fate].into_iter().enumerate() {
            let chance = |test: &dyn Fn(End) -> bool| -> f64 {
                outcomes.iter().filter(|one| test(one.ends[side])).map(|one| one.chance).sum()
            };
            let mut pairs: Vec<_> = fate.hp.iter().map(|&(hp, own)| (own, chance(&|end| end.hp == hp))).collect();
            pairs.extend([(fate.slowed, chance(&|end| end.slowed)), (fate.poisoned, chance(&|end| end.poisoned))]);
            pairs.push((fate.advances, chance(&|end| end.advanced)));
            assert_near(&pairs, seed, &specs);
            advanced += usize::from(fate.advances > 0.0);
        }
    }
    assert!(advanced > 100, "only {advanced} advanced");
}

/// The defender heals or suffers from poison as its turn starts, and then attacks. So its healing shows in the odds.
#[test]
fn a_whole_turn_goes_alike_with_its_healing() {
    let (mut compared, mut healed) = (0, 0);
    for seed in 1000..1600 {
        let (board, mut specs, setting) = random_pair(seed);
        let defender = at(&board, HEXES[1]);
        // The board has no say in which weapon the defender would take on its own turn.
        if defender.weapons.len() > 1 || defender.now.xp + 8 >= defender.xp_needed() {
            continue;
        }
        specs[0].weapon = Some(WeaponChoice::Index(0));
        let (from, target, mut dies) = (HEXES[0], HEXES[1], [0.0; 2]);
        for first in board.outcomes(from, from, target, 0).unwrap() {
            if let Some(dead) = first.ends.iter().position(|end| end.hp == 0) {
                dies[dead] += first.chance;
                continue;
            }
            let fought =
                board.after(&Command::Attack { from, via: from, target, weapon: 0, outcome: first.ends }).unwrap();
            let next = fought.after(&Command::EndTurn).unwrap();
            healed += usize::from(at(&next, target).now.hp != first.ends[1].hp);
            for second in next.outcomes(target, target, from, 0).unwrap() {
                let dead = second.ends.iter().rev().position(|end| end.hp == 0);
                dead.into_iter().for_each(|dead| dies[dead] += first.chance * second.chance);
            }
        }
        let toll =
            to_the_death(core_rules(), specs.each_ref(), &Setting { turns: Some(1), ..setting }).finish().unwrap().end;
        // A chosen weapon would bind the attacker's reply too.
        if at(&board, from).weapons.len() == 1 {
            assert_near(&[(toll.dies, dies[0]), (toll.kill, dies[1])], seed, &specs);
            compared += 1;
        }
    }
    assert!(compared > 20 && healed > 50, "{compared} compared, {healed} healed");
}

#[test]
fn an_abilitys_condition_holds_in_both() {
    let troll = |level: u32, value: i32| {
        let ability = format!("[regenerate]\nid=moss\nvalue={value}\n[filter]\nlevel=3\n[/filter][/regenerate]");
        let attack = "[attack]\nname=fist\nrange=melee\ntype=impact\ndamage=9\nnumber=2\n[/attack]";
        let markup = format!(
            "[units][unit_type]\nid=Moss\nhitpoints=30\nlevel={level}\n\
             {attack}[abilities]{ability}[/abilities][/unit_type][/units]"
        );
        let catalog = skirmish_data::core_catalog().clone().with(&skirmish_wml::parse(&markup).unwrap());
        let text = Field::new(2, 1).unit(1, "Mage", HEXES[0], "").unit(2, "Moss", HEXES[1], "hitpoints=20").text();
        let board = skirmish_import::Save::read(text.as_bytes()).unwrap().open(&catalog).unwrap().view;
        let on_board = at(&board.after(&Command::EndTurn).unwrap(), HEXES[1]).now.hp;
        // The blank's attack leaves it 20 HP. The least damage with which the blank's reply kills it is what it then
        // has.
        let kills = |damage| {
            let edit = WeaponEdit { damage: Some(damage), strikes: Some(1), ..WeaponEdit::default() };
            let wall = FighterSpec { hp: Some(99), to_hit: Some(100), edit, ..FighterSpec::default() };
            let moss = FighterSpec { hp: Some(20 + damage), max_hp: Some(99), ..FighterSpec::of("Moss") };
            let turn = Setting { turns: Some(1), ..Setting::default() };
            to_the_death(&catalog.ruleset(), [&wall, &moss], &turn).finish().unwrap().end.kill == 1.0
        };
        [on_board, (1..40).find(|&damage| kills(damage)).unwrap() as u32]
    };
    assert_eq!([troll(1, 8), troll(3, 8), troll(3, -5)], [[20; 2], [28; 2], [15; 2]]);
}
