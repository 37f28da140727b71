//! Turns a part of the page's SVG into text that looks the same without the page's style sheets.

use gloo::utils::window;
use skirmish_notation::export::escape_xml;
use wasm_bindgen::JsCast;
use web_sys::Element;

/// The properties that the map's style sheets set and that an element inherits.
const INHERITED: [&str; 12] = [
    "color",
    "fill",
    "fill-opacity",
    "stroke",
    "stroke-width",
    "stroke-linecap",
    "stroke-linejoin",
    "stroke-dasharray",
    "paint-order",
    "font-size",
    "font-weight",
    "text-anchor",
];
/// Those that it does not inherit, each with the value that it has if nothing sets it.
const OWN: [(&str, &str); 2] = [("opacity", "1"), ("filter", "none")];

/// Rewrites a mixed colour, which browsers give as `color(srgb 1 0.5 0)`, in a form that other programs also read.
fn plain_color(value: String) -> String {
    let parts = value.strip_prefix("color(srgb ").and_then(|rest| rest.strip_suffix(')'));
    let shares = parts.and_then(|parts| parts.split(' ').map(|part| part.parse().ok()).collect::<Option<Vec<f64>>>());
    match shares.as_deref() {
        Some(&[red, green, blue]) => {
            let [red, green, blue] = [red, green, blue].map(|share| (255.0 * share).round() as u8);
            format!("rgb({red}, {green}, {blue})")
        }
        _ => value,
    }
}

fn write(element: &Element, inherited: &[String], out: &mut String) -> Option<()> {
    let style = window().get_computed_style(element).ok()??;
    let value = |name: &str| plain_color(style.get_property_value(name).unwrap_or_default());
    if value("visibility") == "hidden" {
        return Some(());
    }
    let (tag, values) = (element.local_name(), INHERITED.map(value));
    out.push_str(&format!("<{tag}"));
    let mut add = |name: &str, value: &str| out.push_str(&format!(" {name}=\"{}\"", escape_xml(value)));
    for name in element.get_attribute_names().iter().filter_map(|name| name.as_string()) {
        if !INHERITED.contains(&&name[..]) {
            add(&name, &element.get_attribute(&name)?);
        }
    }
    for (index, (name, own)) in INHERITED.iter().zip(&values).enumerate() {
        if inherited.get(index) != Some(own) {
            add(name, own);
        }
    }
    OWN.iter().filter(|(name, usual)| value(name) != *usual).for_each(|(name, _)| add(name, &value(name)));
    out.push('>');
    for child in std::iter::successors(element.first_child(), |child| child.next_sibling()) {
        match child.dyn_ref() {
            Some(child) => write(child, &values, out)?,
            None => out.push_str(&escape_xml(&child.text_content().unwrap_or_default())),
        }
    }
    out.push_str(&format!("</{tag}>"));
    Some(())
}

/// The element as SVG, with its styles written in as attributes.
pub fn self_contained_svg(element: &Element) -> Option<String> {
    let mut out = String::new();
    write(element, &[], &mut out).map(|()| out)
}

#[test]
fn only_a_mixed_colour_is_rewritten() {
    let rewritten = ["color(srgb 1 0.5 0)", "rgba(0, 0, 0, 0.5)", "none"].map(|own| plain_color(own.to_owned()));
    assert_eq!(rewritten, ["rgb(255, 128, 0)", "rgba(0, 0, 0, 0.5)", "none"]);
}
