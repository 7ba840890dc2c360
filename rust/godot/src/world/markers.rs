//! The groups of nodes that position queries choose among.

use godot::classes::{Engine, SceneTree};
use godot::prelude::*;
use indexmap::IndexMap;
use squad_ai_core::{Generator, PositionQuery, Vec3};

use super::level::Level;
use crate::mistakes::{Mistake, Warnings};
use crate::space::WorldKey;

/// Copies of the groups that profiles name.
#[derive(Default)]
pub struct Markers {
    groups: IndexMap<String, Vec<Vec3>>,
}

impl Markers {
    /// The places for a rank's cover query.
    pub fn for_cover(
        &mut self,
        rank: InstanceId,
        query: &PositionQuery,
        level: &Level,
        warnings: &Warnings,
    ) -> Vec<Vec3> {
        if query.generator != Generator::Markers {
            return Vec::new();
        }
        let group = self.groups.entry(query.marker_group.clone());
        group
            .or_insert_with(|| for_query(rank, query, level, warnings))
            .clone()
    }

    /// Says whether any group has changed, which nothing announces.
    pub fn recheck(&mut self, level: &Level) -> bool {
        let mut has_changed = false;
        for (group, places) in &mut self.groups {
            has_changed |= std::mem::replace(places, read(group, level)) != *places;
        }
        has_changed
    }
}

/// The places for a query that `asker` makes now.
pub fn for_query(
    asker: InstanceId,
    query: &PositionQuery,
    level: &Level,
    warnings: &Warnings,
) -> Vec<Vec3> {
    if query.generator != Generator::Markers {
        return Vec::new();
    }
    let places = read(&query.marker_group, level);
    if places.is_empty() {
        warnings.warn(
            asker,
            Mistake::NoMarkers(query.marker_group.clone(), level.key().dimension()),
        );
    }
    places
}

fn read(group: &str, level: &Level) -> Vec<Vec3> {
    let tree = Engine::singleton()
        .get_main_loop()
        .and_then(|it| it.try_cast::<SceneTree>().ok());
    let nodes = tree
        .map(|tree| tree.get_nodes_in_group(group))
        .unwrap_or_default();
    (nodes.iter_shared())
        .filter(|node| WorldKey::of_body(node) == Some(level.key()))
        .filter_map(|node| Some(level.space().finite_pose(node.instance_id())?.position))
        .collect()
}
