//! A heat map: a table of shaded cells. It is one stop for Tab, and the arrow keys move within it.

use crate::browser;
use crate::components::controls::Table;
use crate::components::sprite::UnitArt;
use crate::env::{sending_some, use_lang};
use skirmish_combat::Role;
use skirmish_text::t;
use yew::prelude::*;

#[derive(Clone, Default, PartialEq)]
pub struct GridCell {
    pub text: String,
    /// The colour runs from -4, orange, through 0 to 4, blue. Colour-blind readers can tell this pair apart.
    pub shade: i32,
    pub description: String,
    pub is_current: bool,
}

#[derive(Clone, Default, PartialEq)]
pub struct Grid {
    pub title: String,
    pub corner: String,
    pub columns: Vec<String>,
    pub rows: Vec<String>,
    /// The units that the rows and the columns stand for. A list is empty where they stand for something else.
    pub units: [Vec<UnitArt>; 2],
    pub are_rows_defenders: bool,
    /// The cells are listed row by row.
    pub cells: Vec<GridCell>,
    /// The mean of each row, and of each column. Both are empty where means would make no sense.
    pub means: [Vec<GridCell>; 2],
}

impl Grid {
    /// The roles of the rows' units and of the columns'.
    pub fn roles(&self) -> [Role; 2] {
        if self.are_rows_defenders { [Role::Defender, Role::Attacker] } else { Role::BOTH }
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub grid: Grid,
    pub class: &'static str,
    /// It is called with a row and a column. Without it the cells are not buttons.
    pub on_pick: Option<Callback<(usize, usize)>>,
}

#[component]
pub fn HeatMap(Props { grid, class, on_pick }: &Props) -> Html {
    let lang = use_lang();
    let width = grid.columns.len();
    let tab_stop = grid.cells.iter().position(|cell| cell.is_current).unwrap_or(0);
    let index_of = |event: &Event| browser::value_of(event).parse::<usize>().ok();
    let place_of = move |event: MouseEvent| index_of(&event).map(|index| (index / width, index % width));
    let onkeydown = move |event: KeyboardEvent| {
        let change = match event.key().as_str() {
            "ArrowLeft" => -1,
            "ArrowRight" => 1,
            "ArrowUp" => -(width as isize),
            "ArrowDown" => width as isize,
            _ => return,
        };
        if let Some(next) = index_of(&event).and_then(|index| index.checked_add_signed(change)) {
            event.prevent_default();
            browser::focus_soon(&event, format!(".grid button[value='{next}']"));
        }
    };
    let plain = |cell: &GridCell| {
        html! {
            <span class={format!("cell shade{}", cell.shade)} title={cell.description.clone()}>{ &cell.text }</span>
        }
    };
    let cell = |index: usize| {
        let cell = &grid.cells[index];
        html! {
            <td>
                if on_pick.is_some() {
                    <button
                        type="button"
                        class={format!("cell shade{}", cell.shade)}
                        value={index.to_string()}
                        tabindex={if index == tab_stop { "0" } else { "-1" }}
                        title={cell.description.clone()}
                        aria-label={format!("{}. {}", cell.text, cell.description)}
                        aria-current={cell.is_current.then_some("true")}
                    >
                        { &cell.text }
                    </button>
                } else {
                    { plain(cell) }
                }
            </td>
        }
    };
    let [row_means, column_means] = &grid.means;
    let name = |name: &String, unit: Option<&UnitArt>, role| unit.map_or(name.into(), |unit| unit.beside(name, role));
    let head = html! {
        <>
            <th>{ &grid.corner }</th>
            if !row_means.is_empty() { <th class="mean">{ t!(lang, "Mean") }</th> }
            for (column, heading) in grid.columns.iter().enumerate() {
                <th>{ name(heading, grid.units[1].get(column), grid.roles()[1]) }</th>
            }
        </>
    };
    let foot = (!column_means.is_empty()).then(|| {
        html! {
            <>
                <th scope="row">{ t!(lang, "Mean") }</th>
                <td />
                for mean in column_means { <td class="mean">{ plain(mean) }</td> }
            </>
        }
    });
    html! {
        <div onclick={on_pick.as_ref().map(|on_pick| sending_some(on_pick, place_of))} {onkeydown}>
            <Table class={classes!("grid", *class)} caption={grid.title.clone()} {head} {foot}>
                for (row, heading) in grid.rows.iter().enumerate() {
                    <tr>
                        <th scope="row">{ name(heading, grid.units[0].get(row), grid.roles()[0]) }</th>
                        if let Some(mean) = row_means.get(row) { <th scope="row" class="mean">{ plain(mean) }</th> }
                        { for (row * width..(row + 1) * width).map(cell) }
                    </tr>
                }
            </Table>
        </div>
    }
}

/// Draws the scale of shades, between the names of its two ends.
pub fn shade_legend(low: &'static str, high: &'static str) -> Html {
    html! {
        <p class="note scale">
            { low }
            <span>for shade in -4..=4 { <i class={format!("shade{shade}")} /> }</span>
            { high }
        </p>
    }
}
