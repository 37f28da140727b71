//! The example replay, against the real game's playing of it.

use crate::record::*;
use skirmish_game::Action;

#[test]
fn its_blows_and_its_end_are_the_games() {
    let history = history_of(EXAMPLE);
    let fights = history.fights().zip(blows(&history));
    let fights =
        fights.map(|((step, own), blows)| format!("{} {} {} {blows}", step.turn(), own.hexes[0], own.hexes[1]));
    let end = last_game(&history);
    let units = end.units().iter();
    let mut units: Vec<_> =
        units.map(|own| format!("{} on {}: {} HP, {} XP", own.type_id(), own.hex, own.now.hp, own.now.xp)).collect();
    units.sort();
    assert_eq!(Vec::from_iter(fights.chain(units)), Vec::from_iter(include_str!("example.txt").lines().skip(1)));
    assert_eq!((&history.stopped, history.turn_starts().count()), (&None, 33));
    assert_eq!(history.steps().last().unwrap().action, Action::End { winners: vec![1] });
}

#[test]
fn its_luck_and_its_lives_add_up_to_its_fights() {
    let (save, history) = (open(EXAMPLE), history_of(EXAMPLE));
    let (lives, letters) = (history.lives(), blows(&history).concat());
    let luck = Vec::from_iter(save.luck().scenario.values().map(|tally| tally.luck()));
    assert_eq!(luck.iter().map(|own| own.strikes).sum::<u64>(), letters.len() as u64);
    assert_eq!(luck.iter().map(|own| own.hits).sum::<u64>(), letters.matches(['A', 'D']).count() as u64);

    let deaths = lives.iter().filter(|life| life.death.is_some()).count();
    assert_eq!(lives.len() - deaths, last_game(&history).units().len());
    assert_eq!(lives.iter().map(|life| life.kills as usize).sum::<usize>(), deaths);
    assert_eq!(lives.iter().map(|life| life.dealt).sum::<u32>(), lives.iter().map(|life| life.taken).sum::<u32>());
    assert_eq!(lives.iter().map(|life| life.advancements as usize).sum::<usize>(), EXAMPLE.matches("[choose]").count());
}
