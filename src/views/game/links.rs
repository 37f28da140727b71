//! Takes units from a save to the other views, by way of an ordinary link, so that sharing it changes nothing.

use super::context::use_game_context;
use crate::edits::Action;
use crate::env::use_env;
use skirmish_combat::spec::EnemyOrder;
use skirmish_combat::{Role, Setting};
use skirmish_notation::flat::{Kind, Opt, Owner, pairs_of, slug, to_link};
use skirmish_notation::state::View;
use skirmish_session::{Army, AttackId, FightOf, Lineup, UnitPlace, UnitsOf};
use skirmish_text::{Problem, Word, mark, t};
use yew::prelude::*;

const VIEWS: [(View, &str); 3] =
    [(View::Fight, mark!("Fight")), (View::Assault, mark!("Assault")), (View::Matchups, mark!("Matchups"))];

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Attack(AttackId),
    Unit(UnitPlace, Role),
    Army,
}

fn link(Lineup { specs, mut setting, campaign, units, .. }: Lineup, subject: Subject, view: View) -> String {
    let roles = match subject {
        Subject::Attack(_) => &Role::BOTH[..],
        Subject::Unit(_, ref role) => std::slice::from_ref(role),
        Subject::Army if view == View::Matchups => &[],
        Subject::Army => &[Role::Attacker],
    };
    let fighters: Vec<_> = roles.iter().map(|&role| Owner::from(Kind::of(role))).zip(specs).collect();
    if view == View::Fight {
        setting = Setting { enemy_order: EnemyOrder::Worst, ..setting };
    }
    let list = roles.is_empty().then(|| Army::NAME.to_owned());
    let others = [
        (Opt::View.id(), Some(view.id().to_owned())),
        (Kind::Attackers.id(), list),
        (Opt::Campaign.id(), campaign.as_deref().map(slug)),
        (Opt::Units.id(), units),
    ];
    let mut pairs = pairs_of(&fighters, setting);
    pairs.extend(others.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))));
    to_link(&pairs)
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub subject: Subject,
    /// What is opened, for a screen reader.
    pub name: AttrValue,
    pub send: Callback<Action>,
}

#[component]
pub fn OpenIn(&Props { subject, ref name, ref send }: &Props) -> Html {
    let (env, context) = (use_env(), use_game_context());
    let lang = env.lang;
    let open = |view: View| {
        let (context, send) = (context.clone(), send.clone());
        move |_| {
            let (context, send) = (context.clone(), send.clone());
            yew::platform::spawn_local(async move {
                let lineup = match subject {
                    Subject::Attack(attack) => context.ask(&FightOf(attack)).await,
                    Subject::Unit(who, _) => context.ask(&UnitsOf(vec![who])).await,
                    Subject::Army => context.ask(&Army).await,
                };
                send.emit(match lineup {
                    Ok(lineup) => Action::Load(link(lineup, subject, view).into()),
                    Err(why) => Action::Notify(Problem::Other(why.words(lang)).at(Opt::Units.id())),
                });
            });
        }
    };
    html! {
        if !env.locks.any() {
            <div class="row open-in" role="group" aria-label={t!(lang, "Open {what} in", what = name)}>
                <span class="muted">{ t!(lang, "Open in") }</span>
                for (view, name) in VIEWS {
                    <button type="button" class="small" onclick={open(view)}>{ lang.text(name) }</button>
                }
            </div>
        }
    }
}
