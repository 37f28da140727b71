//! A chart as pixels, for hosts that take no SVG.

use crate::env::use_lang;
use gloo::file::{Blob, ObjectUrl};
use gloo::utils::document;
use skirmish_text::t;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement};
use yew::prelude::*;

/// Safari draws no canvas with more pixels than this.
const MOST_PIXELS: f64 = 16_000_000.0;

/// Gives the picture as a `data:` address, at twice its size where that fits.
async fn rasterize(svg: &str) -> Option<String> {
    let (source, image) =
        (ObjectUrl::from(Blob::new_with_options(svg, Some("image/svg+xml"))), HtmlImageElement::new().ok()?);
    image.set_src(&source);
    JsFuture::from(image.decode()).await.ok()?;
    let [width, height] = [image.natural_width(), image.natural_height()].map(f64::from);
    let scale = (MOST_PIXELS / (width * height)).sqrt().min(2.0);
    let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
    canvas.set_width((scale * width) as u32);
    canvas.set_height((scale * height) as u32);
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    context.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, scale * width, scale * height).ok()?;
    canvas.to_data_url().ok().filter(|address| address.starts_with("data:image/png"))
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub svg: AttrValue,
    pub alt: AttrValue,
    pub purpose: AttrValue,
}

#[component]
pub fn Png(Props { svg, alt, purpose }: &Props) -> Html {
    let lang = use_lang();
    let drawn = use_state(|| None::<(AttrValue, Option<AttrValue>)>);
    let (tell, latest) = (drawn.setter(), use_mut_ref(AttrValue::default));
    use_effect_with(svg.clone(), move |svg| {
        let svg = svg.clone();
        latest.replace(svg.clone());
        yew::platform::spawn_local(async move {
            let address = rasterize(&svg).await.map(AttrValue::from);
            if *latest.borrow() == svg {
                tell.set(Some((svg, address)));
            }
        });
    });
    match drawn.as_ref().filter(|(of, _)| of == svg) {
        None => html! { <p class="chunk-loading" role="status">{ t!(lang, "Drawing…") }</p> },
        Some((_, None)) => {
            html! {
                <p class="error">
                    { t!(lang, "This browser or host does not let the picture be drawn. Take the SVG chart.") }
                </p>
            }
        }
        Some((_, Some(address))) => html! {
            <>
                <div class="row">
                    <a class="download" href={address} download="skirmish.png">{ t!(lang, "Download") }</a>
                    <p class="note">{ purpose }</p>
                </div>
                <div class="preview" role="group" aria-label={t!(lang, "Preview")} tabindex="0">
                    <img src={address} {alt} />
                </div>
            </>
        },
    }
}
