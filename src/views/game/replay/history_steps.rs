//! Lets the browser's Back and Forward buttons move between screens that the page's address does not hold.

use crate::browser;
use crate::env::use_env;
use gloo::utils::window;
use yew::prelude::*;

/// The screen for which the present step of the browser's history was made, if it is one of these.
fn screen_of_step<T: Copy>(steps: &[(f64, T)]) -> Option<T> {
    let key = window().history().and_then(|history| history.state()).ok()?.as_f64()?;
    steps.iter().find(|(own, _)| *own == key).map(|&(_, screen)| screen)
}

/// Adds a step to the browser's history whenever `screen` changes, and calls `on_visit` when the user goes to another
/// step. One that was made elsewhere stands for the default screen. A widget or a frame leaves the history alone,
/// since it is its host's.
#[hook]
pub fn use_history_steps<T>(screen: T, is_shown: bool, on_visit: Callback<T>)
where
    T: Copy + Default + PartialEq + 'static,
{
    let (is_enabled, steps) = (!use_env().is_widget && browser::is_top_window(), use_mut_ref(Vec::new));
    use_effect_with((screen, is_shown), move |_| {
        if is_enabled && is_shown && screen_of_step(&steps.borrow()).unwrap_or_default() != screen {
            // Steps outlive the game and the page, so a count could not tell them apart.
            let key = js_sys::Math::random();
            steps.borrow_mut().push((key, screen));
            let _ = window().history().and_then(|history| history.push_state(&key.into(), ""));
        }
        let listen = move || {
            let visited = screen_of_step(&steps.borrow()).or(is_shown.then(T::default));
            visited.into_iter().for_each(|screen| on_visit.emit(screen));
        };
        let listener = is_enabled.then(|| browser::on_window("popstate", listen));
        move || drop(listener)
    });
}
