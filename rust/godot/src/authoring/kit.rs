//! Adds the kit's scenes to the scene being edited, with undo.

use godot::classes::packed_scene::GenEditState;
use godot::classes::{EditorInterface, GDExtensionManager, PackedScene};
use godot::prelude::*;

use super::survey::{Survey, find_all};
use crate::scene;
use crate::space::Dimension;

/// Puts the kit scene called `name` in the level, serving under `officer` if one is given. It
/// goes under the root, and not under the selection, which it might move with or be baked into.
pub fn add_troops(name: &str, dimension: Dimension, officer: Option<Gd<Node>>) {
    let Some(root) = EditorInterface::singleton().get_edited_scene_root() else {
        return godot_warn!("Squad AI: create or open a scene first.");
    };
    let Some(troops) = instantiate(name, dimension) else {
        return;
    };
    // A platoon has a commander of its own, and a player serves nobody.
    let head = match name {
        "squad" => find_all(&troops, &["SquadLeader"]).pop(),
        "soldier" => find_all(&troops, &["Private"]).pop(),
        _ => None,
    };
    commit(&format!("Add {name}"), &root, &troops, head.zip(officer));
}

/// Gives a rank the kit's body as a child.
pub fn add_body(rank: &Gd<Node>) {
    if let Some(body) = instantiate("body", dimension_at(rank)) {
        commit("Add kit body", rank, &body, None);
    }
}

pub fn dimension_at(node: &Gd<Node>) -> Dimension {
    Survey::around(node).map_or(Dimension::Three, |survey| survey.dimension())
}

/// The first selected officer, or the officer whose body is selected.
pub fn selected_officer() -> Option<Gd<Node>> {
    let selection = EditorInterface::singleton()
        .get_selection()?
        .get_selected_nodes();
    let mut ranks = selection
        .iter_shared()
        .filter_map(|node| scene::rank_for(&node));
    ranks.find(scene::is_officer)
}

fn instantiate(name: &str, dimension: Dimension) -> Option<Gd<Node>> {
    let manifests = GDExtensionManager::singleton().get_loaded_extensions();
    let manifest = (manifests.as_slice().iter()).find(|it| it.ends_with("squad_ai.gdextension"))?;
    let path = format!(
        "{}/kit/{}d/{name}.tscn",
        manifest.get_base_dir(),
        dimension.axes()
    );
    let Ok(scene) = try_load::<PackedScene>(&path) else {
        godot_error!("Squad AI: cannot load \"{path}\". Copy the addon's kit folder back in.");
        return None;
    };
    scene
        .instantiate_ex()
        .edit_state(GenEditState::INSTANCE)
        .done()
}

/// `wiring` is a rank inside `child`, and the officer that he is to serve under.
fn commit(action: &str, parent: &Gd<Node>, child: &Gd<Node>, wiring: Option<(Gd<Node>, Gd<Node>)>) {
    let editor = EditorInterface::singleton();
    let (Some(root), Some(mut history)) = (
        editor.get_edited_scene_root(),
        editor.get_editor_undo_redo(),
    ) else {
        return child.clone().free();
    };
    let (node, yes) = (child.to_variant(), true.to_variant());
    history
        .create_action_ex(action)
        .custom_context(&root)
        .done();
    history.add_do_method(parent, "add_child", &[node.clone(), yes.clone()]);
    history.add_do_property(child, "owner", &root.to_variant());
    if let Some((rank, officer)) = wiring {
        // A property inside an instance is saved only if the instance is editable.
        history.add_do_method(&root, "set_editable_instance", &[node.clone(), yes]);
        history.add_do_property(&rank, "superior", &officer.to_variant());
    }
    history.add_do_reference(child);
    history.add_undo_method(parent, "remove_child", &[node]);
    history.commit_action();
    if let Some(mut selection) = editor.get_selection() {
        selection.clear();
        selection.add_node(child);
    }
}
