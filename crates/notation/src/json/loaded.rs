//! The campaigns and languages that have been loaded. They stay for as long as the module does.

use skirmish_combat::rules::Campaign;
use skirmish_combat::{Result, Ruleset};
use skirmish_text::{Language, Problem};
use std::cell::RefCell;

thread_local! {
    static CORE: RefCell<Ruleset> = RefCell::new(skirmish_data::core_rules().clone());
    static CAMPAIGNS: RefCell<Vec<(&'static Campaign, Ruleset)>> = const { RefCell::new(Vec::new()) };
}

/// The core's rules, with every loaded language.
pub fn core_rules() -> Ruleset {
    CORE.with_borrow(Ruleset::clone)
}

/// `file` is the text at [`Campaign::file`]. The error has no field yet.
pub fn add_campaign(campaign: &'static Campaign, file: &str) -> Result<()> {
    let rules = core_rules().with(serde_json::from_str(file).map_err(|_| Problem::NotJson)?);
    CAMPAIGNS.with_borrow_mut(|loaded| loaded.push((campaign, rules)));
    Ok(())
}

/// The core's rules with those of a loaded campaign. The error has no field yet.
pub fn campaign_rules(typed: &str) -> Result<Ruleset> {
    let campaign = Campaign::find(typed)?;
    let rules = CAMPAIGNS.with_borrow(|loaded| Some(loaded.iter().find(|(own, _)| *own == campaign)?.1.clone()));
    let choices = vec!["a campaign that loadCampaign has loaded".to_owned()];
    rules.ok_or_else(|| Problem::NotOneOf { typed: typed.to_owned(), choices }.into())
}

pub fn has_language(code: &str) -> bool {
    core_rules().languages().iter().any(|language| language.code == code)
}

/// `file` is the text at [`Language::file`]. The error has no field yet.
pub fn add_language(code: &'static str, file: &str) -> Result<()> {
    let mut languages = core_rules().languages().to_vec();
    languages.push(Language::read(code, file)?);
    let teach = |rules: &mut Ruleset| *rules = rules.speaking(languages.clone());
    CORE.with_borrow_mut(teach);
    CAMPAIGNS.with_borrow_mut(|loaded| loaded.iter_mut().for_each(|(_, rules)| teach(rules)));
    Ok(())
}
