//! What surrounds the views: the header, the store and its history, and the loading of what a link needs.

mod app;
mod examples;
mod files;
mod focus;
mod footer;
mod header;
mod history;
mod language;
mod mount;
mod notices;
mod resources;
mod store;
mod undo;
mod worker;
