//! The rules by which nodes find each other in the scene tree.

use godot::classes::Resource;
use godot::prelude::*;

use crate::classes::{self, Commander, Config, Private, SoldierConfig, SquadLeader};
use crate::property::Assignment;
use crate::space::Dimension;

/// The node with this id, unless it has been freed.
pub fn node(id: InstanceId) -> Option<Gd<Node>> {
    Gd::try_from_instance_id(id).ok()
}

/// The node with this id, if it is inside the tree.
pub fn live_node(id: InstanceId) -> Option<Gd<Node>> {
    node(id).filter(|node| node.is_inside_tree())
}

/// The node's parent, that one's parent, and so on.
pub fn ancestors(node: &Gd<Node>) -> impl Iterator<Item = Gd<Node>> + use<> {
    std::iter::successors(node.get_parent(), |node| node.get_parent())
}

pub fn children(node: &Gd<Node>) -> impl Iterator<Item = Gd<Node>> + use<> {
    let node = node.clone();
    (0..node.get_child_count()).filter_map(move |index| node.get_child(index))
}

/// Everything below a node, in tree order.
pub fn descendants(node: &Gd<Node>) -> impl Iterator<Item = Gd<Node>> + use<> {
    let mut levels = vec![children(node)];
    std::iter::from_fn(move || {
        loop {
            match levels.last_mut()?.next() {
                Some(child) => {
                    levels.push(children(&child));
                    return Some(child);
                }
                None => levels.pop(),
            };
        }
    })
}

/// What a warning calls a node or a resource.
pub fn describe(id: InstanceId) -> String {
    let Ok(object) = Gd::<Object>::try_from_instance_id(id) else {
        return "a freed object".into();
    };
    let class = object.get_class();
    let place = match object.try_cast::<Node>() {
        Ok(node) if node.is_inside_tree() => node.get_path().to_string(),
        Ok(node) => node.get_name().to_string(),
        Err(object) => (object.try_cast::<Resource>())
            .map(|resource| resource.get_path().to_string())
            .unwrap_or_default(),
    };
    match place.is_empty() {
        true => format!("an unsaved {class}"),
        false => format!("{class} \"{place}\""),
    }
}

pub fn is<T: Inherits<Node>>(node: &Gd<Node>) -> bool {
    node.clone().try_cast::<T>().is_ok()
}

pub fn is_officer(node: &Gd<Node>) -> bool {
    is::<SquadLeader>(node) || is::<Commander>(node)
}

pub fn is_rank(node: &Gd<Node>) -> bool {
    is::<Private>(node) || is_officer(node)
}

/// The body that a rank drives.
pub fn body_of_rank(rank: &Gd<Node>, config: &SoldierConfig) -> Option<Gd<Node>> {
    if let Some(body) = config.body.node() {
        return Dimension::of(&body).map(|_| body);
    }
    let is_class = |node: &Gd<Node>, classes: &[&str]| classes.iter().any(|c| node.is_class(*c));
    let movers = [
        "CharacterBody3D",
        "CharacterBody2D",
        "RigidBody3D",
        "RigidBody2D",
    ];
    if let Some(parent) = rank.get_parent().filter(|node| is_class(node, &movers)) {
        return Some(parent);
    }
    let others = [
        config.patrol_route.id,
        config.heritage.objective.id,
        config.heritage.objective_route.id,
    ];
    children(rank).find(|child| {
        let is_scene = Dimension::of(child).is_some() && !child.get_scene_file_path().is_empty();
        (is_scene || is_class(child, &["PhysicsBody3D", "PhysicsBody2D"]))
            && !others.contains(&Some(child.instance_id()))
            && !descendants(child).any(|node| is_rank(&node))
    })
}

/// The body of a node that marks its parent unless told otherwise.
pub fn body_or_parent(marker: &Gd<Node>, body: Assignment) -> Option<Gd<Node>> {
    let body = match body.id {
        Some(id) => node(id),
        None => marker.get_parent(),
    };
    body.filter(|body| Dimension::of(body).is_some())
}

pub fn area_of_trigger(trigger: &Gd<Node>, area: Assignment) -> Option<Gd<Node>> {
    let is_area = |node: &Gd<Node>| node.is_class("Area3D") || node.is_class("Area2D");
    match area.id {
        Some(id) => node(id).filter(is_area),
        None => children(trigger).chain(trigger.get_parent()).find(is_area),
    }
}

/// The Node2D or Node3D that gives one of our nodes its place in a level.
pub fn anchor_of(member: &Gd<Node>, config: &Config) -> Option<Gd<Node>> {
    match config {
        Config::Soldier(soldier) => body_of_rank(member, soldier),
        Config::Target(target) => body_or_parent(member, target.body),
        Config::Jammer(jammer) => body_or_parent(member, jammer.body),
        Config::Cover(body) => body_or_parent(member, *body),
        Config::Trigger(trigger) => area_of_trigger(member, trigger.area),
        Config::Director(_) => None,
    }
}

/// The body or area behind one of our nodes; any other node stands for itself.
pub fn embodiment(node: Gd<Node>) -> Option<Gd<Node>> {
    match classes::config_of(&node) {
        Some(config) => anchor_of(&node, &config),
        None => Some(node),
    }
}

/// The rank that `node` is, or whose body it is. It finds those that are parent or child.
pub fn rank_for(node: &Gd<Node>) -> Option<Gd<Node>> {
    if is_rank(node) {
        return Some(node.clone());
    }
    let mut ranks = children(node).chain(node.get_parent()).filter(is_rank);
    ranks.find(|rank| embodiment(rank.clone()).as_ref() == Some(node))
}

/// A rank's superior as the tree alone tells it.
pub fn superior_of(rank: &Gd<Node>, superior: Assignment) -> Option<Gd<Node>> {
    match superior.node() {
        Some(assigned) => rank_for(&assigned),
        None => ancestors(rank).find(is_officer),
    }
}
