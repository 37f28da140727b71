//! The campaigns that have been loaded. They stay for as long as the module does.

use skirmish_combat::rules::Campaign;
use skirmish_combat::{Result, Ruleset};
use skirmish_text::Problem;
use std::cell::RefCell;

thread_local! {
    static LOADED: RefCell<Vec<(&'static Campaign, Ruleset)>> = const { RefCell::new(Vec::new()) };
}

/// `file` is the text at [`Campaign::file`]. The error has no field yet.
pub fn add_campaign(campaign: &'static Campaign, file: &str) -> Result<()> {
    let rules = Ruleset::core().with(serde_json::from_str(file).map_err(|_| Problem::NotJson)?);
    LOADED.with_borrow_mut(|loaded| loaded.push((campaign, rules)));
    Ok(())
}

/// The core's rules with those of a loaded campaign. The error has no field yet.
pub fn campaign_rules(typed: &str) -> Result<Ruleset> {
    let campaign = Campaign::find(typed)?;
    let rules = LOADED.with_borrow(|loaded| Some(loaded.iter().find(|(own, _)| *own == campaign)?.1.clone()));
    let choices = vec!["a campaign that loadCampaign has loaded".to_owned()];
    rules.ok_or_else(|| Problem::NotOneOf { typed: typed.to_owned(), choices }.into())
}
