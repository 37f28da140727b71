//! The choices that shape the page, not the fight.

use skirmish_text::words;

words! {
    #[derive(Default)]
    View {
        #[default] Fight = "fight", Assault = "assault", Matchups = "matchups", Game = "game", Hero = "hero",
        Unit = "unit", Balance = "balance", Library = "library", Help = "help",
    }
}

impl View {
    /// Those that have a state of their own.
    pub const CALCULATORS: [Self; 7] =
        [Self::Fight, Self::Assault, Self::Matchups, Self::Game, Self::Hero, Self::Unit, Self::Balance];
    /// The others are reached from these.
    pub const TABS: &[Self] = Self::CALCULATORS.split_at(5).0;
}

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

words! {
    /// What a cell of the matchups shows.
    #[derive(Default)]
    Metric { #[default] Hp = "hp", Kill = "kill", Gold = "gold", Duel = "to-the-death" }
}

words! {
    /// What the matchups are sorted by. A table of many against many knows only the name and the total.
    Column {
        Name = "name", Attack = "attack", AttackKill = "attack-kill", AttackDies = "attack-dies", Defend = "defend",
        DefendKill = "defend-kill", DefendDies = "defend-dies", Total = "total",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sort {
    pub column: Column,
    pub is_descending: bool,
}
