//! Draws the simulation's debug shapes over the game.

use godot::classes::control::MouseFilter;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::{CanvasLayer, Control, IControl, ThemeDb};
use godot::prelude::*;
use squad_ai_core::DebugShape;

use crate::space::Lens;
use crate::{classes, scene};

/// Above a game's usual HUD.
const CANVAS_LAYER: i32 = 100;
const LINE_WIDTH: f32 = 1.5;
const FONT_SIZE: i32 = 13;
const OUTLINE_SIZE: i32 = 4;

/// A world's hold on its overlay. The node removes itself once it is not wanted.
#[derive(Default)]
pub struct Overlay(Option<InstanceId>);

impl Overlay {
    /// Makes sure that `director` has one. As his child, it draws in his viewport.
    pub fn show_under(&mut self, director: InstanceId) {
        if self.0.is_some_and(InstanceId::lookup_validity) {
            return;
        }
        let Some(mut parent) = scene::live_node(director) else {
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

/// Shapes as they fall on the screen.
#[derive(Default)]
struct Picture {
    /// Two for each line.
    ends: Vec<Vector2>,
    colours: Vec<Color>,
    labels: Vec<(Vector2, String, Color)>,
}

impl Picture {
    fn of(shapes: Vec<DebugShape>, lens: &Lens) -> Self {
        let tint = |[r, g, b, a]: [f32; 4]| Color::from_rgba(r, g, b, a);
        let mut picture = Self::default();
        for shape in shapes {
            match shape {
                DebugShape::Line { from, to, colour } => {
                    if let Some(ends) = lens.line(from, to) {
                        picture.ends.extend(ends);
                        picture.colours.push(tint(colour));
                    }
                }
                DebugShape::Label {
                    position,
                    text,
                    colour,
                } => {
                    (picture.labels).extend(lens.point(position).map(|at| (at, text, tint(colour))))
                }
            }
        }
        picture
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
        let mut canvas = self.base().clone();
        if !picture.ends.is_empty() {
            let (ends, colours) = (picture.ends.as_slice(), picture.colours.as_slice());
            let (ends, colours) = (ends.into(), colours.into());
            canvas
                .draw_multiline_colors_ex(&ends, &colours)
                .width(LINE_WIDTH)
                .done();
        }
        draw_labels(&canvas, &picture.labels);
        self.picture = picture;
    }
}

impl SquadAIOverlay {
    /// `None` once the director no longer asks for an overlay.
    fn compose(&self) -> Option<Picture> {
        let director = scene::live_node(self.director)?;
        let (shapes, units) = classes::with_link(&director, |link| {
            link.ask(|world, id| Some((world.overlay_shapes(id)?, world.units())))
        })??;
        let lens = Lens::of(&director.get_viewport()?, units);
        Some(lens.map_or_else(Picture::default, |lens| Picture::of(shapes, &lens)))
    }
}

fn draw_labels(canvas: &Gd<Control>, labels: &[(Vector2, String, Color)]) {
    let Some(font) = ThemeDb::singleton().get_fallback_font() else {
        return;
    };
    let line_height = font.get_height_ex().font_size(FONT_SIZE).done();
    let width = |line: &str| font.get_string_size_ex(line).font_size(FONT_SIZE).done().x;
    let mut taken = Vec::with_capacity(labels.len());
    let mut placed = Vec::new();
    for (anchor, text, colour) in labels {
        let widest = text.lines().map(width).fold(0.0, f32::max);
        let size = Vector2::new(widest, line_height * text.lines().count() as f32);
        let area = make_room(
            Rect2::new(*anchor - Vector2::new(size.x / 2.0, size.y), size),
            &taken,
        );
        taken.push(area);
        for (row, line) in text.lines().enumerate() {
            let baseline = Vector2::new(
                (widest - width(line)) / 2.0,
                line_height * (row as f32 + 0.5),
            );
            placed.push((
                (area.position + baseline).round(),
                GString::from(line),
                *colour,
            ));
        }
    }
    // Outlines first, so that the engine can batch each kind.
    for (at, text, _) in &placed {
        let outline = canvas.draw_string_outline_ex(&font, *at, text);
        (outline
            .font_size(FONT_SIZE)
            .size(OUTLINE_SIZE)
            .modulate(Color::BLACK))
        .done();
    }
    for (at, text, colour) in &placed {
        let letters = canvas.draw_string_ex(&font, *at, text);
        letters.font_size(FONT_SIZE).modulate(*colour).done();
    }
}

/// Lifts a label clear of the last few, which are likely to be his squadmates'.
fn make_room(mut area: Rect2, taken: &[Rect2]) -> Rect2 {
    const NEIGHBOURS: usize = 16;
    const MOST_LIFTS: usize = 4;
    let neighbours = &taken[taken.len().saturating_sub(NEIGHBOURS)..];
    for _ in 0..MOST_LIFTS {
        match neighbours.iter().find(|other| other.intersects(area)) {
            Some(other) => area.position.y = other.position.y - area.size.y - 1.0,
            None => break,
        }
    }
    area
}
