//! Keeps what lies under an answer from jumping while that answer is replaced.

use web_sys::HtmlElement;
use yew::prelude::*;

/// A reference for an element that does not get lower while `holds` is true, unless its width changes. It is measured
/// whenever `content` changes.
#[hook]
pub fn use_steady_height<T: PartialEq + 'static>(content: T, holds: bool) -> NodeRef {
    let (node, last_size) = (use_node_ref(), use_mut_ref(|| [0.0; 2]));
    let drawn = node.clone();
    use_effect_with((content, holds), move |_| {
        let Some(element) = drawn.cast::<HtmlElement>() else { return };
        let [width, height] = *last_size.borrow();
        let least = if holds && width == element.get_bounding_client_rect().width() { height } else { 0.0 };
        let _ = element.style().set_property("min-height", &format!("{least}px"));
        let size = element.get_bounding_client_rect();
        last_size.replace([size.width(), size.height()]);
    });
    node
}
