//! Imports and exports a profile or a role as RON.

use godot::classes::file_access::ModeFlags;
use godot::classes::{EditorFileDialog, EditorInterface, FileAccess};
use godot::global::Error;
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

/// Those of the base class, which RON knows nothing of.
const NOT_FIELDS: [&str; 3] = ["resource_name", "resource_local_to_scene", "script"];

pub fn open(is_import: bool, on_file: &Callable) {
    let Some(mut base) = EditorInterface::singleton().get_base_control() else {
        return;
    };
    let mut dialog = EditorFileDialog::new_alloc();
    // By name, because the class that declares these differs between Godot 4.5 and 4.6.
    let (mode, title) = match is_import {
        true => (0, "Import RON"),
        false => (4, "Export RON"),
    };
    dialog.set_name("SquadAIRonDialog");
    dialog.set("file_mode", &mode.to_variant());
    dialog.set(
        "filters",
        &PackedStringArray::from(["*.ron".into()]).to_variant(),
    );
    dialog.set_title(title);
    let close = dialog.callable("queue_free");
    dialog.connect("file_selected", on_file);
    dialog.connect("file_selected", &close.unbind(1));
    dialog.connect("canceled", &close);
    base.add_child(&dialog);
    dialog.call("popup_file_dialog", &[]);
}

/// It is read into a copy, so that the changes can go through the undo history.
pub fn import(resource: &Gd<Resource>, path: &GString) {
    let mut copy = resource.duplicate_resource();
    let loaded = copy.call("load_ron", &[path.to_variant()]).try_to().ok() == Some(Error::OK);
    let history = EditorInterface::singleton().get_editor_undo_redo();
    let Some(mut history) = history.filter(|_| loaded) else {
        return;
    };
    history
        .create_action_ex("Import RON")
        .custom_context(resource)
        .done();
    for property in resource.get_property_list().iter_shared() {
        let name: GString = property.at("name").to();
        let usage: PropertyUsageFlags = property.at("usage").to();
        if usage.is_set(PropertyUsageFlags::STORAGE) && !NOT_FIELDS.contains(&&*name.to_string()) {
            let name = StringName::from(&name);
            history.add_do_property(resource, &name, &copy.get(&name));
            history.add_undo_property(resource, &name, &resource.get(&name));
        }
    }
    history.commit_action();
}

pub fn export(resource: &Gd<Resource>, path: &GString) {
    let text: GString = resource.clone().call("to_ron", &[]).to();
    let file = FileAccess::open(path, ModeFlags::WRITE);
    if !file.is_some_and(|mut file| file.store_string(&text)) {
        godot_error!("Squad AI: cannot write \"{path}\". Choose a folder that may be written to.");
    }
}
