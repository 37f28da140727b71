//! The game's names in another language, from a file of `data/languages/`.
//!
//! After a line that gives the format, a file has `#` comments, `[section]` headings, and a line for each name. That
//! line holds its English, the translation to show, and further forms such as the feminine, all separated by tabs. The
//! build adds Skirmish's own messages where they are translated: see `catalogue.rs`.

use crate::catalogue::Catalogue;
use crate::{Problem, Result, Word, fold, words};

const FORMAT: &str = "skirmish-names 1";

/// A line for each language: its code, a tab, and its own name for itself.
const LIST: &str = include_str!("../../../data/languages.txt");

/// The codes that browsers use for languages that the game files under another code. The first that fits counts.
const ALIASES: &[(&str, &str)] = &[
    ("zh_hant", "zh_TW"),
    ("zh_hk", "zh_TW"),
    ("zh_mo", "zh_TW"),
    ("zh", "zh_CN"),
    ("sr_latn", "sr@latin"),
    ("sr_el", "sr@latin"),
    ("nb", "nb_NO"),
    ("no", "nb_NO"),
];

words! {
    /// The kind of thing that a name belongs to. Traits, specials, abilities, terrains, times and the like are looked
    /// up by id, and the rest by their English name.
    Named {
        Unit = "units", Variation = "variations", Weapon = "weapons", Trait = "traits", Special = "specials",
        Ability = "abilities", Race = "races", Faction = "factions", Terrain = "terrains", Time = "times",
        Alignment = "alignments", DamageType = "damage types", Range = "ranges", Ground = "grounds",
        RuleLabel = "powers", Campaign = "campaigns",
    }
}

#[derive(Debug)]
struct Form {
    english: String,
    written: String,
    folded: String,
}

#[derive(Debug)]
pub struct Language {
    pub code: &'static str,
    sections: [Vec<Form>; Named::ALL.len()],
    pub(crate) catalogue: Option<Catalogue>,
}

impl Language {
    /// The language of the ids. It has no file.
    pub const ENGLISH: &str = "en";

    /// Each language's code and its own name for itself.
    pub fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
        LIST.lines().filter_map(|line| line.split_once('\t'))
    }

    /// The code for a language as the game or a browser spells it. A region that has no file of its own is ignored.
    pub fn find(typed: &str) -> Option<&'static str> {
        let spelt = |code: &str| code.to_ascii_lowercase().replace(['-', '@', ' '], "_");
        let typed = spelt(crate::trim(typed)) + "_";
        let fits = |code: &str| typed.starts_with(&(spelt(code) + "_"));
        let codes = || Self::all().map(|(code, _)| code);
        let variant = codes().filter(|code| code.contains(['_', '@']) && fits(code)).max_by_key(|code| code.len());
        let alias = || ALIASES.iter().find(|(alias, _)| fits(alias)).map(|&(_, code)| code);
        variant.or_else(alias).or_else(|| codes().find(|code| fits(code)))
    }

    /// Works like [`Language::find`], but gives an error that lists the codes. The caller fills in its field.
    pub fn code(typed: &str) -> Result<&'static str> {
        Self::find(typed).ok_or_else(|| {
            let choices = Self::all().map(|(code, _)| code.to_owned()).collect();
            Problem::NotOneOf { typed: typed.to_owned(), choices }.into()
        })
    }

    /// The path of a language's file, from the folder that holds the modules.
    pub fn file(code: &str) -> String {
        format!("languages/{code}.txt")
    }

    /// Reads a language's file. The result is never freed, so that its words need no copying: read each language only
    /// once. The caller fills in the error's field.
    pub fn read(code: &'static str, file: &str) -> Result<&'static Self> {
        let mut lines = file.lines();
        if lines.next() != Some(FORMAT) {
            return Err(Problem::DamagedFile.into());
        }
        let mut language = Self { code, sections: Default::default(), catalogue: Catalogue::read(file) };
        let mut section = None;
        for line in lines {
            match (line.split_once('\t'), section) {
                (Some((english, forms)), Some(section)) => {
                    let form = |written: &str| Form {
                        english: english.to_owned(),
                        written: written.to_owned(),
                        folded: fold(written),
                    };
                    Vec::extend(&mut language.sections[section], forms.split('\t').map(form));
                }
                (None, _) if line.starts_with('[') => {
                    section = Named::IDS.iter().position(|id| *id == line.trim_matches(['[', ']']));
                }
                _ => {}
            }
        }
        Ok(Box::leak(Box::new(language)))
    }

    /// Every form of every name of one kind, each paired with its English.
    pub fn forms(&self, what: Named) -> impl Iterator<Item = (&str, &str)> {
        self.sections[what.index()].iter().map(|form| (&form.english[..], &form.written[..]))
    }

    /// What the game shows for an English name or an id.
    pub fn shown(&self, what: Named, english: &str) -> Option<&str> {
        self.forms(what).find(|(own, _)| *own == english).map(|(_, written)| written)
    }

    /// The English of each name that is spelt like `typed`.
    pub fn meanings<'a>(&'a self, what: Named, typed: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        let folded = fold(typed);
        self.sections[what.index()].iter().filter(move |form| form.folded == folded).map(|form| &form.english[..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_are_read_as_the_game_and_browsers_spell_them() {
        let typed = ["ru", "RU_ru", "pt-BR", "pt-PT", "zh", "zh-Hans-HK", "zh-Hant", "de-AT", "en-US", "sr-Latn-RS"];
        let codes = ["ru", "ru", "pt_BR", "pt", "zh_CN", "zh_CN", "zh_TW", "de", "en", "sr@latin"];
        assert_eq!(typed.map(Language::find), codes.map(Some));
        assert_eq!(["", "rus", "../ru", "tlh"].map(Language::find), [None; 4]);
        assert!(Language::all().all(|(code, _)| Language::find(code) == Some(code)));
        assert!(ALIASES.iter().all(|&(_, code)| Language::all().any(|(own, _)| own == code)));
    }

    #[test]
    fn a_file_gives_the_first_form_to_show_and_matches_all() {
        let file = "skirmish-names 1\n# Credit\n[units]\nMage\tMagier\tMagierin\n[later]\nMage\tZauberer\n";
        let german = Language::read("de", file).unwrap();
        assert_eq!(german.shown(Named::Unit, "Mage"), Some("Magier"));
        assert_eq!(german.meanings(Named::Unit, "MAGIERIN").collect::<Vec<_>>(), ["Mage"]);
        assert_eq!(german.meanings(Named::Unit, "Zauberer").count(), 0);
        assert!(Language::read("de", "<!doctype html>").is_err());
    }
}
