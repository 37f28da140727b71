//! Tables for forums and code hosts. `link` leads back to the app, if a link can hold the result.

use super::{Cell, Table};
use skirmish_text::{Locale, fixed_width, t};

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Escapes text as HTML entities. Every dialect of Markdown reads those, but each has its own backslash escapes.
fn escape_markdown(text: &str) -> String {
    super::escape(text, &|c| c.is_ascii_alphanumeric() || " ,.%()+-/?'".contains(c)).replace("&#58; ", ": ")
}

/// Escapes text for BBCode. That has no escapes, but it ignores a tag that starts with a zero-width space.
fn escape_bbcode(text: &str) -> String {
    one_line(text).replace('[', "[\u{200b}")
}

/// An address with those characters encoded that would end a link early.
fn address(link: &str) -> String {
    let encode = |c: char| if "()[]<>\"' \\".contains(c) { format!("%{:02X}", u32::from(c)) } else { c.to_string() };
    link.chars().map(encode).collect()
}

fn holds_figures(rows: &[Vec<Cell>], column: usize) -> bool {
    rows.iter().any(|row| matches!(row.get(column), Some(Cell::Figure(_))))
}

fn aligned(rows: &[Vec<Cell>]) -> String {
    let texts: Vec<Vec<String>> =
        rows.iter().map(|row| row.iter().map(|cell| escape_bbcode(cell.text())).collect()).collect();
    let widest = |column| texts.iter().filter_map(|row| row.get(column)).map(|text: &String| fixed_width(text)).max();
    let columns: Vec<_> = (0..).map_while(|column| Some((widest(column)?, holds_figures(rows, column)))).collect();
    let line = |row: &Vec<String>| {
        let padded = |(text, &(widest, is_figure)): (&String, &(usize, bool))| {
            let gap = " ".repeat(widest - fixed_width(text));
            if is_figure { gap + text } else { text.clone() + &gap }
        };
        row.iter().zip(&columns).map(padded).collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    texts.iter().map(line).collect()
}

impl Table {
    pub fn markdown(&self, link: Option<&str>, lang: Locale) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let row = |row: &Vec<Cell>| line(row.iter().map(|cell| escape_markdown(cell.text())).collect());
        let section = |rows: &[Vec<Cell>]| {
            let rule = (0..rows[0].len()).map(|column| if holds_figures(rows, column) { "--:" } else { "---" }.into());
            format!("{}{}{}\n", row(&rows[0]), line(rule.collect()), rows[1..].iter().map(row).collect::<String>())
        };
        // A caption that starts like a list's item must not become one.
        let caption = escape_markdown(&self.caption);
        let mut rest = caption.chars();
        let first =
            rest.next().map(|c| if "+-0123456789 ".contains(c) { format!("&#{};", u32::from(c)) } else { c.into() });
        let tables: String = self.sections().map(section).collect();
        let label = escape_markdown(t!(lang, "Open in Skirmish"));
        let link = link.map(|link| format!("[{label}]({})\n", address(link))).unwrap_or_default();
        format!("{}{}\n\n{tables}{link}", first.unwrap_or_default(), rest.as_str())
    }

    /// The table in BBCode. phpBB has no tables, so the columns are aligned in a code block.
    pub fn bbcode(&self, link: Option<&str>, lang: Locale) -> String {
        let tables = self.sections().map(aligned).collect::<Vec<_>>().join("\n");
        let link = link.map(|link| format!("[url={}]{}[/url]\n", address(link), t!(lang, "Open in Skirmish")));
        let code = if tables.is_empty() { tables } else { format!("[code]\n{tables}[/code]\n") };
        format!("{}\n{code}{}", escape_bbcode(&self.caption), link.unwrap_or_default())
    }
}
