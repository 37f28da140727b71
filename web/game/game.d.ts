/** `"x,y"`, as the game's status bar shows it. */
export type Hex = string;

export interface Unit {
  /** The id of its type. */
  unit: string;
  name: string;
  side: number;
  level: number;
  alignment: "lawful" | "neutral" | "chaotic" | "liminal";
  hp: number;
  maxHp: number;
  xp: number;
  maxXp: number;
  moves: number;
  maxMoves: number;
  slowed: boolean;
  poisoned: boolean;
  petrified: boolean;
  /** Displayed percentages by damage type, before abilities. */
  resistance: Record<string, number>;
  weapons: { id: string; range: string; damageType: string; damage: number; strikes: number }[];
  /** What could not be modelled, and may change these figures. */
  notes: string[];
}

export interface UnitOnMap extends Unit {
  hex: Hex;
  /** Where it stands, in percent. */
  defense: number;
  /** Its own hex and the empty ones where it can stop, with the moves that it has left. */
  reach: Hex[];
  /** The same with all its moves: what an enemy threatens on its next turn. */
  fullReach: Hex[];
}

export interface Position {
  kind: "turn" | "start" | "replay";
  version: string;
  turn: number;
  /** The side to move. */
  side: number;
  /** The side whose view this is. */
  viewer: number;
  /** Those that the viewer can see. Only a turn's save has any. */
  units: UnitOnMap[];
  recall: Unit[];
  /** What concerns all units alike. The notes of a unit or an attack do not repeat it. */
  notes: string[];
}

export interface Side {
  /** Counting from 1. Without a weapon, `damage`, `strikes` and `toHit` are 0. */
  weapon: number | null;
  damage: number;
  strikes: number;
  toHit: number;
  /** Null, with a note, if the fight is too large to work out. */
  dies: number | null;
}

export interface Attack {
  from: Hex;
  /** Where the attacker stands to make it. */
  via: Hex;
  target: Hex;
  attacker: Side;
  defender: Side;
  notes: string[];
}

export interface Luck {
  side: number;
  strikes: number;
  hits: number;
  expectedHits: number;
  /** The chance of so few hits or fewer. */
  atMost: number;
  /** The chance of so many hits or more. */
  atLeast: number;
}

export interface Step {
  /** Where the unit stands before the plan, even if an earlier step has brought it to `via`. */
  from: Hex;
  via: Hex;
  /** Counting from 1. A step without it only moves: to lead, light or flank, or out of the way. */
  weapon?: number;
  /** The chance that this attacker dies. */
  risk?: number;
  /** The chance that the target is dead after this attack. */
  killSoFar?: number;
}

export interface Plan {
  /** Empty if no plan that was found can kill. */
  steps: Step[];
  /** False if a better plan may exist. The chance is that of `steps` either way. */
  exact: boolean;
  notes: string[];
}

export interface Game {
  position(): Position;
  /** Every attack that the side to move can still make: one for each unit, hex to attack from, enemy and weapon. */
  attacks(): Attack[];
  /** The fixed plan likeliest to kill that enemy this turn. */
  kill(hex: Hex): Plan & { kill: number };
  /**
   * The same for the enemies in sight against that unit of the side to move, if the turn ends now, with it where it is
   * or on any free hex. For a unit of a viewer that is not to move, the present turn is played on first.
   */
  danger(hex: Hex, standingOn?: Hex): Plan & { dies: number };
  /**
   * A row for each side that has struck in the last scenario played. Where fog hides other sides' fights with each
   * other, there is only the viewer's.
   */
  luck(): Luck[];
}

/** As the add-on lists it, without traits. */
export interface UnitType
  extends Pick<
    Unit,
    "unit" | "name" | "level" | "alignment" | "maxHp" | "maxXp" | "maxMoves" | "resistance" | "notes"
  > {
  race: string;
  cost: number;
  advancesTo: string[];
  /** The ids of its abilities, and below of each weapon's specials. */
  abilities: string[];
  weapons: (Unit["weapons"][number] & { specials: string[] })[];
}

export interface Era {
  id: string;
  name: string;
  factions: { id: string; name: string; recruits: string[]; leaders: string[] }[];
}

export interface Addon {
  /** The name of its folder in the game, by which a save knows it. */
  id: string;
  name: string;
  /** Empty where it states none. */
  version: string;
  units: UnitType[];
  eras: Era[];
  /** What could not be read, each with its file and line. */
  notes: string[];
}

export interface Progress {
  stage: "unpacking" | "expanding" | "listing";
  /** Files, or unit types while listing. A stage can start again, or end early. */
  done: number;
  total: number;
}

export interface Options {
  /** Archives' bytes, as for `openAddon`: the add-ons that a save needs, or those whose files an add-on includes. */
  addons?: Uint8Array[];
  /** Called as add-ons are read. */
  onProgress?: (progress: Progress) => void;
}

export interface GameOptions extends Options {
  /** Whose view to take. By default the side to move; if the AI plays that side and a person another, the person's. */
  side?: number;
}

/**
 * Reads an add-on from a zip, a `.tar`, `.tar.gz` or `.tar.bz2`, or one file of markup. It throws an `Error` that says
 * why if no unit is found, macros run in a loop, or a size is past the limits.
 */
export function openAddon(bytes: Uint8Array, options?: Options): Promise<Addon>;

/**
 * Opens a save in gzip, bzip2 or plain text, or the one save in a zip or a tar. What is no save throws an `Error` that
 * says what it is.
 */
export function openGame(bytes: Uint8Array, options?: GameOptions): Promise<Game>;

/** @internal For Skirmish's own page. The bytes of its questions and answers change between releases. */
export function startSession(): Promise<{ answer(question: Uint8Array): Uint8Array; free(): void }>;

/** @internal A file, a folder's files with their paths, or pasted text. */
export type Given = File | [string, File][] | string;

/** @internal What Skirmish's own page stores of an add-on. */
export interface StoredAddon {
  /** JSON, for the pickers. */
  listing: string;
  /** Its text, packed, for the saves that need it. */
  text: Uint8Array;
}

/** @internal What was given, told by its content. */
export interface Examined {
  addon?: StoredAddon;
  saves: File[];
  /** The text of an exported list of units. */
  units?: string;
  /** Stored messages on the files in an archive of saves that could not be read. */
  unread: string[];
}

/** @internal `others` are the texts of the stored add-ons, whose files an add-on may include. */
export function examine(
  given: Given,
  others: Uint8Array[],
  onProgress: (stage: string, done: number, total: number) => void,
): Promise<Examined>;
