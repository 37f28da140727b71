// Plain zips of add-ons, for the tests and the benchmark.
import fs from "node:fs";
import path from "node:path";
import { gzipSync, inflateRawSync } from "node:zlib";

/** @typedef {Map<string, Buffer>} Files By their paths. */

/** @param {[bytes: number, value: number][]} fields */
function record(fields) {
  return Buffer.concat(
    fields.map(([bytes, value]) => {
      const field = Buffer.alloc(bytes);
      field.writeUIntLE(value, 0, bytes);
      return field;
    }),
  );
}

/** @param {Files} files */
export function zip(files) {
  const bodies = [];
  const entries = [];
  let offset = 0;
  for (const [file, bytes] of files) {
    const name = Buffer.from(file);
    // A gzip is the same stream, between a header and the checksum and size.
    const gzip = gzipSync(bytes);
    const packed = gzip.subarray(10, -8);
    const shared = record([
      [2, 20],
      [2, 0x800],
      [2, 8],
      [4, 0x210000],
      [4, gzip.readUInt32LE(gzip.length - 8)],
      [4, packed.length],
      [4, bytes.length],
      [2, name.length],
      [2, 0],
    ]);
    const body = Buffer.concat([Buffer.from("PK\x03\x04"), shared, name, packed]);
    entries.push(Buffer.from("PK\x01\x02\x14\x00"), shared, Buffer.alloc(10), record([[4, offset]]), name);
    bodies.push(body);
    offset += body.length;
  }
  const index = Buffer.concat(entries);
  const end = record([
    [4, 0],
    [2, files.size],
    [2, files.size],
    [4, index.length],
    [4, offset],
    [2, 0],
  ]);
  return Buffer.concat([...bodies, index, Buffer.from("PK\x05\x06"), end]);
}

/**
 * @param {Buffer} bytes
 * @returns {Files}
 */
export function unzip(bytes) {
  const files = new Map();
  let at = bytes.readUInt32LE(bytes.lastIndexOf("PK\x05\x06") + 16);
  while (bytes.toString("latin1", at, at + 4) === "PK\x01\x02") {
    const name = bytes.toString("utf8", at + 46, at + 46 + bytes.readUInt16LE(at + 28));
    const header = bytes.readUInt32LE(at + 42);
    const start = header + 30 + bytes.readUInt16LE(header + 26) + bytes.readUInt16LE(header + 28);
    const packed = bytes.subarray(start, start + bytes.readUInt32LE(at + 20));
    if (!name.endsWith("/")) files.set(name, bytes.readUInt16LE(at + 10) ? inflateRawSync(packed) : packed);
    at += 46 + bytes.readUInt16LE(at + 28) + bytes.readUInt16LE(at + 30) + bytes.readUInt16LE(at + 32);
  }
  return files;
}

/**
 * @param {string} folder
 * @returns {Files} Their paths start with the folder's name.
 */
export function readFolder(folder) {
  const names = fs.readdirSync(folder, { recursive: true, encoding: "utf8" });
  const files = names.filter((name) => fs.statSync(path.join(folder, name)).isFile());
  return new Map(files.map((name) => [`${path.basename(folder)}/${name}`, fs.readFileSync(path.join(folder, name))]));
}
