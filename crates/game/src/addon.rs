//! Add-ons at the edge: zips in, and their contents or a game out.

use crate::{Game, Save, texts, unit};
use js_sys::{Function, Uint8Array};
use serde_json::{Value, json};
use skirmish_addon::{Addon, Era, Library, Problem, Progress, Stage};
use skirmish_board::{Piece, Power};
use skirmish_combat::rules::Campaign;
use std::io::{self, Read, Seek, SeekFrom};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// A zip stays in JavaScript's memory, since most of it is pictures and music.
struct Outside {
    bytes: Uint8Array,
    length: u64,
    at: u64,
}

impl Read for Outside {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let [start, end] = [self.at, self.at.saturating_add(buffer.len() as u64)].map(|at| at.min(self.length) as u32);
        let count = (end - start) as usize;
        self.bytes.subarray(start, end).copy_to(&mut buffer[..count]);
        self.at += count as u64;
        Ok(count)
    }
}

impl Seek for Outside {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let at = match to {
            SeekFrom::Start(at) => Some(at),
            SeekFrom::End(step) => self.length.checked_add_signed(step),
            SeekFrom::Current(step) => self.at.checked_add_signed(step),
        };
        self.at = at.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.at)
    }
}

#[wasm_bindgen]
pub struct Addons {
    addons: Vec<Addon>,
    campaigns: Vec<(&'static Campaign, String)>,
    on_progress: Option<Function>,
}

fn unit_type(piece: &Piece) -> Value {
    let ids = |powers: &[Rc<Power>]| texts(powers.iter().map(|power| &power.id));
    let listed = unit(piece, &piece.notes);
    let mut kind = json!({
        "unit": piece.kind, "name": piece.kind_name, "race": piece.race, "cost": piece.cost,
        "advancesTo": piece.advances_to, "abilities": ids(&piece.abilities),
    });
    for key in ["level", "alignment", "maxHp", "maxXp", "maxMoves", "resistance", "weapons", "notes"] {
        kind[key] = listed[key].clone();
    }
    for (index, arm) in piece.weapons.iter().enumerate() {
        kind["weapons"][index]["specials"] = ids(&arm.specials).into();
    }
    kind
}

fn era(era: &Era) -> Value {
    let factions = era.factions.iter();
    let factions =
        factions.map(|own| json!({ "id": own.id, "name": own.name, "recruits": own.recruits, "leaders": own.leaders }));
    json!({ "id": era.id, "name": era.name, "factions": factions.collect::<Value>() })
}

impl Addons {
    fn report(&self, Progress { stage, done, total }: Progress) {
        let Some(listener) = &self.on_progress else { return };
        let stage = match stage {
            Stage::Unpacking => "unpacking",
            Stage::Expanding => "expanding",
            Stage::Building => "building",
        };
        // A listener's fault is no fault of the add-on.
        let _ = listener.call3(&JsValue::NULL, &stage.into(), &done.into(), &total.into());
    }

    fn library(&self) -> Result<Library<'_>, Problem> {
        let mut library = Library::new(&self.addons);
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

    pub fn add(&mut self, bytes: Uint8Array) -> Result<(), JsError> {
        let zip = Outside { length: bytes.length().into(), bytes, at: 0 };
        let addon = Addon::from_zip(io::BufReader::new(zip), &mut |progress| self.report(progress))?;
        self.addons.push(addon);
        Ok(())
    }

    /// The paths of the files that `lend` should be given.
    pub fn campaigns(&self) -> Vec<String> {
        Library::new(&self.addons).wanted_campaigns().into_iter().map(Campaign::file).collect()
    }

    pub fn lend(&mut self, file: &str, json: String) {
        let campaign = Campaign::all().iter().find(|campaign| campaign.file() == file);
        self.campaigns.extend(campaign.map(|campaign| (campaign, json)));
    }

    /// Those of the first, as JSON.
    pub fn contents(&self) -> Result<String, JsError> {
        let addon = self.addons.first().ok_or(Problem::NoMarkup)?;
        let contents = self.library()?.contents(addon, &mut |progress| self.report(progress))?;
        let json = json!({
            "id": addon.id(), "name": addon.name(), "version": addon.version(),
            "units": contents.units.iter().map(unit_type).collect::<Value>(),
            "eras": contents.eras.iter().map(era).collect::<Value>(), "notes": texts(&contents.notes),
        });
        Ok(json.to_string())
    }

    pub fn open(&self, save: Save, campaign: Option<String>) -> Result<Game, JsError> {
        Ok(Game(self.library()?.open(save.0, campaign.as_deref(), &mut |progress| self.report(progress))?))
    }
}
