//! Keeps the keyboard's focus on the board, and the panel in sight, as the panel's contents are replaced.

use crate::browser;
use skirmish_session::Hex;
use web_sys::Element;
use yew::prelude::*;

/// The controls that stay when a unit is picked or a change is made, and so can keep the focus.
const LASTING_FOCUS: &str = ".frame:focus, .tried-lines :focus:enabled";

/// Acts whenever other units are picked or fought, or the board goes to another point of a line.
#[hook]
pub fn use_panel_focus(board: &NodeRef, picked: [Option<Hex>; 2], point: usize, is_widget: bool) {
    let (board, last_point) = (board.clone(), use_mut_ref(|| None));
    use_effect_with((picked, point), move |_| {
        let Some(last_point) = last_point.replace(Some(point)) else { return };
        let find = |selector| board.cast::<Element>()?.query_selector(selector).ok()?;
        let Some((map, panel)) = find(".left").zip(find(".side")) else { return };
        panel.set_scroll_top(0);
        let has_focus = find(LASTING_FOCUS).is_some();
        if !has_focus {
            browser::focus(&panel);
        }
        // On a narrow screen the panel scrolls under the map. A tap on the map must not move it from under the finger.
        let (map_box, panel_box) = (map.get_bounding_client_rect(), panel.get_bounding_client_rect());
        let is_below_map = panel_box.left() == map_box.left();
        if is_below_map && !is_widget && (!has_focus || last_point != point || panel_box.top() < map_box.bottom()) {
            panel.scroll_into_view();
        }
    });
}
