//! The list of the game's own campaigns.

use crate::Result;
use serde::{Deserialize, Serialize};
use skirmish_text as text;
use std::sync::LazyLock;

/// A mainline campaign. Its units are a [`crate::Layer`] in a file of its own, which is fetched on use.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Campaign {
    /// The name of the campaign's folder in the game.
    pub id: String,
    pub name: String,
    /// The preprocessor symbol by which a save names the campaign.
    pub define: String,
}

impl Campaign {
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Campaign>> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../../../data/campaigns.json")).expect("the list is tested")
        });
        &ALL
    }

    /// Finds a campaign by its id or its name. The caller fills in the error's field.
    pub fn find(typed: &str) -> Result<&'static Self> {
        let all = Self::all();
        let ids: Vec<&str> = all.iter().map(|campaign| &campaign.id[..]).collect();
        let named = all.iter().find(|campaign| text::same_name(typed, &campaign.name));
        named.map_or_else(|| text::choice(typed, &ids).map(|index| &all[index]), Ok)
    }

    /// The path of its file, from the folder that holds the modules.
    pub fn file(&self) -> String {
        format!("campaigns/{}.json", self.id)
    }
}
