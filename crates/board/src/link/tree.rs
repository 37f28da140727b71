//! Markup as JSON.

use crate::{Problem, without_prose};
use serde::{Deserialize, Serialize};
use skirmish_wml::Node;
use std::collections::BTreeMap;

/// What the JSON reader follows, at two levels a tag.
const MAX_DEPTH: usize = 60;
const SCRIPTS: [&str; 3] = ["event", "lua", "ai"];

/// A tag, its keys and its children.
#[derive(Serialize, Deserialize)]
pub struct Tree(String, BTreeMap<String, String>, Vec<Tree>);

impl Tree {
    pub fn of(node: &Node) -> Result<Self, Problem> {
        Self::within(node, MAX_DEPTH).ok_or(Problem::LinkTooLarge)
    }

    fn within(node: &Node, depth: usize) -> Option<Self> {
        let keys = node.pairs().map(|(key, value)| (key.to_owned(), value.to_owned())).collect();
        let children = node.children.iter().map(|child| Self::within(child, depth.checked_sub(1)?));
        Some(Self(node.tag.to_string(), keys, children.collect::<Option<_>>()?))
    }
}

impl From<Tree> for Node {
    fn from(Tree(tag, keys, children): Tree) -> Self {
        let mut node = Self::new(&tag);
        keys.iter().for_each(|(key, value)| node.set(key, value));
        node.children = children.into_iter().map(Self::from).collect();
        node
    }
}

pub fn tag(name: &str, keys: &[(&str, &dyn ToString)]) -> Node {
    let mut node = Node::new(name);
    keys.iter().for_each(|(key, value)| node.set(key, &value.to_string()));
    node
}

/// Without prose or scripts.
pub fn bare(node: &Node) -> Node {
    fn strip(node: &mut Node) {
        node.children.retain(|child| !SCRIPTS.contains(&&*child.tag));
        node.children.iter_mut().for_each(strip);
    }
    let mut node = without_prose(node);
    strip(&mut node);
    node
}

/// A node and all inside it.
pub fn walk(root: &Node) -> impl Iterator<Item = &Node> {
    let mut open = vec![root];
    std::iter::from_fn(move || open.pop().inspect(|node| open.extend(&node.children)))
}
