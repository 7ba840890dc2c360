//! What a node with no `save_id` is called in a save.
//!
//! Its path serves, unless Godot made part of it up: `@CharacterBody3D@7` is another number in
//! the next run. Nodes whose paths differ only in such parts form a series, and are numbered in
//! the order that they came, as `/root/Level/@soldier@/Private#3`.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use godot::prelude::*;

use crate::tree;

#[derive(Default)]
struct Series {
    /// Those that still exist. Numbering starts again once there are none.
    numbers: HashMap<InstanceId, u32>,
    last_number: u32,
    has_made_up_names: bool,
    /// The digests of the saves that were written with this numbering.
    saves: HashSet<u64>,
}

#[derive(Default)]
pub struct SaveNames {
    /// By the path that their nodes have in common.
    series: HashMap<String, Series>,
}

/// The names by which to load a save.
#[derive(Default)]
pub struct Matches {
    pub names: HashMap<InstanceId, String>,
    /// A node of each series that may have been matched wrongly.
    pub guessed: Vec<InstanceId>,
}

impl SaveNames {
    /// Numbers a node, if it is or may become one of a series. Gives the series and the number.
    pub fn enrol(&mut self, node: &Gd<Node>) -> Option<(String, u32)> {
        let (path, shared) = (node.get_path().to_string(), shared_path(node));
        if shared == path {
            return None;
        }
        let series = self.series.entry(shared.clone()).or_default();
        let id = node.instance_id();
        if !series.numbers.contains_key(&id) {
            if !series.numbers.keys().any(|&other| is_staying(other)) {
                *series = Series::default();
            }
            series.last_number += 1;
            series.numbers.insert(id, series.last_number);
        }
        series.has_made_up_names |= path.contains('@');
        Some((shared, series.numbers[&id]))
    }

    /// Forgets nodes that no longer exist.
    pub fn prune(&mut self) {
        self.series.retain(|_, series| {
            series.numbers.retain(|id, _| id.lookup_validity());
            !series.numbers.is_empty()
        });
    }

    /// The names of those among `nodes` whose paths will not do.
    pub fn numbered(&mut self, nodes: &[Gd<Node>]) -> HashMap<InstanceId, String> {
        let mut all = self.sort_into_series(nodes);
        all.retain(|shared, _| self.series[shared].has_made_up_names);
        let named = all.iter().flat_map(|(shared, members)| {
            (members.iter()).map(move |(number, node)| (node.instance_id(), name(shared, *number)))
        });
        named.collect()
    }

    /// Remembers a save, so that loading it here again needs no guessing.
    pub fn note_save(&mut self, text: &str) {
        let numbered = (self.series.values_mut()).filter(|series| series.has_made_up_names);
        let mut known = None;
        for series in numbered {
            (series.saves).insert(*known.get_or_insert_with(|| digest(text)));
        }
    }

    /// Pairs nodes with the names in a save, which are `saved`. One that is left out goes
    /// by its path.
    pub fn match_up(&mut self, nodes: &[Gd<Node>], text: &str, saved: &[String]) -> Matches {
        let mut matches = Matches::default();
        if !saved.iter().any(|name| name.contains('@')) {
            return matches;
        }
        // A game may free its soldiers, spawn new ones and load, all in one frame.
        let (nodes, doomed): (Vec<_>, Vec<_>) =
            (nodes.iter().cloned()).partition(|node| is_staying(node.instance_id()));
        for node in doomed {
            let name = format!("{} (freed)", node.get_path());
            matches.names.insert(node.instance_id(), name);
        }
        let digest = digest(text);
        for (shared, members) in self.sort_into_series(&nodes) {
            let number =
                |name: &String| name.strip_prefix(&shared)?.strip_prefix('#')?.parse().ok();
            let numbers: BTreeSet<u32> = saved.iter().filter_map(number).collect();
            let Some(first) = members.values().next().filter(|_| !numbers.is_empty()) else {
                continue;
            };
            let is_sure =
                self.series[&shared].saves.contains(&digest) || members.keys().eq(&numbers);
            // As many as were saved: the game has spawned the survivors again, in their order.
            let numbers: Vec<u32> = match !is_sure && numbers.len() == members.len() {
                true => numbers.into_iter().collect(),
                false => members.keys().copied().collect(),
            };
            let ids = members.values().map(Gd::instance_id);
            (matches.names).extend(ids.zip(numbers.into_iter().map(|n| name(&shared, n))));
            matches
                .guessed
                .extend((!is_sure).then(|| first.instance_id()));
        }
        match_made_up_paths(&nodes, saved, &mut matches);
        matches
    }

