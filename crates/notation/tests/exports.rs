use skirmish_notation::export::{Cell, Table, div, template_call};
use skirmish_text::Locale;

fn named(name: &str) -> Vec<(String, String)> {
    vec![("attacker".into(), "Mage".into()), ("attacker-name".into(), name.into())]
}

#[test]
fn a_name_stays_text_in_a_template_call_and_a_div() {
    assert_eq!(
        template_call(&named("a|b}} ~~~"), "https://example.org/~~~|/"),
        "{{Skirmish|link=https://example.org/%7E%7E%7E%7C/#attacker=Mage&attacker-name=a%7Cb%7D%7D+%7E%7E%7E}}"
    );
    assert!(div(&named("\"><b>"), "/", "<i>").starts_with(
        r#"<div class="skirmish" data-attacker="Mage" data-attacker-name="&#34;&#62;&#60;b&#62;">&#60;i&#62;</div>"#
    ));
}

#[test]
fn a_name_stays_text_in_a_table() {
    let row = |name: &str| vec![Cell::Text(name.to_owned()), Cell::Figure("-1.5".to_owned())];
    let table = Table { caption: "[[x]]".to_owned(), rows: vec![row("Name"), row("=1+1"), row("a|b,\"c\"\n")] };
    assert_eq!(table.csv(), "Name,-1.5\r\n'=1+1,-1.5\r\n\"a|b,\"\"c\"\"\n\",-1.5\r\n");
    assert_eq!(
        table.wikitext(),
        "{| class=\"wikitable sortable\"\n|+ &#91;&#91;x&#93;&#93;\n! Name !! -1.5\n|-\n| &#61;1+1 || -1.5\n|-\n\
         | a&#124;b,&#34;c&#34;  || -1.5\n|}\n"
    );
}

fn in_sections(caption: &str, name: &str) -> Table {
    let text = |text: &str| Cell::Text(text.to_owned());
    let rows = vec![
        vec![text("Unit"), text("HP")],
        vec![text(name), Cell::Figure("7".to_owned())],
        vec![text("矛兵"), Cell::Figure("-1.5".to_owned())],
        Vec::new(),
        vec![text("Weapon")],
        vec![text("Spear")],
    ];
    Table { caption: caption.to_owned(), rows }
}

#[test]
fn a_name_stays_text_in_markdown() {
    assert_eq!(
        in_sections("1. *Odds*: <b>", "a|`b`\n").markdown(Some("https://example.org/#a=(b)"), Locale::ENGLISH),
        "&#49;. &#42;Odds&#42;: &#60;b&#62;\n\n\
         | Unit | HP |\n| --- | --: |\n| a&#124;&#96;b&#96;  | 7 |\n| 矛兵 | -1.5 |\n\n\
         | Weapon |\n| --- |\n| Spear |\n\n\
         [Open in Skirmish](https://example.org/#a=%28b%29)\n"
    );
}

#[test]
fn a_name_stays_text_in_bbcode_and_columns_line_up() {
    assert_eq!(
        in_sections("[b]", "[/code]").bbcode(Some("https://example.org/#a=]"), Locale::ENGLISH),
        "[\u{200b}b]\n[code]\nUnit       HP\n[\u{200b}/code]     7\n矛兵     -1.5\n\nWeapon\nSpear\n[/code]\n\
         [url=https://example.org/#a=%5D]Open in Skirmish[/url]\n"
    );
}

#[test]
fn each_section_is_a_wiki_table() {
    assert_eq!(in_sections("Caption", "Mage").wikitext().matches("{| class").count(), 2);
}
