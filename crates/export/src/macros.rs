//! Exports the game's macros for add-ons to call. Each keeps only its rules, so most of them expand to nothing.

use crate::Result;
use skirmish_addon::remove_marks;
use skirmish_import::{drop_names, is_name_list, without_prose};
use skirmish_wml::Node;
use skirmish_wml::preprocess::{File, Preprocessor, Tree};
use std::collections::{BTreeMap, BTreeSet};

const LEVELS: [&str; 4] = ["EASY", "NORMAL", "HARD", "NIGHTMARE"];
const RULE_TAGS: &str = "trait advancement effect attack specials abilities resistance defense movement_costs not";
/// A special or an ability may close its list, add an event, and open the list again.
const SURROUNDINGS: [&[&str]; 3] = [&[], &["abilities"], &["attack", "specials"]];

pub struct Exported {
    /// Where the game defines it.
    pub file: String,
    pub definition: String,
    /// Whether it expands to a part of some markup, of which the rules cannot be picked out.
    pub is_unclear: bool,
}

/// A placeholder for an argument. It is one word, so that it passes through the parser unchanged.
fn token(parameter: &str) -> String {
    format!("ARG0{}0ARG", parameter.replace(|c: char| !c.is_alphanumeric(), "0"))
}

fn expand(reader: &mut Preprocessor, text: String) -> Result<()> {
    reader.clear();
    Ok(reader.read(File { path: "call", text: text.leak() }).map_err(|refusal| format!("{refusal:?}"))?)
}

/// Parses what a call expands to. `None` if that is not complete markup.
fn tags(reader: &mut Preprocessor, call: &str) -> Result<Option<Node>> {
    for around in SURROUNDINGS {
        let opening: String = around.iter().map(|tag| format!("[{tag}]\n")).collect();
        let closing: String = around.iter().rev().map(|tag| format!("\n[/{tag}]")).collect();
        expand(reader, format!("{opening}{call}{closing}"))?;
        let mut markup = reader.markup(&|_, _| true).map_err(|refusal| format!("{refusal:?}"))?;
        if markup.flaws.is_empty() {
            remove_marks(&mut markup.root);
            return Ok(around.iter().try_fold(&markup.root, |node, tag| node.child(tag)).cloned());
        }
    }
    Ok(None)
}

fn rules(name: &str, file: &str, root: &Node) -> Node {
    let is_rule = name.contains("ABILITY") || name.contains("SPECIAL");
    let keeps_keys = name.starts_with("QUANTITY") || file.ends_with("movetypes.cfg");
    let mut rules = without_prose(root);
    rules.retain_keys(|key| keeps_keys || is_name_list(key));
    drop_names(&mut rules);
    rules.children.retain_mut(|child| match &*child.tag {
        "multiplayer_side" => {
            child.retain_keys(|key| ["id", "name", "recruit", "leader", "random_faction"].contains(&key));
            child.children.clear();
            true
        }
        tag => RULE_TAGS.split(' ').any(|own| own == tag) || is_rule && tag != "event" && child.get("id").is_some(),
    });
    rules
}

/// What a call expands to without its prose, and whether that is unclear.
fn body(reader: &mut Preprocessor, name: &str, file: &str, call: &str) -> Result<(String, bool)> {
    if let Some(root) = tags(reader, call)? {
        return Ok((rules(name, file, &root).to_string(), false));
    }
    expand(reader, call.to_owned())?;
    let text = reader.text();
    let (word, first) = (text.trim(), text.trim().split(['"', '\n', '~', '(']).next().unwrap_or_default());
    Ok(if word.parse::<f64>().is_ok() || word.starts_with("ARG0") && !word.contains(|c: char| !c.is_alphanumeric()) {
        (word.to_owned(), false)
    } else if first.starts_with('[') || first.contains('=') || word.contains("[/") {
        (String::new(), true)
    } else {
        // A name, a picture or a sentence. It must still be a value, in case a plus precedes it.
        ("\"\"".to_owned(), false)
    })
}

fn export(reader: &mut Preprocessor, name: &str) -> Result<Exported> {
    let own = reader.macros().find(|(own, _)| *own == name).map(|(_, own)| own);
    let file = own.map_or(name, |own| own.file.path).to_owned();
    let parameters: Vec<String> = own.iter().flat_map(|own| &own.parameters).map(|&word| word.to_owned()).collect();
    let optional: Vec<(String, String)> =
        own.iter().flat_map(|own| own.optional_parameters()).map(|(word, usual)| (word.into(), usual.into())).collect();
    let arguments = parameters.iter().map(|word| format!(" {}", token(word)));
    let arguments: String =
        arguments.chain(optional.iter().map(|(word, _)| format!(" {word}={}", token(word)))).collect();
    let (mut body, is_unclear) = body(reader, name, &file, &format!("{{{name}{arguments}}}"))?;
    let mut head = format!("#define {name}");
    if !["", "\"\""].contains(&&body[..]) {
        head.extend(parameters.iter().map(|word| format!(" {word}")));
    }
    for (word, usual) in optional.iter().filter(|(word, _)| body.contains(&token(word))) {
        head += &format!("\n#arg {word}\n{usual}#endarg");
    }
    for word in parameters.iter().chain(optional.iter().map(|(word, _)| word)) {
        body = body.replace(&token(word), &format!("{{{word}}}"));
    }
    Ok(Exported { file, definition: format!("{head}\n{body}#enddef\n"), is_unclear })
}

/// Reads `text`, and exports the macros of the files that `is_wanted` picks. Each of `files` is exported as a macro.
pub fn export_all(
    tree: &Tree,
    text: &str,
    defines: &[&str],
    is_wanted: impl Fn(&str) -> bool,
    files: &[&str],
) -> Result<BTreeMap<String, Exported>> {
    let mut game_files = tree;
    let mut reader = Preprocessor::new(&mut game_files);
    defines.iter().for_each(|symbol| reader.define(symbol));
    reader.read(File { path: "start", text }).map_err(|refusal| format!("{refusal:?}"))?;
    let wanted = reader.macros().filter(|(_, own)| is_wanted(own.file.path)).map(|(name, _)| name);
    let names: Vec<&str> = wanted.chain(files.iter().copied()).collect();
    names.into_iter().map(|name| Ok((name.to_owned(), export(&mut reader, name)?))).collect()
}

/// Defines what the game does before it reads its own files.
pub fn preamble(version: &str) -> String {
    format!("#define WESNOTH_VERSION\n{version}#enddef\n")
}

/// The text of `data/macros.cfg`.
pub fn core(tree: &Tree, version: &str) -> Result<String> {
    let text = preamble(version) + "{themes/}{core/}{game_config.cfg}";
    let factions: Vec<_> = tree.starting_with("multiplayer/factions/".into()).map(|file| file.path).collect();
    let is_wanted = |path: &str| !["", "start"].contains(&path);
    let levels: Vec<_> =
        LEVELS.iter().map(|level| export_all(tree, &text, &[level], is_wanted, &factions)).collect::<Result<_>>()?;
    let mut all = preamble(version);
    for name in levels.iter().flat_map(BTreeMap::keys).collect::<BTreeSet<_>>() {
        let definitions: Vec<_> = levels.iter().map(|level| level.get(name).map(|own| &own.definition)).collect();
        match definitions[..] {
            [Some(first), ..] if definitions.iter().all(|own| *own == Some(first)) => all += first,
            _ => all.extend(
                LEVELS
                    .iter()
                    .zip(definitions)
                    .filter_map(|(level, own)| Some(format!("#ifdef {level}\n{}#endif\n", own?))),
            ),
        }
    }
    Ok(all)
}
