//! Tables, and rows of large figures.

use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct TableProps {
    pub class: Classes,
    pub caption: AttrValue,
    /// The cells of the heading row.
    pub head: Html,
    /// The rows of the table's body.
    pub children: Html,
    #[prop_or_default]
    pub foot: Option<Html>,
    /// Without this, only a screen reader gets the table.
    #[prop_or(true)]
    pub is_visible: bool,
}

/// A table that scrolls sideways, by keyboard too, where it does not fit.
#[component]
pub fn Table(TableProps { class, caption, head, children, foot, is_visible }: &TableProps) -> Html {
    html! {
        <div
            class={if *is_visible { "scroll" } else { "sr" }}
            role="group"
            tabindex={is_visible.then_some("0")}
            aria-label={caption}
        >
            <table class={class.clone()}>
                <caption class="sr">{ caption }</caption>
                <thead><tr>{ head }</tr></thead>
                <tbody>{ children }</tbody>
                if let Some(foot) = foot { <tfoot><tr>{ foot }</tr></tfoot> }
            </table>
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct FiguresProps {
    pub figures: Vec<(&'static str, String)>,
}

/// A few large figures, each with its name.
#[component]
pub fn Figures(FiguresProps { figures }: &FiguresProps) -> Html {
    html! {
        <dl class="figures">for (name, value) in figures { <div><dt>{ *name }</dt><dd>{ value }</dd></div> }</dl>
    }
}

/// Lists some texts, each beside its label. An empty text is left out with its label.
pub fn labelled_list<const ROWS: usize>(rows: [(&'static str, String); ROWS]) -> Html {
    html! {
        <dl class="labelled">
            for (label, words) in rows.into_iter().filter(|(_, words)| !words.is_empty()) {
                <dt>{ label }</dt>
                <dd>{ words }</dd>
            }
        </dl>
    }
}
