//! A real widget, in a shadow root of its own as `embed.js` would make it.

use crate::env::use_lang;
use crate::mount::{Widget, mount_widget, styles};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use skirmish_text::t;
use std::cell::RefCell;
use std::rc::Rc;
use web_sys::{CssStyleSheet, Element, ShadowRootInit, ShadowRootMode};
use yew::prelude::*;

/// A run of edits mounts it once.
const AFTER_EDITS_MS: u32 = 150;

fn mount(host: &Element, attributes: &str, url: &str) -> Option<Widget> {
    let shadow = host.shadow_root().or_else(|| host.attach_shadow(&ShadowRootInit::new(ShadowRootMode::Open)).ok())?;
    let (sheet, root) = (CssStyleSheet::new().ok()?, document().create_element("div").ok()?);
    sheet.replace_sync(&styles()).ok()?;
    js_sys::Reflect::set(&shadow, &"adoptedStyleSheets".into(), &js_sys::Array::of1(&sheet)).ok()?;
    root.set_class_name(&window().get_computed_style(host).ok()??.get_property_value("color-scheme").ok()?);
    shadow.set_text_content(None);
    shadow.append_child(&root).ok()?;
    Some(mount_widget(root, &format!("{attributes}&"), url.to_owned()))
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Spelt as a link's fragment.
    pub attributes: AttrValue,
    pub url: AttrValue,
    /// The app's, which the widget follows as it would its host's.
    pub theme: AttrValue,
}

#[component]
pub fn Preview(Props { attributes, url, theme }: &Props) -> Html {
    let lang = use_lang();
    let host = use_node_ref();
    let widget: Rc<RefCell<Option<Widget>>> = use_mut_ref(|| None);
    let node = host.clone();
    use_effect_with((attributes.clone(), url.clone(), theme.clone()), move |(attributes, url, _)| {
        let (attributes, url) = (attributes.clone(), url.clone());
        let timer = Timeout::new(AFTER_EDITS_MS, move || {
            drop(widget.take());
            widget.replace(node.cast::<Element>().and_then(|host| mount(&host, &attributes, &url)));
        });
        move || drop(timer)
    });
    html! { <div class="preview" role="group" aria-label={t!(lang, "Preview")} tabindex="0"><div ref={host} /></div> }
}
