//! The rules by which our nodes find their bodies and their superiors in the scene tree.

use godot::builtin::math::ApproxEq;
use godot::prelude::*;

use crate::dimension::Dimension;
use crate::member;
use crate::mistakes::{Mistake, Warnings};
use crate::property::Assignment;
use crate::settings::{Config, Inherited, SoldierConfig};
use crate::tree::{ancestors, children, descendants, node};

/// Ends the climb through superiors who form a cycle.
const MOST_SUPERIORS: usize = 64;

pub fn is_officer(node: &Gd<Node>) -> bool {
    node.is_class("SquadLeader") || node.is_class("Commander")
}

pub fn is_rank(node: &Gd<Node>) -> bool {
    node.is_class("Private") || is_officer(node)
}

pub fn is_target(node: &Gd<Node>) -> bool {
    node.is_class("SquadAITarget")
}

pub fn is_trigger(node: &Gd<Node>) -> bool {
    node.is_class("ObjectivesTrigger")
}

/// The body that a rank drives. In a crowd he is his own.
pub fn body_of_rank(rank: &Gd<Node>, config: &SoldierConfig) -> Option<Gd<Node>> {
    if let Some(body) = config.body.node() {
        return dimension_of(&body).map(|_| body);
    }
    if member::figure_of(rank).is_some() {
        return Some(rank.clone());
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
        config.inheritable.objective.id,
        config.inheritable.objective_route.id,
    ];
    children(rank).find(|child| {
        let is_scene = Dimension::of(child).is_some() && !child.get_scene_file_path().is_empty();
        (is_scene || is_class(child, &["PhysicsBody3D", "PhysicsBody2D"]))
            && !others.contains(&Some(child.instance_id()))
            && !descendants(child).any(|node| is_rank(&node))
    })
}

/// Whether a body is 2D or 3D, be it a node or a figure.
pub fn dimension_of(body: &Gd<Node>) -> Option<Dimension> {
    Dimension::of(body).or_else(|| Some(member::figure_of(body)?.dimension))
}

/// The body of a node that marks its parent unless told otherwise.
pub fn body_or_parent(marker: &Gd<Node>, body: Assignment) -> Option<Gd<Node>> {
    let body = match body.id {
        Some(id) => node(id),
        None => marker.get_parent(),
    };
    body.filter(|body| Dimension::of(body).is_some())
}

/// The same, with a warning if it has none and never had.
pub fn marked_body(marker: &Gd<Node>, body: Assignment, warnings: &Warnings) -> Option<Gd<Node>> {
    let found = body_or_parent(marker, body);
    let was_freed = body.id.is_some() && body.node().is_none();
    if found.is_none() && !was_freed {
        warnings.warn(marker.instance_id(), Mistake::NoParentBody);
    }
    found
}

/// The NavigationLink that a SquadAILink describes.
pub fn navigation_link_of(member: &Gd<Node>) -> Option<Gd<Node>> {
    (member.get_parent())
        .filter(|node| node.is_class("NavigationLink3D") || node.is_class("NavigationLink2D"))
}

pub fn is_area(node: &Gd<Node>) -> bool {
    node.is_class("Area3D") || node.is_class("Area2D")
}

/// The area of a trigger, of forbidden ground or of concealment.
pub fn area_of(member: &Gd<Node>, area: Assignment) -> Option<Gd<Node>> {
    match area.id {
        Some(id) => node(id).filter(is_area),
        None => children(member).chain(member.get_parent()).find(is_area),
    }
}

/// The rank that a behaviour is under, or whose body it is under.
pub fn rank_of_behavior(behavior: &Gd<Node>) -> Option<Gd<Node>> {
    rank_for(&behavior.get_parent()?)
}

