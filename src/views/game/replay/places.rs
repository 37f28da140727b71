//! Where a moment lies on a timeline, and where each step leads from it.

use skirmish_session::Timeline;

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    First,
    TurnBack,
    Back,
    Forward,
    TurnForward,
    Last,
}

/// The index in [`Timeline::moments`] of the last one at or before a moment.
pub fn place_of(moment: usize, timeline: &Timeline) -> usize {
    timeline.moments.partition_point(|&own| own <= moment).saturating_sub(1)
}

/// The index in [`Timeline::turns`] of the one that a moment belongs to.
pub fn turn_of(moment: usize, timeline: &Timeline) -> usize {
    timeline.turns.partition_point(|turn| turn.moment <= moment).saturating_sub(1)
}

/// The moment that a step leads to, unless it leads nowhere.
pub fn after(step: Step, moment: usize, timeline: &Timeline) -> Option<usize> {
    let (Timeline { moments, turns, .. }, place) = (timeline, place_of(moment, timeline));
    let (now, mut starts) = (*moments.get(place)?, turns.iter().map(|turn| turn.moment));
    let next = match step {
        Step::First => moments.first().copied(),
        Step::TurnBack => starts.rfind(|&start| start < now),
        Step::Back => moments.get(place.checked_sub(1)?).copied(),
        Step::Forward => moments.get(place + 1).copied(),
        Step::TurnForward => starts.find(|&start| start > now).or(moments.last().copied()),
        Step::Last => moments.last().copied(),
    };
    next.filter(|&next| next != now)
}

#[test]
fn steps_pass_over_what_the_viewer_did_not_see() {
    let turns = [0, 5].map(|moment| skirmish_session::TurnStart { turn: 1, side: 1, moment }).into();
    let (title, players, moments) = (String::new(), Vec::new(), vec![0, 2, 5, 6, 9]);
    let timeline = Timeline { title, players, viewer: Some(1), has_all_views: true, moments, turns, stopped: None };
    let from = |moment| {
        [Step::TurnBack, Step::Back, Step::Forward, Step::TurnForward].map(|step| after(step, moment, &timeline))
    };
    assert_eq!(from(0), [None, None, Some(2), Some(5)]);
    assert_eq!(from(3), [Some(0), Some(0), Some(5), Some(5)]);
    assert_eq!(from(5), [Some(0), Some(2), Some(6), Some(9)]);
    assert_eq!(from(9), [Some(5), Some(6), None, None]);
}
