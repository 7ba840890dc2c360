//! The editor plugin. Godot enables it by itself, and leaves it out of an exported game.

use std::collections::HashMap;

use godot::classes::editor_plugin::CustomControlContainer;
use godot::classes::{Camera3D, Control, EditorInterface, EditorPlugin, IEditorPlugin, MenuButton};
use godot::prelude::*;
use squad_ai_core::Vec3;

use super::inspector::SquadAIInspector;
use super::sketch::Sketch;
use super::survey::{self, Survey};
use super::{kit, warnings_for};
use crate::scene;
use crate::space::{Dimension, Units};

/// Seconds between redraws and between checks. Nothing says when a node far off in the scene has
/// changed what ours should show.
const SKETCH_INTERVAL: f64 = 0.1;
const CHECK_INTERVAL: f64 = 0.5;
/// Checks are spread over time, so that a level with an army in it stays smooth to edit.
const CHECKS_AT_ONCE: usize = 24;
const KIT_SCENES: [&str; 4] = ["soldier", "squad", "platoon", "player"];
const TOOLBARS: [(Dimension, CustomControlContainer); 2] = [
    (
        Dimension::Three,
        CustomControlContainer::SPATIAL_EDITOR_MENU,
    ),
    (Dimension::Two, CustomControlContainer::CANVAS_EDITOR_MENU),
];
const VIEWPORTS_3D: i32 = 4;

/// Squad AI's tools for building levels.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct SquadAIAuthoring {
    inspector: Option<Gd<SquadAIInspector>>,
    menus: Vec<Gd<MenuButton>>,
    members: Vec<InstanceId>,
    warnings: HashMap<InstanceId, PackedStringArray>,
    next_to_check: usize,
    drawing: Option<(Sketch, Units)>,
    until_sketch: f64,
    until_check: f64,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for SquadAIAuthoring {
    fn enter_tree(&mut self) {
        let inspector = SquadAIInspector::new_gd();
        self.base_mut().add_inspector_plugin(&inspector);
        self.inspector = Some(inspector);
        for (dimension, toolbar) in TOOLBARS {
            let on_choice = self.base().callable("add_troops");
            let menu = kit_menu(dimension, &on_choice);
            self.base_mut().add_control_to_container(toolbar, &menu);
            self.menus.push(menu);
        }
        self.base_mut().set_force_draw_over_forwarding_enabled();
    }

    fn exit_tree(&mut self) {
        if let Some(inspector) = self.inspector.take() {
            self.base_mut().remove_inspector_plugin(&inspector);
        }
        for (menu, (_, toolbar)) in std::mem::take(&mut self.menus).into_iter().zip(TOOLBARS) {
            self.base_mut()
                .remove_control_from_container(toolbar, &menu);
            menu.free();
        }
    }

    fn process(&mut self, delta: f64) {
        self.until_check -= delta;
        if self.until_check <= 0.0 {
            self.until_check = CHECK_INTERVAL;
            self.check();
        }
        self.until_sketch -= delta;
        if self.until_sketch <= 0.0 {
            self.until_sketch = SKETCH_INTERVAL;
            self.sketch();
        }
    }

    fn forward_3d_force_draw_over_viewport(&mut self, overlay: Option<Gd<Control>>) {
        if let Some(overlay) = overlay
            && let Some(camera) = camera_under(&overlay)
        {
            self.draw(overlay, Dimension::Three, |from, to| {
                let ends = [from, to].map(|end| end.to::<Vector3>());
                Some(in_front(&camera, ends)?.map(|end| camera.unproject_position(end)))
            });
        }
    }

    fn forward_canvas_force_draw_over_viewport(&mut self, overlay: Option<Gd<Control>>) {
        let viewport = EditorInterface::singleton().get_editor_viewport_2d();
        if let Some((overlay, viewport)) = overlay.zip(viewport) {
            let view = viewport.get_global_canvas_transform();
            self.draw(overlay, Dimension::Two, |from, to| {
                Some([from, to].map(|end| view * end.to::<Vector2>()))
            });
        }
    }
}

#[godot_api]
impl SquadAIAuthoring {
    /// Adds the scene at `index` in a toolbar's menu.
    #[func]
    fn add_troops(index: u32, is_flat: bool) {
        let dimension = if is_flat {
            Dimension::Two
        } else {
            Dimension::Three
        };
        if let Some(name) = KIT_SCENES.get(index as usize) {
            kit::add_troops(name, dimension, kit::selected_officer());
        }
    }
}