/// The Node2D or Node3D that gives one of our nodes its place in a level.
pub fn body_or_area(member: &Gd<Node>, config: &Config) -> Option<Gd<Node>> {
    match config {
        Config::Soldier(soldier) => body_of_rank(member, soldier),
        Config::Target(target) => body_or_parent(member, target.body),
        Config::Jammer(jammer) => body_or_parent(member, jammer.body),
        Config::Fixture(fixture) => body_or_parent(member, fixture.body),
        Config::StolenRadio(radio) => body_or_parent(member, radio.body),
        Config::Concealment(concealment) => area_of(member, concealment.area),
        Config::Cover(body) => body_or_parent(member, *body),
        Config::Trigger(trigger) => area_of(member, trigger.area),
        Config::ForbiddenArea(forbidden) => area_of(member, forbidden.area),
        Config::Behavior { .. } => spatial_node(rank_of_behavior(member)?),
        Config::Link(_) => navigation_link_of(member),
        Config::Place(place) => area_of(member, place.area),
        Config::Director(_) | Config::Barks(_) => None,
    }
}

/// The body or area behind one of our nodes; any other node stands for itself.
pub fn spatial_node(node: Gd<Node>) -> Option<Gd<Node>> {
    match member::config_of(&node) {
        Some(config) => body_or_area(&node, &config),
        None => Some(node),
    }
}

/// The rank that `node` is, or whose body it is. It finds those that are parent or child.
pub fn rank_for(node: &Gd<Node>) -> Option<Gd<Node>> {
    if is_rank(node) {
        return Some(node.clone());
    }
    let mut ranks = children(node).chain(node.get_parent()).filter(is_rank);
    ranks.find(|rank| spatial_node(rank.clone()).as_ref() == Some(node))
}

/// The rank or target that `node` is, or whose body it is.
pub fn agent_for(node: &Gd<Node>) -> Option<Gd<Node>> {
    let target = || {
        std::iter::once(node.clone())
            .chain(children(node))
            .find(is_target)
    };
    rank_for(node).or_else(target)
}

/// A rank's superior as the tree alone tells it.
pub fn superior_of(rank: &Gd<Node>, superior: Assignment) -> Option<Gd<Node>> {
    match superior.node() {
        Some(assigned) => rank_for(&assigned),
        None => ancestors(rank).find(is_officer),
    }
}

/// The ranks above one, the nearest first, as the tree alone tells it.
pub fn superiors(
    rank: &Gd<Node>,
    superior: Assignment,
) -> impl Iterator<Item = (Gd<Node>, Box<SoldierConfig>)> + use<> {
    let above = |rank: &Gd<Node>, superior| {
        let officer = superior_of(rank, superior)?;
        match member::config_of(&officer)? {
            Config::Soldier(config) => Some((officer, config)),
            _ => None,
        }
    };
    let first = above(rank, superior);
    std::iter::successors(first, move |(rank, config)| above(rank, config.superior))
        .take(MOST_SUPERIORS)
}

/// A rank's own values and what he inherits, as the tree alone tells it.
pub fn inherited(rank: &Gd<Node>, config: &SoldierConfig) -> Inherited {
    let mut inherited = config.inheritable.clone();
    for (_, above) in superiors(rank, config.superior) {
        inherited.fill_from(&above.inheritable);
    }
    inherited
}

/// The moved or turned node above a body whose transform does not reach it, because a node with
/// no transform lies between.
pub fn offset_parent(body: &Gd<Node>) -> Option<Gd<Node>> {
    let dimension = Dimension::of(body);
    let is_spatial = |node: &Gd<Node>| Dimension::of(node) == dimension;
    // A viewport or a canvas layer is meant to start afresh.
    let is_same_frame =
        |node: &Gd<Node>| !node.is_class("Viewport") && !node.is_class("CanvasLayer");
    let above_gap = (ancestors(body).take_while(is_same_frame))
        .skip_while(|node| is_spatial(node) || node.is_class("Control"))
        .find(is_spatial)?;
    let is_offset = match above_gap.clone().try_cast::<Node3D>() {
        Ok(node) => !node
            .get_global_transform()
            .approx_eq(&Transform3D::IDENTITY),
        Err(node) => {
            let transform = node.try_cast::<Node2D>().ok()?.get_global_transform();
            !transform.approx_eq(&Transform2D::IDENTITY)
        }
    };
    // Soldiers are put below their leader's body precisely so as not to move with it.
    let is_driven = rank_for(&above_gap).is_some();
    (is_offset && !is_driven).then_some(above_gap)
}
