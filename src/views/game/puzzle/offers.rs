//! The buttons that recruit or recall a unit on the hex that is picked.

use crate::components::controls::{Chip, Chips, picking};
use crate::views::game::context::{use_answer, use_game_context};
use skirmish_session::{Command, Hex, Offer, OffersOn};
use skirmish_text::t;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub hex: Option<Hex>,
    pub on_change: Callback<Command>,
}

#[component]
pub fn Offers(Props { hex, on_change }: &Props) -> Html {
    let (context, answer) = (use_game_context(), use_answer(hex.map(OffersOn)));
    let (lang, offers) = (context.lang, answer.current().map_or(&[][..], |all| all));
    let chip = |offer: &Offer| Chip {
        detail: t!(lang, "{amount} gold", amount = offer.cost),
        ..Chip::new(context.name_of(&offer.token), false)
    };
    html! {
        <div class="card" hidden={offers.is_empty()}>
            <Chips
                label={t!(lang, "Recruits and recalls")}
                chips={Vec::from_iter(offers.iter().map(chip))}
                on_toggle={picking(on_change, offers.iter().map(|offer| offer.command.clone()))}
            />
        </div>
    }
}
