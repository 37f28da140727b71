//! An add-on's types for the pickers.

use super::Builder;
use crate::terrain::is_basic;
use crate::words::left_out;
use crate::world::World;
use crate::{Catalog, Kind, Note, Notes, Piece, Power, Problem};
use skirmish_combat::Ruleset;
use skirmish_combat::rules::{Id, Layer, Quantity, Rule, Terrain};
use skirmish_text::shorten;
use skirmish_wml::Node;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Authors hang a script on a special that changes no number.
fn marker_note(power: &Power) -> Option<Note> {
    let is_idle = power.rules.iter().all(|(rule, _)| rule.operation.is_none() && rule.min.or(rule.max).is_none());
    let has_number = matches!(power.changes, Quantity::Damage | Quantity::ChanceToHit | Quantity::Strikes);
    (is_idle && has_number && power.unsupported.is_none()).then(|| Note::Scripted(shorten(power.label(), 60)))
}

/// The calculator shows these beside a unit's abilities. Its other notes already stand by the rules that they touch.
fn reminders(piece: &Piece) -> Vec<Arc<Rule>> {
    let labels = piece.notes.iter().filter_map(|note| match note {
        Note::Unread(_) => Some("unread markup".to_owned()),
        Note::Event(moment) => Some(format!("event on {moment}")),
        Note::Scripted(name) if piece.powers().any(|power| marker_note(power).as_ref() == Some(note)) => {
            Some(name.clone())
        }
        Note::OutOfBounds => Some("excess".to_owned()),
        _ => None,
    });
    let rule = |label: String| Rule { name: label[..].into(), label: Some(left_out(&label)), ..Rule::default() }.into();
    labels.collect::<BTreeSet<_>>().into_iter().map(rule).collect()
}

/// The movetypes and the basic terrains in which a catalog differs from the core.
fn foundations(catalog: &Catalog) -> Layer {
    let (core, mut layer) = (Catalog::core(), Layer::default());
    for (name, _) in catalog.movetypes.iter().filter(|&(name, own)| core.movetypes.get(name) != Some(own)) {
        let mut bearer = Node::default();
        bearer.set("movement_type", name);
        layer.movetypes.push((name[..].into(), Piece::of_type(&bearer, catalog, 100).movetype.into()));
    }
    for (_, own) in catalog.terrains.iter().filter(|&(code, own)| !core.terrains.contains_key(code) && is_basic(own)) {
        let id = Id::from(own.text("id"));
        if !id.is_empty() && !Ruleset::core().terrains.iter().chain(&layer.terrains).any(|known| known.id == id) {
            let heals = own.int("heals").unwrap_or(0).max(0) as u32;
            layer.terrains.push(Terrain { id, heals, is_village: own.is("gives_income") });
        }
    }
    layer
}

/// The types of a catalog, for listing apart from any save.
pub struct Listing(World);

impl Listing {
    pub fn new(catalog: Catalog) -> Result<Self, Problem> {
        World::read(&Node::default(), Kind::Start, catalog, None, Notes::new()).map(Self)
    }

    pub fn catalog(&self) -> &Catalog {
        &self.0.catalog
    }

    /// A type as it is listed, without traits.
    pub fn piece(&self, id: &str) -> Option<Piece> {
        let mut piece = Piece::of_type(&self.0.catalog.inherited(id)?, &self.0.catalog, 100).finish(&self.0);
        let notes: Vec<_> = piece.powers().filter_map(marker_note).collect();
        piece.notes.extend(notes);
        Some(piece)
    }

    /// The types of these pieces as a layer over [`Ruleset::core`]. Their notes show among their abilities.
    pub fn layer(&self, pieces: &mut dyn Iterator<Item = &Piece>) -> Layer {
        self.0.budget.renew();
        let mut builder = Builder { below: Ruleset::core(), layer: foundations(&self.0.catalog) };
        pieces.for_each(|piece| builder.add_family(&piece.kind, &self.0, &reminders(piece)));
        builder.layer
    }
}
