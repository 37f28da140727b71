use crate::{Addon, Problem, name_key};
use skirmish_import::Catalog;
use skirmish_rules::Campaign;
use skirmish_wml::Node;
use skirmish_wml::preprocess::Tree;
use std::collections::BTreeMap;

/// An add-on can include a mainline campaign's files, which the site does not have. It has a short stand-in for each,
/// in which a definition is only its name and, under this key, the campaign's id.
pub const CAMPAIGN_KEY: &str = "borrowed_from";

/// A set of add-ons, which can include one another's files and those of mainline campaigns.
pub struct Library<'a> {
    pub(crate) core: &'a Catalog,
    pub(crate) addons: Vec<&'a Addon>,
    /// Stand-ins for the campaigns' files, by paths such as `campaigns/Liberty/units/Peasant.cfg`.
    pub(crate) stand_ins: Tree,
    campaigns: BTreeMap<String, Node>,
}

impl<'a> Library<'a> {
    pub fn new(core: &'a Catalog, addons: impl IntoIterator<Item = &'a Addon>) -> Self {
        Self { core, addons: addons.into_iter().collect(), stand_ins: Tree::default(), campaigns: BTreeMap::new() }
    }

    /// The campaigns whose files the add-ons may include. Fetch each one's file for [`Library::add_campaign`].
    pub fn wanted_campaigns(&self) -> Vec<&'static Campaign> {
        let texts = self.addons.iter().flat_map(|addon| addon.tree.0.values());
        let mut wanted = Vec::new();
        for rest in texts.flat_map(|text| text.split("campaigns/").skip(1)) {
            let campaign = Campaign::all().iter().find(|campaign| rest.starts_with(&campaign.id));
            let is_markup = |campaign: &&Campaign| !rest[campaign.id.len()..].starts_with("/images");
            wanted.extend(campaign.filter(|campaign| is_markup(campaign) && !wanted.contains(campaign)));
        }
        wanted.retain(|campaign| {
            !self.campaigns.contains_key(&campaign.id) && self.addon_with_id(&campaign.id).is_none()
        });
        wanted
    }

    /// `json` is the text of [`Campaign::file`].
    pub fn add_campaign(&mut self, campaign: &Campaign, json: &str) -> Result<(), Problem> {
        #[derive(serde::Deserialize)]
        struct File {
            wml: Vec<String>,
            files: Vec<(String, String)>,
        }
        let damaged = || Problem::Save(skirmish_game::Problem::BadCampaignFile);
        let file: File = serde_json::from_str(json).map_err(|_| damaged())?;
        self.campaigns.insert(campaign.id.clone(), skirmish_wml::parse(&file.wml.concat()).map_err(|_| damaged())?);
        let files = file.files.into_iter().map(|(path, text)| (format!("campaigns/{}/{path}", campaign.id), text));
        self.stand_ins.0.extend(files);
        Ok(())
    }

    pub(crate) fn addon_with_id(&self, id: &str) -> Option<&'a Addon> {
        self.addons.iter().copied().find(|addon| addon.ids().any(|own| own == id))
    }

    /// The definition that a stand-in names, with whatever `[+tag]` has added to the stand-in.
    pub(crate) fn campaign_definition(&self, stand_in: &Node, defines: &[String]) -> Option<Node> {
        let root = self.campaigns.get(stand_in.get(CAMPAIGN_KEY)?)?;
        let key = name_key(&stand_in.tag)?;
        let changes = root.all("difficulty").filter(|level| defines.iter().any(|own| own == level.text("define")));
        let lists = changes.chain([root]).flat_map(|root| root.all("units").chain([root]));
        let mut whole =
            lists.flat_map(|list| list.all(&stand_in.tag)).find(|own| own.text(key) == stand_in.text(key))?.clone();
        stand_in.pairs().for_each(|(key, value)| whole.set(key, value));
        whole.children.extend(stand_in.children.iter().cloned());
        Some(whole)
    }
}
