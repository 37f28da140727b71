use skirmish_notation::export::{Cell, Table, div, template_call};

fn named(name: &str) -> Vec<(String, String)> {
    vec![("attacker".into(), "Mage".into()), ("attacker-name".into(), name.into())]
}

#[test]
fn a_name_stays_text_in_a_template_call_and_a_div() {
    assert_eq!(
        template_call(&named("a|b}} ~~~")),
        "{{Skirmish|attacker=Mage|attacker-name=a&#124;b&#125;&#125; &#126;&#126;&#126;}}"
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
        "{| class=\"wikitable sortable\"\n|+ &#91;&#91;x&#93;&#93;\n! Name !! -1.5\n|-\n| &#61;1+1 || -1.5\n|-\n| a&#124;b,&#34;c&#34;  || -1.5\n|}\n"
    );
}
