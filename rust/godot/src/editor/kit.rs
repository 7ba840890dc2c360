//! Adds the kit's scenes to the scene being edited, with undo.

use godot::classes::packed_scene::GenEditState;
use godot::classes::{EditorInterface, EditorUndoRedoManager, GDExtensionManager, PackedScene};
use godot::prelude::*;

use super::placement;
use crate::checks::{SceneInfo, find_all};
use crate::dimension::Dimension;
use crate::{scene, tree};

/// The kit's scenes that stand in a level by themselves.
#[derive(Clone, Copy, Debug, PartialEq, GodotConvert)]
#[godot(via = GString)]
pub enum Troops {
    Soldier,
    Squad,
    Platoon,
    Player,
}

impl Troops {
    /// What its button and its entry in the undo history say.
    pub fn action(self) -> String {
        format!("Add {self:?}")
    }

    /// Men who serve under an officer take his profile. Any others are troopers.
    fn scene(self, has_officer: bool) -> &'static str {
        match (self, has_officer) {
            (Self::Soldier, true) => "soldier",
            (Self::Soldier, false) => "trooper",
            (Self::Squad, true) => "squad",
            (Self::Squad, false) => "trooper_squad",
            (Self::Platoon, _) => "trooper_platoon",
            (Self::Player, _) => "player",
        }
    }

    /// The rank who may serve under an officer. A platoon has a commander of its own.
    fn head(self, scene: &Gd<Node>) -> Option<Gd<Node>> {
        match self {
            Self::Soldier => find_all(scene, &["Private"]).pop(),
            Self::Squad => find_all(scene, &["SquadLeader"]).pop(),
            Self::Platoon | Self::Player => None,
        }
    }
}

/// Puts troops in the level, serving under `officer` if one is given. They go under the root, and
/// not under the selection, which they might move with or be baked into.
pub fn add_troops(troops: Troops, dimension: Dimension, officer: Option<Gd<Node>>) {
    let Some(root) = EditorInterface::singleton().get_edited_scene_root() else {
        return godot_warn!("Squad AI: create or open a scene first.");
    };
    let Some(scene) = instantiate(troops.scene(officer.is_some()), dimension) else {
        return;
    };
    commit(&troops.action(), &root, &scene, |history| {
        // Routes and ranks lie inside, where edits are saved only if the instance is editable.
        if troops != Troops::Player {
            history.add_do_method(&root, "set_editable_instance", vslice![scene, true]);
            tree::descendants(&scene).for_each(|mut node| node.set_display_folded(true));
        }
        if let Some((rank, officer)) = troops.head(&scene).zip(officer) {
            history.add_do_property(&rank, "superior", &officer.to_variant());
        }
    });
}

/// Gives a rank the kit's body as a child.
pub fn add_body(rank: &Gd<Node>) {
    if let Some(body) = instantiate("body", dimension_at(rank)) {
        commit("Add Kit Body", rank, &body, |_| {});
    }
}

pub fn dimension_at(node: &Gd<Node>) -> Dimension {
    SceneInfo::around(node).map_or(Dimension::Three, |info| info.dimension())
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

/// `wire` adds further steps to the same action.
fn commit(
    action: &str,
    parent: &Gd<Node>,
    child: &Gd<Node>,
    wire: impl FnOnce(&mut Gd<EditorUndoRedoManager>),
) {
    let editor = EditorInterface::singleton();
    let (Some(root), Some(mut history)) = (
        editor.get_edited_scene_root(),
        editor.get_editor_undo_redo(),
    ) else {
        return child.clone().free();
    };
    let spot = Dimension::of(child).and_then(|dimension| placement::free_spot(&root, dimension));
    history
        .create_action_ex(action)
        .custom_context(&root)
        .done();
    history.add_do_method(parent, "add_child", vslice![*child, true]);
    history.add_do_property(child, "owner", &root.to_variant());
    if let Some(spot) = spot {
        history.add_do_property(child, "global_position", &spot);
    }
    wire(&mut history);
    history.add_do_reference(child);
    history.add_undo_method(parent, "remove_child", vslice![*child]);
    history.commit_action();
    if let Some(mut selection) = editor.get_selection() {
        selection.clear();
        selection.add_node(child);
    }
}
