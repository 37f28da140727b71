//! Runs the preprocessor over an add-on, once for each way in which it can be played.

use crate::data_folder::DataFolder;
use crate::definitions::Definitions;
use crate::layout::Part;
use crate::select::is_kept;
use crate::{Addon, Library, Note, Problem, Remark, Report};
use skirmish_wml::Node;
use skirmish_wml::preprocess::{File, Markup, Place, Preprocessor};
use std::collections::BTreeSet;

pub const CORE_MACROS: File = File { path: "core/macros.cfg", text: include_str!("../../../data/macros.cfg") };
/// The most work of all passes together, where 1 is the limit of one pass. Further passes are left out, with a note.
const MAX_EFFORT: f64 = 2.0;
const MAX_PASSES: usize = 64;

#[derive(Clone, Copy, PartialEq)]
enum Start {
    Main,
    /// Reads every file in turn. This is for an add-on that has no `_main.cfg`, or leaves it to others to include
    /// its units.
    Everything,
}

/// What one run of the preprocessor gave.
pub struct Pass {
    pub markup: Markup,
    pub defines: Vec<String>,
    pub notes: Vec<Note>,
    tested: BTreeSet<String>,
    effort: f64,
}

impl Pass {
    /// Whether a pass with other defines would give the same markup.
    fn covers(&self, defines: &[String]) -> bool {
        self.tested.iter().all(|symbol| self.defines.contains(symbol) == defines.contains(symbol))
    }
}

fn symbols<'a>(lists: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    lists.into_iter().flat_map(skirmish_wml::items).map(str::to_owned).collect()
}

/// The defines under which the eras, campaigns, scenarios and modifications of some markup are played.
fn ways_to_play(root: &Node) -> Vec<Vec<String>> {
    let together = |tags: &[&str]| {
        let defines = root.children.iter().filter(|node| tags.contains(&&*node.tag)).map(|node| node.text("define"));
        symbols(defines.chain(["MULTIPLAYER", "NORMAL"]))
    };
    let campaigns = root.all("campaign").map(|campaign| {
        let levels =
            || campaign.all("difficulty").map(|level| level.text("define")).chain(campaign.list("difficulties"));
        let level = levels().find(|&level| level == "NORMAL").or(levels().next()).unwrap_or("NORMAL");
        let multiplayer = if campaign.text("type") == "mp" { "MULTIPLAYER" } else { "" };
        symbols([campaign.text("define"), campaign.text("extra_defines"), level, multiplayer])
    });
    let all = ["era", "multiplayer", "modification"];
    [together(&all[..1])].into_iter().chain(campaigns).chain([together(&all)]).take(MAX_PASSES + 1).collect()
}

impl Library<'_> {
    fn pass(
        &self,
        addon: &Addon,
        part: &Part,
        start: Start,
        defines: Vec<String>,
        report: Report,
    ) -> Result<Pass, Problem> {
        let files: Vec<_> =
            addon.tree.starting_with(part.folder()).filter(|file| file.path.ends_with(".cfg")).collect();
        let main = addon.tree.file(&(part.folder() + "_main.cfg"));
        let (opened, unread) = Default::default();
        let mut folder = DataFolder { library: self, addon, report, total: files.len(), opened, unread };
        let mut reader = Preprocessor::new(&mut folder);
        defines.iter().for_each(|symbol| reader.define(symbol));
        reader.read(CORE_MACROS)?;
        if let Some(main) = main.filter(|_| start == Start::Main) {
            reader.read(main)?;
        } else {
            // The first round finds the macros, whichever file comes first.
            for _ in 0..2 {
                reader.clear();
                files.iter().try_for_each(|&file| reader.read(file))?;
            }
        }
        let (markup, effort) = (reader.markup(&is_kept)?, reader.effort());
        let tested = reader.tested().map(str::to_owned).collect();
        let unread = |path: &&str| Note { place: Place::default(), remark: Remark::NotText((*path).to_owned()) };
        // A text file that nothing includes is only for people to read.
        let is_used = |path: &&String| !path.ends_with(".txt") || folder.opened.contains(&path[..]);
        let invalid = |path: &String| Note { place: Place::default(), remark: Remark::InvalidText(path.clone()) };
        let invalid = addon.invalid_text.iter().filter(is_used).map(invalid);
        let notes = folder.unread.iter().map(unread).chain(invalid).collect();
        Ok(Pass { markup, defines, notes, tested, effort })
    }

    /// Reads an add-on as the game does for a save with these defines.
    pub(crate) fn read_for(
        &self,
        addon: &Addon,
        part: &Part,
        defines: Vec<String>,
        report: Report,
    ) -> Result<Pass, Problem> {
        self.pass(addon, part, Start::Main, defines, report)
    }

    /// Reads an add-on with the defines of each of its eras and campaigns. Of two types with one id, the first stays.
    pub(crate) fn read_all(
        &self,
        addon: &Addon,
        part: &Part,
        definitions: &mut Definitions,
        report: Report,
    ) -> Result<(), Problem> {
        let usual = symbols(["MULTIPLAYER", "NORMAL"]);
        let (mut ways, mut done) = (vec![usual.clone(), symbols(["NORMAL"])], Vec::<Pass>::new());
        let types = definitions.ids().count();
        while !ways.is_empty() {
            let defines = ways.remove(0);
            if done.iter().any(|pass| pass.covers(&defines)) {
                continue;
            } else if done.len() == MAX_PASSES || done.iter().map(|pass| pass.effort).sum::<f64>() > MAX_EFFORT {
                definitions.notes.insert(Note { place: Place::default(), remark: Remark::TooManyWays });
                break;
            }
            let mut pass = self.pass(addon, part, Start::Main, defines, report)?;
            ways.extend(ways_to_play(&pass.markup.root));
            definitions.add_pass(&mut pass, self);
            done.push(pass);
        }
        let holds_types = || addon.tree.starting_with(part.folder()).any(|file| file.text.contains("[unit_type]"));
        if definitions.ids().count() == types && addon.has_main(part) && holds_types() {
            definitions.notes.insert(Note { place: Place::default(), remark: Remark::ReadLoosely });
            definitions.add_pass(&mut self.pass(addon, part, Start::Everything, usual, report)?, self);
        }
        Ok(())
    }
}
