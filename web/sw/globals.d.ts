interface Release {
  id: string;
  /** Each file's hash, by its path. */
  files: Record<string, string>;
}

/** The release that this worker belongs to. scripts/seal.mjs fills it in. */
declare const RELEASE: Release;
