//! The Skirmish page and widget, and the functions of `skirmish.js`.

mod api;
