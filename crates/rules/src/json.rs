//! Writes JSON without the fields that have their default values, which keeps links and data files short.

use crate::{Layer, ListedWeapon, Rule, UnitType};
use serde::Serialize;
use serde_json::{Value, json};

/// Takes the fields out of a `T`'s JSON that have their default values.
pub fn prune<T: Default + Serialize>(value: &mut Value) {
    let usual = json!(T::default());
    value.as_object_mut().into_iter().for_each(|fields| fields.retain(|key, own| usual[key] != *own));
}

/// The items of a list in a JSON object, if it has that list.
pub fn items<'a>(value: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> {
    value.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

impl Layer {
    /// JSON that reads back as the same layer, without the fields that have their default values.
    pub fn to_json(&self) -> Value {
        let mut json = json!(self);
        for key in ["specials", "abilities"] {
            items(&mut json, key).for_each(prune::<Rule>);
        }
        for kind in items(&mut json, "units") {
            items(kind, "weapons").for_each(prune::<ListedWeapon>);
            prune::<UnitType>(kind);
        }
        prune::<Self>(&mut json);
        json
    }
}
