//! A position as a picture that can leave the page. It is drawn out of sight from the same parts as the map.

use super::drawing::label_spans;
use super::geometry::{ROW, centre, placed};
use super::markup::self_contained_svg;
use super::terrain::terrain;
use super::tokens::{badges, base, flags, piece_class, signs};
use super::{Badge, Marks};
use crate::components::share::{DrawnMap, MapRequest, Picture};
use crate::components::sprite::Request;
use crate::env::use_env;
use crate::views::game::art::{emblem, sprite_request};
use crate::views::game::colors::use_color_properties_of;
use crate::views::game::context::GameContext;
use crate::work::{Later, Reporter, Work, use_work};
use skirmish_session::{Hex, Token, is_between};
use std::rc::Rc;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, HtmlImageElement};
use yew::prelude::*;

/// The room around the outermost hexes, which badges and tall sprites reach into.
const MARGIN: i32 = 8;

/// All that a picture of a position shows.
#[derive(Clone, PartialEq)]
pub struct MapPicture {
    pub context: GameContext,
    pub marks: Marks,
    pub badges: Rc<Vec<(Hex, Badge)>>,
    /// The top left and the bottom right corner of the part to show. Unexplored edges are left out in any case.
    pub crop: Option<[Hex; 2]>,
    pub caption: String,
}

impl MapPicture {
    /// The picture as the Share panel takes it. The panel must be within the Game view, whose styles it is drawn in.
    pub fn shared(&self) -> Picture {
        let picture = self.clone();
        let draw = Callback::from(move |request| html! { <Drawn picture={picture.clone()} {request} /> });
        Picture::Map { caption: self.caption.clone(), draw }
    }

    fn corners(&self) -> [Hex; 2] {
        let [first, last] = self.context.overview.map.as_ref().map(|map| map.explored).unwrap_or_default();
        let within = |hex: Hex| Hex { x: hex.x.min(last.x).max(first.x), y: hex.y.min(last.y).max(first.y) };
        self.crop.map_or([first, last], |corners| corners.map(within))
    }
}

/// The left, the top, the width and the height of the map's drawing between two corners, with room for the labels.
fn area([first, last]: [Hex; 2], marks: &Marks) -> [f64; 4] {
    // Even columns lie half a hex lower than odd ones.
    let ([left, _], [right, _], reach) = (centre(first), centre(last), ROW / 2 + MARGIN);
    let (top, bottom) = (centre(Hex { x: 1, ..first })[1], centre(Hex { x: 2, ..last })[1]);
    let labels = marks.drawing.iter().flat_map(|drawing| label_spans(drawing));
    let [left, right] = labels.fold([left - reach, right + reach].map(f64::from), |[left, right], [start, end]| {
        [left.min(start - f64::from(MARGIN)).floor(), right.max(end + f64::from(MARGIN)).ceil()]
    });
    [left, (top - reach).into(), right - left, (bottom - top + 2 * reach).into()]
}

/// A sprite as a data URL, with its width and its height.
type Image = (AttrValue, [u32; 2]);

async fn image_for(request: Request, is_widget: bool) -> Option<Image> {
    let (url, image) = (request.data_url(is_widget).await?, HtmlImageElement::new().ok()?);
    image.set_src(&url);
    JsFuture::from(image.decode()).await.ok()?;
    Some((url.into(), [image.natural_width(), image.natural_height()]))
}

/// The work of drawing some sprites. One that has no art gives no image.
#[derive(Clone, PartialEq)]
struct Sprites(Vec<Request>);

impl Work for Sprites {
    /// Whether this is a widget.
    type Context = bool;
    type Output = Vec<Option<Image>>;
    type Error = ();

    fn run(self, is_widget: bool, _: Reporter<Self>) -> Later<Result<Self::Output, ()>> {
        Box::pin(async move {
            let mut images = Vec::new();
            for request in self.0 {
                images.push(image_for(request, is_widget).await);
            }
            Ok(images)
        })
    }
}

