//! Debug shapes as they fall on a screen: the game's, or a viewport of the editor.

use godot::classes::{Control, ThemeDb};
use godot::prelude::*;
use squad_ai_core::DebugShape;

use crate::precision::to_real;
use crate::space::ScreenProjection;

const LINE_WIDTH: f32 = 1.2;
const FONT_SIZE: f32 = 13.0;
const OUTLINE_SIZE: f32 = 4.0;
/// Each line has a dark edge, or it would be lost on a pale floor.
const EDGED_WIDTH: f32 = 2.6;
const EDGE_OPACITY: f32 = 0.55;

#[derive(Default)]
pub struct Picture {
    /// Two for each line.
    pub ends: Vec<Vector2>,
    colours: Vec<Color>,
    pub labels: Vec<(Vector2, String, Color)>,
}

impl Picture {
    /// `to_canvas` leads on from the projection's pixels to those of a canvas that shows `area`.
    pub fn of(
        shapes: &[DebugShape],
        projection: &ScreenProjection,
        to_canvas: Transform2D,
        area: Rect2,
    ) -> Self {
        let tint = |[r, g, b, a]: [f32; 4]| Color::from_rgba(r, g, b, a);
        let project = |from, to| {
            let ends = projection.line(from, to)?.map(|end| to_canvas * end);
            ends.iter().all(|end| end.is_finite()).then_some(ends)
        };
        let mut picture = Self::default();
        for shape in shapes {
            match *shape {
                DebugShape::Line { from, to, colour } => {
                    if let Some(ends) = project(from, to) {
                        picture.ends.extend(ends);
                        picture.colours.push(tint(colour));
                    }
                }
                DebugShape::Label {
                    position,
                    ref text,
                    colour,
                } => {
                    if let Some([at, _]) = project(position, position)
                        && area.contains_point(at)
                    {
                        picture.labels.push((at, text.clone(), tint(colour)));
                    }
                }
            }
        }
        picture
    }

    /// `scale` enlarges strokes and letters, for a dense screen.
    pub fn draw(&self, canvas: &Gd<Control>, scale: f32) {
        self.draw_lines(canvas.clone(), scale);
        self.draw_labels(canvas, scale);
    }

    fn draw_lines(&self, mut canvas: Gd<Control>, scale: f32) {
        if self.ends.is_empty() {
            return;
        }
        let ends = PackedVector2Array::from(self.ends.as_slice());
        let edge = |colour: &Color| Color::BLACK.with_alpha(colour.a * EDGE_OPACITY);
        let edges: PackedColorArray = self.colours.iter().map(edge).collect();
        let colours = PackedColorArray::from(self.colours.as_slice());
        for (colours, width) in [(edges, EDGED_WIDTH), (colours, LINE_WIDTH)] {
            let lines = canvas.draw_multiline_colors_ex(&ends, &colours);
            lines.width(to_real(width * scale)).antialiased(true).done();
        }
    }

    fn draw_labels(&self, canvas: &Gd<Control>, scale: f32) {
        let Some(font) = ThemeDb::singleton().get_fallback_font() else {
            return;
        };
        let [font_size, outline_size] = [FONT_SIZE, OUTLINE_SIZE].map(|size| (size * scale) as i32);
        let line_height = to_real(font.get_height_ex().font_size(font_size).done());
        let width = |line: &str| font.get_string_size_ex(line).font_size(font_size).done().x;
        let mut taken = Vec::with_capacity(self.labels.len());
        let mut placed = Vec::new();
        for (anchor, text, colour) in &self.labels {
            let widest = text.lines().map(width).fold(0.0, real::max);
            let size = Vector2::new(widest, line_height * text.lines().count() as real);
            let corner = *anchor - Vector2::new(size.x / 2.0, size.y);
            let area = make_room(Rect2::new(corner, size), &taken);
            taken.push(area);
            for (row, line) in text.lines().enumerate() {
                let indent = (widest - width(line)) / 2.0;
                let at = area.position + Vector2::new(indent, line_height * (row as real + 0.5));
                placed.push((at.round(), GString::from(line), *colour));
            }
        }
        // Outlines first, so that the engine can batch each kind.
        for (at, text, _) in &placed {
            let outline = canvas.draw_string_outline_ex(&font, *at, text);
            let outline = outline.font_size(font_size).size(outline_size);
            outline.modulate(Color::BLACK).done();
        }
        for (at, text, colour) in &placed {
            let letters = canvas.draw_string_ex(&font, *at, text);
            letters.font_size(font_size).modulate(*colour).done();
        }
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
