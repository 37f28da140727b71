//! What is recruited, recalled and advanced to.

use crate::advice;
use crate::field::{Field, hex};
use skirmish_advice::{Candidate, Order, best_advancement, rate_recruits};

/// A leader one hex from a keep with two castle hexes, and an enemy far away.
fn camp(economy: &str, enemy: &str) -> Field {
    let field = Field::new(30, 1).ground(hex(2, 1), "Kh").ground(hex(3, 1), "Ch").ground(hex(4, 1), "Ch");
    field.side(1, economy).unit(1, "Lieutenant", hex(1, 1), "canrecruit=yes").unit(2, enemy, hex(30, 1), "")
}

#[test]
fn recruits_are_ranked_against_the_enemies_in_sight() {
    let best = |enemy| rate_recruits(&camp("gold=0\nrecruit=Spearman,Heavy Infantryman", enemy).board()).remove(0);
    assert_eq!(best("Skeleton").candidate, Candidate::Recruit("Heavy Infantryman".into()));
    assert_eq!(best("Drake Burner").candidate, Candidate::Recruit("Spearman".into()));
    assert_eq!(best("Skeleton").best_against, Some("Skeleton".into()));
}

#[test]
fn the_leader_goes_to_the_keep_and_buys_what_the_gold_and_the_castle_allow() {
    let orders = |economy: &str| {
        let field = camp(&format!("recruit=Spearman\n{economy}"), "Orcish Grunt");
        Vec::from_iter(advice(&field.board()).plans.remove(0).steps.into_iter().map(|step| step.order))
    };
    let spearman = || Order::Recruit("Spearman".into());
    assert_eq!(orders("gold=27"), [Order::Move, spearman()]);
    assert_eq!(orders("gold=100"), [Order::Move, spearman(), spearman()]);
    let veterans = "gold=40\n[unit]type=Peasant\n[/unit][unit]type=Royal Guard\n[/unit][unit]type=Swordsman\n[/unit]";
    assert_eq!(orders(veterans), [Order::Move, Order::Recall(1), Order::Recall(1)]);
}

#[test]
fn a_unit_advances_to_the_type_that_suits_its_enemies() {
    let best = |enemy| best_advancement(&camp("", enemy).unit(1, "Mage", hex(9, 1), "").board(), hex(9, 1));
    assert_eq!(["Ghost", "Wose"].map(best), ["White Mage", "Red Mage"].map(|kind| Some(kind.into())));
}