    fn sort_into_series(
        &mut self,
        nodes: &[Gd<Node>],
    ) -> BTreeMap<String, BTreeMap<u32, Gd<Node>>> {
        let mut all: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
        for node in nodes {
            if let Some((shared, number)) = self.enrol(node) {
                all.entry(shared).or_default().insert(number, node.clone());
            }
        }
        all
    }
}

fn name(shared: &str, number: u32) -> String {
    format!("{shared}#{number}")
}

fn digest(text: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(text)
}

fn is_staying(id: InstanceId) -> bool {
    tree::node(id).is_some_and(|node| {
        !(tree::ancestors(&node).chain([node])).any(|node| node.is_queued_for_deletion())
    })
}

/// A node's path, with its scene or class in place of each name that depends on who came first.
fn shared_path(node: &Gd<Node>) -> String {
    let part = |node: Gd<Node>| {
        let name = GString::from(&node.get_name());
        let scene = node.get_scene_file_path().get_file().get_basename();
        // The first copy of a scene keeps the scene's own name, and any later copy may inherit it.
        let is_plain_copy = || {
            node.get_owner().is_none()
                && name.to_snake_case() == scene.to_snake_case()
                && node.get_parent().and_then(|it| it.get_parent()).is_some()
        };
        match (name.begins_with("@"), scene.is_empty()) {
            (true, true) => format!("/@{}@", node.get_class()),
            (is_made_up, false) if is_made_up || is_plain_copy() => format!("/@{scene}@"),
            _ => format!("/{name}"),
        }
    };
    let lineage = std::iter::once(node.clone()).chain(tree::ancestors(node));
    let parts: Vec<String> = lineage.map(part).collect();
    parts.into_iter().rev().collect()
}

/// Release 0.1.0 saved made-up paths as they were. Their numbers still tell who came first.
fn match_made_up_paths(nodes: &[Gd<Node>], saved: &[String], matches: &mut Matches) {
    #[derive(Default)]
    struct Group<'a> {
        saved: BTreeMap<Vec<u64>, &'a String>,
        present: BTreeMap<Vec<u64>, &'a Gd<Node>>,
    }
    let mut groups: BTreeMap<String, Group> = BTreeMap::new();
    for name in saved {
        if let Some((shared, serials)) = split_serials(name) {
            groups
                .entry(shared)
                .or_default()
                .saved
                .insert(serials, name);
        }
    }
    for node in nodes {
        if let Some((shared, serials)) = split_serials(&node.get_path().to_string())
            && let Some(group) = groups.get_mut(&shared)
        {
            group.present.insert(serials, node);
        }
    }
    for Group { saved, present } in groups.into_values() {
        let ids = present.values().map(|node| node.instance_id());
        matches.guessed.extend(ids.clone().next());
        if saved.len() == present.len() {
            matches.names.extend(ids.zip(saved.into_values().cloned()));
        } else if !saved.keys().all(|serials| present.contains_key(serials)) {
            // A path that is the same by chance would be another man's.
            let names = present
                .values()
                .map(|node| format!("{} (new)", node.get_path()));
            matches.names.extend(ids.zip(names));
        }
    }
}

/// A path without the numbers that Godot made up, and those numbers. `None` if it has none.
fn split_serials(path: &str) -> Option<(String, Vec<u64>)> {
    let mut serials = Vec::new();
    let parts = path.split('/').map(|part| {
        let split = part.strip_prefix('@').and_then(|rest| rest.split_once('@'));
        match split.and_then(|(class, serial)| Some((class, serial.parse().ok()?))) {
            Some((class, serial)) => {
                serials.push(serial);
                class
            }
            None => part,
        }
    });
    let shared = parts.collect::<Vec<_>>().join("/");
    (!serials.is_empty()).then_some((shared, serials))
}
