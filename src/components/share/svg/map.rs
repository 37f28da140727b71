//! A map with its caption under it.

use super::{Canvas, FONT_SIZE, INK, LINE, MARGIN, WIDTH};
use crate::components::share::DrawnMap;
use crate::words::format::decimal;
use skirmish_text::{Locale, t};

/// A caption and the credits need this much room, however small the map is.
const LEAST_WIDTH: f64 = 340.0;
/// A picture is at least this many times the size of its layout, so that its words suit the size of its hexes.
const LEAST_ZOOM: f64 = 1.25;

/// `description` tells what it shows to those who cannot see it, unless the caption does.
pub fn draw(map: &DrawnMap, caption: &str, description: &str, is_dark: bool, lang: Locale) -> String {
    // The map keeps its own size in the picture, so the words grow with a large one.
    let [.., natural_width, natural_height] = map.area;
    let zoom = (natural_width / (WIDTH - MARGIN)).max(LEAST_ZOOM);
    let [width, height] = [natural_width / zoom, natural_height / zoom];
    let mut canvas = Canvas { width: (width + MARGIN).max(LEAST_WIDTH), height: height + MARGIN, ..Canvas::default() };
    let [x, y, width, height] = [(canvas.width - width) / 2.0, MARGIN / 2.0, width, height].map(|own| decimal(own, 1));
    let (view_box, svg) = (map.area.map(|own| decimal(own, 0)).join(" "), &map.svg);
    canvas.body = format!(r#"<svg x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{view_box}">{svg}</svg>"#);
    if !caption.is_empty() {
        canvas.paragraph(canvas.height + FONT_SIZE - LINE, caption);
    }
    if map.has_sprites {
        canvas.credit(t!(lang, "Art: Battle for Wesnoth, GPL or CC BY-SA 4.0"));
    }
    if map.has_emblems {
        canvas.credit(t!(lang, "Emblem: game-icons.net, CC BY 3.0"));
    }
    let colors = if is_dark { ["#e8eaf0", "#1a1f2a"] } else { [INK, "#fff"] };
    canvas.file(if caption.is_empty() { description } else { caption }, colors, zoom)
}
