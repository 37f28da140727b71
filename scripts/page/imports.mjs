// node scripts/page/imports.mjs MODULE GLUE: gives short names to what a module imports from wasm-bindgen's script.
// Their hashes, once in each file, would be 8 KB of the first download.
import fs from "node:fs";
import { transformSync } from "esbuild";
import { HEADER, leb, Reader, section, sectionsOf, sized } from "./sections.mjs";

const [IMPORTS, FUNCTION] = [2, 0];

const [module = "", glue = ""] = process.argv.slice(2);
const { code, mangleCache } = transformSync(fs.readFileSync(glue), {
  minify: true,
  mangleProps: /^__wbg_.*_[0-9a-f]{16}$/,
  mangleCache: {},
});

/** @param {Buffer} content */
function renamed(content) {
  const reader = new Reader(content);
  const imports = Array.from({ length: reader.number() }, () => {
    const [from, name, kind, type] = [reader.take(), reader.take().toString(), reader.number(), reader.number()];
    if (kind !== FUNCTION) throw new Error(`${module} imports ${name}, which is no function.`);
    return [sized(from), sized(Buffer.from(mangleCache[name] || name)), leb(kind), leb(type)];
  });
  return Buffer.concat([leb(imports.length), ...imports.flat()]);
}

const sections = sectionsOf(fs.readFileSync(module));
const written = sections.map(({ id, content }) => section(id, id === IMPORTS ? renamed(content) : content));
fs.writeFileSync(module, Buffer.concat([HEADER, ...written]));
fs.writeFileSync(glue, code);
