/** A whole number, or the same as text. A percentage may end in `%`. */
export type Numeric = number | string;

/** What every function throws on bad input. */
export interface SkirmishError extends Error {
  /** Such as `pHP`, `attacker.hp` or `attackers.2.unit`, counting from 1. */
  field: string;
  /** The nearest right name, for a misspelt one. */
  suggestion?: string;
}

export interface HeroStats {
  pHP: Numeric;
  pATT: Numeric;
  pDEF: Numeric;
  pPOT: Numeric;
  mHP: Numeric;
  mATT: Numeric;
  mDEF: Numeric;
  /** The HP that a potion gives. Defaults to 10. */
  potionHeal?: Numeric;
  /** The HP at or below which the hero must drink. Defaults to 10. */
  potionAt?: Numeric;
}

export interface Round {
  round: number;
  action: "attack" | "potion";
  dealt: number;
  taken: number;
  heroHp: number;
  monsterHp: number;
  potions: number;
}

export interface BattleLog {
  answer: string;
  outcome: "victory" | "defeat" | "stalemate";
  roundCount: number;
  /** Up to 10,000 rounds. */
  rounds: Round[];
  /** The `from` that gives the following rounds, or null after the last. */
  next: number | null;
}

export type DamageType = "blade" | "pierce" | "impact" | "fire" | "cold" | "arcane";

export interface WeaponNumbers {
  damage?: Numeric;
  strikes?: Numeric;
  range?: "melee" | "ranged";
  damageType?: DamageType;
  specials?: string[] | string;
}

/** Changes to a weapon by its position, as in `weapon2Damage`. */
export type WeaponsByPosition = {
  [Key in keyof WeaponNumbers as `weapon${1 | 2 | 3}${Capitalize<Key>}`]?: WeaponNumbers[Key];
};

/** A unit type with overrides or, without `unit`, a blank. */
export interface Fighter extends WeaponNumbers, WeaponsByPosition {
  unit?: string;
  variation?: string;
  name?: string;
  traits?: string[] | string;
  hp?: Numeric;
  xp?: Numeric;
  maxHp?: Numeric;
  maxXp?: Numeric;
  level?: Numeric;
  alignment?: "lawful" | "neutral" | "chaotic" | "liminal";
  resistance?: Partial<Record<DamageType, Numeric>>;
  abilities?: string[] | string;
  advanceTo?: string;
  /** A position from 1, a name, `melee` or `ranged`. */
  weapon?: number | string;
  terrain?: string[] | string;
  defense?: Numeric;
  toHit?: Numeric;
  slowed?: boolean;
  poisoned?: boolean;
  leaderLevel?: Numeric;
  illuminated?: boolean;
  flanking?: boolean;
  diverted?: boolean;
  /** For `nextTurn`: the best healer beside it. */
  healer?: "none" | 4 | 8 | "cures";
  /** For `nextTurn`: it has not moved or fought since its last turn began. */
  rested?: boolean;
}

export interface Setting {
  version?: "1.18";
  time?: string;
  light?: Numeric;
  rng?: "default" | "reduced";
  xpModifier?: Numeric;
}

/** How a unit ends. Chances run from 0 to 1, and are 0 or 1 only when that is exact. */
export interface Fate {
  /** The chance of every possible final HP. */
  hp: Record<string, number>;
  dies: number;
  meanHp: number;
  unscathed: number;
  poisoned: number;
  slowed: number;
  petrified: number;
  advances: number;
}

export interface Side extends Fate {
  weapon: number | null;
  damage: number;
  strikes: number;
  toHit: number;
  maxHp: number;
  maxXp: number | null;
}

export interface Attack extends Fate {
  killingBlow: number;
  killSoFar: number;
}

export interface Step {
  attacker: number;
  weapon: number;
}

export interface Matchup {
  weapon: number | null;
  kill: number;
  dies: number;
  dealt: number;
  taken: number;
}

/** A fighter, or just its unit's name. */
export type Who = Fighter | string;

export interface FightRequest extends Setting {
  attacker: Who;
  defender: Who;
}

export interface AssaultRequest extends Setting {
  attackers: Who[];
  defender: Who;
}

export interface MatchupsRequest extends Setting {
  /** A list, or the name of a faction or a race, or `all`. */
  attackers: Who[] | string;
  defenders: Who[] | string;
}

export interface NextTurnRequest extends FightRequest {
  /** They attack after the defender, in this order. */
  enemies?: Who[];
  /** Whether the enemy's turn falls in the next time of day. */
  timePasses?: boolean;
}

/** `Victory in N rounds`, `Game Over in N rounds` or `Stalemate`. Text is read as the puzzle's dictionary. */
export function battle(stats: HeroStats | string): string;

/** The outcome and the rounds of a battle. */
export function battleLog(stats: HeroStats | string, options?: { from?: number }): BattleLog;

/** Each unit's chance to die in whole percent, such as `18 50`, from two lines of `name hp blows toHit damage`. */
export function deathOdds(twoLines: string): string;

/** The exact odds of one attack. */
export function fight(request: FightRequest): { attacker: Side; defender: Side };

/** Several attacks on one defender, in the given order. */
export function assault(request: AssaultRequest): { kill: number; attackers: Attack[]; defender: Fate };

/** The order and weapons with the highest kill chance, and the best chance when adapting after each fight. */
export function plan(request: AssaultRequest): { steps: Step[]; kill: number; adaptiveKill: number; opening: Step };

/** A row for each attacker, with a cell for each defender. */
export function matchups(request: MatchupsRequest): Matchup[][];

/** The attacker's fate after the enemy's turn: if it attacks now, and if it holds back. */
export function nextTurn(request: NextTurnRequest): { attack: Fate; hold: Fate };
