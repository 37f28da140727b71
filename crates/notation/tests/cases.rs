//! The case files of `tests/cases`, through the same JSON that the JavaScript functions read and write.

use serde_json::{Value, json};
use skirmish_combat::Error;
use skirmish_notation::json::{Function, Loaded};

const COUNTS: [&str; 6] = ["weapon", "damage", "strikes", "toHit", "maxHp", "maxXp"];

fn call(name: &str, request: &Value) -> Result<Value, Error> {
    let function: Function = serde_json::from_value(name.into()).unwrap();
    let loaded = Loaded::new(skirmish_data::core_rules());
    Ok(serde_json::from_str(&function.call(&request.to_string(), &loaded)?).unwrap())
}

fn allowance(chance: f64, case: &Value) -> f64 {
    match case["fights"].as_f64().map(|fights| (fights, (chance * (1.0 - chance) / fights).sqrt())) {
        Some((fights, spread)) if spread > 0.0 => 5.0 * spread + 3.0 / fights,
        _ => case["tolerance"].as_f64().unwrap_or(1e-9),
    }
}

/// The places at which `got` departs from `wanted`.
fn departures(got: &Value, wanted: &Value, case: &Value, key: &str) -> Vec<String> {
    let is_same = match (got, wanted) {
        (Value::Number(got), Value::Number(wanted)) if !COUNTS.contains(&key) => {
            let (got, wanted) = (got.as_f64().unwrap(), wanted.as_f64().unwrap());
            (got - wanted).abs() <= allowance(got, case)
        }
        (Value::Array(got), Value::Array(wanted)) if got.len() == wanted.len() => {
            return got.iter().zip(wanted).flat_map(|(got, wanted)| departures(got, wanted, case, key)).collect();
        }
        (Value::Object(got), Value::Object(wanted)) => {
            let absent = if key == "hp" { json!(0) } else { Value::Null };
            let names = wanted.keys().chain(got.keys().filter(|_| key == "hp"));
            let compare = |name: &String| {
                departures(got.get(name).unwrap_or(&absent), wanted.get(name).unwrap_or(&absent), case, name)
            };
            return names.flat_map(compare).collect();
        }
        _ => got == wanted,
    };
    if is_same { Vec::new() } else { vec![format!("{key}: {got}, not {wanted}")] }
}

/// A plan's steps, played as an assault, must reach the chance that it claims.
fn replay(plan: &Value, case: &Value) -> Vec<String> {
    let mut request = case["request"].clone();
    let attack = |step: &Value| {
        let mut attacker = request["attackers"][step["attacker"].as_u64().unwrap() as usize - 1].clone();
        attacker["weapon"] = step["weapon"].clone();
        attacker
    };
    request["attackers"] = plan["steps"].as_array().unwrap().iter().map(attack).collect();
    departures(&call("assault", &request).unwrap()["kill"], &plan["kill"], case, "replayed kill")
}

fn faults(case: &Value) -> Vec<String> {
    let name = case["call"].as_str().unwrap();
    match (call(name, &case["request"]), case.get("error")) {
        (Ok(got), None) => {
            let replayed = if name == "plan" { replay(&got, case) } else { Vec::new() };
            [departures(&got, &case["expect"], case, "result"), replayed].concat()
        }
        (Ok(_), Some(_)) => vec!["no error".to_owned()],
        (Err(error), None) => vec![error.to_string()],
        (Err(error), Some(wanted)) => {
            departures(&json!({"field": error.field, "suggestion": error.suggestion}), wanted, case, "error")
        }
    }
}

#[test]
fn every_case_gets_its_answer() {
    let (mut count, mut found) = (0, Vec::new());
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/cases")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "jsonl") {
            for (line, number) in std::fs::read_to_string(&path).unwrap().lines().zip(1..) {
                let faults = faults(&serde_json::from_str(line).unwrap());
                found.extend(faults.iter().map(|fault| format!("{}:{number}: {fault}", path.display())));
                count += 1;
            }
        }
    }
    assert!(count > 700, "only {count} cases were found");
    assert_eq!(found, Vec::<String>::new());
}
