//! Works through what was given, and says above the view what became of each.

use super::handle::{Outcome, handle};
use super::{Given, Queue};
use crate::browser;
use crate::edits::Action;
use crate::env::{Env, sending, use_env};
use crate::library::{ChangeNote, NewAddon};
use crate::words::format::decimal;
use skirmish_notation::state::View;
use skirmish_text::{Locale, mark, t};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use web_sys::File;
use yew::platform::spawn_local;
use yew::prelude::*;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub queue: Queue,
    /// Opens a save in the Game view.
    pub on_save: Callback<File>,
    /// It is given all the saves that came together, if any did.
    pub on_saves: Callback<Vec<File>>,
}

/// What is being read, what is being done with it, and the share of that.
struct Reading(Option<String>, &'static str, Option<f64>);

struct Work {
    reading: RefCell<Option<Reading>>,
    outcomes: RefCell<Vec<Outcome>>,
    /// The view above which the outcomes stand.
    shown_in: Cell<Option<View>>,
    env: RefCell<Rc<Env>>,
    redraw: UseForceUpdateHandle,
}

impl Work {
    fn tell(&self, reading: Option<Reading>) {
        self.reading.replace(reading);
        self.redraw.force_update();
    }

    async fn read(self: &Rc<Self>, given: Given) {
        self.tell(Some(Reading(given.name(), mark!("Reading…"), None)));
        let (work, name, lang) = (self.clone(), given.name(), self.env.borrow().lang);
        let on_progress = move |stage: String, done: f64, total: f64| {
            let doing = match &stage[..] {
                "unpacking" => mark!("Unpacking…"),
                "expanding" => mark!("Expanding its macros…"),
                _ => mark!("Listing its units…"),
            };
            work.tell(Some(Reading(name.clone(), doing, Some(done / total.max(1.0)))));
        };
        let outcomes = handle(&given, lang, on_progress).await;
        self.outcomes.borrow_mut().extend(outcomes);
    }

    /// A save is opened last, since it may need an add-on that came with it.
    async fn run(self: Rc<Self>, Props { queue, on_save, on_saves }: Props) {
        self.outcomes.take();
        while let Some(given) = queue.next() {
            self.read(given).await;
        }
        let (outcomes, env) = (self.outcomes.borrow().clone(), self.env.borrow().clone());
        let view = if let Some(save) = saves(&outcomes).next() {
            on_save.emit(save.clone());
            on_saves.emit(saves(&outcomes).cloned().collect());
            View::Game
        } else if outcomes.iter().any(|outcome| matches!(outcome, Outcome::Kept(_))) {
            env.send.emit(Action::Show(View::Library));
            View::Library
        } else {
            env.view
        };
        self.shown_in.set(Some(view));
        self.tell(None);
    }

    async fn add_anyway(self: Rc<Self>, addon: Rc<NewAddon>) {
        let lang = self.env.borrow().lang;
        let added = addon.add(lang).await.map_or_else(|why| Outcome::Refused(why.words(lang)), Outcome::Kept);
        let is_it = |outcome: &&mut Outcome| matches!(outcome, Outcome::Empty(_, own) if Rc::ptr_eq(own, &addon));
        self.outcomes.borrow_mut().iter_mut().filter(is_it).for_each(|outcome| *outcome = added.clone());
        self.redraw.force_update();
    }
}

impl Queue {
    fn next(&self) -> Option<Given> {
        self.waiting.borrow_mut().pop_front()
    }
}

fn saves(outcomes: &[Outcome]) -> impl Iterator<Item = &File> {
    outcomes.iter().filter_map(|outcome| if let Outcome::Save(file) = outcome { Some(file) } else { None })
}

fn progress(Reading(name, doing, share): &Reading, lang: Locale) -> Html {
    let doing = lang.text(doing);
    let words = name.as_ref().map_or(doing.to_owned(), |name| lang.labelled(&lang.quoted(name, 80), &doing));
    html! {
        <div role="status">
            <p class="note">{ words }</p>
            <progress aria-label={t!(lang, "Reading…")} max="1" value={share.map(|share| decimal(share, 2))} />
        </div>
    }
}

fn line(outcome: &Outcome, work: &Rc<Work>, lang: Locale) -> Option<Html> {
    Some(match outcome {
        Outcome::Save(_) => return None,
        Outcome::Kept(change) => html! { <div role="status"><ChangeNote ..change.clone() /></div> },
        Outcome::Refused(why) => html! { <p class="notice" role="alert">{ why }</p> },
        Outcome::Empty(why, addon) => {
            let (work, addon) = (work.clone(), addon.clone());
            let onclick = move |_| spawn_local(work.clone().add_anyway(addon.clone()));
            html! {
                <div class="notice" role="alert">
                    <p>{ why }</p>
                    <button type="button" class="link" {onclick}>
                        { t!(lang, "Add it anyway, for a save or an add-on that needs it") }
                    </button>
                </div>
            }
        }
    })
}

/// Only one save can be open, so the others are offered.
fn choice_of_saves(outcomes: &[Outcome], on_save: &Callback<File>, lang: Locale) -> Option<Html> {
    saves(outcomes).nth(1)?;
    let words = t!(lang, "One of these saves can be open at a time:");
    Some(html! {
        <div class="row">
            <p class="note">{ words }</p>
            for file in saves(outcomes) {
                <button type="button" class="small" onclick={sending(on_save, file.clone())}>
                    { skirmish_text::shorten(&file.name(), 80) }
                </button>
            }
        </div>
    })
}

#[component]
pub fn Inbox(props: &Props) -> Html {
    let (env, root, redraw) = (use_env(), use_node_ref(), use_force_update());
    let lang = env.lang;
    crate::loading::chunks::use_late_styles(include_str!("../../../styles/late/inbox.css"), &root);
    let work = use_memo((), |()| {
        let (reading, outcomes, shown_in) = Default::default();
        Work { reading, outcomes, shown_in, env: env.clone().into(), redraw }
    });
    work.env.replace(env.clone());
    let (starting, order) = (work.clone(), props.clone());
    use_effect_with(props.queue.clone(), move |queue| {
        // Work that is under way takes the new files too.
        if starting.reading.borrow().is_none() && !queue.waiting.borrow().is_empty() {
            starting.tell(Some(Reading(None, mark!("Reading…"), None)));
            spawn_local(starting.run(order));
        }
    });
    let (reading, outcomes) = (work.reading.borrow(), work.outcomes.borrow());
    let lines = outcomes.iter().filter_map(|outcome| line(outcome, &work, lang));
    let lines: Vec<Html> = lines.chain(choice_of_saves(&outcomes, &props.on_save, lang)).collect();
    let is_told = reading.is_none() && !lines.is_empty() && work.shown_in.get() == Some(env.view);
    // The button that was pressed may be far down the page, and the focus brings this into sight.
    let node = root.clone();
    use_effect_with(is_told, move |&is_told| node.cast().filter(|_| is_told).iter().for_each(browser::focus));
    let dismissed = work.clone();
    let dismiss = move |_| {
        dismissed.outcomes.take();
        dismissed.redraw.force_update();
    };
    html! {
        <section
            ref={root}
            class="inbox card stack"
            tabindex="-1"
            aria-label={t!(lang, "Your files")}
            hidden={reading.is_none() && !is_told}
        >
            if let Some(reading) = &*reading {
                { progress(reading, lang) }
            } else {
                { for lines }
                <button type="button" class="small" onclick={dismiss}>{ t!(lang, "Dismiss") }</button>
            }
        </section>
    }
}
