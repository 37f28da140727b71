import type { Addon, Attack, BestTurn, Danger, Hex, History, Kill, Luck, Position, Review } from "./results.js";

export interface Game {
  position(): Position;
  /** Every attack that the side to move can still make: one for each unit, hex to attack from, enemy and weapon. */
  attacks(): Attack[];
  /** The fixed plan likeliest to kill that enemy this turn. */
  kill(hex: Hex): Kill;
  /**
   * The same for the enemies in sight against that unit of the side to move, if the turn ends now, with it where it is
   * or on any free hex. For a unit of a viewer that is not to move, the present turn is played on first.
   */
  danger(hex: Hex, standingOn?: Hex): Danger;
  /**
   * The best plan found for the whole turn of the side to move. Follow it up to its first fight, and then ask again.
   * `effort` is counted work from 1 to 10,000, in steps of about a millisecond. The default is 100.
   */
  bestTurn(options?: { effort?: number }): Promise<BestTurn>;
  /**
   * A row for each side that has struck in the last scenario played. Where fog hides other sides' fights with each
   * other, there is only the viewer's. A replay without statistics has them from its history.
   */
  luck(): Luck[];
  /** What the dice gave each side and what its choices cost it, in gold and in the order of `history()`. */
  review(options?: ReviewOptions): Promise<Review>;
  /** The turns and the fights so far. For a game that is not over, it holds only what the viewer saw. */
  history(): History;
  /**
   * The game as `history().turns[index]` begins, after healing and income. `turns.length` gives the end. It has the view
   * of the side to move, of `side`, or of `"all"`. A game that is not over has only its viewer's view. The `history`,
   * `at`, `luck` and `review` of the result are those of the whole file.
   */
  at(index: number, options?: { side?: number | "all" }): Game;
}

export interface Progress {
  stage: "unpacking" | "expanding" | "listing";
  /** Files, or unit types while listing. A stage can start again, or end early. */
  done: number;
  total: number;
}

export interface ReviewOptions {
  /** Called after each turn that has been judged. */
  onProgress?: (progress: { stage: "reviewing"; done: number; total: number }) => void;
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
export function startSession(): Promise<{
  answer(question: Uint8Array, onProgress?: (share: number) => void): Uint8Array;
  free(): void;
}>;

/** @internal A file, a folder's files with their paths, or pasted text. */
export type Upload = File | [string, File][] | string;

/** @internal What Skirmish's own page stores of an add-on. */
export interface StoredAddon {
  /** JSON, for the pickers. */
  listing: string;
  /** Its text, packed, for the saves that need it. */
  text: Uint8Array;
  /** Its sprites and icons. An add-on that an earlier release stored has none. */
  art?: object;
  /** The listings of the stored add-ons that use this one, as they read with it. */
  newListings?: [key: string, listing: string][];
}

/** @internal What an upload turned out to hold. */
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
  upload: Upload,
  others: [key: string, text: Uint8Array][],
  onProgress: (stage: string, done: number, total: number) => void,
): Promise<Examined>;
