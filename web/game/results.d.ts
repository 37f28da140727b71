// Generated from crates/js-game/src/results.rs.

/**
 * `"x,y"`, as the game's status bar shows it.
 */
export type Hex = string;

export interface Weapon { id: string, range: string, damageType: string, damage: number, strikes: number, }

export interface Unit { side: number, hp: number, xp: number, moves: number, slowed: boolean, poisoned: boolean, petrified: boolean, 
/**
 * Their ids, in the order gained.
 */
traits: Array<string>, weapons: Array<Weapon>, 
/**
 * The id of its type.
 */
unit: string, name: string, level: number, alignment: "lawful" | "neutral" | "chaotic" | "liminal", maxHp: number, maxXp: number, maxMoves: number, 
/**
 * Displayed percentages by damage type, before abilities.
 */
resistance: Record<string, number>, 
/**
 * What could not be modelled, and may change these figures.
 */
notes: Array<string>, }

export interface UnitOnMap { hex: Hex, 
/**
 * Where it stands, in percent.
 */
defense: number, 
/**
 * Its own hex and the empty ones where it can stop, with the moves that it has left.
 */
reach: Array<Hex>, 
/**
 * The same with all its moves: what an enemy threatens on its next turn.
 */
fullReach: Array<Hex>, side: number, hp: number, xp: number, moves: number, slowed: boolean, poisoned: boolean, petrified: boolean, 
/**
 * Their ids, in the order gained.
 */
traits: Array<string>, weapons: Array<Weapon>, 
/**
 * The id of its type.
 */
unit: string, name: string, level: number, alignment: "lawful" | "neutral" | "chaotic" | "liminal", maxHp: number, maxXp: number, maxMoves: number, 
/**
 * Displayed percentages by damage type, before abilities.
 */
resistance: Record<string, number>, 
/**
 * What could not be modelled, and may change these figures.
 */
notes: Array<string>, }

export interface SideStanding { side: number, name: string, 
/**
 * It and `income` are left out where the game hides them from the viewer.
 */
gold?: number, 
/**
 * What it gains as its turn starts, after upkeep.
 */
income?: number, 
/**
 * Those on which the viewer sees its flag.
 */
villages: Array<Hex>, }

export interface Position { kind: "turn" | "start" | "replay", version: string, turn: number, 
/**
 * The side to move.
 */
side: number, 
/**
 * The side whose view this is.
 */
viewer: number, 
/**
 * Only a turn's save has any.
 */
sides: Array<SideStanding>, 
/**
 * Those that the viewer can see. Only a turn's save has any.
 */
units: Array<UnitOnMap>, recall: Array<Unit>, 
/**
 * What concerns all units alike. The notes of a unit or an attack do not repeat it.
 */
notes: Array<string>, }

export interface Side { 
/**
 * Counting from 1. Without a weapon, `damage`, `strikes` and `toHit` are 0.
 */
weapon: number | null, damage: number, strikes: number, toHit: number, 
/**
 * Null, with a note, if the fight is too large to work out.
 */
dies: number | null, }

export interface Attack { from: Hex, 
/**
 * Where the attacker stands to make it.
 */
via: Hex, target: Hex, attacker: Side, defender: Side, notes: Array<string>, }

export interface Luck { side: number, strikes: number, hits: number, expectedHits: number, 
/**
 * The chance of so few hits or fewer.
 */
atMost: number, 
/**
 * The chance of so many hits or more.
 */
atLeast: number, }

export interface Turn { turn: number, side: number, }

export interface Fight { turn: number, side: number, 
/**
 * Where the attacker stood.
 */
via: Hex, target: Hex, 
/**
 * A letter for each blow: `A` and `a` for the attacker's hit and miss, `D` and `d` for the defender's.
 */
strikes: string, }

export interface Stop { turn: number, side: number, reason: string, }

export interface History { 
/**
 * Each side's turn that has begun.
 */
turns: Array<Turn>, fights: Array<Fight>, 
/**
 * Where and why the record could not be followed further, if it could not.
 */
stopped: Stop | null, }

