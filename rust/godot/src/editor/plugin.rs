//! The editor plugin. Godot enables it by itself, and leaves it out of an exported game.

use godot::classes::{Control, EditorInterface, EditorPlugin, IEditorPlugin};
use godot::prelude::*;

use super::inspector::SquadAIInspector;
use super::kit;
use super::toolbar::{Choice, Toolbar};
use super::viewports::Drawing;
use super::warning_refresh::WarningRefresh;
use crate::dimension::Dimension;
use crate::{checks, compatibility, debug, tree};

/// Seconds between redraws and between checks. Nothing says when a node far off in the scene has
/// changed what ours should show.
const REDRAW_INTERVAL: f64 = 0.1;
const CHECK_INTERVAL: f64 = 0.5;

/// Squad AI's tools for building levels.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct SquadAIAuthoring {
    inspector: Option<Gd<SquadAIInspector>>,
    toolbars: Vec<Toolbar>,
    members: Vec<InstanceId>,
    warnings: WarningRefresh,
    drawing: Option<Drawing>,
    until_redraw: f64,
    until_check: f64,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for SquadAIAuthoring {
    fn enter_tree(&mut self) {
        compatibility::declare_setting();
        let inspector = SquadAIInspector::new_gd();
        self.base_mut().add_inspector_plugin(&inspector);
        self.inspector = Some(inspector);
        for dimension in [Dimension::Two, Dimension::Three] {
            let toolbar = Toolbar::new(dimension, &self.base().callable("choose"));
            (self.base_mut()).add_control_to_container(toolbar.container, &toolbar.root);
            self.toolbars.push(toolbar);
        }
        self.base_mut().set_force_draw_over_forwarding_enabled();
    }

    fn exit_tree(&mut self) {
        if let Some(inspector) = self.inspector.take() {
            self.base_mut().remove_inspector_plugin(&inspector);
        }
        for toolbar in std::mem::take(&mut self.toolbars) {
            (self.base_mut()).remove_control_from_container(toolbar.container, &toolbar.root);
            toolbar.root.free();
        }
    }

    fn process(&mut self, delta: f64) {
        self.until_check -= delta;
        if self.until_check <= 0.0 {
            self.until_check = CHECK_INTERVAL;
            self.check();
        }
        self.until_redraw -= delta;
        if self.until_redraw <= 0.0 {
            self.until_redraw = REDRAW_INTERVAL;
            self.redraw();
        }
    }

    fn forward_3d_force_draw_over_viewport(&mut self, overlay: Option<Gd<Control>>) {
        if let Some((drawing, overlay)) = self.drawing.as_ref().zip(overlay) {
            drawing.draw(&overlay, Dimension::Three);
        }
    }

    fn forward_canvas_force_draw_over_viewport(&mut self, overlay: Option<Gd<Control>>) {
        if let Some((drawing, overlay)) = self.drawing.as_ref().zip(overlay) {
            drawing.draw(&overlay, Dimension::Two);
        }
    }
}

#[godot_api]
impl SquadAIAuthoring {
    /// Acts on an entry of a toolbar's menu.
    #[func(gd_self)]
    fn choose(this: Gd<Self>, id: u32, is_2d: bool) {
        let dimension = match is_2d {
            true => Dimension::Two,
            false => Dimension::Three,
        };
        match Choice::with_id(id) {
            Some(Choice::Add(troops)) => {
                kit::add_troops(troops, dimension, kit::selected_officer())
            }
            Some(Choice::OpenDebugger) => debug::reveal_tab(this.upcast()),
            None => {}
        }
    }
}

impl SquadAIAuthoring {
    fn check(&mut self) {
        let root = EditorInterface::singleton().get_edited_scene_root();
        let members = root.as_ref().map(checks::members).unwrap_or_default();
        self.members = members.iter().map(Gd::instance_id).collect();
        self.warnings.check(&members);
        let report = root.map_or_else(Vec::new, |root| self.warnings.report(&root, &members));
        for toolbar in &mut self.toolbars {
            toolbar.show_warnings(&report);
        }
    }

    fn redraw(&mut self) {
        let members = self.members.iter().copied().filter_map(tree::live_node);
        let drawing = Drawing::of(&Vec::from_iter(members));
        if drawing != self.drawing {
            self.drawing = drawing;
            self.base().update_overlays();
        }
    }
}
