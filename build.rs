//! Packs the style sheets and the rules that travel inside the wasm, and sets the linker's flags.

use skirmish_combat::Ruleset;
use skirmish_combat::rules::{Campaign, Layer, ListedWeapon, UnitType};
use std::error::Error;
use std::{env, fs, io, path::Path};

/// A campaign's types, with only what a picker shows of them.
fn in_brief(campaign: &Campaign) -> Result<Layer, Box<dyn Error>> {
    let rules = Ruleset::of(serde_json::from_slice(&fs::read(Path::new("data").join(campaign.file()))?)?);
    let brief = |kind: &UnitType| {
        let weapons = kind.weapons.iter().map(|weapon| ListedWeapon { specials: Vec::new(), ..weapon.clone() });
        let UnitType { id, source, name, race, level, is_hidden, .. } = kind.clone();
        UnitType { id, source, name, race, level, is_hidden, weapons: weapons.collect(), ..UnitType::default() }.into()
    };
    Ok(Layer { units: rules.types().map(|kind| brief(kind)).collect(), ..Layer::default() })
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=styles");
    println!("cargo::rerun-if-changed=data/campaigns");
    let mut sheets = fs::read_dir("styles")?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    sheets.retain(|sheet| sheet.extension().is_some_and(|kind| kind == "css") && !sheet.ends_with("page.css"));
    sheets.sort();
    let joined = sheets.iter().map(fs::read_to_string).collect::<io::Result<String>>()?;

    let is_wasm = env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm");
    if is_wasm && cfg!(feature = "chunks") {
        // The splitter follows relocations to find what each chunk needs.
        println!("cargo::rustc-link-arg=--emit-relocs");
    }
    let (out, core): (_, &Layer) = (env::var_os("OUT_DIR").unwrap_or_default(), skirmish_data::core_rules());
    let write = |name: &str, bytes: &[u8]| fs::write(Path::new(&out).join(name), bytes);
    let index = Campaign::all().iter().map(in_brief).collect::<Result<Vec<_>, _>>()?;
    write("core.postcard", &postcard::to_stdvec(core)?)?;
    write("campaigns.postcard", &postcard::to_stdvec(Campaign::all())?)?;
    write("index.postcard", &postcard::to_stdvec(&index)?)?;
    Ok(write("styles.css", joined.as_bytes())?)
}
