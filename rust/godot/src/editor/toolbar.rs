//! The Squad AI menu over the 2D or the 3D view, and the count of warnings beside it.

use godot::classes::editor_plugin::CustomControlContainer;
use godot::classes::{AcceptDialog, Button, EditorInterface, HBoxContainer, MenuButton};
use godot::prelude::*;

use super::kit::Troops;
use crate::dimension::Dimension;
use crate::precision::vector2;

const MOST_LISTED: usize = 6;
const DIALOG_WIDTH: f32 = 560.0;

/// An entry of the menu.
#[derive(Clone, Copy)]
pub enum Choice {
    Add(Troops),
    OpenDebugger,
}

impl Choice {
    const ALL: [Self; 5] = [
        Self::Add(Troops::Soldier),
        Self::Add(Troops::Squad),
        Self::Add(Troops::Platoon),
        Self::Add(Troops::Player),
        Self::OpenDebugger,
    ];

    pub fn with_id(id: u32) -> Option<Self> {
        Self::ALL.get(id as usize).copied()
    }
}

pub struct Toolbar {
    pub root: Gd<HBoxContainer>,
    pub container: CustomControlContainer,
    count: Gd<Button>,
    list: Gd<AcceptDialog>,
}

impl Toolbar {
    /// `on_choice` is given a [`Choice`]'s id, and whether this is the 2D toolbar.
    pub fn new(dimension: Dimension, on_choice: &Callable) -> Self {
        let editor = EditorInterface::singleton();
        let mut list = AcceptDialog::new_alloc();
        list.set_title("Squad AI Warnings");
        list.set_autowrap(true);
        let width = DIALOG_WIDTH * editor.get_editor_scale();
        if let Some(mut label) = list.get_label() {
            label.set_custom_minimum_size(vector2(width, 0.0));
        }
        let mut count = Button::new_alloc();
        count.set_name(&format!("SquadAIWarnings{dimension}"));
        count.set_theme_type_variation("FlatButton");
        count.set_tooltip_text("Lists Squad AI's warnings for the whole scene.");
        let theme = editor.get_editor_theme().unwrap_or_default();
        count.set_button_icon(theme.get_icon("NodeWarning", "EditorIcons").as_ref());
        count.hide();
        count.add_child(&list);
        count.connect("pressed", &list.callable("reset_size"));
        count.connect("pressed", &list.callable("popup_centered"));

        let mut root = HBoxContainer::new_alloc();
        root.add_child(&menu(dimension, on_choice));
        root.add_child(&count);
        let container = match dimension {
            Dimension::Two => CustomControlContainer::CANVAS_EDITOR_MENU,
            Dimension::Three => CustomControlContainer::SPATIAL_EDITOR_MENU,
        };
        Self {
            root,
            container,
            count,
            list,
        }
    }

    pub fn show_warnings(&mut self, warnings: &[String]) {
        self.count.set_visible(!warnings.is_empty());
        self.count.set_text(&warnings.len().to_string());
        let (listed, rest) = warnings.split_at(warnings.len().min(MOST_LISTED));
        let mut text = listed.join("\n\n");
        if !rest.is_empty() {
            text += &format!("\n\nAnd {} more.", rest.len());
        }
        self.list.set_text(&text);
    }
}

fn menu(dimension: Dimension, on_choice: &Callable) -> Gd<MenuButton> {
    let mut menu = MenuButton::new_alloc();
    menu.set_name(&format!("SquadAIMenu{dimension}"));
    menu.set_text("Squad AI");
    menu.set_tooltip_text(
        "Adds the kit's scenes in the middle of the view.\n\
         With an officer selected, a soldier or a squad serves under him.",
    );
    if let Some(mut popup) = menu.get_popup() {
        for (id, choice) in (0..).zip(Choice::ALL) {
            let text = match choice {
                Choice::Add(troops) => troops.action(),
                Choice::OpenDebugger => {
                    popup.add_separator();
                    "Open Debugger".to_owned()
                }
            };
            popup.add_item_ex(&text).id(id).done();
        }
        let is_2d = (dimension == Dimension::Two).to_variant();
        popup.connect("id_pressed", &on_choice.bind(&[is_2d]));
    }
    menu
}
