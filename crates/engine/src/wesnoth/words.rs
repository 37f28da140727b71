//! The core game's vocabulary, as types.

use skirmish_text::words;

words! {
    /// A weapon meets only weapons of its own range.
    #[non_exhaustive]
    Range { Melee = "melee", Ranged = "ranged" }
}

words! {
    /// What a resistance is against.
    #[non_exhaustive]
    DamageType { Blade = "blade", Pierce = "pierce", Impact = "impact", Fire = "fire", Cold = "cold", Arcane = "arcane" }
}

words! {
    /// A kind of ground that has its own defense value.
    #[non_exhaustive]
    Terrain {
        Flat = "flat", Forest = "forest", Hills = "hills", Mountains = "mountains", Village = "village",
        Castle = "castle", Cave = "cave", Fungus = "fungus", Sand = "sand", Frozen = "frozen",
        SwampWater = "swamp_water", ShallowWater = "shallow_water", Reef = "reef", DeepWater = "deep_water",
        Unwalkable = "unwalkable",
    }
}

words! {
    /// A weapon special.
    #[non_exhaustive]
    Special {
        Drain = "drain", Slow = "slow", Poison = "poison", Petrify = "petrify", Berserk = "berserk",
        FirstStrike = "firststrike", Swarm = "swarm", Charge = "charge", Backstab = "backstab", Magical = "magical",
        Marksman = "marksman", Plague = "plague", Deflect = "deflect", Absorb25 = "absorb25", Absorb40 = "absorb40",
        Stun = "stun", Arcane = "arcane",
    }
}

words! {
    /// An ability that bears on the unit's own fights.
    #[non_exhaustive]
    Ability {
        Steadfast = "steadfast", Illuminates = "illuminates", Feeding = "feeding", Regenerates = "regenerates",
        SelfHeal = "self_heal",
    }
}

words! {
    /// What sets one unit apart from others of its type.
    #[non_exhaustive]
    Trait {
        Strong = "strong", Dextrous = "dextrous", Quick = "quick", Resilient = "resilient",
        Intelligent = "intelligent", Healthy = "healthy", Fearless = "fearless", Weak = "weak", Slow = "slow",
        Dim = "dim", Aged = "aged", Feral = "feral", Undead = "undead", Mechanical = "mechanical",
        Elemental = "elemental", Loyal = "loyal",
    }
}
