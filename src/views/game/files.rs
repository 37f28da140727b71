//! The bar that opens a save, and says where the game keeps them.

use super::opening::{OpenState, Origin};
use super::stored_lines::StoredLines;
use crate::browser::files::Given;
use crate::browser::services::{Watch, result_of, services};
use crate::components::controls::FileButton;
use crate::env::{sending, use_lang};
use skirmish_text::{Locale, t};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::File;
use yew::platform::spawn_local;
use yew::prelude::*;

const FOLDERS: [(&str, &str); 5] = [
    ("Windows", r"Documents\My Games\Wesnoth1.18\saves"),
    ("macOS", "~/Library/Containers/org.wesnoth.Wesnoth/Data/Library/Application Support/Wesnoth_1.18/saves"),
    ("Linux", "~/.local/share/wesnoth/1.18/saves"),
    ("Debian, Ubuntu", "~/.config/wesnoth-1.18/saves"),
    ("Flatpak", "~/.var/app/org.wesnoth.Wesnoth/data/wesnoth/1.18/saves"),
];

/// A folder being watched, for as long as this lives.
struct Watching {
    watch: Watch,
    _on_newest: Closure<dyn Fn(Option<File>)>,
}

impl Watching {
    fn words(&self, is_empty: bool, lang: Locale) -> String {
        let folder = self.watch.name();
        match is_empty {
            true => t!(lang, "No save can be read in “{folder}”.", folder),
            false => t!(lang, "Following the newest save in “{folder}”.", folder),
        }
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        self.watch.stop();
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub open_state: OpenState,
    pub on_open: Callback<Origin>,
    pub on_give: Callback<Vec<Given>>,
    /// Further buttons for the open file.
    pub children: Html,
    /// The button that opens the editor of diagrams.
    pub draw_button: Html,
}

#[derive(PartialEq, Properties)]
struct WatchProps {
    on_open: Callback<Origin>,
}

#[component]
fn FolderWatch(WatchProps { on_open }: &WatchProps) -> Html {
    let lang = use_lang();
    let (can_watch, watching, is_empty) =
        (use_state_eq(|| false), use_state(|| None::<Rc<Watching>>), use_state_eq(|| false));
    let able = can_watch.setter();
    use_effect_with((), |()| spawn_local(async move { able.set(services().await.is_some_and(|own| own.can_watch())) }));
    let (on_open, started, emptied) = (on_open.clone(), watching.setter(), is_empty.setter());
    let start = move |_| {
        let (on_open, started, emptied) = (on_open.clone(), started.clone(), emptied.clone());
        let on_newest = Closure::<dyn Fn(Option<File>)>::new(move |file: Option<File>| {
            emptied.set(file.is_none());
            file.into_iter().for_each(|file| on_open.emit(Origin::File(file)));
        });
        spawn_local(async move {
            let Some(services) = services().await else { return };
            let watch = result_of(services.watch_folder(on_newest.as_ref())).await;
            started.set(watch.map(|watch| Rc::new(Watching { watch, _on_newest: on_newest })));
        });
    };
    let stopped = watching.setter();
    html! {
        if let Some(watching) = &*watching {
            <button type="button" onclick={move |_| stopped.set(None)}>{ t!(lang, "Stop watching") }</button>
            <span class="note" role="status">{ watching.words(*is_empty, lang) }</span>
        } else if *can_watch {
            <button type="button" title={t!(lang, "Follows the newest autosave as you play")} onclick={start}>
                { t!(lang, "Watch a folder") }
            </button>
        }
    }
}

#[component]
pub fn FileBar(Props { open_state, on_open, on_give, children, draw_button }: &Props) -> Html {
    let lang = use_lang();
    let (shows_folders, forgotten) = (use_state_eq(|| false), use_state(|| None::<(File, Option<StoredLines>)>));
    let (are_folders_shown, game) = (*shows_folders, open_state.game.as_ref());
    let forget = |open: &File| {
        let (open, on_open, remember) = (open.clone(), on_open.clone(), forgotten.setter());
        let start = game.map(|game| game.context.clone());
        move |_| {
            let lines = start.as_ref().and_then(StoredLines::find).inspect(StoredLines::forget);
            let (open, on_open, remember) = (open.clone(), on_open.clone(), remember.clone());
            spawn_local(async move {
                // The kept copy is the better one for Undo, since the game overwrites its autosaves.
                let mut kept = None;
                if let Some(services) = services().await {
                    kept = result_of::<File>(services.forget_file()).await;
                }
                remember.set(Some((kept.filter(|kept| kept.name() == open.name()).unwrap_or(open), lines)));
                on_open.emit(Origin::Example);
            });
        }
    };
    let bring_back = |(file, lines): (File, Option<StoredLines>)| {
        on_open.reform(move |_| {
            lines.iter().for_each(StoredLines::put_back);
            Origin::File(file.clone())
        })
    };
    let is_example = game.is_some_and(|game| game.origin == Origin::Example);
    let is_example_replay = game.is_some_and(|game| game.origin == Origin::ExampleReplay);
    // Once the user has opened a file, they know how, and the map can use the room.
    let has_file = is_example_replay || game.is_some_and(|game| matches!(game.origin, Origin::File(_)));
    html! {
        <div
            class={classes!("stack", "files", if has_file { "slim" } else { "card" })}
            role="group"
            aria-label={t!(lang, "Saved game")}
        >
            <div class="row">
                <FileButton
                    id="save-file"
                    label={t!(lang, "Open a save")}
                    class={if has_file { "small" } else { "primary" }}
                    on_pick={on_give.reform(Given::files)}
                />
                <FolderWatch {on_open} />
                { children.clone() }
                <p class="note grow" hidden={has_file}>
                    { t!(lang, "Or drop one anywhere. It never leaves your browser.") }
                </p>
                <button
                    type="button"
                    class="link where"
                    aria-expanded={are_folders_shown.to_string()}
                    onclick={move |_| shows_folders.set(!are_folders_shown)}
                >
                    { t!(lang, "Where are my saves?") }
                </button>
                <button type="button" class="link" hidden={has_file} onclick={sending(on_open, Origin::ExampleReplay)}>
                    { t!(lang, "Watch an example replay") }
                </button>
                { draw_button.clone() }
                if let Some(Origin::File(file)) = game.map(|game| &game.origin) {
                    <button type="button" class="link" onclick={forget(file)}>{ t!(lang, "Forget this file") }</button>
                } else if is_example_replay || game.is_none() && !open_state.is_opening {
                    <button type="button" class="link" onclick={sending(on_open, Origin::Example)}>
                        { t!(lang, "Show the example") }
                    </button>
                }
            </div>
            if let Some(gone @ (file, _)) = forgotten.as_ref().filter(|_| is_example) {
                <p class="note" role="status">
                    { t!(lang, "Forgot {file}.", file = lang.quoted(&file.name(), 80)) }
                    { " " }
                    <button type="button" class="link" onclick={bring_back(gone.clone())}>
                        { t!(lang, "Undo") }
                    </button>
                </p>
            }
            if are_folders_shown {
                <dl class="folders">
                    for (system, folder) in FOLDERS { <dt>{ system }</dt><dd><code>{ folder }</code></dd> }
                </dl>
                <p class="note">
                    { t!(lang, "The game saves by itself as each of your turns starts. For a position in mid-turn, \
                        save first.") }
                </p>
            }
            if game.is_some_and(|game| matches!(game.origin, Origin::File(_)) && !game.is_kept) {
                <p class="note">
                    { t!(lang, "This browser does not let Skirmish keep the file, so it will be gone after a reload.") }
                </p>
            }
        </div>
    }
}
