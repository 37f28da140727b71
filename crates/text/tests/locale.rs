use skirmish_text::{Language, Locale, Message, Named, Problem, capitalized, message, t};

/// A language file with its hashes spelt out, so that a change to them fails here as well as in the browser.
fn polish() -> Locale {
    let plurals: String = (0..200)
        .map(|n| match n {
            1 => '0',
            _ if (2..=4).contains(&(n % 10)) && !(12..=14).contains(&(n % 100)) => '1',
            _ => '2',
        })
        .collect();
    let file = format!(
        "skirmish-names 1\n[units]\nMage\tMag\n[conventions]\ntag\tpl\ndecimal mark\t,\ngroup mark\t \n\
         least grouped\t10000\npercent\t# %\nplurals\t{plurals}\n[messages]\n\
         b76f4b9\t{{target}} ← {{name}}\n8eddcc07\t{{n}} runda\t{{n}} rundy\t{{n}} rund\n974a3051\tPodaj jednostkę.\n"
    );
    Language::read("pl", &file).unwrap().into()
}

#[test]
fn a_count_picks_its_form() {
    let lang = polish();
    let told = [1, 2, 5, 12, 22, 101, 1_000_003].map(|n: u64| t!(lang, "{n} round" | "{n} rounds", n = n));
    assert_eq!(told, ["1 runda", "2 rundy", "5 rund", "12 rund", "22 rundy", "101 rund", "1 000 003 rundy"]);
}

#[test]
fn figures_follow_the_language() {
    let lang = polish();
    assert_eq!([1480.5, -14800.0].map(|value| lang.number(value)), ["1480,5", "−14 800"]);
    assert_eq!([0.216, 1e-9].map(|odds| lang.chance(odds)), ["21,6 %", "<0,1 %"]);
}

#[test]
fn what_is_not_translated_is_in_english_until_the_rest_comes() {
    let lang = polish();
    assert_eq!((t!(lang, "healer^None"), lang.missing_file().as_deref()), ("None", Some("messages/pl.txt")));
    lang.complete("[messages]\nd04e51e8\tBrak\n");
    assert_eq!((t!(lang, "healer^None"), lang.missing_file()), ("Brak", None));
    assert_eq!(t!(lang, "{n} turn" | "{n} turns", n = 2), "2 turns");
}

#[test]
fn a_language_with_only_names_has_english_words_and_figures() {
    let lang = Locale::from(Language::read("it", "skirmish-names 1\n[units]\nMage\tMago\n").unwrap());
    assert_eq!((lang.name(Named::Unit, "Mage"), lang.tag(), lang.missing_file()), ("Mago", "en", None));
    assert_eq!(lang.number(1480.5), "1,480.5");
}

#[test]
fn a_value_is_never_a_template() {
    assert_eq!(t!(polish(), "{name} hits {target}", name = "{target}", target = "a^b }{"), "a^b }{ ← {target}");
}

#[test]
fn a_problem_is_in_english_for_programs_and_translated_for_the_page() {
    let error = Problem::NeedsUnit.at("unit");
    assert_eq!((&error.problem[..], &error.kind.words(polish())[..]), ("Needs a unit.", "Podaj jednostkę."));
}

#[test]
fn a_stored_message_is_worded_for_its_reader() {
    let note = message!("{name} hits {target}", name = "A\u{1f}B", target = 7).about("Mage");
    let stored = Message::from(note.as_stored());
    assert_eq!([stored.to_string(), stored.words(polish())], ["Mage: A B hits 7", "Mag: 7 ← A B"]);
    assert_eq!(Message::from("A plain {sentence}.").words(polish()), "A plain {sentence}.");
}

#[test]
fn a_strangers_message_cannot_grow_without_bound() {
    let forged = Message::new(&"{a}".repeat(100_000), "a", &[&"x".repeat(100_000)]);
    assert!(forged.limited().to_string().len() < 400);
}

#[test]
fn other_scripts_are_capitalized_too() {
    assert_eq!(
        ["копьё", "épée", "żądło", "Axe", "ßa", "iron", "矛"].map(capitalized),
        ["Копьё", "Épée", "Żądło", "Axe", "SSa", "Iron", "矛"]
    );
}
