//! Everything that can be wrong with a request. `typed` is always the user's own text.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Problem {
    /// A problem that its caller has already put into words.
    Other(String),

    NotWhole {
        typed: String,
        low: i64,
        high: i64,
        is_ambiguous: bool,
    },
    NumberMissing {
        low: i64,
        high: i64,
    },
    AboveMaximum {
        value: u32,
        low: u32,
        maximum: u32,
    },
    NotOneOf {
        typed: String,
        choices: Vec<String>,
    },
    /// A translated name that the game gives to several things, which `meanings` names in English.
    Ambiguous {
        typed: String,
        meanings: Vec<String>,
    },
    DamagedFile,
    NotASwitch {
        typed: String,
    },
    NameTooLong {
        most: usize,
    },
    TextTooLong {
        most_kib: usize,
    },
    UnknownKey {
        keys: Vec<String>,
    },
    GivenTwice {
        also_as: Option<String>,
    },

    NotJson,
    NotAnObject,
    NotASingleValue,
    NotAFighter,
    NotAList,
    NotPuzzleText,

    UnknownUnit {
        typed: String,
    },
    UnknownGroup {
        typed: String,
    },
    UnknownMovetype {
        typed: String,
    },
    NoVariations {
        unit: String,
    },
    NeedsUnit,
    NeedsHpOrUnit,
    NeedsDamageType,
    TraitTwice {
        name: String,
    },
    CannotAdvance,
    Unarmed {
        unit: String,
    },
    /// `weapons` holds the name and the range of each one that the fighter has.
    Weapon {
        problem: WeaponProblem,
        weapons: Vec<(String, String)>,
    },
    TimeAndLight {
        time: String,
        its_light: i32,
        light: i32,
    },
    NeedsNamedTime,
    FighterCount {
        most: usize,
        count: usize,
    },
    GroupSize {
        most: usize,
    },
    NoneOfThatLevel,
    TooManyToOrder {
        most: usize,
    },
    NoBlows,
    NothingToSweep,
    NothingToAverage,
    TooLarge(Excess),

    Link(LinkProblem),
    Paste(PasteProblem),
    /// A problem in a pasted text, under the user's own heading for its column if there is one.
    OnLine {
        line: usize,
        column: Option<String>,
        problem: Box<Problem>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WeaponProblem {
    FitsNone { typed: String },
    FitsSeveral { typed: String },
    NoneAt { position: usize },
    NotChosen,
}

/// What made a request too large, and so what the user can lower besides the strikes and the HP.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Excess {
    Numbers,
    Attackers,
    Enemies,
    Fighters,
    Duels { most: usize },
    Turns,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LinkProblem {
    UnknownKey {
        value: String,
    },
    LastOneCounts,
    NoValue,
    BadCharacter,
    /// A packed value cannot be unpacked.
    Damaged,
    NewerFormat,
    /// The file that a key asks for could not be fetched.
    NotLoaded,
    NotALock {
        typed: String,
    },
    /// Two parameters of a wiki template have run together.
    MissingPipe {
        before: String,
    },
    /// A wiki template has a parameter without a name, after the two that name its units.
    Unnamed {
        value: String,
    },
    /// A widget's `link` is empty, or holds no key.
    NotALink,
    Unused {
        view: String,
        belongs_with: Option<String>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PasteProblem {
    NeedsPuzzleLine,
    ThirdFighter,
    MonsterCount {
        most: usize,
        count: usize,
    },
    LooksLikeTotal,
    NeedsStats,
    NeedsNumber,
    SeveralBattles,
    NoColumn {
        wanted: String,
        unused: Vec<String>,
    },
    TwoColumns,
    ValueMissing,
    MoreValuesThanColumns,
    NameEndsInNumber,
    /// A comma may either group thousands or separate two values, as in `Dragon,1,200,60,40,`.
    MayBeThousands {
        typed: String,
    },
}
