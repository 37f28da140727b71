//! Reads add-ons for JavaScript, lists their contents, and opens the saves that need them.

use crate::js_file::JsFile;
use crate::listing::{Listing, listing};
use crate::refusal::Refusal;
use crate::results::{self, to_json};
use crate::{Game, Save};
use js_sys::{Function, Uint8Array};
use skirmish_addon::{Addon, Identified, Library, Problem, Progress, Stage, extract_files, identify};
use skirmish_data::core_catalog;
use skirmish_import::unpack::FoundSaves;
use skirmish_rules::Campaign;
use wasm_bindgen::prelude::*;

/// A list of add-ons. The first is the one that is being read, and the others are there for it to use.
#[wasm_bindgen]
pub struct Addons {
    addons: Vec<Addon>,
    campaigns: Vec<(&'static Campaign, String)>,
    on_progress: Option<Function>,
}

/// What a file holds besides an add-on.
#[wasm_bindgen(getter_with_clone)]
#[derive(Default)]
pub struct Found {
    /// The file itself is a save.
    #[wasm_bindgen(js_name = isSave)]
    pub is_save: bool,
    /// The text of an exported list of units.
    pub units: Option<String>,
    /// The saves in an archive, and their paths.
    pub saves: Vec<Uint8Array>,
    #[wasm_bindgen(js_name = savePaths)]
    pub save_paths: Vec<String>,
    /// Stored messages on the files beside those saves that could not be read.
    pub unread: Vec<String>,
}

impl Addons {
    fn report(&self, Progress { stage, done, total }: Progress) {
        let Some(listener) = &self.on_progress else { return };
        let stage = match stage {
            Stage::Unpacking => "unpacking",
            Stage::Expanding => "expanding",
            Stage::Listing => "listing",
        };
        // A listener's fault is no fault of the add-on.
        let _ = listener.call3(&JsValue::NULL, &stage.into(), &done.into(), &total.into());
    }

    fn first(&self) -> Result<&Addon, Problem> {
        self.addons.first().ok_or(Problem::NoMarkup)
    }

    fn library(&self) -> Result<Library<'_>, Problem> {
        let mut library = Library::new(core_catalog(), &self.addons);
        self.campaigns.iter().try_for_each(|(campaign, json)| library.add_campaign(campaign, json))?;
        Ok(library)
    }
}

#[wasm_bindgen]
impl Addons {
    #[wasm_bindgen(constructor)]
    pub fn new(on_progress: Option<Function>) -> Self {
        Self { addons: Vec::new(), campaigns: Vec::new(), on_progress }
    }

    pub fn add(&mut self, bytes: Uint8Array) -> Result<(), Refusal> {
        let addon = Addon::from_file(JsFile::open(bytes), &mut |progress| self.report(progress))?;
        self.addons.push(addon);
        Ok(())
    }

    /// Tells what a file is, and adds the add-on in it, if any.
    pub fn identify(&mut self, name: &str, bytes: Uint8Array) -> Result<Found, Refusal> {
        let mut found = Found::default();
        match identify(JsFile::open(bytes), name, &mut |progress| self.report(progress))? {
            Identified::Save => found.is_save = true,
            Identified::Units(text) => found.units = Some(text),
            Identified::Addon(addon) => self.addons.push(addon),
            Identified::Saves(FoundSaves { saves, unread }, addon) => {
                self.addons.extend(addon);
                found.unread = unread.iter().map(|(path, why)| why.message().about(path).as_stored().into()).collect();
                (found.save_paths, found.saves) =
                    saves.into_iter().map(|(path, bytes)| (path, Uint8Array::from(&bytes[..]))).unzip();
            }
        }
        Ok(found)
    }

    #[wasm_bindgen(js_name = isEmpty)]
    pub fn is_empty(&self) -> bool {
        self.addons.is_empty()
    }

    #[wasm_bindgen(js_name = isText)]
    pub fn is_text(path: &str) -> bool {
        Addon::is_text(path)
    }

    /// Throws the error for a folder whose text passes the limit at this file.
    #[wasm_bindgen(js_name = refuseText)]
    pub fn refuse_text(path: String) -> Result<(), Refusal> {
        Err(Problem::TooMuchText(path).into())
    }

    #[wasm_bindgen(js_name = addFolder)]
    pub fn add_folder(&mut self, paths: Vec<String>, contents: Vec<Uint8Array>) -> Result<(), Refusal> {
        self.addons.push(Addon::from_files(paths.into_iter().zip(contents.iter().map(Uint8Array::to_vec)))?);
        Ok(())
    }

    #[wasm_bindgen(js_name = addText)]
    pub fn add_text(&mut self, text: &str) -> Result<(), Refusal> {
        self.addons.push(Addon::from_text(text)?);
        Ok(())
    }

    /// Returns false for an add-on that is left out, because it is damaged or its id is taken.
    #[wasm_bindgen(js_name = addStored)]
    pub fn add_stored(&mut self, stored: &[u8]) -> bool {
        let is_new = |other: &Addon| self.addons.iter().all(|own| own.id() != other.id());
        Addon::from_stored(stored).ok().filter(is_new).map(|other| self.addons.push(other)).is_some()
    }

    /// The text of the first add-on, as the browser keeps it.
    pub fn stored(&self) -> Result<Vec<u8>, Refusal> {
        Ok(self.first()?.to_stored())
    }

    /// Lists the add-on at this place, counting from 0.
    pub fn listing(&self, place: usize) -> Result<Listing, Refusal> {
        let addon = self.addons.get(place).ok_or(Problem::NoMarkup)?;
        Ok(listing(addon, &self.library()?.contents(addon, &mut |progress| self.report(progress))?, &self.addons))
    }

    /// Calls `take` with the path and the bytes of each file in an archive for which `room_for` returns a size in
    /// bytes, unless the file is larger than that.
    #[wasm_bindgen(js_name = extractFiles)]
    pub fn extract_files(archive: Uint8Array, room_for: &Function, take: &Function) -> Result<(), Refusal> {
        let room_for = |path: &str| Some(room_for.call1(&JsValue::NULL, &path.into()).ok()?.as_f64()? as usize);
        let take = |path: &str, bytes: &[u8]| drop(take.call2(&JsValue::NULL, &path.into(), &Uint8Array::from(bytes)));
        Ok(extract_files(JsFile::open(archive), room_for, take)?)
    }

    /// The paths of the campaigns' files that `addCampaign` should be given.
    pub fn campaigns(&self) -> Vec<String> {
        Library::new(core_catalog(), &self.addons).wanted_campaigns().into_iter().map(Campaign::file).collect()
    }

    #[wasm_bindgen(js_name = addCampaign)]
    pub fn add_campaign(&mut self, file: &str, json: String) {
        let campaign = Campaign::all().iter().find(|campaign| campaign.file() == file);
        self.campaigns.extend(campaign.map(|campaign| (campaign, json)));
    }

    /// The contents of the first add-on, as JSON.
    pub fn contents(&self) -> Result<String, JsError> {
        let addon = self.first()?;
        let contents = self.library()?.contents(addon, &mut |progress| self.report(progress))?;
        contents.check_has_units()?;
        Ok(to_json(results::Addon::new(addon, &contents)))
    }

    pub fn open(&self, save: Save, campaign: Option<String>) -> Result<Game, JsError> {
        let save = self.library()?.open(save.0, campaign.as_deref(), &mut |progress| self.report(progress))?;
        Ok(Game { save, cache: Default::default() })
    }
}
