//! Panning and zooming. Panning only moves the drawing's element, so Yew draws nothing again.

use super::geometry::{ROW, centre, hex_at};
use gloo::events::{EventListener, EventListenerOptions};
use skirmish_session::Hex;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

const SCALES: [f64; 2] = [0.08, 2.0];
/// Below it, names and figures on the map could not be read.
const LEGIBLE_SCALE: f64 = 0.42;
/// The room that is shown around the centres of the outermost hexes, across and down.
const MARGINS: [f64; 2] = [54.0, 76.0];
/// A press that moves fewer pixels is a click.
const SLOP: f64 = 6.0;

/// It shows nothing until [`Camera::start`].
#[derive(Default)]
pub struct Camera {
    pub frame: NodeRef,
    pub sheet: NodeRef,
    extent: [f64; 2],
    /// The point of the drawing that lies in the middle of the frame.
    middle: [f64; 2],
    scale: f64,
    /// The pointers that are down, each with its offset from the middle of the frame.
    pointers: Vec<(i32, [f64; 2])>,
    travel: f64,
    /// Tells whether a drag from a hex draws. Any other drag pans, as does one with Shift or with two fingers.
    pub draws_from: Option<Callback<Hex, bool>>,
    /// The hexes that the pointer has drawn over since it went down.
    stroke: Vec<Hex>,
}

pub enum Gesture {
    Click(Hex),
    Hover(Option<Hex>),
    /// A drag has drawn over these hexes so far. There are none if it was broken off.
    Drawing(Vec<Hex>),
    Drawn(Vec<Hex>),
}

impl Camera {
    fn frame_size(&self) -> [f64; 2] {
        self.frame
            .cast::<HtmlElement>()
            .map_or([0.0; 2], |own| [own.client_width(), own.client_height()].map(f64::from))
    }

    /// Shows all between two corners if that is legible, and else the part around a hex. Fails while it is hidden.
    /// A camera that `is_wide` accepts smaller hexes to show more.
    pub fn start(&mut self, extent: [f64; 2], corners: [Hex; 2], around: Hex, is_wide: bool) -> bool {
        let ([width, height], [first, last]) = (self.frame_size(), corners.map(|hex| centre(hex).map(f64::from)));
        let spans = [0, 1].map(|axis| [first[axis] - MARGINS[axis], last[axis] + MARGINS[axis]]);
        let [across, down] = spans.map(|[low, high]| high - low);
        let (whole, usual) = (f64::min(width / across, height / down), (width / 620.0).clamp(0.7, 1.0));
        self.extent = extent;
        self.scale = match is_wide {
            true if whole >= LEGIBLE_SCALE => whole.min(1.5),
            true => (width / across).clamp(LEGIBLE_SCALE, 0.7),
            false if whole > 0.7 * usual.max(0.8) => whole.min(1.5),
            false => usual,
        };
        self.middle = centre(around).map(f64::from);
        for (axis, size) in [width, height].into_iter().enumerate() {
            let [low, high] = spans[axis];
            let half = f64::min(size / self.scale, high - low) / 2.0;
            self.middle[axis] = self.middle[axis].max(low + half).min(high - half);
        }
        self.zoom(1.0, [0.0; 2]);
        width > 0.0
    }

    /// By pixels.
    pub fn pan(&mut self, by: [f64; 2]) {
        self.middle = [0, 1].map(|axis| (self.middle[axis] - by[axis] / self.scale).clamp(0.0, self.extent[axis]));
        let [x, y] = self.middle.map(|own| (-own * self.scale).round());
        if let Some(sheet) = self.sheet.cast::<HtmlElement>() {
            let _ = sheet.style().set_property("transform", &format!("translate({x}px, {y}px)"));
        }
    }

    /// Keeps in place what lies at `pivot`, in pixels from the middle of the frame.
    pub fn zoom(&mut self, factor: f64, pivot: [f64; 2]) {
        let before = self.scale;
        self.scale = (before * factor).clamp(SCALES[0], SCALES[1]);
        if let Some(sheet) = self.sheet.cast::<HtmlElement>() {
            let _ = sheet.style().set_property("width", &format!("{}px", self.extent[0] * self.scale));
            let _ = sheet.class_list().toggle_with_force("far", self.scale < LEGIBLE_SCALE);
        }
        self.pan(pivot.map(|own| own * (1.0 - self.scale / before)));
    }

    /// Pans no further than it must to show a hex.
    pub fn reveal(&mut self, hex: Hex) {
        let (point, size) = (centre(hex), self.frame_size());
        self.pan([0, 1].map(|axis| {
            let offset = (f64::from(point[axis]) - self.middle[axis]) * self.scale;
            let room = (size[axis] / 2.0 - f64::from(ROW) * self.scale / 2.0).max(0.0);
            if offset.abs() <= room { 0.0 } else { offset.clamp(-room / 2.0, room / 2.0) - offset }
        }));
    }

    pub fn is_visible(&self) -> bool {
        self.frame_size()[0] > 0.0
    }

    pub fn hex_in_the_middle(&self) -> Hex {
        hex_at(self.middle)
    }

