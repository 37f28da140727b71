/** JSON, which the build fills in. As text, since esbuild cannot define an object in a file that it injects. */
declare const FILES_IN_PACKS: string;
