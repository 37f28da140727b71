//! Edits of a list of fighters.

use super::{FighterAction, Loss, Scope};
use skirmish_combat::{FighterSpec, Ruleset, Setting};
use skirmish_notation::flat::{Kind, Owner};
use skirmish_notation::state::FighterForm;
use std::rc::Rc;

/// A change in the order of a list, by indices.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrange {
    Move { from: usize, to: usize },
    Duplicate(usize),
    Remove(usize),
}

impl Arrange {
    pub fn loss(self, kind: Kind) -> Option<Loss> {
        match self {
            Self::Remove(index) => Some(Loss::Removed(Owner::at(kind, index))),
            Self::Move { .. } | Self::Duplicate(_) => None,
        }
    }

    pub fn apply<T: Clone>(self, items: &mut Vec<T>) {
        match self {
            Self::Move { from, to } if from.max(to) < items.len() => {
                let item = items.remove(from);
                items.insert(to, item);
            }
            Self::Duplicate(index) if index < items.len() => items.insert(index + 1, items[index].clone()),
            Self::Remove(index) if index < items.len() => drop(items.remove(index)),
            _ => {}
        }
    }

    /// Gives the new index of the item that was at `index`.
    pub fn follow(self, index: usize, count: usize) -> Option<usize> {
        let mut places: Vec<usize> = (0..count).collect();
        self.apply(&mut places);
        places.iter().position(|&place| place == index)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum ListAction {
    Edit(usize, FighterAction),
    Arrange(Arrange),
    Add,
}

impl ListAction {
    pub fn loss(&self, list: &[Rc<FighterForm>], kind: Kind, rules: &Ruleset) -> Option<Loss> {
        match self {
            Self::Edit(index, action) => action.loss(list.get(*index)?, Owner::at(kind, *index), rules),
            Self::Arrange(arrange) => arrange.loss(kind),
            Self::Add => None,
        }
    }

    /// Applies the edit. An added fighter is a fresh unit of the last one's type, or else of `model`'s type.
    pub fn apply(
        self,
        list: &mut Vec<Rc<FighterForm>>,
        kind: Kind,
        model: &FighterForm,
        setting: &Setting,
        scope: &Scope,
    ) {
        match self {
            Self::Edit(index, action) => {
                if let Some(form) = list.get_mut(index) {
                    action.apply(form, Owner::at(kind, index), setting, scope);
                }
            }
            Self::Arrange(arrange) => arrange.apply(list),
            Self::Add => list.push(another(list.last().map_or(model, |last| last))),
        }
    }
}

pub fn another(like: &FighterForm) -> Rc<FighterForm> {
    Rc::new(FighterSpec::of(like.spec.unit.clone().unwrap_or("Spearman".into())).into())
}
