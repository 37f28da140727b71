//! Packs the style sheets and the core rules that travel inside the wasm, and sets the linker's flags.

use skirmish_combat::{Ruleset, rules::Layer};
use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=styles");
    let mut sheets = fs::read_dir("styles")?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    sheets.retain(|sheet| sheet.extension().is_some_and(|kind| kind == "css") && !sheet.ends_with("page.css"));
    sheets.sort();
    let joined = sheets.iter().map(fs::read_to_string).collect::<io::Result<String>>()?;

    let is_wasm = env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm");
    if is_wasm && cfg!(feature = "chunks") {
        // The splitter follows relocations to find what each chunk needs.
        println!("cargo::rustc-link-arg=--emit-relocs");
    }
    let (out, core): (_, &Layer) = (env::var_os("OUT_DIR").unwrap_or_default(), Ruleset::core());
    fs::write(Path::new(&out).join("core.postcard"), postcard::to_stdvec(core).map_err(io::Error::other)?)?;
    fs::write(Path::new(&out).join("styles.css"), joined)
}