impl SquadAIAuthoring {
    fn check(&mut self) {
        let root = EditorInterface::singleton().get_edited_scene_root();
        let members = root.as_ref().map(survey::members).unwrap_or_default();
        self.members = members.iter().map(Gd::instance_id).collect();
        self.warnings.retain(|id, _| id.lookup_validity());
        // Only those that the scene dock lists.
        let is_listed = |member: &&Gd<Node>| {
            let owner = member.get_owner();
            let is_open = |root: &Gd<Node>| root.is_editable_instance(owner.as_ref());
            owner.is_none() || owner == root || root.as_ref().is_some_and(is_open)
        };
        let listed: Vec<_> = members.iter().filter(is_listed).collect();
        let turn = listed
            .iter()
            .cycle()
            .skip(self.next_to_check % listed.len().max(1));
        for &member in turn.take(CHECKS_AT_ONCE.min(listed.len())) {
            let warnings = warnings_for(Some(member.clone()));
            if self.warnings.insert(member.instance_id(), warnings.clone()) != Some(warnings) {
                member.clone().update_configuration_warnings();
            }
        }
        self.next_to_check = self.next_to_check.wrapping_add(CHECKS_AT_ONCE);
    }

    fn sketch(&mut self) {
        let members: Vec<_> = self
            .members
            .iter()
            .copied()
            .filter_map(scene::live_node)
            .collect();
        let selection = EditorInterface::singleton().get_selection();
        let selection = selection.map(|it| Vec::from_iter(it.get_selected_nodes().iter_shared()));
        let drawing = members.first().and_then(Survey::around).map(|survey| {
            let sketch = Sketch::of(&survey, &members, &selection.unwrap_or_default());
            (sketch, survey.space.units())
        });
        if drawing != self.drawing {
            self.drawing = drawing;
            self.base().update_overlays();
        }
    }

    /// `project` takes a line from the level to the screen, unless none of it is in view.
    fn draw(
        &self,
        mut overlay: Gd<Control>,
        dimension: Dimension,
        project: impl Fn(Variant, Variant) -> Option<[Vector2; 2]>,
    ) {
        let drawing = self.drawing.as_ref();
        let Some((sketch, units)) = drawing.filter(|(_, units)| units.dimension == dimension)
        else {
            return;
        };
        let project = |from: Vec3, to: Vec3| {
            let ends = project(units.vector(from), units.vector(to));
            ends.filter(|ends| ends.iter().all(|end| end.is_finite()))
        };
        let scale = EditorInterface::singleton().get_editor_scale();
        for &(from, to, color) in &sketch.lines {
            if let Some([from, to]) = project(from, to) {
                (overlay.draw_line_ex(from, to, color).width(1.5 * scale)).done();
            }
        }
        let font = overlay.get_theme_default_font();
        for (position, text, color) in &sketch.labels {
            if let Some((font, [at, _])) = font.as_ref().zip(project(*position, *position)) {
                let at = at + Vector2::new(8.0, -6.0) * scale;
                overlay
                    .draw_string_ex(font, at, text)
                    .modulate(*color)
                    .done();
            }
        }
    }
}

fn kit_menu(dimension: Dimension, on_choice: &Callable) -> Gd<MenuButton> {
    let mut menu = MenuButton::new_alloc();
    menu.set_name(&format!("SquadAIMenu{dimension}"));
    menu.set_text("Squad AI");
    menu.set_tooltip_text("Adds the kit's scenes. With an officer selected, they serve under him.");
    if let Some(mut popup) = menu.get_popup() {
        for name in KIT_SCENES {
            popup.add_item(&format!("Add {}", GString::from(name).capitalize()));
        }
        let is_flat = (dimension == Dimension::Two).to_variant();
        popup.connect("index_pressed", &on_choice.bind(&[is_flat]));
    }
    menu
}

/// The camera of the one 3D view, of up to four, that an overlay covers.
fn camera_under(overlay: &Gd<Control>) -> Option<Gd<Camera3D>> {
    let (editor, view) = (EditorInterface::singleton(), overlay.get_parent()?);
    let viewport = |index| editor.get_editor_viewport_3d_ex().idx(index).done();
    let mut viewports = (0..VIEWPORTS_3D).filter_map(viewport);
    viewports
        .find(|it| view.is_ancestor_of(it))?
        .get_camera_3d()
}

/// The part of a line that is in front of a camera.
fn in_front(camera: &Gd<Camera3D>, [from, to]: [Vector3; 2]) -> Option<[Vector3; 2]> {
    let eye = camera.get_global_transform();
    let depth = |point: Vector3| (eye.origin - point).dot(eye.basis.col_c()) - camera.get_near();
    let (start, end) = (depth(from), depth(to));
    let crossing = || from.lerp(to, start / (start - end));
    match (start > 0.0, end > 0.0) {
        (true, true) => Some([from, to]),
        (true, false) => Some([from, crossing()]),
        (false, true) => Some([crossing(), to]),
        (false, false) => None,
    }
}
