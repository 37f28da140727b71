//! The limits that the player has set on the plans: how they are shown, lifted and carried by a link.

use super::context::{GameContext, use_game_context};
use super::play::{Focus, PlayAction};
use crate::components::icons::Icon;
use crate::env::{Env, sending, use_env};
use serde::{Deserialize, Serialize};
use skirmish_notation::flat::{FlatKey, Opt};
use skirmish_notation::state::{Aim, BoardLink, LinkedLimits};
use skirmish_session::{Goal, Hex, MAX_TARGETS, Token};
use skirmish_text::t;
use yew::prelude::*;

/// What the player asks of every plan.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub held_back: Vec<Hex>,
    /// In percent.
    pub leader_risk: Option<u32>,
    pub most_attackers: Option<usize>,
    pub goal: Goal,
}

/// One thing that a plan has been asked to keep to.
#[derive(Clone, Copy, PartialEq)]
pub enum Limit {
    HeldBack(Hex),
    OtherTarget(Hex),
    Finisher(Hex),
    LeaderRisk(u32),
    MostAttackers(usize),
}

/// Whether an embed lets its readers change the limit with this key.
pub fn is_free(key: Opt, env: &Env) -> bool {
    !env.is_locked(&FlatKey::Option(key))
}

impl Limit {
    pub fn lift(self, focus: &mut Focus, limits: &mut Limits) {
        match self {
            Self::HeldBack(hex) => limits.held_back.retain(|&own| own != hex),
            Self::OtherTarget(hex) => focus.other_targets.retain(|&own| own != hex),
            Self::Finisher(_) => focus.finisher = None,
            Self::LeaderRisk(_) => limits.leader_risk = None,
            Self::MostAttackers(_) => limits.most_attackers = None,
        }
    }

    fn key(self) -> Opt {
        match self {
            Self::HeldBack(_) => Opt::HoldBack,
            Self::OtherTarget(_) => Opt::AlsoKill,
            Self::Finisher(_) => Opt::Finisher,
            Self::LeaderRisk(_) => Opt::LeaderRisk,
            Self::MostAttackers(_) => Opt::MostAttackers,
        }
    }

    fn words(self, context: &GameContext) -> String {
        let lang = context.lang;
        let (label, value) = match self {
            Self::HeldBack(hex) => (t!(lang, "Hold back"), context.distinct_name_at(hex)),
            Self::OtherTarget(hex) => (t!(lang, "Also kill"), context.distinct_name_at(hex)),
            Self::Finisher(hex) => (t!(lang, "Who gets the kill"), context.distinct_name_at(hex)),
            Self::LeaderRisk(0) => (t!(lang, "Leader's risk"), t!(lang, "risk^None").to_owned()),
            Self::LeaderRisk(most) => (t!(lang, "Leader's risk"), t!(lang, "At most {most}%", most)),
            Self::MostAttackers(n) => (t!(lang, "Use at most"), t!(lang, "{n} attacker" | "{n} attackers", n = n)),
        };
        lang.labelled(&label, &value)
    }
}

impl Limits {
    /// Those that the plan for a whole turn keeps to.
    pub fn on_turn(&self) -> Vec<Limit> {
        self.held_back.iter().copied().map(Limit::HeldBack).collect()
    }

    /// Those that the plan to kill the picked enemy keeps to.
    pub fn on_kill(&self, focus: &Focus) -> Vec<Limit> {
        let targets = focus.other_targets.iter().copied().map(Limit::OtherTarget);
        let others = [
            focus.finisher.map(Limit::Finisher),
            self.leader_risk.map(Limit::LeaderRisk),
            self.most_attackers.map(Limit::MostAttackers),
        ];
        targets.chain(self.on_turn()).chain(others.into_iter().flatten()).collect()
    }

    pub fn to_link(&self, focus: &Focus) -> LinkedLimits {
        let pair = |&Hex { x, y }: &Hex| [x, y];
        LinkedLimits {
            held_back: self.held_back.iter().map(pair).collect(),
            other_targets: focus.other_targets.iter().map(pair).collect(),
            aim: if self.goal == Goal::MostKills { Aim::MostKills } else { Aim::KillAll },
            finisher: focus.finisher.as_ref().map(pair),
            leader_risk: self.leader_risk,
            most_attackers: self.most_attackers,
        }
    }

    /// What a link picks and asks for. A hex without a unit of the right side is left out.
    pub fn of_link(BoardLink { hex, limits, .. }: &BoardLink, context: &GameContext) -> (Focus, Self) {
        let tokens = || context.position.tokens.iter();
        let picked = tokens().find(|token| *hex == Some(token.hex.to_string()));
        let named = |hexes: &[[i32; 2]], fits: &dyn Fn(&Token) -> bool| -> Vec<Hex> {
            tokens().filter(|own| hexes.contains(&[own.hex.x, own.hex.y]) && fits(own)).map(|own| own.hex).collect()
        };
        let is_ours = |token: &Token| context.is_ours(token);
        let mut focus = Focus { unit: picked.map(|token| token.hex), ..Focus::default() };
        if let Some(target) = picked.filter(|token| context.is_enemy(token)) {
            focus.other_targets = named(&limits.other_targets, &|own| context.is_enemy(own) && own.hex != target.hex);
            focus.other_targets.truncate(MAX_TARGETS - 1);
            focus.finisher = named(limits.finisher.as_slice(), &is_ours).pop();
        }
        let LinkedLimits { leader_risk, most_attackers, aim, .. } = *limits;
        let goal = if aim == Aim::MostKills { Goal::MostKills } else { Goal::KillAll };
        (focus, Self { held_back: named(&limits.held_back, &is_ours), leader_risk, most_attackers, goal })
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub limits: Vec<Limit>,
    pub play: Callback<PlayAction>,
}

/// The limits that an answer keeps to, each as a button that lifts it.
#[component]
pub fn LimitsInForce(Props { limits, play }: &Props) -> Html {
    let (env, context) = (use_env(), use_game_context());
    let lang = env.lang;
    let free: Vec<Limit> = limits.iter().copied().filter(|limit| is_free(limit.key(), &env)).collect();
    // The button goes with its limit, so the focus moves to the panel around it.
    let lift = |lifted: Vec<Limit>| {
        sending(play, PlayAction::Lift(lifted))
            .reform(|event: MouseEvent| crate::browser::focus_soon(&event, ".board > .side[tabindex='-1']".to_owned()))
    };
    let chip = |limit: &Limit| {
        let words = limit.words(&context);
        html! {
            if free.contains(limit) {
                <button type="button" aria-label={t!(lang, "Remove {name}", name = words)} onclick={lift(vec![*limit])}>
                    <bdi>{ &words }</bdi>
                    { Icon::Remove.html() }
                </button>
            } else {
                <bdi class="tag">{ &words }</bdi>
            }
        }
    };
    html! {
        <div class="chips in-force" role="group" aria-label={t!(lang, "Limits")} hidden={limits.is_empty()}>
            { for limits.iter().map(chip) }
            if free.len() > 1 {
                <button type="button" class="link" onclick={lift(free.clone())}>{ t!(lang, "Clear all") }</button>
            }
        </div>
    }
}
