//! Battle for Wesnoth's markup, WML, its preprocessor, and the formulas that it can hold.
//!
//! ```
//! let root = skirmish_wml::parse("[unit]\nname=_\"Ann\" + \"a\"\nx,y=3,4\n[/unit]")?;
//! let unit = root.child("unit").unwrap();
//! assert_eq!((unit.text("name"), unit.int("y")), ("Anna", Some(4)));
//! # Ok::<(), skirmish_wml::Error>(())
//! ```

mod decode;
pub mod formula;
mod node;
mod parse;
pub mod preprocess;

pub use decode::{Decoded, decode};
pub use node::{Node, items, leading_int};
pub use parse::{Error, Fault, MAX_DEPTH, MAX_ITEMS, parse, parse_in_parts, parse_only};
