/** The pictures of one unit type, as `crates/addon/src/art.rs` writes them. */
export interface TypeArt {
  sprites: Record<string, string>;
  icons?: Record<string, string>;
  flag_rgb?: string;
  base?: string;
}

/** The core, a campaign or an add-on. */
export interface ArtSource {
  /** The core's is empty. */
  name: string;
  types: Record<string, TypeArt>;
}

/** The game's colour ranges and palettes by name. Each is a list of colours in hex digits, parted by commas. */
export interface Colors {
  ranges: Record<string, string>;
  palettes: Record<string, string>;
}

/** The file `art/index.json`. A site that was built without art has no sources. */
export interface ArtIndex {
  colors: Colors;
  sources: (ArtSource & { folder: string; files: string[] })[];
}

/** What the browser keeps of an add-on's art. Each file is under its path within the add-on's `images`. */
export interface AddonArt extends ArtSource {
  files: Map<string, Uint8Array<ArrayBuffer>>;
}

/** A picture that the page asks for, as `src/components/sprite.rs` writes it. */
export interface Request {
  /** The name of the type's campaign or add-on, if that is known. */
  source: string | null;
  /** The type's id, and then that of the type which it is made from. */
  ids: string[];
  variation: string;
  isFemale: boolean;
  /** With a weapon's name and range, the picture is that weapon's icon. */
  weapon: [name: string, range: string] | null;
  color: string;
  isMirrored: boolean;
  /** Keeps the empty margin that places a sprite on its hex. */
  isOnHex: boolean;
  /** It changes whenever the stored add-ons do. Without it they are not looked at. */
  addonsVersion: number | null;
}
