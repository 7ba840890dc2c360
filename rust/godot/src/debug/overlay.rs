//! Draws the simulation's debug shapes over the game.

use godot::classes::control::MouseFilter;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::{CanvasLayer, Control, IControl};
use godot::prelude::*;

use super::Picture;
use crate::hub::Hub;
use crate::space::ScreenProjection;
use crate::tree;

/// Above a game's usual HUD.
const CANVAS_LAYER: i32 = 100;

/// Keeps track of a world's overlay. The node removes itself once it is not wanted.
#[derive(Default)]
pub struct Overlay(Option<InstanceId>);

impl Overlay {
    /// Makes sure that `director` has one. As his child, it draws in his viewport.
    pub fn show_under(&mut self, director: InstanceId) {
        if self.0.is_some_and(InstanceId::lookup_validity) {
            return;
        }
        let Some(mut parent) = tree::live_node(director) else {
            return;
        };
        let mut canvas = Gd::from_init_fn(|base| SquadAIOverlay {
            director,
            picture: Picture::default(),
            base,
        });
        canvas.set_name("Canvas");
        canvas.set_mouse_filter(MouseFilter::IGNORE);
        let mut layer = CanvasLayer::new_alloc();
        layer.set_name("SquadAIOverlay");
        layer.set_layer(CANVAS_LAYER);
        layer.set_process_mode(ProcessMode::ALWAYS);
        layer.add_child(&canvas);
        self.0 = Some(layer.instance_id());
        (parent.add_child_ex(&layer).internal(InternalMode::BACK)).done();
    }
}

/// Draws what SquadAIDirector's `debug_draw` shows.
#[derive(GodotClass)]
#[class(no_init, internal, base = Control)]
struct SquadAIOverlay {
    director: InstanceId,
    picture: Picture,
    base: Base<Control>,
}

#[godot_api]
impl SquadAIOverlay {
    /// The ends of the lines last drawn, in pairs.
    #[func]
    fn get_line_ends(&self) -> PackedVector2Array {
        self.picture.ends.as_slice().into()
    }

    /// The labels last drawn, each as its text and its place.
    #[func]
    fn get_labels(&self) -> Array<VarArray> {
        let labels = self.picture.labels.iter();
        (labels.map(|(at, text, _)| varray![text.as_str(), *at])).collect()
    }
}

#[godot_api]
impl IControl for SquadAIOverlay {
    fn process(&mut self, _delta: f64) {
        self.base_mut().queue_redraw();
    }

    fn draw(&mut self) {
        let Some(picture) = self.compose() else {
            if let Some(mut layer) = self.base().get_parent() {
                layer.queue_free();
            }
            return;
        };
        picture.draw(&self.base(), 1.0);
        self.picture = picture;
    }
}

impl SquadAIOverlay {
    /// `None` once the director no longer asks for an overlay.
    fn compose(&self) -> Option<Picture> {
        let director = tree::live_node(self.director)?;
        let (shapes, coordinates) = Hub::current()?.read(self.director, |world| {
            Some((world.overlay_shapes(self.director)?, world.coordinates()))
        })?;
        let viewport = director.get_viewport()?;
        let area = viewport.get_visible_rect();
        let picture = |projection| Picture::of(&shapes, &projection, Transform2D::IDENTITY, area);
        Some(
            ScreenProjection::of(&viewport, coordinates)
                .map(picture)
                .unwrap_or_default(),
        )
    }
}
