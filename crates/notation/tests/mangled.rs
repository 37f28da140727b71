//! A quick, seeded stand-in for the fuzzers in `fuzz/`, with the same checks.

#[path = "../../../fuzz/checks.rs"]
mod checks;

/// Each sample with a few characters cut, repeated or swapped for troublesome ones.
fn mangled(samples: &'static str) -> impl Iterator<Item = String> {
    let troublesome: Vec<char> = "0919-,.;%&=\"{}[]\\\t\n é\u{feff}".chars().collect();
    let samples: Vec<String> = samples.lines().map(|line| line.replace("\\n", "\n")).collect();
    (0..3000).map(move |seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut text: Vec<char> = random.choice(&samples).unwrap().chars().collect();
        for _ in 0..random.u8(..4) {
            let place = random.usize(..text.len());
            match random.u8(..3) {
                0 => text[place] = *random.choice(&troublesome).unwrap(),
                1 => text.insert(place, text[random.usize(..text.len())]),
                _ => drop(text.remove(place)),
            }
        }
        text.into_iter().collect()
    })
}

#[test]
fn links_and_attributes() {
    for text in mangled(include_str!("../../../fuzz/seeds/link.txt")) {
        checks::link(&text);
        checks::attributes(&text);
    }
}

#[test]
fn pastes() {
    mangled(include_str!("../../../fuzz/seeds/paste.txt")).for_each(|text| checks::paste(&text));
}

#[test]
fn json() {
    mangled(include_str!("../../../fuzz/seeds/json.txt")).for_each(|text| checks::json(&text));
}
