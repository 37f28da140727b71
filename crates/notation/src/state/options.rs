//! The choices that shape the page, not the fight.

use skirmish_text::words;

words! {
    #[derive(Default)]
    Theme { #[default] Auto = "auto", Light = "light", Dark = "dark" }
}

words! {
    #[derive(Default)]
    Size { #[default] Full = "full", Compact = "compact" }
}

words! {
    /// What `hide` can name. Those that fold can also be named by `open`.
    Part {
        Form = "form", Chart = "chart", Answer = "answer", Weapons = "weapons", Times = "times", Setting = "setting",
        ToTheDeath = "to-the-death", Working = "working", Log = "log", NextTurn = "next-turn", WhatIf = "what-if",
        Paste = "paste", Plan = "plan", Changes = "changes", Map = "map", Builds = "builds", Export = "export",
        Units = "units", Army = "army", Luck = "luck", Era = "era",
        Defenses = "defenses", Opponents = "opponents", Trial = "trial", None = "none",
    }
}
