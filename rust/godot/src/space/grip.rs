//! A hold on a node that is read in every frame. Finding it by its id each time costs more than
//! the reading.

use godot::prelude::*;

pub enum Grip {
    Flat(Gd<Node2D>),
    Solid(Gd<Node3D>),
}

impl Grip {
    /// `None` for a node that is freed or has no transform.
    pub fn on(node: InstanceId) -> Option<Self> {
        match Gd::try_from_instance_id(node) {
            Ok(node) => Some(Self::Solid(node)),
            Err(_) => Gd::try_from_instance_id(node).ok().map(Self::Flat),
        }
    }
}

pub(super) fn is_live<T: Inherits<Node>>(node: &Gd<T>) -> bool {
    node.is_instance_valid() && node.upcast_ref::<Node>().is_inside_tree()
}
