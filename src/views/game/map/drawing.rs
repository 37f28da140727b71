//! An author's arrows and marks on the map, and the shade over what a crop leaves out.

use super::geometry::{OUTLINE, centre, outlines, placed};
use super::tokens::{pill, pill_width};
use crate::words::format::decimal;
use skirmish_session::{Drawing, Form, Hex, Shape};
use skirmish_text::Word;
use yew::prelude::*;

/// How far from the centres of its hexes an arrow starts and ends, so that it does not hide the units there.
const ARROW_GAP: f64 = 14.0;
const ARROW_HEAD: f64 = 20.0;
const LABEL_SCALE: f64 = 1.15;

fn arrow(from: Hex, to: Hex) -> Html {
    let [[from_x, from_y], [x, y]] = [from, to].map(|hex| centre(hex).map(f64::from));
    let (tip, angle) = (f64::hypot(x - from_x, y - from_y) - ARROW_GAP, f64::atan2(y - from_y, x - from_x));
    let [start, neck, tip] = [ARROW_GAP, tip - ARROW_HEAD, tip].map(|own| decimal(own, 0));
    html! {
        <path
            class="solid"
            d={format!("M{start}-4.5H{neck}v-9L{tip} 0L{neck} 13.5v-9H{start}z")}
            transform={format!("rotate({})", decimal(angle.to_degrees(), 1))}
        />
    }
}

fn shape(Shape { hex, form, ink }: &Shape) -> Html {
    let (name, look) = match form {
        Form::Arrow(to) => ("pointer", arrow(*hex, *to)),
        Form::Ring => {
            let d = "M-33 0a33 33 0 1 0 66 0a33 33 0 1 0-66 0zm6 0a27 27 0 1 1 54 0a27 27 0 1 1-54 0z";
            ("ring", html! { <path class="solid" {d} /> })
        }
        Form::Cross => {
            let d = "M-4-27h8v23h23v8h-23v23h-8v-23h-23v-8h23z";
            ("cross", html! { <path class="solid" {d} transform="rotate(45)" /> })
        }
        Form::Shade => ("shade", html! { <path d={format!("M0 0{OUTLINE}")} /> }),
        Form::Label(text) => {
            ("text", html! { <g transform={format!("translate(0 22)scale({LABEL_SCALE})")}>{ pill(text, [0, 0]) }</g> })
        }
    };
    html! { <g class={classes!("drawn", name, ink.id())} transform={placed(*hex)}>{ look }</g> }
}

/// Where each label starts and ends across the map. A long one reaches beyond its hex.
pub fn label_spans(drawing: &Drawing) -> impl Iterator<Item = [f64; 2]> {
    drawing.shapes.iter().filter_map(|shape| {
        let Form::Label(text) = &shape.form else { return None };
        let (middle, width) = (f64::from(centre(shape.hex)[0]), LABEL_SCALE * f64::from(pill_width(text)));
        Some([middle - width / 2.0, middle + width / 2.0])
    })
}

/// The shapes of one form after another, so that the later forms lie on top.
fn in_order(drawing: &Drawing, forms: &[fn(&Form) -> bool]) -> Html {
    forms.iter().flat_map(|is_so| drawing.shapes.iter().filter(|own| is_so(&own.form))).map(shape).collect()
}

/// Tints and rings lie under the units, so as not to hide their bars.
pub fn shapes_under_units(drawing: &Drawing) -> Html {
    in_order(drawing, &[|form| *form == Form::Shade, |form| *form == Form::Ring])
}

pub fn shapes_over_units(drawing: &Drawing) -> Html {
    let is_label = |form: &Form| matches!(form, Form::Label(_));
    in_order(drawing, &[|form| *form == Form::Cross, |form| matches!(form, Form::Arrow(_)), is_label])
}

/// Covers all but the hexes between the top left corner and the bottom right one.
pub fn outside_crop([first, last]: [Hex; 2]) -> Html {
    let kept = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Hex { x, y }));
    html! { <path class="outside-crop" d={format!("M-9999-9999h40000v40000h-40000z{}", outlines(kept))} /> }
}
