//! Buttons at the top of the inspector.

use godot::classes::control::SizeFlags;
use godot::classes::object::ConnectFlags;
use godot::classes::{Button, EditorInspectorPlugin, HBoxContainer, IEditorInspectorPlugin};
use godot::prelude::*;

use super::kit::{self, Troops};
use super::ron_dialog;
use crate::scene;

/// Adds Squad AI's buttons to the inspector.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorInspectorPlugin)]
pub struct SquadAIInspector {
    base: Base<EditorInspectorPlugin>,
}

#[godot_api]
impl IEditorInspectorPlugin for SquadAIInspector {
    fn can_handle(&self, object: Option<Gd<Object>>) -> bool {
        let classes = [
            "Commander",
            "SquadLeader",
            "Private",
            "SquadAIProfile",
            "SquadAIRole",
        ];
        object.is_some_and(|object| classes.iter().any(|&class| object.is_class(class)))
    }

    fn parse_begin(&mut self, object: Option<Gd<Object>>) {
        let buttons = match object.map(Gd::try_cast::<Node>) {
            Some(Ok(rank)) => self.rank_buttons(&rank),
            Some(Err(resource)) => self.ron_buttons(&resource),
            None => Vec::new(),
        };
        if !buttons.is_empty() {
            let mut row = HBoxContainer::new_alloc();
            buttons.iter().for_each(|button| row.add_child(button));
            self.base_mut().add_custom_control(&row);
        }
    }
}

// Buttons call methods, because godot-rust warns at every exit of an editor in which a closure
// was connected. They take no `self`, because an edit makes the inspector call back in.
#[godot_api]
impl SquadAIInspector {
    /// Gives a rank the kit's body.
    #[func]
    fn add_body(rank: Gd<Node>) {
        kit::add_body(&rank);
    }

    /// Adds a kit scene under an officer's command.
    #[func]
    fn add_troops(officer: Gd<Node>, troops: Troops) {
        kit::add_troops(troops, kit::dimension_at(&officer), Some(officer));
    }

    /// Asks for a RON file to import into a resource, or to export it to.
    #[func(gd_self)]
    fn choose_ron(this: Gd<Self>, resource: Gd<Resource>, is_import: bool) {
        let on_file = this.callable("use_ron").bind(vslice![resource, is_import]);
        ron_dialog::open(is_import, &on_file);
    }

    /// Imports or exports the file that was chosen.
    #[func]
    fn use_ron(path: GString, resource: Gd<Resource>, is_import: bool) {
        match is_import {
            true => ron_dialog::import(&resource, &path),
            false => ron_dialog::export(&resource, &path),
        }
    }
}

impl SquadAIInspector {
    fn rank_buttons(&self, rank: &Gd<Node>) -> Vec<Gd<Button>> {
        let mut buttons = Vec::new();
        if scene::spatial_node(rank.clone()).is_none() {
            let tip = "Gives him the kit's body as a child.";
            buttons.push(self.button("Add Kit Body", tip, "add_body", vslice![*rank]));
        }
        if scene::is_officer(rank) {
            let tip = "Adds the kit's scene, under his command.";
            for troops in [Troops::Soldier, Troops::Squad] {
                buttons.push(self.button(
                    &troops.action(),
                    tip,
                    "add_troops",
                    vslice![*rank, troops],
                ));
            }
        }
        buttons
    }

    fn ron_buttons(&self, resource: &Gd<Object>) -> Vec<Gd<Button>> {
        let choices = [
            (
                "Import RON",
                "Replaces every value with those in a file.",
                true,
            ),
            ("Export RON", "Writes every value to a text file.", false),
        ];
        let make = |(text, tip, is_import): (_, _, bool)| {
            self.button(text, tip, "choose_ron", vslice![*resource, is_import])
        };
        choices.map(make).into()
    }

    fn button(&self, text: &str, tooltip: &str, method: &str, arguments: &[Variant]) -> Gd<Button> {
        let mut button = Button::new_alloc();
        button.set_text(text);
        button.set_tooltip_text(tooltip);
        button.set_h_size_flags(SizeFlags::EXPAND_FILL);
        let action = self.base().callable(method).bind(arguments);
        // Deferred, because an edit rebuilds the inspector and frees the button.
        button.connect_flags("pressed", &action, ConnectFlags::DEFERRED);
        button
    }
}
