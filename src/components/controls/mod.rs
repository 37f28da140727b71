//! The parts that every view is built from. None of them knows what it edits.

mod answer;
mod buttons;
mod choice;
mod fault;
mod file_button;
mod fold;
mod number_field;
mod pager;
mod paste_box;
mod phrase;
mod table;
mod text_field;

pub use answer::{Answer, Outdated, progress_bar};
pub use buttons::{CopyButton, Tools, icon_button, unfold_button};
pub use choice::{Checkbox, Chip, Chips, Choice, Segmented, Select, picking};
pub use fault::{Fault, Faults, caveats};
pub use file_button::FileButton;
pub use fold::Fold;
pub use number_field::NumberField;
pub use pager::{Pager, Pages, use_pages};
pub use paste_box::{PasteArea, PasteBox, Pasted};
pub(crate) use phrase::phrase;
pub use phrase::{Phrase, side_class};
pub use table::{Figures, Table, labelled_list};
pub use text_field::TextField;
