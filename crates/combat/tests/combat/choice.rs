use crate::{duel, duel_in};
use skirmish_combat::Caveat;

#[track_caller]
fn weapons(attacker: &str, defender: &str) -> [Option<usize>; 2] {
    let fight = duel(attacker, defender);
    [fight.attacker.weapon, fight.defender.weapon]
}

#[test]
fn each_side_takes_what_suits_its_opponent() {
    assert_eq!(weapons("Dwarvish Fighter", "Skeleton"), [Some(1), Some(0)]);
    assert_eq!(weapons("Orcish Grunt", "Dwarvish Fighter"), [Some(0), Some(0)]);
    assert_eq!(weapons("Elvish Archer", "Orcish Grunt"), [Some(1), None]);
}

#[test]
fn a_chosen_reply_holds_only_at_its_own_range() {
    assert_eq!(weapons("Skeleton", "Dwarvish Fighter; weapon=axe"), [Some(0), Some(0)]);
    assert_eq!(weapons("Bowman; weapon=ranged", "Spearman; weapon=spear"), [Some(1), Some(1)]);
}

#[test]
fn a_blank_answers_at_any_range_unless_it_has_one() {
    assert_eq!(weapons("Bowman; weapon=bow", "hp=9"), [Some(1), Some(0)]);
    assert_eq!(weapons("Bowman; weapon=bow", "hp=9; range=melee"), [Some(1), None]);
    assert_eq!(weapons("Bowman; weapon=bow", "hp=9; weapon2Damage=3"), [Some(1), Some(1)]);
}

#[test]
fn a_caveat_is_raised_only_where_the_game_differs() {
    let caveats = |attacker, defender, setting| duel_in(attacker, defender, setting).caveats();
    assert_eq!(caveats("Spearman", "Orcish Grunt; hp=9", ""), []);
    assert_eq!(caveats("Spearman", "Orcish Grunt", "rng=reduced"), [Caveat::ReducedRng]);
    assert_eq!(caveats("Dwarvish Ulfserker", "Spearman", ""), [Caveat::BerserkCutOff]);
    assert_eq!(
        caveats("Spearman; hp=20; xp=37; weapon=2", "Spearman; hp=3", ""),
        [Caveat::Advancement, Caveat::SingleExchange]
    );
}
