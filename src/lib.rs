//! The Skirmish page, which is also its widget.
//!
//! `store` holds each view's typed state and the actions that change it. A view turns its state into tasks, which
//! `jobs` runs, and draws the last good result. Controls only send actions.

mod app;
mod assault;
mod balance;
mod browser;
mod charts;
mod controls;
mod drawing;
mod env;
mod fight;
mod fighter;
mod files;
mod format;
mod game;
mod hero;
mod icons;
mod jobs;
mod labels;
mod lazy;
mod library;
mod matchups;
mod mount;
mod names;
mod rules;
mod setting;
mod share;
mod shell;
mod store;
mod supplies;
mod unit;

/// Smaller and faster than the default allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
