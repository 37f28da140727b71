//! The Skirmish page and widget.
//!
//! The whole state is one set of flat keys, the same that a link holds. Each view reads its request from them,
//! runs it as a job, and draws the last good result; each control only edits the keys.

mod app;
mod assault;
mod browser;
mod charts;
mod controls;
mod fight;
mod fighter;
mod format;
mod header;
mod hero;
mod history;
mod job;
mod lazy;
mod matchups;
mod mount;
mod page;
mod presets;
mod setting;
mod share;
mod state;

/// Smaller and faster than the default allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
