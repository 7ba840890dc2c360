//! Finding nodes in the scene tree, by id or by kinship.

use godot::classes::Resource;
use godot::prelude::*;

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
