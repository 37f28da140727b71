use skirmish_wml::formula::{Formula, Host, Value};
use skirmish_wml::{Fault, parse};

#[test]
fn values_are_joined_and_read_back() {
    let root =
        parse("a=_\"female^x \"\"y\"\"\" +\n#textdomain z\n\"!\"\nb= two  words # note\nc=<<\"raw\">>\nb=two words")
            .unwrap();
    assert_eq!(root.pairs().collect::<Vec<_>>(), [("a", "x \"y\"!"), ("b", "two words"), ("c", "\"raw\"")]);
    assert_eq!(parse(&root.to_string()), Ok(root));
}

#[test]
fn faults_are_told_apart() {
    let faults = ["[a]", "a=\"b", "[a][/b]", "{MACRO}", &"[a]".repeat(201)].map(|text| parse(text).unwrap_err().fault);
    assert_eq!(faults, [Fault::CutShort, Fault::CutShort, Fault::Unbalanced, Fault::Unexpected, Fault::TooDeep]);
}

#[test]
fn merging_is_by_position() {
    let mut base = parse("[a]\nx=1\n[/a][a]\nx=2\n[/a]").unwrap();
    base.merge(&parse("[a]\n__remove=yes\n[/a][a]\ny=3\n[/a][b][/b]").unwrap());
    assert_eq!(base, parse("[a]\nx=2\ny=3\n[/a][b][/b]").unwrap());
}

struct Level;

impl Host for Level {
    type Object = ();

    fn name(&self, name: &str) -> Option<Value<()>> {
        (name == "level").then_some(Value::Int(3))
    }

    fn field(&self, _: &(), _: &str) -> Option<Value<()>> {
        None
    }

    fn call(&self, _: &str, _: &[Value<()>]) -> Option<Value<()>> {
        None
    }
}

#[test]
fn formulas_follow_the_games_grammar() {
    let value = |text| Formula::parse(text).and_then(|formula| formula.evaluate(&Level)).ok();
    assert_eq!(value("25 * (level - x) / 4 where x = 1"), Some(Value::Int(12)));
    assert_eq!(value("level / 2.0"), Some(Value::Decimal(1500)));
    assert_eq!(value("not 1 and 0"), Some(Value::Int(1)));
    assert_eq!(value("if(level in [1, 2], 5, max(-1, 7))"), Some(Value::Int(7)));
    assert_eq!([value("1 / 0"), value("rank"), value("2 +")], [None, None, None]);
}