/// A unit's base and sprite, and then the bars and signs that lie over all the sprites.
fn unit(token: &Token, image: &Option<Image>, context: &GameContext) -> (Html, Html) {
    let figure = match image {
        Some((url, [width, height])) => html! {
            <image
                class="sprite"
                data-drawn=""
                href={url}
                transform={format!("translate(-{} -{})", width / 2, height / 2)}
                width={width.to_string()}
                height={height.to_string()}
            />
        },
        None => {
            html! { <g class="sprite seal" transform="translate(-13 -15)scale(.102)">{ emblem(token, context) }</g> }
        }
    };
    let class = piece_class(token, context);
    let over = html! {
        <g class={class.clone()} transform={placed(token.hex)}>
            <g data-drawn={image.as_ref().map(|_| "")}>{ signs(token, context) }</g>
            // On the page, pointing at a unit tells its HP.
            if token.hp[0] != token.hp[1] { <text class="name-tag hp-figure" x="-23" y="23">{ token.hp[0] }</text> }
        </g>
    };
    let under = html! {
        <g {class} transform={placed(token.hex)}>
            <g class="base">{ base(token, context) }</g>
            { figure }
        </g>
    };
    (under, over)
}

#[derive(PartialEq, Properties)]
struct Props {
    picture: MapPicture,
    request: MapRequest,
}

/// Draws the picture in a hidden element, and hands it over once its sprites have come.
#[component]
fn Drawn(Props { picture, request }: &Props) -> Html {
    let (context, corners, root) = (&picture.context, picture.corners(), use_node_ref());
    let tokens: Vec<_> = context.position.tokens.iter().filter(|token| is_between(token.hex, corners)).collect();
    let wanted = Sprites(tokens.iter().map(|token| sprite_request(token, context)).collect());
    let env = use_env();
    let sprites = use_work(Some(wanted), env.is_widget, true);
    let images = sprites.current().map(|solved| &solved.output);
    let marks = picture.marks.within(corners);
    let mover = marks.arrows.first().and_then(|arrow| context.position.at(arrow.from));
    let side = mover.map_or(context.position.playing, |token| token.side);
    use_color_properties_of(&root, context, vec![("--ours", side), ("--theirs", side)]);

    let (node, area) = (root.clone(), area(corners, &marks));
    use_effect_with((picture.clone(), request.clone(), images.is_some()), move |(_, request, is_ready)| {
        let find = |selector| node.cast::<Element>()?.query_selector(selector).ok()?;
        let drawn =
            find("svg > g").filter(|_| *is_ready).and_then(|all| self_contained_svg(&all)).map(|svg| DrawnMap {
                svg,
                area,
                has_sprites: find("image").is_some(),
                has_emblems: find(".seal, .ground, .state").is_some(),
            });
        let tell = request.on_drawn.clone();
        tell.emit(drawn.map(Rc::new));
        move || tell.emit(None)
    });
    let (figures, signs): (Vec<Html>, Vec<Html>) =
        tokens.iter().zip(images.into_iter().flatten()).map(|(token, image)| unit(token, image, context)).unzip();
    let shown: Vec<_> = picture.badges.iter().copied().filter(|(hex, _)| is_between(*hex, corners)).collect();
    html! {
        <div ref={root} class={classes!("sheet", if request.is_dark { "dark" } else { "light" })} hidden=true>
            <svg>
                <g>
                    <g>{ context.overview.map.as_ref().map(|map| terrain(map, corners)) }</g>
                    { marks.under_units(|hex| context.position.at(hex).is_none(), context.lang) }
                    <g>{ flags(context, corners) }</g>
                    <g>{ for figures }</g>
                    <g>{ for signs }</g>
                    { marks.over_units() }
                    { badges(&shown, context) }
                </g>
            </svg>
        </div>
    }
}
