//! Prints how far a side's lead under fog is from the true one, as it sees it and as a review guesses it.
//!
//! ```sh
//! cargo run -p skirmish-advice --example fog_lead -- REPLAY...
//! ```

use skirmish_advice::lead;
use skirmish_advice::review::{DECISIVE, review_luck};
use skirmish_import::Save;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut turns, mut in_sight, mut guessed) = (0.0, 0.0, 0.0);
    for file in std::env::args().skip(1) {
        let save = Save::read(&std::fs::read(file)?)?.open(skirmish_data::core_catalog())?;
        let whole = review_luck(save.history()?)?;
        for side in [1, 2] {
            let seen = save.history()?.seen_by(side)?;
            for (truth, own) in whole.turns.iter().zip(review_luck(&seen)?.turns).filter(|(own, _)| own.side == side) {
                let view = seen.view_of(&seen.game_at(own.moment).ok_or("The turn is missing.")?, None)?;
                let held = |lead: f64| lead.clamp(-DECISIVE, DECISIVE);
                let error = |lead: f64| (held(lead) - held(truth.leads[side - 1])).abs();
                if view.viewer().fog.is_some() {
                    turns += 1.0;
                    in_sight += error(lead(&view, side));
                    guessed += error(own.leads[side - 1]);
                }
            }
        }
    }
    println!("Over {turns} turns, the lead in sight misses by {:.0} gold on average.", in_sight / turns);
    println!("The guess misses by {:.0}.", guessed / turns);
    Ok(())
}
