// Generated from crates/notation/src/json/results.rs.

export type Action = "attack" | "potion";

export type Outcome = "victory" | "defeat" | "stalemate";

export interface Round { round: number, action: Action, dealt: number, taken: number, heroHp: number, monsterHp: number, potions: number, }

export interface BattleLog { answer: string, outcome: Outcome, roundCount: number, 
/**
 * Up to 10,000 rounds.
 */
rounds: Array<Round>, 
/**
 * The `from` that gives the following rounds, or null after the last.
 */
next: number | null, }

/**
 * How a unit ends. Chances run from 0 to 1, and are 0 or 1 only when that is exact.
 */
export interface Fate { 
/**
 * The chance of every possible final HP.
 */
hp: Record<string, number>, dies: number, meanHp: number, unscathed: number, poisoned: number, slowed: number, petrified: number, advances: number, }

export interface Side { weapon: number | null, damage: number, strikes: number, toHit: number, maxHp: number, maxXp: number | null, 
/**
 * The chance of every possible final HP.
 */
hp: Record<string, number>, dies: number, meanHp: number, unscathed: number, poisoned: number, slowed: number, petrified: number, advances: number, }

export interface Fight { attacker: Side, defender: Side, }

export interface Attack { killingBlow: number, killSoFar: number, 
/**
 * The chance of every possible final HP.
 */
hp: Record<string, number>, dies: number, meanHp: number, unscathed: number, poisoned: number, slowed: number, petrified: number, advances: number, }

export interface Assault { kill: number, attackers: Array<Attack>, defender: Fate, }

export interface Step { attacker: number, weapon: number, }

export interface Plan { steps: Array<Step>, kill: number, adaptiveKill: number, opening: Step, }

export interface Matchup { weapon: number | null, kill: number, dies: number, dealt: number, taken: number, }

export interface NextTurn { attack: Fate, hold: Fate, }

/**
 * The chances that the defender, and the attacker, are dead.
 */
export interface Toll { kill: number, dies: number, }

export interface ToTheDeath { kill: number, dies: number, 
/**
 * By the end of each turn.
 */
turns: Array<Toll>, }
