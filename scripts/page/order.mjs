// node scripts/page/order.mjs FILE...: names each function of these modules after its place in an order that puts like
// code together, for wasm-opt's --reorder-functions-by-name. gzip looks only 32 KB back, so this makes the main
// module 12 KB smaller than the order of the functions' own names does.
import fs from "node:fs";
import { customSection, HEADER, leb, Reader, section, sectionsOf, sized } from "./sections.mjs";

const [CUSTOM, CODE, FUNCTION_NAMES] = [0, 10, 1];
/** In bytes: a run of code that two functions may share, and how far back a shared run counts. */
const [RUN, WINDOW] = [6, 16_000];

/** @param {Buffer} body */
function runsOf(body) {
  const starts = Array(Math.max(0, body.length - RUN + 1)).keys();
  return [...new Set(Array.from(starts, (start) => body.readUIntLE(start, RUN)))];
}

/**
 * Takes next whichever function has the largest share of its runs in the window. Rare runs weigh more.
 * @param {Buffer[]} bodies
 * @returns {number[]} Each one's place.
 */
function places(bodies) {
  const all = bodies.map((body) => ({ size: body.length, runs: runsOf(body), score: 0, place: -1 }));
  /** @type {Map<number, {holders: typeof all, inWindow: number}>} */
  const runs = new Map();
  for (const one of all) {
    for (const run of one.runs) {
      if (!runs.get(run)?.holders.push(one)) runs.set(run, { holders: [one], inWindow: 0 });
    }
  }
  let windowSize = 0;
  /** @type {(one: (typeof all)[number] | undefined, change: 1 | -1) => void} */
  const count = (one, change) => {
    windowSize += change * (one?.size ?? 0);
    for (const run of one?.runs.flatMap((run) => runs.get(run) ?? []) ?? []) {
      const weight = (Number(run.inWindow + change > 0) - Number(run.inWindow > 0)) / Math.log2(1 + run.holders.length);
      run.inWindow += change;
      if (weight) for (const holder of run.holders) holder.score += weight / (holder.runs.length + 8);
    }
  };
  const [left, window] = [[...all], all.slice(0, 0)];
  while (left.length) {
    const next = left.reduce((best, other) => (other.score > best.score ? other : best));
    next.place = all.length - left.length;
    left.splice(left.indexOf(next), 1);
    window.push(next);
    count(next, 1);
    while (windowSize - (window[0]?.size ?? 0) > WINDOW) count(window.shift(), -1);
  }
  return all.map((one) => one.place);
}

for (const file of process.argv.slice(2)) {
  const module = fs.readFileSync(file);
  const sections = sectionsOf(module).filter(({ id }) => id !== CUSTOM);
  const code = new Reader(sections.find(({ id }) => id === CODE)?.content ?? leb(0));
  const bodies = Array.from({ length: code.number() }, () => code.take());
  const imported = WebAssembly.Module.imports(new WebAssembly.Module(module)).filter(({ kind }) => kind === "function");
  const names = places(bodies).flatMap((place, index) => [
    leb(imported.length + index),
    sized(Buffer.from(String(place).padStart(6, "0"))),
  ]);
  const named = customSection("name", section(FUNCTION_NAMES, leb(bodies.length), ...names));
  fs.writeFileSync(file, Buffer.concat([HEADER, ...sections.map(({ id, content }) => section(id, content)), named]));
}
