use skirmish_engine::Error;
use skirmish_notation::flat::{Opened, Owner, Params};
use std::rc::Rc;
use yew::Reducible;

pub type Edit = Rc<dyn Fn(&mut Params)>;

#[derive(Clone, Default)]
pub struct State {
    /// All that a link holds.
    pub params: Params,
    /// What no link holds: the page of a table, an open list.
    pub local: Params,
    /// What the link or the attributes said that could not be read.
    pub notices: Vec<Error>,
    /// Grows whenever Back should return to the state before.
    pub step: u32,
    /// Whether the state has changed since it came from a link.
    pub is_edited: bool,
    last_topic: String,
}

pub enum Action {
    /// A run of edits on one topic, such as a field's key, is one step back. An empty topic is always a new step.
    Edit {
        topic: String,
        edit: Edit,
    },
    SetLocal {
        key: String,
        value: String,
    },
    Open(Opened),
    DismissNotices,
}

impl State {
    pub fn new(Opened { mut params, notices }: Opened) -> Self {
        params.add_examples();
        Self { params, notices, ..Self::default() }
    }
}

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut next = Self::clone(&self);
        match action {
            Action::Edit { topic, edit } => {
                edit(&mut next.params);
                restore_locked(&self.params, &mut next.params);
                if next.params.iter().ne(self.params.iter()) {
                    next.step += u32::from(topic.is_empty() || topic != self.last_topic);
                    next.last_topic = topic;
                    next.is_edited = true;
                }
            }
            Action::SetLocal { key, value } => next.local.put(&key, &value),
            Action::Open(opened) => next = Self { step: self.step, ..Self::new(opened) },
            Action::DismissNotices => next.notices.clear(),
        }
        Rc::new(next)
    }
}

pub fn locks_all_of(params: &Params, owner: Owner) -> bool {
    ["all", owner.kind, &owner.key("")].iter().any(|name| params.lists("lock", name))
}

pub fn is_locked(params: &Params, key: &str) -> bool {
    if params.get("lock").is_none() {
        return false;
    }
    let locks = |name: &str| params.lists("lock", name);
    match Owner::of(key) {
        _ if matches!(key, "open" | "seed" | "sweep" | "sort" | "metric" | "map-x" | "map-y" | "against") => locks(key),
        _ if locks("all") || locks(key) => true,
        Some((owner, part)) => {
            // A weapon's key moves between its plain and its numbered form as weapons are chosen.
            let plain = part.strip_prefix("weapon").and_then(|rest| rest.get(2..)).filter(|rest| !rest.is_empty());
            locks_all_of(params, owner)
                || locks(&owner.key(plain.unwrap_or(if part.is_empty() { "unit" } else { part })))
        }
        None => matches!(key, "time" | "light") && (locks("time") || locks("light")),
    }
}

/// Controls for locked keys are disabled; this also catches edits that reach them in passing.
fn restore_locked(before: &Params, after: &mut Params) {
    after.retain(&|key| !is_locked(before, key) || before.get(key).is_some());
    before.iter().filter(|(key, _)| is_locked(before, key)).for_each(|(key, value)| after.set(key, value));
}
