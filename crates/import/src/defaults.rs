//! Applies `[resistance_defaults]` and `[terrain_defaults]`, which give every movetype a number for a new damage type
//! or terrain.

use crate::mark_unread;
use skirmish_text::{message, shorten};
use skirmish_wml::Node;
use skirmish_wml::formula::{Formula, Host, Value};
use std::collections::BTreeMap;
use std::sync::Arc;

type Movetypes = BTreeMap<String, Arc<Node>>;

const TABLES: [&str; 3] = ["resistance", "defense", "movement_costs"];

/// The names that a default's formula can read: a movetype's tables, and the numbers in the table being filled.
struct Scope<'a> {
    movetype: &'a Node,
    table: &'static str,
}

impl Host for Scope<'_> {
    type Object = &'static str;

    fn name(&self, name: &str) -> Option<Value<Self::Object>> {
        let table = TABLES.into_iter().find(|&table| table == name);
        table.map(Value::Object).or_else(|| self.field(&self.table, name))
    }

    fn field(&self, table: &Self::Object, name: &str) -> Option<Value<Self::Object>> {
        Some(self.movetype.child(table).and_then(|table| table.int(name)).map_or(Value::Null, Value::Int))
    }

    fn call(&self, _: &str, _: &[Value<Self::Object>]) -> Option<Value<Self::Object>> {
        None
    }
}

pub fn apply(units: &Node, movetypes: &mut Movetypes) {
    for given in units.all("resistance_defaults") {
        fill(movetypes, "resistance", given.text("id"), given);
    }
    for terrain in units.all("terrain_defaults") {
        let costs = terrain.child("movement_costs").or(terrain.child("movement"));
        costs.inspect(|given| fill(movetypes, "movement_costs", terrain.text("id"), given));
        terrain.child("defense").inspect(|given| fill(movetypes, "defense", terrain.text("id"), given));
    }
}

/// Sets one key of a table in every movetype. A movetype that `given` names takes that number. Any other takes the
/// default, unless it has a number already.
fn fill(movetypes: &mut Movetypes, table: &'static str, key: &str, given: &Node) {
    let read = |text: &str| match text.starts_with('(') {
        true => Formula::parse(text).ok(),
        false => skirmish_wml::leading_int(text).map(Formula::Int),
    };
    let default = given.given("default").map(read);
    for (name, movetype) in movetypes {
        let is_lacking = name != "none" && movetype.child(table).is_none_or(|own| own.get(key).is_none());
        let named = given.given(name).map(read);
        let Some(formula) = named.as_ref().or(default.as_ref().filter(|_| is_lacking)) else { continue };
        let value =
            formula.as_ref().and_then(|formula| formula.evaluate(&Scope { movetype, table }).ok()?.thousandths());
        let movetype = Arc::make_mut(movetype);
        let Some(value) = value else {
            mark_unread(
                movetype,
                &message!("The default {table} for “{key}” cannot be worked out.", table, key = shorten(key, 60)),
            );
            continue;
        };
        movetype.children.extend(movetype.child(table).is_none().then(|| Node::new(table)));
        if let Some(own) = movetype.children.iter_mut().find(|own| &*own.tag == table) {
            own.set(key, &(value / 1000).to_string());
        }
    }
}
