//! A reference to a node that is read in every frame, because finding it by its id each time would
//! cost more than the reading.

use godot::prelude::*;

pub enum NodeHandle {
    TwoD(Gd<Node2D>),
    ThreeD(Gd<Node3D>),
}

impl NodeHandle {
    /// `None` for a node that is freed or has no transform.
    pub fn of(node: InstanceId) -> Option<Self> {
        match Gd::try_from_instance_id(node) {
            Ok(node) => Some(Self::ThreeD(node)),
            Err(_) => Gd::try_from_instance_id(node).ok().map(Self::TwoD),
        }
    }
}

pub(super) fn is_live<T: Inherits<Node>>(node: &Gd<T>) -> bool {
    node.is_instance_valid() && node.upcast_ref::<Node>().is_inside_tree()
}
