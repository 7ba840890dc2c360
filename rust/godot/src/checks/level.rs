//! What may be wrong with a level as a whole: its navigation mesh and its walls.

use godot::classes::TileMapLayer;
use godot::prelude::*;

use super::scene_info::{SceneInfo, find_all};
use crate::mistakes::Mistake;
use crate::{scene, tree};

/// A scene with none of these is a character or a squad, made to be put into a level.
const LEVEL_CLASSES: [&str; 5] = [
    "StaticBody3D",
    "StaticBody2D",
    "CSGShape3D",
    "GridMap",
    "TileMapLayer",
];
const REGION_CLASSES: [&str; 2] = ["NavigationRegion3D", "NavigationRegion2D"];
const CELL_CLASSES: [&str; 2] = ["GridMap", "TileMapLayer"];

/// A mistake, and the node at fault if there is one.
pub type Finding = (Option<Gd<Node>>, Mistake);

pub fn is_under_region(node: &Gd<Node>) -> bool {
    tree::ancestors(node).any(|above| REGION_CLASSES.iter().any(|&class| above.is_class(class)))
}

pub fn navigation(info: &SceneInfo) -> Option<Finding> {
    let regions = find_all(&info.root, &REGION_CLASSES);
    let mut sources = (regions.iter().cloned()).chain(find_all(&info.root, &CELL_CLASSES));
    if sources.any(|source| info.space.has_ground(&source)) {
        return None;
    }
    match regions.into_iter().next() {
        Some(region) => Some((Some(region), Mistake::Unbaked)),
        None if parts(info).is_empty() => None,
        None => Some((None, Mistake::NoRegion(info.dimension()))),
    }
}

pub fn walls(info: &SceneInfo) -> Option<Finding> {
    let parts = parts(info);
    let mask = info.settings.sight_mask | info.settings.low_cover_mask;
    if !parts.is_empty() && parts.iter().all(|part| layers_of(part) & mask == 0) {
        return Some((None, Mistake::BlindMask));
    }
    // Only the top shape of a CSG tree has a collider.
    let is_top = |part: &Gd<Node>| {
        !part
            .get_parent()
            .is_some_and(|it| it.is_class("CSGShape3D"))
    };
    let is_intangible =
        |part: &Gd<Node>| lacks_collider(part) && is_top(part) && is_under_region(part);
    let intangible = parts.into_iter().find(is_intangible)?;
    Some((Some(intangible), Mistake::NoCollider))
}

/// The level's own geometry, leaving out what belongs to soldiers and targets.
fn parts(info: &SceneInfo) -> Vec<Gd<Node>> {
    let is_actor = |node: &Gd<Node>| {
        let has_target = tree::children(node).any(|it| scene::is_target(&it));
        node.get_owner().is_some() && has_target || scene::rank_for(node).is_some()
    };
    let mut parts = find_all(&info.root, &LEVEL_CLASSES);
    parts.retain(|part| !is_actor(part) && !part.get_parent().as_ref().is_some_and(is_actor));
    parts
}

fn lacks_collider(part: &Gd<Node>) -> bool {
    part.is_class("CSGShape3D") && !part.get("use_collision").booleanize()
}

/// The physics layers that a part of a level is on.
fn layers_of(part: &Gd<Node>) -> u32 {
    if let Ok(tiles) = part.clone().try_cast::<TileMapLayer>() {
        let Some(set) = tiles.get_tile_set() else {
            return 0;
        };
        let layers = 0..set.get_physics_layers_count();
        return layers.fold(0, |all, layer| {
            all | set.get_physics_layer_collision_layer(layer)
        });
    }
    // Bodies, CSG shapes and grid maps share the property, but no base class that has it.
    let layers = part.get("collision_layer").try_to().unwrap_or(0);
    if lacks_collider(part) { 0 } else { layers }
}
