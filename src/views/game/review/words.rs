//! A review in words.

use crate::views::game::context::GameContext;
use crate::views::game::naming::side_label;
use crate::views::game::replay::why_it_stops;
use skirmish_session::{Highlight, HighlightKind, Mistake, Review, Timeline};
use skirmish_text::{Locale, t};
use std::rc::Rc;

pub fn mistake_name(mistake: Mistake, lang: Locale) -> &'static str {
    match mistake {
        Mistake::ExposedLeader => t!(lang, "An exposed leader"),
        Mistake::MissedKill => t!(lang, "A missed kill"),
        Mistake::BadTrade => t!(lang, "A bad trade"),
        Mistake::ExposedUnits => t!(lang, "Exposed units"),
        Mistake::WeakAttack => t!(lang, "Missed damage"),
        Mistake::Villages => t!(lang, "Neglected villages"),
        Mistake::UnspentGold => t!(lang, "Unspent gold"),
        Mistake::Position => t!(lang, "Poorly placed units"),
    }
}

/// An amount that is won or lost, in whole gold pieces.
pub fn whole_gold(amount: f64, lang: Locale) -> String {
    t!(lang, "{amount} gold", amount = lang.signed(amount.round()))
}

/// How likely it is to have luck that lies at least as far to the same side.
pub fn rarity(luck: f64, chance: f64, lang: Locale) -> String {
    // Translators: {chance} is "1 in 14" or "60%".
    match luck < 0.0 {
        true => t!(lang, "as bad or worse: {chance}", chance = lang.rarity(chance)),
        false => t!(lang, "as good or better: {chance}", chance = lang.rarity(chance)),
    }
}

/// What the dice and the choices came to, without a full stop. `lost` is absent where no choice has been judged.
pub fn dice_and_choices(luck: f64, lost: Option<f64>, lang: Locale) -> String {
    let (is_bad, luck) = (luck.round() < 0.0, lang.rounded(luck.abs(), 0));
    match (is_bad, lost.map(|lost| lang.rounded(lost, 0))) {
        (true, Some(lost)) => t!(lang, "The dice cost you {luck} gold and your choices {lost}", luck, lost),
        (false, Some(lost)) => t!(lang, "The dice gave you {luck} gold and your choices cost you {lost}", luck, lost),
        (true, None) => t!(lang, "The dice cost you {luck} gold", luck),
        (false, None) => t!(lang, "The dice gave you {luck} gold", luck),
    }
}

/// A review, with all that is needed to tell it to the player of one side.
#[derive(Clone, PartialEq)]
pub struct SideReview {
    pub review: Rc<Review>,
    pub timeline: Rc<Timeline>,
    pub context: GameContext,
    pub side: usize,
}

impl SideReview {
    pub fn player(&self, side: usize) -> String {
        match self.timeline.players.iter().find(|player| player.side == side && !player.name.is_empty()) {
            Some(player) => side_label(&player.name, side, self.context.lang),
            None => self.context.side_name(side),
        }
    }

    /// Whether a side is the reader's, or that of an ally.
    fn is_on_team(&self, side: usize) -> bool {
        self.review.luck.sides.iter().any(|own| own.side == self.side && own.team.contains(&side))
    }

