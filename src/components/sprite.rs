//! The game's own sprites and weapon icons. `art.js` fetches and draws them, and an emblem stands in until it has.

use super::controls::side_class;
use super::icons::Picture;
use crate::browser::{self, services::result_of};
use crate::env::use_env;
use crate::library;
use js_sys::{JsString, Promise};
use serde::Serialize;
use skirmish_combat::rules::{Id, Profile, UnitType, Weapon};
use skirmish_combat::{FighterSpec, Role, Ruleset};
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

/// The game's colours that are nearest to the page's own for the attacker and the defender.
const ROLE_COLORS: [&str; 2] = ["blue", "orange"];

#[wasm_bindgen]
extern "C" {
    /// The exports of `art.js`. Each takes the JSON of a [`Request`].
    type ArtModule;
    #[wasm_bindgen(method)]
    fn show(this: &ArtModule, canvas: &Element, request: &str);
    #[wasm_bindgen(method, js_name = dataUrl)]
    fn data_url(this: &ArtModule, request: &str) -> Promise;
}

/// What decides a unit's sprite and its weapons' icons. The default is that of a blank fighter, which has no sprite.
#[derive(Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct UnitArt {
    /// The name of its type's campaign or add-on.
    pub source: Option<String>,
    /// Its type's id, and then that of the game's type behind it. The first that has art is used.
    pub ids: Vec<Id>,
    pub variation: Id,
    pub is_female: bool,
    /// This picks the emblem.
    #[serde(skip)]
    pub race: Id,
}

impl From<&UnitType> for UnitArt {
    fn from(kind: &UnitType) -> Self {
        Self {
            source: kind.source.clone(),
            ids: [&kind.id].into_iter().chain(&kind.base).cloned().collect(),
            variation: kind.variation.clone().unwrap_or_default(),
            is_female: false,
            race: kind.race.clone(),
        }
    }
}

impl From<&Profile> for UnitArt {
    fn from(profile: &Profile) -> Self {
        Self { is_female: profile.identity.is_female, ..profile.kind.as_deref().map(Self::from).unwrap_or_default() }
    }
}

impl UnitArt {
    pub fn of_type(id: &Id, rules: &Ruleset) -> Self {
        rules.unit(id).map(|kind| Self::from(&**kind)).unwrap_or_default()
    }

    pub fn of_spec(spec: &FighterSpec, rules: &Ruleset) -> Self {
        let own = spec.unit.as_ref().map(|id| Self::of_type(id, rules)).unwrap_or_default();
        Self { variation: spec.variation.as_deref().map_or_else(|| own.variation.clone(), Id::from), ..own }
    }

    /// The sprite as the calculator shows it: in its role's colour, and facing its opponent.
    pub fn sprite(&self, role: Role) -> Html {
        html! { <Sprite unit={self.clone()} color={ROLE_COLORS[role]} is_mirrored={role == Role::Defender} /> }
    }

    /// Draws the sprite in front of the unit's name, for a row of a table.
    pub fn beside(&self, name: &str, role: Role) -> Html {
        html! { <span class={classes!("named-unit", side_class(role))}>{ self.sprite(role) }<bdi>{ name }</bdi></span> }
    }

    pub fn icon<Special>(&self, weapon: &Weapon<Special>) -> Html {
        html! { <WeaponIcon unit={self.clone()} weapon={WeaponArt::from(weapon)} /> }
    }
}

/// What decides a weapon's icon, besides its unit. All three are the game's ids.
#[derive(Clone, PartialEq)]
pub struct WeaponArt {
    pub id: Id,
    pub range: Id,
    pub damage_type: Id,
}

impl<Special> From<&Weapon<Special>> for WeaponArt {
    fn from(Weapon { id, range, damage_type, .. }: &Weapon<Special>) -> Self {
        Self { id: id.clone(), range: range.clone(), damage_type: damage_type.clone() }
    }
}

/// A picture to ask `art.js` for, as `web/art/types.d.ts` describes it.
#[derive(Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    #[serde(flatten)]
    unit: UnitArt,
    weapon: Option<[Id; 2]>,
    color: String,
    is_mirrored: bool,
    is_on_hex: bool,
    addons_version: Option<u32>,
}