export interface Step { 
/**
 * Where the unit stands before the plan, even if an earlier step has brought it to `via`.
 */
from: Hex, via: Hex, 
/**
 * Counting from 1. A step without it only moves: to lead, light or flank, or out of the way.
 */
weapon?: number, 
/**
 * The chance that this attacker dies.
 */
risk?: number, 
/**
 * The chance that the target is dead after this attack.
 */
killSoFar?: number, }

export interface Plan { 
/**
 * Empty if no plan that was found can kill.
 */
steps: Array<Step>, 
/**
 * False if a better plan may exist. The chance is that of `steps` either way.
 */
exact: boolean, notes: Array<string>, }

export interface Kill { kill: number, 
/**
 * Empty if no plan that was found can kill.
 */
steps: Array<Step>, 
/**
 * False if a better plan may exist. The chance is that of `steps` either way.
 */
exact: boolean, notes: Array<string>, }

export interface Danger { dies: number, 
/**
 * Empty if no plan that was found can kill.
 */
steps: Array<Step>, 
/**
 * False if a better plan may exist. The chance is that of `steps` either way.
 */
exact: boolean, notes: Array<string>, }

/**
 * An attack, a move or a recruit. A unit that must stay has the same `from` and `via`.
 */
export type TurnStep = { from: Hex, via: Hex, target: Hex, weapon: number, } | { from: Hex, via: Hex, } | { recruit: string, via: Hex, };

export interface Recall { 
/**
 * The unit's index in its side's recall list, as that is after the earlier recalls.
 */
recall: number, via: Hex, 
/**
 * The number of steps that come before it.
 */
after: number, }

export interface BestTurn { steps: Array<TurnStep>, recalls: Array<Recall>, 
/**
 * The gold that the plan is expected to win or lose through the enemies' reply.
 */
value: number, 
/**
 * An estimate of the chance to lose a unit that must survive, if the enemies aim at nothing else.
 */
defeat: number, notes: Array<string>, }

export interface ReviewedFight { 
/**
 * What its attacker won, less what it could expect.
 */
luck: number, 
/**
 * False if the blows do not fit the board, as when a script took part. Its luck then counts as 0.
 */
counted: boolean, }

export interface ReviewedTurn { turn: number, side: number, 
/**
 * The side's lead as the turn begins.
 */
lead: number, 
/**
 * The luck of the side's attacks in it.
 */
luck: number, 
/**
 * How far the turn as played falls short of the best one found, before any dice. It is null if the file does not
 * show what the side saw, as for an opponent in a game that is not over.
 */
lost: number | null, 
/**
 * The number of its decisions that could not be judged, and count as having lost nothing.
 */
unjudged: number, }

export interface ReviewedSide { side: number, 
/**
 * Its luck in its own attacks, less that of the attacks against it.
 */
luck: number, 
/**
 * The chance that the same fights give luck that lies at least as far to the same side.
 */
rarity: number, 
/**
 * The sum for its turns, or null if none could be judged.
 */
lost: number | null, }

export interface Review { fights: Array<ReviewedFight>, turns: Array<ReviewedTurn>, sides: Array<ReviewedSide>, }

export interface ListedWeapon { 
/**
 * The ids of its specials.
 */
specials: Array<string>, id: string, range: string, damageType: string, damage: number, strikes: number, }

/**
 * As the add-on lists it, without traits.
 */
export interface UnitType { race: string, cost: number, advancesTo: Array<string>, 
/**
 * The ids of its abilities.
 */
abilities: Array<string>, weapons: Array<ListedWeapon>, 
/**
 * The id of its type.
 */
unit: string, name: string, level: number, alignment: "lawful" | "neutral" | "chaotic" | "liminal", maxHp: number, maxXp: number, maxMoves: number, 
/**
 * Displayed percentages by damage type, before abilities.
 */
resistance: Record<string, number>, 
/**
 * What could not be modelled, and may change these figures.
 */
notes: Array<string>, }

export interface Faction { id: string, name: string, recruits: Array<string>, leaders: Array<string>, }

export interface Era { id: string, name: string, factions: Array<Faction>, }

export interface Addon { 
/**
 * The name of its folder in the game, by which a save knows it.
 */
id: string, name: string, 
/**
 * Empty where it states none.
 */
version: string, units: Array<UnitType>, eras: Array<Era>, 
/**
 * What could not be read, each with its file and line.
 */
notes: Array<string>, }