    /// What a side is to the reader.
    pub fn relation(&self, side: usize) -> &'static str {
        let lang = self.context.lang;
        match self.is_on_team(side) {
            _ if side == self.side => t!(lang, "player^you"),
            true => t!(lang, "player^your ally"),
            false => t!(lang, "player^your opponent"),
        }
    }

    /// Whether a moment is the reader's own mistake, or a roll in a fight of the reader's.
    pub fn is_own(&self, highlight: &Highlight) -> bool {
        match highlight.kind {
            HighlightKind::Mistake(_) => highlight.side == self.side,
            HighlightKind::Roll(index) => {
                self.review.luck.fights.get(index).is_some_and(|fight| fight.sides.contains(&self.side))
            }
        }
    }

    /// How the game ended for the reader, and in a duel how the two players' choices compare.
    pub fn result(&self) -> String {
        let (lang, review) = (self.context.lang, &self.review);
        let has_won = review.luck.sides.iter().find(|own| own.side == self.side).and_then(|own| own.has_won);
        let ending = has_won.map(|has_won| if has_won { t!(lang, "You won.") } else { t!(lang, "You lost.") });
        let judged = review.luck.sides.iter().filter_map(|own| Some((own.side, review.lost_by(own.side)?)));
        let balance = match Vec::from_iter(judged)[..] {
            [first, second] if review.is_complete() && self.is_on_team(first.0) != self.is_on_team(second.0) => {
                let (own, other) = if first.0 == self.side { (first.1, second.1) } else { (second.1, first.1) };
                let (lost, balance) = (lang.rounded(other, 0), whole_gold(other.round() - own.round(), lang));
                t!(
                    lang,
                    "Your opponent's choices cost them {lost} gold, so on balance the choices come to {balance} \
                    for you.",
                    lost,
                    balance
                )
            }
            _ => String::new(),
        };
        lang.sentences([ending.unwrap_or_default(), &balance])
    }

    pub fn sentence(&self) -> String {
        let (lang, review) = (self.context.lang, &self.review);
        let luck = review.luck.sides.iter().find(|own| own.side == self.side).map_or(0.0, |own| own.luck);
        let lost = review.lost_by(self.side);
        let summary = dice_and_choices(luck, lost, lang);
        match review.deciding_turn(self.side) {
            _ if lost.is_some() && !review.is_complete() => t!(lang, "{summary} so far.", summary),
            Some(turn) => t!(lang, "{summary}; turn {turn} decided it.", summary, turn),
            None => t!(lang, "{sentence}.", sentence = summary),
        }
    }

    /// The headings of the table of players, and its rows. `gold` writes an amount, and `words` any other cell.
    pub fn players<C>(&self, gold: impl Fn(f64) -> C, words: impl Fn(String) -> C) -> ([&'static str; 4], Vec<[C; 4]>) {
        let (lang, review) = (self.context.lang, &self.review);
        let is_listed = |side| self.timeline.players.iter().any(|player| player.side == side);
        let rows = review.luck.sides.iter().filter(|own| is_listed(own.side)).map(|own| {
            let unknown = if review.is_complete() { t!(lang, "not known") } else { "…" };
            let choices = review.lost_by(own.side).map_or(words(unknown.to_owned()), |lost| gold(-lost));
            let rarity = if own.deviation > 0.0 { rarity(own.luck, own.rarity, lang) } else { String::new() };
            let is_ally = own.side != self.side && self.is_on_team(own.side);
            let (name, relation) = (self.player(own.side), self.relation(own.side));
            [words(if is_ally { format!("{name} · {relation}") } else { name }), gold(own.luck), words(rarity), choices]
        });
        ([t!(lang, "Player"), t!(lang, "Luck"), t!(lang, "How rare"), t!(lang, "Choices")], rows.collect())
    }

    pub fn players_in_words(&self) -> ([&'static str; 4], Vec<[String; 4]>) {
        self.players(|amount| whole_gold(amount, self.context.lang), |words| words)
    }

    /// The turn and the player of a moment that mattered.
    pub fn when(&self, turn: usize) -> String {
        let (lang, Some(own)) = (self.context.lang, self.review.luck.turns.get(turn)) else { return String::new() };
        lang.list([t!(lang, "Turn {turn}", turn = own.turn), self.player(own.side)])
    }

    /// What happened in a moment that mattered.
    pub fn what(&self, highlight: &Highlight) -> String {
        let lang = self.context.lang;
        match highlight.kind {
            HighlightKind::Mistake(mistake) => mistake_name(mistake, lang).to_owned(),
            HighlightKind::Roll(index) => {
                let name =
                    if highlight.gold < 0.0 { t!(lang, "An unlucky attack") } else { t!(lang, "A lucky attack") };
                lang.aside(
                    name,
                    &self.review.luck.fights.get(index).map_or(String::new(), |own| lang.rarity(own.rarity)),
                )
            }
        }
    }

    /// What the review leaves out or cannot know.
    pub fn caveats(&self) -> Vec<String> {
        let (lang, timeline) = (self.context.lang, &self.timeline);
        let one_view = timeline.viewer.filter(|_| !timeline.has_all_views).map(|viewer| {
            t!(
                lang,
                "This file shows only what {side} saw. The others' choices cannot be judged, and the luck counts only \
                 what was in sight. Under fog, the lead is a guess.",
                side = self.player(viewer)
            )
        });
        why_it_stops(timeline, &self.context)
            .into_iter()
            .chain(one_view)
            .chain(uncounted([&*self.review], lang))
            .collect()
    }
}

/// Says how many fights and decisions of these reviews do not count.
pub fn uncounted<'a>(reviews: impl IntoIterator<Item = &'a Review>, lang: Locale) -> Vec<String> {
    let (mut fights, mut decisions) = (0, 0);
    for review in reviews {
        fights += review.luck.fights.iter().filter(|fight| !fight.is_counted).count();
        decisions += review.turns.iter().flatten().map(|turn| turn.unjudged).sum::<usize>();
    }
    let fights = (fights > 0).then(|| t!(lang, "Fights whose luck could not be counted: {count}.", count = fights));
    let decisions =
        (decisions > 0).then(|| t!(lang, "Decisions that could not be judged: {count}.", count = decisions));
    fights.into_iter().chain(decisions).collect()
}

/// What the figures of a review mean.
pub fn method(lang: Locale) -> &'static str {
    t!(
        lang,
        "Luck is what the fights gave, less what could be expected. Choices are judged before the dice and on what the \
         side could see, against the best plan found, which is no proof."
    )
}
