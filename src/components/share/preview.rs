//! A real widget, in a shadow root of its own as `embed.js` would make it.

use crate::env::use_lang;
use crate::loading::chunks::STYLES;
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use skirmish_text::t;
use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;
use web_sys::{CssStyleSheet, Element, ShadowRootInit, ShadowRootMode};
use yew::prelude::*;

/// The widget is mounted this long after the last edit, so that a run of edits mounts it once.
const AFTER_EDITS_MS: u32 = 150;

fn mount(
    host: &Element,
    attributes: &str,
    mount_widget: &Callback<(Element, String), Box<dyn Any>>,
) -> Option<Box<dyn Any>> {
    let shadow = host.shadow_root().or_else(|| host.attach_shadow(&ShadowRootInit::new(ShadowRootMode::Open)).ok())?;
    let (sheet, root) = (CssStyleSheet::new().ok()?, document().create_element("div").ok()?);
    sheet.replace_sync(STYLES).ok()?;
    js_sys::Reflect::set(&shadow, &"adoptedStyleSheets".into(), &js_sys::Array::of1(&sheet)).ok()?;
    root.set_class_name(&window().get_computed_style(host).ok()??.get_property_value("color-scheme").ok()?);
    shadow.set_text_content(None);
    shadow.append_child(&root).ok()?;
    Some(mount_widget.emit((root, format!("{attributes}&"))))
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The widget's attributes, spelt as a link's fragment.
    pub attributes: AttrValue,
    pub mount_widget: Callback<(Element, String), Box<dyn Any>>,
    /// The app's theme, which the widget follows as it would follow its host's.
    pub theme: AttrValue,
}

#[component]
pub fn Preview(Props { attributes, mount_widget, theme }: &Props) -> Html {
    let lang = use_lang();
    let host = use_node_ref();
    let widget: Rc<RefCell<Option<Box<dyn Any>>>> = use_mut_ref(|| None);
    let node = host.clone();
    use_effect_with((attributes.clone(), mount_widget.clone(), theme.clone()), move |(attributes, mount_widget, _)| {
        let (attributes, mount_widget) = (attributes.clone(), mount_widget.clone());
        let timer = Timeout::new(AFTER_EDITS_MS, move || {
            drop(widget.take());
            widget.replace(node.cast::<Element>().and_then(|host| mount(&host, &attributes, &mount_widget)));
        });
        move || drop(timer)
    });
    html! { <div class="preview" role="group" aria-label={t!(lang, "Preview")} tabindex="0"><div ref={host} /></div> }
}
