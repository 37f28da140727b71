//! The Skirmish page, which is also its widget.
//!
//! Each module uses only those that come before it here: `browser`, `rules`, `words`, `edits`, `env`, `loading`,
//! `work`, `library`, `components`, `views` and `shell`. No view uses another.

mod browser;
mod components;
mod edits;
mod env;
mod library;
mod loading;
mod rules;
mod shell;
mod views;
mod words;
mod work;

/// This allocator is smaller and faster than the default one.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
