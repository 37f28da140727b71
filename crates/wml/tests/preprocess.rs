use skirmish_wml::Node;
use skirmish_wml::decode;
use skirmish_wml::preprocess::{Excess, FlawKind, Markup, Preprocessor, Refusal, Tree};

/// Reads the first of the files.
fn read_all(files: &[(&str, &str)]) -> Result<Markup, Refusal> {
    let tree = Tree(files.iter().map(|(path, text)| ((*path).to_owned(), decode(text.as_bytes()).text)).collect());
    let mut shelf = &tree;
    let mut reader = Preprocessor::new(&mut shelf);
    reader.define("NORMAL");
    reader.read(tree.file(files[0].0).unwrap())?;
    reader.markup(&|_, tag| tag != "skipped")
}

fn read(text: &str) -> Markup {
    read_all(&[("a.cfg", text)]).unwrap()
}

fn shown(markup: &Markup) -> String {
    fn clean(node: &mut Node) {
        node.retain_keys(Markup::is_written);
        node.children.iter_mut().for_each(clean);
    }
    let mut root = markup.root.clone();
    clean(&mut root);
    root.to_string().trim().replace('\n', " ")
}

#[track_caller]
fn check(text: &str, expected: &str) {
    let markup = read(text);
    assert_eq!((&shown(&markup)[..], &markup.flaws[..]), (expected, &[][..]));
}

#[track_caller]
fn check_flawed(text: &str, expected: &str, line: usize, kind: FlawKind) {
    let markup = read(text);
    let flaw = &markup.flaws[0];
    assert_eq!((&shown(&markup)[..], flaw.place.line, &flaw.kind), (expected, line, &kind));
}

const PAIR: &str = "#define PAIR A B\na={A}\nb={B}\n#enddef\n";

#[test]
fn arguments_are_bare_quoted_or_in_brackets() {
    check(&format!("{PAIR}{{PAIR 1 2}}"), "a=1 b=2");
    check(&format!("{PAIR}{{PAIR \"x y\" (_ \"f^z)\")}}"), "a=\"x y\" b=\"z)\"");
    check(&format!("{PAIR}{{PAIR ()(two words)}}"), "a= b=\"two words\"");
    check(&format!("{PAIR}{{PAIR # why\n  1\n  <<{{raw}} #>>}}"), "a=1 b=\"{raw} #\"");
}

#[test]
fn optional_arguments_have_defaults_that_see_the_others() {
    let text = "#define M A\n#arg B\n{A}0#endarg\n#deprecated 1 Old.\nx={A},{B}\n#enddef\n";
    check(&format!("{text}{{M 1}}"), "x=1,10");
    check(&format!("{text}{{M 1 B=7}}"), "x=1,7");
    check(&format!("{text}{{M 1 (B=7 8)}}"), "x=\"1,7 8\"");
}

#[test]
fn macros_build_names_and_arguments_hide_macros() {
    check("#define HP_2\n40#enddef\n#define OF N\n{HP_{N}}#enddef\nhp={OF 2}", "hp=40");
    check("#define A\n1#enddef\n#define M A\n{A}#enddef\nx={M 2}{A}", "x=21");
    check("#define A\n1#enddef\nx=\"#{A}{LEFT_BRACE}\"", "x=\"#1{\"");
    check("#define A\n\"a\"#enddef\nx={A}{A}", "x=aa");
}

#[test]
fn conditions_nest() {
    check("#ifdef NORMAL\n#ifndef NORMAL\na=1\n#else\nb=2\n#endif\n#else\n{MISSING}\n#error no\n#endif", "b=2");
    check("#ifdef HARD\n#define NORMAL\n#enddef\n#undef NORMAL\n#endif\n#ifdef NORMAL\na=1\n#endif", "a=1");
    check("#undef NORMAL\n#ifdef NORMAL\na=\"#endif\"\n#endif", "");
    check("#ifhave ./a.cfg\na=1\n#endif\n#ifnhave b.cfg\nb=1\n#endif", "a=1 b=1");
    for (test, holds) in [("> 1.9", true), (">= 1.18.0", true), ("< 1.18+dev", true), ("!= 1.18", false)] {
        check(&format!("#define V\n1.18#enddef\n#ifver V {test}\na=1\n#endif"), if holds { "a=1" } else { "" });
    }
}

/// The expected results are those of `wesnoth --preprocess`.
#[test]
fn the_games_oddities_are_kept() {
    let wrap = "#define M A\n[m]\n{A}\n[/m]\n#enddef\n";
    check(&format!("{wrap}{{M (\na=1\n#ifdef NORMAL\nb=2\n#endif\nd=4\n)}}"), "[m] a=1 d=4 [/m]");
    check(&format!("{wrap}{{M\n#ifdef NORMAL\na=1\nb=2\n#endif\n}}"), "[m] a=1 b=2 [/m]");
    check("x=a _b  c (d , e + f _ g é h +5", "x=\"a _b c(d,e f_géh 5\"");
    check("x,y=\"1,2\",3,4", "x=1,2 y=3,4");
}

#[test]
fn a_plus_reopens_the_last_such_tag() {
    check("[a]\nx=1\n[/a][a]\nx=2\n[/a][b][/b][+a]\nx=3\n[c][/c][/a]", "[a] x=1 [/a] [a] x=3 [c] [/c] [/a] [b] [/b]");
    check("[+a][/a][skipped][a][/a][/skipped]", "[a] [/a]");
}

