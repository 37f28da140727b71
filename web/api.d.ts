import type { Assault, BattleLog, Fight, Matchup, NextTurn, Plan, ToTheDeath } from "./results.js";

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

export type DamageType = "blade" | "pierce" | "impact" | "fire" | "cold" | "arcane";

export interface WeaponNumbers {
  damage?: Numeric;
  strikes?: Numeric;
  range?: "melee" | "ranged";
  damageType?: DamageType;
  specials?: string[] | string;
  /** Points added to its chance to hit. */
  accuracy?: Numeric;
  /** Points taken from the opponent's chance to hit. */
  parry?: Numeric;
}

export interface NamedWeapon extends WeaponNumbers {
  name?: string;
}

/** Changes to a weapon by its position, as in `weapon2Damage`. */
export type WeaponsByPosition = {
  [Key in keyof NamedWeapon as `weapon${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | 11 | 12}${Capitalize<Key>}`]?: NamedWeapon[Key];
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
  /** In gold. */
  cost?: Numeric;
  /** A movetype, or the unit type whose defenses and resistances it has. */
  movetype?: string;
  weaponName?: string;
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
  /** Percent of damage, in place of `leaderLevel`. */
  leadership?: Numeric;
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
  /** A campaign that {@link loadCampaign} has loaded. Its units and heroes then work beside the core ones. */
  campaign?: string;
}

/** Loads a mainline campaign's units from beside this module, by its name or that of its folder in the game. */
export function loadCampaign(name: string): Promise<void>;

/** Loads the game's names in a language, such as `ru`, `zh_CN` or `pt-BR`. They then work wherever English ones do. */
export function loadLanguage(code: string): Promise<void>;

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
  /** `worst` is the order and weapons likeliest to kill, for up to six enemies counting the defender. */
  enemyOrder?: "listed" | "worst";
}

export interface ToTheDeathRequest extends FightRequest {
  /** From 1 to 50. Defaults to 20. */
  turns?: Numeric;
  /** Whether `time` moves on each turn. */
  cycle?: boolean;
}

/** `Victory in N rounds`, `Game Over in N rounds` or `Stalemate`. Text is read as the puzzle's dictionary. */
export function battle(stats: HeroStats | string): string;

/** The outcome and the rounds of a battle. */
export function battleLog(stats: HeroStats | string, options?: { from?: number }): BattleLog;

/** Each unit's chance to die in whole percent, such as `18 50`, from two lines of `name hp blows toHit damage`. */
export function deathOdds(twoLines: string): string;

/** The exact odds of one attack. */
export function fight(request: FightRequest): Fight;

/** Several attacks on one defender, in the given order. */
export function assault(request: AssaultRequest): Assault;

/** The order and weapons with the highest kill chance, and the best chance when adapting after each fight. */
export function plan(request: AssaultRequest): Plan;

/** A row for each attacker, with a cell for each defender. */
export function matchups(request: MatchupsRequest): Matchup[][];

/** The attacker's fate after the enemy's turn: if it attacks now, and if it holds back. */
export function nextTurn(request: NextTurnRequest): NextTurn;

/** Who is dead by the end of each turn, if both keep attacking. */
export function toTheDeath(request: ToTheDeathRequest): ToTheDeath;
