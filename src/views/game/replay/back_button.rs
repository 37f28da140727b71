//! Lets the browser's Back button leave a screen that the page's address does not hold.

use crate::browser;
use crate::env::use_env;
use gloo::utils::window;
use yew::prelude::*;

/// The depth of the screen for which the present step of the browser's history was made.
fn depth_of_step() -> usize {
    window().history().and_then(|history| history.state()).ok().and_then(|state| state.as_f64()).unwrap_or(0.0) as usize
}

/// `depth` counts the screens that are open over the first, and is 0 while they are hidden. Each gets a step in the
/// browser's history. A widget or a frame leaves that history alone, since it is its host's.
#[hook]
pub fn use_back_button(depth: usize, on_back: Callback<()>) {
    let is_enabled = !use_env().is_widget && browser::is_top_window();
    use_effect_with((depth, on_back), move |&(depth, ref on_back)| {
        if is_enabled && depth > depth_of_step() {
            let _ = window().history().and_then(|history| history.push_state(&depth.into(), ""));
        }
        let (mut last, on_back) = (depth_of_step(), on_back.clone());
        let listen = move || {
            if std::mem::replace(&mut last, depth_of_step()) > last {
                on_back.emit(());
            }
        };
        let listener = (is_enabled && depth > 0).then(|| browser::on_window("popstate", listen));
        move || drop(listener)
    });
}
