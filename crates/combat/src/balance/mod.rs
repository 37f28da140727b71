//! How units trade with an era's, in single fights averaged over a day and a mix of terrain.
//!
//! The measure knows nothing of movement, healing, leading, poison after the fight, or declining a bad attack.
//!
//! ```
//! use skirmish_combat::balance::{Conditions, peers, rate};
//! use skirmish_combat::{FighterSpec, Ruleset};
//!
//! let (rules, conditions) = (skirmish_data::core_rules(), Conditions::default());
//! let era = rules.group("Default era")?;
//! let giant = FighterSpec { max_hp: Some(99), ..FighterSpec::of("Spearman") };
//! let own = rate(rules, &[giant], &era, &conditions).finish()?.remove(0);
//! // These stay the same while any stat but the level and the cost changes.
//! let others: Vec<_> = peers(rules, own.level, own.cost).into_iter().map(FighterSpec::of).collect();
//! assert_eq!(own.rank_among(&rate(rules, &others, &era, &conditions).finish()?), 1);
//! # Ok::<(), skirmish_combat::Error>(())
//! ```

mod averager;
mod era;
mod rating;
mod trade;

pub use averager::Conditions;
pub use era::{EraBalance, Pairing, Standing, of_era};
pub use rating::{Rating, peers, rate};
pub use trade::{Trade, Versus};