impl Request {
    /// `color` is the game's name for a side's colour, such as `blue`.
    fn sprite(unit: &UnitArt, color: &str, is_mirrored: bool) -> Self {
        Self { unit: unit.clone(), color: color.to_owned(), is_mirrored, ..Self::default() }
    }

    /// The same picture as [`UnitArt::sprite`] shows.
    pub fn in_role(unit: &UnitArt, role: Role) -> Self {
        Self::sprite(unit, ROLE_COLORS[role], role == Role::Defender)
    }

    /// A sprite with its margins, so that its middle is that of its hex.
    pub fn on_hex(unit: &UnitArt, color: &str, is_mirrored: bool) -> Self {
        Self { is_on_hex: true, ..Self::sprite(unit, color, is_mirrored) }
    }

    fn icon(unit: &UnitArt, weapon: &WeaponArt) -> Self {
        Self { unit: unit.clone(), weapon: Some([weapon.id.clone(), weapon.range.clone()]), ..Self::default() }
    }

    /// Loads `art.js`, and gives it with this request's JSON.
    async fn prepare(self, is_widget: bool) -> Option<(ArtModule, String)> {
        // A widget leaves the storage alone, since that is its host's.
        let addons_version = (!is_widget && !library::is_empty()).then(library::addon_changes);
        let json = serde_json::to_string(&Self { addons_version, ..self }).ok()?;
        Some((browser::import_beside("art.js").await?, json))
    }

    /// The picture as a PNG in a data URL, or `None` where there is no art for it. A sprite has no margin, so its
    /// width and height vary, around 60 pixels.
    pub async fn data_url(self, is_widget: bool) -> Option<String> {
        let (art, json) = self.prepare(is_widget).await?;
        result_of::<JsString>(art.data_url(&json)).await.map(String::from)
    }
}

/// A box of fixed size, in which the picture replaces `emblem` once it has been drawn.
#[hook]
fn use_picture(request: Request, class: Classes, emblem: Html) -> Html {
    let (canvas, is_widget) = (use_node_ref(), use_env().is_widget);
    let node = canvas.clone();
    use_effect_with(request, move |request| {
        let request = request.clone();
        yew::platform::spawn_local(async move {
            if let Some(((art, json), canvas)) = request.prepare(is_widget).await.zip(node.cast::<Element>()) {
                art.show(&canvas, &json);
            }
        });
    });
    html! { <span {class} aria-hidden="true"><canvas ref={canvas} />{ emblem }</span> }
}

#[derive(PartialEq, Properties)]
pub struct SpriteProps {
    pub unit: UnitArt,
    /// The game's name for the side's colour. Red is the game's own default.
    #[prop_or(AttrValue::Static("red"))]
    pub color: AttrValue,
    /// The game's sprites face right, so a mirrored one faces left.
    #[prop_or_default]
    pub is_mirrored: bool,
    /// Makes the box stand for a hex, on which the sprite has its place and its size as in the game.
    #[prop_or_default]
    pub is_on_hex: bool,
    /// Takes the place of the usual emblem, which is the race's picture on a disc in the colour `--side`.
    #[prop_or_default]
    pub emblem: Option<Html>,
    #[prop_or_default]
    pub class: Classes,
}

/// A unit's sprite, in a square whose side is the CSS property `--sprite-size`.
#[component]
pub fn Sprite(SpriteProps { unit, color, is_mirrored, is_on_hex, emblem, class }: &SpriteProps) -> Html {
    let usual = || html! { <span class="race">{ Picture::of("race", &unit.race).html() }</span> };
    use_picture(
        Request { is_on_hex: *is_on_hex, ..Request::sprite(unit, color, *is_mirrored) },
        classes!("sprite", is_on_hex.then_some("on-hex"), class.clone()),
        emblem.clone().unwrap_or_else(usual),
    )
}

#[derive(PartialEq, Properties)]
pub struct IconProps {
    pub unit: UnitArt,
    pub weapon: WeaponArt,
}

/// A weapon's icon, in a square whose side is the CSS property `--icon-size`.
#[component]
pub fn WeaponIcon(IconProps { unit, weapon }: &IconProps) -> Html {
    let emblem = Picture::weapon(&weapon.id, &weapon.damage_type).html();
    use_picture(Request::icon(unit, weapon), classes!("weapon-icon"), emblem)
}
