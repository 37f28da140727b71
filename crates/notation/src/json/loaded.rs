//! The rules that requests are read with: the core's, and the campaigns and languages that have been loaded.

use skirmish_combat::rules::Campaign;
use skirmish_combat::{Result, Ruleset};
use skirmish_text::{Language, Problem};

pub struct Loaded {
    /// The core's rules, with every loaded language.
    pub core: Ruleset,
    campaigns: Vec<(&'static Campaign, Ruleset)>,
}

impl Loaded {
    pub fn new(core: &Ruleset) -> Self {
        Self { core: core.clone(), campaigns: Vec::new() }
    }

    /// Adds a campaign from the text at [`Campaign::file`]. The caller fills in the error's field.
    pub fn add_campaign(&mut self, campaign: &'static Campaign, file: &str) -> Result<()> {
        self.campaigns.push((campaign, self.core.with(serde_json::from_str(file).map_err(|_| Problem::NotJson)?)));
        Ok(())
    }

    /// The core's rules with those of a loaded campaign. The caller fills in the error's field.
    pub fn campaign_rules(&self, typed: &str) -> Result<&Ruleset> {
        let campaign = Campaign::find(typed)?;
        let rules = self.campaigns.iter().find(|(own, _)| *own == campaign).map(|(_, rules)| rules);
        let choices = vec!["a campaign that loadCampaign has loaded".to_owned()];
        rules.ok_or_else(|| Problem::NotOneOf { typed: typed.to_owned(), choices }.into())
    }

    pub fn has_language(&self, code: &str) -> bool {
        self.core.languages().iter().any(|language| language.code == code)
    }

    /// Adds a language from the text at [`Language::file`]. The caller fills in the error's field.
    pub fn add_language(&mut self, code: &'static str, file: &str) -> Result<()> {
        let languages = [self.core.languages(), &[Language::read(code, file)?]].concat();
        for rules in self.campaigns.iter_mut().map(|(_, rules)| rules).chain([&mut self.core]) {
            *rules = rules.with_languages(languages.clone());
        }
        Ok(())
    }
}