#[test]
fn folders_are_read_in_the_games_order() {
    let names = ["_final.cfg", "b.cfg", "A.cfg", "_initial.cfg", "c/_main.cfg", "c/x.cfg", "d/x.cfg", "e.txt"];
    let paths = names.map(|name| format!("~add-ons/X/units/{name}"));
    let files = paths.iter().map(|path| (&path[..], "\u{feff}[f]\r\np=\"{CURRENT_FILE}\"\r\n[/f]"));
    for include in ["{./units}", "{~add-ons/X/units/}"] {
        let files: Vec<_> = [("~add-ons/X/_main.cfg", include)].into_iter().chain(files.clone()).collect();
        let root = read_all(&files).unwrap().root;
        let order: Vec<_> = root.children.iter().map(|file| &file.text("p")["~add-ons/X/units/".len()..]).collect();
        assert_eq!(order, ["_initial.cfg", "A.cfg", "b.cfg", "c/_main.cfg", "_final.cfg"]);
    }
}

#[test]
fn flaws_have_their_lines_and_the_rest_is_read() {
    use FlawKind::*;
    check_flawed("a=1\nb=\"x\"+{GONE}\nc=3", "a=1 b=x c=3", 2, Missing("GONE".into()));
    check_flawed(&format!("{PAIR}{{PAIR 1}}"), "a=1 b=", 5, Arguments { name: "PAIR".into(), expected: 2, given: 1 });
    check_flawed("a=1\n{OPEN x\nb=2", "a=1 b=2", 2, Unclosed("{".into()));
    check_flawed("#ifdef NORMAL\na=1", "a=1", 1, Unclosed("#if".into()));
    check_flawed("a=1\n#endif", "a=1", 2, Stray("#endif".into()));
    check_flawed("# one\n\n#error Too old\na=1", "a=1", 3, Raised("Too old".into()));
    check_flawed("# one\n[a]\nwhat is this\nx=1\n[/a]", "[a] x=1 [/a]", 3, NotMarkup);
    check_flawed("[a]\n[b]\n[/a]\n[c][/c]", "[a] [b] [/b] [/a] [c] [/c]", 2, Unclosed("[b]".into()));
    check_flawed("[a][/b][/a]", "[a] [/a]", 1, Stray("[/b]".into()));
    let expected = "[unit_type] [/unit_type] [unit_type] [/unit_type]";
    check_flawed("[unit_type]\n[unit_type][/unit_type]", expected, 1, Unclosed("[unit_type]".into()));
}

#[test]
fn a_flaw_follows_its_argument_into_its_tag() {
    let markup = read("#define M A\n[a][/a][b]\n{A}\n[/b]\n#enddef\n{M {GONE}}");
    let counts: Vec<_> = markup.root.children.iter().map(|tag| markup.flaws_in(tag).count()).collect();
    assert_eq!(counts, [0, 1]);
}

#[test]
fn a_costly_macro_follows_its_arguments_and_new_definitions() {
    let costly = format!("#define V\n1#enddef\n#define M A\n#{}\n{{A}}={{V}}\n#enddef\n", " ".repeat(20_000));
    check(&format!("{costly}{{M a}}{{M b}}[t]\n{{M b}}[/t]\n#define V\n2#enddef\n{{M b}}"), "a=1 b=2 [t] b=1 [/t]");
}

#[test]
fn excesses_are_refused_by_name() {
    let refused = |text: &str| read_all(&[("a.cfg", text)]).map(drop).map_err(|refusal| (refusal.excess, refusal.name));
    let chain = |length: usize, body: &dyn Fn(usize) -> String| -> String {
        (1..=length).map(|number| format!("#define M{number} X\n{}#enddef\n", body(number - 1))).collect()
    };
    let deep =
        |length| format!("#define M0 X\n#enddef\n{}{{M{length} 1}}", chain(length, &|next| format!("{{M{next} 1}}")));
    assert_eq!(refused(&deep(99)), Ok(()));
    assert_eq!(refused(&deep(100)), Err((Excess::Depth, "M100".into())));
    assert_eq!(refused("#define A\n{B}{B}#enddef\n#define B\n{A}#enddef\n{A}"), Err((Excess::Loop, "A".into())));
    assert_eq!(refused("{./a.cfg}"), Err((Excess::Loop, "a.cfg".into())));
    let doubling = chain(40, &|next| format!("{{M{next} ({{X}}{{X}})}}"));
    assert_eq!(refused(&format!("{doubling}{{M40 x}}")), Err((Excess::Size, "M40".into())));
    let idle = chain(40, &|next| format!("{{M{next} a}}{{M{next} b}}"));
    let base = format!("#define M0 X\n#enddef\n#define M1 X\n{{M0 {}}}#enddef\n", "{M0}".repeat(3));
    assert_eq!(refused(&format!("{idle}{base}{{M40 x}}")), Err((Excess::Work, "M40".into())));
    assert_eq!(refused(&"{".repeat(1000)), Err((Excess::Depth, "a.cfg".into())));
    assert_eq!(refused(&"[a]".repeat(201)), Err((Excess::TagDepth, "a".into())));
}
