//! Helps a test to check that a file of TypeScript declarations matches the Rust types that it is generated from.

use std::path::Path;
use std::{env, fs};
use ts_rs::{Config, TS};

/// A struct is declared as an interface, so that a program can extend it. An enum stays a union.
pub fn declaration<T: TS>() -> String {
    let alias = T::decl(&Config::default());
    let declared = match alias.split_once(" = {").filter(|(_, fields)| !fields.contains("} | {")) {
        Some((head, fields)) => format!("{} {{{}", head.replacen("type", "interface", 1), fields.trim_end_matches(';')),
        None => alias,
    };
    format!("{}export {declared}\n", T::docs().unwrap_or_default())
}

/// Panics if the file holds other declarations than these. With `UPDATE_TYPES=1`, it rewrites the file first.
/// Both paths start at the repository's root.
pub fn assert_declared(file: &str, source: &str, declarations: &[String]) {
    let generated = format!("// Generated from {source}.\n\n{}", declarations.join("\n"));
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(file);
    if env::var_os("UPDATE_TYPES").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    assert_eq!(fs::read_to_string(path).unwrap(), generated, "run this test with UPDATE_TYPES=1");
}