    fn point_of(&self, event: &MouseEvent) -> Option<[f64; 2]> {
        let frame = self.frame.cast::<HtmlElement>()?.get_bounding_client_rect();
        let (x, y) = (f64::from(event.client_x()) - frame.left(), f64::from(event.client_y()) - frame.top());
        Some([x - frame.width() / 2.0, y - frame.height() / 2.0])
    }

    fn drag(&mut self, index: usize, to: [f64; 2]) {
        let from = std::mem::replace(&mut self.pointers[index].1, to);
        let span = |one: [f64; 2], other: [f64; 2]| f64::hypot(one[0] - other[0], one[1] - other[1]);
        self.travel += span(from, to);
        match self.pointers.iter().enumerate().find(|(own, _)| *own != index).map(|(_, other)| other.1) {
            Some(other) => self.zoom(span(to, other).max(1.0) / span(from, other).max(1.0), other),
            None if self.travel > SLOP => self.pan([to[0] - from[0], to[1] - from[1]]),
            None => {}
        }
    }

    fn hex_under(&self, point: [f64; 2]) -> Hex {
        hex_at([0, 1].map(|axis| self.middle[axis] + point[axis] / self.scale))
    }

    /// Adds the hexes on the way to a point, since a quick pointer skips some. Tells of them if any is new.
    fn draw_to(&mut self, index: usize, to: [f64; 2]) -> Option<Gesture> {
        let (from, before) = (self.pointers[index].1, self.stroke.len());
        // A finger that trembles at the edge of a hex still only picks it.
        let span = Some(f64::hypot(to[0] - from[0], to[1] - from[1])).filter(|&span| span > SLOP || before > 1)?;
        let steps = (span / SLOP).ceil();
        self.pointers[index].1 = to;
        for step in 1..=steps as u32 {
            let hex = self.hex_under([0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * f64::from(step) / steps));
            self.stroke.extend((self.stroke.last() != Some(&hex)).then_some(hex));
        }
        (self.stroke.len() > before).then(|| Gesture::Drawing(self.stroke.clone()))
    }

    fn follow(&mut self, event: &PointerEvent) -> Option<Gesture> {
        let (point, id) = (self.point_of(event)?, event.pointer_id());
        let hex = self.hex_under(point);
        match (&event.type_()[..], self.pointers.iter().position(|(own, _)| *own == id)) {
            ("pointerdown", None) if event.button() == 0 => {
                let _ = self.frame.cast::<HtmlElement>()?.set_pointer_capture(id);
                self.travel = if self.pointers.is_empty() { 0.0 } else { f64::INFINITY };
                self.pointers.push((id, point));
                let draws = self.draws_from.as_ref().is_some_and(|draws| !event.shift_key() && draws.emit(hex));
                let stroke = Vec::from_iter((draws && self.pointers.len() == 1).then_some(hex));
                return (std::mem::replace(&mut self.stroke, stroke).len() > 1).then(|| Gesture::Drawing(Vec::new()));
            }
            ("pointermove", Some(index)) if !self.stroke.is_empty() => return self.draw_to(index, point),
            ("pointermove", Some(index)) => self.drag(index, point),
            ("pointermove", None) => return Some(Gesture::Hover(Some(hex))),
            ("pointerleave", None) => return Some(Gesture::Hover(None)),
            (name @ ("pointerup" | "pointercancel"), Some(index)) => {
                self.pointers.remove(index);
                let (stroke, is_lifted) = (std::mem::take(&mut self.stroke), name == "pointerup");
                return match stroke.len() {
                    0 | 1 => (is_lifted && self.travel <= SLOP).then_some(Gesture::Click(hex)),
                    _ => Some(if is_lifted { Gesture::Drawn(stroke) } else { Gesture::Drawing(Vec::new()) }),
                };
            }
            _ => {}
        }
        None
    }
}

/// Where the map is part of an article, the wheel scrolls that unless Ctrl is held.
pub fn listen(camera: &Rc<RefCell<Camera>>, is_in_article: bool, tell: Callback<Gesture>) -> Vec<EventListener> {
    let (frame, camera) = (camera.borrow().frame.get(), camera.clone());
    let hear = move |event: &Event| {
        if let Some(wheel) = event.dyn_ref::<WheelEvent>().filter(|wheel| !is_in_article || wheel.ctrl_key()) {
            wheel.prevent_default();
            let pixels = wheel.delta_y() * if wheel.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 33.0 };
            let pivot = camera.borrow().point_of(wheel).unwrap_or_default();
            camera.borrow_mut().zoom(1.0 - (pixels / 500.0).clamp(-0.25, 0.2), pivot);
        }
        let gesture = event.dyn_ref().and_then(|event| camera.borrow_mut().follow(event));
        gesture.into_iter().for_each(|gesture| tell.emit(gesture));
    };
    let names = ["pointerdown", "pointermove", "pointerup", "pointercancel", "pointerleave", "wheel"];
    let options = EventListenerOptions::enable_prevent_default();
    frame
        .iter()
        .flat_map(|frame| names.map(|name| EventListener::new_with_options(frame, name, options, hear.clone())))
        .collect()
}
