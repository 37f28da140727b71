//! Joins the style sheets that travel inside the wasm, without their comments and indentation.

use std::{env, fs, io, path::Path};

const SHEETS: [&str; 5] = ["theme", "layout", "controls", "results", "charts"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=styles");
    let mut joined = String::new();
    for sheet in SHEETS {
        let css = fs::read_to_string(format!("styles/{sheet}.css"))?;
        let code: String = css.split("/*").map(|part| part.split_once("*/").map_or(part, |(_, rest)| rest)).collect();
        for line in code.lines().map(str::trim) {
            joined += &line.replace(": ", ":").replace(" {", "{");
            joined += if line.is_empty() || line.ends_with([',', ';', '{', '}']) { "" } else { " " };
        }
    }
    if env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        // Data follows the stack, and addresses under 1 MiB take a byte less in every instruction.
        println!("cargo::rustc-link-arg=-zstack-size=524288");
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("styles.css"), joined.replace(";}", "}"))
}
